"""The inputs of a curve's operations."""

import math
from fractions import Fraction

from oracle._core.errors import InvalidInput, quote
from oracle._core.numbers import input_text, read_amount, read_number
from oracle._rules.curve.spec import CurveSpec
from oracle._rules.fields import DECIMAL, Choose, Field, Values, any_step

_HIGHEST_WITHOUT_TARGETS = 10**6


def round_fields(spec: CurveSpec) -> tuple[Field, ...]:
    """The fields that the spec declares."""
    return tuple(option.field for option in spec.options)


def read_target(spec: CurveSpec, value: object) -> Fraction:
    target, offered = read_number(value, "target"), spec.targets
    if not offered.min <= target <= offered.max or target % offered.step:
        low, high, step = map(input_text, (offered.min, offered.max, offered.step))
        raise InvalidInput(
            f"target must be from {low} to {high} in steps of {step}, not {quote(value)}"
        )
    return target


def on_grid(spec: CurveSpec, value: object, name: str) -> Fraction:
    number = read_amount(value, name)
    if (number * spec.scale).denominator != 1:
        raise InvalidInput(
            f"{name} {quote(value)} has more than the {spec.decimals} decimals that are shown"
        )
    return number


def highest_made_up(spec: CurveSpec) -> int:
    """The highest outcome, in units, that a made-up input has."""
    top = 2 * spec.targets.max if spec.has_bets else _HIGHEST_WITHOUT_TARGETS
    return spec.max or max(int(top * spec.scale), spec.min)


def _any_shown(choose: Choose, spec: CurveSpec, _: Values) -> str:
    return any_step(choose, spec.min, highest_made_up(spec), Fraction(1, spec.scale))


def _any_target(choose: Choose, spec: CurveSpec, made: Values) -> str:
    """A made-up target, which half of the time lies beside the number shown, if there is one."""
    step, shown = spec.targets.step, made.get("multiplier") or made.get("outcome")
    if shown and choose(0, 1):
        nearest = Fraction(shown) // step
        return any_step(choose, nearest - 1, nearest + 1, step)
    return any_step(choose, math.ceil(spec.targets.min / step), spec.targets.max // step, step)


def shown_field(name: str) -> Field:
    """The number shown, which is read as a count of the spec's units."""

    def read(spec: CurveSpec, value: object, _: Values) -> int:
        units = int(on_grid(spec, value, name) * spec.scale)
        if units < spec.min or (spec.max is not None and units > spec.max):
            raise InvalidInput(f"{name} {quote(value)} is outside what {spec.id} can show")
        return units

    return Field(name, DECIMAL, read, _any_shown)


TARGET = Field(
    "target",
    DECIMAL,
    lambda spec, v, _: read_target(spec, v),
    _any_target,
    about="The multiplier that the bet is on.",
)
LOW = Field("low", DECIMAL, lambda spec, v, _: on_grid(spec, v, "low"), _any_shown)
