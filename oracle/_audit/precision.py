"""How exactly a column records its values, and whether a cell is right to that precision."""

import math
import re
import struct
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from oracle._core.errors import InvalidInput, quote
from oracle._core.numbers import places_of, published

_FEWEST_PLACES = 2
"""A column of 2s and 3s was not rounded to whole numbers: it lacks what it should have."""
_SPREADSHEET_DIGITS = range(9, 16)
_DOUBLE_NOISE = 10**12
"""Sums and products of doubles stray by less than one part in this many."""
_WITH_NOISE = 1 + Fraction(1, 10**6)
_WRITTEN = re.compile(r"([0-9]{1,2}) places?,?(?: (cut|rounded))?")


@dataclass(frozen=True)
class Precision:
    places: int | None = None
    digits: int | None = None
    """Significant ones, as a spreadsheet keeps; the coarser of the two applies."""
    mode: str | None = None
    """`cut` or `rounded`; None if the column itself must show which."""
    is_float32: bool = False
    is_uncut: bool = False
    """An outcome from before it was cut to the places that the spec shows."""


EXACT = Precision()
_NAMED = {
    "exact": EXACT,
    "uncut": Precision(is_uncut=True),
    "32-bit float": Precision(is_float32=True),
}


def read_precision(value: object, name: str) -> Precision:
    text = " ".join(str(value).lower().split())
    if written := _WRITTEN.fullmatch(text):
        return Precision(int(written[1]), mode=written[2])
    if text not in _NAMED:
        raise InvalidInput(
            f"{name} cannot be {quote(value)}; use {', '.join(_NAMED)}, or such as '8 places', "
            "'8 places cut' or '8 places rounded'"
        )
    return _NAMED[text]


def precision_of(column: Sequence[Decimal], at_least: int = 0) -> Precision:
    """What the finest cells of a column show."""
    places = max(_FEWEST_PLACES, at_least, *map(written_places, column))
    digits = max((len(each.as_tuple().digits) for each in column), default=0)
    is_float32 = digits >= 7 and places > _FEWEST_PLACES and all(map(_spells_float32, column))
    return Precision(places, digits if digits in _SPREADSHEET_DIGITS else None, None, is_float32)


def precision_of_cut(column: Sequence[Decimal], places: int) -> Precision:
    """A column is uncut if most of its cells are. Whole numbers may be clamps, and show nothing."""
    written = list(map(written_places, column))
    if 2 * sum(each > places for each in written) > sum(map(bool, written)):
        return Precision(is_uncut=True)
    return Precision(min(max([_FEWEST_PLACES, *written]), places))


def written_places(value: Decimal) -> int:
    return max(-int(value.as_tuple().exponent), 0)


def is_noise(recorded: Fraction, right: Fraction) -> bool:
    """Whether the two differ only as arithmetic in doubles makes them."""
    return is_noise_between(recorded.as_integer_ratio(), right.as_integer_ratio())


def is_noise_between(recorded: tuple[int, int], right: tuple[int, int]) -> bool:
    (a, b), (c, d) = recorded, right
    return abs(a * d - c * b) * _DOUBLE_NOISE <= abs(c * b)


class ColumnRounding:
    """A column is either cut or rounded. The first cell that tells them apart settles which."""

    def __init__(self, precision: Precision, spec_places: int | None, may_be_cut: bool) -> None:
        """`spec_places` is None where the spec leaves the value unrounded."""
        self.precision, self._spec_places, self._may_be_cut = precision, spec_places, may_be_cut
        self.mode = precision.mode
        self._has_shown_float32 = False
        self._votes: Counter[str] = Counter()

    def plainly_admits(self, recorded: tuple[int, int], right: tuple[int, int]) -> bool:
        """A quick yes from two ratios: they are equal, or as 32-bit floats where that is stated."""
        (a, b), (c, d) = recorded, right
        if a * d == b * c:
            return True
        is_stated = self.precision.is_float32 and self.precision.places is None and self._may_be_cut
        return is_stated and c < d << 100 and _float32(a / b) == _float32(c / d)

    def admits(self, recorded: Fraction, right: Fraction) -> bool:
        if is_noise(recorded, right):
            if self._spec_places is None or recorded == right:
                return True
            if (10**self._spec_places * recorded).denominator > 1:
                return True
        step = self._step(recorded, right)
        is_nearest = step is not None and 2 * abs(recorded - right) <= step * _WITH_NOISE
        if self.precision.is_float32 and self._may_be_cut and _is_float32_of(recorded, right):
            self._has_shown_float32 |= not is_nearest
            return True
        if step is None:
            return False
        is_cut = 0 < right - recorded < step and (self._may_be_cut or self.mode == "cut")
        if is_nearest == is_cut:
            return is_nearest
        shown = "cut" if is_cut else "rounded"
        self._votes[shown] += 1
        self.mode = self.mode or shown
        return self.mode == shown

    def _step(self, recorded: Fraction, right: Fraction) -> Fraction | None:
        places, digits = self.precision.places, self.precision.digits
        if places is None or (own := places_of(recorded)) is None:
            return None
        if digits is not None and right:
            places = min(places, digits - 1 - published(right).adjusted())
        return Fraction(1, 10 ** max(places, own))

    @property
    def better_mode(self) -> str | None:
        """The mode that most cells have shown, if the first one misled."""
        other = "cut" if self.mode == "rounded" else "rounded"
        is_outvoted = self._votes[other] > self._votes[self.mode or ""]
        return other if is_outvoted and not self.precision.mode else None

    def describe(self) -> str:
        places, digits = self.precision.places, self.precision.digits
        if self._has_shown_float32 or (self.precision.is_float32 and places is None):
            return "as a 32-bit float"
        if self._spec_places is not None and (places is None or places >= self._spec_places):
            return "exactly"
        if places is None or (places > 12 and not digits):
            return "to 12 significant digits, as a double"
        either = f" or {digits} significant digits" if digits else ""
        return f"to {places} places{either}" + (f", {self.mode}" if self.mode else "")


def _float32(value: Fraction | Decimal | float) -> float:
    try:
        return float(struct.unpack("f", struct.pack("f", float(value)))[0])
    except OverflowError:
        return math.inf


def _spells_float32(value: Decimal) -> bool:
    """It is one's shortest spelling, or one widened to a double."""
    nearest = _float32(value)
    spellings = (f"{nearest:.{digits}g}" for digits in range(1, 10))
    shortest = next((each for each in spellings if _float32(Decimal(each)) == nearest), "nan")
    return nearest == float(value) or Decimal(shortest) == value


def _is_float32_of(recorded: Fraction, right: Fraction) -> bool:
    """The double from which it was made may have been on either side of a tie."""
    edges = (float(right) * (1 + sign / _DOUBLE_NOISE) for sign in (-1, 1))
    return math.inf > _float32(recorded) in map(_float32, edges)
