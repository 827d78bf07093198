"""The second model's ideal odds of a curve.

The oracle fits a hyperbola to points, and undoes the steps around it. This works the formula out
as a ratio of polynomials, and searches for the least rounded value that reaches an outcome.
"""

import math
from bisect import bisect_left
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property
from itertools import accumulate, zip_longest
from typing import Any

from oracle._core.arithmetics import intervals, native
from oracle._core.formula import Formula, Step, Term
from oracle._rules.curve.spec import CurveSpec

_CONTINUOUS_FROM = 10**6
_MOST_DRAWS_TRIED = 1 << 16
_ROUNDINGS = ("floor", "ceil")

Polynomial = tuple[Fraction, ...]
"""The coefficients of the powers of u, from the lowest. The last is not zero."""
_ONE: Polynomial = (Fraction(1),)


class _OtherForm(Exception):
    """The formula is no rounded hyperbola, so its draws must be counted."""


@dataclass(frozen=True)
class _Ratio:
    """A part of the formula that is smooth in u, in lowest terms."""

    top: Polynomial
    bottom: Polynomial = _ONE
    divides_by_draw: bool = False

    def at(self, u: Fraction) -> Fraction:
        top, bottom = (sum(c * u**k for k, c in enumerate(p)) for p in (self.top, self.bottom))
        return Fraction(top) / bottom


@dataclass(frozen=True)
class _Stairs:
    """A part that rounds a ratio, and then does what `outcome` does to that whole number."""

    ratio: _Ratio
    rounds_up: bool
    outcome: Callable[[Any], Any]


