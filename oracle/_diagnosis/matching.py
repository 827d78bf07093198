"""The faults and other specs that agree with every answer that an implementation gave."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from oracle._core.errors import InvalidInput
from oracle._diagnosis.frequency import in_real_play
from oracle._diagnosis.observation import Match, Observation
from oracle._faults.coverage import in_trial_order
from oracle._faults.fault import Fault, faults_of
from oracle._faults.model import Garbage, Rejected
from oracle._operations.operation import operation_named, seeded_operation
from oracle._specs.load import built_in_specs
from oracle._specs.model import Spec
from oracle._vectors.model import is_right, is_statistical

Answerer = Callable[[str, Mapping[str, Any]], Any]

_MOST_MEASURED = 5
"""A run of very few cases can match many faults; measuring each would take long."""


def find_matches(spec: Spec, observations: Sequence[Observation]) -> Iterator[Match]:
    # Failures first: they rule out most rivals at once.
    by_id = {each.case.id: each for each in observations if not is_statistical(each.case)}
    ordered = in_trial_order([each.case for each in by_id.values()])
    seen = sorted((by_id[case.id] for case in ordered), key=lambda each: each.passed)
    wrong = [each.case for each in seen if not each.passed]
    in_rounds = any(
        case.op == seeded_operation(spec).name and case.reject is None for case in wrong
    )
    draws = [int(case.trace["draw"]) for case in wrong if "draw" in case.trace]

    rivals: list[Fault | Spec] = [s for s in built_in_specs(spec.game) if s is not spec]
    rivals += faults_of(spec)
    answerers = ((rival, _answerer(spec, rival)) for rival in rivals)
    agreeing = ((r, answer) for r, answer in answerers if all(_agrees(answer, s) for s in seen))
    for position, (rival, answer) in enumerate(agreeing):
        frequency = None
        if in_rounds and position < _MOST_MEASURED:
            frequency = in_real_play(spec, rival, _differs_from(spec, answer), draws)
        if isinstance(rival, Fault):
            yield Match("fault", rival.name, rival.cause, rival.fix, frequency)
        else:
            cause = f"They follow the rules of {rival.title}."
            fix = f"Follow {spec.id}, or check with --spec {rival.id} if that is what you mean."
            yield Match("spec", rival.id, cause, fix, frequency)


def _answerer(spec: Spec, rival: Fault | Spec) -> Answerer:
    if isinstance(rival, Fault):
        return rival.model(spec).answer
    return lambda op, input: operation_named(rival, op).answer(rival, input).output


def _agrees(answer: Answerer, seen: Observation) -> bool:
    case = seen.case
    try:
        predicted = answer(case.op, case.input)
    except (Rejected, InvalidInput):
        return seen.rejected
    except Garbage:  # it says only that invalid input gets some answer
        return case.reject is not None and not seen.rejected
    return not seen.rejected and is_right(replace(case, output=predicted, reject=None), seen.output)


def _differs_from(spec: Spec, answer: Answerer) -> Callable[[str, Mapping[str, Any]], bool]:
    def differs(op: str, input: Mapping[str, Any]) -> bool:
        operation = operation_named(spec, op)
        try:
            right = operation.answer(spec, input).output
            return not operation.shape.matches(right, answer(op, input), None)
        except (Rejected, InvalidInput, Garbage):
            return True

    return differs
