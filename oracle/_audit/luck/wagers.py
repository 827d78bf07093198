"""Bets as what they can pay, exactly and in floats."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple, TypeAlias

Bounds: TypeAlias = tuple[float, float]

ROUNDING = 2.0**-46
"""128 times a double's relative error: more than any one step loses, a sine included."""


@dataclass(frozen=True, eq=False)
class Prizes:
    """What a bet can pay for each unit, least first, with chances that add up to 1."""

    amounts: tuple[Fraction, ...]
    chances: tuple[Fraction, ...]

    @classmethod
    def of(cls, pairs: Sequence[tuple[Fraction, Fraction]]) -> "Prizes":
        merged: dict[Fraction, Fraction] = defaultdict(Fraction)
        for amount, chance in pairs:
            merged[amount] += chance
        amounts = sorted(amount for amount, chance in merged.items() if chance)
        return cls(tuple(amounts), tuple(merged[amount] for amount in amounts))

    @cached_property
    def mean(self) -> Fraction:
        return sum(map(Fraction.__mul__, self.amounts, self.chances), Fraction(0))

    @cached_property
    def float_mean(self) -> float:
        return float(self.mean)

    @cached_property
    def gains(self) -> tuple[Fraction, ...]:
        """Each amount, above the least."""
        return tuple(amount - self.amounts[0] for amount in self.amounts)

    @cached_property
    def floats(self) -> "Floats":
        return floats_of(list(zip(map(float, self.gains), map(float, self.chances), strict=True)))


class Wager(NamedTuple):
    """A bet that was made several times: each pays `stake` times one of its prizes."""

    prizes: Prizes
    stake: Fraction
    times: int


class Floats(NamedTuple):
    least: float
    """The chance of gaining nothing."""
    others: list[tuple[float, float]]
    """(gain, chance)"""
    mean: float
    variance: float
    top: float
    skew: float
    """The mean of the cubed distance from the mean."""


Term: TypeAlias = tuple[Floats, float, int]


def floats_of(pairs: list[tuple[float, float]]) -> Floats:
    mean = math.fsum(gain * chance for gain, chance in pairs)
    variance = math.fsum((gain - mean) ** 2 * chance for gain, chance in pairs)
    skew = math.fsum(abs(gain - mean) ** 3 * chance for gain, chance in pairs)
    return Floats(pairs[0][1], pairs[1:], mean, variance, pairs[-1][0], skew)


class Sum:
    """An exact sum of many fractions, which is quick however many denominators they have."""

    def __init__(self) -> None:
        self._numerators: dict[int, int] = defaultdict(int)

    def add(self, value: Fraction) -> None:
        numerator, denominator = value.as_integer_ratio()
        self._numerators[denominator] += numerator

    def add_ratio(self, numerator: int, denominator: int) -> None:
        self._numerators[denominator] += numerator

    def add_product(self, a: Fraction, b: Fraction, times: int) -> None:
        (p, q), (r, s) = a.as_integer_ratio(), b.as_integer_ratio()
        self._numerators[q * s] += p * r * times

    def absorb(self, other: "Sum") -> None:
        for denominator, numerator in other._numerators.items():
            self._numerators[denominator] += numerator

    @property
    def value(self) -> Fraction:
        common = math.lcm(*self._numerators)
        return Fraction(sum(n * (common // d) for d, n in self._numerators.items()), common)
