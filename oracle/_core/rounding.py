"""The rounding rules that a spec can ask for."""

import math
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from oracle._core.numbers import fixed_text

_HALF = Fraction(1, 2)

MODES: dict[str, Callable[[Fraction], int]] = {
    "floor": math.floor,
    "ceiling": math.ceil,
    "half-up": lambda units: math.floor(units + _HALF),
    "half-down": lambda units: math.ceil(units - _HALF),
    "half-even": round,
}


class Rounding(NamedTuple):
    """Rounds to decimal `places` or to significant `digits`; with both, to whichever is coarser."""

    mode: str
    places: int | None = None
    digits: int | None = None

    def __call__(self, value: Fraction) -> Fraction:
        scale = _power_of_ten(self.places_for(value))
        return MODES[self.mode](value * scale) / scale

    def text(self, value: Fraction) -> str:
        rounded = self(value)
        return fixed_text(rounded, self.places_for(rounded))

    def places_for(self, value: Fraction) -> int:
        if self.digits is None:
            return self.places or 0
        places = self.digits - 1 - _magnitude(value)
        return places if self.places is None else min(places, self.places)

    def is_tie(self, value: Fraction) -> bool:
        """Whether the slightest error in the value would change the result."""
        units = value * _power_of_ten(self.places_for(value))
        return value != 0 and units.denominator == (2 if self.mode.startswith("half") else 1)


@lru_cache(maxsize=128)
def _power_of_ten(exponent: int) -> Fraction:
    return Fraction(10) ** exponent


def _magnitude(value: Fraction) -> int:
    """floor(log10(|value|)), and 0 for 0."""
    numerator, denominator = abs(value.numerator), value.denominator
    if numerator == 0:
        return 0
    power = (numerator.bit_length() - denominator.bit_length()) * 30103 // 100000 + 1
    while denominator * 10 ** max(power, 0) > numerator * 10 ** max(-power, 0):
        power -= 1
    return power
