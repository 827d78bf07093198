"""What a solver proves about a CDF."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from oracle._rules.gacha.work import spend

ROUGH_BITS = 39
"""The precision that nearly always settles a quantile."""
FINE_BITS = 159
"""The precision that nearly always settles 30 digits."""
EXACT = 2**62


class Bounds(NamedTuple):
    """lower[n] ≤ CDF(n) × scale ≤ lower[n] + lost, for n from 0 to the horizon."""

    lower: Sequence[int]
    lost: int
    scale: int

    @property
    def horizon(self) -> int:
        return len(self.lower) - 1

    def left(self, pulls: int) -> Fraction:
        """At least the chance of needing more pulls than these."""
        return Fraction(self.scale - self.lower[pulls], self.scale)

    def is_spent(self, pulls: int) -> bool:
        """Whether the chance of needing more is too small to tell from the rounding."""
        return self.scale - self.lower[pulls] <= 2 * self.lost

    def capped_moments(self, cap: int) -> tuple["Span", "Span"]:
        """E[T] and E[T²] for T = min(pulls, cap): Σ P(T > n) and Σ (2n + 1) P(T > n)."""
        spend(cap * (1 + self.scale.bit_length() // 2_000), "summing its chances")
        left = [self.scale - self.lower[pulls] for pulls in range(cap)]
        first, second = sum(left), sum((2 * pulls + 1) * each for pulls, each in enumerate(left))
        return (
            Span(Fraction(first - self.lost * cap, self.scale), Fraction(first, self.scale)),
            Span(Fraction(second - self.lost * cap**2, self.scale), Fraction(second, self.scale)),
        )


class Span(NamedTuple):
    """The interval in which a number is known to lie."""

    low: Fraction
    high: Fraction

    @property
    def width(self) -> Fraction:
        return self.high - self.low

    @classmethod
    def total(cls, spans: Iterable["Span"]) -> "Span":
        return cls(*(sum(ends, Fraction(0)) for ends in zip(*spans, strict=True)))


class Tail(NamedTuple):
    """What E[T] and E[T²] gain over those of min(T, horizon)."""

    first: Span
    second: Span
    is_rounding: bool
    """Whether only more bits, and no further horizon, would narrow the spans."""

    @classmethod
    def up_to(cls, excess: Fraction, is_rounding: bool) -> "Tail":
        """The tail from a bound on the gain of E[T²], which is the larger."""
        return cls(Span(Fraction(0), excess), Span(Fraction(0), excess), is_rounding)
