"""The quick solver: it multiplies the generating functions of first passages.

The bonuses stay out of the state: a player is done by pull n if the pulls alone have brought all
but what the bonuses by n can buy. That holds unless a bonus changes a rule's chance, by changing
what is missing.
"""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property, lru_cache
from itertools import product
from math import isqrt, prod
from typing import Any, TypeAlias

from oracle._rules.gacha.bonuses import BonusSchedule, Held
from oracle._rules.gacha.one_pull import Counters, Missing, OnePull
from oracle._rules.gacha.solving import moments
from oracle._rules.gacha.solving.algebra import Algebra, T, Wait
from oracle._rules.gacha.solving.bounds import FINE_BITS, Bounds, Span, Tail
from oracle._rules.gacha.solving.passages import FirstPassages
from oracle._rules.gacha.solving.renewal import RenewalKernel, UnsuitedToRenewal
from oracle._rules.gacha.solving.series import SeriesAlgebra
from oracle._rules.gacha.solving.support import ENDLESS, Support, SupportAlgebra
from oracle._rules.gacha.work import kept, spend, too_large

MAX_MEAN_PULLS = 25_000
_MAX_HOLDINGS = 200
_SHARED_HORIZON = 64
_WEIGHING = "weighing what its bonuses can buy"


@dataclass(frozen=True)
class _EnoughItems:
    """The remainders of a player who needs only some items. They can be too many to list."""

    bonuses: BonusSchedule

    def __contains__(self, missing: Any) -> bool:
        return self.bonuses.is_complete(missing)


Remainders: TypeAlias = frozenset[Missing] | _EnoughItems
"""All that may still be missing when a player is done."""


def _plain_passages(kernel: RenewalKernel, algebra: Algebra[T]) -> FirstPassages[T]:
    return FirstPassages(kernel, algebra, lambda _, wait: algebra.wait(wait))


# Passages that go pull by pull are costly, so the banners of one rulebook share them.
_shared_passages: Any = kept(_plain_passages, 16)
_series = lru_cache(maxsize=8)(SeriesAlgebra)
_kernel = kept(lambda book, wanted: RenewalKernel(OnePull(book, wanted)), 4)


def _shared_kernel(pull: OnePull) -> RenewalKernel:
    book = pull.book
    kernel = _kernel(book, pull.wanted if book.reads_wanted else (1,) * len(book.items))
    kernel.steps = 0
    return kernel


def _shared_series(horizon: int, bits: int) -> SeriesAlgebra:
    if bits > FINE_BITS:
        return SeriesAlgebra(horizon, bits)
    return _series(max(1 << horizon.bit_length(), _SHARED_HORIZON), FINE_BITS)


