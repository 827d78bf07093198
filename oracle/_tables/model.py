"""A table: exact values, and how each column is shown to a person."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from fractions import Fraction
from typing import Any

from oracle._core.numbers import EXACT, input_text, places_of, published
from oracle._core.rounding import Rounding
from oracle._rules.spec import Spec


@dataclass(frozen=True)
class Column:
    key: str
    title: str
    show: Callable[[Any], str] = str
    is_text: bool = False


@dataclass(frozen=True)
class Table:
    spec: str
    name: str
    title: str
    parameters: Mapping[str, Any]
    columns: Sequence[Column]
    rows: Sequence[Sequence[Any]]
    notes: Sequence[str] = ()
    assumptions: Mapping[str, str] = field(default_factory=dict)

    def values(self, key: str) -> list[Any]:
        position = [column.key for column in self.columns].index(key)
        return [row[position] for row in self.rows]

    def resting_on(self, *specs: Spec) -> "Table":
        """The table with the assumptions of these specs."""
        assumed = {
            name if len(specs) == 1 else f"{spec.id} {name}": text
            for spec in specs
            for name, text in assumptions_of(spec).items()
        }
        return replace(self, assumptions=assumed)

    @property
    def footnotes(self) -> list[str]:
        """What is printed under the rows."""
        return [
            *self.notes,
            *(f"Assumes {name}: {text}" for name, text in self.assumptions.items()),
        ]


def assumptions_of(spec: Spec) -> dict[str, str]:
    """The text of each, by name, but for those about seeds alone."""
    return {
        name: each.text
        for name, each in spec.assumptions.items()
        if not each.applies_to or not all(op.startswith("seed.") for op in each.applies_to)
    }


def grouped(text: str) -> str:
    """Decimal text with thousands separators."""
    return f"{Decimal(text):,f}"


def to_places(value: Fraction | Decimal, places: int) -> str:
    return grouped(Rounding("half-up", places).text(Fraction(value)))


def to_digits(value: Fraction | Decimal, digits: int) -> str:
    """Significant digits, but never fewer than the whole part has."""
    rounding = Rounding("half-up", digits=digits)
    return to_places(value, max(0, rounding.places_for(rounding(Fraction(value)))))


def spelt(value: object) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


def in_full(value: Fraction, least_places: int = 0) -> str:
    text = input_text(value, least_places)
    return text if places_of(value) is None else grouped(text)


def percent(value: Fraction | Decimal, digits: int = 4) -> str:
    if value == 0:
        return "0%"
    if value < Fraction(1, 10**10):
        return f"{published(value).scaleb(2, EXACT):.{digits - 1}e}%"
    return f"{to_digits(Fraction(value) * 100, digits)}%"


def chance(value: Fraction | Decimal, digits: int = 4) -> str:
    """A percentage that reads 100% only for the exact fraction 1."""
    if isinstance(value, Fraction) and value == 1:
        return "100%"
    text = percent(value, digits)
    return f">99.{'9' * (digits - 2)}%" if text.startswith("100.") else text


def times(value: Fraction) -> str:
    return f"×{in_full(value, 2)}"
