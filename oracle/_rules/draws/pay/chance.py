"""Paying on what was backed: RTP ÷ its chance, or a fixed price."""

from abc import abstractmethod
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache, partial
from typing import Any

from oracle._core.document import Entry
from oracle._core.errors import InvalidInput
from oracle._core.numbers import read_amount, read_count, read_share
from oracle._rules.choices import Option, combinations
from oracle._rules.draws.draw import Draw
from oracle._rules.draws.odds import Odds
from oracle._rules.draws.outcomes import SINGLE
from oracle._rules.draws.pay.base import Pay, Prize
from oracle._rules.draws.pay.rows import Rows
from oracle._rules.fields import Values
from oracle._specs.fields import read_name


class ChancePay(Pay):
    """A subclass says what can be backed: its fields, when it wins, and the chance of that."""

    keys: tuple[str, ...] = ()
    """Those of the `pay` section that are its own."""

    def __init__(self, entry: Entry, draw: Draw) -> None:
        super().__init__(draw)
        self.backs = entry["backs"].choice()
        self.is_fixed = entry["kind"].choice() == "fixed"
        self.rtp = Fraction(1) if self.is_fixed else entry["rtp"].read(read_share)
        self.fixed: Rows[dict[Any, Fraction]] | None = None
        self._price = lru_cache(maxsize=1 << 12)(lambda terms: self._priced(dict(terms)))
        self.out_of = entry["out_of"].read(read_count, 2, 10**12) if entry["out_of"] else None
        """Where a house prices the winning candidates against another total than the true one."""
        if self.out_of and self.outcomes.kind != "one":
            raise entry["out_of"].error("pay.out_of needs an outcome of the kind one")

    @abstractmethod
    def wins(self, outcome: Any, bet: Values) -> bool: ...

    @abstractmethod
    def chance(self, bet: Values, odds: Odds) -> Fraction: ...

    def levels(self, values: Values) -> Mapping[Any, str]:
        """What a fixed price can depend on, such as each number of steps, with its label."""
        return {}

    def level(self, bet: Values) -> Any:
        return None

    def fix_prices(self, entry: Entry, declared: tuple[Option, ...], own_file: str) -> None:
        table = Rows[dict[Any, Fraction]](entry, {o.name: o.values for o in declared}, own_file)

        def row(given: Entry, values: Values) -> dict[Any, Fraction]:
            if not (levels := self.levels(values)):
                raise entry["kind"].error(f"backing {self.backs} cannot have fixed prices")
            cells = table.cells(given, levels, "the bet")
            return {level: cell.read(read_amount) for level, (_, cell) in cells.items() if cell}

        table.read(row)
        self.options, self.fixed = declared, table

    def price(self, bet: Values) -> Fraction:
        return self._price(tuple(bet.items()))

    def _priced(self, bet: Values) -> Fraction:
        odds = self.draw.odds(bet)
        chance = self.chance(bet, odds)
        if not 0 < chance < 1:
            raise InvalidInput(
                f"this bet would {'always' if chance else 'never'} win, so it is not offered"
            )
        if self.fixed:
            row = self.fixed.at(tuple(bet[name] for name in self.fixed.by))
            if not row.get(self.level(bet)):
                raise InvalidInput("the spec's pay.table has no price for this bet")
            return row[self.level(bet)]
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
