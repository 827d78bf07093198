"""A curve's odds under an ideal draw: one that is continuous and uniform."""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache

from oracle._core.arithmetics import FRACTIONS
from oracle._core.formula import Formula, Step, Term
from oracle._rules.curve import bets, counting, rounds
from oracle._rules.curve.spec import CurveSpec

_SMOOTH = replace(
    FRACTIONS, operators={**FRACTIONS.operators, "floor": lambda x: x, "ceil": lambda x: x}
)
_POLE_SLACK = Fraction(1, 10**4)
"""A formula's + 1 moves its pole a little past the draws; so does flooring u to a grid."""


@dataclass(frozen=True)
class Hyperbola:
    """level + height ÷ v, for a v that runs from 0 to 1 as the draw does."""

    level: Fraction
    height: Fraction

    def chance_above(self, bound: Fraction) -> Fraction:
        return self.height / max(bound - self.level, self.height)


def win_chance(spec: CurveSpec, target: Fraction) -> Fraction:
    return chance_of_reaching(spec, bets.least_winning(spec, target))


def chance_of_reaching(spec: CurveSpec, units: int) -> Fraction:
    """P(shown ≥ units). Where the formula is no hyperbola, the spec's own draws are counted."""
    if units <= spec.min or (spec.max is not None and units > spec.max):
        return Fraction(units <= spec.min)
    not_instant = 1 - Fraction(1, spec.instant) if spec.instant else Fraction(1)
    with suppress(ZeroDivisionError):  # by a constant, so that no draw has a value
        inner, bound = _within_roundings(spec, units)
        if shape := hyperbola(spec, inner):
            return shape.chance_above(bound) * not_instant
    with suppress(counting.OddsNotKnown):
        return counting.true_chance_of_reaching(spec, units)
    return counting.share_of_words(spec.draw, counting.draws_reaching(spec, units)) * not_instant


def _within_roundings(spec: CurveSpec, units: int) -> tuple[Term, Fraction]:
    """Solves `formula ≥ units` for the term inside the formula's roundings, from the outside in.

    The result is that term and the bound that it must pass.
    """
    term, bound, is_strict = spec.formula.term, Fraction(units), False
    while isinstance(term, Step) and _rounds_a_quotient(term):
        inner = [each for each in term.operands if _has_draw(each)]
        others = [_value(spec, each) for each in term.operands if not _has_draw(each)]
        is_first = inner[0] is term.operands[0]
        least_whole = math.floor(bound) + 1 if is_strict else math.ceil(bound)
        match term.operator, others:
            case "floor", []:
                bound, is_strict = Fraction(least_whole), False
            case "ceil", []:
                bound, is_strict = Fraction(least_whole - 1), True
            case "+", [number]:
                bound -= number
            case "-", [number] if is_first:
                bound += number
            case "*", [number] if number > 0:
                bound /= number
            case "/", [number] if is_first and number > 0:
                bound *= number
            case _:
                break
        term = inner[0]
    return term, bound


@lru_cache(maxsize=64)
def hyperbola(spec: CurveSpec, term: Term) -> Hyperbola | None:
    """The term as a hyperbola, if it is one. A rounding of the draw itself is taken as its grid."""
    if _rounds_a_quotient(term) or _holds(term, lambda step: step.operator in ("%", "min", "max")):
        return None
    size, us = spec.draw.size, [Fraction(k, 11) for k in range(1, 11)]
    try:
        smooth = rounds.compile_curve(spec, _SMOOTH, Formula("", _folded(spec, term)))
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
    return Hyperbola(level, abs(slope)) if fits and is_at_an_end else None


def _rounds_a_quotient(term: Term) -> bool:
    """Whether the term rounds something that was divided by the draw."""

    def divides_by_draw(step: Step) -> bool:
        return step.operator == "/" and _has_draw(step.operands[1])

    return _holds(term, lambda s: s.operator in ("floor", "ceil") and _holds(s, divides_by_draw))


def _holds(term: Term, test: Callable[[Step], bool]) -> bool:
    """Whether any step of the term passes the test."""
    return isinstance(term, Step) and (test(term) or any(_holds(t, test) for t in term.operands))


def _has_draw(term: Term) -> bool:
    return any(map(_has_draw, term.operands)) if isinstance(term, Step) else term in ("w", "u")


def _folded(spec: CurveSpec, term: Term) -> Term:
    """The term with each part that lacks the draw worked out, roundings and all."""
    if not _has_draw(term):
        return _value(spec, term)
    if isinstance(term, Step):
        return Step(term.operator, tuple(_folded(spec, each) for each in term.operands))
    return term


def _value(spec: CurveSpec, term: Term) -> Fraction:
    return Fraction(Formula("", term).compile(FRACTIONS, [], spec.constants)(()))
