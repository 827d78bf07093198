"""Soft and hard pity: exact moments, and a CDF whose precision rises until it is certain."""

import math
from bisect import bisect_left
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import accumulate

from oracle._core.errors import InvalidInput
from oracle._core.numbers import PUBLISHED_DIGITS, published
from oracle._games.gacha.banner import NEVER, Banner, Machine, draw_bands
from oracle._games.gacha.rules import PitySpec
from oracle._games.gacha.series import Grid

MAX_COPIES = 200
MAX_MEAN_PULLS = 25_000
_FIRST_DIGITS = 50
_MAX_WORK = 2 * 10**7
"""Pulls × digits."""
_NEGLIGIBLE_TAIL = Fraction(1, 10 ** (PUBLISHED_DIGITS + 2))


def rare_chance(spec: PitySpec, pull: int) -> Fraction:
    """The chance of a rare item on this pull since the last one, counting from 1."""
    if pull >= spec.certain:
        return Fraction(1)
    return min(spec.base + spec.step * max(0, pull - spec.first_raised + 1), Fraction(1))


@lru_cache(maxsize=64)
def _wait_for_rare(spec: PitySpec, pity: int) -> tuple[Fraction, ...]:
    """P(the next rare item takes n pulls), for n from 0 to the last that is possible."""
    chances, none_yet = [Fraction(0)], Fraction(1)
    while none_yet:
        chances.append(none_yet * rare_chance(spec, pity + len(chances)))
        none_yet -= chances[-1]
    return tuple(chances)


@dataclass(frozen=True)
class _Bounds:
    """lower[n] ≤ CDF(n) × scale ≤ lower[n] + lost."""

    lower: list[int]
    lost: int
    scale: int

    def cdf(self, pulls: int) -> Decimal | None:
        low, high = (Fraction(self.lower[pulls] + more, self.scale) for more in (0, self.lost))
        return published(low) if published(low) == published(high) else None


