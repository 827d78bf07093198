"""The JSON Schemas of everything that `generate` writes."""

import json
from collections.abc import Iterable, Iterator
from importlib.resources import files
from typing import Any

from oracle._core.flat_json import FORMAT
from oracle._rules.fields import ANY_HASH, COUNT, DECIMAL, HASH, TEXT, schema_of
from oracle._rules.games import operations_of
from oracle._rules.operation import Operation
from oracle._rules.spec import NAMED_FAMILIES, Spec
from oracle._specs.load import built_in_paths, built_in_specs, load_spec
from oracle._vectors.gaps import GAP_KINDS
from oracle._vectors.model import TIERS

_NULL = {"type": "null"}
_TEXTS = {"type": "array", "items": TEXT}
_DIGEST_OF_ANY_WIDTH = {"type": "string", "pattern": "^([0-9a-f]{8}){4,16}$"}
_GLOSSARY = {"type": "object", "additionalProperties": TEXT}
_REPORTS = {"report": "_vectors", "audit-report": "_audit", "par-report": "_par"}
"""The package that holds the schema of each report."""


def schema_files() -> Iterator[tuple[str, bytes]]:
    yield from operation_schemas(built_in_specs())
    yield from (_file(name, make()) for name, make in (("table", _table), ("manifest", _manifest)))
    for name, package in _REPORTS.items():
        if (path := files("oracle") / package / "report.schema.json").is_file():
            yield f"schemas/{name}.json", path.read_bytes()


def operation_schemas(specs: Iterable[Spec]) -> Iterator[tuple[str, bytes]]:
    """One for each operation, which admits its inputs and outputs under any of these specs."""
    alike: dict[str, list[Operation]] = {}
    digest = ANY_HASH
    for spec in specs:
        digest = digest if _has_usual_widths(spec) else _DIGEST_OF_ANY_WIDTH
        for name, operation in operations_of(spec).items():
            alike.setdefault(name, []).append(operation)
    return (_file(name, _vector_file(operations, digest)) for name, operations in alike.items())


def needs_own_schemas(spec: Spec) -> bool:
    """Whether the schemas of the built-in specs might not admit this spec's cases."""
    if spec.built_in:
        return False
    if spec.family not in NAMED_FAMILIES.values() or not _has_usual_widths(spec):
        return True
    unmatched = _signatures(spec)
    for name in built_in_paths():
        if unmatched and name.startswith(f"{spec.game}/"):
            unmatched -= _signatures(load_spec(name))
    return bool(unmatched)


def _signatures(spec: Spec) -> set[tuple[object, ...]]:
    return {
        (name, *((field.name, field.optional) for field in operation.fields))
        for name, operation in operations_of(spec).items()
    }


def _has_usual_widths(spec: Spec) -> bool:
    return not spec.has_seeds or {spec.seeds.bits, spec.seeds.commitment_bits} <= {256, 512}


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


def _case(alike: list[Operation], digest: Any) -> Any:
    def fitted(schema: Any) -> Any:
        return digest if schema is ANY_HASH else schema

    def input_of(operation: Operation) -> dict[str, Any]:
        return _object(
            {field.name: fitted(field.schema) for field in operation.fields if not field.optional},
            {field.name: fitted(field.schema) for field in operation.fields if field.optional},
        )

    head = {"id": TEXT, "flags": _TEXTS}
    extras: dict[str, Any] = {"trace": {"type": "object"}, "assumes": _TEXTS}
    if alike[0].shape.is_statistical:
        ends = {"type": "array", "items": _any_of(COUNT, _NULL), "minItems": 2, "maxItems": 2}
        extras["possible"] = {"type": "array", "items": ends}
    valid = {
        "tier": {"enum": [tier for tier in TIERS if tier != "invalid"]},
        "input": _any_of(*map(input_of, alike)),
        "output": _any_of(*(fitted(schema_of(operation.shape)) for operation in alike)),
    }
    rejected = {"tier": {"const": "invalid"}, "input": {"type": "object"}, "reject": TEXT}
    return _any_of(_object(head | valid, extras), _object(head | rejected, {"assumes": _TEXTS}))


def _vector_file(alike: list[Operation], digest: Any) -> dict[str, Any]:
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
            "cases": {"type": "array", "items": _case(alike, digest)},
        },
        {"compare": shape, "spellings": _GLOSSARY, "defaults": {"type": "object"}},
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
    gap = _object({"kind": {"enum": GAP_KINDS}, "op": TEXT, "number": COUNT, "text": TEXT})
    spec = _object(
        {"title": TEXT, "sources": _TEXTS},
        {"source_sha256": HASH, "ops": _TEXTS, "gaps": {"type": "array", "items": gap}},
    )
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
