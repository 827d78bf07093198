"""Distributions of pulls in fixed point, rounded down, with a bound on all that was lost."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from itertools import zip_longest
from operator import mul

from oracle._core.numbers import EXACT


@dataclass(frozen=True)
class Series:
    terms: list[int]
    """Lower bounds on P(n pulls) × scale, for n from 0. The true terms add up to at most 1."""
    lost: int
    """An upper bound on how much the terms fall short, all together."""

    def __add__(self, other: "Series") -> "Series":
        terms = [a + b for a, b in zip_longest(self.terms, other.terms, fillvalue=0)]
        return Series(terms, self.lost + other.lost)


@dataclass(frozen=True)
class Grid:
    """Arithmetic on series that stop at `horizon` pulls, in units of 1 ÷ `scale`."""

    scale: int
    horizon: int

    def series(self, chances: Iterable[Fraction]) -> Series:
        kept = zip(range(self.horizon + 1), chances, strict=False)
        return _trimmed([p.numerator * self.scale // p.denominator for _, p in kept], self.length)

    @property
    def length(self) -> int:
        return self.horizon + 1

    def then(self, a: Series, b: Series) -> Series:
        """One wait after another: the convolution.

        Each series is packed into one huge decimal, because the decimal module multiplies those
        in n log n time. Slots are wide enough never to carry, as no term exceeds scale².
        """
        width = Decimal(self.scale**2).adjusted() + 1
        packed = _pack(a, width)
        digits = str(EXACT.multiply(packed, packed if b is a else _pack(b, width)))
        ends = range(len(digits), 0, -width)[: self.length]
        terms = [int(Decimal(digits[max(end - width, 0) : end])) // self.scale for end in ends]
        return _trimmed(terms, a.lost + b.lost + self.length)

    def repeated(self, series: Series, times: int) -> Series:
        """`times` such waits in a row, for times ≥ 1."""
        result = series
        for bit in f"{times:b}"[1:]:
            result = self.then(result, result)
            if bit == "1":
                result = self.then(result, series)
        return result

    def retried(self, success: Fraction, failure: Series) -> Series:
        """Failures until a success, which takes no pulls and has this chance at each try."""
        terms = self.series([success]).terms or [0]
        weights = failure.terms[1:]
        for _ in range(self.horizon):
            terms.append(sum(map(mul, weights, reversed(terms))) // self.scale)
        # What one try loses is carried through 1 ÷ success tries, on average.
        return _trimmed(terms, math.ceil((failure.lost + self.length) / success))


def _pack(series: Series, width: int) -> Decimal:
    return Decimal("".join(str(Decimal(term)).zfill(width) for term in series.terms[::-1]) or 0)


def _trimmed(terms: list[int], lost: int) -> Series:
    while terms and not terms[-1]:
        terms.pop()
    return Series(terms, lost)
