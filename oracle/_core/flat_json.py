"""JSON laid out for reading and for diffs: one key a line, then one entry a line."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

FORMAT = 1
"""The format of vector files, tables and the manifest."""


def flat_json(head: Mapping[str, Any], key: str, body: Sequence[Any] | Mapping[str, Any]) -> str:
    """ASCII only, so that no editor or decoder can change a seed."""
    if isinstance(body, Mapping):
        opening, closing = "{}"
        entries = [f"{json.dumps(name)}: {json.dumps(value)}" for name, value in body.items()]
    else:
        opening, closing = "[]"
        entries = [json.dumps(entry) for entry in body]
    lines = [f"{json.dumps(name)}: {json.dumps(value)}" for name, value in head.items()]
    lines.append(f"{json.dumps(key)}: {opening}\n  " + ",\n  ".join(entries) + f"\n {closing}")
    return "{" + ",\n ".join(lines) + "}\n"
