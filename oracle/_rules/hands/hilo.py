"""Hilo: each guess or skip turns the next card, and each right guess raises the multiplier."""

import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, partial

from oracle._core.errors import InvalidInput, counted
from oracle._core.numbers import decimal_text
from oracle._rules import compare
from oracle._rules.choices import Option, offered
from oracle._rules.fields import TEXT, Choose, Field, Values, any_of
from oracle._rules.hands.actions import actions_field, not_allowed, too_late
from oracle._rules.hands.cards import DECK, RANKS, rank
from oracle._rules.hands.deal import Deal
from oracle._rules.hands.spec import CARD_LIST, HandRules, Payoff, Played, read_card
from oracle._rules.operation import Operation, rational

SKIP = "skip"
GUESSES: Mapping[str, Callable[[int, int], bool]] = {
    "higher": operator.gt,
    "higher_or_same": operator.ge,
    "same": operator.eq,
    "lower_or_same": operator.le,
    "lower": operator.lt,
}
"""Whether a guess is right, from the heights of the card turned and of the one that was showing."""
HEIGHTS = range(1, len(RANKS) + 1)
_MOST_MADE_UP = 10
_LONGEST_TOLD = 10**100


def winning_ranks(guess: str, showing: int) -> int:
    return sum(GUESSES[guess](turned, showing) for turned in HEIGHTS)


@dataclass(frozen=True, eq=False)
class Streak(Played):
    """A finished round of Hilo."""

    start: str
    actions: tuple[str, ...]
    multipliers: tuple[Fraction, ...]
    """After each action, and before the spec's rounding; 0 after a wrong guess."""

    @property
    def multiplier(self) -> Fraction:
        return self.multipliers[-1]


