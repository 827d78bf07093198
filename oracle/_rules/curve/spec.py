"""The rules of a game whose outcome is one draw put through a formula."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import Enum
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from oracle._core.formula import Formula
from oracle._core.rounding import Rounding
from oracle._rules.choices import Option
from oracle._rules.fields import Values
from oracle._rules.money import Amount, MoneyRules
from oracle._rules.source.words import WordCut
from oracle._rules.spec import Spec


class CurveArithmetic(Enum):
    """The numbers in which a curve's formula is computed."""

    EXACT = "exact"
    BINARY64 = "binary64"


class Edge(Enum):
    """Where the house takes its edge."""

    FORMULA = "formula"
    """A bet wins when shown ≥ target."""
    COMPARISON = "comparison"
    """A bet wins when shown × RTP ≥ target."""


class CurveDraw(NamedTuple):
    """How a curve's one draw comes out of a digest."""

    cut: WordCut
    accept_below: int
    """The first word below this is taken; it is 2**bits where no word is skipped."""
    size: int
    """The draw is that word modulo this; it is 2**bits where the word is used whole."""
    rounding: Rounding | None = None
    """The rounding of u, before the formula sees it."""

    @property
    def bits(self) -> int:
        return self.cut.bits

    @property
    def skips(self) -> bool:
        return self.accept_below < 1 << self.bits

    @property
    def is_whole_word(self) -> bool:
        return self.size == 1 << self.bits

    def u(self, draw: int) -> Fraction:
        share = Fraction(draw, self.size)
        return self.rounding(share) if self.rounding else share


class TargetRange(NamedTuple):
    """The multipliers that a player can bet on."""

    min: Fraction
    max: Fraction
    step: Fraction
    cash_out: Fraction | None = None
    """The multiplier at which the house cashes out a bet whose target is higher."""


@dataclass(frozen=True, eq=False, repr=False)
class CurveSpec(Spec):
    """A curve. An outcome is a count of its units, such as hundredths."""

    draw: CurveDraw
    formula: Formula
    arithmetic: CurveArithmetic
    admits_doubles: bool
    """Whether an answer is left open where binary64 could part from the exact one."""
    stated_rtp: Fraction | None
    options: tuple[Option, ...]
    """The fields that a player chooses before a round."""
    numbers: Mapping[str, Fraction]
    """What those give to the formula: for their usual values, until `at` sets others."""
    instant: int | None
    """A round whose digest is divisible by this shows `min`."""
    decimals: int
    min: int
    """The lower clamp, in units; without one, the least that the formula gives."""
    max: int | None
    """The cap, in units."""
    edge: Edge
    target_range: TargetRange | None
    """None in a spec that is for rounds only."""
    money: MoneyRules

    @property
    def multiplier(self) -> Amount:
        return self.money.multiplier

    @property
    def payout(self) -> Amount:
        return self.money.payout

    @property
    def scale(self) -> int:
        """The units in ×1."""
        return int(10**self.decimals)

    @property
    def rtp(self) -> Fraction:
        return self.stated_rtp or Fraction(1)

    @property
    def worth(self) -> Fraction:
        """What the number shown is multiplied by before it meets a target."""
        return self.rtp if self.edge is Edge.COMPARISON else Fraction(1)

    @property
    def has_bets(self) -> bool:
        return self.target_range is not None

    @property
    def targets(self) -> TargetRange:
        assert self.target_range, "a spec for rounds only has no targets"
        return self.target_range

    @property
    def constants(self) -> dict[str, Fraction]:
        """Every name in the formula but those of the draw."""
        return {"rtp": self.rtp, "W": Fraction(1 << self.draw.bits), **self.numbers}

    def at(self, values: Values) -> "CurveSpec":
        """The curve of a round whose fields have these values."""
        if not self.options:
            return self
        return _with_numbers(self, tuple(numbers_of(self.options, values).items()))


@lru_cache(maxsize=2_048)
def _with_numbers(spec: CurveSpec, numbers: tuple[tuple[str, Fraction], ...]) -> CurveSpec:
    # Caches key on a spec's identity, so the same numbers must give the same object.
    return spec if spec.numbers == dict(numbers) else replace(spec, numbers=dict(numbers))


def numbers_of(options: tuple[Option, ...], values: Values) -> dict[str, Fraction]:
    """The variables that these values of the fields give to a formula."""
    given = (option.numbers(values[option.name]) for option in options)
    return {name: Fraction(number) for numbers in given for name, number in numbers.items()}


def usual_values(options: tuple[Option, ...]) -> Values:
    """Each field's default, or else its first value."""
    return {o.name: o.values[0] if o.default is None else o.default for o in options}
