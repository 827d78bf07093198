"""The second model's ideal odds of a curve, found from where it crosses an outcome."""

import math
from collections.abc import Callable, Mapping
from fractions import Fraction

from oracle._core.arithmetics import native
from oracle._core.formula import Arithmetic, Formula, Step, Term
from oracle._rules.curve.spec import CurveSpec

_EXACT = native(Fraction)
_SMOOTH = Arithmetic(Fraction, {**_EXACT.operators, "floor": Fraction, "ceil": Fraction})
_ROUNDINGS = {"floor", "ceil"}
_SAMPLED = [Fraction(k, 7) for k in (1, 2, 3)]
_BESIDE_AN_END = Fraction(1, 10**4)
_FINE = 2**160
"""The steps into which a continuous draw is cut, where its crossing must be searched for."""


def share_reaching(
    spec: CurveSpec, constants: Mapping[str, Fraction], shown: Callable[[int], float], units: int
) -> Fraction:
    """The share of a continuous draw between the formula's pole and its crossing `units`.

    Where it has no such pole, this is the share of the spec's own draws, by what they show.
    """
    size = spec.draw.size
    formula = Formula("", _without_grid(spec.formula.term))

    def of_u(arithmetic: Arithmetic) -> Callable[[Fraction], Fraction]:
        evaluate = formula.compile(arithmetic, ["w", "u"], constants)
        return lambda u: Fraction(evaluate((u * size, u)))

    pole = None if {"%", "min", "max"} & set(formula.parts()) else _pole(of_u(_SMOOTH), size)
    if pole is None:
        return _share_of_draws(spec, shown, units)
    if _ROUNDINGS.isdisjoint(formula.unrounded().parts()):
        needed = units - 1 if formula.parts()[0] == "ceil" else units
        return min(abs(_crossing(of_u(_SMOOTH), Fraction(1, needed)) - pole), Fraction(1))
    value, step = of_u(_EXACT), Fraction(1 if pole <= 0 else -1, _FINE)
    return Fraction(_count(lambda n: value(pole + (n + 1) * step) >= units, _FINE), _FINE)


def _crossing(value: Callable[[Fraction], Fraction], inverse: Fraction) -> Fraction:
    """Where 1 ÷ the value is `inverse`. The cross-ratio carries three points over."""
    a, b, c = _SAMPLED
    x, y, z = (1 / value(u) for u in _SAMPLED)
    above, below = (inverse - x) * (y - z) * (b - a), (inverse - z) * (y - x) * (b - c)
    return (a * below - c * above) / (below - above)


def _pole(value: Callable[[Fraction], Fraction], size: int) -> Fraction | None:
    """The pole of a hyperbola that has it at an end of the draws; None for another curve."""
    try:
        pole, fourth = _crossing(value, Fraction(0)), Fraction(6, 7)
        fits = _crossing(value, 1 / value(fourth)) == fourth
    except ZeroDivisionError:
        return None
    is_at_an_end = 0 <= max(-pole, pole - 1) <= max(_BESIDE_AN_END, Fraction(1, size))
    return pole if fits and is_at_an_end else None


def _share_of_draws(spec: CurveSpec, shown: Callable[[int], float], units: int) -> Fraction:
    """The share of accepted words that reach `units`, under a curve that moves one way."""
    size, words = spec.draw.size, spec.draw.accept_below

    def words_below(draw: int) -> int:
        return words // size * draw + min(words % size, draw)

    ends = [end for end in (0, size - 1) if shown(end) == math.inf]  # left open, so not won
    undefined = sum(words_below(end + 1) - words_below(end) for end in ends)
    if shown(0) > shown(size - 1):
        reaching = words_below(_count(lambda draw: shown(draw) >= units, size))
    else:
        reaching = words - words_below(_count(lambda draw: shown(draw) < units, size))
    return Fraction(reaching - undefined, words)


def _count(holds: Callable[[int], bool], size: int) -> int:
    """How many numbers from 0 pass a test that, once failed, is never passed again."""
    low, high = 0, size
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if holds(middle) else (low, middle)
    return low


def _without_grid(term: Term) -> Term:
    """The term without those roundings that only put the draw on a grid."""
    if not isinstance(term, Step):
        return term
    if term.operator in _ROUNDINGS and _has_draw(term) and not _divides_by_draw(term):
        return _without_grid(term.operands[0])
    return Step(term.operator, tuple(map(_without_grid, term.operands)))


def _has_draw(term: Term) -> bool:
    return not {"w", "u"}.isdisjoint(Formula("", term).parts())


def _divides_by_draw(term: Term) -> bool:
    if not isinstance(term, Step):
        return False
    is_such = term.operator == "/" and _has_draw(term.operands[1])
    return is_such or any(map(_divides_by_draw, term.operands))
