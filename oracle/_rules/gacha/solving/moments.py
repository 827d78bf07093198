"""Stretches of pulls, known by their exact chance, mean and variance."""

from dataclasses import dataclass
from fractions import Fraction
from math import gcd
from operator import mul
from typing import TypeAlias

from oracle._rules.gacha.solving.algebra import Wait
from oracle._rules.gacha.work import dividing, multiplying, spend

Sums: TypeAlias = tuple[int, int, int, int]
"""Over a stretch's lengths n and their chances p: Σp, Σpn and Σpn², and their denominator."""
Spread: TypeAlias = tuple[int, int, int]
"""(m, v, d) for a stretch that is sure to end: its mean is m ÷ d, and its variance v ÷ d²."""

_SHORT = 2**1_000
"""The denominators below which arithmetic is quick enough to be in its caller's price."""
_EXACTLY = "finding its exact mean and variance"


@dataclass(frozen=True)
class MomentAlgebra:
    """Exact arithmetic on a generating function's value and first two moments."""

    def wait(self, wait: Wait) -> Sums:
        chances, denominator = wait
        if len(chances) == 1 and denominator < 2**64:
            ((pulls, chance),) = chances.items()
            return chance, chance * pulls, chance * pulls * pulls, denominator
        spend(len(chances) * (1 + denominator.bit_length() // 3_000), _EXACTLY)
        weighted = list(map(mul, chances, chances.values()))
        mass, first, second = sum(chances.values()), sum(weighted), sum(map(mul, chances, weighted))
        sums = mass, first, second, denominator
        return reduced(sums) if mass < denominator else sums

    def either(self, a: Sums, b: Sums) -> Sums:
        common = gcd(a[3], b[3])
        if a[3] > _SHORT or b[3] > _SHORT:
            bits = max(a[3], b[3]).bit_length()
            spend(bits // 1_000 + 8 * multiplying(bits, bits - common.bit_length()), _EXACTLY)
        x, y = b[3] // common, a[3] // common
        return a[0] * x + b[0] * y, a[1] * x + b[1] * y, a[2] * x + b[2] * y, a[3] * x

    def then(self, a: Sums, b: Sums) -> Sums:
        if a[3] > _SHORT or b[3] > _SHORT:
            spend(6 + 7 * multiplying(a[3].bit_length(), b[3].bit_length()), _EXACTLY)
        second = a[2] * b[0] + 2 * a[1] * b[1] + a[0] * b[2]
        return a[0] * b[0], a[1] * b[0] + a[0] * b[1], second, a[3] * b[3]

    def after_loops(self, loop: Sums, ways_out: list[Sums]) -> list[Sums]:
        # 1 ÷ (1 - loop), and its derivatives.
        mass, first, second, whole = loop
        if whole > _SHORT:
            spend(12 * multiplying(whole.bit_length(), 2 * whole.bit_length()), _EXACTLY)
        rest = whole - mass
        turns = (
            whole * rest**2,
            whole * first * rest,
            whole * (second * rest + 2 * first**2),
            rest**3,
        )
        return [reduced(self.then(turns, way)) for way in ways_out]


def reduced(sums: Sums) -> Sums:
    if sums[3] > _SHORT:
        spend(2 * dividing(sums[3].bit_length()), _EXACTLY)
    common = gcd(*sums)
    return sums[0] // common, sums[1] // common, sums[2] // common, sums[3] // common


def spread(sums: Sums) -> Spread:
    _, first, second, whole = sums
    return first, second * whole - first * first, whole


def as_fractions(spread: Spread) -> tuple[Fraction, Fraction]:
    """The mean and the variance. Their price covers writing them as decimals too."""
    mean, variance, whole = spread
    if whole > _SHORT:
        spend(3 * dividing(2 * whole.bit_length()), _EXACTLY)
    return Fraction(mean, whole), Fraction(variance, whole**2)


def over_waits(count: Spread, first: Spread, later: Spread) -> Spread:
    """By Wald's identities, the pulls in `count` waits: the first, then count - 1 later ones.

    The first wait's denominator must divide that of the later ones.
    """
    more, count_variance, whole = count[0] - count[2], count[1], count[2]
    mean, variance, unit = later
    factor = unit // first[2] * whole
    return (
        first[0] * factor + more * mean,
        first[1] * factor * factor + more * whole * variance + count_variance * mean * mean,
        unit * whole,
    )
