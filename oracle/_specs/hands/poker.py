"""Reading a Video Poker spec."""

from dataclasses import replace
from typing import Any

from oracle._core.document import Entry
from oracle._core.numbers import read_amount
from oracle._rules.hands.poker import LONGEST_ROUND, Replacement, VideoPoker
from oracle._rules.hands.poker_ranks import HANDS, IN_EVERY_TABLE
from oracle._rules.hands.spec import HandSpec
from oracle._specs import keys
from oracle._specs.hands import shared

SCHEMA = shared.hand_keys(
    "pay",
    outcome=keys.section("labels", labels=shared.SHOE_KEYS["properties"]["labels"]),
    replacement=keys.choice(
        *(each.value for each in Replacement),
        description="Which cards replace the discards; in-order by default.",
    ),
    pay=keys.section("table", table=keys.section(**dict.fromkeys(HANDS, keys.number()))),
    multiplier=shared.MULTIPLIER_KEYS,
)


def build(document: Entry, common: dict[str, Any]) -> HandSpec:
    draw, shoe = shared.read_shoe(document, common["seeds"], LONGEST_ROUND)
    if shoe.is_unlimited:
        raise document["draw"].error(
            "Video Poker deals from one deck, in which no card repeats; set draw.selection to "
            "another way of dealing, such as remove or swap-from-end"
        )
    table = document["pay"]["table"]
    if lacking := [name for name in IN_EVERY_TABLE if not table[name]]:
        raise table.error(f"pay.table lacks {', '.join(lacking)}; write 0 for a hand that loses")
    prices = {name: table[name].read(read_amount) for name in HANDS if table[name]}
    replacement = Replacement(document["replacement"].choice(Replacement.IN_ORDER.value))
    rules = VideoPoker(prices, prices, replacement)
    spec = shared.hand_spec(document, common, draw, rules)
    factors = {
        name: spec.money.factor(spec.money.multiplier_of(price, {"price": price}))
        for name, price in prices.items()
    }
    shared.check_digits(table, factors.values(), "the multipliers")
    return replace(spec, rules=replace(rules, factors=factors))
