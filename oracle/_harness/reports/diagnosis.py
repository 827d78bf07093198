"""The diagnosis as part of a report."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any, TypeAlias

from oracle._diagnosis.diagnosis import SECONDS, broke, diagnose
from oracle._diagnosis.observation import Diagnosis, count_flags
from oracle._fitting.observation import Observation
from oracle._harness.results import Result
from oracle._rules.spec import Spec

Section: TypeAlias = dict[str, Any]

_MOST_SHARES = 3


def is_wrong_answer(result: Result) -> bool:
    return result.status in ("failed", "known-failure") and result.reply in ("output", "reject")


def diagnoses(runs: Sequence[tuple[Spec | None, Sequence[Result]]]) -> Iterator[Section | None]:
    """One for each spec's results. They share the time that a diagnosis may take."""
    deadline = time.monotonic() + SECONDS
    waiting = sum(any(map(is_wrong_answer, results)) for _, results in runs)
    for spec, results in runs:
        if not any(map(is_wrong_answer, results)):
            yield None
            continue
        # Most finish early, so an even split would cut short some that there is time for.
        yield _section(spec, results, (deadline - time.monotonic()) / min(waiting, _MOST_SHARES))
        waiting -= 1


def _section(spec: Spec | None, results: Sequence[Result], seconds: float) -> Section:
    observations = [
        Observation(r.case, not is_wrong_answer(r), r.reply == "reject", r.output)
        for r in results
        if r.is_answered and r.limit is None
    ]
    try:
        found = diagnose(spec, observations, seconds)
    except Exception as error:  # the verdicts stand without it, and must not be lost to it
        wrong = [seen for seen in observations if not seen.passed]
        found = Diagnosis(
            wrong[0].case, None, (), (), len(wrong), count_flags(wrong), (broke(error),)
        )
    assert found
    return {
        "simplest": {"id": found.simplest.id, "input": found.simplest.input},
        "frequency": found.frequency,
        "matches": [asdict(match) for match in found.matches],
        "causes": [asdict(cause) for cause in found.causes],
        "unexplained": {"cases": found.unexplained, "flags": dict(found.unexplained_flags)},
        "notes": list(found.notes),
    }
