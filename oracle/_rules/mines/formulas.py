"""A house's own formulas for the multiplier and the payout, exact or in binary64."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from oracle._core.arithmetics import BINARY64, FRACTIONS
from oracle._core.document import Entry
from oracle._core.errors import InvalidInput
from oracle._core.formula import Formula, Step, parse_formula
from oracle._core.rounding import Rounding

_CELL = ("tiles", "mines", "picks", "rtp")


@dataclass(frozen=True)
class Formulas:
    is_binary64: bool
    start: Formula
    per_pick: Formula | None
    """Without one, `fair` is the ratio of the two binomials."""
    multiplier: Formula
    payout: Formula
    scaled_in_doubles: frozenset[str]
    """Of `multiplier` and `payout`, those that are scaled as a double before they are rounded."""

    def value(self, formula: Formula, numbers: Mapping[str, Any]) -> Fraction:
        constants = {name: Fraction(number) for name, number in numbers.items()}
        try:
            return Fraction(
                formula.compile(BINARY64 if self.is_binary64 else FRACTIONS, [], constants)(())
            )
        except (ArithmeticError, ValueError):
            raise InvalidInput(f"{formula.text} has no value for this bet") from None

    def amount(self, name: str, numbers: Mapping[str, Any], rounding: Rounding | None) -> Fraction:
        """The `multiplier` or the `payout`, ready for an exact rounding."""
        value = self.value(getattr(self, name), numbers)
        if value < 0:
            raise InvalidInput(f"the {name}'s formula gives less than 0 for this bet")
        if rounding and name in self.scaled_in_doubles:
            scale = Fraction(10) ** rounding.places_for(value)
            return self.value(_SCALED, {"value": value, "scale": scale}) / scale
        return value


def is_formula(entry: Entry) -> bool:
    """Whether a cap is a formula, not a number."""
    return bool(entry) and any(
        name in entry.text() for name in (*_CELL, "fair", "stake", "multiplier")
    )


def read_formulas(document: Entry) -> Formulas | None:
    """None for a spec that follows the plain rule: RTP × fair, in exact arithmetic."""
    multiplier, payout = document["multiplier"], document["payout"]
    per_pick, is_binary64 = (
        multiplier["per_pick"],
        document["arithmetic"].choice("exact") == "binary64",
    )
    written = (multiplier["formula"], payout["formula"], per_pick["formula"], per_pick["start"])
    if not (
        is_binary64 or any(written) or is_formula(multiplier["max"]) or is_formula(payout["max"])
    ):
        return None
    running = (*_CELL, "running", "safe", "left", "chance")
    scaled = (s.name for s in (multiplier, payout) if s["scaling"].choice("binary64") == "binary64")
    return Formulas(
        is_binary64,
        _read(per_pick["start"], "1", _CELL),
        _read(per_pick["formula"], "running / chance", running) if per_pick else None,
        _capped(multiplier, "rtp * fair", (*_CELL, "fair")),
        _capped(payout, "stake * multiplier", (*_CELL, "stake", "multiplier")),
        frozenset(scaled if is_binary64 else ()),
    )


def _parsed(text: str, names: tuple[str, ...]) -> Formula:
    return parse_formula(text, (), names, is_whole=False)


def _read(entry: Entry, default: str, names: tuple[str, ...]) -> Formula:
    return entry.read(lambda text, _: _parsed(text, names)) if entry else _parsed(default, names)


def _capped(section: Entry, default: str, names: tuple[str, ...]) -> Formula:
    formula = _read(section["formula"], default, names)
    if not is_formula(section["max"]):
        return formula
    cap = _read(section["max"], "", names)
    return Formula(f"min({formula.text}, {cap.text})", Step("min", (formula.term, cap.term)))


_SCALED = _parsed("value * scale", ("value", "scale"))
