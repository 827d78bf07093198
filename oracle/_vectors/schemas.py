"""The JSON Schemas of everything that `generate` writes."""

import json
from collections.abc import Iterator
from importlib.resources import files
from typing import Any

from oracle._core.flat_json import FORMAT
from oracle._operations.compare import Shape
from oracle._operations.fields import ANY_HASH, COUNT, DECIMAL, HASH, TEXT
from oracle._operations.operation import Operation, built_in_operations
from oracle._vectors.model import TIERS

_TEXTS = {"type": "array", "items": TEXT}
_GLOSSARY = {"type": "object", "additionalProperties": TEXT}


def schema_files() -> Iterator[tuple[str, bytes]]:
    schemas = {name: _vector_file(operation) for name, operation in built_in_operations().items()}
    for name, schema in (schemas | {"table": _table(), "manifest": _manifest()}).items():
        whole = {"$schema": "https://json-schema.org/draft/2020-12/schema", **schema}
        yield f"schemas/{name}.json", json.dumps(whole, indent=1).encode() + b"\n"
    yield "schemas/report.json", (files(__package__) / "report.schema.json").read_bytes()


def _object(required: dict[str, Any], optional: dict[str, Any] | None = None) -> dict[str, Any]:
    properties = required | (optional or {})
    return {
        "type": "object",
        "required": list(required),
        "properties": properties,
        "additionalProperties": False,
    }


def output_schema(shape: Shape) -> Any:
    schema: Any = {"count": COUNT, "hex": ANY_HASH, "text": TEXT}.get(shape.values, DECIMAL)
    for _ in range(shape.depth):
        schema = {"type": "array", "items": schema}
    return schema


def _vector_file(operation: Operation) -> dict[str, Any]:
    valid_input = _object(
        {field.name: field.schema for field in operation.fields if not field.optional},
        {field.name: field.schema for field in operation.fields if field.optional},
    )
    extras: dict[str, Any] = {"trace": {"type": "object"}, "assumes": _TEXTS}
    if operation.shape.is_statistical:
        ends = {"type": "array", "prefixItems": [COUNT, {"type": ["integer", "null"]}]}
        extras["possible"] = {"type": "array", "items": ends}
    case = _object(
        {"id": TEXT, "tier": {"enum": TIERS}, "flags": _TEXTS, "input": {"type": "object"}},
        {"output": output_schema(operation.shape), "reject": TEXT, **extras},
    ) | {
        "if": {"properties": {"tier": {"const": "invalid"}}},
        "then": {"required": ["reject"], "not": {"required": ["output"]}},
        "else": {
            "required": ["output"],
            "not": {"required": ["reject"]},
            "properties": {"input": valid_input},
        },
    }
    tolerance = _object({"relative": DECIMAL, "absolute": DECIMAL})
    return {"title": operation.name, "description": operation.summary} | _object(
        {
            "$schema": TEXT,
            "format": {"const": FORMAT},
            "spec": TEXT,
            "op": {"const": operation.name},
            "tolerance": {"oneOf": [{"type": "null"}, tolerance]},
            "flags": _GLOSSARY,
            "assumptions": _GLOSSARY,
            "cases": {"type": "array", "items": case},
        }
    )


def _table() -> dict[str, Any]:
    cells = {
        "type": "object",
        "additionalProperties": {"type": ["string", "integer", "boolean", "null"]},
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
        {"$schema": TEXT},
    )


def _manifest() -> dict[str, Any]:
    spec = _object({"title": TEXT, "sources": _TEXTS}, {"source_sha256": HASH})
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
