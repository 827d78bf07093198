"""The search for the hypothesis that best explains the answers to one operation.

Each operation is searched by itself, as real code has a function for each, with faults of its own.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations, islice
from statistics import pvariance

from oracle._diagnosis.constants import Clues, number
from oracle._diagnosis.evidence import borne_out, explained
from oracle._diagnosis.observation import Observation, spread
from oracle._diagnosis.patterns import patterns
from oracle._diagnosis.rivals import Lineup
from oracle._diagnosis.suspects import PARAMETER_WEIGHT, Hypothesis, Suspect, adding, without

_MOST_CAUSES = 8
_FOCUS = 60
"""The search runs on this many wrong answers and as many right ones; all of them then check it."""
_MOST_REFOCUSINGS = 4
_FIRST_TARGETS = 3
_MOST_TARGETS = 12
_PROBES = 6
_WEIGHT_IF_KNOWN = 0.1

Moves = Callable[[Hypothesis], Sequence[Suspect]]
Ways = Callable[["Inquiry"], Iterator[Hypothesis]]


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
        self._targets = _FIRST_TARGETS
        """How many of the missed answers every suspect is tried on, before a climb gives up."""
        self._lead: Hypothesis = ()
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

    def search(self, ways: Ways) -> None:
        """Tries what `ways` suggests, and again with any answers that the focus left out."""
        for _ in range(_MOST_REFOCUSINGS):
            surprises: dict[Observation, None] = {}
            for hypothesis in ways(self):
                surprises |= dict.fromkeys(self._consider(hypothesis))
            if self.is_solved or not surprises:
                return
            self.focus = [*surprises, *self.focus]
            self.parameters.cache_clear()

    def adopted(self) -> Iterator[Hypothesis]:
        yield self._adopt()

    def one_by_one(self) -> Iterator[Hypothesis]:
        start = self._adopt()
        if self.lineup.has_slow_models:  # the oracle tries a constant far sooner
            yield self._climb(start, self.parameters)
            if self.is_settled:
                return
        yield (catalogued := self._climb(start, self.faults))
        if self.missed(catalogued) or len(set(catalogued) - set(self.known)) > 1:
            # A cause from elsewhere may explain nothing here until one more is added.
            constants = adding(start, *(each for each in self.known if each.settings))
            reached: list[Hypothesis] = []
            for origin in dict.fromkeys((start, catalogued, constants)):
                yield (climbed := self._climb(origin, self.suspects))
                if self.is_settled:
                    return
                reached += (climbed, origin)
            yield from (self._climb(each, self._patterns) for each in dict.fromkeys(reached))

    def patiently(self) -> Iterator[Hypothesis]:
        """As `one_by_one`, once every operation has had its turn and given up its causes."""
        self._targets = _MOST_TARGETS
        return self.one_by_one()

    def by_exchange(self) -> Iterator[Hypothesis]:
        """For a suspect that stands in for a cause which is much like it."""
        lead, rival = self._lead, self.lineup.rival
        for suspect in lead:
            rest = without(lead, suspect)
            telling = explained(self.lineup, lead, suspect, self.focus)[:_PROBES]
            others = (adding(rest, each) for each in self.suspects(rest) if each != suspect)
            alike = (each for each in others if all(map(rival(each).agrees, telling)))
            for start in islice(alike, _PROBES):
                if self.is_settled:
                    return
                yield self._climb(start, self.faults)

    def in_pairs(self) -> Iterator[Hypothesis]:
        """For causes that each spoil the same answers, so that neither explains one alone."""
        for moves in (self.faults, self.suspects):
            for start in dict.fromkeys((self.found, self._adopt())):
                if not self.is_settled and (better := self._best(self._pairs(start, moves), start)):
                    yield (climbed := self._climb(better, moves))
                    yield self._climb(climbed, self._patterns)

    def _consider(self, hypothesis: Hypothesis) -> list[Observation]:
        """Keeps it if it is the best. Gives answers beyond the focus that it gets wrong."""
        hypothesis = self._pruned(hypothesis)
        self._lead = min(self._lead, hypothesis, key=self._rank)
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

    def _adopt(self) -> Hypothesis:
        """The causes from other operations that help here."""
        known = [each for each in self.known if not each.fits]
        everything = adding((), *known)
        groups = [everything, *(without(everything, each) for each in everything)]
        start = self._best([*((each,) for each in known), *groups], ()) or ()
        return self._climb(self._pruned(start), lambda _: known)

    def _climb(self, hypothesis: Hypothesis, moves: Moves) -> Hypothesis:
        """Adds the suspect that helps most with an answer still missed, while any does."""
        while len(hypothesis) < _MOST_CAUSES and (missed := self.missed(hypothesis)):
            larger = [adding(hypothesis, each) for each in moves(hypothesis)]
            rivals = list(map(self.lineup.rival, dict.fromkeys(larger)))
            for target in missed[: self._targets]:
                fitting = [rival for rival in rivals if rival.agrees(target)]
                if better := self._best((rival.hypothesis for rival in fitting), hypothesis):
                    hypothesis = self._pruned(better)
                    break
                rivals = [rival for rival in rivals if rival not in fitting]
            else:
                break
        return hypothesis

    def _best(self, hypotheses: Iterable[Hypothesis], so_far: Hypothesis) -> Hypothesis | None:
        """The one that misses fewest, if that is fewer than `so_far` does."""
        best, rank = None, (len(self.missed(so_far)) - 1, float("inf"))
        for hypothesis in hypotheses:
            is_contender = self._misses_at_most(hypothesis, self.focus, rank[0])
            if is_contender and (own := self._rank(hypothesis)) < rank:
                best, rank = hypothesis, own
        return best

    def _misses_at_most(
        self, hypothesis: Hypothesis, seen: Iterable[Observation], most: int
    ) -> bool:
        rival = self.lineup.rival(hypothesis)
        return all((most := most - (not rival.agrees(each))) >= 0 for each in seen)

    def _pruned(self, hypothesis: Hypothesis) -> Hypothesis:
        for suspect in sorted(hypothesis, key=lambda each: -each.weight):
            rest = without(hypothesis, suspect)
            if self._misses_at_most(rest, self.focus, len(self.missed(hypothesis))):
                hypothesis = rest
        return hypothesis

    def _pairs(self, start: Hypothesis, moves: Moves) -> Iterator[Hypothesis]:
        """Those that explain most of a few missed answers."""
        missed, rival = self.missed(start), self.lineup.rival
        if not missed:
            return
        alike = (each for each in self.missed(start, self.seen[:500]) if _is_like(each, missed[0]))
        probes = list(dict.fromkeys((missed[0], *alike)))[:_PROBES]
        active = [
            suspect
            for suspect in moves(start)
            if any(rival(adding(start, suspect)).differs(rival(start), p) for p in probes[:3])
        ]
        is_widespread = 4 * len(self.missed(start, self.seen)) > len(self.seen)
        if not is_widespread:  # so neither of the two can spoil most of the other answers
            agreed = list(islice(filter(rival(start).agrees, self.seen), _PROBES))
            active = [
                s for s in active if self._misses_at_most(adding(start, s), agreed, _PROBES // 2)
            ]
        pairs = [adding(start, *pair) for pair in combinations(active, 2)]
        if (
            is_widespread and moves == self.suspects
        ):  # a constant can be read only once the draw is right
            singles = (adding(start, each) for each in active)
            nearest = sorted(singles, key=lambda each: self._scatter(each, probes))[:2]
            pairs += (adding(near, each) for near in nearest for each in self.parameters(near))
        yield from (each for each in pairs if self._misses_at_most(each, probes, len(probes) // 3))

    def _scatter(self, hypothesis: Hypothesis, probes: Sequence[Observation]) -> float:
        """Near 0 where the answers are in proportion to the predictions."""
        rival = self.lineup.rival(hypothesis)
        pairs = [(number(each.output), number(rival.predict(each))) for each in probes]
        ratios = [
            float(given / (given + abs(right)))
            for given, right in pairs
            if given and given > 0 and right
        ]
        return pvariance(ratios) if len(ratios) > 1 else float("inf")

    def _clues(self, hypothesis: Hypothesis) -> Clues:
        return Clues(self.lineup, hypothesis, self.seen, self.missed(hypothesis))

    def _parameters(self, hypothesis: Hypothesis) -> list[Suspect]:
        return list(dict.fromkeys(self.lineup.home.parameters(self._clues(hypothesis))))

    def _patterns(self, hypothesis: Hypothesis) -> list[Suspect]:
        return list(patterns(self._clues(hypothesis)))


def _is_like(one: Observation, other: Observation) -> bool:
    return one.case.flags.keys() == other.case.flags.keys()
