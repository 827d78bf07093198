"""The second model's odds: the chance of each result of a draw, by plain counting."""

import math
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import groupby, product
from typing import Any, TypeAlias

from oracle._rules.draws.spec import DrawSpec
from oracle._rules.draws.urn import Urn

_MOST_CALLS_IN_TURN = 5
"""Without replacement, each further call can double the work of going place by place."""

Spread: TypeAlias = Mapping[Any, Fraction]
"""The chance of each result that can come."""


def measure_of(name: str, values: Sequence[Any]) -> Any:
    if name == "pattern":
        return tuple(sorted(Counter(values).values(), reverse=True))
    if name == "run":
        return len(list(next(groupby(values))[1]))
    if name in ("list", "set"):
        return tuple(sorted(values) if name == "set" else values)
    if name == "sum":
        return sum(values)
    return max(values) if name == "greatest" else min(values)


@lru_cache(maxsize=16)
def _how_many(*chances: Fraction) -> Spread:
    """How many of some independent events happen. The ways are counted, and divided last."""
    ways, total = [1], 1
    for chance in chances:
        good, whole = chance.as_integer_ratio()
        pairs = zip([*ways, 0], [0, *ways], strict=True)
        ways, total = [same * (whole - good) + fewer * good for same, fewer in pairs], total * whole
    return {count: Fraction(each, total) for count, each in enumerate(ways)}


