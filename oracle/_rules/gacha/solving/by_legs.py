"""The quick solver: it multiplies the series of legs, and leaves the bonuses out of the state.

A player is done by pull n if the pulls alone have brought all but what the bonuses by n can buy.
That holds unless a gift changes a rule's chance, by changing what is missing.
"""

from collections import defaultdict
from fractions import Fraction
from functools import cache, cached_property, lru_cache
from itertools import product
from math import isqrt
from typing import Any, TypeAlias

from oracle._rules.gacha.gifts import Gifts, Purse
from oracle._rules.gacha.pulls import Counters, Missing, Pulls
from oracle._rules.gacha.solving import moments
from oracle._rules.gacha.solving.algebra import Algebra, T, Wait
from oracle._rules.gacha.solving.bounds import FINE_BITS, Bounds, Span, Tail, TooLarge
from oracle._rules.gacha.solving.hops import Hops, Tangled
from oracle._rules.gacha.solving.legs import Legs
from oracle._rules.gacha.solving.runs import ENDLESS, Runs, Spans
from oracle._rules.gacha.solving.series import Grid

MAX_MEAN_PULLS = 25_000
_MAX_PURSES = 200
_SHARED_HORIZON = 512

Goal: TypeAlias = frozenset[Missing]
"""All that may still be missing when a player is done."""


def _plain_legs(hops: Hops, algebra: Algebra[T]) -> Legs[T]:
    return Legs(hops, algebra, lambda _, wait: algebra.wait(wait))


# Legs that go pull by pull are costly, so the banners of one rulebook share them.
_shared_legs: Any = lru_cache(maxsize=16)(_plain_legs)
_grid = lru_cache(maxsize=8)(Grid)
_hops = lru_cache(maxsize=4)(lambda book, wanted: Hops(Pulls(book, wanted)))


def _shared_hops(pulls: Pulls) -> Hops:
    book = pulls.book
    hops = _hops(book, pulls.wanted if book.reads_wanted else (1,) * len(book.items))
    hops.steps = 0
    return hops


def _shared_grid(horizon: int, bits: int) -> Grid:
    if bits > FINE_BITS:
        return Grid(horizon, bits)
    return _grid(max(1 << horizon.bit_length(), _SHARED_HORIZON), FINE_BITS)


