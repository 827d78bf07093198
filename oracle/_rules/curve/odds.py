"""A curve's odds under an ideal draw: one that is continuous and uniform."""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from oracle._core.arithmetics import BINARY64, FRACTIONS, Undecided
from oracle._core.formula import Formula, Step, Term
from oracle._rules.curve import bets, counting, rounds
from oracle._rules.curve.spec import CurveArithmetic, CurveSpec
from oracle._rules.enclosure import Enclosure

_SMOOTH = FRACTIONS._replace(
    operators={**FRACTIONS.operators, "floor": lambda x: x, "ceil": lambda x: x}
)
FINE_GRID = 10**6
"""A grid of this many points or more stands for a continuous number, as the draws themselves do."""
_DOUBLES_ERROR = Fraction(1, 2**48)
"""More than one step in binary64 can lose, as a share of a value."""


@dataclass(frozen=True)
class Hyperbola:
    """level + height ÷ v, for a v that runs from 0 to 1 as the draw does."""

    level: Fraction
    height: Fraction

    def chance_above(self, bound: Fraction) -> Fraction:
        return self.height / max(bound - self.level, self.height)


@dataclass(frozen=True)
class _OuterStep:
    """A step of a formula, its operand that has the draw, and its other one's value."""

    term: Step
    inner: Term
    number: Fraction


def win_chance(spec: CurveSpec, target: Fraction) -> Fraction:
    return chance_of_reaching(spec, bets.least_winning(spec, target))


def chance_of_reaching(spec: CurveSpec, units: int) -> Fraction:
    """P(shown ≥ units). Where the formula is no hyperbola, the spec's own draws are counted."""
    if units <= spec.min or (spec.max is not None and units > spec.max):
        return Fraction(units <= spec.min)
    not_instant = _not_instant(spec)
    if shape := ideal_shape(spec):
        return shape.chance_above(_bound(spec, units)) * not_instant
    return counting.share_of_words(spec.draw, counting.draws_reaching(spec, units)) * not_instant


def enclosed_odds(spec: CurveSpec, units: Enclosure) -> Enclosure:
    """1 ÷ P(shown ≥ units) under the formula's hyperbola, for units between the clamps."""
    if (shape := ideal_shape(spec)) is None or spec.instant == 1:
        raise Undecided
    above_level = _enclosed_bound(spec, units).plus(Enclosure.constant(-shape.level))
    odds = above_level.scaled(1 / shape.height).at_least(Enclosure.constant(1))
    return odds.scaled(1 / _not_instant(spec))


def _not_instant(spec: CurveSpec) -> Fraction:
    return 1 - Fraction(1, spec.instant) if spec.instant else Fraction(1)


@lru_cache(maxsize=256)
def ideal_shape(spec: CurveSpec) -> Hyperbola | None:
    """The hyperbola within the formula's roundings. Without one, ideal odds need a count."""
    rounding = spec.draw.rounding
    decimals = (
        [each for each in (rounding.places, rounding.digits) if each is not None]
        if rounding
        else []
    )
    if decimals and not _is_fine(spec, 10 ** min(decimals)):
        return None
    with suppress(ZeroDivisionError):  # by a constant, so that no draw has a value
        if steps := _outer_steps(spec):
            return hyperbola(spec, steps[-1].inner)
    return None


@lru_cache(maxsize=256)
def _outer_steps(spec: CurveSpec) -> list[_OuterStep]:
    """The steps that keep an order, from the formula's last down to its rounding of a quotient."""
    steps, term = [], spec.formula.term
    while isinstance(term, Step) and _rounds_a_quotient(term):
        inner = [each for each in term.operands if _has_draw(each)]
        numbers = [_value(spec, each) for each in term.operands if not _has_draw(each)]
        is_first = inner[0] is term.operands[0]
        match term.operator, numbers:
            case ("floor" | "ceil", []) | ("+", [_]):
                pass
            case "-", [_] if is_first:
                pass
            case "*" | "/", [number] if number > 0 and (is_first or term.operator == "*"):
                pass
            case _:
                return []
        steps.append(_OuterStep(term, inner[0], sum(numbers, Fraction(0))))
        term = inner[0]
    return steps


