"""From a digest to the number shown, and from there to the payout."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Any, TypeAlias

from oracle._core.arithmetics import BINARY64, RATIOS, software_binary64
from oracle._core.errors import InvalidInput
from oracle._core.formula import Arithmetic, Formula
from oracle._games import seeds
from oracle._games.money import Money, finish
from oracle._specs.model import LimboSpec

Curve: TypeAlias = Callable[[int], int | None]
"""A draw's outcome before the clamps, in the spec's units. None: it divides by zero."""


@dataclass(frozen=True)
class Outcome:
    skipped: int
    draw: int
    unclamped: int | None
    shown: int


def outcome(spec: LimboSpec, digest: bytes) -> Outcome:
    skipped, draw = take_draw(spec, digest)
    unclamped = curve(spec)(draw)
    return Outcome(skipped, draw, unclamped, clamp(spec, unclamped))


def shown_from_digest(spec: LimboSpec) -> Callable[[bytes], int]:
    """`outcome(spec, digest).shown`, without the steps, for many digests."""
    unclamped, draw, shift = curve(spec), spec.draw, 256 - spec.draw.bits

    def shown(digest: bytes) -> int:
        word = int.from_bytes(digest, "big") >> shift
        taken = word % draw.size if word < draw.skip_from else take_draw(spec, digest)[1]
        return clamp(spec, unclamped(taken))

    return shown


def take_draw(spec: LimboSpec, digest: bytes) -> tuple[int, int]:
    """How many words are skipped, and the draw that the first acceptable one gives."""
    for skipped, word in enumerate(seeds.words(digest, spec.draw.bits)):
        if word < spec.draw.skip_from:
            return skipped, word % spec.draw.size
    raise InvalidInput("every word of the digest is skipped, and the spec leaves that open")


def clamp(spec: LimboSpec, unclamped: int | None) -> int:
    if unclamped is None:
        if spec.max is None:
            raise InvalidInput("the draw divides by zero, and the spec has no cap to show instead")
        return spec.max
    if spec.max is not None and unclamped > spec.max:
        return spec.max
    return max(unclamped, spec.min)


def wins(spec: LimboSpec, shown: Fraction, target: Fraction) -> bool:
    return (shown * spec.rtp if spec.edge == "comparison" else shown) >= target


def payout(spec: LimboSpec, shown: Fraction, target: Fraction, stake: Fraction) -> Money:
    return finish(spec.payout, stake * target if wins(spec, shown, target) else Fraction(0))


def compile_curve(
    spec: LimboSpec, arithmetic: Arithmetic, formula: Formula | None = None
) -> Callable[[Any], Any]:
    """The formula as a function of the pair (w, u)."""
    constants = {"rtp": spec.rtp, "W": Fraction(1 << spec.draw.bits)}
    return (formula or spec.formula).compile(arithmetic, ["w", "u"], constants)


@lru_cache(maxsize=256)
def curve(spec: LimboSpec, arithmetic: str | None = None) -> Curve:
    """The spec's curve, in its own arithmetic unless another is named."""
    size = spec.draw.size
    in_ratios, in_floats = compile_curve(spec, RATIOS), compile_curve(spec, BINARY64)

    def exact(draw: int) -> int | None:
        try:
            numerator, denominator = in_ratios(((draw, 1), (draw, size)))
        except ZeroDivisionError:
            return None
        return int(numerator // denominator)

    def binary64(draw: int) -> int | None:
        try:  # dividing one int by another rounds once, however large they are
            return int(in_floats((float(draw), draw / size)))
        except (ZeroDivisionError, OverflowError, ValueError):
            return None

    return exact if (arithmetic or spec.arithmetic) == "exact" else binary64


@lru_cache(maxsize=256)
def software_curve(spec: LimboSpec) -> Curve:
    """The binary64 curve without the processor's floats, to confirm them."""
    arithmetic = software_binary64()
    evaluate, rounded = compile_curve(spec, arithmetic), arithmetic.constant

    def binary64(draw: int) -> int | None:
        try:
            return int(evaluate((rounded(Fraction(draw)), rounded(Fraction(draw, spec.draw.size)))))
        except ZeroDivisionError:
            return None

    return binary64
