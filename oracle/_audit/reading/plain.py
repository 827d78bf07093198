"""The bets in JSON of no known format, wherever they are nested."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, TypeAlias

from oracle._audit.reading.columns import LABELS, SEED_FIELDS, Columns
from oracle._audit.reading.paths import getter, objects_in, paths_in
from oracle._audit.reading.text import Unreadable

Cells: TypeAlias = dict[str, Any]
"""A bet's values by field. The key "" holds what is not read."""
Row: TypeAlias = tuple[int, Cells | Unreadable]
NumberedRow: TypeAlias = tuple[int, Cells]

_PLACES_A_ROUND = {"nonce", "game_hash", "beacon"}
_NO_RESULT = {*SEED_FIELDS, *LABELS, *_PLACES_A_ROUND, "salt", ""}
_NEVER_SHARED = {"outcome", "multiplier", "payout", "id", ""}
_OF_AN_ECHO = set(SEED_FIELDS)
"""What a bet takes from a second record of itself, where it lacks them."""
_DEEPEST = 50


class PlainJson:
    def __init__(self, columns: Columns) -> None:
        self._columns = columns
        self._paths = {f: getter(column) for f, column in columns.mapped.items() if "." in column}
        self._keys = lru_cache(maxsize=256)(columns.keys)
        self._fields = lru_cache(maxsize=256)(columns.fields_in)
        self.seeds: list[Cells] = []
        """The server seeds that stand apart from the bets, each with the values around it."""

    def lines(self, entries: Iterable[tuple[int, Any]]) -> Iterator[Row]:
        keys_of, has_paths = self._keys, bool(self._paths)
        own_names = None  # an entry with these keys is its own cells
        for number, entry in entries:
            if type(entry) is dict and entry and not has_paths:
                if (names := tuple(entry)) == own_names:
                    yield number, entry
                    continue
                cells = dict(zip(keys_of(names), entry.values()))  # noqa: B905, for speed
                if "" not in cells:
                    if own_names is None:
                        own_names = names if tuple(cells) == names else ()
                    yield number, cells
                    continue
            for row in self._within(entry, {}, "", 0) or [self._row(entry, {})]:
                yield number, row

    def document(self, values: list[Any]) -> Iterator[Row]:
        entries = [each for v in values for each in (v if isinstance(v, list) else [v])]
        rows = self._within(entries, {}, "", 0)
        if not rows:  # there may still be commitments to check, or columns to name
            self.seeds.clear()
            listed = [each for each in objects_in(entries) if self._is_commitment(each)]
            rows = [self._row(each, {}) for each in listed or longest_list(entries)]
        return enumerate(rows, 1)

    def _is_commitment(self, entry: dict[str, Any]) -> bool:
        return {"server_seed", "server_seed_hash"} <= self._fields(tuple(entry))

    def _row(self, entry: Any, around: Cells) -> Cells | Unreadable:
        if isinstance(entry, Unreadable):
            return entry
        if not isinstance(entry, dict):
            return Unreadable(f"{entry if len(str(entry)) < 7 else 'it'} is not a JSON object")
        cells = dict(zip(self._keys(tuple(entry)), entry.values(), strict=True))
        cells |= {f: found for f, get in self._paths.items() if (found := get(entry)) is not None}
        if cells.keys() <= {""}:
            return Unreadable("it has none of the fields of a round; --map names others")
        return around | cells

    def _fields_of(self, entry: dict[str, Any]) -> set[str]:
        nested = {field for field, get in self._paths.items() if get(entry) is not None}
        return self._fields(tuple(entry)) | nested

    def _within(self, value: Any, around: Cells, key: str, depth: int) -> list[Any]:
        """The rows in a value, each with the single values that stand around it."""
        if depth > _DEEPEST:
            return [Unreadable(f"it is nested more than {_DEEPEST} levels deep")]
        if isinstance(value, dict):
            return self._in_object(value, around, key, depth)
        if not isinstance(value, list):
            return []
        parts = [self._within(each, around, key, depth + 1) for each in value]
        if any(isinstance(each, dict) and self._is_bet(each, key) for each in value):
            # Whatever stands among bets is accounted for as one.
            pairs = zip(parts, value, strict=True)
            parts = [part or [self._row(each, around)] for part, each in pairs]
        return [row for part in parts for row in part]

    def _in_object(self, entry: dict[str, Any], around: Cells, key: str, depth: int) -> list[Any]:
        fields, is_bet = self._fields_of(entry), self._is_bet(entry, key)
        nested = {name: each for name, each in entry.items() if isinstance(each, dict | list)}
        if is_bet and (self._paths or not nested):
            return [self._row(entry, around)]
        named = ((self._columns.field_of(name), each) for name, each in entry.items())
        own = {f: each for f, each in named if f and isinstance(each, str)}
        shared = around | {f: each for f, each in own.items() if f not in _NEVER_SHARED}
        if is_bet and (echoes := self._echoes(entry, nested)):
            nested = {name: each for name, each in nested.items() if isinstance(each, list)}
            kept = _OF_AN_ECHO if "nonce" in fields else None
            for echo in echoes:
                inside = ((self._columns.field_of(name), each) for name, each in echo.items())
                around = around | {f: e for f, e in inside if f and (not kept or f in kept)}
        # What has no nonce of its own is part of the bet that holds it, or that stands beside it.
        if is_bet:
            nested = {name: each for name, each in nested.items() if self._has_place(each)}
        elif any(map(self._is_placed, nested.values())):
            nested = {n: e for n, e in nested.items() if isinstance(e, list) or self._has_place(e)}
        inner = [
            row
            for name, each in nested.items()
            for row in self._within(each, shared, name, depth + 1)
        ]
        if is_bet and (not inner or fields & {"outcome", "payout"}):
            return [self._row(entry, around), *inner]
        if not inner and own.get("server_seed"):
            self.seeds.append(shared)
        return inner

    def _echoes(self, bet: dict[str, Any], nested: dict[str, Any]) -> list[dict[str, Any]]:
        """The objects with a nonce within a bet, if they and the bet have only one between them."""
        held = [each for each in nested.values() if isinstance(each, dict)]
        placed = [each for each in objects_in(held) if self._is_placed(each)]
        nonces = {
            str(cell)
            for each in (bet, *placed)
            for name, cell in each.items()
            if self._columns.field_of(name) == "nonce"
        }
        return placed if len(nonces) == 1 else []

    def _has_place(self, value: Any) -> bool:
        return any(map(self._is_placed, objects_in(value)))

    def _is_placed(self, value: Any) -> bool:
        return isinstance(value, dict) and bool(self._fields(tuple(value)) & _PLACES_A_ROUND)

    def _is_bet(self, entry: dict[str, Any], key: str) -> bool:
        fields = self._fields_of(entry)
        results = fields - _NO_RESULT
        if fields & _PLACES_A_ROUND:  # a list of seeds may give the last nonce of each
            return bool(results) or "seed" not in key.lower()
        return len(results) > 1 and results != {"stake", "payout"}


def longest_list(entries: list[Any]) -> list[Any]:
    """Where the bets are most likely to be, in JSON of which nothing is known."""
    holders = objects_in(entries[:1]) if len(entries) == 1 else ()
    lists = [each for holder in holders for each in holder.values() if isinstance(each, list)]
    of_objects = [each for each in lists if each and isinstance(each[0], dict)]
    return max(of_objects, key=lambda each: len(each) * len(paths_in(each[:1])), default=entries)
