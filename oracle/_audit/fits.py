"""Rules that fit rows which their spec does not: where the search starts, and what counts."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property, partial
from typing import TypeAlias

from oracle._audit.checker import Checker
from oracle._audit.findings import Findings
from oracle._audit.game import built_in_games
from oracle._audit.results import Fit
from oracle._audit.rival_house import NumberedRow, RivalHouse, RivalHousePool
from oracle._core.errors import OracleError
from oracle._fitting.constants import dotted, entry_at, percent, value_at
from oracle._fitting.observation import number
from oracle._fitting.search import Search, combinations_of
from oracle._fitting.seeds import commitment_choices, scheme_choices
from oracle._fitting.suspects import Hypothesis, Suspect, changes, settings_of, without
from oracle._rules.spec import Spec
from oracle._specs.load import built_in_specs
from oracle._specs.variant import variant_yaml

HouseSearch: TypeAlias = Search[RivalHouse]

_LEAST_SUPPORT = 3
"""A spec is not changed to explain fewer bets than this, as one could be made to fit any one."""
_PROBES = 6
_MOST_SCATTER = 1e-4
"""Answers within some 4% of one multiple of their predictions are taken to be in proportion."""
_MOST_RTPS_PAIRED = 4
_DIFFERENCES = {
    ("pay", "table"): "The paytable is not as {} states",
    ("multiplier", "round"): "Amounts are not rounded as {} states",
    ("payout", "round"): "Amounts are not rounded as {} states",
    ("payout", "multiplier"): "Amounts are not rounded as {} states",
    ("multiplier",): "Multipliers are not worked out as {} states",
    ("payout",): "Payouts are not worked out as {} states",
    ("max",): "The largest outcome is not as {} states",
    ("outcome", "instant"): "The share of rounds that end at once is not as {} states",
    ("pay", "ties"): "Ties are not settled as {} states",
}
"""The keys besides the RTP that change what a player gets. The first that differs is named."""


class FitFinder:
    def __init__(
        self, best: Checker, rows: Sequence[NumberedRow], checker_of: Callable[[Spec], Checker]
    ) -> None:
        """`best` has checked the rows under the closest spec, and found some wrong."""
        self._best, self._rows, self._checker_of = best, rows, checker_of

    def find(self, tried: Sequence[Spec], is_stated: bool) -> Fit | None:
        """The simplest fit, from the closest spec and the built-in ones of the games tried."""
        closest = self._best.spec
        games = dict.fromkeys(spec.game for spec in (closest, *tried))
        others = (s for game in games if game in built_in_games() for s in built_in_specs(game))
        bases = list(dict.fromkeys((closest, *others)))
        for base, hypothesis, fitted in self._candidates(bases, is_stated):
            checked = self._checked(fitted)
            # Nothing is explained by a spec under which fewer values can be read and checked.
            if checked and not checked.wrong and checked.right.total() >= self._values:
                settings = settings_of(hypothesis)
                return Fit(
                    base.id,
                    {dotted(path): value or "none" for path, value in settings.items()},
                    checked.bets - checked.unreadable_count,
                    variant_yaml(base, changes(base, settings)) if settings else None,
                    _finding(closest if is_stated else base, fitted, is_stated),
                )
        return None

    def _checked(self, spec: Spec) -> Findings | None:
        with suppress(OracleError):
            checker = self._checker_of(spec)
            checker.check(self._rows)
            return checker.findings
        return None

    @cached_property
    def _values(self) -> int:
        held = self._checked(self._best.spec)
        return held.right.total() + held.wrong.total() if held else 0

    def _candidates(
        self, bases: Sequence[Spec], is_stated: bool
    ) -> Iterator[tuple[Spec, Hypothesis, Spec]]:
        """Built-in specs as they are, then with other constants, then with other seed schemes."""
        if is_stated:
            yield from ((base, (), base) for base in bases[1:])
        if self._best.findings.wrong_bets < _LEAST_SUPPORT:
            return
        searches = []
        for search in self._searches(bases):
            searches.append(search)
            yield from _fitted(search, (), most=1)
        for search in searches:
            yield from _fitted(search, ())
        if not self._is_scheme_in_doubt:
            return
        starts = [(search, start) for search in searches for start in _schemes(search)]
        for search, start in sorted(starts, key=lambda each: len(each[1])):
            if _gives_the_draws(search, start):
                yield from _fitted(search, start)

    def _searches(self, bases: Sequence[Spec]) -> Iterator[HouseSearch]:
        """One for each spec that could show the outcomes of the first wrong bets."""
        closest = self._checker_of(self._best.spec)
        readable = [row for row in self._rows if closest.examine(*row)]
        probes = [bet.cells for bet in self._best.wrong_bets[:_LEAST_SUPPORT]]
        for base in bases:
            if all(map(self._checker_of(base).could_show, probes)):
                pool = RivalHousePool(base, readable, self._checker_of)
                if pool.recorded:
                    yield Search(pool, list(pool.recorded), _LEAST_SUPPORT)

    @property
    def _is_scheme_in_doubt(self) -> bool:
        findings, name = self._best.findings, self._best.game.outcome_name
        if findings.right[name] or findings.wrong[name]:
            return findings.wrong[name] > findings.right[name]
        return findings.recomputed > 0


def _schemes(search: HouseSearch) -> Iterator[Hypothesis]:
    return filter(None, combinations_of((), scheme_choices(search.clues(()))))


def _gives_the_draws(search: HouseSearch, scheme: Hypothesis) -> bool:
    """Whether a seed scheme gives a few missed values, or would with another RTP."""
    missed = search.missed(())
    first = [each for each in missed if each.case.op == missed[0].case.op]
    probes = sorted(first, key=lambda each: -(number(each.output) or 0))[:_PROBES]
    if search.misses_at_most(scheme, probes, 0):
        return True
    rival = search.pool.rival(scheme)
    is_numeric = all(number(rival.predict(each)) for each in probes)
    return is_numeric and search.scatter(scheme, probes) < _MOST_SCATTER


def _fitted(
    search: HouseSearch, start: Hypothesis, most: int | None = None
) -> Iterator[tuple[Spec, Hypothesis, Spec]]:
    """The start with what more it takes to give every value, if that is at most so many changes."""
    propose = partial(_constants, search)
    hypothesis = search.grown(start, propose)
    if most is None:
        while search.missed(hypothesis):
            better = search.best(_joint_changes(search, hypothesis), hypothesis)
            if better is None:
                return
            hypothesis = search.grown(search.pruned(better), propose)
    elif search.missed(hypothesis) or len(hypothesis) > most:
        return
    fitted = search.pool.rival(hypothesis).spec
    if fitted and all(_is_supported(search, hypothesis, each) for each in hypothesis):
        yield search.pool.spec, hypothesis, fitted


def _constants(search: HouseSearch, hypothesis: Hypothesis) -> list[Suspect]:
    """The family's suspects, less the seed schemes, which are tried only when in doubt."""
    clues = search.clues(hypothesis)
    if clues.op == "commit":
        return search.parameters(hypothesis)
    schemes = {each.name for step in scheme_choices(clues) for each in step}
    return [each for each in search.parameters(hypothesis) if each.name not in schemes]


