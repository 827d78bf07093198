"""Why a run failed, as far as the observed answers prove it."""

import json
import time
from collections.abc import Sequence
from dataclasses import replace
from threading import Thread

from oracle._core.errors import quote
from oracle._diagnosis.frequency import in_the_run
from oracle._diagnosis.observation import Diagnosis, count_flags
from oracle._fitting.observation import Observation
from oracle._rules.spec import Spec
from oracle._vectors.model import TIERS

SECONDS = 4.7
"""The time for all the specs of a run, with a margin within the 5 s that the manual promises."""

_NO_TIME = "The search for causes ran out of time. A run of fewer specs or cases may name them."
_NO_SPEC = "Causes are searched for only where --spec gives the spec's file."


def diagnose(
    spec: Spec | None, observations: Sequence[Observation], seconds: float = SECONDS
) -> Diagnosis | None:
    """The diagnosis of one spec's answers, or None where none was wrong."""
    deadline = time.monotonic() + seconds
    wrong = [seen for seen in observations if not seen.passed]
    if not wrong:
        return None
    simplest = min(
        (seen.case for seen in wrong),
        key=lambda case: (TIERS.index(case.tier), len(json.dumps(case.input))),
    )
    frequency = in_the_run(spec, observations)
    bare = Diagnosis(simplest, frequency, (), (), len(wrong), count_flags(wrong))
    if spec is None:
        return replace(bare, notes=(_NO_SPEC,))
    results = [replace(bare, notes=(_NO_TIME,))]

    def work() -> None:
        try:
            from oracle._diagnosis.investigation import Investigation  # a passing run needs none

            for result in Investigation(spec, observations, deadline).results(bare):
                results.append(result)
        except Exception as error:  # the verdicts stand without it, and must not be lost to it
            results.append(replace(results[-1] if results[1:] else bare, notes=(broke(error),)))

    # The search watches the clock between predictions, but a single one can take seconds.
    worker = Thread(target=work, daemon=True)
    worker.start()
    worker.join(max(deadline - time.monotonic(), 0))
    return results[-1]


def broke(error: Exception) -> str:
    reason = f"{type(error).__name__}: {quote(error)}"
    return f"The search for causes broke down ({reason}). The verdicts do not rest on it."
