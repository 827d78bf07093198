"""The search for a hypothesis under which a spec gives the answers that were seen.

It proposes changes and counts the answers that each misses. It has no clock and no randomness, and
does not judge whether a fit is proof: that is for its caller.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import product
from statistics import pvariance
from typing import Any, Generic

from oracle._fitting.constants import Clues
from oracle._fitting.observation import Observation, number
from oracle._fitting.rivals import R_co, RivalPool
from oracle._fitting.suspects import Hypothesis, Suspect, adding, without

_MOST_SUSPECTS = 8
_FIRST_TARGETS = 3

Proposer = Callable[[Hypothesis], Sequence[Suspect]]
"""It gives the suspects that are worth adding to a hypothesis."""


class Search(Generic[R_co]):
    def __init__(
        self, pool: RivalPool[R_co], seen: Sequence[Observation], least_gain: int = 1
    ) -> None:
        """A suspect is added if it explains `least_gain` more answers, or all that are left."""
        self.pool, self._least_gain = pool, least_gain
        self.seen = list(seen)
        """Constants are read off these. An answer comes after those that it depends on."""
        self.focus = list(seen)
        """Hypotheses are ranked by these."""
        self.targets = _FIRST_TARGETS
        """How many of the missed answers every suspect is tried on, before `grown` gives up."""
        self.parameters = cache(self._parameters)

    def missed(self, hypothesis: Hypothesis, seen: Sequence[Observation] = ()) -> list[Observation]:
        rival = self.pool.rival(hypothesis)
        return [each for each in seen or self.focus if not rival.agrees(each)]

    def misses_at_most(
        self, hypothesis: Hypothesis, seen: Iterable[Observation], most: int
    ) -> bool:
        rival, misses = self.pool.rival(hypothesis), 0
        for each in seen:
            misses += not rival.agrees(each)
            if misses > most:
                return False
        return True

    def clues(self, hypothesis: Hypothesis) -> Clues[Any]:
        """The answers to the first operation that the hypothesis misses."""
        missed = self.missed(hypothesis)
        op = (missed or self.seen)[0].case.op
        seen = [each for each in self.seen if each.case.op == op]
        return Clues(self.pool, hypothesis, seen, [each for each in missed if each.case.op == op])

    def _parameters(self, hypothesis: Hypothesis) -> list[Suspect]:
        return list(dict.fromkeys(self.pool.toolkit.parameters(self.clues(hypothesis))))

    def grown(self, hypothesis: Hypothesis, propose: Proposer) -> Hypothesis:
        """Greedy selection: adds the suspect that helps most with a missed answer, repeatedly."""
        while len(hypothesis) < _MOST_SUSPECTS and (missed := self.missed(hypothesis)):
            larger = [adding(hypothesis, each) for each in propose(hypothesis)]
            rivals = list(map(self.pool.rival, dict.fromkeys(larger)))
            for target in missed[: self.targets]:
                fitting = [rival for rival in rivals if rival.agrees(target)]
                if better := self.best((rival.hypothesis for rival in fitting), hypothesis):
                    hypothesis = self.pruned(better)
                    break
                rivals = [rival for rival in rivals if rival not in fitting]
            else:
                break
        return hypothesis

    def best(self, hypotheses: Iterable[Hypothesis], so_far: Hypothesis) -> Hypothesis | None:
        """The hypothesis that misses fewest, if it gains enough on `so_far`."""
        missed = len(self.missed(so_far))
        if not missed:
            return None
        best, rank = None, (max(missed - self._least_gain, 0), float("inf"))
        for hypothesis in hypotheses:
            is_contender = self.misses_at_most(hypothesis, self.focus, rank[0])
            if is_contender and (own := self.rank(hypothesis)) < rank:
                best, rank = hypothesis, own
        return best

    def pruned(self, hypothesis: Hypothesis) -> Hypothesis:
        """The hypothesis without the suspects that explain nothing."""
        for suspect in sorted(hypothesis, key=lambda each: -each.weight):
            rest = without(hypothesis, suspect)
            if self.misses_at_most(rest, self.focus, len(self.missed(hypothesis))):
                hypothesis = rest
        return hypothesis

    def rank(self, hypothesis: Hypothesis, seen: Sequence[Observation] = ()) -> tuple[int, float]:
        return len(self.missed(hypothesis, seen)), self.weight(hypothesis)

    def weight(self, hypothesis: Hypothesis) -> float:
        return sum(each.weight for each in hypothesis)

    def scatter(self, hypothesis: Hypothesis, probes: Sequence[Observation]) -> float:
        """The variance of log(answer / prediction), which is near 0 if they are in proportion.

        That shows a draw to be right while a constant is still wrong.
        """
        rival = self.pool.rival(hypothesis)
        pairs = ((number(each.output), number(rival.predict(each))) for each in probes)
        ratios = [math.log(abs(a / b)) for a, b in pairs if a and b]
        return pvariance(ratios) if len(ratios) > 1 else float("inf")


def combinations_of(start: Hypothesis, steps: Sequence[Sequence[Suspect]]) -> Iterator[Hypothesis]:
    """The start with at most one suspect from each step. Those with fewer come first."""
    chosen = (list(filter(None, each)) for each in product(*([None, *step] for step in steps)))
    return (adding(start, *each) for each in sorted(chosen, key=len))
