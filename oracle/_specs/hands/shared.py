"""The keys that the games of hands and reels share: the draw, the shoe and the money."""

from collections.abc import Collection, Sequence
from fractions import Fraction
from math import lcm
from typing import Any

from oracle._core.document import Entry
from oracle._core.errors import quote
from oracle._core.numbers import read_count
from oracle._rules.draws.draw import Draw
from oracle._rules.draws.measures import Measure
from oracle._rules.draws.outcomes import Outcomes
from oracle._rules.draws.picker import WordSource
from oracle._rules.draws.urn import Strip, Urn
from oracle._rules.hands.cards import DECK, Shoe
from oracle._rules.hands.spec import HandRules, HandSpec
from oracle._rules.source.scheme import Seeds
from oracle._specs import candidates, keys, money, picking
from oracle._specs.common import PUBLISHED_SEEDS, spec_keys
from oracle._specs.source import SHARED_SEED_KEYS

MOST_DECKS = 12
_MOST_DIGITS = 300
SHOE_KEYS = keys.section(
    "labels",
    labels=keys.listed(keys.text(), len(DECK)) | {"description": "One deck, in its order."},
    copies=keys.number("How many decks stand one after another in the shoe; 1 by default."),
    spellings=candidates.OUTCOME_KEYS["properties"]["spellings"],
)
MULTIPLIER_KEYS = keys.section(
    **{key: money.KEYS["multiplier"]["properties"][key] for key in ("min", "max", "round")}
)


def hand_keys(*required: str, **own: keys.Schema) -> keys.Schema:
    """The schema of a whole spec. A game of cards adds `outcome=SHOE_KEYS`."""
    return spec_keys(
        "draw",
        *required,
        seeds=SHARED_SEED_KEYS,
        draw=keys.section(**picking.KEYS),
        **own,
        payout=money.KEYS["payout"],
        arithmetic=keys.choice("exact", "binary64"),
        publish=keys.section(**PUBLISHED_SEEDS, stakes=money.STAKES),
    )


def read_shoe(document: Entry, seeds: Seeds, usual_length: int) -> tuple[Draw, Shoe]:
    """`usual_length` cards are picked at once, so it should serve nearly every round."""
    labels, copies = document["outcome"]["labels"], document["outcome"]["copies"]
    deck = [each.text().upper() for each in labels]
    for entry, card in zip(labels, deck, strict=True):
        if card not in DECK:
            raise entry.error(f"{quote(entry.text())} is no card; write such as AS, 10D or QH")
    if lacking := [card for card in DECK if card not in deck]:
        raise labels.error(f"outcome.labels must list a whole deck, and lacks {lacking[0]}")
    decks = copies.read(read_count, 1, MOST_DECKS) if copies else 1
    if decks > 1 and not document["draw"]["selection"]:
        raise copies.error(
            "say how the shoe is dealt: add draw.selection, such as remove or swap-from-end, or "
            "repeat if each card is a fresh draw"
        )
    strip = Strip(tuple(deck) * decks, (1,) * len(deck) * decks)
    draw = read_draw(document, seeds, Urn(strip.size, usual_length, strips=(strip,)), deck)
    return draw, Shoe(decks, draw.picker.repeats)


def read_draw(document: Entry, seeds: Seeds, urn: Urn, labels: Sequence[str] = ()) -> Draw:
    """The draw from this urn. Without labels, its values are the candidates' numbers from 0."""
    picker = picking.read_picker(document, seeds.bits)
    if picker.words is WordSource.PER_ROW:
        raise document["draw"]["words"].error("this game has no rows; use stream or per-step")
    picker = picking.fitted_picker(document, picker, [urn], seeds)
    spellings = candidates.read_spellings(document["outcome"]["spellings"], tuple(labels))
    outcomes = Outcomes(Measure.LIST, 0, 0, tuple(labels), picker.repeats, False, spellings)
    return Draw((), {(): urn}, picker, outcomes)


def read_order(entry: Entry, seats: Sequence[str]) -> tuple[str, ...]:
    """Who gets each of the first cards."""
    order = tuple(each.choice() for each in entry)
    if sorted(order) != sorted(seats):
        raise entry.error(f"{entry.name} must list {', '.join(seats)}, in the order of the deal")
    return order


def check_digits(entry: Entry, prices: Collection[Fraction], what: str) -> None:
    """Sums of many prices are slow if their common denominator is long."""
    unit = lcm(*(each.denominator for each in prices))
    if unit * max([Fraction(1), *prices]) >= 10**_MOST_DIGITS:
        raise entry.error(f"over one denominator, {what} may have at most {_MOST_DIGITS} digits")


def hand_spec(
    document: Entry, common: dict[str, Any], draw: Draw, rules: HandRules[Any]
) -> HandSpec:
    in_doubles = document["arithmetic"].choice("exact") == "binary64"
    paid = money.read_money(document, "price", (), of_price=("price",), in_doubles=in_doubles)
    return HandSpec(**common, draw=draw, pay=None, rules=rules, money_rules=paid)
