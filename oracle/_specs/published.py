"""What a spec's `publish` section asks for, read as the operations read their inputs.

A bad entry in the spec's own file is an error. An inherited one that no longer fits, such as a
target above a lowered cap, is left out.
"""

from collections.abc import Callable
from fractions import Fraction
from functools import cache
from typing import Any, TypeVar

from oracle._core.data import data_path
from oracle._core.document import Entry, read_document
from oracle._core.errors import InvalidSpec
from oracle._core.numbers import read_amount
from oracle._rules import fields
from oracle._rules.source.operations import SERVER_SEED
from oracle._rules.spec import Family, Spec

T = TypeVar("T")


@cache
def _defaults(family: Family) -> Entry:
    listed = read_document(data_path("spec", "publish-defaults.yaml"))
    own = listed[family.value]
    return own.over(listed["every_game"]) if own else listed["every_game"]


def section(spec: Spec) -> Entry:
    return spec.publish.over(_defaults(spec.family)) if spec.publish else _defaults(spec.family)


def fitting(spec: Spec, entries: Entry | list[Entry], read: Callable[[Any, str], T]) -> list[T]:
    values = []
    for entry in entries:
        try:
            values.append(entry.read(read))
        except InvalidSpec:
            if entry.file == spec.document.file:
                raise
    return values


def as_field(spec: Spec, field: fields.Field) -> Callable[[Any, str], Any]:
    return lambda value, _: field.read(spec, value, {})


def server_seed(spec: Spec) -> str:
    choices = [section(spec)["server_seed"], _defaults(spec.family)["server_seed"]]
    return str(fitting(spec, choices, as_field(spec, SERVER_SEED))[0])


def client_seed(spec: Spec) -> str:
    return section(spec)["client_seed"].read(fields.read_seed)


def stakes(spec: Spec) -> list[Fraction]:
    return list(dict.fromkeys(fitting(spec, section(spec)["stakes"], read_amount) or [Fraction(1)]))
