"""The inputs of a curve's operations, and the values of them that a spec publishes."""

from fractions import Fraction

from oracle._core.errors import InvalidInput, quote
from oracle._core.numbers import input_text, read_amount, read_number
from oracle._rules.curve.spec import CurveSpec
from oracle._rules.fields import DECIMAL, Choose, Field, Values, any_step
from oracle._specs import published


def read_target(spec: CurveSpec, value: object) -> Fraction:
    target = read_number(value, "target")
    if not spec.target_min <= target <= spec.target_max or target % spec.target_step:
        low, high, step = map(input_text, (spec.target_min, spec.target_max, spec.target_step))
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


def highest_shown(spec: CurveSpec) -> int:
    return spec.max or int(2 * spec.target_max * spec.scale)


def _any_shown(choose: Choose, spec: CurveSpec, _: Values) -> str:
    return any_step(choose, spec.min, highest_shown(spec), Fraction(1, spec.scale))


def _any_target(choose: Choose, spec: CurveSpec, made: Values) -> str:
    """Half of them lie beside the number shown, where there is one."""
    step, shown = spec.target_step, made.get("multiplier") or made.get("outcome")
    if shown and choose(0, 1):
        nearest = Fraction(shown) // step
        return any_step(choose, nearest - 1, nearest + 1, step)
    return any_step(choose, -(-spec.target_min // step), spec.target_max // step, step)


def shown_field(name: str) -> Field:
    """The number shown, which is read as a count of the spec's smallest unit."""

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


def published_targets(spec: CurveSpec) -> list[Fraction]:
    listed = published.fitting(
        spec, published.section(spec)["targets"], published.as_field(spec, TARGET)
    )
    return sorted({spec.target_min, *listed, spec.target_max})


def published_buckets(spec: CurveSpec) -> list[tuple[Fraction, Fraction | None]]:
    """(low, high) pairs that cover every number shown."""
    lowest = Fraction(spec.min, spec.scale)
    bounds = {
        lowest,
        *published.fitting(spec, published.section(spec)["buckets"], published.as_field(spec, LOW)),
    }
    if spec.max is not None:
        cap = Fraction(spec.max, spec.scale)
        bounds = {bound for bound in bounds if bound < cap} | {cap}
    lows = sorted(bound for bound in bounds if bound >= lowest)
    return list(zip(lows, [*lows[1:], None], strict=True))
