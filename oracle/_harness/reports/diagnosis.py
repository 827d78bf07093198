"""The diagnosis as part of a report."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from oracle._core.errors import quote
from oracle._diagnosis.diagnosis import diagnose
from oracle._diagnosis.observation import Observation
from oracle._harness.results import Result
from oracle._specs.model import Spec


def is_wrong_answer(result: Result) -> bool:
    return result.status in ("failed", "known-failure") and result.reply in ("output", "reject")


def diagnosis_of(spec: Spec | None, results: Sequence[Result]) -> dict[str, Any] | None:
    if not any(map(is_wrong_answer, results)):
        return None
    observations = [
        Observation(r.case, not is_wrong_answer(r), r.reply == "reject", r.output)
        for r in results
        if r.reply in ("output", "reject") and r.limit is None
    ]
    try:
        return _found(spec, observations)
    except Exception as error:  # the verdicts stand without it, and must not be lost to it
        return _without_causes(observations, f"{type(error).__name__}: {quote(error)}")


def _found(spec: Spec | None, observations: Sequence[Observation]) -> dict[str, Any]:
    found = diagnose(spec, observations)
    assert found
    return {
        "simplest": {"id": found.simplest.id, "input": found.simplest.input},
        "frequency": found.frequency,
        "matches": [asdict(match) for match in found.matches],
        "causes": [asdict(cause) for cause in getattr(found, "causes", ())],
        "unexplained": {
            "cases": getattr(found, "unexplained", 0),
            "flags": dict(getattr(found, "unexplained_flags", {})),
        },
        "notes": list(getattr(found, "notes", ())),
    }


def _without_causes(observations: Sequence[Observation], error: str) -> dict[str, Any]:
    wrong = [seen.case for seen in observations if not seen.passed]
    flags = Counter(flag for case in wrong for flag in case.flags)
    return {
        "simplest": {"id": wrong[0].id, "input": wrong[0].input},
        "frequency": None,
        "matches": [],
        "causes": [],
        "unexplained": {"cases": len(wrong), "flags": dict(flags.most_common())},
        "notes": [f"The search for causes broke down ({error}). The verdicts do not rest on it."],
    }
