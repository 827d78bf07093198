"""Whether an implementation's answer is the expected one."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal, InvalidOperation

from oracle._core.numbers import MAX_NUMBER_LENGTH
from oracle._operations.fields import COUNT, DECIMAL, HASH, Json

_NUMBER = re.compile(r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?")
# Bounded precision keeps 1e999999999 as cheap as 1; tolerances need far fewer digits.
_CONTEXT = Context(prec=60, Emin=MIN_EMIN, Emax=MAX_EMAX, traps=[])


@dataclass(frozen=True)
class Tolerance:
    """An answer passes when |answer - expected| ≤ max(relative × |expected|, absolute)."""

    relative: str
    absolute: str = "0"

    def admits(self, expected: Decimal, actual: Decimal) -> bool:
        gap = _CONTEXT.abs(_CONTEXT.subtract(actual, expected))
        allowed = _CONTEXT.multiply(Decimal(self.relative), expected.copy_abs())
        return gap <= max(allowed, Decimal(self.absolute))


@dataclass(frozen=True)
class Shape:
    """A kind of output: its schema in a vector file, and how an answer is held against it."""

    name: str
    schema: Json
    matches: Callable[[Json, Json, Tolerance | None], bool] | None
    """(expected, actual, tolerance); None where only a statistical test can tell."""


def as_number(value: Json) -> Decimal | None:
    """The value of a JSON number or a numeric string; None for anything else."""
    if isinstance(value, bool) or not isinstance(value, str | int | float | Decimal):
        return None
    text = str(Decimal(value) if isinstance(value, int) else value)
    if len(text) > MAX_NUMBER_LENGTH or not _NUMBER.fullmatch(text):
        return None
    try:
        return Decimal(text)
    except InvalidOperation:  # an exponent beyond even the decimal module
        return None


def _same_number(expected: Json, actual: Json, tolerance: Tolerance | None) -> bool:
    if type(actual) is str and actual == expected:
        return True
    wanted, given = as_number(expected), as_number(actual)
    if wanted is None or given is None:
        return False
    return given == wanted or (tolerance is not None and tolerance.admits(wanted, given))


def _numbers(values: Json) -> list[Decimal] | None:
    if not isinstance(values, list | tuple):
        return None
    numbers = [number for value in values if (number := as_number(value)) is not None]
    return numbers if len(numbers) == len(values) else None


def _same_list(expected: Json, actual: Json, _: Tolerance | None) -> bool:
    return bool(_numbers(actual) == expected)


def _same_in_any_order(expected: Json, actual: Json, _: Tolerance | None) -> bool:
    numbers = _numbers(actual)
    return numbers is not None and sorted(numbers) == sorted(expected)


_COUNTS = {"type": "array", "items": COUNT}

HEX = Shape("hex", HASH, lambda expected, actual, _: bool(expected == actual))
NUMBER = Shape("number", DECIMAL, _same_number)
WHOLE = Shape("count", COUNT, _same_number)
LIST = Shape("list", _COUNTS, _same_list)
SET = Shape("set", _COUNTS, _same_in_any_order)
SAMPLE = Shape("sample", {"type": "array", "items": DECIMAL}, None)
