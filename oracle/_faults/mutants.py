"""Specs that differ from one spec in a single place, made with no thought of what is plausible."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from itertools import takewhile
from typing import Any

from oracle._core.errors import InvalidSpec
from oracle._faults.settings import is_money, settings
from oracle._rules.games import operations_of
from oracle._rules.spec import Spec
from oracle._specs.keys import Schema, under
from oracle._specs.load import validate_spec
from oracle._specs.readers import schema_of
from oracle._specs.variant import Changes, changed_document, effective_variant

_FINEST_DIGIT = 9
"""A constant changes in its last digit, or in this significant one, which tolerances still see."""
_TOKEN = re.compile(r"\*\*|//|[<>=!]=|[0-9]+(?:\.[0-9]+)?(?!\w)|\w+|\S")
_SWAPS = {
    **{"+": ["-"], "-": ["+"], "*": ["/"], "/": ["*"], "//": ["%"], "%": ["//"], "**": ["*"]},
    **{"<": ["<="], "<=": ["<"], ">": [">="], ">=": [">"], "==": [">=", "<=", "!="], "!=": ["=="]},
    **{"floor": ["ceil"], "ceil": ["floor"], "min": ["max"], "max": ["min"], ":": ["-"]},
    **{"and": ["or"], "or": ["and"], "not": [""], "true": ["false"], "false": ["true"]},
}

Path = tuple[str, ...]
Edited = Callable[[], Any]
"""A value after an edit. It is made on demand, as a table may have 20,000 cells to edit."""
Edits = Iterator[tuple[Path, str, Edited]]
"""(where, what happens there, the whole value after it)."""


@dataclass(frozen=True)
class Mutation:
    path: Path
    what: str
    make_changes: Callable[[], Changes]

    @property
    def changes(self) -> Changes:
        return self.make_changes()

    def __str__(self) -> str:
        return f"{'.'.join(self.path)}: {self.what}"

    def has_a_place_in(self, spec: Spec) -> bool:
        """Whether a spec of this kind can have the key, which is quicker to tell than the rest."""
        schema: Schema | None = schema_of(spec.document)
        for key in takewhile(lambda key: not key.startswith("#"), self.path):  # up to a list
            schema = schema and under(schema, key)
        return schema is not None

    def applied_to(self, spec: Spec) -> Spec | None:
        """None if no spec can be written so, or if it would lose an operation."""
        changes = self.changes
        try:
            validate_spec(changed_document(spec, changes))  # the readers rely on that
            mutant = effective_variant(spec, changes)
        except InvalidSpec:
            return None
        is_whole = mutant and operations_of(spec).keys() <= operations_of(mutant).keys()
        return mutant if is_whole else None


def mutations(spec: Spec) -> Iterator[Mutation]:
    rules = spec.document.plain()
    schema = schema_of(spec.document)

    def changes_by(edited: Edited) -> Any:
        return _changes(rules, edited())

    for path, what, edited in _edits(rules, schema):
        yield Mutation(path, what, partial(changes_by, edited))
    has_bets = f"{spec.game}.payout" in operations_of(spec)
    for step in settings()["added"]:
        path, value = _first_leaf(step)
        if not _has(rules, path) and (has_bets or not is_money(spec, path[0])):
            yield Mutation(path, f"{value} is added", partial(dict, step))


def _edits(value: Any, schema: Schema) -> Edits:
    if isinstance(value, dict):
        yield from _mapping_edits(value, schema)
    elif isinstance(value, list):
        yield from _list_edits(value, schema.get("items", {}))
    elif value is not None:
        others = [name for name in schema.get("enum", ()) if name != value.lower()]
        yield from (
            ((), f"{value} becomes {new}", partial(str, new)) for new in others or _texts(value)
        )


def _mapping_edits(mapping: dict[str, Any], schema: Schema) -> Edits:
    def without(key: str) -> dict[str, Any]:
        return {name: each for name, each in mapping.items() if name != key}

    def moved(key: str, to: str) -> dict[str, Any]:
        return without(key) | {to: mapping[key]}

    def replaced(key: str, new: Edited) -> dict[str, Any]:
        return mapping | {key: new()}

    for key, value in mapping.items():
        if key in settings()["not_rules"]:
            continue
        yield (key,), "is left out", partial(without, key)
        for to in _numbers(key) if key.isdecimal() else ():
            if to not in mapping:
                yield (key,), f"moves to {to}", partial(moved, key, to)
        inner = schema.get("properties", {}).get(key) or schema.get("additionalProperties") or {}
        for path, what, new in _edits(value, inner):
            yield (key, *path), what, partial(replaced, key, new)


def _list_edits(items: list[Any], schema: Schema) -> Edits:
    def without(at: int) -> list[Any]:
        return items[:at] + items[at + 1 :]

    def swapped(at: int) -> list[Any]:
        return [*items[:at], items[at + 1], items[at], *items[at + 2 :]]

    def replaced(at: int, new: Edited) -> list[Any]:
        return [*items[:at], new(), *items[at + 1 :]]

    is_numbers = all(isinstance(item, str) and _is_number(item) for item in items)
    for at, item in enumerate(items):
        place, is_last = f"#{at + 1}", at == len(items) - 1
        if not is_numbers or is_last:
            yield (place,), "is left out", partial(without, at)
        if not (is_numbers or is_last):
            yield (place,), "changes places with the next", partial(swapped, at)
        for path, what, new in _edits(item, schema):
            yield (place, *path), what, partial(replaced, at, new)


def _texts(text: str) -> Iterator[str]:
    """A number, a formula or a message, with one of its parts changed."""
    if re.fullmatch("[0-9a-f]{32,}", text):
        yield f"{text[:-1]}{int(text[-1], 16) ^ 1:x}"
        return
    tokens = list(_TOKEN.finditer(text))
    is_formula = len(tokens) > 1 and "{" not in text
    for token in tokens:
        old = token.group()
        others = _numbers(old) if _is_number(old) else _SWAPS.get(old, [])
        if is_formula and old.isidentifier() and not others:
            others = [f"({old} + 1)", f"({old} - 1)"]
        yield from (text[: token.start()] + new + text[token.end() :] for new in others)


def _is_number(text: str) -> bool:
    return re.fullmatch(r"[0-9]+(\.[0-9]+)?", text) is not None


def _numbers(text: str) -> list[str]:
    number = Decimal(text)
    last = -len(text.partition(".")[2])
    step = Decimal(1).scaleb(last and max(last, number.adjusted() - _FINEST_DIGIT + 1))
    return [f"{new:f}" for new in (number + step, number - step) if new >= 0]


def _changes(old: Any, new: Any) -> Any:
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return new
    changed = {key: _changes(old.get(key), new[key]) for key in new if new[key] != old.get(key)}
    return changed | {key: None for key in old if key not in new}


def _first_leaf(value: Any, path: Path = ()) -> tuple[Path, Any]:
    if isinstance(value, Mapping) and len(value) > 0 and (not path or len(value) == 1):
        key = next(iter(value))
        return _first_leaf(value[key], (*path, key))
    return path, str(value).replace("'", "")


def _has(rules: Any, path: Path) -> bool:
    return not path or (path[0] in rules and _has(rules[path[0]], path[1:]))
