"""Hilo once more, step by step, and the mistakes that are made in it."""

from collections.abc import Sequence
from fractions import Fraction
from math import prod
from typing import cast

from oracle._core.rounding import Rounding
from oracle._families.draws.round_model import Input
from oracle._families.hands.second_model import Cards, HandModel
from oracle._faults.fault import faults_in
from oracle._faults.numbers import text
from oracle._faults.second_model import Answerers
from oracle._rules.hands.hilo import Hilo

_ACE_LOW = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")


class HiloModel(HandModel):
    @property
    def rules(self) -> Hilo:
        return cast(Hilo, self.spec.rules)

    def ace_is_high(self) -> bool:
        return self.rules.ace_is_high

    def place(self, card: str) -> int:
        """From 0 for the lowest rank."""
        order = (*_ACE_LOW[1:], "A") if self.ace_is_high() else _ACE_LOW
        self.require("choice", card[:-1] in order and card[-1] in "SHDC")
        return order.index(card[:-1])

    def offered(self, place: int) -> Sequence[str]:
        rules = self.rules
        return (
            rules.on_lowest if place == 0 else rules.on_highest if place == 12 else rules.on_others
        )

    def ranks_that_win(self, guess: str, place: int) -> int:
        parts = {"higher": 12 - place, "lower": place, "same": 1}
        return sum(parts[part] for part in guess.split("_or_"))

    def wins(self, guess: str, place: int, turned: int) -> bool:
        return ("same" if turned == place else "higher" if turned > place else "lower") in guess

    def first_shown(self, cards: Cards, start: str) -> str:
        return start

    def shown_after_skip(self, showing: str, turned: str) -> str:
        return turned

    def turn(self, cards: Cards, given: Input) -> tuple[list[str], list[int] | None]:
        """The cards turned, and how many ranks won at each guess; None after a wrong one."""
        actions, most, skips = given["actions"], self.rules.most_turned, self.rules.most_skips
        self.require("choice", any(action != "skip" for action in actions))
        self.require("choice", most is None or list(actions[most - 1 :]) != ["skip"])
        self.require("choice", most is None or len(actions) <= most)
        self.require("choice", skips is None or actions.count("skip") <= skips)
        showing, turned, won = self.first_shown(cards, given["start"]), [], []
        for action in actions:
            place = self.place(showing)
            self.require("choice", action == "skip" or action in self.offered(place))
            turned.append(card := next(cards))
            if action == "skip":
                showing = self.shown_after_skip(showing, card)
                continue
            if not self.wins(action, place, self.place(card)):
                self.require("choice", len(turned) == len(actions))
                return turned, None
            won.append(self.ranks_that_win(action, place))
            showing = card
        return turned, won

    def shown(self, cards: Cards, given: Input) -> list[str]:
        return self.turn(cards, given)[0]

    def edges(self, guesses: int) -> int:
        """How often the edge is taken."""
        return 1 if self.rules.takes_edge_once else guesses

    def multiplied(self, won: Sequence[int]) -> Fraction:
        fair = Fraction(13 ** len(won), prod(won))
        return fair * self.rules.return_to_player ** self.edges(len(won))

    def price(self, cards: Cards, given: Input) -> Fraction:
        won = self.turn(cards, given)[1]
        return Fraction(0) if won is None else self.multiplied(won)

    def chance(self, card: str, guess: str) -> Fraction:
        place = self.place(card)
        self.require("bet", guess in self.offered(place))
        return Fraction(sum(self.wins(guess, place, turned) for turned in range(13)), 13)

    def mean(self, given: Input) -> Fraction:
        self.require("bet", len(given["actions"]) == 1)
        start, (guess,) = given["start"], given["actions"]
        chance = self.chance(start, guess)
        return chance * self.factor(
            self.multiplied([self.ranks_that_win(guess, self.place(start))])
        )

    def answerers(self) -> Answerers:
        return super().answerers() | {"win_chance": self.answer_win_chance}

    def answer_win_chance(self, card: str, guess: str) -> str:
        return text(self.chance(card, guess))


def _rounded_at_each_step(m: HiloModel, won: Sequence[int], rule: Rounding) -> Fraction:
    multiplier = Right.multiplied(m, won) * Fraction(prod(won), 13 ** len(won))
    for ranks in won:
        multiplier = m.rounded(multiplier * 13 / ranks, m.money.multiplier.round or rule)
    return multiplier


Right = HiloModel
playing = faults_in("hilo.round", "hilo.payout")
pricing = faults_in("hilo.payout", "hilo.rtp")
_PRICE = "The multiplier is the RTP times the product of 13 ÷ n, where n ranks win each guess."

FAULTS = [
    faults_in("hilo.payout")(
        "edge-at-other-guesses",
        "The edge is taken at every guess where it should be taken once, or the reverse.",
        "Follow the spec's pay.edge; by default, it is taken once.",
        edges=lambda m, guesses: guesses if m.rules.takes_edge_once else 1,
    ),
    pricing("hilo-without-edge", "The multiplier has no house edge.", _PRICE, edges=lambda *_: 0),
    faults_in("hilo.payout")(
        "rounded-at-each-guess",
        "The multiplier is rounded after every guess.",
        "Keep the product exact, and round only at the end, as the spec says.",
        multiplied=lambda m, won: _rounded_at_each_step(m, won, Rounding("half-up", 4)),
    ),
    pricing(
        "tie-left-out-of-price",
        "A guess that wins a tie is priced as if it did not.",
        _PRICE,
        ranks_that_win=lambda m, guess, place: Right.ranks_that_win(m, guess.split("_")[0], place),
    ),
    faults_in("hilo.round", "hilo.payout", "hilo.rtp", "hilo.win_chance")(
        "ace-at-other-end",
        "The ace is the highest rank, as in the deck's own order, where it should be the lowest, "
        "or the reverse.",
        "Follow the spec's ace; by default, it is low.",
        ace_is_high=lambda m: not m.rules.ace_is_high,
    ),
    faults_in("hilo.payout", "hilo.win_chance")(
        "same-rank-always-loses",
        "A card of the same rank loses higher_or_same and lower_or_same.",
        "Those guesses win a tie.",
        wins=lambda m, guess, *places: Right.wins(m, guess.split("_")[0], *places),
    ),
    faults_in("hilo.payout", "hilo.win_chance")(
        "same-rank-always-wins",
        "A card of the same rank wins higher on an ace and lower on a king.",
        "Those guesses lose a tie.",
        wins=lambda m, guess, *places: Right.wins(m, f"{guess}_or_same", *places),
    ),
    playing(
        "start-card-drawn",
        "The round's first card is used up as the start card.",
        "The start card is an input, and takes nothing from the seeds.",
        first_shown=lambda _, cards, start: (next(cards), start)[1],
    ),
    playing(
        "skip-keeps-the-card",
        "After a skip, the next guess is still held against the old card.",
        "A skip changes the card that is showing.",
        shown_after_skip=lambda _, showing, turned: showing,
    ),
]
