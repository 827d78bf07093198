"""The `fields` of a format: where each value of a bet stands, and how it is respelt."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from operator import countOf
from typing import Any

from oracle._audit.reading.columns import names_under
from oracle._audit.reading.paths import Getter, getter, plain_name
from oracle._core.document import Entry
from oracle._core.errors import InvalidInput, quote, suggest
from oracle._core.numbers import decimal_text, read_flag, read_number

_FIELD_KEYS = (
    *("path", "join", "value", "when", "unless", "lookup", "count"),
    *("flatten", "among", "drop", "leading", "prefix", "labels", "add", "scale", "wrap"),
)
_MOST_RESPELT = 256
_WHOLE = re.compile(r"-?[0-9]{1,18}").fullmatch


def allow(entry: Entry, keys: Sequence[str]) -> Entry:
    """The entry, which must be absent or a mapping of these keys."""
    if entry and not isinstance(entry.value, dict):
        raise entry.error(f"{entry.name} must be a mapping of keys to values")
    for key, each in entry.mapping().items():
        if key not in keys:
            raise each.error(f"unknown key {quote(key)}; {suggest(key, keys)}")
    return entry


def texts(entry: Entry) -> list[str]:
    """One text, or a list of them."""
    entries = list(entry) if isinstance(entry.value, list) else [entry] if entry else []
    if not all(isinstance(each.value, str) for each in entries):
        raise entry.error(f"{entry.name} must be text, or a list of texts")
    return [str(each.value) for each in entries]


class Condition:
    """Paths, each with the values that it may have. `*` is any value."""

    def __init__(self, entry: Entry) -> None:
        wanted = allow(entry, list(entry.mapping())).mapping()
        self.paths = list(wanted)
        self._wanted = [
            (getter(path), set(map(plain_name, texts(each)))) for path, each in wanted.items()
        ]

    def holds(self, entry: Any) -> bool:
        for get, values in self._wanted:
            value = get(entry)
            if value is None or ("" not in values and plain_name(str(value)) not in values):
                return False
        return True


@dataclass(frozen=True, eq=False)
class Lookup:
    """Other entries of the file hold a value under a key, which the bets name."""

    when: Condition
    key: Getter
    value: Getter


def read_fields(fields: Entry, parts: Entry, valid: Callable[[], list[str]]) -> dict[str, Getter]:
    def readers(entry: Entry) -> dict[str, Getter]:
        names = list(entry.mapping())
        allow(entry, names if names_under("names").keys() >= set(names) else valid())
        return {name: _reader(each) for name, each in entry.mapping().items() if each}

    found = readers(fields)
    if allow(parts, ("join", "fields")):
        listed, of_part = _joined(parts["join"]), readers(parts["fields"])
        found["parts"] = lambda bet: [
            {name: read(part) for name, read in of_part.items()} for part in listed(bet) or ()
        ]
    return found


def read_lookups(fields: Entry) -> dict[str, Lookup]:
    """The fields whose cell is only a key to their value."""
    return {name: _lookup(e["lookup"]) for name, e in fields.mapping().items() if e["lookup"]}


def _reader(entry: Entry) -> Getter:
    if not isinstance(entry.value, dict):
        return _first_of(entry)
    allow(entry, _FIELD_KEYS)
    if sum(bool(entry[key]) for key in ("path", "join", "value")) != 1:
        raise entry.error(f"{entry.name} needs exactly one of path, join and value")
    if entry["value"]:
        constant = entry["value"].plain()
        return lambda _: constant
    source = _joined(entry["join"]) if entry["join"] else _first_of(entry["path"])
    unless = _first_of(entry["unless"]) if entry["unless"] else None
    when = Condition(entry["when"]) if entry["when"] else None
    respell, rearrange = _respeller(entry), _rearranger(entry)
    is_wrapped = entry["wrap"] and entry["wrap"].read(read_flag)

    def read(bet: Any) -> Any:
        if (unless and unless(bet) is not None) or (when and not when.holds(bet)):
            return None
        if (value := source(bet)) is None:
            return None
        value = respell(rearrange(value, bet) if rearrange and type(value) is list else value)
        return [value] if is_wrapped else value

    return read


def _paths(entry: Entry) -> list[Getter]:
    """In a list, a whole field may stand in place of a path."""
    if isinstance(entry.value, list) and entry.value:
        return [_reader(e) if isinstance(e.value, dict) else getter(_path(e)) for e in entry]
    return [getter(_path(entry))]


def _path(entry: Entry) -> str:
    if not isinstance(entry.value, str):
        raise entry.error(f"{entry.name} needs a path, such as bet.amount")
    return entry.value


def _first_of(entry: Entry) -> Getter:
    getters = _paths(entry)
    if len(getters) == 1:
        return getters[0]

    def first(bet: Any) -> Any:
        for get in getters:
            if (value := get(bet)) is not None:
                return value
        return None

    return first


def _joined(entry: Entry) -> Getter:
    getters = _paths(entry)

    def join(bet: Any) -> Any:
        values = [value for get in getters if (value := get(bet)) is not None]
        items = [each for v in values for each in (v if isinstance(v, list) else [v])]
        return items if values else None

    return join


def _lookup(entry: Entry) -> Lookup:
    allow(entry, ("when", "key", "value"))
    return Lookup(Condition(entry["when"]), _first_of(entry["key"]), _first_of(entry["value"]))


def _rearranger(entry: Entry) -> Callable[[list[Any], Any], list[Any]] | None:
    """Which entries of a list are kept, and in what order."""
    if not any(entry[key] for key in ("flatten", "among", "drop", "leading")):
        return None
    is_flat = entry["flatten"] and entry["flatten"].read(read_flag)
    among = _first_of(entry["among"]) if entry["among"] else None
    leading = list(map(plain_name, texts(entry["leading"])))
    left_out = {*map(plain_name, texts(entry["drop"])), *leading}

    def rearrange(items: list[Any], bet: Any) -> list[Any]:
        if is_flat:
            items = [each for v in items for each in (v if isinstance(v, list) else [v])]
        if among:
            others = among(bet)
            items = [each for each in items if isinstance(others, list) and each in others]
        if not left_out:
            return items
        named = [(plain_name(str(each)), each) for each in items]
        known = dict(named)
        first = [known[name] for name in leading if name in known]
        return first + [each for name, each in named if name not in left_out]

    return rearrange


def _respeller(entry: Entry) -> Getter:
    if entry["count"]:
        counted = plain_name(entry["count"].text())

        def count(items: Any) -> Any:
            if not isinstance(items, list | str):
                return items
            return str(countOf(map(plain_name, map(str, items)), counted))

        return count
    if isinstance(entry["labels"].value, list):
        given = {str(number): each for number, each in enumerate(entry["labels"])}
    else:
        given = allow(entry["labels"], list(entry["labels"].mapping())).mapping()
    labels = {plain_name(label): each.plain() for label, each in given.items()}
    is_numbered = isinstance(entry["labels"].value, list)
    prefix = entry["prefix"].text().lower() if entry["prefix"] else None
    added = int(entry["add"].read(read_number)) if entry["add"] else 0
    scale = entry["scale"].read(read_number) if entry["scale"] else None
    if scale is not None and scale <= 0:
        raise entry["scale"].error("scale must be above 0")

    def respell(value: Any) -> Any:
        if isinstance(value, list):
            return [respell_text(each) if type(each) is str else respell(each) for each in value]
        return respell_text(value) if isinstance(value, str) else value

    @lru_cache(_MOST_RESPELT)
    def respell_text(value: str) -> Any:
        if is_numbered:  # as a plain name, -1 would be 1
            return labels.get(value.removesuffix(".0"), value)
        if labels and plain_name(value) in labels:
            return labels[plain_name(value)]
        if prefix:
            if not value.lower().startswith(prefix):
                return None
            value = value[len(prefix) :]
        if added and _WHOLE(value):
            value = str(int(value) + added)
        if scale:
            with suppress(InvalidInput):  # what is no number is reported where it is read
                return decimal_text(read_number(value.strip(), entry.name) * scale)
        return value

    return respell


def read_again(again: Entry, fields: Sequence[str]) -> list[tuple[str, str, Getter]]:
    """Each field that a bet records a second time, with the path and the reader of that record."""
    found = []
    for name, entry in allow(again, fields).mapping().items():
        for each in entry if isinstance(entry.value, list) else [entry]:
            paths = texts(each["path"] or each["join"] if isinstance(each.value, dict) else each)
            found.append((name, " and ".join(paths), _reader(each)))
    return found
