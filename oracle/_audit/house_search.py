"""The shared search as `audit` steers it: only a hypothesis that gives every value counts."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby

from oracle._audit.rival_house import RivalHouse, RivalHousePool
from oracle._fitting.observation import Observation, number
from oracle._fitting.search import Search, combinations_of
from oracle._fitting.seeds import commitment_choices, scheme_choices
from oracle._fitting.suspects import Hypothesis, Suspect, without
from oracle._rules.games import seeded_operation

LEAST_SUPPORT = 3
"""A spec is not changed to explain fewer bets than this, as one could be made to fit any one."""
_PROBES = 6
_MOST_REFOCUSINGS = 6
_MOST_SCATTER = 1e-3
"""Values within some 3% of one multiple of their predictions are taken to be in proportion."""
_MOST_RTPS_PAIRED = 3


class HouseSearch(Search[RivalHouse]):
    def __init__(self, pool: RivalHousePool) -> None:
        super().__init__(pool, list(pool.recorded), LEAST_SUPPORT)
        self._round_op = seeded_operation(pool.spec).name

    def schemes(self) -> Iterator[Hypothesis]:
        """The other ways from seeds to digests."""
        self.focus = self._probes
        return filter(None, combinations_of((), scheme_choices(self.clues(()))))

    @cached_property
    def _probes(self) -> list[Observation]:
        """A few values that rest on the draw: outcomes if any are recorded, else wrong amounts."""
        outcomes = [each for each in self.seen if each.case.op == self._round_op]
        amounts = [each for each in self.seen if not each.case.op.startswith("seed.")]
        probes = outcomes or [each for each in amounts if not each.passed] or self.seen
        return _largest(probes)

    def may_give_outcomes(self, hypothesis: Hypothesis) -> bool:
        """Whether no recorded outcome speaks against it."""
        return self._probes[0].case.op != self._round_op or self.gives_draws(hypothesis)

    def gives_draws(self, hypothesis: Hypothesis) -> bool:
        """Whether it gives a few values that rest on the draw, or would with another RTP."""
        probes, rival = self._probes, self.pool.rival(hypothesis)
        if self.misses_at_most(hypothesis, probes, 0):
            return True
        return all(
            all(number(rival.predict(each)) for each in few)
            and self.scatter(hypothesis, few) < _MOST_SCATTER
            for few in (probes[:2], probes)  # two rule out most
        )

    def fitted(self, start: Hypothesis) -> Hypothesis | None:
        """The start with what more it takes to give every value, or None if that is not found.

        The search runs on a few values, and again with some of those that it then misses.
        """
        hypothesis, focus = start, set(self._probes)
        for _ in range(_MOST_REFOCUSINGS):
            missed = self.missed(hypothesis, self.seen)
            if not missed:
                is_supported = all(self._is_supported(hypothesis, each) for each in hypothesis)
                return hypothesis if is_supported else None
            for _, of_one_op in groupby(missed, lambda each: each.case.op):
                values = list(of_one_op)
                focus.update(values[:_PROBES], _largest(values))
            self.focus = [each for each in self.seen if each in focus]
            self.parameters.cache_clear()
            hypothesis = self._solved(start)
            if self.missed(hypothesis):
                break
        return None

    def _solved(self, start: Hypothesis) -> Hypothesis:
        """The hypothesis that comes closest to giving the values in focus."""
        # Where all wins are alike, a cap gives them too; but an RTP is what houses lower.
        if not self.missed(by_rtp := self.grown(start, self._rtps)):
            return by_rtp
        hypothesis = self.grown(start, self._constants)
        while self.missed(hypothesis):
            better = self.best(self._joint_changes(hypothesis), hypothesis)
            if better is None:
                break
            hypothesis = self.grown(self.pruned(better), self._constants)
        return hypothesis

    def _rtps(self, hypothesis: Hypothesis) -> list[Suspect]:
        return [each for each in self.parameters(hypothesis) if each.name == "rtp"]

    def _constants(self, hypothesis: Hypothesis) -> list[Suspect]:
        """The family's suspects, less the seed schemes, which are tried only when in doubt."""
        schemes = {each.name for step in scheme_choices(self.clues(hypothesis)) for each in step}
        return [each for each in self.parameters(hypothesis) if each.name not in schemes]

    def _joint_changes(self, hypothesis: Hypothesis) -> Iterator[Hypothesis]:
        """Changes that spoil the same values, so that none of them explains a value alone."""
        clues, suspects = self.clues(hypothesis), self.parameters(hypothesis)
        if clues.op == "commit":
            return combinations_of(hypothesis, commitment_choices(clues))
        rtps = self._rtps(hypothesis)[:_MOST_RTPS_PAIRED]
        roundings = [each for each in suspects if each.name.endswith(".round")]
        return combinations_of(hypothesis, [rtps, roundings])

    def _is_supported(self, hypothesis: Hypothesis, suspect: Suspect) -> bool:
        """Whether enough values need it. A bound or a cell can be copied from any one wrong bet."""
        if suspect.name != "pay.table" and not suspect.name.endswith(("max", "min")):
            return True
        needing = self.missed(without(hypothesis, suspect), self.seen)
        return len(needing) >= LEAST_SUPPORT * len(suspect.settings)


def _largest(seen: Sequence[Observation]) -> list[Observation]:
    """The few with the most digits, which a clamp or a rounding changes least."""
    return sorted(seen, key=lambda each: -(number(each.output) or 0))[:_PROBES]
