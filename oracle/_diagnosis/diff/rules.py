"""The rules in which two specs differ."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, fields, is_dataclass
from typing import Any

from oracle._core.document import Entry
from oracle._core.errors import InvalidInput
from oracle._core.numbers import read_number
from oracle._fitting.constants import dotted
from oracle._fitting.suspects import Path
from oracle._rules.spec import Spec
from oracle._specs.variant import variant

_NOT_RULES = ("id", "extends", "title", "sources", "assumptions", "publish", "currency")
_NOT_MEANING = {
    *_NOT_RULES,
    *("lineage", "built_in", "place", "_own_file"),
    "text",  # a formula's; its steps are compared
}


@dataclass(frozen=True)
class RuleChange:
    key: str
    old: str
    new: str


def rule_changes(old: Spec, new: Spec) -> list[RuleChange]:
    """The keys that differ, as the files spell them once `extends` is resolved."""
    before, after = (
        {key: value for key, value in spec.document.plain().items() if key not in _NOT_RULES}
        for spec in (old, new)
    )
    return list(_changes((), before, after))


def have_the_same_rules(old: Spec, new: Spec) -> bool:
    """Whether no answer can differ. The files still may: one may spell out a default, say."""
    return alike(variant(old, {}), variant(new, {}))  # fresh ones, which have cached nothing


def alike(one: Any, other: Any) -> bool:
    """Equality by content, for the parts of specs, which compare by identity."""
    if type(one) is not type(other):
        return bool(one == other)
    if isinstance(one, Entry):
        return True  # it is how a rule was written, and what was read from it lies beside it
    if isinstance(one, Mapping):
        return alike(list(one.items()), list(other.items()))
    if isinstance(one, list | tuple):
        return len(one) == len(other) and all(map(alike, one, other))
    if not type(one).__module__.startswith("oracle.") or isinstance(one, str):
        return callable(one) or bool(one == other)  # a function is compiled from its neighbours
    names = {each.name for each in fields(one)} if is_dataclass(one) else {*vars(one), *vars(other)}
    return all(alike(getattr(one, n, None), getattr(other, n, None)) for n in names - _NOT_MEANING)


def _changes(path: Path, old: Any, new: Any) -> Iterator[RuleChange]:
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old | new:
            yield from _changes((*path, key), old.get(key), new.get(key))
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for position, pair in enumerate(zip(old, new, strict=True)):
            yield from _changes((*path, position), *pair)
    elif old != new and not _is_same_number(old, new):
        yield RuleChange(dotted(path), _spelt(old), _spelt(new))


def _is_same_number(old: Any, new: Any) -> bool:
    with suppress(InvalidInput):
        return read_number(old, "a rule") == read_number(new, "a rule")
    return False


def _spelt(value: Any) -> str:
    if isinstance(value, dict):
        return f"{{{', '.join(f'{key}: {_spelt(each)}' for key, each in value.items())}}}"
    if isinstance(value, list):
        return f"[{', '.join(map(_spelt, value))}]"
    return "none" if value is None else str(value)