@dataclass(frozen=True, eq=False)
class Hilo(HandRules[Streak]):
    return_to_player: Fraction
    takes_edge_once: bool
    ace_is_high: bool
    on_lowest: tuple[str, ...]
    """The guesses that are offered while the lowest rank shows."""
    on_others: tuple[str, ...]
    on_highest: tuple[str, ...]
    most_turned: int | None
    """How many cards a round may turn. The last of them must be guessed at."""
    most_skips: int | None

    shape = CARD_LIST
    shows = "the cards turned"
    rtp_summary = "The return of one guess and a cash-out, before the payout is rounded."
    hides_cash_out = True

    def height(self, card: str) -> int:
        """From 1 for the lowest rank to 13 for the highest."""
        return (rank(card) - 2) % len(RANKS) + 1 if self.ace_is_high else rank(card)

    def guesses(self, showing: str) -> tuple[str, ...]:
        ends = {HEIGHTS[0]: self.on_lowest, HEIGHTS[-1]: self.on_highest}
        return ends.get(self.height(showing), self.on_others)

    def allowed(self, showing: str, earlier: Sequence[str]) -> tuple[str, ...]:
        """Nothing, once the last card has been turned."""
        if len(earlier) == self.most_turned:
            return ()
        may_skip = len(earlier) + 1 != self.most_turned and earlier.count(SKIP) != self.most_skips
        return (*self.guesses(showing), SKIP) if may_skip else self.guesses(showing)

    def chance(self, guess: str, showing: str) -> Fraction:
        return Fraction(winning_ranks(guess, self.height(showing)), len(RANKS))

    def is_right(self, guess: str, showing: str, turned: str) -> bool:
        return GUESSES[guess](self.height(turned), self.height(showing))

    def play(self, deal: Deal, choices: Values) -> Streak:
        showing, actions = choices["start"], choices["actions"]
        multiplier = self.return_to_player if self.takes_edge_once else Fraction(1)
        multipliers = []
        deal.tell("start", showing)
        for number, action in enumerate(actions, 1):
            allowed = self.allowed(showing, actions[: number - 1])
            if not (multiplier and allowed):
                raise too_late(number, action)
            if action not in allowed:
                raise not_allowed(number, action, f"with {showing} showing", allowed)
            turned = deal.take(f"for action {number}, {action}")
            if action == SKIP:
                deal.flag("skipped-card")
            elif self.is_right(action, showing, turned):
                multiplier /= self.chance(action, showing)
                multiplier *= 1 if self.takes_edge_once else self.return_to_player
                odds = self.chance(action, showing)
                deal.tell("right", partial(_right_guess, odds, multiplier))
            else:
                multiplier = Fraction(0)
                deal.tell("wrong", "the bet is lost")
            if action != SKIP and self.height(showing) == HEIGHTS[-1]:
                deal.flag("highest-card")
            showing = turned
            multipliers.append(multiplier)
        if set(actions) <= {SKIP}:
            raise InvalidInput(
                f"the actions stop early, after {counted(len(actions), 'skip')}: "
                "a round needs a guess before it is cashed out"
            )
        return Streak(tuple(deal.drawn), choices["start"], actions, tuple(multipliers))

    def price(self, played: Streak, bet: Values) -> Fraction:
        return played.multiplier

    def step_prices(self, played: Streak) -> Sequence[Fraction]:
        return played.multipliers

    def payoffs(self, bet: Values) -> Sequence[Payoff]:
        start, actions = bet["start"], bet["actions"]
        if len(actions) != 1 or actions[0] not in self.guesses(start):
            raise InvalidInput(
                f"a return is of one guess: with {start} showing, {offered(self.guesses(start))}"
            )
        chance = self.chance(actions[0], start)
        return [Payoff(chance, self.return_to_player / chance), Payoff(1 - chance, Fraction(0))]

    def any_actions(self, choose: Choose, deal: Deal, made: Values) -> list[str]:
        """Mostly right guesses, so that some rounds are long."""
        showing, actions = made["start"], list[str]()
        length = choose(1, _MOST_MADE_UP)
        while allowed := self.allowed(showing, actions):
            turned = deal.take("the next card")
            safe = [
                each for each in allowed if each == SKIP or self.is_right(each, showing, turned)
            ]
            is_last = len(actions) + 1 >= length
            actions.append(any_of(choose, self.guesses(showing) if is_last else safe or allowed))
            if is_last or not safe:
                break
            showing = turned
        return actions

    @cached_property
    def choices(self) -> tuple[Field, ...]:
        start = _card_field("start", "The card that shows before the first guess, such as 8H.")
        return start, actions_field((*GUESSES, SKIP), self.any_actions)

    @property
    def rtp_fields(self) -> tuple[Field, ...]:
        start, actions = self.choices
        return start, actions._replace(make=lambda *given: [self._any_guess(*given)])

    def _any_guess(self, choose: Choose, _: object, made: Values) -> str:
        return any_of(choose, self.guesses(made.get("start") or made["card"]))

    def operations(self, game: str) -> Iterator[Operation]:
        def win_chance(_: object, /, card: str, guess: str) -> Fraction:
            if guess not in self.guesses(card):
                raise InvalidInput(f"with {card} showing, guess {offered(self.guesses(card))}")
            return self.chance(guess, card)

        guess = Option("guess", tuple(GUESSES), {}).field._replace(make=self._any_guess)
        yield Operation(
            f"{game}.win_chance",
            "The chance that a guess is right while this card shows.",
            (_card_field("card"), guess),
            compare.NUMBER,
            lambda *spec, **values: rational(win_chance(*spec, **values)),
            compare.DIRECT,
        )


def _right_guess(chance: Fraction, multiplier: Fraction) -> str:
    """A long round's fraction has more digits than anyone would read, or than `str` will write."""
    is_short = max(multiplier.as_integer_ratio()) < _LONGEST_TOLD
    shown = multiplier if is_short else f"about {decimal_text(multiplier)}"
    return f"at a chance of {chance}; the multiplier is {shown}"


def _card_field(name: str, about: str = "") -> Field:
    return Field(
        name,
        TEXT,
        lambda spec, value, _: read_card(spec, value, name),
        lambda choose, *_: any_of(choose, DECK),
        compare.TEXT,
        about=about,
    )
