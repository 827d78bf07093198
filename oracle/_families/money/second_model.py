"""Money, step by step: a house's formulas for the multiplier and the payout."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any, TypeAlias, TypeVar

from oracle._core.arithmetics import native
from oracle._core.formula import Formula
from oracle._core.rounding import Rounding
from oracle._faults.numbers import text
from oracle._faults.second_model import Rejected, SecondModel
from oracle._rules.money import Amount, MoneyRules
from oracle._rules.spec import Spec

S = TypeVar("S", bound=Spec)
Numbers: TypeAlias = Mapping[str, Any]


@lru_cache(maxsize=64)
def _compiled(formula: Formula, names: tuple[str, ...], number: type) -> Any:
    return formula.compile(native(number), names, {})


class MoneyModel(SecondModel[S]):
    """A subclass sets `money`. `numbers` are a bet's variables, by name."""

    money: MoneyRules

    def stake(self, stake: str) -> Fraction:
        self.require("stake", Fraction(stake) >= 0)
        return Fraction(stake)

    def capped(self, value: Fraction, rule: Amount) -> Fraction:
        value = rule.min if rule.min and 0 < value < rule.min else value
        return value if rule.max is None else min(value, rule.max)

    def payout_rule(self, rule: Amount) -> Amount:
        return rule

    def pays(self, stake: Fraction, factor: Fraction, rule: Amount) -> str:
        return text(self.paid(stake, factor, self.payout_rule(rule)))

    def paid(self, stake: Fraction, factor: Fraction, rule: Amount) -> Fraction:
        return self.rounded(self.capped(stake * factor, rule), rule.round)

    def formula_value(self, formula: Formula, numbers: Numbers) -> Fraction:
        number = float if self.money.in_doubles else Fraction
        evaluate = _compiled(formula, tuple(numbers), number)
        try:
            return Fraction(evaluate([number(each) for each in numbers.values()]))
        except (ArithmeticError, ValueError):
            raise Rejected("formula") from None

    def amount(self, rule: Amount, plain: Fraction, numbers: Numbers) -> Fraction:
        value = self.formula_value(rule.formula, numbers) if rule.formula else plain
        self.require("formula", value >= 0)
        return value

    def scaled(self, value: Fraction, rule: Amount) -> Fraction:
        """The value as Math.floor(x * 100) / 100 meets it, where the product is a double."""
        if not (rule.round and rule.scales_in_doubles):
            return value
        scale = self.scale_of(value, rule.round)
        return Fraction(float(value) * float(scale)) / scale

    def pick_rounding(self) -> Rounding | None:
        return self.money.per_pick.chance if self.money.per_pick else None

    def running_product(self, picks: Sequence[tuple[Fraction, int]], numbers: Numbers) -> Fraction:
        """The fair multiplier, from each pick's chance and the number of choices that it had."""
        rule = self.money.per_pick
        running = self.formula_value(rule.start, numbers) if rule else Fraction(1)
        for exact, left in picks:
            chance = self.rounded(exact, self.pick_rounding())
            self.require("formula", chance > 0)
            if rule and rule.formula:
                step = {"running": running, "safe": exact * left, "left": left, "chance": chance}
                running = self.formula_value(rule.formula, {**numbers, **step})
            else:
                running /= chance
            running = self.rounded(running, rule.running if rule else None)
        return running

    def raw_multiplier(self, price: Fraction, numbers: Numbers) -> Fraction:
        """The multiplier before its bounds and rounding."""
        return self.amount(self.money.multiplier, price, numbers) if price else price

    def shown_multiplier(self, raw: Fraction) -> Fraction:
        rule = self.money.multiplier
        return self.rounded(self.capped(self.scaled(raw, rule), rule), rule.round)

    def paying_multiplier(self, raw: Fraction) -> Fraction:
        """The multiplier that the stake meets."""
        if self.money.pays_rounded_multiplier:
            return self.shown_multiplier(raw)
        return self.capped(raw, self.money.multiplier)

    def settled(self, stake: Fraction, raw: Fraction, numbers: Numbers) -> str:
        """The payout. A formula's result goes on as a factor, so that every fault can follow."""
        factor, rule = self.paying_multiplier(raw), self.money.payout
        if rule.formula and raw:
            given = {**numbers, "stake": stake, "multiplier": factor}
            amount = self.scaled(self.amount(rule, stake * factor, given), rule)
            stake = stake or Fraction(1)
            factor = amount / stake
        return self.pays(stake, factor, rule)
