"""How one file's cells are read, whichever spec they are held to."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from decimal import Decimal
from functools import lru_cache
from typing import Any

from oracle._audit.chain_walks import Walks
from oracle._audit.precision import EXACT, Precision, precision_of, precision_of_cut, written_places
from oracle._audit.reading.formats import Rule, built_in_formats
from oracle._audit.reading.plain import Cells
from oracle._audit.reading.source import Source
from oracle._audit.revealed import Revealed
from oracle._audit.values import Numbers, currency_in, is_blank
from oracle._core.errors import InvalidInput

_DECIMALS = ("stake", "payout", "outcome", "target", "multiplier", "lower", "upper")
_LONGEST_CURRENCY = 20
_AS_IN_JSON = Numbers(["0.5"], None)


def numbers_of(source: Source) -> Numbers:
    if source.format and source.delimiter is None:
        decimals = (cells.get("stake") for cells in source.sample[:100])
        if all(isinstance(cell, str | None) and "," not in (cell or "") for cell in decimals):
            return _AS_IN_JSON
    cells = (row.get(name) for row in source.sample for name in _DECIMALS)
    return Numbers(cells, source.delimiter)


def currency_of(cells: Cells) -> str | None:
    named, stake = cells.get("currency"), cells.get("stake")
    if isinstance(named, str) and (currency := _currency(named)):
        return currency
    return _currency(currency_in(stake) or "") if isinstance(stake, str) else None


@lru_cache(maxsize=256)
def _currency(written: str) -> str | None:
    named = written.strip()[:_LONGEST_CURRENCY]
    if is_blank(named):
        return None
    return named.lower() if named.isalpha() else named


@dataclass
class Setting:
    source: Source
    rule: Rule | None
    numbers: Numbers
    revealed: Revealed
    most_kept: int
    walks: Walks
    sample: Sequence[Cells] = ()
    """The first rows of one game."""
    _precisions: dict[tuple[str, str | None], Precision] = field(default_factory=dict)

    def has(self, name: str) -> bool:
        """Whether the file has this column, so that a row without it has a blank."""
        return name in (self.rule.fields if self.rule else self.source.found)

    def has_single_numbers(self, name: str) -> bool:
        """Whether a column of lists has one number in each cell, and nothing says what it means."""
        if self.rule or name in self.source.columns.mapped:
            return False
        cells = [cell for row in self.sample if not is_blank(cell := row.get(name))]
        return bool(cells) and all(
            isinstance(cell, str) and cell.strip().isdecimal() and len(cell) < 10 for cell in cells
        )

    def _stated(self, name: str) -> Precision | None:
        return self.rule.precision.get(name) if self.rule else None

    def precision(self, name: str, currency: str | None = None) -> Precision:
        """Amounts in each currency are a column of their own."""
        if (name, currency) not in self._precisions:
            self._precisions[name, currency] = self._precision(name, currency)
        return self._precisions[name, currency]

    def _precision(self, name: str, currency: str | None) -> Precision:
        stated, source = self._stated(name), self.source
        if stated == EXACT and source.delimiter and source.format in built_in_formats():
            # These formats are JSON, so a table of one may have lost digits in a spreadsheet.
            inferred = self._inferred(name, currency)
            return inferred if inferred.digits else stated
        return stated or self._inferred(name, currency)

    def precision_of_lists(self, name: str) -> Precision:
        """Of the numbers in a column of lists. In a format, they may be as its multipliers are."""
        if self.rule and self._stated("multiplier"):
            return self.precision("multiplier")
        cells = [row.get(name) for row in self.sample]
        lists = (re.split(r"[][\s,;|]+", each) if type(each) is str else each for each in cells)
        items = [{name: each} for held in lists if type(held) is list for each in held if each]
        return precision_of(self.column(name, items or [{}]))

    def cut_precision(self, places: int) -> Precision:
        """Of outcomes that the spec cuts to these places."""
        key = f"outcome at {places}", None
        if key not in self._precisions:
            stated = self._stated("outcome")
            self._precisions[key] = stated or precision_of_cut(self.column("outcome"), places)
        return self._precisions[key]

    def _inferred(self, name: str, currency: str | None) -> Precision:
        if name not in ("payout", "booked"):
            return precision_of(self.column(name))
        rows = [cells for cells in self.sample if currency_of(cells) == currency] or self.sample
        stakes = (written_places(each.normalize()) for each in self.column("stake", rows))
        return precision_of(self.column(name, rows), at_least=max(stakes, default=0))

    def column(self, name: str, rows: Sequence[Cells] = ()) -> list[Decimal]:
        rows = rows or self.sample
        cells = dict.fromkeys(c for row in rows if isinstance(c := row.get(name), str))
        values: list[Any] = []
        for cell in cells:
            with suppress(InvalidInput):
                values.append(self.numbers.decimal(cell, name))
        return [each for each in values if isinstance(each, Decimal)]
