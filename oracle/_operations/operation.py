"""An operation, declared once for the schemas, `serve`, the generator and the harness."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache

from oracle._core.errors import InvalidInput, quote, suggest
from oracle._core.numbers import decimal_text
from oracle._operations.compare import Shape, Tolerance
from oracle._operations.fields import Field, Json, Values, read_fields
from oracle._specs import registry
from oracle._specs.load import built_in_games, built_in_specs
from oracle._specs.model import Spec

OPEN = "open"
"""Flags an answer on which honest implementations may differ. Nobody is tested on it."""


@dataclass(frozen=True)
class Answer:
    output: Json
    trace: Mapping[str, Json] = field(default_factory=dict)
    flags: tuple[str, ...] = ()
    """What the answer ran into on the way, such as a clamp or a rounding tie."""


@dataclass(frozen=True)
class Operation:
    name: str
    summary: str
    fields: tuple[Field, ...]
    shape: Shape
    compute: Callable[..., Answer]
    """From the spec and the values of the fields, by name."""
    tolerance: Tolerance | None = None
    usual: Callable[[], Values] | None = None
    """Only in the operation from real seeds to an outcome: its other inputs, in ordinary play."""

    @property
    def defaults(self) -> Values:
        return {each.name: each.default for each in self.fields if each.optional}

    def read(self, spec: Spec, input: object) -> Values:
        return read_fields(spec, self.fields, input, self.name)

    def answer(self, spec: Spec, input: object) -> Answer:
        """The oracle's answer to a JSON input. Raises InvalidInput to reject it."""
        return self.compute(spec, **self.read(spec, input))


@lru_cache(maxsize=128)
def operations_of(spec: Spec) -> dict[str, Operation]:
    return {each.name: each for each in registry.part(spec.home, "operations").operations(spec)}


def operation_named(spec: Spec, name: str) -> Operation:
    operations = operations_of(spec)
    if name in operations:
        return operations[name]
    game = name.partition(".")[0]
    if game != spec.game and game in built_in_games():
        raise InvalidInput(f"{name} does not apply to {spec.id}, a {spec.game} spec")
    raise InvalidInput(f"unknown operation {quote(name)}; {suggest(name, operations)}")


def seeded_operation(spec: Spec) -> Operation:
    return next(each for each in operations_of(spec).values() if each.usual)


def built_in_operations(game: str | None = None) -> dict[str, Operation]:
    """By name, as the first spec that has each defines it. This loads the specs."""
    found: dict[str, Operation] = {}
    for spec in built_in_specs(game):
        for name, operation in operations_of(spec).items():
            found.setdefault(name, operation)
    return found


def flags_where(**happened: bool) -> tuple[str, ...]:
    return tuple(name.replace("_", "-") for name, did in happened.items() if did)


def rational(value: Fraction) -> Answer:
    is_short = 1 < value.denominator < 10**20 and value.numerator < 10**20
    return Answer(decimal_text(value), {"fraction": str(value)} if is_short else {})
