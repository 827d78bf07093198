"""Searching one operation for a disagreement, and shrinking it."""

import json
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

from hypothesis import HealthCheck, Phase, Verbosity, find, settings
from hypothesis.configuration import set_hypothesis_home_dir
from hypothesis.errors import NoSuchExample
from hypothesis.internal.conjecture import providers

from oracle._core.errors import InvalidInput
from oracle._harness.fuzz.inputs import inputs_of
from oracle._harness.limits.limit import DomainCondition, Limit
from oracle._harness.results import Result, excuse, grade
from oracle._harness.run import GIVE_UP_AFTER
from oracle._harness.transport.protocol import Implementation
from oracle._rules.operation import OPEN, Operation
from oracle._rules.spec import Spec
from oracle._vectors.assumed import flag_text
from oracle._vectors.cases import seed_names
from oracle._vectors.flags import earned_flags
from oracle._vectors.model import Case

# Hypothesis mixes in constants from any source file outside site-packages, and has no setting for
# it. Without this, one seed would give other inputs in a checkout than in a wheel.
vars(providers)["is_local_module_file"] = lambda _: False


@dataclass
class FuzzResult:
    """What the search of one operation found."""

    agreed: int = 0
    untested: int = 0
    """The inputs that were unsupported, or right only within a looser tolerance."""
    disagreement: Result | None = None
    """The simplest disagreement that was found."""


def fuzz_operation(
    spec: Spec,
    operation: Operation,
    implementation: Implementation,
    limits: Sequence[Limit],
    seed: int,
    examples: int,
    advance: Callable[[int], None],
) -> FuzzResult:
    found = FuzzResult()
    # Each input is asked once, so that a flaky implementation cannot derail the shrinking.
    failures: dict[str, Result | None] = {}
    breaks = 0

    def disagrees(input: Mapping[str, Any]) -> bool:
        nonlocal breaks
        key = json.dumps(input)
        if (
            key not in failures
            and breaks < GIVE_UP_AFTER
            and (case := _case(spec, operation, input))
            and not any(limit.excludes(case) for limit in limits)
        ):
            result = grade(case, implementation.ask(case), samples_in_run=1)
            excuse(result, limits, spec)
            if error := implementation.late_error:
                implementation.late_error = None
                result = Result(case, "lost", f"just before this input, {error}", "broken")
            # A crash is cheap to repeat, and a timeout is not.
            breaks += "timed out" in result.message and result.reply == "broken"
            found.agreed += result.status == "passed"
            found.untested += result.status == "not-tested"
            failures[key] = result if result.fails_run else None
            advance(1)
        return failures.get(key) is not None

    options = settings(
        max_examples=examples,
        database=None,
        deadline=None,
        phases=(Phase.generate, Phase.shrink),
        verbosity=Verbosity.quiet,
        suppress_health_check=list(HealthCheck),
    )
    conditions = (limit for limit in limits if isinstance(limit, DomainCondition))
    inputs = inputs_of(
        spec, operation, [c for c in conditions if c.is_about(spec.id, operation.name)]
    )
    with TemporaryDirectory() as home, suppress(NoSuchExample):
        set_hypothesis_home_dir(home)  # or it leaves a .hypothesis folder in the user's project
        simplest = find(inputs, disagrees, settings=options, random=Random(seed))
        found.disagreement = failures[json.dumps(simplest)]
    return found


def _case(spec: Spec, operation: Operation, input: Mapping[str, Any]) -> Case | None:
    try:
        answer = operation.answer(spec, input)
    except InvalidInput:
        return None
    if OPEN in answer.flags:
        return None
    own_flags = {name for name, each in spec.assumptions.items() if each.when}
    flags = [flag for flag in answer.flags if flag in own_flags]
    flags += earned_flags(input, seed_names(spec))
    return Case(
        id=f"{spec.id}/{operation.name}",
        spec=spec.id,
        op=operation.name,
        tier="edge",
        flags={flag: flag_text(spec, flag) for flag in flags},
        input=input,
        output=answer.output,
        reject=None,
        trace=answer.trace,
        assumes=spec.assumptions_behind(operation.name, {operation.name, *answer.flags}),
        tolerance=operation.tolerance,
        shape=operation.shape,
        defaults=operation.defaults,
    )