def _bound(spec: CurveSpec, units: int) -> Fraction:
    """What the hyperbola must pass: `formula ≥ units`, solved from the outside in."""
    steps = _outer_steps(spec)
    bound, is_strict = Fraction(units), False
    for step in steps:
        least_whole = math.floor(bound) + 1 if is_strict else math.ceil(bound)
        if step is steps[-1] and steps[1:] and spec.arithmetic is CurveArithmetic.BINARY64:
            least_whole = _least_in_doubles(spec, units, least_whole)
        match step.term.operator:
            case "floor":
                bound, is_strict = Fraction(least_whole), False
            case "ceil":
                bound, is_strict = Fraction(least_whole - 1), True
            case "+":
                bound -= step.number
            case "-":
                bound += step.number
            case "*":
                bound /= step.number
            case "/":
                bound *= step.number
    return bound


def _enclosed_bound(spec: CurveSpec, units: Enclosure) -> Enclosure:
    """`_bound` for a stretch of units, with room for the errors of doubles where they count."""
    steps, one = _outer_steps(spec), Enclosure.constant(1)
    in_doubles = bool(steps[1:]) and spec.arithmetic is CurveArithmetic.BINARY64
    bound, is_strict = units, False
    for step in steps:
        operator = step.term.operator
        if operator in ("floor", "ceil"):
            whole = bound.floor().plus(one) if is_strict else bound.ceil()
            is_strict = operator == "ceil"
            bound = whole.plus(one.scaled(-1)) if is_strict else whole
            continue
        number = Enclosure.constant(step.number)
        if in_doubles:
            (term,) = (each for each in step.term.operands if each is not step.inner)
            double = Formula("", term).compile(BINARY64, [], spec.constants)(())
            number = Enclosure.between(step.number, Fraction(double))
            bound = bound.widened(_DOUBLES_ERROR)
        if operator in "+-":
            bound = bound.plus(number.scaled(-1 if operator == "+" else 1))
        else:
            bound = bound.over(number) if operator == "*" else bound.times(number)
    return bound


def _least_in_doubles(spec: CurveSpec, units: int, exact: int) -> int:
    """The least result of the innermost rounding that reaches `units` in binary64.

    A double's error on a whole number moves all of its draws, so an ideal draw does not hide it.
    """
    term: Term = "whole"
    for step in reversed(_outer_steps(spec)[:-1]):
        operands = (term if each is step.inner else each for each in step.term.operands)
        term = Step(step.term.operator, tuple(operands))
    outcome = Formula("", term).compile(BINARY64, ["whole"], spec.constants)
    low, high = exact - abs(exact) - 1, exact + abs(exact) + 1
    while low < high:
        middle = (low + high) // 2
        low, high = (low, middle) if outcome((float(middle),)) >= units else (middle + 1, high)
    return low


@lru_cache(maxsize=64)
def hyperbola(spec: CurveSpec, term: Term) -> Hyperbola | None:
    """The term as a hyperbola, if it is one. A fine rounding of the draw is left out."""
    if _rounds_a_quotient(term):
        return None
    size, us = spec.draw.size, [Fraction(k, 11) for k in range(1, 11)]
    try:
        term = _folded(spec, term)
        if _holds(term, lambda s: s.operator in ("%", "min", "max") or _is_coarse(spec, s)):
            return None
        smooth = rounds.compile_curve(spec, _SMOOTH, Formula("", term))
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
    # A formula's + 1 moves its pole past the draws by one point of a grid.
    is_at_an_end = beyond == 0 or (beyond > 0 and _is_fine(spec, 1 / beyond))
    return Hyperbola(level, abs(slope)) if fits and is_at_an_end else None


def _is_fine(spec: CurveSpec, points: Fraction | int) -> bool:
    return points >= min(FINE_GRID, spec.draw.size)


def _is_coarse(spec: CurveSpec, step: Step) -> bool:
    """Whether the step rounds the draw to too few points to be left out."""
    if step.operator not in ("floor", "ceil"):
        return False
    smooth = rounds.compile_curve(spec, _SMOOTH, Formula("", step))
    first, last = (smooth((Fraction(u * spec.draw.size), Fraction(u))) for u in (0, 1))
    return not _is_fine(spec, abs(last - first))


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