def _joint_changes(search: HouseSearch, hypothesis: Hypothesis) -> Iterator[Hypothesis]:
    """Changes that spoil the same values, so that none of them explains a value alone."""
    clues, suspects = search.clues(hypothesis), search.parameters(hypothesis)
    if clues.op == "commit":
        return combinations_of(hypothesis, commitment_choices(clues))
    rtps = [each for each in suspects if each.name == "rtp"][:_MOST_RTPS_PAIRED]
    return combinations_of(hypothesis, [rtps, [s for s in suspects if s.name.endswith(".round")]])


def _is_supported(search: HouseSearch, hypothesis: Hypothesis, suspect: Suspect) -> bool:
    """Whether enough values need it. A bound or a cell can be copied from any one wrong bet."""
    is_copied = suspect.name == "pay.table" or suspect.name.endswith(("max", "min"))
    needing = len(search.missed(without(hypothesis, suspect)))
    return not is_copied or needing >= _LEAST_SUPPORT * len(suspect.settings)


def _finding(held_to: Spec, fitted: Spec, is_stated: bool) -> str | None:
    said, found = (value_at(each, ("rtp",)) for each in (held_to, fitted))
    facts = [
        words.format(held_to.id)
        for path, words in _DIFFERENCES.items()
        if entry_at(held_to, path).plain() != entry_at(fitted, path).plain()
    ]
    if said and found and said != found:
        facts.insert(0, f"The RTP is {percent(found)}, where {held_to.id} states {percent(said)}")
    if not facts:
        return None
    if is_stated:
        return f"FINDING: {facts[0]}. A fit does not excuse that."
    return f"{facts[0]}. That is a finding unless the site itself states it."
