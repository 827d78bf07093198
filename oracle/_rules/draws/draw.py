"""A declared game's draw: its fields, how it picks, and what it shows."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from oracle._core.arithmetics import FRACTIONS
from oracle._core.document import Entry
from oracle._core.errors import quote
from oracle._rules.choices import Option, combinations
from oracle._rules.draws.odds import Odds
from oracle._rules.draws.outcomes import Outcomes, read_outcomes
from oracle._rules.draws.picker import Picker
from oracle._rules.draws.urn import Urn
from oracle._rules.fields import Values
from oracle._rules.source.scheme import Seeds
from oracle._specs import keys
from oracle._specs import picking as pickers
from oracle._specs.money import read_formula

MAX_ROUND_VARIANTS = 2_000
MAX_STEPS = 1_000
MAX_WITHOUT_REPLACEMENT = 200

KEYS = keys.section(
    below=keys.number("How many candidates there are; by default, as many as the labels cover."),
    count=keys.number("How many are picked; 1 by default."),
    rows=keys.number("How often the whole draw is made afresh."),
    **pickers.KEYS,
)


@dataclass(frozen=True, eq=False)
class Draw:
    options: tuple[Option, ...]
    """The round's fields: those that the draw depends on."""
    urns: Mapping[tuple[Any, ...], Urn]
    """By the values of those fields."""
    picker: Picker
    outcomes: Outcomes

    def urn(self, values: Values) -> Urn:
        return self.urns[tuple(values[option.name] for option in self.options)]

    def odds(self, values: Values) -> Odds:
        return Odds(self.picker, self.outcomes, self.urn(values))

    def steps(self, urn: Urn) -> int:
        return self.picker.steps(urn)


def read_draw(document: Entry, declared: tuple[Option, ...], seeds: Seeds) -> Draw:
    entry = document["draw"]
    picker = pickers.read_picker(document)
    outcomes = read_outcomes(
        document["outcome"], repeats=picker.repeats, has_rows=bool(entry["rows"])
    )
    if outcomes.kind == "set" and not entry["selection"]:
        raise entry.error("say how a set is drawn: add draw.selection, such as remove or repeat")
    names = [name for option in declared for name in option.variables]
    needed = ("below",) if not outcomes.labels else ()
    formulas = {
        key: read_formula(entry[key], names)
        for key in ("below", "count", "rows")
        if entry[key] or key in needed
    }
    used = {part for formula in formulas.values() for part in formula.parts()}
    options = tuple(option for option in declared if used.intersection(option.variables))
    if math.prod(len(option.values) for option in options) > MAX_ROUND_VARIANTS:
        raise document["fields"].error(
            f"a round's fields have at most {MAX_ROUND_VARIANTS:,} combinations"
        )

    def urn(values: Values) -> Urn:
        numbers = {k: Fraction(v) for o in options for k, v in o.numbers(values[o.name]).items()}
        sizes = {"below": sum(outcomes.weights), "count": 1}
        for key, formula in formulas.items():
            try:
                sizes[key] = int(formula.compile(FRACTIONS, [], numbers)(()))
            except ZeroDivisionError:
                raise entry[key].error(f"draw.{key} divides by zero{_where(values)}") from None
        made = Urn(sizes["below"], sizes["count"], sizes.get("rows"))
        _check(entry, made, picker, outcomes, _where(values))
        return made

    draw = Draw(
        options, {tuple(v.values()): urn(v) for v in combinations(options)}, picker, outcomes
    )
    pickers.check_picker(document, picker, set(draw.urns.values()), seeds)
    return draw


def _where(values: Values) -> str:
    return " where " + " and ".join(f"{k} is {v}" for k, v in values.items()) if values else ""


def _check(entry: Entry, urn: Urn, picker: Picker, outcomes: Outcomes, where: str) -> None:
    def require(key: str, value: int, least: int, most: int, why: str = "") -> None:
        if not least <= value <= most:
            allowed = f"{least:,}" if least == most else f"from {least:,} to {most:,}"
            raise (entry[key] or entry).error(
                f"draw.{key} is {quote(value)}{where}; it must be {allowed}{why}"
            )

    if outcomes.labels:
        covered = sum(outcomes.weights)
        require("below", urn.size, covered, covered, ", as many as outcome.labels cover")
    most = 10**9 if picker.repeats else MAX_WITHOUT_REPLACEMENT
    require("below", urn.size, 2, most)
    if outcomes.kind == "one":
        require("count", urn.count, 1, 1, ", as outcome.kind is one")
    require("count", urn.count, 1, MAX_STEPS if picker.repeats else urn.size)
    if urn.rows is not None:
        require("rows", urn.rows, 1, MAX_STEPS // len(picker.sizes(urn)))
