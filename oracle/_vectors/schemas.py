"""The JSON Schemas of everything that `generate` writes."""

import json
from collections.abc import Iterable, Iterator
from importlib.resources import files
from typing import Any

from oracle._core.flat_json import FORMAT
from oracle._rules.fields import COUNT, DECIMAL, HASH, TEXT, schema_of
from oracle._rules.games import operations_of
from oracle._rules.operation import Operation
from oracle._rules.spec import Spec
from oracle._specs.load import built_in_specs
from oracle._vectors.model import TIERS

_NULL = {"type": "null"}
_TEXTS = {"type": "array", "items": TEXT}
_GLOSSARY = {"type": "object", "additionalProperties": TEXT}


def schema_files() -> Iterator[tuple[str, bytes]]:
    yield from operation_schemas(built_in_specs())
    yield from (_file(name, make()) for name, make in (("table", _table), ("manifest", _manifest)))
    for name, package in (("report", "_vectors"), ("audit-report", "_audit")):
        if (path := files("oracle") / package / "report.schema.json").is_file():
            yield f"schemas/{name}.json", path.read_bytes()


def operation_schemas(specs: Iterable[Spec]) -> Iterator[tuple[str, bytes]]:
    """One for each operation, which admits its inputs and outputs under any of these specs."""
    alike: dict[str, list[Operation]] = {}
    for spec in specs:
        for name, operation in operations_of(spec).items():
            alike.setdefault(name, []).append(operation)
    return (_file(name, _vector_file(operations)) for name, operations in alike.items())


def _file(name: str, schema: dict[str, Any]) -> tuple[str, bytes]:
    whole = {"$schema": "https://json-schema.org/draft/2020-12/schema", **schema}
    return f"schemas/{name}.json", json.dumps(whole, indent=1).encode() + b"\n"


def _any_of(*schemas: Any) -> Any:
    distinct = list({json.dumps(schema): schema for schema in schemas}.values())
    return distinct[0] if len(distinct) == 1 else {"anyOf": distinct}


def _object(required: dict[str, Any], optional: dict[str, Any] | None = None) -> dict[str, Any]:
    properties = required | (optional or {})
    return {
        "type": "object",
        "required": list(required),
        "properties": properties,
        "additionalProperties": False,
    }


def _input(operation: Operation) -> dict[str, Any]:
    return _object(
        {field.name: field.schema for field in operation.fields if not field.optional},
        {field.name: field.schema for field in operation.fields if field.optional},
    )


def _case(alike: list[Operation]) -> Any:
    head = {"id": TEXT, "flags": _TEXTS}
    extras: dict[str, Any] = {"trace": {"type": "object"}, "assumes": _TEXTS}
    if alike[0].shape.is_statistical:
        ends = {"type": "array", "items": _any_of(COUNT, _NULL), "minItems": 2, "maxItems": 2}
        extras["possible"] = {"type": "array", "items": ends}
    valid = {
        "tier": {"enum": [tier for tier in TIERS if tier != "invalid"]},
        "input": _any_of(*map(_input, alike)),
        "output": _any_of(*(schema_of(operation.shape) for operation in alike)),
    }
    rejected = {"tier": {"const": "invalid"}, "input": {"type": "object"}, "reject": TEXT}
    return _any_of(_object(head | valid, extras), _object(head | rejected, {"assumes": _TEXTS}))


def _vector_file(alike: list[Operation]) -> dict[str, Any]:
    operation = alike[0]
    shape = _object({"values": TEXT, "depth": COUNT, "any_order": {"type": "boolean"}})
    tolerance = _object({"relative": DECIMAL, "absolute": DECIMAL})
    return {"title": operation.name, "description": operation.summary} | _object(
        {
            "$schema": TEXT,
            "format": {"const": FORMAT},
            "spec": TEXT,
            "op": {"const": operation.name},
            "tolerance": {"oneOf": [_NULL, tolerance]},
            "flags": _GLOSSARY,
            "assumptions": _GLOSSARY,
            "cases": {"type": "array", "items": _case(alike)},
        },
        {"compare": shape, "defaults": {"type": "object"}},
    )


def _table() -> dict[str, Any]:
    cells = {
        "type": "object",
        "additionalProperties": _any_of(
            *({"type": t} for t in ("string", "integer", "boolean", "null"))
        ),
    }
    description = "Each row has the keys of `columns`. Counts are integers; other numbers are text."
    return {"title": "table", "description": description} | _object(
        {
            "format": {"const": FORMAT},
            "spec": TEXT,
            "table": TEXT,
            "title": TEXT,
            "parameters": cells,
            "columns": _GLOSSARY,
            "notes": _TEXTS,
            "rows": {"type": "array", "items": cells},
        },
        {"$schema": TEXT, "assumptions": _GLOSSARY},
    )


def _manifest() -> dict[str, Any]:
    spec = _object({"title": TEXT, "sources": _TEXTS}, {"source_sha256": HASH, "ops": _TEXTS})
    file = _object({"sha256": HASH}, {"spec": TEXT, "cases": COUNT})
    return {"title": "manifest"} | _object(
        {
            "$schema": TEXT,
            "format": {"const": FORMAT},
            "version": TEXT,
            "retired": {"type": "array", "items": _object({"id": TEXT, "reason": TEXT})},
            "specs": {"type": "object", "additionalProperties": spec},
            "files": {"type": "object", "additionalProperties": file},
        }
    )
