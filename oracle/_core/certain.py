"""Roots and huge powers, as intervals whose precision rises until every digit is certain."""

from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from functools import cache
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


def binomial(chance: Fraction, tries: int, hits: int) -> tuple[Decimal, Decimal]:
    """P(exactly that many hits) and P(at least that many), for a chance between 0 and 1."""

    def both(p: Any, enough: Callable[[Any, Any], bool]) -> tuple[Any, Any]:
        term, fewer = (1 - p) ** tries, 0 * p
        for count in range(hits):
            term, fewer = term * (tries - count) / (count + 1) * p / (1 - p), fewer + term
        if hits <= 2 * tries * chance + 1:
            return term, 1 - fewer
        # Far out, 1 - fewer cancels. Each term is under half the last, so it bounds those after it.
        total = later = term
        for count in range(hits, tries):
            later = later * (tries - count) / (count + 1) * p / (1 - p)
            if enough(later, total):
                return term, total + later + later * p.ctx.mpf([0, 1])
            total += later
        return term, total

    if _is_small(chance, tries):
        exactly, at_least = both(chance, lambda *_: False)
        return published(exactly), published(at_least)

    def enclosed(iv: Any) -> tuple[Any, Any]:
        return both(_enclose(iv, chance), lambda later, total: later.b < total.a / 2**iv.prec)

    return _certain(lambda iv: enclosed(iv)[0]), _certain(lambda iv: enclosed(iv)[1])


def _is_small(base: Fraction, exponent: int) -> bool:
    return (base.denominator.bit_length() - 1) * exponent <= _EXACT_POWER_BITS


def _enclose(iv: Any, value: Fraction) -> Any:
    return iv.mpf(value.numerator) / iv.mpf(value.denominator)


@cache
def _intervals(bits: int) -> Any:
    """mpmath's interval arithmetic at this precision. Making one takes longer than most answers."""
    from mpmath.ctx_iv import MPIntervalContext

    iv = MPIntervalContext()
    iv.prec = bits
    return iv


def _certain(compute: Callable[[Any], Any]) -> Decimal:
    iv = _intervals(192)
    while True:
        interval = compute(iv)
        # Take the power of ten out first: 10**-300000000 is too long to write as a fraction.
        _, _, exponent, bits = interval._mpi_[1]
        shift = (exponent + bits) * 30102999566398119521 // 10**20
        low, high = (published(_fraction(end)) for end in (interval / iv.mpf(10) ** shift)._mpi_)
        if low == high:
            return EXACT.scaleb(low, shift)
        iv = _intervals(2 * iv.prec)


def _fraction(end: tuple[int, int, int, int]) -> Fraction:
    negative, mantissa, exponent, _ = end
    return (-1 if negative else 1) * int(mantissa) * Fraction(2) ** int(exponent)
