"""A second witness for the processor's floats, asked before a case is published."""

from fractions import Fraction
from functools import lru_cache

from oracle._core.arithmetics import software_binary64
from oracle._rules.curve import rounds
from oracle._rules.curve.spec import CurveArithmetic, CurveSpec
from oracle._rules.operation import Answer


@lru_cache(maxsize=256)
def software_curve(spec: CurveSpec) -> rounds.Curve:
    """The binary64 curve, computed by mpmath."""
    arithmetic = software_binary64()
    evaluate, rounded = rounds.compile_curve(spec, arithmetic), arithmetic.constant

    def binary64(draw: int) -> int | None:
        try:
            return int(evaluate((rounded(Fraction(draw)), rounded(spec.draw.u(draw)))))
        except ZeroDivisionError:
            return None

    return binary64


def confirm(spec: CurveSpec, answer: Answer) -> None:
    if "draw" not in answer.trace or spec.arithmetic is not CurveArithmetic.BINARY64:
        return
    draw, played = int(answer.trace["draw"]), spec.at(answer.trace.get("fields", {}))
    if rounds.curve(played)(draw) not in (None, software_curve(played)(draw)):
        raise ArithmeticError(f"this machine's floats and mpmath disagree on the draw {draw}")
