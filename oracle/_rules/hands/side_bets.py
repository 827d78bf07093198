"""Blackjack's side bets: Perfect Pairs on the player's two cards, and 21+3 with the up card."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import product

from oracle._rules.hands.cards import DECK, Shoe, is_red, rank, suit
from oracle._rules.hands.spec import Payoff

SIDE_HANDS = {
    "perfect_pairs": ("perfect_pair", "coloured_pair", "mixed_pair"),
    "21+3": ("suited_trips", "straight_flush", "three_of_a_kind", "straight", "flush"),
}
"""Each spot's hands. Of those that hold and have a price, the first is paid."""
_ACE_HIGH = [1, 12, 13]


def hands_held(spot: str, cards: Sequence[str]) -> tuple[str, ...]:
    """`cards` are the player's first two, and then the up card."""
    if spot == "perfect_pairs":
        first, second = cards[:2]
        is_pair = rank(first) == rank(second)
        holds = [first == second, is_pair and is_red(first) == is_red(second), is_pair]
    else:
        ranks = sorted(map(rank, cards))
        is_trips = ranks[0] == ranks[2]
        is_flush = suit(cards[0]) == suit(cards[1]) == suit(cards[2])
        is_straight = ranks in ([ranks[0], ranks[0] + 1, ranks[0] + 2], _ACE_HIGH)
        holds = [is_trips and is_flush, is_straight and is_flush, is_trips, is_straight, is_flush]
    return tuple(hand for hand, held in zip(SIDE_HANDS[spot], holds, strict=True) if held)


def _paid_hand(held: Sequence[str], table: Mapping[str, Fraction]) -> str:
    return next((hand for hand in held if hand in table), "none")


def price(spot: str, table: Mapping[str, Fraction], cards: Sequence[str]) -> Fraction:
    return table.get(_paid_hand(hands_held(spot, cards), table), Fraction(0))


def payoffs(spot: str, table: Mapping[str, Fraction], shoe: Shoe) -> list[Payoff]:
    counts = _counts(spot, shoe)
    paid = dict.fromkeys((*table, "none"), 0)
    for held, ways in counts.items():
        paid[_paid_hand(held, table)] += ways
    return [
        Payoff(Fraction(ways, counts.total()), table.get(hand, Fraction(0)), name=hand)
        for hand, ways in paid.items()
    ]


@lru_cache(maxsize=32)
def _counts(spot: str, shoe: Shoe) -> Counter[tuple[str, ...]]:
    """The ways to hold each set of hands. Every suit fares alike, so the first card is a spade."""
    spades = [card for card in DECK if suit(card) == "S"]
    counts: Counter[tuple[str, ...]] = Counter()
    for cards in product(spades, DECK) if spot == "perfect_pairs" else product(spades, DECK, DECK):
        ways = 1
        for at, card in enumerate(cards):
            ways *= shoe.left(1, cards[:at].count(card))
        counts[hands_held(spot, cards)] += ways
    return counts
