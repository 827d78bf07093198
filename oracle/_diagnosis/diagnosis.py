"""Why a run failed, as far as the observed answers prove it."""

from collections.abc import Sequence

from oracle._core.errors import quote
from oracle._diagnosis.observation import Diagnosis
from oracle._diagnosis.steps import StepMeter
from oracle._fitting.observation import Observation
from oracle._rules.spec import Spec

_NO_SPEC = "Causes are searched for only where --spec gives the spec's file."


def diagnose(
    spec: Spec | None,
    observations: Sequence[Observation],
    level: str = "quick",
    meter: StepMeter | None = None,
) -> Diagnosis:
    """The causes of one spec's wrong answers. `level` is one of `steps.LEVELS`."""
    wrong = tuple(seen for seen in observations if not seen.passed)
    if not wrong:
        return Diagnosis()
    if spec is None:
        return Diagnosis(unexplained=wrong, notes=(_NO_SPEC,))
    from oracle._diagnosis.investigation import Investigation  # a passing run needs none

    return Investigation(spec, observations, level, meter or StepMeter()).result()


def broken_down(observations: Sequence[Observation], error: Exception) -> Diagnosis:
    reason = f"{type(error).__name__}: {quote(error)}"
    note = f"The search for causes broke down ({reason}). The verdicts do not rest on it."
    return Diagnosis(unexplained=tuple(s for s in observations if not s.passed), notes=(note,))
