"""A curve's odds under an ideal draw: one that is continuous and uniform."""

import math
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

from oracle._core.arithmetics import FRACTIONS
from oracle._rules.curve import counting, rounds
from oracle._rules.curve.spec import CurveSpec

_SMOOTH = replace(
    FRACTIONS, operators={**FRACTIONS.operators, "floor": lambda x: x, "ceil": lambda x: x}
)
_POLE_SLACK = Fraction(1, 10**4)
"""A formula's + 1 moves its pole a little past the draws; so does flooring u to a grid."""


def win_chance(spec: CurveSpec, target: Fraction) -> Fraction:
    """Where the formula is no hyperbola, each of the spec's draws is taken as equally likely."""
    shape = _hyperbola(spec)
    if shape is None:
        return counting.true_win_chance(spec, target)
    level, height = shape
    units = math.ceil((target / spec.rtp if spec.edge == "comparison" else target) * spec.scale)
    needed = units - (spec.formula.parts()[0] == "ceil") - level
    reaching = min(height / needed, Fraction(1)) if needed > 0 else Fraction(1)
    return reaching * (1 - Fraction(1, spec.instant) if spec.instant else 1)


@lru_cache(maxsize=64)
def _hyperbola(spec: CurveSpec) -> tuple[Fraction, Fraction] | None:
    """(a, b) if the formula is a + b ÷ v, for a v that runs from 0 to 1 as the draw does."""
    if {"%", "min", "max"} & set(spec.formula.parts()):
        return None
    size, smooth = spec.draw.size, rounds.compile_curve(spec, _SMOOTH)
    us = [Fraction(k, 11) for k in range(1, 11)]
    try:
        ys = [smooth((u * size, u)) for u in us]
        # Three points fix y = level + slope ÷ (u - pole), and the others must lie on it.
        ratio = (ys[0] - ys[1]) / (ys[1] - ys[2])
        pole = (us[2] - ratio * us[0]) / (1 - ratio)
        slope = (ys[0] - ys[1]) / (1 / (us[0] - pole) - 1 / (us[1] - pole))
        level = ys[0] - slope / (us[0] - pole)
        fits = all(y == level + slope / (u - pole) for u, y in zip(us, ys, strict=True))
    except ZeroDivisionError:
        return None
    beyond = -pole if slope > 0 else pole - 1
    is_at_an_end = 0 <= beyond <= max(_POLE_SLACK, Fraction(1, size))
    return (level, abs(slope)) if fits and is_at_an_end else None
