"""The multiplier that the rules give a bet, or the reason why that cannot be told."""

from fractions import Fraction
from functools import lru_cache, reduce
from operator import add
from typing import NamedTuple

from oracle._audit.bet import Bet
from oracle._audit.game import Game
from oracle._audit.ledger import BetOdds
from oracle._audit.precision import is_noise
from oracle._audit.reading.plain import Cells
from oracle._audit.terms import Terms, TermsReader
from oracle._audit.values import Numbers, is_blank, text_of
from oracle._core.errors import InvalidInput
from oracle._rules.fields import Values
from oracle._rules.money import Amount, Money


class Price(NamedTuple):
    """What the rules say of one bet, or of several on one round taken together."""

    multiplier: Money
    terms: Values | None
    """None for several."""


class Pricer:
    def __init__(self, game: Game, numbers: Numbers, reader: TermsReader) -> None:
        self._game, self._play, self._reader = game, game.play, reader
        self._amount = lru_cache(1 << 10)(numbers.amount)

    def price(
        self, bet: Bet, stake: Fraction | None, paid: Fraction | None
    ) -> tuple[Price | str, BetOdds | None]:
        if bet.cells.get("parts") is not None:
            return self._price_of_parts(bet, stake)
        terms = self.terms(bet, bet.cells)
        return (
            (terms, None) if isinstance(terms, str) else (self._price(bet, terms, paid), terms.odds)
        )

    def money(self, bet: Bet, name: str) -> Fraction | None:
        cell = bet.cells.get(name)
        if is_blank(cell):
            return None
        return self._amount(cell if type(cell) is str else text_of(cell, name), name)

    def terms(self, bet: Bet, cells: Cells) -> Terms | str:
        if not self._play.has_bets:
            return f"{self._game.spec.id} does not settle bets"
        terms = bet.round if isinstance(bet.round, str) else self._reader.bet(cells, bet.round)
        for name, (value, usual) in () if isinstance(terms, str) else terms.overrides.items():
            bet.findings.overrides[name] += 1
            bet.findings.remark(bet.number, f"{name} is {value} here, and {usual} in the spec")
        return terms

    def _price(self, bet: Bet, terms: Terms, paid: Fraction | None) -> Price | str:
        if bet.outcomes and not terms.is_counted:
            first, *other = [self._play.multiplier(each, terms.values) for each in bet.outcomes]
            if other and other[0] != first:
                return "its outcome is recorded too roughly to tell whether it won"
            return Price(first, terms.values)
        claimed = self.money(bet, "multiplier") if paid is None else paid
        if self._game.steps_field and claimed:  # a win has a price, whatever the round was
            return Price(self._play.prizes(terms.values)[0][1], terms.values)
        return "no picks, to tell whether it lost" if bet.outcomes else "no outcome"

    def _price_of_parts(
        self, bet: Bet, stake: Fraction | None
    ) -> tuple[Price | str, BetOdds | None]:
        parts = bet.cells["parts"]
        if not (isinstance(parts, list) and all(isinstance(each, dict) for each in parts)):
            raise InvalidInput("parts must be a list of objects")
        terms = [t for each in parts if isinstance(t := self.terms(bet, bet.cells | each), Terms)]
        bets = [each.values for each in terms]
        if not parts or len(bets) < len(parts):
            return "it is not known what one of its parts backs", None
        stakes = [self._amount(text_of(each.get("stake"), "stake"), "stake") for each in parts]
        odds = terms[0].odds if len(terms) == 1 else self._game.joint_odds(bets, stakes)
        if not bet.outcomes:
            return "no outcome", odds
        if stake is None or not (stake or len(bets) == 1):
            return "it has no stake to share among its parts", odds
        if not is_noise(reduce(add, stakes), stake):
            return "its parts do not add up to its stake", None
        if len(bets) == 1:
            return Price(self._play.multiplier(bet.outcomes[0], bets[0]), bets[0]), odds
        pairs = zip(bets, stakes, strict=True)
        won = sum((self._play.payout(bet.outcomes[0], *pair).value for pair in pairs), Fraction(0))
        return Price(Money(Amount(), won / stake, capped=False), None), odds
