"""Certain bounds on a price over a whole stretch of bets, without going through them.

An interval would lose that a multiplier and its odds grow together. So a value is held between two
straight lines over the stretch, and the ratio of two such values is extreme at one of its ends.
"""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import TypeAlias

from oracle._core.arithmetics import FRACTIONS, Undecided, intervals
from oracle._core.formula import Arithmetic, Formula
from oracle._core.rounding import Rounding
from oracle._rules.money import Amount, MoneyRules

Line: TypeAlias = tuple[Fraction, Fraction]
"""A straight line, as its heights at the first bet of the stretch and at the last."""

_ONE_DOUBLE = Fraction(1, 2**52)
"""Twice the share of a value that rounding to a double can move it by."""
_INTERVALS = intervals(FRACTIONS).operators


@dataclass(frozen=True)
class Enclosure:
    """A value that lies between two lines at every bet of a stretch."""

    low: Line
    high: Line
    denominator: int | None = None
    """A number whose product with the value is always whole, where one is known."""

    @classmethod
    def rising(cls, first: Fraction, last: Fraction, denominator: int | None = None) -> "Enclosure":
        """The value that the stretch runs along. All enclosures that meet must share it."""
        return cls((first, last), (first, last), denominator)

    @classmethod
    def between(cls, one: Fraction | int, other: Fraction | int) -> "Enclosure":
        least, most = sorted((Fraction(one), Fraction(other)))
        return cls((least, least), (most, most), least.denominator if least == most else None)

    @classmethod
    def constant(cls, value: Fraction | int) -> "Enclosure":
        return cls.between(value, value)

    @property
    def interval(self) -> tuple[Fraction, Fraction]:
        return min(self.low), max(self.high)

    def plus(self, other: "Enclosure") -> "Enclosure":
        low, high = _added(self.low, other.low), _added(self.high, other.high)
        return Enclosure(low, high, _common_denominator(self, other))

    def scaled(self, by: Fraction | int) -> "Enclosure":
        low, high = ((first * by, last * by) for first, last in (self.low, self.high))
        denominator = Fraction(by, self.denominator).denominator if self.denominator else None
        return Enclosure(low, high, denominator) if by >= 0 else Enclosure(high, low, denominator)

    def times(self, other: "Enclosure") -> "Enclosure":
        for fixed, varying in ((self, other), (other, self)):
            least, most = fixed.interval
            if least == most:
                return varying.scaled(least)
            is_level = fixed.low[0] == fixed.low[1] and fixed.high[0] == fixed.high[1]
            if is_level and least >= 0 and min(varying.low) >= 0:
                return Enclosure(varying.scaled(least).low, varying.scaled(most).high)
        return Enclosure.between(*_INTERVALS["*"](self.interval, other.interval))

    def over(self, other: "Enclosure") -> "Enclosure":
        one = Fraction(1), Fraction(1)
        return self.times(Enclosure.between(*_INTERVALS["/"](one, other.interval)))

    def at_most(self, other: "Enclosure") -> "Enclosure":
        """The lesser of the two. The lower of two lines never sags below its chord."""
        low = min(self.low[0], other.low[0]), min(self.low[1], other.low[1])
        return Enclosure(low, min(self.high, other.high, key=sum), _common_denominator(self, other))

    def at_least(self, other: "Enclosure") -> "Enclosure":
        return self.scaled(-1).at_most(other.scaled(-1)).scaled(-1)

    def floor(self) -> "Enclosure":
        least, most = map(math.floor, self.interval)
        if least == most:
            return Enclosure.constant(least)
        lost = 1 - Fraction(1, self.denominator) if self.denominator else Fraction(1)
        return Enclosure(_added(self.low, (-lost, -lost)), self.high, 1)

    def ceil(self) -> "Enclosure":
        return self.scaled(-1).floor().scaled(-1)

    def rounded(self, rule: Rounding) -> "Enclosure":
        least, most = self.interval
        if least == most or least <= 0 or rule.places_for(least) != rule.places_for(most):
            return Enclosure.between(rule(least), rule(most))
        scale = Fraction(10) ** rule.places_for(least)
        units, half = self.scaled(scale), Enclosure.constant(Fraction(1, 2))
        if units.denominator == 1:
            return self
        if rule.mode in ("floor", "ceiling"):
            return (units.floor() if rule.mode == "floor" else units.ceil()).scaled(1 / scale)
        ties_down, ties_up = units.plus(half.scaled(-1)).ceil(), units.plus(half).floor()
        return ties_down.hull(ties_up).scaled(1 / scale)

    def hull(self, other: "Enclosure") -> "Enclosure":
        """What holds either value."""
        return replace(self.at_most(other), high=self.at_least(other).high)

    def widened(self, share: Fraction) -> "Enclosure":
        """With room for an error of this share of the value."""
        first, last = (share * max(abs(self.low[end]), abs(self.high[end])) for end in (0, 1))
        return Enclosure(_added(self.low, (-first, -last)), _added(self.high, (first, last)))

    def as_double(self) -> "Enclosure":
        least, most = self.interval
        if least == most:
            return Enclosure.constant(Fraction(float(least)))
        return self.widened(_ONE_DOUBLE)

    def ratio_to(self, other: "Enclosure") -> tuple[Fraction, Fraction]:
        """Bounds on this value divided by the other, bet by bet."""
        if min(self.low) < 0 or min(other.low) <= 0:
            raise Undecided
        least = min(self.low[end] / other.high[end] for end in (0, 1))
        return least, max(self.high[end] / other.low[end] for end in (0, 1))


