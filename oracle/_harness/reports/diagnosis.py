"""The diagnosis as part of a report."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import asdict, dataclass, replace
from typing import Any, TypeAlias

from oracle._diagnosis.diagnosis import broken_down, diagnose
from oracle._diagnosis.frequency import in_the_run
from oracle._diagnosis.observation import Cause, Diagnosis, count_flags
from oracle._diagnosis.steps import LEVELS, StepMeter, most_steps
from oracle._fitting.observation import Observation
from oracle._harness.limits.fitted import NOISE, noise_in, shared_input
from oracle._harness.reports.largest_errors import by_size
from oracle._harness.results import Result
from oracle._rules.spec import Spec
from oracle._vectors.model import TIERS, Case

Section: TypeAlias = dict[str, Any]
Progress: TypeAlias = Callable[[str, int], AbstractContextManager[Callable[[int], None]]]

OFF = "off"
CHOICES = (*LEVELS, OFF)


@dataclass(frozen=True)
class Diagnosing:
    """How much work each spec's diagnosis may do, and where its progress shows."""

    level: str = "quick"
    progress: Progress = lambda _description, _total: nullcontext(lambda _: None)


def is_wrong_answer(result: Result) -> bool:
    return result.status in ("failed", "known-failure") and result.reply in ("output", "reject")


def is_lost(result: Result) -> bool:
    return result.status in ("lost", "known-failure") and result.reply in ("error", "broken")


def diagnoses(
    runs: Sequence[tuple[Spec | None, Sequence[Result]]], diagnosing: Diagnosing
) -> Iterator[Section | None]:
    """One for each spec's results. No spec's depends on another's."""
    for spec, results in runs:
        is_failing = any(is_wrong_answer(each) or is_lost(each) for each in results)
        if not is_failing or diagnosing.level == OFF:
            yield None
            continue
        observations = observations_in(results)
        lost = [each.case for each in results if is_lost(each)]
        title = f"diagnosing {results[0].case.spec}"
        with diagnosing.progress(title, most_steps(diagnosing.level)) as advance:
            found = diagnosis_of(spec, observations, lost, diagnosing.level, StepMeter(advance))
        yield section_of(spec, observations, lost, found)


def observations_in(results: Sequence[Result]) -> list[Observation]:
    return [
        Observation(r.case, not is_wrong_answer(r), r.reply == "reject", r.output)
        for r in results
        if r.is_answered and r.limit is None
    ]


def diagnosis_of(
    spec: Spec | None,
    observations: Sequence[Observation],
    lost: Sequence[Case],
    level: str,
    meter: StepMeter,
) -> Diagnosis:
    """What the search proves, and then the declared limits that would excuse the rest."""
    try:
        found = _with_noise(spec, observations, diagnose(spec, observations, level, meter))
        return _with_shared_input(observations, lost, found)
    except Exception as error:  # the verdicts stand without it, and must not be lost to it
        return broken_down(observations, error)


def section_of(
    spec: Spec | None, observations: Sequence[Observation], lost: Sequence[Case], found: Diagnosis
) -> Section | None:
    """None where cases were only lost, and have nothing in common."""
    wrong = [seen for seen in observations if not seen.passed]
    if not (wrong or found.causes or found.hints):
        return None
    beyond_noise = [replace(s, passed=True) if s in found.noise else s for s in observations]
    failing = [seen.case for seen in wrong if seen not in found.noise]
    simplest = min(failing or lost or [seen.case for seen in wrong], key=_complexity)
    left = found.unexplained
    return {
        "simplest": {"id": simplest.id, "input": simplest.input},
        "frequency": in_the_run(spec, beyond_noise) if failing else None,
        "matches": [asdict(match) for match in found.matches],
        "causes": [asdict(cause) for cause in found.causes],
        "hints": [asdict(hint) for hint in found.hints],
        "unexplained": {
            "cases": len(left),
            "flags": count_flags(seen.case for seen in left),
            "sizes": by_size(left),
        },
        "notes": list(found.notes),
    }


def _complexity(case: Case) -> tuple[int, int]:
    return TIERS.index(case.tier), len(json.dumps(case.input))


def _with_noise(
    spec: Spec | None, observations: Sequence[Observation], found: Diagnosis
) -> Diagnosis:
    """The diagnosis with the noise among the answers as its last cause."""
    causes, suspected = found.causes, found.unexplained
    if [cause.name for cause in causes] == [NOISE]:  # the search knows no tolerance for it
        causes, suspected = (), tuple(seen for seen in observations if not seen.passed)
    if not (noise := noise_in(spec, suspected)):
        return found
    cause, noisy = noise
    found = replace(found, causes=(*causes, cause), noise=frozenset(noisy))
    if left := tuple(seen for seen in suspected if seen not in found.noise):
        return replace(found, unexplained=left)
    return replace(found, unexplained=(), hints=(), notes=())


def _with_shared_input(
    observations: Sequence[Observation], lost: Sequence[Case], found: Diagnosis
) -> Diagnosis:
    """The diagnosis with the input that all failures share, or else all that have no cause."""
    right = [seen.case for seen in observations if seen.passed]
    wrong = [seen.case for seen in observations if not seen.passed]
    left = [seen.case for seen in found.unexplained]
    shared = shared_input([*wrong, *lost], right, must_be_main=not (left or lost))
    if not isinstance(shared, Cause) and len(left) < len(wrong) and (left or lost):
        shared = shared_input([*left, *lost], right, is_rest=True)
    if isinstance(shared, Cause):
        return replace(found, causes=(*found.causes, shared), unexplained=())
    return replace(found, hints=(*found.hints, shared)) if shared else found
