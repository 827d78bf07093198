"""The arithmetics that a formula can run in. In each, dividing by zero raises ZeroDivisionError."""

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from typing import Any, TypeAlias

from oracle._core.formula import Arithmetic

_COMMON: dict[str, Callable[..., Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "%": operator.mod,
    "min": min,
    "max": max,
}


def native(number: Callable[[Any], Any]) -> Arithmetic:
    """The arithmetic of a Python number type."""
    rounders = {
        "floor": lambda x: number(math.floor(x)),
        "ceil": lambda x: number(math.ceil(x)),
    }
    return Arithmetic(number, _COMMON | rounders)


BINARY64 = native(float)
FRACTIONS = native(Fraction)

LOGIC = Arithmetic(
    lambda value: value.numerator if value.denominator == 1 else value,
    {
        **_COMMON,
        "/": Fraction,
        "floor": math.floor,
        "ceil": math.ceil,
        "==": operator.eq,
        "!=": operator.ne,
        "<": operator.lt,
        "<=": operator.le,
        ">": operator.gt,
        ">=": operator.ge,
        "not": operator.not_,
    },
)
"""Exact, with comparisons. Whole numbers stay `int`, which is quick."""

Ratio: TypeAlias = tuple[int, int]


def _divide(a: Ratio, b: Ratio) -> Ratio:
    if b[0] > 0:
        return a[0] * b[1], a[1] * b[0]
    if b[0] < 0:
        return -a[0] * b[1], -a[1] * b[0]
    raise ZeroDivisionError


RATIOS = Arithmetic(
    Fraction.as_integer_ratio,
    {
        "+": lambda a, b: (a[0] * b[1] + b[0] * a[1], a[1] * b[1]),
        "-": lambda a, b: (a[0] * b[1] - b[0] * a[1], a[1] * b[1]),
        "*": lambda a, b: (a[0] * b[0], a[1] * b[1]),
        "/": _divide,
        "%": lambda a, b: (a[0] * b[1] % (b[0] * a[1]), a[1] * b[1]),
        "min": lambda a, b: a if a[0] * b[1] <= b[0] * a[1] else b,
        "max": lambda a, b: a if a[0] * b[1] >= b[0] * a[1] else b,
        "floor": lambda a: (a[0] // a[1], 1),
        "ceil": lambda a: (-(-a[0] // a[1]), 1),
    },
)
"""Exact, on unreduced (numerator, positive denominator) pairs: far faster than `Fraction`."""


def software_binary64() -> Arithmetic:
    """mpmath at 53 bits: a second witness for the processor's floats."""
    from mpmath import MPContext

    mp = MPContext()
    mp.prec = 53
    return Arithmetic(
        lambda value: mp.fdiv(value.numerator, value.denominator),
        _COMMON | {"floor": mp.floor, "ceil": mp.ceil},
    )


class Undecided(ArithmeticError):
    """The interval is too wide to say anything; split it."""


def intervals(points: Arithmetic) -> Arithmetic:
    """(low, high) pairs that enclose every result of `points`.

    Rounding to nearest never reverses an order, so this holds for binary64 steps too.
    """
    step = points.operators

    def corners(name: str) -> Callable[[Any, Any], Any]:
        def apply(a: Any, b: Any) -> Any:
            results = [step[name](x, y) for x in a for y in b]
            return min(results), max(results)

        return apply

    def divide(a: Any, b: Any) -> Any:
        if b[0] <= 0 <= b[1] and b[0] != b[1]:
            raise Undecided
        return corners("/")(a, b)

    def remainder(a: Any, b: Any) -> Any:
        if b[0] != b[1] or a[0] // b[0] != a[1] // b[0]:
            raise Undecided
        return a[0] % b[0], a[1] % b[0]

    return Arithmetic(
        lambda value: (points.constant(value),) * 2,
        {
            **{name: corners(name) for name in ("+", "-", "*", "min", "max")},
            "/": divide,
            "%": remainder,
            "floor": lambda a: (step["floor"](a[0]), step["floor"](a[1])),
            "ceil": lambda a: (step["ceil"](a[0]), step["ceil"](a[1])),
        },
    )
