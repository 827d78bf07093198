"""The published cases whose answer another spec changes."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from oracle._core.errors import InvalidInput
from oracle._rules.games import operations_of
from oracle._rules.spec import Spec
from oracle._suites.read import load_suite
from oracle._toolkit import toolkit_of
from oracle._vectors.model import Case, is_statistical

REJECTED = "rejected"


@dataclass(frozen=True)
class CaseChange:
    case: Case
    own: str
    other: str
    """Both answers, in words or as JSON."""


def compared_cases(spec: Spec) -> list[Case]:
    """The cases but a simulator's, which have no one answer and whose chances are cases too.

    Where an input spells out the spec's own constant, that is left to each spec.
    """
    plain = toolkit_of(spec.family).without_constants
    cases = [case for case in load_suite(spec).cases if not is_statistical(case)]
    return [replace(case, input=plain(spec, dict(case.input))) for case in cases]


def case_changes(cases: list[Case], other: Spec) -> Iterator[CaseChange]:
    for case in cases:
        own = REJECTED if case.reject is not None else _spelt(case.output)
        if (operation := operations_of(other).get(case.op)) is None:
            yield CaseChange(case, own, "no such operation")
            continue
        try:
            output = operation.answer(other, case.input).output
        except InvalidInput:
            if case.reject is None:
                yield CaseChange(case, own, REJECTED)
            continue
        if case.reject is not None or not case.shape.matches(case.output, output):
            yield CaseChange(case, own, _spelt(output))


def _spelt(output: Any) -> str:
    return output if isinstance(output, str) else json.dumps(output)
