"""A bet on a target: when it wins, and at what multiplier."""

import math
from fractions import Fraction

from oracle._rules.curve.spec import CurveSpec
from oracle._rules.money import Money, Variables


def wins(spec: CurveSpec, units: int, target: Fraction) -> bool:
    """Whether an outcome of so many units wins. A tie does."""
    return units * spec.worth >= target * spec.scale


def least_winning(spec: CurveSpec, target: Fraction) -> int:
    """The lowest outcome, in units, that wins at this target."""
    return math.ceil(target / spec.worth * spec.scale)


def variables(spec: CurveSpec, target: Fraction) -> Variables:
    """What the bet gives to the formulas of the spec's money."""
    return {"target": target, "rtp": spec.rtp, **spec.numbers}


def prize(spec: CurveSpec, target: Fraction) -> Money:
    """The multiplier of a win, which is the target unless the spec's `multiplier` alters it."""
    return spec.money.multiplier_of(target, variables(spec, target))


def factor(spec: CurveSpec, target: Fraction) -> Fraction:
    """That multiplier as the stake meets it."""
    return spec.money.factor(prize(spec, target))
