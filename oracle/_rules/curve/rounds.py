"""From a digest to the number shown."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

from oracle._core.arithmetics import BINARY64, RATIOS, Ratio
from oracle._core.errors import InvalidInput
from oracle._core.formula import Arithmetic, Formula, Step, Term
from oracle._core.numbers import fixed_text
from oracle._rules.curve.spec import CurveArithmetic, CurveSpec

_DOUBLES_ERROR = Fraction(1, 2**48)
"""More than a few steps in binary64 can lose, as a share of the value."""

Curve: TypeAlias = Callable[[int], int | None]
"""A draw's outcome before the clamps, in the spec's units. None: it divides by zero."""


class CurveRound(NamedTuple):
    """The result of each step of one round."""

    skipped: int
    draw: int
    unclamped: int | None
    is_instant: bool
    shown: int


def play_round(spec: CurveSpec, digest: bytes) -> CurveRound:
    skipped, draw = take_draw(spec, digest)
    unclamped = curve(spec)(draw)
    is_instant = spec.instant is not None and int.from_bytes(digest, "big") % spec.instant == 0
    shown = spec.min if is_instant else clamp(spec, unclamped)
    return CurveRound(skipped, draw, unclamped, is_instant, shown)


def take_draw(spec: CurveSpec, digest: bytes) -> tuple[int, int]:
    """How many words are skipped, and the draw that the first acceptable one gives."""
    accepted = spec.draw.cut.first_accepted(digest, spec.draw.accept_below)
    if accepted is None:
        raise InvalidInput("every word of the digest is skipped, and the spec leaves that open")
    skipped, word = accepted
    return skipped, word % spec.draw.size


@lru_cache(maxsize=256)
def curve(spec: CurveSpec, arithmetic: CurveArithmetic | None = None) -> Curve:
    """The spec's formula as a function of the draw, in its own arithmetic or in this one."""
    size, rounding, u = spec.draw.size, spec.draw.rounding, spec.draw.u
    in_ratios, in_floats = compile_curve(spec, RATIOS), compile_curve(spec, BINARY64)

    def exact(draw: int) -> int | None:
        try:
            share = u(draw).as_integer_ratio() if rounding else (draw, size)
            numerator, denominator = in_ratios(((draw, 1), share))
        except ZeroDivisionError:
            return None
        return int(numerator // denominator)

    def binary64(draw: int) -> int | None:
        try:  # dividing one int by another rounds once, however large they are
            return int(in_floats((float(draw), float(u(draw)) if rounding else draw / size)))
        except (ZeroDivisionError, OverflowError, ValueError):
            return None

    match arithmetic or spec.arithmetic:
        case CurveArithmetic.EXACT:
            return exact
        case CurveArithmetic.BINARY64:
            return binary64


def compile_curve(
    spec: CurveSpec, arithmetic: Arithmetic, formula: Formula | None = None
) -> Callable[[Any], Any]:
    """The formula as a function of the pair (w, u)."""
    return (formula or spec.formula).compile(arithmetic, ["w", "u"], spec.constants)


def clamp(spec: CurveSpec, unclamped: int | None) -> int:
    if unclamped is None:
        if spec.max is None:
            raise InvalidInput("the draw divides by zero, and the spec has no cap to show instead")
        return spec.max
    if spec.max is not None and unclamped > spec.max:
        return spec.max
    return unclamped if unclamped > spec.min else spec.min


def shown_text(spec: CurveSpec, units: int) -> str:
    return fixed_text(Fraction(units, spec.scale), spec.decimals)


def shown_from_digest(spec: CurveSpec) -> Callable[[bytes], int]:
    """A quicker `play_round(spec, digest).shown`, for many digests."""
    draw = spec.draw
    if spec.instant or not draw.cut.starts_with_prefix:
        return lambda digest: play_round(spec, digest).shown
    unclamped, shift = curve(spec), draw.cut.digest_bits - draw.bits
    accept_below, size = draw.accept_below, draw.size

    def shown(digest: bytes) -> int:
        word = int.from_bytes(digest, "big") >> shift
        taken = word % size if word < accept_below else take_draw(spec, digest)[1]
        return clamp(spec, unclamped(taken))

    return shown


def is_open(spec: CurveSpec, draw: int) -> bool:
    """Whether doubles, in the written order or another, could show another number."""
    if not spec.admits_doubles or (units := curve(spec)(draw)) is None:
        return False
    return shown_in_doubles(spec, draw) != {clamp(spec, units)}


def shown_in_doubles(spec: CurveSpec, draw: int) -> set[int | None]:
    """The numbers that doubles could show. None stands for a division by zero."""
    rivals = (each(draw) for each in _in_doubles(spec))
    return {None if each is None else clamp(spec, each) for each in rivals}


@lru_cache(maxsize=256)
def _in_doubles(spec: CurveSpec) -> list[Curve]:
    """The curve in binary64, and with a double's error either way before its last roundings."""

    def nudged(term: Term, factor: Fraction) -> Term:
        if not isinstance(term, Step) or {"w", "u"}.isdisjoint(Formula("", term).parts()):
            return term
        if term.operator in ("floor", "ceil"):
            return Step(term.operator, (Step("*", (*term.operands, factor)),))
        return Step(term.operator, tuple(nudged(each, factor) for each in term.operands))

    terms = (nudged(spec.formula.term, 1 + side * _DOUBLES_ERROR) for side in (-1, 1))
    nearby = (curve(replace(spec, formula=Formula("", term))) for term in terms)
    return [*nearby, curve(spec, CurveArithmetic.BINARY64)]


def exact_value(spec: CurveSpec, draw: int) -> Fraction:
    """The formula's value before its last rounding. Raises ZeroDivisionError where it has none."""
    size, rounding = spec.draw.size, spec.draw.rounding
    share = spec.draw.u(draw).as_integer_ratio() if rounding else (draw, size)
    return Fraction(*_unrounded(spec)(((draw, 1), share)))


@lru_cache(maxsize=256)
def _unrounded(spec: CurveSpec) -> Callable[[tuple[Ratio, Ratio]], Ratio]:
    return compile_curve(spec, RATIOS, spec.formula.unrounded())