class OddsModel:
    """The ideal odds of one urn. A value is a label or a fraction. No fault changes these."""

    def __init__(self, spec: DrawSpec, urn: Urn) -> None:
        self._outcomes, self.urn, self._repeats = spec.draw.outcomes, urn, spec.picker.repeats
        self.supply = lru_cache(maxsize=None)(self._supply)
        self.spread = lru_cache(maxsize=None)(self._spread)

    def _supply(self, step: int = 0) -> Counter[Any]:
        """How many of a step's candidates have each value."""
        urn, supply = self.urn, Counter[Any]()
        if not urn.strips:
            first, scale = self._outcomes.first, 10**self._outcomes.decimals
            return Counter(Fraction(first + at, scale) for at in range(self._size(step)))
        strip = urn.strips[step if urn.reels else 0]
        for label, weight in zip(strip.labels, strip.weights, strict=True):
            supply[label] += weight
        return +supply

    def _size(self, step: int) -> int:
        return self.urn.reels[step] if self.urn.reels else self.urn.size

    def supply_of(self, value: Any, step: int = 0) -> int:
        if self.urn.strips:
            return self.supply(step if self.urn.reels else 0)[value]
        candidate = value * 10**self._outcomes.decimals - self._outcomes.first
        return int(candidate % 1 == 0 and 0 <= candidate < self._size(step))

    def can_draw(self, value: Any) -> bool:
        return any(self.supply_of(value, step) for step in range(len(self.urn.reels) or 1))

    def hits(self, picks: Sequence[Any]) -> Spread:
        urn = self.urn
        if urn.reels and not urn.strips:
            scale, first = 10**self._outcomes.decimals, self._outcomes.first
            picked_at = sorted(pick * scale - first for pick in picks)
            return _how_many(*[Fraction(bisect_left(picked_at, n), n) for n in urn.reels])
        if urn.reels:
            return _how_many(*[self._share(picks, step) for step in range(urn.count)])
        picked = sum(map(self.supply_of, picks))
        classes = ([(picked, k), (urn.size - picked, urn.count - k)] for k in range(urn.count + 1))
        return dict(enumerate(map(self._ways, classes)))

    def matches(self, calls: Sequence[Any]) -> Spread:
        if self.urn.rows:
            return _how_many(*[1 - self.hits([call])[0] for call in calls])
        if self._repeats:
            return _how_many(*[self._share([call], step) for step, call in enumerate(calls)])
        if len(calls) > _MOST_CALLS_IN_TURN:
            return self._matches_by_moments(calls)
        # Place by place, remembering how many of each value that is still to be called are gone.
        states: dict[tuple[int, tuple[Any, ...]], Fraction] = {(0, ()): Fraction(1)}
        for place, call in enumerate(calls):
            earlier, states, later = states, defaultdict(Fraction), calls[place + 1 :]
            for (right, gone), chance in earlier.items():
                left = {v: self.supply_of(v) - gone.count(v) for v in (call, *later)}
                for value, ways in (
                    *left.items(),
                    (None, self.urn.size - place - sum(left.values())),
                ):
                    taken: list[Any] = [*gone, value]
                    after = tuple(sorted(each for each in taken if each in later))
                    if ways:
                        share = Fraction(ways, self.urn.size - place)
                        states[right + (value == call), after] += chance * share
        return {right: chance for (right, _), chance in states.items()}  # none is left to call

    def _matches_by_moments(self, calls: Sequence[Any]) -> Spread:
        """The mean of t ** matches is the sum, over all sets of places, of the chance that the
        whole set is right, times (t - 1) ** its size."""
        ways = Counter({0: 1})  # by the size of a set
        for value, places in Counter(calls).items():
            earlier, ways, supply = ways, Counter(), self.supply_of(value)
            for (size, count), more in product(earlier.items(), range(min(places, supply) + 1)):
                ways[size + more] += count * math.comb(places, more) * math.perm(supply, more)
        powers: list[int] = []  # of t, by Horner's rule
        for size in reversed(range(len(calls) + 1)):
            powers = [lower - same for lower, same in zip([0, *powers], [*powers, 0], strict=True)]
            powers[0] += ways[size] * math.perm(self.urn.size - size, len(calls) - size)
        total = math.perm(self.urn.size, len(calls))
        return {right: Fraction(each, total) for right, each in enumerate(powers) if each}

    def _share(self, values: Sequence[Any], step: int) -> Fraction:
        return Fraction(sum(self.supply_of(value, step) for value in values), self._size(step))

    def _ways(self, classes: Sequence[tuple[int, int]]) -> Fraction:
        """The chance of drawing, for each (candidates, times), so many times from those."""
        size, count = self.urn.size, self.urn.count
        if self._repeats:
            orders = math.factorial(count) // math.prod(math.factorial(k) for _, k in classes)
            return Fraction(orders * math.prod(n**k for n, k in classes), size**count)
        return Fraction(math.prod(math.comb(n, k) for n, k in classes), math.comb(size, count))

    def _spread(self, measure: str) -> Spread:
        urn, supply, spread = self.urn, self.supply(), defaultdict[Any, Fraction](Fraction)
        if measure == "one":
            return {value: Fraction(ways, urn.size) for value, ways in supply.items()}
        if self._repeats and (urn.reels or measure in ("sum", "run")):
            return self._in_turn(measure)
        if measure in ("least", "greatest"):
            left = urn.size
            for value in sorted(supply, reverse=measure == "greatest"):
                spread[value] = self._ways([(left, urn.count)])
                left -= supply[value]
                spread[value] -= self._ways([(left, urn.count)])
        elif measure in ("list", "run"):
            for listed in product(supply, repeat=urn.count):
                spread[measure_of(measure, listed)] += self._in_order(listed)
        else:
            return self._by_value(measure)
        return {result: chance for result, chance in spread.items() if chance}

    def _by_value(self, measure: str) -> Spread:
        """Each value in turn gets some of the places that are still free, in every order."""
        urn = self.urn
        states = Counter[tuple[int, tuple[Any, ...]]]({(urn.count, ()): 1})
        for value, supply in self.supply().items():
            value = int(value) if isinstance(value, Fraction) and value % 1 == 0 else value
            for (free, kept), ways in [each for each in states.items() if each[0][0]]:
                for times in range(1, 1 + (free if self._repeats else min(free, supply))):
                    fillings = supply**times if self._repeats else math.perm(supply, times)
                    longer = (*kept, times) if measure == "pattern" else kept + (value,) * times
                    longer = (sum(longer),) if measure == "sum" else tuple(sorted(longer))
                    states[free - times, longer] += ways * math.comb(free, times) * fillings
        total = urn.size**urn.count if self._repeats else math.perm(urn.size, urn.count)
        full = {kept: Fraction(ways, total) for (free, kept), ways in states.items() if not free}
        if measure == "pattern":
            return {sizes[::-1]: chance for sizes, chance in full.items()}
        return {measure_of(measure, kept): chance for kept, chance in full.items()}

    def _in_turn(self, measure: str) -> Spread:
        """Independent steps. A draw so far is kept as a short one that measures the same."""

        def shortened(drawn: tuple[Any, ...]) -> tuple[Any, ...]:
            if measure == "run":
                run = measure_of(measure, drawn)
                return drawn if run == len(drawn) else (0,) * run + (None,)
            if measure in ("sum", "least", "greatest"):
                return (measure_of(measure, drawn),)
            return drawn if measure == "list" else tuple(sorted(drawn))

        states: dict[tuple[Any, ...], Fraction] = {(): Fraction(1)}
        for step in range(self.urn.count):
            earlier, states = states, defaultdict(Fraction)
            supply = self.supply(step if self.urn.reels else 0)
            for (drawn, chance), (value, ways) in product(earlier.items(), supply.items()):
                states[shortened((*drawn, value))] += chance * ways / self._size(step)
        spread = defaultdict[Any, Fraction](Fraction)
        for drawn, chance in states.items():
            spread[measure_of(measure, drawn)] += chance
        return spread

    def _in_order(self, drawn: Sequence[Any]) -> Fraction:
        chance = Fraction(1)
        for at, value in enumerate(drawn):
            gone = () if self._repeats else drawn[:at]
            chance *= Fraction(self.supply()[value] - gone.count(value), self.urn.size - len(gone))
        return chance


odds_model = lru_cache(maxsize=256)(OddsModel)
