"""Playing cards, spelt as a rank and a suit, and the shoe that holds them."""

from dataclasses import dataclass
from fractions import Fraction

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = ("S", "H", "D", "C")
DECK = tuple(rank + suit for suit in SUITS for rank in RANKS)

_RANK = {card: RANKS.index(card[:-1]) + 1 for card in DECK}


def rank(card: str) -> int:
    """From 1 for an ace to 13 for a king."""
    return _RANK[card]


def suit(card: str) -> str:
    return card[-1]


def is_red(card: str) -> bool:
    return suit(card) in "HD"


@dataclass(frozen=True)
class Shoe:
    """So many whole decks."""

    decks: int
    is_unlimited: bool
    """Whether each card is a fresh draw, which is the same as a shoe without end."""

    def left(self, in_a_deck: int, dealt: int) -> int:
        """How many cards of a kind are left, once so many of them have been dealt."""
        return in_a_deck * self.decks - (0 if self.is_unlimited else dealt)

    def chance(self, in_a_deck: int, dealt_alike: int, dealt: int) -> Fraction:
        """The chance that the next card is of a kind."""
        return Fraction(self.left(in_a_deck, dealt_alike), self.left(len(DECK), dealt))
