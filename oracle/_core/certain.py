"""Roots and huge powers, as intervals whose precision rises until every digit is certain."""

from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from math import isqrt
from typing import Any

from oracle._core.numbers import EXACT, published

# Below this size a power is computed exactly. Above it, it has too many digits to sit on a
# rounding tie, so the intervals always settle.
_EXACT_POWER_BITS = 40_000


def square_root(value: Fraction) -> Decimal:
    root = Fraction(isqrt(value.numerator), isqrt(value.denominator))
    if root * root == value:
        return published(root)
    return _certain(lambda iv: iv.sqrt(_enclose(iv, value)))


def power(base: Fraction, exponent: int) -> Decimal:
    """base ** exponent, for a base from 0 to 1."""
    if _is_small(base, exponent):
        return published(base**exponent)
    return _certain(lambda iv: _enclose(iv, base) ** exponent)


def one_minus_power(base: Fraction, exponent: int) -> Decimal:
    if _is_small(base, exponent):
        return published(1 - base**exponent)
    return _certain(lambda iv: 1 - _enclose(iv, base) ** exponent)


def _is_small(base: Fraction, exponent: int) -> bool:
    return (base.denominator.bit_length() - 1) * exponent <= _EXACT_POWER_BITS


def _enclose(iv: Any, value: Fraction) -> Any:
    return iv.mpf(value.numerator) / iv.mpf(value.denominator)


def _certain(compute: Callable[[Any], Any]) -> Decimal:
    from mpmath.ctx_iv import MPIntervalContext

    iv = MPIntervalContext()
    iv.prec = 192
    while True:
        interval = compute(iv)
        # Take the power of ten out first: 10**-300000000 is too long to write as a fraction.
        _, _, exponent, bits = interval._mpi_[1]
        shift = (exponent + bits) * 30102999566398119521 // 10**20
        low, high = (published(_fraction(end)) for end in (interval / iv.mpf(10) ** shift)._mpi_)
        if low == high:
            return EXACT.scaleb(low, shift)
        iv.prec *= 2


def _fraction(end: tuple[int, int, int, int]) -> Fraction:
    negative, mantissa, exponent, _ = end
    return (-1 if negative else 1) * int(mantissa) * Fraction(2) ** int(exponent)
