"""The rules in which two specs differ."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, fields, is_dataclass
from enum import Enum
from functools import partial
from inspect import unwrap
from operator import itemgetter
from types import FunctionType, MethodType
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
    waiting, met = [(one, other)], {}
    while waiting:
        pair = mine, theirs = waiting.pop()
        if mine is theirs or (id(mine), id(theirs)) in met:
            continue
        met[id(mine), id(theirs)] = pair  # kept, so that no id is used again
        parts = _parts(mine) if type(mine) is type(theirs) else None
        if parts is None:
            if mine != theirs:
                return False
            continue
        others = _parts(theirs) or {}
        if list(parts) != list(others):
            return False
        waiting += zip(parts.values(), others.values(), strict=True)
    return True


def _parts(value: Any) -> dict[Any, Any] | None:
    """All that gives a value its meaning, or None for a plain one, which `==` compares."""
    if isinstance(value, Entry):
        return {}  # it is how a rule was written, and what was read from it lies beside it
    if isinstance(value, Mapping):
        return dict(enumerate(value.items()))
    if isinstance(value, list | tuple):
        return dict(enumerate(value))
    if isinstance(value, MethodType):
        return {"function": value.__func__, "self": value.__self__}
    if isinstance(value, partial):
        return {"function": value.func, "arguments": value.args, "keywords": value.keywords}
    if isinstance(value, itemgetter):
        return {"items": repr(value)}
    named: dict[str, Any]
    if isinstance(value, FunctionType):  # a rule may be held only in its closure
        held = (cell.cell_contents for cell in value.__closure__ or ())
        named = dict(zip(value.__code__.co_freevars, held, strict=True))
        named |= {"__code__": value.__code__, "__defaults__": value.__defaults__}
    elif isinstance(value, str | Enum) or not type(value).__module__.startswith("oracle."):
        return {"wrapped": unwrap(value)} if callable(value) and unwrap(value) != value else None
    elif is_dataclass(value):
        named = {each.name: getattr(value, each.name) for each in fields(value)}
    else:
        named = vars(value)
    return {name: named[name] for name in sorted(named.keys() - _NOT_MEANING)}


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
