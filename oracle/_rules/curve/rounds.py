"""From a digest to the number shown, and whether that wins."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Any, TypeAlias

from oracle._core.arithmetics import BINARY64, FRACTIONS, RATIOS, software_binary64
from oracle._core.errors import InvalidInput
from oracle._core.formula import Arithmetic, Formula
from oracle._core.numbers import fixed_text
from oracle._rules.curve.spec import CurveSpec
from oracle._rules.source import seeds

_DOUBLES_ERROR = Fraction(1, 2**48)
"""More than a few steps in binary64 can lose, as a share of the value."""

Curve: TypeAlias = Callable[[int], int | None]
"""A draw's outcome before the clamps, in the spec's units. None: it divides by zero."""


@dataclass(frozen=True)
class Outcome:
    skipped: int
    draw: int
    unclamped: int | None
    shown: int
    is_instant: bool


def outcome(spec: CurveSpec, digest: bytes) -> Outcome:
    skipped, draw = take_draw(spec, digest)
    unclamped = curve(spec)(draw)
    is_instant = bool(spec.instant and int.from_bytes(digest, "big") % spec.instant == 0)
    shown = spec.min if is_instant else clamp(spec, unclamped)
    return Outcome(skipped, draw, unclamped, shown, is_instant)


def shown_from_digest(spec: CurveSpec) -> Callable[[bytes], int]:
    """`outcome(spec, digest).shown`, without the steps, for many digests."""
    unclamped, draw, shift = curve(spec), spec.draw, spec.seeds.bits - spec.draw.bits
    if spec.instant:
        return lambda digest: outcome(spec, digest).shown

    def shown(digest: bytes) -> int:
        word = int.from_bytes(digest, "big") >> shift
        taken = word % draw.size if word < draw.skip_from else take_draw(spec, digest)[1]
        return clamp(spec, unclamped(taken))

    return shown


def take_draw(spec: CurveSpec, digest: bytes) -> tuple[int, int]:
    """How many words are skipped, and the draw that the first acceptable one gives."""
    for skipped, word in enumerate(seeds.words(digest, spec.draw.bits)):
        if word < spec.draw.skip_from:
            return skipped, word % spec.draw.size
    raise InvalidInput("every word of the digest is skipped, and the spec leaves that open")


def clamp(spec: CurveSpec, unclamped: int | None) -> int:
    if unclamped is None:
        if spec.max is None:
            raise InvalidInput("the draw divides by zero, and the spec has no cap to show instead")
        return spec.max
    if spec.max is not None and unclamped > spec.max:
        return spec.max
    return max(unclamped, spec.min)


def wins(spec: CurveSpec, shown: Fraction, target: Fraction) -> bool:
    return (shown * spec.rtp if spec.edge == "comparison" else shown) >= target


def shown_text(spec: CurveSpec, units: int) -> str:
    return fixed_text(Fraction(units, spec.scale), spec.decimals)


def is_open(spec: CurveSpec, draw: int) -> bool:
    """Whether doubles, in the written order or another, could show another number."""
    if not spec.admits_doubles or (units := curve(spec)(draw)) is None:
        return False
    value = _unrounded(spec)((Fraction(draw), spec.draw.u(draw)))
    to_whole = math.ceil if spec.formula.parts()[0] == "ceil" else math.floor
    nearby = (to_whole(value * (1 + side * _DOUBLES_ERROR)) for side in (-1, 1))
    rivals = (*nearby, curve(spec, "binary64")(draw))
    return any(each is None or clamp(spec, each) != clamp(spec, units) for each in rivals)


@lru_cache(maxsize=256)
def _unrounded(spec: CurveSpec) -> Callable[[Any], Any]:
    return compile_curve(spec, FRACTIONS, spec.formula.unrounded())


def compile_curve(
    spec: CurveSpec, arithmetic: Arithmetic, formula: Formula | None = None
) -> Callable[[Any], Any]:
    """The formula as a function of the pair (w, u)."""
    constants = {"rtp": spec.rtp, "W": Fraction(1 << spec.draw.bits)}
    return (formula or spec.formula).compile(arithmetic, ["w", "u"], constants)


@lru_cache(maxsize=256)
def curve(spec: CurveSpec, arithmetic: str | None = None) -> Curve:
    """The spec's curve, in its own arithmetic unless another is named."""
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

    return exact if (arithmetic or spec.arithmetic) == "exact" else binary64


@lru_cache(maxsize=256)
def software_curve(spec: CurveSpec) -> Curve:
    """The binary64 curve without the processor's floats, to confirm them."""
    arithmetic = software_binary64()
    evaluate, rounded = compile_curve(spec, arithmetic), arithmetic.constant

    def binary64(draw: int) -> int | None:
        try:
            return int(evaluate((rounded(Fraction(draw)), rounded(spec.draw.u(draw)))))
        except ZeroDivisionError:
            return None

    return binary64


def confirm_binary64(spec: CurveSpec, draw: int) -> None:
    native = curve(spec)(draw)
    if spec.arithmetic == "binary64" and native not in (None, software_curve(spec)(draw)):
        raise ArithmeticError(f"this machine's floats and mpmath disagree on the draw {draw}")
