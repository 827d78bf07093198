"""Blackjack: a round from the deal to the dealer's last card, and what it pays."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from oracle._core.errors import InvalidInput
from oracle._rules import compare
from oracle._rules.choices import Option, offered
from oracle._rules.fields import Choose, Field, Values, any_of
from oracle._rules.hands import side_bets
from oracle._rules.hands.actions import actions_field, not_allowed, too_late
from oracle._rules.hands.blackjack_odds import best_play
from oracle._rules.hands.blackjack_rules import TableRules, count, returned, value
from oracle._rules.hands.cards import Shoe, rank
from oracle._rules.hands.deal import Deal
from oracle._rules.hands.spec import HandRules, Payoff, Played, hand_field
from oracle._rules.operation import Answer, Operation
from oracle._rules.play import NotAllowed

MAIN = "main"
INSURANCE = ("no_insurance", "insurance")
ACTIONS = ("stand", "hit", "double", "split", *INSURANCE)
_LONGEST_HAND = 22

Decide = Callable[[Sequence[str], Sequence[str]], str]
"""The player's action, from those that are allowed and the hand's cards."""


def total(cards: Sequence[str]) -> int:
    values = list(map(value, cards))
    return count(sum(values), 1 in values)


def is_soft(cards: Sequence[str]) -> bool:
    """Whether an ace counts 11."""
    return total(cards) != sum(map(value, cards))


def is_natural(cards: Sequence[str]) -> bool:
    return len(cards) == 2 and total(cards) == 21


class Hand(NamedTuple):
    cards: tuple[str, ...]
    stakes: int = 1
    """2 after a double."""


@dataclass(frozen=True, eq=False)
class Showdown(Played):
    """A finished round of Blackjack."""

    first_two: tuple[str, ...]
    dealer: tuple[str, ...]
    hands: tuple[Hand, ...]
    actions: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Blackjack(HandRules[Showdown]):
    shoe: Shoe
    order: tuple[str, ...]
    """Where each of the first four cards goes: `player`, `up` or `hole`."""
    table: TableRules
    side_bets: Mapping[str, Mapping[str, Fraction]]
    """For each spot that is offered, the multiplier of each of its hands."""

    shape = compare.Shape("text", 2)
    shows = "the dealer's cards with the hole card, and then each hand"
    rtp_summary = (
        "1 plus the mean profit for each unit of the first stake; for main, with the best play."
    )

    def play(self, deal: Deal, choices: Values) -> Showdown:
        actions, taken = choices["actions"], 0

        def listed(allowed: Sequence[str], cards: Sequence[str]) -> str:
            nonlocal taken
            situation = f"with {' '.join(cards)}"
            if taken == len(actions):
                raise NotAllowed(
                    f"the actions stop early: action {taken + 1}, {situation}, "
                    f"must be {offered(allowed)}"
                )
            taken += 1
            if actions[taken - 1] not in allowed:
                raise not_allowed(taken, actions[taken - 1], situation, allowed)
            return str(actions[taken - 1])

        played = self.played_by(deal, listed)
        if taken < len(actions):
            raise too_late(taken + 1, actions[taken])
        return played

    def played_by(self, deal: Deal, player: Decide) -> Showdown:
        actions: list[str] = []

        def decide(allowed: Sequence[str], cards: Sequence[str]) -> str:
            actions.append(player(allowed, cards))
            deal.tell(f"action {len(actions)}", f"{actions[-1]}, with {_spelt(cards)}")
            return actions[-1]

        names = {"player": "the player's card", "up": "the up card", "hole": "the hole card"}
        dealt = [(seat, deal.take(names[seat])) for seat in self.order]
        first_two = tuple(card for seat, card in dealt if seat == "player")
        dealer = [dict(dealt)["up"], dict(dealt)["hole"]]

        is_offered = rank(dealer[0]) == 1 and self.table.offers_insurance(is_natural(first_two))
        if is_offered and decide(INSURANCE, first_two) == "insurance":
            deal.flag("insured")
        if is_natural(first_two) or is_natural(dealer):
            deal.tell("natural", "the round ends before any play")
            hands = [Hand(first_two)]
        else:
            hands = self._hands(deal, decide, first_two)
            if self.table.draws_after_busts or any(total(hand.cards) <= 21 for hand in hands):
                while self.table.dealer_draws(total(dealer), is_soft(dealer)):
                    dealer.append(deal.take(f"the dealer's card on {total(dealer)}"))
        deal.tell("dealer", _spelt(dealer))
        for hand in hands:
            deal.tell("hand", _spelt(hand.cards) + (", doubled" if hand.stakes > 1 else ""))
        shown = tuple(dealer), *(hand.cards for hand in hands)
        return Showdown(shown, first_two, tuple(dealer), tuple(hands), tuple(actions))

    def _hands(self, deal: Deal, decide: Decide, first_two: tuple[str, ...]) -> list[Hand]:
        table, (first, second) = self.table, first_two
        allowed = self._allowed(first_two, is_split=False)
        if table.may_split(rank(first), rank(second)):
            allowed.append("split")
        action = decide(allowed, first_two)
        if action != "split":
            return [self._finished(deal, decide, first_two, action)]

        deal.flag("split-hands")
        hands = [Hand((first,)), Hand((second,))]

        def add_second_card(at: int) -> None:
            hands[at] = Hand((*hands[at].cards, deal.take(f"the second card of hand {at + 1}")))

        if table.second_cards_at_once:
            add_second_card(0)
            add_second_card(1)
        for at in (1, 0) if table.second_hand_first else (0, 1):
            if not table.second_cards_at_once:
                add_second_card(at)
            cards = hands[at].cards
            if total(cards) == 21 and rank(first) != 1:
                deal.flag("split-21")
            if table.acts_after_split(value(first), total(cards)):
                action = decide(self._allowed(cards, is_split=True), cards)
                hands[at] = self._finished(deal, decide, cards, action)
                if action == "double":
                    deal.flag("split-doubled")
        return hands

    def _allowed(self, cards: Sequence[str], *, is_split: bool) -> list[str]:
        may_double = self.table.may_double(total(cards), is_split=is_split)
        return ["stand", "hit", "double"] if may_double else ["stand", "hit"]

    def _finished(self, deal: Deal, decide: Decide, cards: tuple[str, ...], action: str) -> Hand:
        """A hand of two cards, played out from its first action."""
        if action == "double":
            if total(cards) < 8:
                deal.flag("low-double")
            return Hand((*cards, deal.take("the card of a double")), stakes=2)
        while action == "hit":
            cards += (deal.take(f"a hit on {total(cards)}"),)
            action = decide(("stand", "hit"), cards) if total(cards) < 21 else "stand"
        return Hand(cards)

    def price(self, played: Showdown, bet: Values) -> Fraction:
        if (spot := bet["spot"]) != MAIN:
            cards = (*played.first_two, played.dealer[0])
            return side_bets.price(spot, self.side_bets[spot], cards)
        is_insured = "insurance" in played.actions
        if is_natural(played.dealer):
            cover = self.table.insurance_pays / 2 if is_insured else Fraction(0)
            return cover + (1 if is_natural(played.first_two) else 0)
        if is_natural(played.first_two):
            return self.table.natural_pays
        dealer = total(played.dealer)
        return Fraction(sum(h.stakes * returned(total(h.cards), dealer) for h in played.hands))

    def staked(self, played: Showdown) -> Fraction:
        return sum(hand.stakes for hand in played.hands) + Fraction(
            "insurance" in played.actions, 2
        )

    def payoffs(self, bet: Values) -> Sequence[Payoff]:
        if (spot := bet["spot"]) != MAIN:
            return side_bets.payoffs(spot, self.side_bets[spot], self.shoe)
        if not self.shoe.is_unlimited:
            raise InvalidInput(
                "main has no one return from a finite shoe, as that depends on which cards the "
                "player may take into account"
            )
        if "actions" in bet:
            raise InvalidInput("what a recorded hand could have paid depends on how it is played")
        return best_play(self.table)

    @property
    def has_rtp(self) -> bool:
        return self.shoe.is_unlimited or bool(self.side_bets)

    def any_actions(self, choose: Choose, deal: Deal, _: Values) -> Sequence[str]:
        def at_random(allowed: Sequence[str], _: Sequence[str]) -> str:
            return any_of(choose, [*allowed, "split"] if "split" in allowed else allowed)

        return self.played_by(deal, at_random).actions

    @cached_property
    def choices(self) -> tuple[Field, ...]:
        return (actions_field(ACTIONS, self.any_actions),)

    @cached_property
    def bet_fields(self) -> tuple[Field, ...]:
        return (Option("spot", (MAIN, *self.side_bets), {}, MAIN).field,)

    def order_drawn(self, shown: Any, choices: Values) -> Sequence[object]:
        if len(shown) not in (2, 3) or min(map(len, shown)) < 2:
            raise InvalidInput("outcome must list the dealer's cards, and then one hand or two")
        dealer, *hands = shown
        if len(hands) == 1:
            first_two, later = hands[0][:2], list(hands[0][2:])
        else:
            first_two, kept = [hand[0] for hand in hands], 1 + self.table.second_cards_at_once
            later = [card for hand in hands for card in hand[1:kept]]
            in_play = hands[::-1] if self.table.second_hand_first else hands
            later += [card for hand in in_play for card in hand[kept:]]
        seats = {"player": iter(first_two), "up": iter(dealer), "hole": iter(dealer[1:])}
        return [*(next(seats[seat]) for seat in self.order), *later, *dealer[2:]]

    def operations(self, game: str) -> Iterator[Operation]:
        yield Operation(
            f"{game}.total",
            "A hand's total, in which an ace counts 11 unless that busts the hand.",
            (hand_field(1, _LONGEST_HAND),),
            compare.WHOLE,
            lambda _, /, cards: Answer(total(cards)),
        )


def _spelt(cards: Sequence[str]) -> str:
    counted = total(cards)
    kind = "bust at " if counted > 21 else "soft " if is_soft(cards) else ""
    return f"{' '.join(cards)} ({kind}{counted})"
