"""Specs and JavaScript modules as one script, which imports nothing."""

import json
import posixpath
import re
from collections.abc import Iterator, Sequence
from hashlib import sha256
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path
from typing import Any

from oracle._core.data import data_path
from oracle._core.document import Entry
from oracle._core.files import FileKind
from oracle._rules.assumptions import Assumption
from oracle._rules.spec import Spec
from oracle._specs.effects import without
from oracle._specs.load import effective_document

ADAPTER = FileKind("a verifier's adapter", rb"\A// The engine of a verifier, as an adapter")

_IMPORT = re.compile(r'^import\s[^;"]*"(\.[^"]+)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export ", re.MULTILINE)
_UNREAD_KEYS = ("title", "sources", "assumptions")


def adapter_script(specs: Sequence[Spec]) -> bytes:
    heading = (
        "// The engine of a verifier, as an adapter: odds-oracle check --spec SPEC -- node FILE\n"
    )
    return (heading + script("adapter.js", specs)).encode()


def script(entry: str, specs: Sequence[Spec]) -> str:
    """A module and all that it imports, after the constants VERSION and SPECS."""
    modules = dict(_modules(entry, set()))
    engine = [text for name, text in modules.items() if name.startswith("engine/")]
    others = [text for name, text in modules.items() if not name.startswith("engine/")]
    parts = (
        '"use strict";',
        f"const VERSION = {_literal(version('odds-oracle'))};",
        "const SPECS = [",
        *(f"{_literal(_described(spec))}," for spec in specs),
        "];",
        *engine,
        "{",  # a block, so that these names cannot clash with the engine's own
        *others,
        "}\n",
    )
    return "\n".join(parts)


def source_text(name: str) -> str:
    return (files("oracle._verifier") / name).read_text(encoding="utf-8")


def _modules(name: str, seen: set[str]) -> Iterator[tuple[str, str]]:
    """Each module's name and its text as a plain script, after those that it imports."""
    if name in seen:
        return
    seen.add(name)
    text = source_text(name)
    for imported in _IMPORT.findall(text):
        yield from _modules(posixpath.normpath(f"{name}/../{imported}"), seen)
    yield name, _EXPORT.sub("", _IMPORT.sub("", text))


def _described(spec: Spec) -> dict[str, Any]:
    document = effective_document(spec)
    unread = [document[key] for key in _UNREAD_KEYS]
    return {
        "id": spec.id,
        "title": spec.title,
        "files": list(_file_digests(spec)),
        "assumptions": [
            {"text": each.text, "leavesOpen": _left_open(each)}
            for each in spec.assumptions.values()
        ],
        "rules": _ordered(without(document, unread)),
    }


def _left_open(assumption: Assumption) -> str | None:
    """`outcome` or `payout`, if an honest house's may differ by a guess or by its limit on wins."""
    is_limit = any(tests.keys() & {"payout", "profit"} for tests in assumption.when)
    return assumption.unsure_of or ("payout" if is_limit else None)


def _file_digests(spec: Spec) -> Iterator[tuple[str, str]]:
    """Each file's name, without the user's folders, and its SHA-256. A pipe has none."""
    built_in = data_path("spec")
    for path in filter(Path.is_file, spec.lineage):
        name = path.name
        if path.is_relative_to(built_in):
            name = f"built-in {path.relative_to(built_in).as_posix()}"
        yield name, sha256(path.read_bytes()).hexdigest()


def _ordered(entry: Entry) -> Any:
    """A document with its mappings as pairs, as JavaScript would put keys such as "10" first.

    A paytable keeps its `none`, which withholds a bet that `else` would otherwise price.
    """
    if isinstance(entry.value, dict):
        is_paytable = entry.name.startswith("pay.table")
        kept = ((key, each) for key, each in entry.value.items() if each or is_paytable)
        return {"map": [[key, _ordered(each)] for key, each in kept]}
    return list(map(_ordered, entry)) if isinstance(entry.value, list) else entry.value


def _literal(value: Any) -> str:
    """JSON in ASCII and without <, so that no text can end the script that holds it."""
    return json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")
