"""The exact chances of a draw's measures, under an ideal draw and under the spec's own."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise, product
from typing import Any, NamedTuple, TypeAlias

from oracle._core.errors import InvalidInput
from oracle._rules.choices import Value
from oracle._rules.draws import bias
from oracle._rules.draws.counting import require_independent_steps, words_below
from oracle._rules.draws.measures import FOLDS, Fold, Measure, measured
from oracle._rules.draws.outcomes import Outcomes
from oracle._rules.draws.picker import Picker
from oracle._rules.draws.urn import Urn

MAX_WORK = 500_000
_WORK_OF_A_RESULT = 25
Bounds: TypeAlias = tuple[Fraction, Fraction]
Weights: TypeAlias = tuple[tuple[Value, int], ...]
"""Each value, and how many candidates, or words, give it."""


class Likelihood(NamedTuple):
    chance: Fraction
    example: tuple[Value, ...]
    """The values of one draw that gives the result."""


Tally: TypeAlias = dict[Any, Likelihood]
"""Each result that a measure can have."""


@dataclass(frozen=True)
class Odds:
    """The odds of one row. With `counts_words`, picks that repeat have their true chances."""

    picker: Picker
    outcomes: Outcomes
    urn: Urn
    counts_words: bool = False

    def tally(self, measure: Measure) -> Tally:
        """The chances of a measure that needs no picks."""
        return _tally(self, measure)

    def among(self, values: Collection[Any]) -> Fraction:
        """The chance that an outcome which is a single value is one of these."""
        if self.outcomes.kind is Measure.ONE:
            return self._share(values)
        tally = self.tally(self.outcomes.kind)
        return sum((tally[value].chance for value in values if value in tally), Fraction(0))

    def stretches(self, cuts: Iterable[int]) -> dict[int, Fraction]:
        """For one unlabelled number: the chance of each stretch between cuts, by its start."""
        first, size = self.outcomes.first, self.urn.size
        ends = sorted({0, size, *(cut - first for cut in cuts if 0 < cut - first < size)})
        total = self._weight(range(size))
        return {first + a: Fraction(self._weight(range(a, b)), total) for a, b in pairwise(ends)}

    def hits(self, picks: Collection[Value]) -> dict[int, Fraction]:
        """The chance of each number of drawn values that are among the picks."""
        ways = self.ways_to_hit(picks)
        total = sum(ways)
        return {count: Fraction(each, total) for count, each in enumerate(ways) if each}

    def ways_to_hit(self, picks: Collection[Value]) -> Sequence[int]:
        """Whole numbers in the proportions of those chances, which are far quicker to add."""
        if self.urn.reels:
            return _successes(*[self.step(at)._share(picks) for at in range(self.urn.count)])
        picked, total = sum(map(self._weight_of, picks)), self._weight(range(self.urn.size))
        return _hits(picked, total - picked, self.urn.count, self.picker.repeats)

    def ways_to_match(self, picks: Sequence[Value]) -> Sequence[int]:
        """The same for each number of places, or rows, that hold the pick made for them."""
        if self.urn.rows:
            held = {pick: 1 - self.hits([pick]).get(0, Fraction(0)) for pick in set(picks)}
            return _successes(*map(held.__getitem__, picks))
        if self.picker.repeats:
            return _successes(*[self.step(at)._share([pick]) for at, pick in enumerate(picks)])
        supplies = [(self._weight_of(value), times) for value, times in Counter(picks).items()]
        return _matches_without_replacement(supplies, self.urn.size)

    def work_of(self, measure: Measure) -> int:
        """About how much of `MAX_WORK` a tally takes."""
        results, faces = len(self.tally(measure)), len(self.outcomes.faces(self.urn))
        return min(results * (_WORK_OF_A_RESULT + faces * (self.urn.count**2 // 4)), MAX_WORK)

    def true(self, chances: Callable[["Odds"], Sequence[Fraction]]) -> list[Bounds]:
        """Certain bounds on some chances under the spec's own draw; exact where picks repeat."""
        if self.picker.repeats:
            require_independent_steps(self.picker, self.urn)
            return [(each, each) for each in chances(replace(self, counts_words=True))]
        low, high = bias.unevenness(self.picker, self.urn)
        return [(each * low, min(each * high, Fraction(1))) for each in chances(self)]

    def step(self, at: int) -> "Odds":
        return replace(self, urn=self.urn.step(at))

    def weights(self) -> Weights:
        faces = self.outcomes.faces(self.urn)
        _refuse_beyond(len(faces) * _WORK_OF_A_RESULT)
        return tuple((value, self._weight_of(value)) for value in faces)

    def _share(self, values: Iterable[Value]) -> Fraction:
        return Fraction(sum(map(self._weight_of, values)), self._weight(range(self.urn.size)))

    def _weight_of(self, value: Any) -> int:
        if not self.urn.strips:
            candidate = value - self.outcomes.first
            is_drawn = 0 <= candidate < self.urn.size
            return self._weight(range(candidate, candidate + 1)) if is_drawn else 0
        (strip,) = self.urn.strips
        if not self.counts_words:
            return strip.supply[value]
        return sum(map(self._weight, strip.runs_of.get(value, ())))

    def _weight(self, candidates: range) -> int:
        if not self.counts_words:
            return candidates.stop - candidates.start
        below = words_below(self.picker, self.urn.size)
        return below(candidates.stop) - below(candidates.start)


