"""The answers to one operation, and the hypothesis that explains them best so far.

Each operation is searched by itself, as real code has a function for each, with faults of its own.
"""

from collections.abc import Callable, Iterator, Sequence

from oracle._diagnosis import steps
from oracle._diagnosis.evidence import borne_out
from oracle._diagnosis.observation import spread
from oracle._diagnosis.patterns import patterns
from oracle._diagnosis.rival_code import RivalCode, RivalCodePool
from oracle._fitting.observation import Observation
from oracle._fitting.search import Search
from oracle._fitting.suspects import PARAMETER_WEIGHT, Hypothesis, Suspect, adding, without

_FOCUS = 60
"""The search runs on this many wrong answers and as many right ones; all of them then check it."""
_LEAST_WRONG = 8
"""The search sees this many wrong answers, even if they are slow to predict."""
_MOST_REFOCUSINGS = 4
_WEIGHT_IF_KNOWN = 0.1

Strategy = Callable[["OperationSearch"], Iterator[Hypothesis]]


class OperationSearch(Search[RivalCode]):
    pool: RivalCodePool

    def __init__(self, pool: RivalCodePool, seen: Sequence[Observation]) -> None:
        self.op = seen[0].case.op
        ordered = sorted(spread(seen), key=lambda each: (each.passed, pool.cost_rank(each)))
        least = [each for each in ordered if not each.passed][:_LEAST_WRONG]
        quick = [each for each in ordered if each in least or not pool.is_slow(each)]
        super().__init__(pool, quick)
        self.is_surveyed = False
        """Whether every suspect has had its turn alone."""
        wrong = sum(not each.passed for each in self.seen)
        self.focus = self.seen[:wrong][:_FOCUS] + self.seen[wrong:][:_FOCUS]
        self.found: Hypothesis = ()
        """The best hypothesis so far that all of `seen` bears out."""
        self.known: Sequence[Suspect] = ()
        """The causes found in other operations."""
        self.lead: Hypothesis = ()
        """The hypothesis that misses fewest, borne out or not."""

    @property
    def is_solved(self) -> bool:
        return not self.missed(self.found, self.seen)

    @property
    def is_settled(self) -> bool:
        """Whether it is solved, and by no spec or table that may only mimic a few faults."""
        is_plain = all(each.fits or each.weight <= PARAMETER_WEIGHT for each in self.found)
        return self.is_solved and (is_plain or self.weight(self.found) < 2)

    def faults(self, hypothesis: Hypothesis) -> list[Suspect]:
        listed = self.pool.faults(self.pool.rival(hypothesis).base)
        return [each for each in listed if self.pool.can_change(each, self.op)]

    def slips(self, hypothesis: Hypothesis) -> list[Suspect]:
        """None on top of another, as two could be made to fit too much."""
        listed = self.pool.slips(self.op)
        return [] if any(each in listed or each.spec for each in hypothesis) else listed

    def suspects(self, hypothesis: Hypothesis) -> list[Suspect]:
        return [*self.faults(hypothesis), *self.parameters(hypothesis), *self.pool.specs]

    def _parameters(self, hypothesis: Hypothesis) -> list[Suspect]:
        self.pool.spend(steps.PROPOSING + steps.COMPARING * len(self.seen))
        return super()._parameters(hypothesis)

    def run(self, strategy: Strategy) -> None:
        """Tries what the strategy suggests, and again with any answers that the focus left out."""
        for _ in range(_MOST_REFOCUSINGS):
            surprises: dict[Observation, None] = {}
            for hypothesis in strategy(self):
                surprises |= dict.fromkeys(self._consider(hypothesis))
            if self.is_solved or not surprises:
                return
            self.focus = [*surprises, *self.focus]
            self.parameters.cache_clear()

    def _consider(self, hypothesis: Hypothesis) -> list[Observation]:
        """Keeps it if it is the best. Gives answers beyond the focus that it gets wrong."""
        hypothesis = self.pruned(hypothesis)
        self.lead = min(self.lead, hypothesis, key=self.rank)
        hypothesis = borne_out(self.pool, hypothesis, self.focus)
        if self.rank(hypothesis) > self.rank(self.found):
            return []
        checked = borne_out(self.pool, hypothesis, self.seen)
        if self.rank(checked, self.seen) < self.rank(self.found, self.seen):
            self.found = checked
        beyond = [each for each in self.missed(hypothesis, self.seen) if each not in self.focus]
        is_news = hypothesis and len(self.missed(hypothesis)) < _FOCUS // 2
        return spread(beyond)[: _FOCUS // 2] if is_news else []

    def weight(self, hypothesis: Hypothesis) -> float:
        return sum(_WEIGHT_IF_KNOWN if each in self.known else each.weight for each in hypothesis)

    def adopt(self) -> Hypothesis:
        """The causes from other operations that help here."""
        known = [each for each in self.known if not each.fits]
        everything = adding((), *known)
        groups = [everything, *(without(everything, each) for each in everything)]
        start = self.best([*((each,) for each in known), *groups], ()) or ()
        return self.grown(self.pruned(start), lambda _: known)

    def patterns(self, hypothesis: Hypothesis) -> list[Suspect]:
        self.pool.spend(steps.PROPOSING + steps.COMPARING * len(self.seen))
        return list(patterns(self.clues(hypothesis)))
