"""Finishing a payout or a multiplier: the spec's cap, then its rounding."""

from dataclasses import dataclass
from fractions import Fraction

from oracle._core.numbers import decimal_text
from oracle._specs.model import Amount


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


def finish(rule: Amount, amount: Fraction) -> Money:
    if rule.max is not None and amount > rule.max:
        return Money(rule, rule.max, capped=True)
    return Money(rule, amount, capped=False)
