"""The rules of a Blackjack table, as both a round and the exact odds ask about them."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache

from oracle._rules.hands.cards import rank


@cache
def value(card: str) -> int:
    """An ace counts 1 here, and a picture 10."""
    return min(rank(card), 10)


def count(hard: int, has_ace: bool) -> int:
    """A hand's total, from the sum of its values. An ace is 11 unless that busts the hand."""
    return hard + 10 if has_ace and hard <= 11 else hard


def returned(hand: int, dealer: int) -> int:
    """What comes back for each stake on a hand, where neither side has a natural."""
    if hand > 21:
        return 0
    if dealer > 21 or hand > dealer:
        return 2
    return 1 if hand == dealer else 0


@dataclass(frozen=True)
class TableRules:
    hits_soft_17: bool
    draws_after_busts: bool
    """Whether the dealer plays on when every hand is bust."""
    insurance: str
    """When it is offered against an ace: `always`, `not-to-a-natural` or `never`."""
    double_totals: frozenset[int] | None
    """The totals of two cards, soft or hard, that may be doubled; None for any."""
    doubles_after_split: bool
    splits: str
    """What two cards must share to be split: `rank` or `value`; or `never`."""
    second_cards_at_once: bool
    """Whether both hands get their second card before either is played."""
    second_hand_first: bool
    split_21_acts: bool
    split_aces_act: bool
    natural_pays: Fraction
    insurance_pays: Fraction
    """As a multiple of its own cost, which is half the first stake."""

    def offers_insurance(self, has_natural: bool) -> bool:
        return self.insurance == "always" or (self.insurance != "never" and not has_natural)

    def dealer_draws(self, total: int, is_soft: bool) -> bool:
        return total < 17 or (total == 17 and is_soft and self.hits_soft_17)

    def may_double(self, total: int, *, is_split: bool) -> bool:
        if is_split and not self.doubles_after_split:
            return False
        return self.double_totals is None or total in self.double_totals

    def may_split(self, first_rank: int, second_rank: int) -> bool:
        if self.splits == "value":
            return min(first_rank, 10) == min(second_rank, 10)
        return self.splits == "rank" and first_rank == second_rank

    def acts_after_split(self, kept_value: int, total: int) -> bool:
        """Whether a split hand is played on from its two cards."""
        if kept_value == 1 and not self.split_aces_act:
            return False
        return total < 21 or self.split_21_acts
