"""The runs of rounds that a Limbo spec publishes."""

from fractions import Fraction

from oracle._core.numbers import read_count
from oracle._rules.curve.fields import TARGET
from oracle._rules.curve.spec import CurveSpec
from oracle._rules.limbo.fields import ROUNDS
from oracle._specs import published

MAX_LOSSES = 200


def chase_targets(spec: CurveSpec) -> list[Fraction]:
    listed = published.fitting(
        spec, published.section(spec)["chase"]["targets"], published.as_field(spec, TARGET)
    )
    return sorted(set(listed)) or [spec.targets.min]


def chase_rounds(spec: CurveSpec) -> list[int]:
    listed = published.fitting(
        spec, published.section(spec)["chase"]["rounds"], published.as_field(spec, ROUNDS)
    )
    return sorted(set(listed)) or [1]


def martingale(spec: CurveSpec) -> tuple[Fraction, int]:
    """The martingale's target, and its longest losing run."""
    entry = published.section(spec)["martingale"]
    target = published.fitting(spec, [entry["target"]], published.as_field(spec, TARGET))
    losses = entry["losses"].read(read_count, 1, MAX_LOSSES) if entry else 1
    return target[0] if target else spec.targets.min, losses
