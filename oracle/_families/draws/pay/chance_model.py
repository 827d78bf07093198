"""Paying by the chance of what was backed, step by step."""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import Any

from oracle._families.draws.pay.model import BetModel
from oracle._families.draws.round_model import Input
from oracle._faults.model import text
from oracle._rules.draws.urn import Urn


class ChanceModel(BetModel):
    def on_grid(self, given: str) -> Fraction:
        number, pay = Fraction(given), self.pay
        self.require("bet", pay.least <= number <= pay.most and number % pay.step == 0)
        return number

    def side_wins(self, outcome: Fraction, side: str, target: Fraction) -> bool:
        return (
            bool(self.pay.tie_wins) if outcome == target else (outcome > target) == (side == "over")
        )

    def in_band(self, outcome: Fraction, lower: Fraction, upper: Fraction) -> bool:
        return lower <= outcome < upper

    def is_outside(self, given: Input) -> bool:
        return bool(given.get("outside", False))

    def steps_win(self, outcome: Fraction, steps: int) -> bool:
        return outcome >= steps

    def picks_win(self, rows: Sequence[Any], picks: Sequence[Any]) -> bool:
        pairs = zip(picks, rows, strict=False)
        return all((pick in row) == self.pay.drawn_are_safe for pick, row in pairs)

    def picks(self, given: Input) -> Any:
        urn = self.urn(given)
        sizes = range(1, (urn.rows or urn.size) + 1)
        return self.chosen(given, self.pay.name, sizes, self.supply(urn), distinct=not urn.rows)

    def test(self, given: Input) -> Callable[[Any], bool]:
        """Whether an outcome wins this bet."""
        pay, urn, kind = self.pay, self.urn(given), self.spec.draw.outcomes.kind
        if pay.backs == "side":
            side, target = given["side"], self.on_grid(given["target"])
            self.require("bet", side in pay.sides)
            return lambda outcome: self.side_wins(outcome, side, target)
        if pay.backs == "band":
            lower, upper = self.on_grid(given["lower"]), self.on_grid(given["upper"])
            self.require("bet", lower < upper)
            return lambda outcome: self.in_band(outcome, lower, upper) != self.is_outside(given)
        if pay.backs == "steps":
            self.require("bet", given[pay.name] > 0)
            return lambda outcome: self.steps_win(outcome, given[pay.name])
        if pay.backs == "picks":
            picks = self.picks(given)
            return lambda outcome: self.picks_win(
                outcome if urn.rows else [outcome] * len(picks), picks
            )
        listed = {pay.name: [given[pay.name]]} if pay.backs == "one" else given
        backed = self.chosen(listed, pay.name, pay.sizes or range(1, 1_001), self.spread(urn, kind))
        return lambda outcome: outcome in backed

    def chance(self, given: Input) -> Fraction:
        urn, pay, outcomes, wins = (
            self.urn(given),
            self.pay,
            self.spec.draw.outcomes,
            self.test(given),
        )
        if pay.backs == "picks":
            picks, safe = self.picks(given), pay.drawn_are_safe
            if not urn.rows:
                hits = len(picks) * safe
                return self.hit_chance(urn, picks, hits) if hits <= urn.count else Fraction(0)
            misses = (self.hit_chance(urn, [pick], 0) for pick in picks)
            return math.prod((1 - miss if safe else miss for miss in misses), start=Fraction(1))
        if outcomes.kind == "one" and not outcomes.labels and pay.backs in ("side", "band"):
            return self._share_by_stretches(urn, given, wins)
        return sum(
            (p for value, p in self.spread(urn, outcomes.kind).items() if wins(value)), Fraction(0)
        )

    def _share_by_stretches(self, urn: Urn, given: Input, wins: Callable[[Any], bool]) -> Fraction:
        """The result changes only beside one of the bet's numbers, so one roll stands for many."""
        outcomes = self.spec.draw.outcomes
        scale = 10**outcomes.decimals
        marks = (
            Fraction(given[name]) * scale for name in ("target", "lower", "upper") if name in given
        )
        cuts = {math.floor(mark) - outcomes.first + step for mark in marks for step in (0, 1)}
        ends = sorted({0, urn.size, *(cut for cut in cuts if 0 < cut < urn.size)})
        won = (b - a for a, b in pairwise(ends) if wins(Fraction(outcomes.first + a, scale)))
        return Fraction(sum(won), urn.size)

    def rtp(self) -> Fraction:
        return Fraction(self.pay.rtp)

    def out_of(self, urn: Urn) -> int:
        return int(self.pay.out_of or urn.size)

    def price(self, given: Input) -> Fraction:
        chance, urn = self.chance(given), self.urn(given)
        self.require("bet", 0 < chance < 1)
        if self.pay.fixed:
            return self.fixed_price(given)
        return self.rtp() * self.out_of(urn) / (chance * urn.size)

    def fixed_price(self, given: Input) -> Fraction:
        table, backed = self.pay.fixed, given[self.pay.name]
        backed = backed if self.pay.backs == "steps" else self.value(backed)
        level = len(backed) if isinstance(backed, list) else backed
        if self.pay.backs == "one" and self.spec.draw.outcomes.decimals:
            level *= 10**self.spec.draw.outcomes.decimals
        price = table.rows.get(tuple(self.option(name, given) for name in table.by), {}).get(level)
        self.require("bet", bool(price))
        return Fraction(price)

    def won(self, outcome: Any, given: Input) -> Fraction:
        return self.price(given) * self.test(given)(outcome)

    def answer_multiplier(self, **given: Any) -> str:
        return text(self.shown_multiplier(self.price(given)))

    def answer_win_chance(self, **given: Any) -> str:
        self.price(given)
        return text(self.chance(given))

    def answer_rtp(self, **given: Any) -> str:
        return text(self.factor(self.price(given)) * self.chance(given))