class SecondOdds:
    """A curve's odds before its clamps and its instant crash."""

    def __init__(
        self,
        spec: CurveSpec,
        constants: Mapping[str, Fraction],
        number_type: Callable[[Any], Any],
        u: Callable[[int], Fraction | float],
    ) -> None:
        self._spec, self._constants, self._number, self._u = spec, constants, number_type, u
        self._arithmetic, self._size = native(number_type), spec.draw.size
        self._least_points = min(_CONTINUOUS_FROM, self._size)
        self.share_reaching = cache(self._share_reaching)

    def _share_reaching(self, units: int) -> Fraction:
        if self._hyperbola is None:
            return self._words_reaching(units) / Fraction(self._spec.draw.accept_below)
        stairs, level, height = self._hyperbola
        least = _least(lambda whole: stairs.outcome(self._number(whole)) >= units, units)
        above_level = least - stairs.rounds_up - level
        return height / above_level if above_level > height else Fraction(1)

    @cached_property
    def _hyperbola(self) -> tuple[_Stairs, Fraction, Fraction] | None:
        """The formula, with the a and b of its a + b ÷ (u's distance from one end)."""
        if rounding := self._spec.draw.rounding:
            for decimals in (rounding.places, rounding.digits):
                if decimals is not None and 10**decimals < self._least_points:
                    return None
        try:
            stairs = self._part(self._spec.formula.term)
        except (_OtherForm, ZeroDivisionError):
            return None
        if not isinstance(stairs, _Stairs) or len(stairs.ratio.bottom) != 2:
            return None
        whole, rest = _divided(stairs.ratio.top, stairs.ratio.bottom)
        offset, slope = stairs.ratio.bottom
        pole, residue = -offset / slope, rest[0] / slope
        past_the_end = -pole if residue > 0 else pole - 1
        if len(whole) > 1 or not 0 <= past_the_end * self._least_points <= 1:
            return None
        return stairs, sum(whole, Fraction(0)), abs(residue)

    def _part(self, term: Term) -> _Ratio | _Stairs:
        if _is_constant(term):
            return _Ratio(_trimmed([self._constant(term, Fraction)]))
        if not isinstance(term, Step):
            return _Ratio((Fraction(0), Fraction(self._size if term == "w" else 1)))
        parts = [self._part(each) for each in term.operands]
        match parts:
            case [_Ratio(divides_by_draw=True) as ratio]:
                return _Stairs(ratio, term.operator == "ceil", lambda whole: whole)
            case [_Ratio() as grid]:
                if abs(grid.at(Fraction(1)) - grid.at(Fraction(0))) < self._least_points:
                    raise _OtherForm
                return grid
            case [_Ratio() as left, _Ratio() as right]:
                by_draw = term.operator == "/" and not _is_constant(term.operands[1])
                return _combined(term.operator, left, right, by_draw)
        return self._after_stairs(term, parts)

    def _after_stairs(self, term: Step, parts: list[_Ratio | _Stairs]) -> _Stairs:
        """One more step on a rounded ratio. It is taken in the spec's own arithmetic."""
        at, stairs = next((k, p) for k, p in enumerate(parts) if isinstance(p, _Stairs))
        apply = self._arithmetic.operators[term.operator]
        if term.operator in _ROUNDINGS:
            return _Stairs(stairs.ratio, stairs.rounds_up, lambda k: apply(stairs.outcome(k)))
        other = term.operands[1 - at]
        if not _is_constant(other) or term.operator not in (("+", "*") if at else "+-*/"):
            raise _OtherForm
        number = self._constant(other, self._number)
        if term.operator in "*/" and number <= 0:
            raise _OtherForm
        return _Stairs(stairs.ratio, stairs.rounds_up, lambda k: apply(stairs.outcome(k), number))

    def _constant(self, term: Term, number_type: Callable[[Any], Any]) -> Any:
        return Formula("", term).compile(native(number_type), [], self._constants)(())

    def _words_below(self, draw: int) -> int:
        cycles, rest = divmod(self._spec.draw.accept_below, self._size)
        return cycles * draw + min(rest, draw)

    def _words_reaching(self, units: int) -> int:
        if self._size <= _MOST_DRAWS_TRIED and "%" in self._spec.formula.parts():
            outcomes, words_before = self._every_draw
            return words_before[-1] - words_before[bisect_left(outcomes, units)]
        words, pending = 0, [(0, self._size - 1)]
        while pending:
            first, last = pending.pop()
            low, high = self._bounds(first, last)
            if low >= units:
                words += self._words_below(last + 1) - self._words_below(first)
            elif high >= units:
                pending += [(first, (first + last) // 2), ((first + last) // 2 + 1, last)]
        return words

    @cached_property
    def _every_draw(self) -> tuple[list[float], list[int]]:
        """The draws' outcomes in order, and how many words give those before each."""
        tried = sorted((self._outcome(draw), draw) for draw in range(self._size))
        words = (self._words_below(draw + 1) - self._words_below(draw) for _, draw in tried)
        return [outcome for outcome, _ in tried], [0, *accumulate(words)]

    def _outcome(self, draw: int) -> Any:
        try:
            return self._of_point((self._number(draw), self._number(self._u(draw))))
        except (ArithmeticError, ValueError):  # the cap, or else a round that is left open
            return math.inf if self._spec.max else -math.inf

    def _bounds(self, first: int, last: int) -> Any:
        if first == last:
            return (self._outcome(first),) * 2
        w = self._number(first), self._number(last)
        try:
            return self._of_span((w, (self._number(self._u(first)), self._number(self._u(last)))))
        except ZeroDivisionError:  # all along the span
            return (self._outcome(first),) * 2
        except (ArithmeticError, ValueError):
            return -math.inf, math.inf

    @cached_property
    def _of_point(self) -> Callable[[Any], Any]:
        return self._spec.formula.compile(self._arithmetic, ["w", "u"], self._constants)

    @cached_property
    def _of_span(self) -> Callable[[Any], Any]:
        return self._spec.formula.compile(intervals(self._arithmetic), ["w", "u"], self._constants)


def _is_constant(term: Term) -> bool:
    return {"w", "u"}.isdisjoint(Formula("", term).parts())


def _least(holds: Callable[[int], bool], guess: int) -> int:
    """The least whole number that passes a test which, once passed, is never failed again."""
    stride = 1
    while holds(guess - stride) or not holds(guess + stride):
        stride *= 4
    failing, passing = guess - stride, guess + stride
    while passing - failing > 1:
        middle = (failing + passing) // 2
        failing, passing = (failing, middle) if holds(middle) else (middle, passing)
    return passing


def _combined(operator: str, left: _Ratio, right: _Ratio, divides_by_draw: bool) -> _Ratio:
    match operator:
        case "+" | "-":
            crossed = _times(left.top, right.bottom), _times(right.top, left.bottom)
            top = _plus(*crossed, Fraction(1 if operator == "+" else -1))
            bottom = _times(left.bottom, right.bottom)
        case "*":
            top, bottom = _times(left.top, right.top), _times(left.bottom, right.bottom)
        case "/" if right.top:
            top, bottom = _times(left.top, right.bottom), _times(left.bottom, right.top)
        case _:
            raise _OtherForm
    common, rest = bottom, top
    while rest:  # Euclid's algorithm
        common, rest = rest, _divided(common, rest)[1]
    divides_by_draw = divides_by_draw or left.divides_by_draw or right.divides_by_draw
    return _Ratio(_divided(top, common)[0], _divided(bottom, common)[0], divides_by_draw)


def _trimmed(coefficients: list[Fraction]) -> Polynomial:
    while coefficients and not coefficients[-1]:
        coefficients.pop()
    return tuple(coefficients)


def _plus(a: Polynomial, b: Polynomial, factor: Fraction, shift: int = 0) -> Polynomial:
    """a + factor × u**shift × b."""
    pairs = zip_longest(a, (*[Fraction(0)] * shift, *b), fillvalue=Fraction(0))
    return _trimmed([x + factor * y for x, y in pairs])


def _times(a: Polynomial, b: Polynomial) -> Polynomial:
    product: Polynomial = ()
    for power, factor in enumerate(a):
        product = _plus(product, b, factor, power)
    return product


def _divided(a: Polynomial, b: Polynomial) -> tuple[Polynomial, Polynomial]:
    """The quotient and the remainder."""
    quotient: Polynomial = ()
    while len(a) >= len(b):
        factor, shift = a[-1] / b[-1], len(a) - len(b)
        quotient, a = _plus(quotient, _ONE, factor, shift), _plus(a, b, -factor, shift)
    return quotient, a
