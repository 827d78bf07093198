"""Paying by a table, step by step."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from oracle._families.draws.pay.model import BetModel
from oracle._families.draws.round_model import Input
from oracle._faults.model import text


class TableModel(BetModel):
    def picks(self, given: Input) -> Any:
        return self.value(given[self.pay.picks])

    def row(self, given: Input) -> Mapping[Any, Fraction]:
        pay, path = self.pay, []
        for name in pay.by:
            if pay.of == "hits" and name == pay.picks:
                path.append(
                    len(self.chosen(given, name, range(1, 10**6), self.supply(self.urn(given))))
                )
            else:
                path.append(self.option(name, given))
        self.require("bet" if pay.of == "hits" else "row", tuple(path) in pay.rows)
        row: Mapping[Any, Fraction] = pay.rows[tuple(path)]
        scale = 10**self.spec.draw.outcomes.decimals
        if scale == 1 or pay.of in ("hits", "pattern"):
            return row

        def value(units: Any) -> Any:
            return tuple(map(value, units)) if isinstance(units, tuple) else Fraction(units, scale)

        return {value(units): cell for units, cell in row.items()}

    def cell_key(self, outcome: Any, given: Input) -> Any:
        if self.pay.of == "hits":
            picks = self.picks(given)
            return sum(
                value in picks for value in (outcome if isinstance(outcome, list) else [outcome])
            )
        return self.measure(self.pay.measure, outcome) if isinstance(outcome, list) else outcome

    def won(self, outcome: Any, given: Input) -> Fraction:
        return self.row(given).get(self.cell_key(outcome, given), Fraction(0))

    def answer_multiplier(self, **given: Any) -> str:
        return text(self.shown_multiplier(self.won(self.read_outcome(given), given)))

    def answer_rtp(self, **given: Any) -> str:
        urn, row = self.urn(given), self.row(given)
        if self.pay.of == "hits":
            chances: Mapping[Any, Fraction] = {
                k: self.hit_chance(urn, self.picks(given), k) for k in row
            }
        else:
            chances = self.spread(urn, self.pay.measure)
        return text(sum((p * self.factor(row[key]) for key, p in chances.items()), Fraction(0)))
