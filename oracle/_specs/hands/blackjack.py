"""Reading a Blackjack spec."""

from typing import Any

from oracle._core.document import Entry
from oracle._core.numbers import read_amount, read_count
from oracle._rules.hands.blackjack import Blackjack
from oracle._rules.hands.blackjack_rules import TableRules
from oracle._rules.hands.side_bets import SIDE_HANDS
from oracle._rules.hands.spec import HandSpec
from oracle._specs import keys
from oracle._specs.hands import shared

_SEATS = ("player", "player", "up", "hole")
_USUAL_LENGTH = 6

SCHEMA = shared.hand_keys(
    "deal",
    "dealer",
    "insurance",
    "double",
    "split",
    "pay",
    outcome=shared.SHOE_KEYS,
    deal=keys.listed(keys.choice(*_SEATS[1:]), 4),
    dealer=keys.section(
        "soft_17",
        "after_busts",
        soft_17=keys.choice("stand", "hit"),
        after_busts=keys.choice("stand", "draw", description="When every hand is bust."),
    ),
    insurance=keys.choice("always", "not-to-a-natural", "never"),
    double=keys.section(
        "after_split",
        totals=keys.listed(keys.number("A total that may be doubled; by default, any."), 18),
        after_split=keys.choice("allowed", "refused"),
    ),
    split=keys.section(
        "by",
        "second_cards",
        "played_first",
        "aces",
        "twenty_one",
        by=keys.choice("rank", "value", "never"),
        second_cards=keys.choice("at-once", "in-turn"),
        played_first=keys.choice("first", "second"),
        aces=keys.choice("one-card", "played"),
        twenty_one=keys.choice("ends", "played", description="A two-card 21 after a split."),
    ),
    pay=keys.section(
        "natural",
        "insurance",
        natural=keys.number("What comes back for a natural: 2.5 at 3 to 2."),
        insurance=keys.number("What comes back for each unit of insurance: 3 at 2 to 1."),
        **{
            spot: keys.section(**dict.fromkeys(hands, keys.number()))
            for spot, hands in SIDE_HANDS.items()
        },
    ),
)


def build(document: Entry, common: dict[str, Any]) -> HandSpec:
    draw, shoe = shared.read_shoe(document, common["seeds"], _USUAL_LENGTH)
    dealer, double, split, pay = (document[key] for key in ("dealer", "double", "split", "pay"))
    totals = frozenset(each.read(read_count, 4, 21) for each in double["totals"])
    table = TableRules(
        hits_soft_17=dealer["soft_17"].choice() == "hit",
        draws_after_busts=dealer["after_busts"].choice() == "draw",
        insurance=document["insurance"].choice(),
        double_totals=totals if double["totals"] else None,
        doubles_after_split=double["after_split"].choice() == "allowed",
        splits=split["by"].choice(),
        second_cards_at_once=split["second_cards"].choice() == "at-once",
        second_hand_first=split["played_first"].choice() == "second",
        split_21_acts=split["twenty_one"].choice() == "played",
        split_aces_act=split["aces"].choice() == "played",
        natural_pays=pay["natural"].read(read_amount),
        insurance_pays=pay["insurance"].read(read_amount),
    )
    tables = {
        spot: {hand: pay[spot][hand].read(read_amount) for hand in hands if pay[spot][hand]}
        for spot, hands in SIDE_HANDS.items()
    }
    offered = {spot: prices for spot, prices in tables.items() if prices}
    rules = Blackjack(shoe, shared.read_order(document["deal"], _SEATS), table, offered)
    return shared.hand_spec(document, common, draw, rules)
