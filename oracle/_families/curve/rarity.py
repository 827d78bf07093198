"""How rarely a rival curve parts from the spec's."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from oracle._families.curve import disagreement
from oracle._families.curve.second_model import CURVE_STEPS, CurveModel
from oracle._families.curve.step_goals import are_hashed_alike
from oracle._faults.fault import Fault, faultless
from oracle._faults.second_model import SecondModel
from oracle._rules.curve import rounds
from oracle._rules.curve.spec import CurveArithmetic, CurveSpec
from oracle._rules.spec import Spec

_MOST_PLATEAUS_TO_COUNT = 1_500_000


def share(
    spec: CurveSpec, rival: Fault | Spec, known_draws: Sequence[int]
) -> tuple[Fraction, bool]:
    """(the share of rounds that differ, or 0 if unknown; whether that is only an upper bound)."""
    curves = _curves(spec, rival.model(spec) if isinstance(rival, Fault) else faultless(rival))
    shares = [disagreement.estimate_share(spec, curve, known_draws) for curve in curves]
    return sum(shares, Fraction(0)) / max(len(shares), 1), False


def measure(
    spec: CurveSpec, model: SecondModel[Any], is_known: bool, counts: bool
) -> tuple[Fraction, bool]:
    """(the share of rounds that differ, or 0 if unknown; whether it is counted over every draw).

    `is_known` says that some draw does differ.
    """
    if not (curves := _curves(spec, model)):
        return Fraction(0), False
    # Sampling can miss sparse rounding errors; on floats they can all be counted, though slowly.
    is_counted = (
        counts
        and not spec.options
        and spec.arithmetic is CurveArithmetic.BINARY64
        and disagreement.plateaus_of(spec) <= _MOST_PLATEAUS_TO_COUNT
        and all(disagreement.keeps_order(spec, curve) for curve in curves)
    )
    if is_counted:
        shares = disagreement.count_share(spec, curves)
    else:
        shares = [disagreement.estimate_share(spec, each) for each in curves]
    least = Fraction(is_known, spec.draw.size)
    return max(sum(shares, Fraction(0)) / len(shares), least), is_counted


def _curves(spec: CurveSpec, model: SecondModel[Any]) -> list[disagreement.Shown]:
    """The rival's outcome for each of the spec's draws, if that is all that they differ in.

    A rival that reads more bits has two: with all of those 0, and with all of them 1.
    """
    if not isinstance(model, CurveModel) or not CURVE_STEPS.issuperset(model.replaced):
        return []
    # Under fields, the usual values stand for all. Another spec may differ only under the rest.
    differs_by_field = model.spec is not spec and bool(spec.options or model.spec.options)
    if differs_by_field or spec.draw.cut.why_not_uniform:
        return []
    other, more = model.spec, model.spec.draw.bits - spec.draw.bits
    is_whole_word = all(
        s.draw.is_whole_word and s.draw.cut.starts_with_prefix for s in (spec, other)
    )
    is_drawn_alike = is_whole_word or other.draw._replace(rounding=spec.draw.rounding) == spec.draw
    if not (are_hashed_alike(spec, other) and is_drawn_alike and other.decimals == spec.decimals):
        return []
    if not (disagreement.is_ordered(spec) and "%" not in other.formula.parts()):
        return []
    shown = model.shown if model.replaced else disagreement.shown_by(other, rounds.curve(other))
    if more > 0:
        return [lambda draw: shown(draw << more), lambda draw: shown(((draw + 1) << more) - 1)]
    return [(lambda draw: shown(draw >> -more)) if more else shown]