@lru_cache(maxsize=256)
def _hits(picked: int, others: int, count: int, repeats: bool) -> list[int]:
    """The binomial distribution or, without replacement, the hypergeometric."""
    if repeats:
        common = math.gcd(picked, others)
        picked, others = picked // common, others // common
        return [math.comb(count, k) * picked**k * others ** (count - k) for k in range(count + 1)]
    possible = range(min(picked, count) + 1)
    return [math.comb(picked, k) * math.comb(others, count - k) for k in possible]


@lru_cache(maxsize=16)
def _successes(*chances: Fraction) -> list[int]:
    """The Poisson binomial distribution: how many of some independent events happen."""
    ways = [1]
    for chance in chances:
        hit, miss = chance.numerator, chance.denominator - chance.numerator
        ways = [fewer * hit + same * miss for fewer, same in pairwise([0, *ways, 0])]
    return ways


def _matches_without_replacement(supplies: Sequence[tuple[int, int]], size: int) -> list[int]:
    """By inclusion and exclusion. A supply is (candidates with a value, places that call it)."""
    right = [1]  # at r: the ways to choose r places and give each of them its call
    for supply, places in supplies:
        right = _times(
            right, [math.comb(places, r) * math.perm(supply, r) for r in range(places + 1)]
        )
    calls = len(right) - 1
    deals = [ways * math.perm(size - r, calls - r) for r, ways in enumerate(right)]
    return [
        sum((-1) ** (r - k) * math.comb(r, k) * deals[r] for r in range(k, calls + 1))
        for k in range(calls + 1)
    ]


def _times(one: list[int], other: list[int]) -> list[int]:
    """The product of two polynomials."""
    result = [0] * (len(one) + len(other) - 1)
    for (i, a), (j, b) in product(enumerate(one), enumerate(other)):
        result[i + j] += a * b
    return result


@lru_cache(maxsize=512)
def _tally(odds: Odds, measure: Measure) -> Tally:
    urn, repeats = odds.urn, odds.picker.repeats
    if measure is Measure.ONE:
        total = sum(weight for _, weight in odds.weights())
        return {v: Likelihood(Fraction(weight, total), (v,)) for v, weight in odds.weights()}
    if measure in FOLDS and not urn.reels:
        return _value_by_value(odds.weights(), urn.count, repeats, FOLDS[measure])
    if measure is Measure.PATTERN:
        return _regrouped(odds.tally(Measure.SET), measure)
    if not repeats:
        return _regrouped(_deals(odds), measure) if measure is Measure.RUN else _deals(odds)
    if measure is Measure.LIST:
        _refuse_beyond(math.prod(len(step) for step in _steps(odds)) * _WORK_OF_A_RESULT)
        return _step_by_step(_steps(odds), _IN_ORDER)
    tally = _step_by_step(_steps(odds), _RUN if measure is Measure.RUN else FOLDS[measure])
    return _regrouped(tally, measure)


