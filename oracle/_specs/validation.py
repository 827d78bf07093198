"""Checking a resolved spec against its JSON Schema, with messages that give file and line."""

from typing import Any

from jsonschema import Draft202012Validator, ValidationError

from oracle._core.document import Entry
from oracle._specs.keys import Schema
from oracle._specs.unknown import unknown_choice, unknown_key

_TYPE_NAMES = {"object": "a mapping of keys", "array": "a list"}


def validate(document: Entry, schema: Schema) -> None:
    validator = Draft202012Validator(schema)
    errors = [error for error in validator.iter_errors(_with_nulls(document)) if _matters(error)]
    if errors:
        _complain(document, schema, min(errors, key=_distance_from_cause))


def _distance_from_cause(error: ValidationError) -> int:
    """A misspelt kind makes other keys look unknown, and a misspelt key makes one look missing."""
    if list(error.absolute_path) in (["outcome", "kind"], ["outcome"]) and (
        error.validator in ("enum", "type")
    ):
        return 0
    return {"additionalProperties": 1, "required": 3}.get(str(error.validator), 2)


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


def _complain(document: Entry, form: Schema, error: ValidationError) -> None:
    entry = document
    for step in error.absolute_path:
        entry = list(entry)[step] if isinstance(step, int) else entry[step]
    schema: Any = error.schema
    expected: Any = error.validator_value
    if error.validator == "additionalProperties":
        key = next(key for key in entry.mapping() if key not in schema["properties"])
        path = (*(step for step in error.absolute_path if isinstance(step, str)), key)
        raise unknown_key(entry.mapping()[key], path, [form])
    if error.validator == "required":
        missing = [entry[key].name for key in expected if key not in entry.mapping()]
        raise entry.error(
            f"{', '.join(missing)} {'is' if len(missing) == 1 else 'are'} required, and missing"
        )
    if error.validator == "enum":
        raise unknown_choice(entry, expected)
    if error.validator == "type":
        kinds = expected if isinstance(expected, list) else [expected]
        wanted = " or ".join(
            dict.fromkeys(_TYPE_NAMES.get(kind, "a single value") for kind in kinds)
        )
        raise entry.error(f"{entry.name} must be {wanted}{_shape_hint(entry, schema, kinds)}")
    if error.validator in ("maxItems", "maxProperties"):
        raise entry.error(f"{entry.name} has at most {expected} entries")
    if error.validator in ("minItems", "minProperties"):
        raise entry.error(f"{entry.name} is empty")
    raise entry.error(f"{entry.name or 'the spec'}: {error.message}")


def _shape_hint(entry: Entry, schema: Schema, kinds: list[str]) -> str:
    if "object" in kinds and schema.get("properties"):
        return f" (valid: {', '.join(schema['properties'])})"
    if "array" in kinds and isinstance(entry.value, str):
        return "; write it in brackets, as [a, b]"
    if "string" in kinds and isinstance(entry.value, dict):
        return "; quote text that starts with a brace, or that holds ': '"
    return ""
