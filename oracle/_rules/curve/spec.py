"""The rules of a game whose outcome is one draw put through a formula."""

from dataclasses import dataclass
from fractions import Fraction

from oracle._core.formula import Formula
from oracle._core.rounding import Rounding
from oracle._rules.money import Amount
from oracle._rules.spec import Spec


@dataclass(frozen=True)
class Draw:
    """How a draw comes out of a digest."""

    bits: int
    skip_from: int
    """Words from here up are skipped; 2**bits where none is."""
    size: int
    """A draw is the accepted word modulo this; 2**bits where the word is used whole."""
    rounding: Rounding | None = None
    """Of u, before the formula sees it."""

    def u(self, draw: int) -> Fraction:
        share = Fraction(draw, self.size)
        return self.rounding(share) if self.rounding else share


@dataclass(frozen=True, eq=False, repr=False)
class CurveSpec(Spec):
    rtp: Fraction
    draw: Draw
    arithmetic: str
    admits_doubles: bool
    """Whether an answer is left open where binary64 could part from the exact one."""
    formula: Formula
    instant: int | None
    decimals: int
    min: int
    max: int | None
    """Both clamps are in the formula's units, such as hundredths.

    Without a lower clamp, `min` is the least that the formula gives.
    """
    edge: str
    target_min: Fraction
    target_max: Fraction
    target_step: Fraction
    payout: Amount

    @property
    def scale(self) -> int:
        """The formula's units in ×1."""
        return int(10**self.decimals)


def moves_one_way(formula: Formula) -> bool:
    """Every operator but % keeps or reverses an order, so one use of the draw is enough."""
    parts = formula.parts()
    return "%" not in parts and parts.count("w") + parts.count("u") == 1
