"""Reading a Baccarat spec."""

from fractions import Fraction
from typing import Any

from oracle._core.document import Entry
from oracle._core.numbers import read_amount, read_count
from oracle._rules.hands.baccarat import (
    LONGEST_ROUND,
    NATURAL,
    PAIR_SPOTS,
    SIDES,
    Baccarat,
    ThirdCards,
)
from oracle._rules.hands.spec import HandSpec
from oracle._specs import keys
from oracle._specs.hands import shared

_SPOTS = (*SIDES, "tie", *PAIR_SPOTS)
_WINS = ("natural", *map(str, range(1, 10)))
_TOTALS = tuple(map(str, range(NATURAL)))
_DIGITS = keys.listed(keys.number(), 10)

SCHEMA = shared.hand_keys(
    "deal",
    "third_card",
    "pay",
    outcome=shared.SHOE_KEYS,
    deal=keys.listed(keys.choice(*SIDES), 4),
    third_card=keys.section(
        *SIDES,
        player=_DIGITS,
        banker=_DIGITS,
        banker_against=keys.section(**dict.fromkeys(_TOTALS, _DIGITS)),
    ),
    pay=keys.section(
        table=keys.section(**dict.fromkeys(_SPOTS, keys.number())),
        banker_six=keys.number("What banker pays instead, where Banker wins with a total of 6."),
        bonus=keys.section(
            "odds",
            "scale",
            odds=keys.section(**dict.fromkeys(_WINS, keys.number())),
            scale=keys.section(**dict.fromkeys(SIDES, keys.number())),
        ),
    ),
    multiplier=shared.MULTIPLIER_KEYS,
)


def build(document: Entry, common: dict[str, Any]) -> HandSpec:
    draw, shoe = shared.read_shoe(document, common["seeds"], LONGEST_ROUND)
    third, pay = document["third_card"], document["pay"]
    prices = _amounts(pay["table"], _SPOTS)
    if "banker" not in prices:
        pay["banker_six"].has_no_effect("pay.table has no banker")
    rules = Baccarat(
        shoe,
        shared.read_order(document["deal"], SIDES * 2),
        ThirdCards(
            _digits(third["player"], NATURAL - 1),
            _digits(third["banker"], NATURAL - 1),
            tuple(_digits(third["banker_against"][total], 9) for total in _TOTALS),
        ),
        prices,
        pay["banker_six"].read(read_amount) if pay["banker_six"] else None,
        _amounts(pay["bonus"]["odds"], _WINS),
        _amounts(pay["bonus"]["scale"], SIDES),
    )
    if not rules.spots:
        raise pay.error("pay.table must price at least one spot, such as player: 2")
    return shared.hand_spec(document, common, draw, rules)


def _digits(entry: Entry, most: int) -> frozenset[int]:
    return frozenset(each.read(read_count, 0, most) for each in entry)


def _amounts(entry: Entry, names: tuple[str, ...]) -> dict[str, Fraction]:
    return {name: entry[name].read(read_amount) for name in names if entry[name]}
