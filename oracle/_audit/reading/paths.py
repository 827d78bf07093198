"""Paths into JSON, such as `state.rounds.*.field`. A key's case and punctuation are ignored."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any, TypeAlias
from unicodedata import normalize

from oracle._audit.reading.text import parsed

Getter: TypeAlias = Callable[[Any], Any]
"""It gives None where an entry has no such path."""

_DEEPEST_LISTED = 8
_MOST_KEYS_REMEMBERED = 500
_MAY_BE_PERSONAL = re.compile(r"[0-9]{4}|[0-9][.:][0-9]|@|[0-9a-f]{12}|::", re.IGNORECASE)


@lru_cache(maxsize=4096)
def plain_name(name: str) -> str:
    return re.sub(r"[\W_]+", "", normalize("NFKC", name)).casefold()


def getter(path: str) -> Getter:
    steps = path.split(".")
    if "*" in steps:
        at = steps.index("*")
        of_list, of_item = getter(".".join(steps[:at])), getter(".".join(steps[at + 1 :]))

        def get_each(entry: Any) -> Any:
            items = of_list(entry)
            return list(map(of_item, items)) if isinstance(items, list) else None

        return get_each

    if path and len(steps) == 1:
        return _key_getter(path)

    def get(entry: Any) -> Any:
        value = entry
        try:
            for step in steps:
                value = value[step]
        except (KeyError, TypeError):
            return _follow(entry, steps)
        return value

    return get if path else lambda entry: entry


def _key_getter(key: str) -> Getter:
    """It remembers how the key was last spelt, and the keys that are no spelling of it."""
    spelling, others = key, set[str]()

    def get(entry: Any) -> Any:
        nonlocal spelling
        if type(entry) is not dict:
            return _follow(entry, [key])
        if key in entry:
            return entry[key]
        if spelling in entry:
            return entry[spelling]
        if entry.keys() <= others:
            return None
        if found := _by_plain_name(tuple(entry)).get(plain_name(key)):
            return entry[spelling := found]
        if len(others) < _MOST_KEYS_REMEMBERED:
            others.update(entry)
        return None

    return get


def _follow(value: Any, steps: Sequence[str]) -> Any:
    for step in steps:
        if isinstance(value, dict):
            key = step if step in value else _by_plain_name(tuple(value)).get(plain_name(step))
            value = value.get(key)
        elif isinstance(value, list) and step.isdecimal() and len(step) < 10:
            value = value[int(step)] if int(step) < len(value) else None
        else:
            return None
    return value


@lru_cache(maxsize=512)
def _by_plain_name(keys: tuple[str, ...]) -> dict[str, str]:
    return {plain_name(key): key for key in reversed(keys)}


def unflattened(row: dict[str, str]) -> dict[str, Any]:
    """A table's row as the JSON that it was made from: `a.b` nests, and a cell may hold a list.

    So may the columns `a.0`, `a.1` and so on.
    """
    entry: dict[str, Any] = {}
    nested = []
    for name, cell in row.items():
        *outer, last = name.split(".")
        holder = entry
        for step in outer if cell else ():
            if not isinstance(holder.get(step), dict):
                holder[step] = {}
                nested.append((holder, step))
            holder = holder[step]
        if cell:
            inner = None
            if cell[0] in "[{" and "seed" not in last.lower():
                inner = parsed(cell.replace("'", '"'))
            holder[last] = cell if inner is None else inner
    for holder, step in reversed(nested):
        held = holder[step]
        if isinstance(held, dict) and "0" in held:
            places = list(map(str, range(len(held))))
            holder[step] = [held[at] for at in places] if held.keys() == set(places) else held
    return entry


def objects_in(value: Any, leave: Callable[[Any], bool] = lambda _: False) -> Iterator[Any]:
    """Every object within the value, in order, but for those within what `leave` picks."""
    waiting = [value]
    while waiting:
        each = waiting.pop()
        if isinstance(each, dict | list) and not leave(each):
            if isinstance(each, dict):
                yield each
            waiting += reversed(each.values() if isinstance(each, dict) else each)


def paths_in(entries: Iterable[Any]) -> list[str]:
    """The paths that hold values, but for any whose keys could be an address or an account."""

    def within(value: Any, steps: tuple[str, ...]) -> Iterator[str]:
        if isinstance(value, list) and value and isinstance(value[0], dict):
            value = {"*": value[0]}
        if isinstance(value, dict) and len(steps) < _DEEPEST_LISTED:
            for key, each in value.items():
                if may_be_shown(key):
                    yield from within(each, (*steps, key))
        elif steps:
            yield ".".join(steps)

    return list(dict.fromkeys(path for entry in entries for path in within(entry, ())))


def may_be_shown(name: str) -> bool:
    return 0 < len(name) < 80 and not _MAY_BE_PERSONAL.search(name)
