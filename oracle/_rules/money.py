"""Finishing a payout or a multiplier: the spec's bounds, then its rounding."""

from dataclasses import dataclass
from fractions import Fraction

from oracle._core.numbers import decimal_text
from oracle._core.rounding import Rounding
from oracle._rules.compare import DIRECT, Tolerance
from oracle._rules.operation import Answer, flags_where, rational


@dataclass(frozen=True)
class Amount:
    """How a payout or a multiplier is finished: raised to `min`, held to `max`, then rounded."""

    max: Fraction | None = None
    round: Rounding | None = None
    min: Fraction | None = None

    @property
    def tolerance(self) -> Tolerance | None:
        return None if self.round else DIRECT


@dataclass(frozen=True)
class Money:
    rule: Amount
    unrounded: Fraction
    capped: bool

    @property
    def value(self) -> Fraction:
        return self.rule.round(self.unrounded) if self.rule.round else self.unrounded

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


def finish(rule: Amount, amount: Fraction) -> Money:
    """A loss stays 0, whatever the least amount is."""
    bounded = max(amount, rule.min) if amount and rule.min else amount
    if rule.max is not None:
        bounded = min(bounded, rule.max)
    return Money(rule, bounded, capped=bounded != amount)
