"""On what share of all draws another curve shows a different number than the spec's.

The spec's curve must move one way. The draws then fall into plateaus that each show one number.
Within a plateau, another such curve agrees on one unbroken stretch, whose ends a search finds.
"""

import math
import random
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise

from oracle._rules.curve import odds, rounds
from oracle._rules.curve.spec import CurveArithmetic, CurveSpec

_SAMPLES_WITHOUT_ORDER = 1_000
_SPARSE_BITS = 40
_LARGEST_FACTOR = 1_000
_MOST_TIES = 1_000

Shown = Callable[[int], float]
"""A draw's outcome after the clamps, in the spec's units."""
Plateau = tuple[float, int, int]
"""The draws that show one outcome: that, their first rank, and the rank after their last."""


def shown_by(spec: CurveSpec, curve: rounds.Curve) -> Shown:
    def shown(draw: int) -> float:
        units = curve(draw)
        return math.inf if units is None and spec.max is None else rounds.clamp(spec, units)

    return shown


def count_share(spec: CurveSpec, others: list[Shown]) -> list[Fraction]:
    """The exact shares, by visiting every plateau: some seconds for a million of them."""
    plateaus = _Plateaus(spec)
    flipped = [plateaus.by_rank(other) for other in others]
    totals, start = [plateaus.differing_at_zero(other) for other in flipped], plateaus.first
    while start < plateaus.size:
        value = plateaus.own(start)
        stop = plateaus.first_at_most(plateaus.own, value - 1, start, plateaus.size)
        for position, other in enumerate(flipped):
            totals[position] += plateaus.differing(other, value, start, stop)
        start = stop
    return [Fraction(total, plateaus.size) for total in totals]


def tie_draws(spec: CurveSpec) -> list[int]:
    """Where an ideal curve's value is whole, so that a rounding error shows. Samples miss them."""
    plateaus = _Plateaus(spec)
    divisors, rest = {1}, plateaus.reach
    is_sparse = spec.draw.bits <= _SPARSE_BITS or spec.draw.rounding
    for prime in range(2, _LARGEST_FACTOR) if is_sparse and rest else ():
        while rest % prime == 0 and len(divisors) < _MOST_TIES:
            divisors |= {each * prime for each in divisors}
            rest //= prime
    ranks = {n - less for each in divisors for n in (each, each * rest) for less in (0, 1)}
    return [plateaus.rank(rank) for rank in sorted(ranks) if plateaus.first <= rank < plateaus.size]


def plateaus_of(spec: CurveSpec) -> int:
    """About how many different numbers the spec can show."""
    return min(spec.max or spec.draw.size, 2 * math.isqrt(_Plateaus(spec).reach))


def is_ordered(spec: CurveSpec) -> bool:
    """Whether the spec's curve moves one way, as far as a look at each doubling tells."""
    return "%" not in spec.formula.parts() and keeps_order(spec, shown_by(spec, rounds.curve(spec)))


def keeps_order(spec: CurveSpec, other: Shown) -> bool:
    plateaus = _Plateaus(spec)
    outcomes = [plateaus.by_rank(other)(low) for low, _ in _doublings(plateaus)]
    return all(higher >= lower for higher, lower in pairwise(outcomes))


def estimate_share(
    spec: CurveSpec, other: Shown, known: Iterable[int] = (), effort: float = 1
) -> Fraction:
    """An unbiased estimate from sampled plateaus. Those of the `known` draws are counted whole."""
    plateaus = _Plateaus(spec)
    flipped = plateaus.by_rank(other)
    total = Fraction(plateaus.differing_at_zero(flipped))
    if not keeps_order(spec, other):  # no search finds where such a curve agrees
        sampled = _sampled_ranks(plateaus, _SAMPLES_WITHOUT_ORDER)
        wrong = (w for r, w in sampled if flipped(r) != plateaus.own(r) and not plateaus.is_open(r))
        return (total + sum(wrong)) / plateaus.size
    suspects = (r for r in map(plateaus.rank, (*known, *tie_draws(spec))) if r >= plateaus.first)
    certain = {
        plateaus.plateau_at(rank) for rank in suspects if flipped(rank) != plateaus.own(rank)
    }
    total += sum(plateaus.differing(flipped, *plateau) for plateau in certain)
    # Floats are quick, and with few draws their errors lie in only one plateau of hundreds.
    samples = (
        20 if spec.arithmetic is CurveArithmetic.EXACT else 800 if spec.draw.bits <= 32 else 100
    )
    for plateau, weight in _sampled_plateaus(spec, math.ceil(samples * effort)).items():
        if plateau not in certain and (differing := plateaus.differing(flipped, *plateau)):
            total += Fraction(differing * weight, plateau[2] - plateau[1])
    return total / plateaus.size