class ByLegs:
    """Raises Tangled where the banner does not suit it."""

    def __init__(self, pulls: Pulls, start: Counters, gifts: Gifts) -> None:
        self._wanted, self._start, self._gifts = pulls.wanted, start, gifts
        self._has_one_wait = pulls.book.has_one_wait
        self._hops = Hops(pulls) if self._has_one_wait else _shared_hops(pulls)
        self._waits = [pulls.book.wait_from(pity) for pity in (start[0], 0) if self._has_one_wait]
        self._nothing: Goal = frozenset([(0,) * len(pulls.wanted)])
        self.has_gifts = any(gifts.buys)

        self._moment_legs = legs = self._hop_legs(moments.Moments())
        self._spread = self._spread_to(self._nothing)
        # With several kinds of leg, it is quicker to count the rare items first.
        self._counts_first = self._has_one_wait and len(legs.known) > 2 and not legs.has_loops

        total, variance, whole = self._spread
        mean = total // whole
        if mean > MAX_MEAN_PULLS and (self.most or mean) > MAX_MEAN_PULLS:
            raise TooLarge(f"it needs over {MAX_MEAN_PULLS:,} pulls on average")
        self.usual_horizon = mean + 1 + 10 * isqrt(variance // whole**2 + 1)
        if self.has_gifts:
            self.usual_horizon = min(self.usual_horizon, self.most or ENDLESS)

    def _spread_to(self, goal: Goal) -> moments.Spread:
        if self._wanted in goal:
            return 0, 0, 1
        sums = self._moment_legs.whole_way(self._wanted, self._start, goal)
        if sums is None or sums[0] != sums[3]:
            raise Tangled  # only a bonus could finish the banner
        if not self._has_one_wait:
            return moments.spread(sums)
        return moments.over_waits(moments.spread(sums), *(wait.spread for wait in self._waits))

    def exact_moments(self) -> tuple[Fraction, Fraction] | None:
        mean, variance, whole = self._spread
        return None if self.has_gifts else (Fraction(mean, whole), Fraction(variance, whole**2))

    def _waits_in(self, algebra: Algebra[T]) -> tuple[T, T]:
        first, later = self._waits
        view = algebra.wait(later.chances)
        return view if first is later else algebra.wait(first.chances), view

    def _hop_legs(self, algebra: Algebra[T]) -> Legs[T]:
        """Legs that are measured as the hops are."""
        if self._has_one_wait:
            return _plain_legs(self._hops, algebra)
        legs: Legs[T] = _shared_legs(self._hops, algebra)
        return legs

    def _legs(self, algebra: Algebra[T]) -> Legs[T]:
        """Legs that are measured in pulls."""
        if not self._has_one_wait:
            return self._hop_legs(algebra)
        first, later = self._waits_in(algebra)

        def lift(node: Counters, step: Wait) -> T:
            wait = first if node[0] else later
            if step.chances[1] == step.denominator:
                return wait
            return algebra.then(algebra.wait(Wait({0: step.chances[1]}, step.denominator)), wait)

        return Legs(self._hops, algebra, lift)

    def _way(self, legs: Legs[T], goal: Goal, algebra: Algebra[T]) -> T:
        way = None if self._wanted in goal else legs.whole_way(self._wanted, self._start, goal)
        return algebra.wait(Wait({0: 1}, 1)) if way is None else way

    @cached_property
    def _periods(self) -> list[tuple[int, dict[Goal, Fraction]]]:
        """From each pull at which bonuses come, the chance of each goal."""
        gifts = self._gifts
        if not self.has_gifts:
            return [(0, {self._nothing: Fraction(1)})]
        every = list(product(*(range(count + 1) for count in self._wanted)))
        goal_of = cache(lambda purse: frozenset(m for m in every if gifts.covers(m, purse)))
        purses = {gifts.opening: Fraction(1)}
        periods = [(0, {goal_of(gifts.opening): Fraction(1)})]
        for pulls, due in gifts.schedule():
            if pulls > gifts.settled:
                break
            for bonus in due:
                after: dict[Purse, Fraction] = defaultdict(Fraction)
                for (purse, p), (won, q) in product(purses.items(), gifts.wins(bonus).items()):
                    after[gifts.add(purse, bonus, won)] += p * q
                purses = after
            if len(purses) > _MAX_PURSES:
                raise Tangled
            goals: dict[Goal, Fraction] = defaultdict(Fraction)
            for purse, chance in purses.items():
                goals[goal_of(purse)] += chance
            if goals != periods[-1][1]:
                periods.append((pulls, goals))
        return periods

    def bounds(self, horizon: int, bits: int) -> Bounds:
        if not self.has_gifts:
            return self._bounds_of([self._nothing], horizon, bits)[self._nothing]
        periods = [period for period in self._periods if period[0] <= horizon]
        ends = [*(first for first, _ in periods[1:]), horizon + 1]
        # Only the last period's goals are needed as far as the horizon.
        late = list(periods[-1][1])
        early = list({goal for _, goals in periods for goal in goals if goal not in late})
        each = self._bounds_of(late, horizon, bits) | self._bounds_of(early, periods[-1][0], bits)
        lower = [0] * (horizon + 1)
        for (first, goals), end in zip(periods, ends, strict=True):
            for goal, chance in goals.items():
                share, whole, sums = *chance.as_integer_ratio(), each[goal].lower
                for pulls in range(first, end):
                    lower[pulls] += sums[pulls] * share // whole
        _, lost, scale = max(each.values(), key=lambda bounds: bounds.lost)
        return Bounds(lower, lost + len(each), scale)

    def _bounds_of(self, goals: list[Goal], horizon: int, bits: int) -> dict[Goal, Bounds]:
        grid = Grid(horizon, bits) if self._has_one_wait else _shared_grid(horizon, bits)
        if not self._counts_first or self.has_gifts:
            legs = self._legs(grid)
            return {goal: grid.bounds(self._way(legs, goal, grid)) for goal in goals}
        count = self._way(self._hop_legs(grid), self._nothing, grid)
        return {self._nothing: grid.bounds(grid.over_waits(count, *self._waits_in(grid)))}

    def tail(self, horizon: int, bits: int) -> Tail:
        """As if no bonus came after the horizon, which can only make the tail longer."""
        first, goals = [period for period in self._periods if period[0] <= horizon][-1]
        bounds, gains = self._bounds_of(list(goals), horizon, bits), []
        for goal, chance in goals.items():
            mean, variance, whole = self._spread_to(goal)
            exact = Fraction(mean, whole), Fraction(variance + mean**2, whole**2)
            capped = zip(exact, bounds[goal].capped_moments(horizon), strict=True)
            gains.append([Span(chance * (e - c.high), chance * (e - c.low)) for e, c in capped])
        means, squares = map(Span.total, zip(*gains, strict=True))
        if first == self._periods[-1][0]:
            return Tail(means, squares, is_rounding=True)
        return Tail.up_to(squares.high, all(each.is_spent(horizon) for each in bounds.values()))

    def runs_without_gifts(self, horizon: int) -> Spans:
        runs = Runs(horizon)
        return self._way(self._legs(runs), self._nothing, runs)

    @cached_property
    def _ends(self) -> tuple[int, int]:
        runs = Runs(0)
        legs = self._legs(runs)
        spans = cache(lambda goal: self._way(legs, goal, runs))
        least = most = ENDLESS
        for first, goals in self._periods:
            least = min(least, max(first, min(spans(goal)[0][0] for goal in goals)))
            most = min(most, max(first, *(spans(goal)[-1][1] for goal in goals)))
        return least, most

    @property
    def least(self) -> int:
        return self._ends[0]

    @property
    def most(self) -> int | None:
        return None if self._ends[1] == ENDLESS else self._ends[1]
