"""Money: from a price to the multiplier, and from that and a stake to the payout."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

from oracle._core.arithmetics import BINARY64, FRACTIONS
from oracle._core.errors import InvalidInput
from oracle._core.formula import Formula, Step
from oracle._core.numbers import decimal_text
from oracle._core.rounding import Rounding
from oracle._rules.compare import DIRECT, Tolerance
from oracle._rules.operation import Answer, flags_where, rational

_MAX_RUNNING_BITS = 8_000
_SCALED = Formula("amount * scale", Step("*", ("amount", "scale")))

Variables: TypeAlias = Mapping[str, Fraction | int]
"""What a bet gives to the spec's formulas, by name."""


class Amount(NamedTuple):
    """The rule for a multiplier or a payout: its formula, then `min`, `max` and `round`."""

    max: Fraction | None = None
    round: Rounding | None = None
    min: Fraction | None = None
    formula: Formula | None = None
    """None for the plain price, or the plain stake × multiplier, in exact arithmetic."""
    scales_in_doubles: bool = False
    """Whether the amount is scaled as a double to be rounded, as in Math.floor(x * 100)."""

    @property
    def tolerance(self) -> Tolerance | None:
        return None if self.round else DIRECT


class Money(NamedTuple):
    """A multiplier or a payout, within its rule's bounds."""

    rule: Amount
    unrounded: Fraction
    capped: bool
    unscaled: Fraction | None = None
    """What `unrounded` was before it was scaled as a double, where it was."""

    @property
    def value(self) -> Fraction:
        if self.rule.round is None:
            return self.unrounded
        return _rounded(self.rule.round, *self.unrounded.as_integer_ratio())

    @property
    def is_tie(self) -> bool:
        return self.rule.round is not None and self.rule.round.is_tie(self.unrounded)

    @property
    def text(self) -> str:
        if self.rule.round and self.unrounded:
            return self.rule.round.text(self.unrounded)
        return decimal_text(self.unrounded)

    def answer(self) -> Answer:
        trace = dict(rational(self.unrounded).trace)
        if self.rule.round:
            trace["unrounded"] = decimal_text(self.unrounded)
        return Answer(self.text, trace, flags_where(rounding_tie=self.is_tie, cap=self.capped))


@lru_cache(maxsize=1 << 10)
def _rounded(rounding: Rounding, numerator: int, denominator: int) -> Fraction:
    """A game has few multipliers, and an audit asks for each again and again."""
    return rounding(Fraction(numerator, denominator))


def finish(rule: Amount, amount: Fraction) -> Money:
    """The amount within the rule's bounds. A loss stays 0, whatever the least amount is."""
    bounded = max(amount, rule.min) if amount and rule.min else amount
    if rule.max is not None:
        bounded = min(bounded, rule.max)
    return Money(rule, bounded, capped=bounded != amount)


class Survival(NamedTuple):
    """One pick of a bet that must survive them all: `safe` of the `left` choices do."""

    safe: Fraction | int
    left: int


class PerPick(NamedTuple):
    """A house's way to build the fair multiplier as a running product, one pick at a time."""

    start: Formula
    formula: Formula | None
    """None for running ÷ chance, in exact arithmetic."""
    chance: Rounding | None
    running: Rounding | None


class MoneyRules(NamedTuple):
    """A spec's `multiplier` and `payout` sections."""

    multiplier: Amount = Amount()
    payout: Amount = Amount()
    pays_rounded_multiplier: bool = False
    in_doubles: bool = False
    per_pick: PerPick | None = None

    def names(self) -> set[str]:
        """The variables and operators that its formulas use."""
        steps = (self.per_pick.start, self.per_pick.formula) if self.per_pick else ()
        formulas = (self.multiplier.formula, self.payout.formula, *steps)
        return {part for formula in formulas if formula for part in formula.parts()}

    def multiplier_of(self, price: Fraction, variables: Variables) -> Money:
        """The multiplier of a win at this price, which a formula replaces."""
        if self.multiplier.formula is None or not price:
            return finish(self.multiplier, price)
        return self._by_formula(self.multiplier, self.multiplier.formula, variables)

    def factor(self, multiplier: Money) -> Fraction:
        """The multiplier as the stake meets it."""
        if self.pays_rounded_multiplier:
            return multiplier.value
        return multiplier.unrounded if multiplier.unscaled is None else multiplier.unscaled

    def payout_of(self, stake: Fraction, multiplier: Money, variables: Variables) -> Money:
        factor = self.factor(multiplier)
        if self.payout.formula is None or not multiplier.unrounded:
            return finish(self.payout, stake * factor)
        given = {**variables, "stake": stake, "multiplier": factor}
        return self._by_formula(self.payout, self.payout.formula, given)

    def fair_by_picks(self, picks: Iterable[Survival], variables: Variables) -> Fraction:
        """The multiplier before the edge, as `per_pick` builds it."""
        rule = self.per_pick
        assert rule
        running = self._value(rule.start, variables)
        for safe, left in picks:
            chance = Fraction(safe, left)
            if rule.chance:
                chance = rule.chance(chance)
            if chance == 0:
                raise InvalidInput("the spec rounds the chance of surviving a pick to 0")
            if rule.formula:
                step = {"running": running, "safe": safe, "left": left, "chance": chance}
                running = self._value(rule.formula, {**variables, **step})
                size = max(abs(running.numerator), running.denominator)
                if size.bit_length() > _MAX_RUNNING_BITS:
                    raise InvalidInput(f"{rule.formula.text} grows without bound from pick to pick")
            else:
                running /= chance
            if rule.running:
                running = rule.running(running)
        return running

    def _by_formula(self, rule: Amount, formula: Formula, variables: Variables) -> Money:
        amount = self._value(formula, variables)
        if amount < 0:
            raise InvalidInput(f"{formula.text} gives less than 0 for this bet")
        money = finish(rule, amount)
        if not (rule.round and rule.scales_in_doubles):
            return money
        scale = Fraction(10) ** rule.round.places_for(amount)
        scaled = finish(rule, self._value(_SCALED, {"amount": amount, "scale": scale}) / scale)
        return Money(rule, scaled.unrounded, scaled.capped, unscaled=money.unrounded)

    def _value(self, formula: Formula, variables: Variables) -> Fraction:
        number = float if self.in_doubles else Fraction
        try:
            evaluate = _compiled(formula, tuple(variables), self.in_doubles)
            return Fraction(evaluate([number(each) for each in variables.values()]))
        except (ArithmeticError, ValueError):
            raise InvalidInput(f"{formula.text} has no value for this bet") from None


@lru_cache(maxsize=256)
def _compiled(
    formula: Formula, names: tuple[str, ...], in_doubles: bool
) -> Callable[[Sequence[Any]], Any]:
    return formula.compile(BINARY64 if in_doubles else FRACTIONS, names, {})
