"""Paying RTP ÷ the chance of what was backed."""

from abc import abstractmethod
from fractions import Fraction
from functools import lru_cache, partial
from typing import Any

from oracle._core.errors import InvalidInput
from oracle._core.numbers import read_count, read_share
from oracle._kinds.draws.draw import Draw
from oracle._kinds.draws.odds import Odds
from oracle._kinds.draws.options import combinations, read_name
from oracle._kinds.draws.outcomes import SINGLE
from oracle._kinds.draws.pay.base import Pay, Prize
from oracle._operations.fields import Values
from oracle._specs.document import Entry


class ChancePay(Pay):
    """A subclass says what can be backed: its fields, when it wins, and the chance of that."""

    keys: tuple[str, ...] = ()
    """Those of the `pay` section that are its own."""

    def __init__(self, entry: Entry, draw: Draw) -> None:
        super().__init__(draw)
        self.backs = entry["backs"].choice()
        self.rtp = entry["rtp"].read(read_share)
        self._price = lru_cache(maxsize=1 << 12)(lambda terms: self._priced(dict(terms)))
        self.out_of = entry["out_of"].read(read_count, 2, 10**12) if entry["out_of"] else None
        """Where a house prices the winning candidates against another total than the true one."""
        if self.out_of and self.outcomes.kind != "one":
            raise entry["out_of"].error("pay.out_of needs an outcome of the kind one")

    @abstractmethod
    def wins(self, outcome: Any, bet: Values) -> bool: ...

    @abstractmethod
    def chance(self, bet: Values, odds: Odds) -> Fraction: ...

    def price(self, bet: Values) -> Fraction:
        return self._price(tuple(bet.items()))

    def _priced(self, bet: Values) -> Fraction:
        odds = self.draw.odds(bet)
        chance = self.chance(bet, odds)
        if not 0 < chance < 1:
            raise InvalidInput(
                f"this bet would {'always' if chance else 'never'} win, so it is not offered"
            )
        return self.rtp / (chance * odds.urn.size / self.out_of if self.out_of else chance)

    def multiplier(self, outcome: Any, bet: Values) -> Fraction:
        price = self.price(bet)  # a bet that is not offered is rejected, even if it loses
        return price if self.wins(outcome, bet) else Fraction(0)

    def prizes(self, bet: Values) -> list[Prize]:
        return [Prize("win", self.price(bet), partial(self.chance, bet))]

    def field_name(self, entry: Entry, usual: str) -> str:
        return read_name(entry["field"], entry["field"].choice(usual))

    def require_single(self, entry: Entry, *, numeric: bool = True) -> None:
        if self.outcomes.kind not in SINGLE or (numeric and not self.outcomes.is_numeric):
            raise entry["backs"].error(
                f"backing {self.backs} needs an outcome that is a single "
                f"{'number' if numeric else 'value'}: of the kind {', '.join(SINGLE)}"
            )
        if self.outcomes.kind != "one":  # find out now whether it can be priced
            for values in combinations(self.options):
                entry.read(lambda *_, v=values: self.draw.odds(v).tally(self.outcomes.kind))