def _added(one: Line, other: Line) -> Line:
    return one[0] + other[0], one[1] + other[1]


def _common_denominator(one: Enclosure, other: Enclosure) -> int | None:
    return (
        math.lcm(one.denominator, other.denominator)
        if one.denominator and other.denominator
        else None
    )


_OPERATORS: dict[str, Callable[..., Enclosure]] = {
    "+": Enclosure.plus,
    "-": lambda a, b: a.plus(b.scaled(-1)),
    "*": Enclosure.times,
    "/": Enclosure.over,
    "%": lambda a, b: Enclosure.between(*_INTERVALS["%"](a.interval, b.interval)),
    "min": Enclosure.at_most,
    "max": Enclosure.at_least,
    "floor": Enclosure.floor,
    "ceil": Enclosure.ceil,
}


def _then_as_double(step: Callable[..., Enclosure]) -> Callable[..., Enclosure]:
    return lambda *operands: step(*operands).as_double()


_EXACT = Arithmetic(Enclosure.constant, _OPERATORS)
_DOUBLES = Arithmetic(
    _then_as_double(Enclosure.constant),
    {name: _then_as_double(step) for name, step in _OPERATORS.items()},
)


def enclosed_pay(
    money: MoneyRules,
    price: Enclosure,
    variables: Mapping[str, Enclosure],
    stake: Fraction | None,
) -> Enclosure:
    """What a win pays for each unit: the multiplier as a stake meets it, or this stake's payout.

    It raises ArithmeticError where the stretch is too wide to say.
    """

    def value(formula: Formula, given: Mapping[str, Enclosure]) -> Enclosure:
        numbers = [each.as_double() if money.in_doubles else each for each in given.values()]
        evaluate = formula.compile(_DOUBLES if money.in_doubles else _EXACT, list(given), {})
        result: Enclosure = evaluate(numbers)
        return result

    rule = money.multiplier
    amount = value(rule.formula, variables) if rule.formula else price
    factor = _finished(rule, amount, is_rounded=money.pays_rounded_multiplier)
    if stake is None:
        return factor
    paid = factor.scaled(stake)
    if money.payout.formula:
        given = {**variables, "stake": Enclosure.constant(stake), "multiplier": factor}
        paid = value(money.payout.formula, given)
    return _finished(money.payout, paid, is_rounded=True).scaled(1 / stake)


def _finished(rule: Amount, amount: Enclosure, *, is_rounded: bool) -> Enclosure:
    if min(amount.low) <= 0:  # an amount of 0 is a loss, to which no bound applies
        raise Undecided
    if is_rounded and rule.scales_in_doubles:
        amount = amount.widened(2 * _ONE_DOUBLE)  # the scale is a double, and so is the product
    if rule.min:
        amount = amount.at_least(Enclosure.constant(rule.min))
    if rule.max is not None:
        amount = amount.at_most(Enclosure.constant(rule.max))
    return amount.rounded(rule.round) if rule.round and is_rounded else amount
