"""The bets of the card games, for the par sheet."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from oracle._families.hands.plan import HandPlan
from oracle._par.book import BetBook
from oracle._par.figures import Bounds
from oracle._rules.draws.bias import unevenness
from oracle._rules.fields import Values, read_fields
from oracle._rules.hands.blackjack import MAIN
from oracle._rules.hands.cards import DECK
from oracle._rules.hands.hilo import Hilo
from oracle._rules.hands.play import HandPlay
from oracle._rules.hands.spec import Payoff
from oracle._rules.money import Amount

_MOST_BLACKJACK_CARDS = 3 * 22
"""Two hands and the dealer's, none of which goes on from 21."""


class HandBook(BetBook):
    play: HandPlay

    def __init__(self, plan: HandPlan[Any], stake: Fraction | None) -> None:
        super().__init__(plan.spec, stake)
        self.plan, self.spec = plan, plan.spec

    def listed(self) -> Sequence[Values]:
        return self.plan.priced()

    def published(self) -> Iterator[Values]:
        fields = self.play.priced_fields
        return (read_fields(self.spec, fields, bet, "a bet") for bet in self.listed())

    def notes(self) -> Iterator[str]:
        return iter(self.spec.rules.payoff_notes)

    def terms(self, bet: Values) -> Values:
        return {name: list(each) if type(each) is tuple else each for name, each in bet.items()}

    def payoffs(self, bet: Values) -> Sequence[Payoff]:
        return [
            each._replace(returned=self.pays(self.play.priced_at(each.returned), bet))
            for each in self.spec.rules.payoffs(bet)
        ]

    def true_return(self, bet: Values) -> Bounds:
        low, high = self.unevenness(bet)
        payoffs = self.payoffs(bet)
        paid = sum((each.chance * each.returned for each in payoffs), Fraction(0))
        added = self.play.further_stakes(bet)
        return low * paid - high * added, high * paid - low * added

    def unevenness(self, bet: Values) -> Bounds:
        """Every event's true chance lies between its ideal chance times these two."""
        return unevenness(self.spec.picker, self.spec.largest_urn)


class BestPlayBook(HandBook):
    """A game whose figures take the best play, which is chosen before the payout's rules apply."""

    def played_bets(self) -> Iterable[Values]:
        return self.published()

    def other_bets(self) -> Iterator[str]:
        if self._payout_changes_prizes:
            yield "other ways to play, which may return more, as the payout changes the prizes"

    def notes(self) -> Iterator[str]:
        yield from super().notes()
        if self._payout_changes_prizes:
            yield (
                "The play is the best for the multipliers. At this stake the payout changes the "
                "prizes, so another play may return more."
            )

    @property
    def _payout_changes_prizes(self) -> bool:
        return self.stake is not None and any(
            self.pays(prize, bet) != self.play.factor(prize)
            for bet in self.played_bets()
            for _, prize in self.play.prizes(bet)
        )


class BlackjackBook(BestPlayBook):
    def played_bets(self) -> Iterable[Values]:
        return (bet for bet in self.plan.priced() if bet["spot"] == MAIN)

    def listed(self) -> Sequence[Values]:
        return self.plan.bets()  # with the main bet, even where that has no return

    def notes(self) -> Iterator[str]:
        yield (
            "The main bet takes the best play, and its figures are for each unit of the first "
            "stake. Its return is 1 plus the mean profit. Its prizes are all that comes back, "
            "doubles and splits included."
        )
        yield from super().notes()

    def unevenness(self, bet: Values) -> Bounds:
        urn = self.spec.largest_urn
        if bet["spot"] == MAIN:
            urn = replace(urn, rows=math.ceil(_MOST_BLACKJACK_CARDS / urn.count))
        return unevenness(self.spec.picker, urn)


class HiloBook(HandBook):
    @property
    def _rules(self) -> Hilo:
        assert isinstance(self.spec.rules, Hilo)
        return self.spec.rules

    def notes(self) -> Iterator[str]:
        yield "Each bet is one guess and a cash-out. The suit of the start card changes nothing."
        if not any(self.other_bets()):
            yield "The edge is taken once, so a round of more guesses has the same return."

    def other_bets(self) -> Iterator[str]:
        money, why = self.spec.money, None
        if not self._rules.takes_edge_once and self._rules.return_to_player != 1:
            why = "the edge is taken at each guess"
        elif not self.spec.picker.repeats:
            why = "the cards that were turned change the chances"
        elif money.multiplier.min or money.multiplier.max or money.pays_rounded_multiplier:
            why = "the multiplier is bounded or rounded"
        elif money.in_doubles or (self.stake and money.payout != Amount()):
            why = "the amounts are bounded or rounded"
        if why and self._rules.most_turned != 1:
            yield f"rounds of several guesses, which have other returns, as {why}"

    def true_return(self, bet: Values) -> Bounds:
        (guess,), (won, _) = bet["actions"], self.payoffs(bet)
        right = [card for card in DECK if self._rules.is_right(guess, bet["start"], card)]
        one_card = self.spec.draw.odds({}).step(0)
        ((low, high),) = one_card.true(lambda odds: [odds.hits(right).get(1, Fraction(0))])
        return low * won.returned, high * won.returned
