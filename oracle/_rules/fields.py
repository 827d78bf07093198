"""The inputs of operations: how each is written in JSON, read, checked and made up."""

import re
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple, TypeAlias, TypeVar

from oracle._core.errors import InvalidInput, quote, suggest
from oracle._core.numbers import input_text, read_amount, read_count
from oracle._rules import compare
from oracle._rules.compare import Shape
from oracle._rules.source import seeds

MAX_SEED_LENGTH = 10_000

T = TypeVar("T")
Json: TypeAlias = Any
Values: TypeAlias = dict[str, Any]
Choose: TypeAlias = Callable[[int, int], int]
"""Gives a whole number between two bounds, both included, as `random.randint` does."""

LEFT_OUT: Any = object()
"""What a field makes up where an input should not have it."""
TEXT: Json = {"type": "string"}
COUNT: Json = {"type": "integer", "minimum": 0}
DECIMAL: Json = {"type": "string", "pattern": r"^[0-9]+(\.[0-9]+)?(e-[0-9]+)?$"}
NUMBER: Json = {"type": "string", "pattern": r"^[0-9]+(\.[0-9]+|/[0-9]+)?$"}
HASH: Json = {"type": "string", "pattern": "^[0-9a-f]{64}$"}
ANY_HASH: Json = {"type": "string", "pattern": "^([0-9a-f]{64}){1,2}$"}


class Field(NamedTuple):
    name: str
    schema: Json
    read: Callable[[Any, Any, Values], Any]
    """From the spec, the JSON value (None if absent) and the fields read before it."""
    make: Callable[[Choose, Any, Values], Json]
    """Makes up a JSON value, from the spec and the JSON of the fields before it.

    It stays where honest doubles can meet the tolerances, so a disagreement is a real one.
    """
    form: Shape = compare.NUMBER
    """What the value looks like, for reading it from a record or a command line."""
    optional: bool = False
    default: Json = None
    """What an optional field stands for when it is left out."""
    about: str = ""
    """A sentence for the help of a command."""


def schema_of(shape: Shape) -> Any:
    schema: Any = {"count": COUNT, "hex": ANY_HASH, "text": TEXT}.get(shape.values, DECIMAL)
    for _ in range(shape.depth):
        schema = {"type": "array", "items": schema}
    return schema


def read_fields(spec: object, fields: Sequence[Field], given: Json, owner: str) -> Values:
    if not isinstance(given, Mapping):
        raise InvalidInput("input must be an object")
    refuse_unknown(given, [field.name for field in fields], owner)
    values: Values = {}
    for field in fields:
        value = given.get(field.name)
        if value is None and not field.optional:
            raise InvalidInput(f"{owner} needs {field.name}")
        values[field.name] = field.read(spec, field.default if value is None else value, values)
    return values


def typed_value(field: Field, text: str | None) -> Json:
    """A value from the command line, where a list is joined by commas or spaces."""
    return re.findall(r"[^\s,\[\]]+", text) if text is not None and field.form.depth else text


def make_fields(
    choose: Choose, spec: object, fields: Sequence[Field], defaults: Values | None = None
) -> Values:
    """A made-up input. Now and then it is one that the spec rejects.

    `defaults` are the values of fields that the input leaves out, on which the others can depend.
    """
    made: Values = {}
    for field in fields:
        if (value := field.make(choose, spec, (defaults or {}) | made)) is not LEFT_OUT:
            made[field.name] = value
    return made


def any_of(choose: Choose, options: Sequence[T]) -> T:
    return options[choose(0, len(options) - 1)]


def any_step(choose: Choose, low: int, high: int, step: Fraction) -> str:
    return input_text(choose(low, high) * step)


def read_seed(value: object, name: str) -> str:
    if not isinstance(value, str):
        raise InvalidInput(f"{name} must be text, not {quote(value)}")
    if len(value) > MAX_SEED_LENGTH:
        raise InvalidInput(f"{name} has more than {MAX_SEED_LENGTH:,} characters")
    try:
        value.encode()
    except UnicodeEncodeError:
        raise InvalidInput(f"{name} {quote(value)} is not valid Unicode text") from None
    return value


def read_nonce(value: object, name: str = "nonce") -> int:
    # Only digits: 1e21 or 1.0 is a nonce that has already passed through a float.
    if isinstance(value, str) and not re.fullmatch(r"\s*-?[0-9]+\s*", value):
        raise InvalidInput(f"{name} must be a whole number written in digits, not {quote(value)}")
    return read_count(value, name, 0, seeds.NONCE_LIMIT - 1)


def read_hash(value: object, name: str, bits: int = 256) -> bytes:
    if not isinstance(value, str) or not re.fullmatch(f"[0-9a-fA-F]{{{bits // 4}}}", value):
        raise InvalidInput(f"{name} must be {bits // 4} hex digits, not {quote(value)}")
    return bytes.fromhex(value)


def read_list(value: object, name: str, least: int, most: int) -> Sequence[object]:
    if not isinstance(value, list | tuple) or not least <= len(value) <= most:
        size = f"{least:,}" if least == most else f"{least:,} to {most:,}"
        raise InvalidInput(f"{name} must be a list of {size}, not {quote(value)}")
    return value


def refuse_unknown(given: Mapping[Any, object], valid: list[str], owner: str) -> None:
    for name in given:
        if name not in valid:
            raise InvalidInput(f"{owner} has no {quote(name)}; {suggest(str(name), valid)}")


def _any_stake(choose: Choose, *_: object) -> str:
    places = any_of(choose, (2, 8))
    return any_step(choose, 0, 10 ** (8 if places == 2 else 10), Fraction(1, 10**places))


STAKE = Field("stake", NUMBER, lambda _, v, __: read_amount(v, "stake"), _any_stake)
