"""The functions that a starter needs for some specs, in no particular language."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from oracle._harness.starters.examples import Example, examples_of, treatment_of_seeds
from oracle._rules.compare import Shape
from oracle._rules.fields import Field
from oracle._rules.games import operations_of
from oracle._rules.operation import Operation
from oracle._rules.spec import Spec

_LONGEST_EXAMPLE = 300
_INT_LIMIT = 2**31


@dataclass(frozen=True)
class Parameter:
    name: str
    kind: str
    """`text`, `nonce`, `decimal`, `count`, `big-count`, `flag` or `object`."""
    depth: int
    optional: bool
    default: Any


@dataclass(frozen=True)
class Stub:
    words: Sequence[str]
    """The parts of its name."""
    keys: Sequence[str]
    """Its keys in the adapter's table."""
    comment: Sequence[str]
    parameters: Sequence[Parameter]
    shape: Shape


def stubs_for(specs: Sequence[Spec]) -> list[Stub]:
    """A stub for each spec and operation. Specs that treat seeds alike share those of `seed`."""
    groups: dict[tuple[str, str], tuple[Operation, list[Example], list[str]]] = {}
    for spec in specs:
        examples = examples_of(spec)
        for name, operation in operations_of(spec).items():
            if cases := [case for case in examples if case.op == name]:
                rules = treatment_of_seeds(spec, operation) if name.startswith("seed.") else spec.id
                groups.setdefault((name, rules), (operation, cases, []))[2].append(spec.id)
    variants = Counter(name for name, _ in groups)
    taken: Counter[str] = Counter()
    stubs = []
    for operation, cases, ids in groups.values():
        op, is_alone = operation.name, variants[operation.name] == 1
        words = _words(op) + ([] if is_alone else _words(ids[0].rpartition("/")[2]))
        plain = "".join(words)
        taken[plain] += 1
        if taken[plain] > 1:
            words.append(str(taken[plain]))
        keys = [op] if is_alone else [f"{spec} {op}" for spec in ids]
        parameters = [_parameter(field, cases) for field in operation.fields]
        comment = list(_comment(operation, ids, cases, parameters))
        stubs.append(Stub(words, keys, comment, parameters, operation.shape))
    return stubs


def _words(name: str) -> list[str]:
    return re.findall("[a-z0-9]+", name.lower())


def _parameter(field: Field, cases: Sequence[Example]) -> Parameter:
    values = [case.input.get(field.name) for case in cases] + [field.default]
    leaves = list(_leaves(values))
    kinds = {bool: "flag", dict: "object", int: "count", str: "text"}
    kind = kinds[type(leaves[0])] if leaves else "text"
    if field.name == "nonce":
        kind = "nonce"
    elif kind == "text" and field.form.values == "number":
        kind = "decimal"
    elif kind == "count" and max(leaves) >= _INT_LIMIT:
        kind = "big-count"
    return Parameter(field.name, kind, max(map(_depth, values)), field.optional, field.default)


def _leaves(values: Iterable[Any]) -> Iterator[Any]:
    for value in values:
        if isinstance(value, list):
            yield from _leaves(value)
        elif value is not None:
            yield value


def _depth(value: Any) -> int:
    return 1 + max(map(_depth, value), default=0) if isinstance(value, list) else 0


def _comment(
    operation: Operation, specs: Sequence[str], cases: Sequence[Example], given: Sequence[Parameter]
) -> Iterator[str]:
    # An answer of 0, such as a lost bet's, would show little.
    answered = [case for case in cases if case.output is not None] or cases
    example = next((case for case in answered if str(case.output).strip("0.")), answered[0])
    yield f"{operation.name}, for {', '.join(specs)}. {operation.summary}"
    yield f"Input:  {_shown(example.input)}"
    if example.output is not None and not operation.shape.is_statistical:
        yield f"Output: {_shown(example.output)}{_how_compared(operation)}"
    if any(parameter.kind == "nonce" for parameter in given):
        yield "The nonce is a whole number below 2^64, which a double cannot always hold."


def _how_compared(operation: Operation) -> str:
    if operation.shape.any_order:
        return ", each inner list in any order" if operation.shape.depth > 1 else ", in any order"
    if operation.tolerance:
        return f", as a number or as text, within a relative {operation.tolerance.relative}"
    return ", as a number or as text" if operation.shape.values == "number" else ""


def _shown(value: Any) -> str:
    text = json.dumps(value)
    return text if len(text) <= _LONGEST_EXAMPLE else f"{text[:_LONGEST_EXAMPLE]} ..."
