"""One JSON Schema for spec files as they are written, for an editor to check and complete."""

import json
from typing import Any

from oracle._specs.keys import Schema, section
from oracle._specs.readers import every_schema
from oracle._specs.spelling import SPELLINGS

_REMOVED = {"$ref": "#/$defs/removed"}
_PER_TYPE = {
    "object": ("properties", "additionalProperties", "maxProperties", "minProperties"),
    "array": ("items", "minItems", "maxItems"),
}


def editor_schema() -> str:
    """A file may take any key from its parent, and remove any with `none`, so none is required."""
    forms = [_as_written(_in_every_spelling(form)) for form in every_schema()]
    forms.append(_fragment())
    lines = ",\n  ".join(json.dumps(form) for form in forms)
    head = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "An odds-oracle spec",
        "description": "Written by odds-oracle specs --schema.",
        "$defs": {"removed": {"enum": [None, "none"]}},
    }
    return f'{json.dumps(head, indent=1)[:-2]},\n "anyOf": [\n  {lines}\n ]\n}}\n'


def _fragment() -> Schema:
    """A file without `game` may mix the keys of several games, so each key is checked alone."""
    ways: dict[str, list[Schema]] = {}
    for number, form in enumerate(every_schema()):
        for key in _in_every_spelling(form)["properties"]:
            ways.setdefault(key, []).append({"$ref": f"#/anyOf/{number}/properties/{key}"})
    return section(**{key: {"anyOf": each} for key, each in ways.items() if key != "game"})


def _in_every_spelling(form: Schema) -> Schema:
    for other, usual in reversed(SPELLINGS.items()):
        schema: Schema | None = form
        for key in usual:
            schema = schema and schema.get("properties", {}).get(key)
        if schema:
            about = {"description": f"Another spelling of {'.'.join(usual)}."}
            form = _with(form, other, schema | about)
    return form


def _with(form: Schema, path: tuple[str, ...], schema: Schema) -> Schema:
    key, properties = path[0], form["properties"]
    inner = _with(properties.get(key, section()), path[1:], schema) if path[1:] else schema
    return form | {"properties": properties | {key: inner}}


def _as_written(schema: Schema) -> Schema:
    """Strict validators take one type at a time, so a list of types becomes alternatives."""
    relaxed = {key: _inner(key, value) for key, value in schema.items() if key != "required"}
    if not isinstance(kinds := relaxed.get("type"), list):
        return relaxed
    ways = [
        {"type": kind} | {k: relaxed[k] for k in _PER_TYPE.get(kind, ()) if k in relaxed}
        for kind in kinds
    ]
    return {key: relaxed[key] for key in ("description",) if key in relaxed} | {"anyOf": ways}


def _inner(key: str, value: Any) -> Any:
    if key == "properties":
        return {name: _removable(each) for name, each in value.items()}
    if key == "additionalProperties" and isinstance(value, dict):
        return _removable(value)
    return _as_written(value) if key == "items" else value


def _removable(schema: Schema) -> Schema:
    written = _as_written(schema)
    about = {"description": written.pop("description")} if "description" in written else {}
    ways = written["anyOf"] if written.keys() == {"anyOf"} else [written]
    return about | {"anyOf": [*ways, _REMOVED]}
