"""A spec's `payout` and `multiplier` sections."""

from collections.abc import Sequence
from fractions import Fraction

from oracle._core.document import Entry
from oracle._core.formula import Formula, parse_formula
from oracle._core.numbers import read_amount, read_count
from oracle._core.rounding import MODES, Rounding
from oracle._rules.money import Amount
from oracle._specs import keys

_MAX_PLACES = 30

ROUNDING = keys.section(
    "mode",
    mode=keys.choice(*MODES),
    places=keys.number("Decimal places."),
    digits=keys.number("Significant digits."),
)
AMOUNT = {"min": keys.number(), "max": keys.number(), "round": ROUNDING}
PAYOUT = {
    "multiplier": keys.choice("unrounded", "rounded", description="Which one the stake meets."),
    **AMOUNT,
}
STAKES = keys.listed(keys.number(), 20)


def read_rounding(entry: Entry) -> Rounding | None:
    if not entry:
        return None
    if not entry["places"] and not entry["digits"]:
        raise entry.error(f"{entry.name} needs 'places' or 'digits'")
    return Rounding(
        entry["mode"].choice(),
        entry["places"].read(read_count, 0, _MAX_PLACES) if entry["places"] else None,
        entry["digits"].read(read_count, 1, _MAX_PLACES) if entry["digits"] else None,
    )


def read_rule(entry: Entry, *, with_max: bool = True) -> Amount:
    least, cap = _bound(entry["min"]), _bound(entry["max"]) if with_max else None
    if least and cap and least > cap:
        raise entry["min"].error(f"{entry['min'].name} must not be above {entry['max'].name}")
    return Amount(cap, read_rounding(entry["round"]), least)


def read_formula(entry: Entry, whole: Sequence[str], fractional: Sequence[str] = ()) -> Formula:
    """One that gives a whole number."""
    return entry.read(lambda text, _: parse_formula(str(text), whole, fractional))


def _bound(entry: Entry) -> Fraction | None:
    bound = entry.read(read_amount) if entry else None
    if bound == 0:
        raise entry.error(f"{entry.name} must be above 0; write 'none' for no cap")
    return bound
