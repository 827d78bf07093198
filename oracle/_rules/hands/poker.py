"""Video Poker: the deal, the hold, the replacements, and what the final hand pays."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from typing import Any

from oracle._core.errors import InvalidInput
from oracle._core.numbers import input_text
from oracle._rules import compare
from oracle._rules.draws.spec import DrawSpec
from oracle._rules.fields import Choose, Field, Values, read_list
from oracle._rules.hands.cards import DECK
from oracle._rules.hands.deal import Deal, made_up_deal
from oracle._rules.hands.poker_odds import hand_chances
from oracle._rules.hands.poker_ranks import HAND_SIZE, hand_of, name_of_hand
from oracle._rules.hands.spec import (
    CARD_LIST,
    CARDS,
    HandRules,
    Payoff,
    Played,
    hand_field,
    read_card,
)
from oracle._rules.operation import Answer, Operation

PLACES = range(HAND_SIZE)
LONGEST_ROUND = 2 * HAND_SIZE
_FLAGGED_HANDS = ("royal_flush", "straight_flush", "four_of_a_kind", "full_house")
"""Those whose price recorded bets seldom show, so that an assumption can name them."""


class Replacement(Enum):
    IN_ORDER = "in-order"
    """The discards, from left to right, get cards six, seven and so on."""
    BY_PLACE = "by-place"
    """The discard in place p gets card 5 + p."""


@dataclass(frozen=True, eq=False)
class PokerRound(Played):
    """A finished round of Video Poker. It shows the final five cards, in their places."""

    held: tuple[bool, ...]
    """For each place, whether its card was held."""
    hand: str


def _read_held(spec: DrawSpec, value: object, _: Values) -> tuple[str, ...]:
    held = tuple(read_card(spec, each, "held") for each in read_list(value, "held", 0, HAND_SIZE))
    for card in held:
        if held.count(card) > 1:
            raise InvalidInput(f"at the hold: held has {card} twice")
    return held


def _any_held(choose: Choose, spec: DrawSpec, made: Values) -> list[str]:
    hold = choose(0, 2**HAND_SIZE - 1)
    with suppress(InvalidInput):  # an input without seeds or cards can hold nothing
        deal = made_up_deal(spec, made)
        return [card for at in PLACES if (card := deal.take("the deal")) and hold >> at & 1]
    return []


HELD = Field(
    "held", CARDS.schema, _read_held, _any_held, CARD_LIST, about="The dealt cards that are kept."
)


@dataclass(frozen=True, eq=False)
class VideoPoker(HandRules[PokerRound]):
    prices: Mapping[str, Fraction]
    """The multiplier of each hand in the paytable, the best hand first."""
    factors: Mapping[str, Fraction]
    """The same as the stake meets them, after any bound or rounding. The best holds go by these."""
    replacement: Replacement

    shape = CARD_LIST
    shows = "the final five cards, in their places"
    rtp_summary = "The return per unit staked with the best holds, before the payout is rounded."
    rtp_tolerance = compare.Tolerance("1e-9")
    """Adding up 2,598,960 doubles can be off by 3e-10."""
    payoff_notes = (
        "Each deal gets a hold of the greatest mean pay. Among equals, it is the one likeliest to "
        "make the first hand listed, then the second, and so on.",
    )

    @property
    def choices(self) -> tuple[Field, ...]:
        return (HELD,)

    def hand(self, cards: Sequence[str]) -> str:
        return name_of_hand(hand_of(cards), self.prices)

    def play(self, deal: Deal, choices: Values) -> PokerRound:
        cards = [deal.take(f"dealt to place {at + 1}") for at in PLACES]
        for card in choices["held"]:
            if card not in cards:
                raise InvalidInput(f"at the hold: {card} is not in the hand, {' '.join(cards)}")
        held = tuple(card in choices["held"] for card in cards)
        deal.tell("held", " ".join(c for c in cards if c in choices["held"]) or "nothing")
        for at in PLACES:
            if not held[at]:
                cards[at] = deal.take(f"replacing {cards[at]} in place {at + 1}")
            elif self.replacement is Replacement.BY_PLACE and not all(held[at:]):
                deal.take(f"unused, as place {at + 1} is held")
        hand = self.hand(cards)
        deal.tell("hand", f"{hand}, priced at {input_text(self.prices.get(hand, Fraction(0)))}")
        if hand in _FLAGGED_HANDS:
            deal.flag(hand.replace("_", "-"))
        return PokerRound(tuple(cards), held, hand)

    def price(self, played: PokerRound, bet: Values) -> Fraction:
        return self.prices.get(played.hand, Fraction(0))

    def payoffs(self, bet: Values) -> Sequence[Payoff]:
        """Each hand's chance with the best holds. `hand_chances` has the rule for ties."""
        if "held" in bet:
            raise InvalidInput("a hold has no odds apart from the cards that it was chosen from")
        return [
            Payoff(chance, self.prices.get(name, Fraction(0)), name=name)
            for name, chance in hand_chances(tuple(self.factors.items())).items()
        ]

    def order_drawn(self, shown: Any, choices: Values) -> Sequence[object]:
        """A record of the final cards does not name the discards, so unused cards stand in."""
        final = [
            str(card).strip().upper() for card in read_list(shown, "outcome", HAND_SIZE, HAND_SIZE)
        ]
        if lost := [card for card in choices["held"] if card not in final]:
            raise InvalidInput(f"{lost[0]} is held, but is not in the outcome")
        unused = (card for card in DECK if card not in final)
        drawn = [card if card in choices["held"] else next(unused) for card in final]
        for card in final:
            if card not in choices["held"]:
                drawn.append(card)
            elif self.replacement is Replacement.BY_PLACE:
                drawn.append(next(unused))
        return drawn

    def operations(self, game: str) -> Iterator[Operation]:
        yield Operation(
            f"{game}.rank",
            "The name of the best hand in the paytable that five cards make, or none.",
            (hand_field(HAND_SIZE, HAND_SIZE),),
            compare.TEXT,
            lambda _, /, cards: Answer(self.hand(cards)),
        )