def _steps(odds: Odds) -> list[Weights]:
    if not odds.urn.reels:
        return [odds.weights()] * odds.urn.count
    return [odds.step(at).weights() for at in range(odds.urn.count)]


def _add_to_run(run: tuple[Value | None, int], value: Value, _: int) -> tuple[Value | None, int]:
    """A run is its value, or None once it has ended, and its length."""
    first, length = run
    return (value, length + 1) if length == 0 or value == first else (None, length)


_RUN = Fold((None, 0), _add_to_run)
_IN_ORDER = Fold((), lambda drawn, value, _: (*drawn, value))


def _step_by_step(steps: Sequence[Weights], fold: Fold) -> Tally:
    """The tally of independent steps, taken in their order."""
    states: dict[Any, tuple[int, tuple[Value, ...]]] = {fold.start: (1, ())}
    work = 0
    for weights in steps:
        _refuse_beyond(work := work + len(states) * len(weights) * (1 + len(steps) // 10))
        earlier, states = states, {}
        for (result, (ways, example)), (value, weight) in product(earlier.items(), weights):
            after = fold.add(result, value, 1)
            known, first = states.get(after, (0, (*example, value)))
            states[after] = known + ways * weight, first
    total = sum(ways for ways, _ in states.values())
    return {key: Likelihood(Fraction(ways, total), drawn) for key, (ways, drawn) in states.items()}


@lru_cache(maxsize=512)
def _value_by_value(weights: Weights, count: int, repeats: bool, fold: Fold) -> Tally:
    """The tally of like steps. Each value in turn takes any number of the draws that are left."""
    states: dict[tuple[int, Any], tuple[int, tuple[Value, ...]]] = {(count, fold.start): (1, ())}
    work = 0
    for value, weight in weights:
        for (left, result), (ways, example) in list(states.items()):
            most = left if repeats else min(left, weight)
            _refuse_beyond(work := work + (most + 1) * (1 + count // 10))  # numbers grow too
            for times in range(1, most + 1):
                more = (
                    math.comb(left, times) * weight**times if repeats else math.comb(weight, times)
                )
                key = left - times, fold.add(result, value, times)
                known, first = states.get(key, (0, example + (value,) * times))
                states[key] = known + ways * more, first
    size = sum(weight for _, weight in weights)
    total = size**count if repeats else math.comb(size, count)
    done = sorted((result, *entry) for (left, result), entry in states.items() if not left)
    return {result: Likelihood(Fraction(ways, total), example) for result, ways, example in done}


def _deals(odds: Odds) -> Tally:
    """Every list that is drawn without replacement. Each order of a hand is as likely."""
    faces, count = odds.outcomes.faces(odds.urn), odds.urn.count
    _refuse_beyond(len(faces) ** count * _WORK_OF_A_RESULT)
    hands = odds.tally(Measure.SET)
    lists = {drawn: tuple(sorted(drawn)) for drawn in product(faces, repeat=count)}
    orders = Counter(lists.values())
    return {
        drawn: Likelihood(hands[hand].chance / orders[hand], drawn)
        for drawn, hand in lists.items()
        if hand in hands
    }


def _regrouped(finer: Tally, measure: Measure) -> Tally:
    """The tally of a measure that each result of a finer one decides, in ascending order."""
    groups: dict[Any, list[Likelihood]] = defaultdict(list)
    for each in finer.values():
        groups[measured(measure, each.example)].append(each)
    return {
        result: Likelihood(sum((each.chance for each in group), Fraction(0)), group[0].example)
        for result, group in sorted(groups.items())
    }


def _refuse_beyond(work: int) -> None:
    if work > MAX_WORK:
        raise InvalidInput("the draw has too many outcomes to price; use fewer draws or candidates")
