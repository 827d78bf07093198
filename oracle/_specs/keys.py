"""Pieces of JSON Schema, in which each game lists the keys that its specs may have."""

from typing import Any, TypeAlias

Schema: TypeAlias = dict[str, Any]

FLAG: Schema = {"type": ["string", "boolean"]}
SCALAR: Schema = {"type": ["string", "number", "boolean"]}


def text(description: str = "") -> Schema:
    return _described({"type": "string"}, description)


def number(description: str = "") -> Schema:
    """A number or a formula; either is read from its text."""
    return _described({"type": ["string", "number"]}, description)


def choice(*names: str, description: str = "") -> Schema:
    return _described({"enum": list(names)}, description)


def listed(items: Schema, most: int, least: int = 0) -> Schema:
    return {"type": "array", "items": items, "minItems": least, "maxItems": most}


def named(values: Schema, most: int) -> Schema:
    """A mapping whose keys the user chooses."""
    return {"type": "object", "maxProperties": most, "additionalProperties": values}


def section(*required: str, **properties: Schema) -> Schema:
    closed = {"type": "object", "properties": properties, "additionalProperties": False}
    return closed | ({"required": list(required)} if required else {})


def under(schema: Schema, key: str) -> Schema | None:
    """The schema of the value of a key; None if the key is not allowed."""
    others = schema.get("additionalProperties", {})
    found: Schema | bool = schema.get("properties", {}).get(key, others)
    if isinstance(found, bool):
        return {} if found else None
    return found


def _described(schema: Schema, description: str) -> Schema:
    return schema | ({"description": description} if description else {})
