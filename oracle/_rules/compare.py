"""Whether an implementation's answer is the expected one."""

import re
from dataclasses import dataclass
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal, InvalidOperation
from typing import Any, TypeAlias

from oracle._core.numbers import MAX_NUMBER_LENGTH

Json: TypeAlias = Any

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


RATE = "rate"
"""The kind of output that is one share of a simulator's trials."""
_COMPARED = ("number", "count", "hex", "text", "flag")


@dataclass(frozen=True)
class Shape:
    """What an output or an input looks like, and so how two of them compare."""

    values: str
    """`number`, `count`, `hex`, `text` or `flag`; or a kind that only statistics can judge."""
    depth: int = 0
    """The levels of lists around the values."""
    any_order: bool = False
    """Whether the innermost lists may come in any order."""
    spellings: tuple[tuple[str, str], ...] = ()
    """Each other spelling of a label, with the label that it stands for."""

    @property
    def is_statistical(self) -> bool:
        return self.values not in _COMPARED

    def matches(self, expected: Json, actual: Json, tolerance: Tolerance | None = None) -> bool:
        if self.depth:
            wanted = self._comparable(expected, self.depth)
            return wanted is not None and wanted == self._comparable(actual, self.depth)
        if self.values in ("number", "count"):
            return _same_number(expected, actual, tolerance)
        return bool(self._comparable(expected, 0) == self._comparable(actual, 0))

    def _comparable(self, value: Json, depth: int) -> Json:
        """The value in a form that is equal exactly when it matches; None for the wrong shape."""
        if depth:
            if not isinstance(value, list | tuple):
                return None
            inner = [self._comparable(each, depth - 1) for each in value]
            if any(each is None for each in inner):
                return None
            return sorted(inner) if self.any_order and depth == 1 else inner
        if self.values in ("number", "count"):
            return as_number(value)
        if self.values == "flag":
            return value if isinstance(value, bool) else None
        is_whole = type(value) is int and self.values == "text"  # a label such as "17"
        if not (isinstance(value, str) or is_whole):
            return None
        if self.values != "text":
            return value
        text = str(value).casefold()  # no two labels of a spec differ only in their letter case
        meant = (label for other, label in self.spellings if other.casefold() == text)
        return next(meant, text).casefold()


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


HEX = Shape("hex")
TEXT = Shape("text")
FLAG = Shape("flag")
NUMBER = Shape("number")
WHOLE = Shape("count")
LIST = Shape("count", 1)
SET = Shape("count", 1, any_order=True)
SAMPLE = Shape("sample", 1)

DIRECT = Tolerance("1e-12")
"""For a few operations on doubles, or a product of at most a board's worth of ratios."""
