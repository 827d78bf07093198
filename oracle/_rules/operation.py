"""An operation, declared once for the schemas, `serve`, the generator and the harness."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import NamedTuple, cast

from oracle._core.numbers import decimal_text
from oracle._rules.compare import Shape, Tolerance
from oracle._rules.fields import Field, Json, Values, read_fields
from oracle._rules.spec import Spec

OPEN = "open"
"""Flags an answer on which honest implementations may differ. Nobody is tested on it."""


@dataclass(frozen=True)
class Answer:
    """The oracle's answer to one input of an operation."""

    output: Json
    trace: Mapping[str, Json] = field(default_factory=dict)
    flags: tuple[str, ...] = ()
    """What the answer ran into on the way, such as a clamp or a rounding tie."""


class Operation(NamedTuple):
    name: str
    summary: str
    fields: tuple[Field, ...]
    shape: Shape
    compute: Callable[..., Answer]
    """From the spec and the values of the fields, by name."""
    tolerance: Tolerance | None = None
    usual: Callable[[], Values] | None = None
    """Only in the operation from real seeds to an outcome: its other inputs, in ordinary play."""
    conditions_met: Callable[[Values, Answer], tuple[str, ...]] | None = None
    """The flags that an input and its answer get from the spec's own assumptions."""

    @property
    def defaults(self) -> Values:
        return {each.name: each.default for each in self.fields if each.optional}

    def read(self, spec: Spec, input: object) -> Values:
        return read_fields(spec, self.fields, input, self.name)

    def answer(self, spec: Spec, input: object) -> Answer:
        """The oracle's answer to a JSON input. Raises InvalidInput to reject it."""
        answer = self.compute(spec, **self.read(spec, input))
        if self.conditions_met and (met := self.conditions_met(cast("Values", input), answer)):
            return replace(answer, flags=answer.flags + met)
        return answer


def flags_where(**happened: bool) -> tuple[str, ...]:
    return tuple(name.replace("_", "-") for name, did in happened.items() if did)


def rational(value: Fraction) -> Answer:
    is_short = 1 < value.denominator < 10**20 and value.numerator < 10**20
    return Answer(decimal_text(value), {"fraction": str(value)} if is_short else {})
