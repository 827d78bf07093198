"""A range of returns, such as 97.9%..98.1%."""

from dataclasses import dataclass
from fractions import Fraction

from oracle._core.errors import InvalidInput, quote
from oracle._core.numbers import input_text, read_amount

_HIGHEST_WITHOUT_PERCENT = 2


@dataclass(frozen=True)
class ReturnRange:
    """Both ends are inside it."""

    low: Fraction
    high: Fraction | None

    def excess(self, least: Fraction, most: Fraction) -> Fraction:
        """How far returns between these two can be outside; 0 or less if none can."""
        below = self.low - least
        return below if self.high is None else max(below, most - self.high)

    def excludes(self, least: Fraction, most: Fraction) -> bool:
        """Whether every return between these two is outside."""
        return most < self.low or (self.high is not None and least > self.high)

    def holding(self, value: Fraction) -> "ReturnRange":
        high = None if self.high is None else max(self.high, value)
        return ReturnRange(min(self.low, value), high)

    def __str__(self) -> str:
        return f"{_spelt(self.low)}..{'' if self.high is None else _spelt(self.high)}"


def _spelt(share: Fraction) -> str:
    text = input_text(share * 100)
    return input_text(share) if "/" in text else f"{text}%"


def read_range(text: str) -> ReturnRange:
    """LOW..HIGH, of which one may be left out."""
    ends = [end.strip() for end in text.split("..")]
    if len(ends) != 2 or "..." in text or not any(ends):
        raise InvalidInput(
            f"--return must be two returns joined by two dots, such as 97.9%..98.1%, "
            f"not {quote(text)}"
        )
    low = _read_end(ends[0], "the low end of --return") if ends[0] else Fraction(0)
    high = _read_end(ends[1], "the high end of --return") if ends[1] else None
    if high is not None and low > high:
        raise InvalidInput(
            f"--return {quote(text)} starts at {_spelt(low)}, above its end of {_spelt(high)}"
        )
    return ReturnRange(low, high)


def _read_end(text: str, name: str) -> Fraction:
    share = read_amount(text, name)
    if share > _HIGHEST_WITHOUT_PERCENT and "%" not in text:
        raise InvalidInput(
            f"{name} is {quote(text)}, which is {_spelt(share)}; write each end with its %, "
            "as in 97.9%..98.1%"
        )
    return share
