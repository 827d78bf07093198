"""The par sheet's tests, and what they share."""

import json
from fractions import Fraction

import jsonschema

from oracle._core.data import data_path
from oracle._specs.load import load_spec
from oracle._toolkit import toolkit_of
from support import invoke

SCHEMA = json.loads(data_path("vectors", "schemas", "par-report.json").read_bytes())
FIGURES = ("return", "variance", "payout_chance", "profit_chance", "top_multiplier", "top_chance")


def sheet_of(*arguments):
    """The JSON of `par --spec ...`, whose head and outermost rows are held to the schema."""
    result = invoke("par", "--format", "json", "--spec", *arguments)
    sheet = json.loads(result.stdout)
    rows = sheet["rows"]
    jsonschema.Draft202012Validator(SCHEMA).validate(sheet | {"rows": rows[:2] + rows[-2:]})
    assert sheet["exit_status"] == result.exit_code
    return sheet


def book_of(reference, stake=None):
    spec = load_spec(reference)
    return toolkit_of(spec.family).bet_book(spec, stake)


def figures_from(chances):
    """The figures of a bet, from the chance of each amount that it pays."""
    paid = {amount: chance for amount, chance in chances.items() if chance}
    mean = sum(amount * chance for amount, chance in paid.items())
    return {
        "return": mean,
        "variance": sum((amount - mean) ** 2 * chance for amount, chance in paid.items()),
        "payout_chance": sum(chance for amount, chance in paid.items() if amount > 0),
        "profit_chance": sum(chance for amount, chance in paid.items() if amount > 1),
        "top_multiplier": max(paid),
        "top_chance": paid[max(paid)],
    }


def is_near(text, right, tolerance=Fraction(1, 10**29)):
    """Whether a printed figure is the right one, to its 30 digits."""
    return text is not None and abs(Fraction(text) - right) <= tolerance * abs(right)