class PityBanner(Banner):
    def __init__(self, spec: PitySpec, copies: int, pity: int, guaranteed: bool):
        self._spec, self._copies, self._pity, self._guaranteed = spec, copies, pity, guaranteed
        self.fields = {"copies": copies, "pity": pity, "guaranteed": guaranteed}
        self._first, self._fresh = _wait_for_rare(spec, pity), _wait_for_rare(spec, 0)
        # How many wanted items are still open to a miss.
        self._contested = copies - guaranteed
        misses = self._contested if spec.wanted < 1 else 0
        longest = len(self._first) - 1 + (copies - 1 + misses) * (len(self._fresh) - 1)
        self.most = longest if spec.guarantee or not misses else None
        self._least = _shortest(self._first) + (copies - 1) * _shortest(self._fresh)
        if self.moments()[0] > MAX_MEAN_PULLS:
            raise InvalidInput(
                f"the banner is too large to solve: it needs over {MAX_MEAN_PULLS:,} pulls "
                "on average"
            )

    def moments(self) -> tuple[Fraction, Fraction]:
        # After the first rare item come N more, and each takes a fresh wait.
        hit = self._spec.wanted
        miss = 1 - hit
        misses, spread = (miss, miss * hit) if self._spec.guarantee else (miss / hit, miss / hit**2)
        count_mean = self._copies - 1 + self._contested * misses
        count_variance = self._contested * spread
        first_mean, first_variance = _moments(self._first)
        mean, variance = _moments(self._fresh)
        return (
            first_mean + count_mean * mean,
            first_variance + count_mean * variance + count_variance * mean**2,
        )

    def cdf(self, pulls: int) -> Decimal:
        if pulls < self._least:
            return Decimal(0)
        bounds = self._usual if pulls < len(self._usual.lower) else self._whole
        if pulls >= len(bounds.lower):
            return Decimal(1)
        digits = _FIRST_DIGITS
        while (value := bounds.cdf(pulls)) is None:
            digits *= 2
            bounds = self._bounds(pulls, digits)
        return value

    def _quantile_below_one(self, q: Fraction) -> int:
        bounds, digits = self._usual, _FIRST_DIGITS
        while True:
            needed, horizon = math.ceil(q * bounds.scale), len(bounds.lower) - 1
            earliest = bisect_left(bounds.lower, needed - bounds.lost)
            latest = bisect_left(bounds.lower, needed)
            if earliest == latest <= horizon:
                return latest
            if earliest > horizon:
                horizon *= 2
            else:
                horizon, digits = min(latest, horizon), digits * 2
            bounds = self._bounds(horizon, digits)

    @cached_property
    def _usual(self) -> _Bounds:
        """Bounds that settle most questions. An endless tail is long, and seldom asked about."""
        if self.most is not None:
            return self._whole
        mean, variance = self.moments()
        return self._bounds(math.ceil(mean) + 10 * math.isqrt(math.ceil(variance)), _FIRST_DIGITS)

    @cached_property
    def _whole(self) -> _Bounds:
        """Bounds out to where the CDF is 1 in every published digit."""
        mean, variance = self.moments()
        horizon = math.ceil(mean) + 20 * math.isqrt(math.ceil(variance) + 1)
        if self.most is None:  # the tail falls about tenfold in twice the mean wait for one copy
            horizon += math.ceil(2 * PUBLISHED_DIGITS * mean / self._copies)
        while True:
            bounds = self._bounds(min(horizon, self.most or horizon), _FIRST_DIGITS)
            if bounds.lower[-1] > (1 - _NEGLIGIBLE_TAIL) * bounds.scale:
                return bounds
            horizon *= 2

    def _bounds(self, horizon: int, digits: int) -> _Bounds:
        if horizon * digits > _MAX_WORK:
            raise InvalidInput(
                f"the answer is too costly to make certain: {horizon:,} pulls at {digits:,} digits"
            )
        spec = self._spec
        # Every chance of one pull is a multiple of 1 ÷ unit, so in units of unit**-(n + 1)
        # nothing within n pulls is rounded: rising precision ends in exact arithmetic.
        unit = math.lcm(spec.base.denominator, spec.step.denominator, 2) * spec.wanted.denominator
        powers = -(-digits * 10 // (3 * (unit.bit_length() - 1)))
        grid = Grid(unit ** min(powers, horizon + 1), horizon)

        miss = grid.series((1 - spec.wanted) * chance for chance in self._fresh)
        if spec.guarantee:
            after_rare = grid.series([spec.wanted]) + miss
        else:
            after_rare = grid.retried(spec.wanted, miss)
        total = grid.series(self._first)
        if not self._guaranteed:
            total = grid.then(total, after_rare)
        if self._copies > 1:
            copy = grid.then(grid.series(self._fresh), after_rare)
            total = grid.then(total, grid.repeated(copy, self._copies - 1))

        lower = list(accumulate(total.terms + [0] * (grid.length - len(total.terms))))
        return _Bounds(lower, 0 if powers > horizon else total.lost, grid.scale)

    def possible(self, up_to: int) -> list[int]:
        # A wait's possible lengths have no gaps, so neither has a sum of a given number of them.
        spec, found = self._spec, set[int]()
        most_misses = 0 if spec.wanted == 1 else self._contested * (1 if spec.guarantee else up_to)
        longest = len(self._first) - 1 + (self._copies - 1) * (len(self._fresh) - 1)
        start = self._least
        for misses in range(most_misses + 1):
            start = max(start, self._least + misses * _shortest(self._fresh))
            stop = min(longest + misses * (len(self._fresh) - 1), up_to) + 1
            found.update(range(start, stop))
            start = max(start, stop)
            if start > up_to:
                break
        return sorted(found)

    def machine(self) -> Machine:
        spec = self._spec
        start = (self._copies, self._pity, self._guaranteed)
        states, numbers = [start], {start: 0}

        def number(state: tuple[int, int, bool]) -> int:
            if state not in numbers:
                numbers[state] = len(states)
                states.append(state)
            return numbers[state]

        rows: list[tuple[list[int], list[int]]] = []
        for missing, pity, guaranteed in states:  # grows as new states are met
            if missing == 0:
                rows.append(draw_bands([(Fraction(1), len(rows))]))
                continue
            rare = rare_chance(spec, pity + 1)
            bands = [
                (rare if guaranteed else rare * spec.wanted, number((missing - 1, 0, False))),
                (rare, number((missing, 0, spec.guarantee))),
            ]
            if rare < 1:
                bands.append((Fraction(1), number((missing, pity + 1, guaranteed))))
            rows.append(draw_bands(bands))
        limits, targets = zip(*rows, strict=True)
        return Machine(limits, targets, [NEVER if missing else 0 for missing, _, _ in states])


def _shortest(wait: tuple[Fraction, ...]) -> int:
    return next(pulls for pulls, chance in enumerate(wait) if chance)


@lru_cache(maxsize=64)
def _moments(wait: tuple[Fraction, ...]) -> tuple[Fraction, Fraction]:
    mean, square = (sum((n**k * p for n, p in enumerate(wait)), Fraction(0)) for k in (1, 2))
    return mean, square - mean**2
