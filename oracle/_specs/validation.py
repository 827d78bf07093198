"""Checking a resolved spec against its JSON Schema, with messages that give file and line."""

from difflib import get_close_matches
from typing import Any

from jsonschema import Draft202012Validator, ValidationError

from oracle._core.document import Entry
from oracle._core.errors import quote, suggest
from oracle._specs.keys import Schema

_TYPE_NAMES = {"object": "a mapping of keys", "array": "a list"}


def validate(document: Entry, schema: Schema) -> None:
    validator = Draft202012Validator(schema)
    errors = [error for error in validator.iter_errors(_with_nulls(document)) if _matters(error)]
    # A misspelt key also makes the real one look missing; the misspelling is the cause.
    errors.sort(key=lambda error: error.validator != "additionalProperties")
    if errors:
        _complain(document, errors[0])


def _with_nulls(entry: Entry) -> Any:
    """Keeps keys that have no value, so that a misspelt one is still reported."""
    if isinstance(entry.value, dict):
        return {key: _with_nulls(child) for key, child in entry.value.items()}
    if isinstance(entry.value, list):
        return [_with_nulls(child) if child else "" for child in entry]
    return entry.value


def _matters(error: Any) -> bool:
    if error.instance is None:  # a removed key; the reader complains if it was needed
        return False
    return not (error.validator == "enum" and str(error.instance).lower() in error.validator_value)


def _complain(document: Entry, error: ValidationError) -> None:
    entry = document
    for step in error.absolute_path:
        entry = list(entry)[step] if isinstance(step, int) else entry[step]
    schema: Any = error.schema
    expected: Any = error.validator_value
    if error.validator == "additionalProperties":
        valid = list(schema["properties"])
        key = next(key for key in entry.mapping() if key not in valid)
        nearest = get_close_matches(key[:100], valid, n=1, cutoff=0)[0]
        raise entry.mapping()[key].error(
            f"unknown key {quote(key)}; the nearest is '{nearest}' (valid: {', '.join(valid)})"
        )
    if error.validator == "enum":
        value = str(error.instance)
        hint = suggest(value, expected)
        # The nearest name can mean something else, as half-down does for down.
        others = f" (valid: {', '.join(expected)})" if hint.endswith("?") else ""
        raise entry.error(f"{entry.name} cannot be {quote(value)}; {hint}{others}")
    if error.validator == "type":
        kinds = expected if isinstance(expected, list) else [expected]
        wanted = " or ".join(
            dict.fromkeys(_TYPE_NAMES.get(kind, "a single value") for kind in kinds)
        )
        hint = "; quote text that starts with a brace" if isinstance(error.instance, dict) else ""
        raise entry.error(f"{entry.name} must be {wanted}{hint}")
    if error.validator in ("maxItems", "maxProperties"):
        raise entry.error(f"{entry.name} has at most {expected} entries")
    if error.validator in ("minItems", "minProperties"):
        raise entry.error(f"{entry.name} is empty")
    raise entry.error(f"{entry.name or 'the spec'}: {error.message}")
