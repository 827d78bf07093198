"""An answer that was seen: one that code gave to a case, or one that a house recorded for a bet."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypeAlias

from oracle._rules.compare import as_number
from oracle._vectors.model import Case

_LARGEST_EXPONENT = 60

Bin: TypeAlias = tuple[float, float]
"""(how many trials of a sample fell into a range, the chance that one does)."""


@dataclass(frozen=True, eq=False)
class Observation:
    """A case, and the output or the rejection that was seen for it."""

    case: Case
    passed: bool
    rejected: bool
    output: Any


def number(output: Any) -> Fraction | None:
    """None for an output that is no number, or too large or small to compute with."""
    value = as_number(output)
    return None if value is None or abs(value.adjusted()) > _LARGEST_EXPONENT else Fraction(value)


def numbers(observations: Iterable[Observation]) -> list[Fraction]:
    """The answers to valid input that are numbers above 0."""
    given = (number(seen.output) for seen in observations if seen.case.reject is None)
    return [value for value in given if value and value > 0]
