"""The faults of a curve: those of its formula and clamps, and the list of all."""

import math
from fractions import Fraction
from typing import Any

from oracle._core.formula import Formula, Step
from oracle._families.curve import bet_faults, draw_faults
from oracle._families.curve.draw_faults import AS_WRITTEN, curve
from oracle._families.curve.second_model import CurveModel as Right
from oracle._families.money import faults as money
from oracle._families.source import faults as source
from oracle._families.source.word_faults import word_faults
from oracle._faults import javascript
from oracle._faults.fault import faults_in, unchecked
from oracle._faults.numbers import HALF
from oracle._rules.choices import Option, Value
from oracle._rules.curve.spec import CurveArithmetic, CurveSpec, Edge

capped = faults_in("*.round", when=lambda s: s.max)
edged = faults_in("*.round", when=lambda s: "rtp" in s.formula.parts())
with_fields = faults_in("*.round", when=lambda s: s.options)

_ONE_FLOOR = "Floor the formula's value once, as it is."


def _scaled_last(spec: CurveSpec) -> Formula | None:
    """A formula of the form floor(x * 100), without those two steps."""
    term = spec.formula.unrounded().term
    if isinstance(term, Step) and term.operator == "*" and term.operands[1] == spec.scale:
        return Formula(spec.formula.text, term.operands[0])
    return None


def _first_value(m: Right, option: Option, value: Value) -> Value:
    Right.chosen(m, option, value)
    return option.values[0]


def _edge_after_floor(m: Right, value: Any) -> int:
    return int(math.floor(value) * m.spec.rtp)


