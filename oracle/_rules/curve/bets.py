"""A bet on a target: when it wins, and at what multiplier."""

import math
from fractions import Fraction

from oracle._rules.curve.spec import CurveSpec
from oracle._rules.money import Money, Variables


def settled_at(spec: CurveSpec, target: Fraction) -> Fraction:
    """The target, or the lower multiplier at which the house cashes out every bet."""
    limit = spec.target_range.cash_out if spec.target_range else None
    return target if limit is None else min(target, limit)


def wins(spec: CurveSpec, units: int, target: Fraction) -> bool:
    """Whether an outcome of so many units wins. A tie does."""
    return units * spec.worth >= settled_at(spec, target) * spec.scale


def least_winning(spec: CurveSpec, target: Fraction) -> int:
    """The lowest outcome, in units, that wins at this target."""
    return math.ceil(settled_at(spec, target) / spec.worth * spec.scale)


def variables(spec: CurveSpec, target: Fraction) -> Variables:
    """What the bet gives to the formulas of the spec's money."""
    return {"target": settled_at(spec, target), "rtp": spec.rtp, **spec.numbers}


def prize(spec: CurveSpec, target: Fraction) -> Money:
    """The multiplier of a win, which is the target unless the spec's `multiplier` alters it."""
    return spec.money.multiplier_of(settled_at(spec, target), variables(spec, target))


def factor(spec: CurveSpec, target: Fraction) -> Fraction:
    """That multiplier as the stake meets it."""
    return spec.money.factor(prize(spec, target))