class RenewalSolver:
    """The solver of a banner that renews. For another, making it raises UnsuitedToRenewal."""

    def __init__(self, pull: OnePull, start: Counters, bonuses: BonusSchedule) -> None:
        self._wanted, self._start, self._bonuses = pull.wanted, start, bonuses
        self._has_one_wait = pull.book.has_one_wait
        self._kernel = RenewalKernel(pull) if self._has_one_wait else _shared_kernel(pull)
        pities = (start[0], 0) if self._has_one_wait else ()
        self._waits = [pull.book.wait_from(pity) for pity in pities]
        self._unaided: Remainders = (
            frozenset([(0,) * len(pull.wanted)]) if bonuses.needs_all else _EnoughItems(bonuses)
        )
        """The goal of a player without bonuses."""
        self.has_bonuses = any(bonuses.buys)

        self._moment_passages = passages = self._passages_in_steps(moments.MomentAlgebra())
        self._spread = self._spread_to(self._unaided)
        self.products = passages.size
        """About how many series it multiplies for a CDF."""
        # With several kinds of passage, it is quicker to count the rare items first.
        self._counts_first = (
            self._has_one_wait and len(passages.known) > 2 and not passages.has_loops
        )

        total, variance, whole = self._spread
        mean = total // whole
        if mean > MAX_MEAN_PULLS and (self.most or mean) > MAX_MEAN_PULLS:
            raise too_large(f"it needs over {MAX_MEAN_PULLS:,} pulls on average")
        self.usual_horizon = mean + 1 + 10 * isqrt(variance // whole**2 + 1)
        if self.has_bonuses:
            self.usual_horizon = min(self.usual_horizon, self.most or ENDLESS)

    def _spread_to(self, goal: Remainders) -> moments.Spread:
        if self._wanted in goal:
            return 0, 0, 1
        sums = self._moment_passages.whole_way(self._wanted, self._start, goal)
        if sums is None or sums[0] != sums[3]:
            raise UnsuitedToRenewal  # only a bonus could finish the banner
        if not self._has_one_wait:
            return moments.spread(sums)
        return moments.over_waits(moments.spread(sums), *(wait.spread for wait in self._waits))

    def exact_moments(self) -> tuple[Fraction, Fraction] | None:
        return None if self.has_bonuses else moments.as_fractions(self._spread)

    def _waits_in(self, algebra: Algebra[T]) -> tuple[T, T]:
        first, later = self._waits
        view = algebra.wait(later.chances)
        return (view if first is later else algebra.wait(first.chances)), view

    def _passages_in_steps(self, algebra: Algebra[T]) -> FirstPassages[T]:
        """The passages, measured in the kernel's own steps."""
        if self._has_one_wait:
            return _plain_passages(self._kernel, algebra)
        passages: FirstPassages[T] = _shared_passages(self._kernel, algebra)
        return passages

    def _passages_in_pulls(self, algebra: Algebra[T]) -> FirstPassages[T]:
        """The passages, measured in pulls."""
        if not self._has_one_wait:
            return self._passages_in_steps(algebra)
        first, later = self._waits_in(algebra)

        def lift(node: Counters, step: Wait) -> T:
            wait = first if node[0] else later
            if step.chances[1] == step.denominator:
                return wait
            return algebra.then(algebra.wait(Wait({0: step.chances[1]}, step.denominator)), wait)

        return FirstPassages(self._kernel, algebra, lift)

    def _way(self, passages: FirstPassages[T], goal: Remainders, algebra: Algebra[T]) -> T:
        way = None if self._wanted in goal else passages.whole_way(self._wanted, self._start, goal)
        return algebra.wait(Wait({0: 1}, 1)) if way is None else way

    @cached_property
    def _periods(self) -> list[tuple[int, dict[Remainders, Fraction]]]:
        """From each pull at which bonuses come, the chance of each goal."""
        bonuses = self._bonuses
        if not self.has_bonuses:
            return [(0, {self._unaided: Fraction(1)})]
        spend(prod(count + 1 for count in self._wanted), _WEIGHING)
        every = list(product(*(range(count + 1) for count in self._wanted)))

        @cache
        def goal_of(held: Held) -> Remainders:
            spend(len(every), _WEIGHING)
            return frozenset(missing for missing in every if bonuses.covers(missing, held))

        holdings = {bonuses.held_at_start: Fraction(1)}
        periods = [(0, {goal_of(bonuses.held_at_start): Fraction(1)})]
        for pulls, due in bonuses.schedule():
            if pulls > bonuses.settled:
                break
            for bonus in due:
                digits = max(chance.denominator for chance in holdings.values()).bit_length()
                spend(len(holdings) * len(bonuses.wins(bonus)) * (12 + digits // 50), _WEIGHING)
                after: dict[Held, Fraction] = defaultdict(Fraction)
                for (held, p), (won, q) in product(holdings.items(), bonuses.wins(bonus).items()):
                    after[bonuses.add(held, bonus, won)] += p * q
                holdings = after
            if len(holdings) > _MAX_HOLDINGS:
                raise UnsuitedToRenewal
            goals: dict[Remainders, Fraction] = defaultdict(Fraction)
            for held, chance in holdings.items():
                goals[goal_of(held)] += chance
            if goals != periods[-1][1]:
                periods.append((pulls, goals))
        return periods

    def bounds(self, horizon: int, bits: int) -> Bounds:
        if not self.has_bonuses:
            return self._bounds_of([self._unaided], horizon, bits)[self._unaided]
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
                spend((end - first) * (1 + whole.bit_length() // 1_000), _WEIGHING)
                for pulls in range(first, end):
                    lower[pulls] += sums[pulls] * share // whole
        _, lost, scale = max(each.values(), key=lambda bounds: bounds.lost)
        return Bounds(lower, lost + len(each), scale)

    def _bounds_of(
        self, goals: list[Remainders], horizon: int, bits: int
    ) -> dict[Remainders, Bounds]:
        series = (
            SeriesAlgebra(horizon, bits) if self._has_one_wait else _shared_series(horizon, bits)
        )
        if not self._counts_first or self.has_bonuses:
            passages = self._passages_in_pulls(series)
            return {goal: series.bounds(self._way(passages, goal, series)) for goal in goals}
        count = self._way(self._passages_in_steps(series), self._unaided, series)
        return {self._unaided: series.bounds(series.over_waits(count, *self._waits_in(series)))}

    def tail(self, horizon: int, bits: int) -> Tail:
        """The tail if no bonus came after the horizon, which can only make it longer."""
        first, goals = [period for period in self._periods if period[0] <= horizon][-1]
        bounds, gains = self._bounds_of(list(goals), horizon, bits), []
        for goal, chance in goals.items():
            mean, variance = moments.as_fractions(self._spread_to(goal))
            exact = mean, variance + mean**2
            capped = zip(exact, bounds[goal].capped_moments(horizon), strict=True)
            gains.append([Span(chance * (e - c.high), chance * (e - c.low)) for e, c in capped])
        means, squares = map(Span.total, zip(*gains, strict=True))
        if first == self._periods[-1][0]:
            return Tail(means, squares, is_rounding=True)
        return Tail.up_to(squares.high, all(each.is_spent(horizon) for each in bounds.values()))

    def support_without_bonuses(self, horizon: int) -> Support:
        supports = SupportAlgebra(horizon)
        return self._way(self._passages_in_pulls(supports), self._unaided, supports)

    @cached_property
    def _ends(self) -> tuple[int, int]:
        supports = SupportAlgebra(0)
        passages = self._passages_in_pulls(supports)
        spans = cache(lambda goal: self._way(passages, goal, supports))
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