FAULTS = [
    *source.FAULTS,
    *money.FAULTS,
    *draw_faults.FAULTS,
    *word_faults(lambda spec: spec.draw.cut),
    with_fields(
        "curve-field-ignored",
        "The formula takes a field's first value, whichever the player chose.",
        "Give the formula the numbers of the round's own fields.",
        chosen=_first_value,
    ),
    with_fields(
        "curve-field-not-checked",
        "A value of a field that the game does not offer gets an answer.",
        "Reject a value that the spec's fields do not list.",
        require=unchecked("field"),
    ),
    curve(
        "exact-for-binary64",
        "The formula is evaluated exactly, where the spec rounds each step to binary64.",
        AS_WRITTEN,
        only=lambda s: s.arithmetic is CurveArithmetic.BINARY64,
        arithmetic=lambda _: CurveArithmetic.EXACT,
    ),
    curve(
        "binary64-for-exact",
        "The formula is evaluated in doubles, where the spec is exact.",
        "Use integers or fractions.",
        only=lambda s: s.arithmetic is CurveArithmetic.EXACT,
        arithmetic=lambda _: CurveArithmetic.BINARY64,
    ),
    curve(
        "scaled-in-floats",
        "The multiplier is found as a double, then scaled and floored.",
        "Use integer division.",
        only=lambda s: s.arithmetic is CurveArithmetic.EXACT,
        whole=lambda m, value: math.floor(float(value / m.spec.scale) * m.spec.scale),
    ),
    edged(
        "scale-folded-into-rtp",
        "The RTP and the scale are multiplied first, as in floor(99 / (1 - u)).",
        AS_WRITTEN,
        only=_scaled_last,
        formula=lambda m: _scaled_last(m.spec),
        rtp=lambda m: m.spec.rtp * m.spec.scale,
    ),
    curve(
        "floored-twice",
        "The floored multiplier is scaled and floored again, in doubles.",
        _ONE_FLOOR,
        whole=lambda m, value: math.floor(math.floor(value) / m.spec.scale * m.spec.scale),
    ),
    curve(
        "scale-lost",
        "The factor that turns the multiplier into its smallest unit is missing.",
        "Multiply by the scale before the floor, and divide after it.",
        only=lambda s: s.decimals,
        whole=lambda m, value: math.floor(value / m.spec.scale),
    ),
    curve(
        "outcome-rounded",
        "The outcome is rounded to nearest, as by toFixed.",
        _ONE_FLOOR,
        whole=lambda _, value: math.floor(Fraction(value) + HALF),
    ),
    *(
        curve(
            f"floor-by-{name}",
            f"The floor is JavaScript's {written}, which wraps a large outcome at 32 bits.",
            "Use Math.floor.",
            whole=lambda _, value, wrap=wrap: wrap(math.floor(value)),
            on_zero=lambda _: 0,
        )
        for name, written, wrap in (
            ("or-zero", "x | 0", javascript.int32),
            ("unsigned-shift", "x >>> 0", javascript.uint32),
        )
    ),
    curve(
        "outcome-ceiled", "The outcome is rounded up.", _ONE_FLOOR, whole=lambda _, v: math.ceil(v)
    ),
    *(
        curve(
            f"epsilon-1e-{places}-before-floor",
            f"1e-{places} of a unit is added before the floor.",
            _ONE_FLOOR,
            whole=lambda m, value, gap=gap: math.floor(value + m.number_type(gap)),
        )
        for places in (3, 6, 9)
        for gap in [Fraction(1, 10**places)]
    ),
    edged("edge-left-out", "The outcome has no house edge.", AS_WRITTEN, rtp=lambda _: Fraction(1)),
    edged(
        "edge-after-floor",
        "The edge is taken from an outcome that is already floored.",
        AS_WRITTEN,
        rtp=lambda _: Fraction(1),
        whole=_edge_after_floor,
    ),
    curve(
        "extra-edge",
        "The RTP is applied to the outcome once more than the formula says.",
        AS_WRITTEN,
        only=lambda s: s.rtp < 1,
        whole=lambda m, value: math.floor(value * m.number_type(m.spec.rtp)),
    ),
    curve(
        "no-lower-clamp",
        "Outcomes below the minimum are shown as they are.",
        "Raise the outcome to the spec's min.",
        lowest=lambda _: 0,
    ),
    curve(
        "lower-clamp-one-high",
        "The lower clamp is one unit too high.",
        "Raise the outcome to the spec's min, and no further.",
        lowest=lambda m: m.spec.min + 1,
    ),
    *(
        capped(name, cause, "Hold the outcome to the spec's max.", highest=highest)
        for name, cause, highest in (
            ("no-cap", "The outcome has no cap.", lambda _: math.inf),
            ("cap-one-low", "The cap is one unit too low.", lambda m: m.spec.max - 1),
            ("cap-one-high", "The cap is one unit too high.", lambda m: m.spec.max + 1),
            ("cap-in-wrong-unit", "The cap is 100 times too low.", lambda m: m.spec.max // 100),
        )
    ),
    capped(
        "cap-before-edge",
        "The cap is applied before the edge.",
        "Clamp last.",
        only=lambda s: s.rtp < 1 and s.edge is Edge.FORMULA,
        highest=lambda m: int(m.spec.max * m.spec.rtp),
    ),
    capped(
        "cap-reached-early",
        "The nearest outcome under the cap is shown as the cap.",
        "Show the cap only from the cap up.",
        whole=lambda m, value: math.floor(value) + (math.floor(value) == m.spec.max - 1),
    ),
    curve(
        "outcome-capped-at-a-million",
        "The outcome is held to 1,000,000, a cap that the rules do not state.",
        "Remove the cap, or describe it in a spec of your own.",
        highest=lambda m: min(Right.highest(m), 10**6 * m.spec.scale),
    ),
    capped(
        "division-by-zero-loses",
        "The draw that divides by zero shows the minimum.",
        "Show the cap.",
        on_zero=lambda _: 0,
    ),
    curve(
        "outcome-left-uncut",
        "The outcome is given with all its digits.",
        _ONE_FLOOR,
        whole=lambda _, value: value,
    ),
    *bet_faults.FAULTS,
]
