"""On what share of all draws another curve shows a different number than the spec's.

Both curves must move one way. The draws then fall into runs that show one number under the spec,
and within a run the other curve agrees on one unbroken stretch, whose ends a search finds.
"""

import random
from collections.abc import Callable, Iterable
from contextlib import suppress
from fractions import Fraction

from oracle._core.errors import InvalidInput
from oracle._kinds.curve import rounds
from oracle._kinds.curve.rules import CurveSpec

_SAMPLES_PER_DOUBLING = 60

Shown = Callable[[int], float]
"""A draw's outcome after the clamps, in the spec's units."""


def shown_by(spec: CurveSpec, curve: rounds.Curve) -> Shown:
    def shown(draw: int) -> float:
        with suppress(InvalidInput):
            return rounds.clamp(spec, curve(draw))
        return float("inf")

    return shown


def count_share(spec: CurveSpec, others: list[Shown]) -> list[Fraction]:
    """The exact shares, by visiting every run: some seconds for a million of them."""
    runs = _Runs(spec)
    flipped = [runs.by_rank(other) for other in others]
    totals, start = [runs.differing_at_zero(other) for other in flipped], runs.first
    while start < runs.size:
        value = runs.own(start)
        stop = runs.first_at_most(runs.own, value - 1, start, runs.size)
        for position, other in enumerate(flipped):
            totals[position] += runs.differing(other, value, start, stop)
        start = stop
    return [Fraction(total, runs.size) for total in totals]


def estimate_share(spec: CurveSpec, other: Shown, known: Iterable[int] = ()) -> Fraction:
    """An unbiased estimate from sampled runs, with the runs of the `known` draws counted whole."""
    runs = _Runs(spec)
    flipped = runs.by_rank(other)

    def run_at(rank: int) -> tuple[float, int, int]:
        value = runs.own(rank)
        start = runs.first_at_most(runs.own, value, runs.first, rank)
        return value, start, runs.first_at_most(runs.own, value - 1, rank, runs.size)

    certain = {run_at(rank) for rank in map(runs.rank, known) if rank >= runs.first}
    total = Fraction(runs.differing_at_zero(flipped))
    total += sum(runs.differing(flipped, *run) for run in certain)
    generator = random.Random(0)
    low = runs.first
    while low < runs.size:  # runs shrink towards the top outcome, so sample each doubling alike
        high = min(max(2 * low, 1), runs.size)
        picks = min(_SAMPLES_PER_DOUBLING, high - low)
        if runs.own(low) == runs.own(high - 1) == flipped(low) == flipped(high - 1):
            picks = 0
        for pick in range(picks):
            first, last = (low + (high - low) * k // picks for k in (pick, pick + 1))
            value, start, stop = run = run_at(generator.randrange(first, last))
            if run not in certain:
                differing = runs.differing(flipped, value, start, stop)
                total += Fraction(differing * (last - first), stop - start)
        low = high
    return total / runs.size


class _Runs:
    """Works in ranks: rank 0 is the draw with the highest outcome, and outcomes never rise."""

    def __init__(self, spec: CurveSpec) -> None:
        self.size = spec.draw.size
        shown = shown_by(spec, rounds.curve(spec))
        self._rises = shown(self.size - 1) > shown(0)
        self.own = self.by_rank(shown)
        reach = (spec.rtp if spec.edge == "formula" else Fraction(1)) * spec.scale * self.size
        self._reach = reach.numerator // reach.denominator
        # Binary64 cannot tell draws apart that lie closer than this.
        self._first_stride = max(1, self.size >> 54) if spec.arithmetic == "binary64" else 1
        curve = self.by_rank(lambda draw: rounds.curve(spec)(draw) is None)
        self.first = self.first_at_most(curve, 0, 0, self.size)
        """The ranks below this divide by zero, and lie outside every run."""

    def differing_at_zero(self, other: Shown) -> int:
        return self.first if other(0) != self.own(0) else 0

    def rank(self, draw: int) -> int:
        return self.size - 1 - draw if self._rises else draw

    def by_rank(self, shown: Shown) -> Shown:
        last = self.size - 1
        return (lambda rank: shown(last - rank)) if self._rises else shown

    def differing(self, other: Shown, value: float, start: int, stop: int) -> int:
        if other(start) == value == other(stop - 1):
            return 0
        first = self.first_at_most(other, value, start, stop)
        return stop - start - (self.first_at_most(other, value - 1, first, stop) - first)

    def first_at_most(self, shown: Shown, value: float, low: int, high: int) -> int:
        """The first rank in low..high whose outcome is at most `value`; `high` if none is."""
        # Gallop outwards from where an ideal curve would cross, then halve.
        probe, stride = self._reach // (max(int(value), 0) + 1), self._first_stride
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
