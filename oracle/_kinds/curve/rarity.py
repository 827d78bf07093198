"""How rarely a rival curve parts from the spec's."""

from collections.abc import Sequence
from fractions import Fraction

from oracle._faults.fault import Fault
from oracle._kinds.curve import disagreement, rounds
from oracle._kinds.curve.goals import hash_alike
from oracle._kinds.curve.model import CURVE_STEPS, CurveModel
from oracle._kinds.curve.rules import CurveSpec, moves_one_way
from oracle._specs.model import Spec

SAMPLE_ROUNDS = 20_000
_MOST_RUNS_TO_COUNT = 10**6


def share(
    spec: CurveSpec, rival: Fault | Spec, known_draws: Sequence[int]
) -> tuple[Fraction, bool]:
    """(the share of rounds that differ, or 0 if unknown; whether that is only an upper bound)."""
    curve = _curve_of(spec, rival)
    return disagreement.estimate_share(spec, curve, known_draws) if curve else Fraction(0), False


def _curve_of(spec: CurveSpec, rival: Fault | Spec) -> disagreement.Shown | None:
    """The rival's outcome for each of the spec's draws, if that is all that they differ in."""
    if not moves_one_way(spec.formula):
        return None
    if isinstance(rival, Fault):
        model = rival.model(spec)
        assert isinstance(model, CurveModel)
        return model.shown if CURVE_STEPS.issuperset(rival.steps) else None
    if not isinstance(rival, CurveSpec) or not moves_one_way(rival.formula):
        return None
    is_alike = hash_alike(spec, rival) and (spec.draw, spec.decimals) == (
        rival.draw,
        rival.decimals,
    )
    return disagreement.shown_by(rival, rounds.curve(rival)) if is_alike else None


def shares(
    spec: CurveSpec, faults: Sequence[Fault], count_below: Fraction
) -> dict[str, tuple[Fraction, bool]]:
    """(share of rounds, whether it is exact) for each of the faults that change only the curve."""
    curves = {fault.name: curve for fault in faults if (curve := _curve_of(spec, fault))}
    if not curves:
        return {}
    least = Fraction(1, spec.draw.size)  # a digest has shown that some draw differs
    found = {
        name: (max(disagreement.estimate_share(spec, curve), least), False)
        for name, curve in curves.items()
    }
    # Sampling can miss sparse rounding errors; on floats they can all be counted, though slowly.
    rare = [name for name, (share, _) in found.items() if share < count_below]
    if rare and spec.arithmetic == "binary64" and 0 < (spec.max or 0) <= _MOST_RUNS_TO_COUNT:
        counts = disagreement.count_share(spec, [curves[name] for name in rare])
        found |= {name: (share, True) for name, share in zip(rare, counts, strict=True)}
    return found
