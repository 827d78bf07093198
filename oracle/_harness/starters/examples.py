"""Inputs that show a stub's types and its comment, had without making a user's spec's cases."""

import json
import random
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from oracle._core.errors import InvalidInput, OracleError
from oracle._rules.fields import Choose, Json, Values, make_fields
from oracle._rules.games import operations_of
from oracle._rules.operation import Operation
from oracle._rules.source.operations import round_input
from oracle._rules.spec import Spec
from oracle._suites.read import load_suite
from oracle._vectors.drafts import ordinary_round

_MADE_UP = 24


class Example(NamedTuple):
    op: str
    input: Values
    output: Json
    """None where it was not worked out."""


def examples_of(spec: Spec) -> list[Example]:
    """Valid inputs of each operation: a built-in spec's cases, or made-up ones."""
    if spec.built_in:
        valid = (case for case in load_suite(spec).cases if case.reject is None)
        return [Example(case.op, dict(case.input), case.output) for case in valid]
    return [
        each for operation in operations_of(spec).values() for each in _made_up(spec, operation)
    ]


def treatment_of_seeds(spec: Spec, operation: Operation) -> str:
    """A text that is the same for specs under which one function can answer this operation."""
    seeds = round_input(spec.seeds, ordinary_round(spec.seeds, 0))
    input = {f.name: seeds.get(f.name, "00") for f in operation.fields if not f.optional}
    return repr((input, operation.answer(spec, input).output))


def _made_up(spec: Spec, operation: Operation) -> Iterator[Example]:
    """The shortest first. Answers can be slow, so they stop at the first that is not 0."""
    generator = random.Random(operation.name)
    seeds = round_input(spec.seeds, ordinary_round(spec.seeds, 0))
    ways: list[Choose] = [min, max, *[generator.randint] * _MADE_UP]
    made = (make_fields(choose, spec, operation.fields) for choose in ways)
    inputs = [{name: seeds.get(name, value) for name, value in each.items()} for each in made]
    needs_answer = not operation.shape.is_statistical
    for input in sorted(inputs, key=lambda input: len(json.dumps(input))):
        output = None
        with suppress(InvalidInput):
            values = operation.read(spec, input)
            if needs_answer:
                with suppress(OracleError):
                    output = operation.compute(spec, **values).output
                needs_answer = output is None or not str(output).strip("0.")
            yield Example(operation.name, input, output)
