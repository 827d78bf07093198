"""Code that looks its prices up in a table, some of whose cells are not what the spec works out."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from typing import Any, TypeAlias

from oracle._core.errors import counted
from oracle._core.numbers import input_text, places_of
from oracle._fitting.constants import Clues, to_digits
from oracle._fitting.observation import number
from oracle._fitting.suspects import Input, Suspect
from oracle._rules.games import operation_named
from oracle._rules.money import Amount, finish
from oracle._rules.spec import Spec

Cell: TypeAlias = tuple[tuple[str, Any], ...]
"""The fields that choose a price. A list chooses by its length."""

_NAME = "prices"
_PRICES = (".multiplier", ".payout")
_MOST_PLACES = 4
_MOST_WORDED = 4
_MOST_WRONG_SHARE = 1 / 4
"""More wrong cells than this follow from some rule, which a list of them would only hide."""
_WEIGHT = 4.5
_STEPS_FOR_AN_ANSWER = 40


def other_prices(clues: Clues[Spec], payout: Amount) -> Iterator[Suspect]:
    spec, cells = clues.spec, wrong_cells(clues)
    if not cells:
        return

    def translate(op: str, input: Input, output: Any) -> Any:
        price = cells.get(cell_of(spec, op, input)) if op.endswith(_PRICES) else None
        if price is None or not number(output):
            return output
        if "stake" not in input:
            return input_text(price)
        return finish(payout, Fraction(input["stake"]) * price).text

    worded = [
        f"{input_text(price)} at {', '.join(f'{name} {_text(value)}' for name, value in cell)}"
        for cell, price in list(cells.items())[:_MOST_WORDED]
    ]
    more = len(cells) - len(worded)
    cause = f"Their multiplier is {'; '.join(worded)}"
    cause += f"; and it differs for {counted(more, 'other bet')}." if more else "."
    yield Suspect(
        "parameter",
        _NAME,
        cause,
        "Work each price out by the spec's rule, or correct these cells of your table.",
        _WEIGHT,
        translate=translate,
        freedom=100.0 ** min(len(cells), 150),
        restates=clues.op == "multiplier",
    )


def wrong_cells(clues: Clues[Spec]) -> dict[Cell, Fraction]:
    """The short prices that the missed answers imply, if the other cells are right."""
    op = clues.seen[0].case.op
    if not op.endswith(_PRICES) or any(each.name == _NAME for each in clues.hypothesis):
        return {}
    clues.pool.spend(_STEPS_FOR_AN_ANSWER * len(clues.seen))
    votes: dict[Cell, Counter[Fraction]] = {}
    for seen in clues.seen:
        given, stake = number(seen.output), number(seen.case.input.get("stake", 1))
        if seen.case.reject is None and given and stake and number(clues.rival.predict(seen)):
            prices = votes.setdefault(cell_of(clues.pool.spec, op, seen.case.input), Counter())
            price = to_digits(given / stake, 12)
            places = places_of(price) or 0
            if not clues.rival.agrees(seen) and price > 0 and places <= _MOST_PLACES:
                prices[price] += 1
    wrong = {cell: prices.most_common(1)[0][0] for cell, prices in votes.items() if prices}
    return wrong if len(wrong) <= _MOST_WRONG_SHARE * len(votes) else {}


def cell_of(spec: Spec, op: str, input: Input) -> Cell:
    values = operation_named(spec, op).read(spec, input)
    return tuple(
        (name, len(value) if isinstance(value, tuple) else value)
        for name, value in values.items()
        if name not in ("stake", "outcome")
    )


def _text(value: Any) -> str:
    return input_text(value) if isinstance(value, Fraction) else str(value)