@lru_cache(maxsize=8)
def _sampled_plateaus(spec: CurveSpec, samples: int) -> Counter[Plateau]:
    """Each plateau, and how many draws it stands for."""
    plateaus, weights, plateau = _Plateaus(spec), Counter[Plateau](), (0.0, 0, 0)
    for rank, weight in _sampled_ranks(plateaus, samples):
        plateau = plateau if rank < plateau[2] else plateaus.plateau_at(rank)
        weights[plateau] += weight
    return weights


def _sampled_ranks(plateaus: "_Plateaus", samples: int) -> Iterator[tuple[int, int]]:
    """(rank, how many it stands for). Each doubling has as many, as low ranks differ most."""
    generator = random.Random(0)
    for low, high in _doublings(plateaus):
        picks = min(samples, high - low)
        for first, last in pairwise(low + (high - low) * k // picks for k in range(picks + 1)):
            yield generator.randrange(first, last), last - first


def _doublings(plateaus: "_Plateaus") -> Iterator[tuple[int, int]]:
    powers = (1 << power for power in range(plateaus.size.bit_length()))
    return pairwise(
        (plateaus.first, *(p for p in powers if plateaus.first < p < plateaus.size), plateaus.size)
    )


def _height(spec: CurveSpec) -> Fraction:
    """The h of an ideal curve h ÷ u that is like the spec's. It only guides the searches."""
    if spec.options or not spec.stated_rtp:
        shape = odds.hyperbola(spec, spec.formula.unrounded().term)
        return shape.height if shape else Fraction(spec.scale)
    return spec.rtp / spec.worth * spec.scale


class _Plateaus:
    """A curve's draws by rank: rank 0 has the highest outcome, and outcomes never rise."""

    def __init__(self, spec: CurveSpec) -> None:
        self._spec, self.size = spec, spec.draw.size
        shown = shown_by(spec, rounds.curve(spec))
        self._rises = shown(self.size - 1) > shown(0)
        self.own = self.by_rank(shown)
        reach = _height(spec) * self.size
        self.reach = reach.numerator // reach.denominator
        # Binary64 cannot tell draws apart that lie closer than this.
        self._first_stride = (
            max(1, self.size >> 54) if spec.arithmetic is CurveArithmetic.BINARY64 else 1
        )
        curve = self.by_rank(lambda draw: rounds.curve(spec)(draw) is None)
        self.first = self.first_at_most(curve, 0, 0, self.size)
        """The ranks below this divide by zero, and lie outside every plateau."""

    def plateau_at(self, rank: int) -> Plateau:
        value = self.own(rank)
        start = self.first_at_most(self.own, value, self.first, rank)
        return value, start, self.first_at_most(self.own, value - 1, rank, self.size)

    def differing_at_zero(self, other: Shown) -> int:
        return self.first if self.first and other(0) != self.own(0) < math.inf else 0

    def is_open(self, rank: int) -> bool:
        return rounds.is_open(self._spec, self.rank(rank))

    def settled(self, start: int, stop: int) -> tuple[int, int]:
        """A plateau without the draws at its ends that the spec leaves open."""
        middle = (start + stop) // 2
        if self.is_open(middle):
            return middle, middle
        return self._settled_end(start, middle), self._settled_end(stop - 1, middle) + 1

    def _settled_end(self, end: int, settled: int) -> int:
        """The rank nearest to `end`, on the way to `settled`, that is not open."""
        way, stride = 1 if settled > end else -1, 0
        while stride < abs(settled - end) and self.is_open(end + way * stride):
            stride = max(2 * stride, 1)
        steps = range(stride // 2, min(stride, abs(settled - end)))
        found = bisect_left(steps, True, key=lambda step: not self.is_open(end + way * step))
        return end + way * (steps.start + found)

    def rank(self, draw: int) -> int:
        return self.size - 1 - draw if self._rises else draw

    def by_rank(self, shown: Shown) -> Shown:
        last = self.size - 1
        return (lambda rank: shown(last - rank)) if self._rises else shown

    def differing(self, other: Shown, value: float, start: int, stop: int) -> int:
        if other(start) == value == other(stop - 1):
            return 0
        if self._spec.admits_doubles:
            start, stop = self.settled(start, stop)
            if start >= stop or other(start) == value == other(stop - 1):
                return 0
        first = self.first_at_most(other, value, start, stop)
        return stop - start - (self.first_at_most(other, value - 1, first, stop) - first)

    def first_at_most(self, shown: Shown, value: float, low: int, high: int) -> int:
        """The first rank in low..high whose outcome is at most `value`; `high` if none is."""
        # Gallop outwards from where an ideal curve would cross, then halve.
        probe, stride = self.reach // (max(int(value), 0) + 1), self._first_stride
        probe = min(max(probe, low), high - 1)
        while low < high:
            if not low <= probe < high:
                probe, stride = (low + high) // 2, self.size
            if shown(probe) <= value:
                high, probe = probe, probe - stride
            else:
                low, probe = probe + 1, probe + stride
            stride *= 4
        return low
