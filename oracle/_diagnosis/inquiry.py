"""The answers to one operation, and the hypothesis that explains them best so far.

Each operation is searched by itself, as real code has a function for each, with faults of its own.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache

from oracle._diagnosis.constants import Clues
from oracle._diagnosis.evidence import borne_out
from oracle._diagnosis.observation import Observation, spread
from oracle._diagnosis.patterns import patterns
from oracle._diagnosis.rivals import Lineup
from oracle._diagnosis.suspects import PARAMETER_WEIGHT, Hypothesis, Suspect, adding, without

_MOST_CAUSES = 8
_FOCUS = 60
"""The search runs on this many wrong answers and as many right ones; all of them then check it."""
_MOST_REFOCUSINGS = 4
_FIRST_TARGETS = 3
_WEIGHT_IF_KNOWN = 0.1

Moves = Callable[[Hypothesis], Sequence[Suspect]]
Tactic = Callable[["Inquiry"], Iterator[Hypothesis]]


class Inquiry:
    def __init__(self, lineup: Lineup, seen: Sequence[Observation]) -> None:
        self.lineup, self.op = lineup, seen[0].case.op
        ordered = sorted(spread(seen), key=lambda each: (each.passed, lineup.cost(each)))
        self.seen = [each for each in ordered if each is ordered[0] or not lineup.is_slow(each)]
        self.postponed = [each for each in ordered[1:] if lineup.is_slow(each)]
        wrong = sum(not each.passed for each in self.seen)
        self.focus = self.seen[:wrong][:_FOCUS] + self.seen[wrong:][:_FOCUS]
        self.found: Hypothesis = ()
        """The best so far that all of `seen` bears out."""
        self.known: Sequence[Suspect] = ()
        """The causes found in other operations."""
        self.targets = _FIRST_TARGETS
        """How many of the missed answers every suspect is tried on, before a climb gives up."""
        self.lead: Hypothesis = ()
        """The one that misses fewest, borne out or not."""
        self.parameters = cache(self._parameters)

    def missed(self, hypothesis: Hypothesis, seen: Sequence[Observation] = ()) -> list[Observation]:
        rival = self.lineup.rival(hypothesis)
        return [each for each in seen or self.focus if not rival.agrees(each)]

    @property
    def is_solved(self) -> bool:
        return not self.missed(self.found, self.seen)

    @property
    def is_settled(self) -> bool:
        """Whether it is solved, and by no spec or table that may only mimic a few faults."""
        is_plain = all(each.fits or each.weight <= PARAMETER_WEIGHT for each in self.found)
        return self.is_solved and (is_plain or self._weight(self.found) < 2)

    def faults(self, hypothesis: Hypothesis) -> list[Suspect]:
        listed = self.lineup.faults(self.lineup.rival(hypothesis).base)
        return [each for each in listed if self.lineup.can_change(each, self.op)]

    def suspects(self, hypothesis: Hypothesis) -> list[Suspect]:
        return [*self.faults(hypothesis), *self.parameters(hypothesis), *self.lineup.specs]

    def search(self, tactic: Tactic) -> None:
        """Tries what the tactic suggests, and again with any answers that the focus left out."""
        for _ in range(_MOST_REFOCUSINGS):
            surprises: dict[Observation, None] = {}
            for hypothesis in tactic(self):
                surprises |= dict.fromkeys(self._consider(hypothesis))
            if self.is_solved or not surprises:
                return
            self.focus = [*surprises, *self.focus]
            self.parameters.cache_clear()

    def check_postponed(self) -> None:
        """Holds what was found against the answers that are slow to predict too."""
        seen = self.seen + self.postponed
        self.found = borne_out(self.lineup, self.found, seen)
        self.seen, self.postponed = seen, []

    def _consider(self, hypothesis: Hypothesis) -> list[Observation]:
        """Keeps it if it is the best. Gives answers beyond the focus that it gets wrong."""
        hypothesis = self._pruned(hypothesis)
        self.lead = min(self.lead, hypothesis, key=self._rank)
        hypothesis = borne_out(self.lineup, hypothesis, self.focus)
        if self._rank(hypothesis) > self._rank(self.found):
            return []
        checked = borne_out(self.lineup, hypothesis, self.seen)
        if self._rank(checked, self.seen) < self._rank(self.found, self.seen):
            self.found = checked
        beyond = [each for each in self.missed(hypothesis, self.seen) if each not in self.focus]
        is_news = hypothesis and len(self.missed(hypothesis)) < _FOCUS // 2
        return spread(beyond)[: _FOCUS // 2] if is_news else []

    def _rank(self, hypothesis: Hypothesis, seen: Sequence[Observation] = ()) -> tuple[int, float]:
        return len(self.missed(hypothesis, seen)), self._weight(hypothesis)

    def _weight(self, hypothesis: Hypothesis) -> float:
        return sum(_WEIGHT_IF_KNOWN if each in self.known else each.weight for each in hypothesis)

    def adopt(self) -> Hypothesis:
        """The causes from other operations that help here."""
        known = [each for each in self.known if not each.fits]
        everything = adding((), *known)
        groups = [everything, *(without(everything, each) for each in everything)]
        start = self.best([*((each,) for each in known), *groups], ()) or ()
        return self.climb(self._pruned(start), lambda _: known)

    def climb(self, hypothesis: Hypothesis, moves: Moves) -> Hypothesis:
        """Adds the suspect that helps most with an answer still missed, while any does."""
        while len(hypothesis) < _MOST_CAUSES and (missed := self.missed(hypothesis)):
            larger = [adding(hypothesis, each) for each in moves(hypothesis)]
            rivals = list(map(self.lineup.rival, dict.fromkeys(larger)))
            for target in missed[: self.targets]:
                fitting = [rival for rival in rivals if rival.agrees(target)]
                if better := self.best((rival.hypothesis for rival in fitting), hypothesis):
                    hypothesis = self._pruned(better)
                    break
                rivals = [rival for rival in rivals if rival not in fitting]
            else:
                break
        return hypothesis

    def best(self, hypotheses: Iterable[Hypothesis], so_far: Hypothesis) -> Hypothesis | None:
        """The one that misses fewest, if that is fewer than `so_far` does."""
        best, rank = None, (len(self.missed(so_far)) - 1, float("inf"))
        for hypothesis in hypotheses:
            is_contender = self.misses_at_most(hypothesis, self.focus, rank[0])
            if is_contender and (own := self._rank(hypothesis)) < rank:
                best, rank = hypothesis, own
        return best

    def misses_at_most(
        self, hypothesis: Hypothesis, seen: Iterable[Observation], most: int
    ) -> bool:
        rival = self.lineup.rival(hypothesis)
        return all((most := most - (not rival.agrees(each))) >= 0 for each in seen)

    def _pruned(self, hypothesis: Hypothesis) -> Hypothesis:
        for suspect in sorted(hypothesis, key=lambda each: -each.weight):
            rest = without(hypothesis, suspect)
            if self.misses_at_most(rest, self.focus, len(self.missed(hypothesis))):
                hypothesis = rest
        return hypothesis

    def _clues(self, hypothesis: Hypothesis) -> Clues:
        return Clues(self.lineup, hypothesis, self.seen, self.missed(hypothesis))

    def _parameters(self, hypothesis: Hypothesis) -> list[Suspect]:
        return list(dict.fromkeys(self.lineup.toolkit.parameters(self._clues(hypothesis))))

    def patterns(self, hypothesis: Hypothesis) -> list[Suspect]:
        return list(patterns(self._clues(hypothesis)))
