"""The exact chances of what a draw gives, under an ideal draw and under the spec's own."""

import math
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import Any

from oracle._core.errors import InvalidInput
from oracle._rules.choices import Value
from oracle._rules.draws import bias
from oracle._rules.draws.counting import words_below
from oracle._rules.draws.outcomes import Outcomes
from oracle._rules.draws.picker import Picker
from oracle._rules.draws.urn import Urn

MAX_WORK = 500_000

Bounds = tuple[Fraction, Fraction]
Tally = dict[Any, tuple[Fraction, tuple[Value, ...]]]
"""For each result of a measure: its chance, and the values of one draw that gives it."""

# Each measure's start, and what drawing a value so many times makes of it.
_MEASURES: dict[str, tuple[Any, Callable[[Any, Any, int], Any]]] = {
    "one": (None, lambda _, value, __: value),
    "sum": (0, lambda total, value, times: total + value * times),
    "least": (math.inf, lambda least, value, _: min(least, value)),
    "set": ((), lambda drawn, value, times: tuple(sorted((*drawn, *[value] * times)))),
    "pattern": ((), lambda counts, _, times: tuple(sorted((*counts, times), reverse=True))),
}


def measured(measure: str, values: Iterable[Value]) -> Any:
    result, add = _MEASURES[measure]
    for value, times in Counter(values).items():
        result = add(result, value, times)
    return result


@dataclass(frozen=True)
class Odds:
    """Of one row. With `counts_words`, picks that repeat have their true chances."""

    picker: Picker
    outcomes: Outcomes
    urn: Urn
    counts_words: bool = False

    def tally(self, measure: str) -> Tally:
        return _tally_of(self, measure)

    def hits(self, picks: Collection[Value]) -> dict[int, Fraction]:
        """The chance of each number of drawn values that are among the picks."""
        picked = sum(map(self.weight_of, picks))
        classes = ((1, picked), (0, self._weight(range(self.urn.size)) - picked))
        tally = _tally(classes, self.urn.count, self.picker.repeats, "sum")
        return {hits: chance for hits, (chance, _) in tally.items()}

    def within(self, spans: Sequence[range]) -> Fraction:
        """The chance that a single number lies in one of these spans, which may not overlap."""
        outcomes, size = self.outcomes, self.urn.size
        if outcomes.kind == "one" and not outcomes.labels:
            ends = [
                [min(max(end - outcomes.first, 0), size) for end in (s.start, s.stop)]
                for s in spans
            ]
            inside = sum(self._weight(range(start, max(start, stop))) for start, stop in ends)
            return Fraction(inside, self._weight(range(size)))
        tally = self.tally(outcomes.kind).items()
        return sum((p for key, (p, _) in tally if any(key in span for span in spans)), Fraction(0))

    def among(self, values: Collection[Any]) -> Fraction:
        """The chance that a single value is one of these."""
        if self.outcomes.kind == "one":
            return Fraction(sum(map(self.weight_of, values)), self._weight(range(self.urn.size)))
        return self.within([range(value, value + 1) for value in values])

    def weight_of(self, value: Any) -> int:
        if not self.outcomes.labels:
            return self._weight(range(value - self.outcomes.first, value - self.outcomes.first + 1))
        runs = self.outcomes.runs(self.urn.size)
        return sum(self._weight(run) for label, run in runs if label == value)

    def true(self, chance: Callable[["Odds"], Fraction]) -> Bounds:
        """Certain bounds on a chance under the spec's own draw; exact where picks repeat."""
        if self.picker.repeats:
            return (chance(Odds(self.picker, self.outcomes, self.urn, counts_words=True)),) * 2
        low, high = bias.unevenness(self.picker, self.urn)
        return chance(self) * low, min(chance(self) * high, Fraction(1))

    def _weight(self, candidates: range) -> int:
        if not self.counts_words:
            return candidates.stop - candidates.start
        below = words_below(self.picker, self.urn.size)
        return below(candidates.stop) - below(candidates.start)


@lru_cache(maxsize=512)
def _tally_of(odds: Odds, measure: str) -> Tally:
    faces = odds.outcomes.faces(odds.urn.size)
    _refuse_beyond(len(faces) * 25)
    classes = tuple((value, odds.weight_of(value)) for value in faces)
    if measure == "one":
        total = sum(weight for _, weight in classes)
        return {value: (Fraction(weight, total), (value,)) for value, weight in classes}
    if measure != "list":
        return _tally(classes, odds.urn.count, odds.picker.repeats, measure)
    _refuse_beyond(len(faces) ** odds.urn.count * 25)
    # Every order of the same values is as likely as any other.
    hands = _tally(classes, odds.urn.count, odds.picker.repeats, "set")
    lists = {drawn: tuple(sorted(drawn)) for drawn in product(faces, repeat=odds.urn.count)}
    orders = Counter(lists.values())
    return {d: (hands[hand][0] / orders[hand], d) for d, hand in lists.items() if hand in hands}


@lru_cache(maxsize=512)
def _tally(
    classes: tuple[tuple[Value, int], ...], count: int, repeats: bool, measure: str
) -> Tally:
    """Goes through the values, and lets each take any number of the draws that are left."""
    start, add = _MEASURES[measure]
    states: dict[tuple[int, Any], tuple[int, tuple[Value, ...]]] = {(count, start): (1, ())}
    work = 0
    for value, weight in classes:
        for (left, result), (ways, example) in list(states.items()):
            most = left if repeats else min(left, weight)
            _refuse_beyond(work := work + (most + 1) * (1 + count // 10))  # numbers grow too
            for times in range(1, most + 1):
                more = (
                    math.comb(left, times) * weight**times if repeats else math.comb(weight, times)
                )
                key = left - times, add(result, value, times)
                known, first = states.get(key, (0, example + (value,) * times))
                states[key] = known + ways * more, first
    weights = sum(weight for _, weight in classes)
    total = weights**count if repeats else math.comb(weights, count)
    done = sorted((result, *entry) for (left, result), entry in states.items() if not left)
    return {result: (Fraction(ways, total), example) for result, ways, example in done}


def _refuse_beyond(work: int) -> None:
    if work > MAX_WORK:
        raise InvalidInput("the draw has too many outcomes to price; use fewer draws or candidates")
