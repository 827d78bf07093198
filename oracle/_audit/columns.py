"""Which of a file's columns holds which field of a round."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from oracle._core.errors import OracleError, quote, suggest

SEED_FIELDS = ("server_seed", "server_seed_hash", "client_seed", "nonce")
GAME_FIELDS = {
    "limbo": ("outcome", "target"),
    "mines": ("tiles", "mines", "mine_positions", "picks", "multiplier", "rtp"),
}
MONEY_FIELDS = ("stake", "payout")
FIELDS = (*SEED_FIELDS, *MONEY_FIELDS, *GAME_FIELDS["limbo"], *GAME_FIELDS["mines"])
"""The order of a row's cells."""

# Only names that can mean nothing else; --map is for the rest.
_OTHER_NAMES = {
    "server_seed": ("unhashed_server_seed", "server_seed_unhashed", "revealed_server_seed"),
    "server_seed_hash": ("hashed_server_seed", "server_seed_hashed", "commitment"),
    "mines": ("mine_count", "mines_count"),
    "stake": ("bet_amount",),
    "target": ("target_multiplier",),
}
_MOST_REMEMBERED = 200


def _plain(name: str) -> str:
    return re.sub(r"[\W_]+", "", name).casefold()


class Columns:
    def __init__(self, pairs: Sequence[str] = ()) -> None:
        """`pairs` are --map's FIELD=COLUMN."""
        self.mapped = dict(map(_read_pair, pairs))
        if len(self.mapped) < len(pairs):
            raise OracleError("--map names one field twice")
        self._fields = {
            _plain(name): field
            for field in FIELDS
            if field not in self.mapped
            for name in (field, *_OTHER_NAMES.get(field, ()))
        } | {_plain(column): field for field, column in self.mapped.items()}
        self.found: set[str] = set()
        self.ignored: dict[str, None] = {}

    def field_of(self, name: str) -> str | None:
        return self._fields.get(_plain(name))

    def fields_in(self, names: Iterable[str]) -> set[str]:
        return {field for name in names if (field := self.field_of(name))}

    def positions(self, names: Sequence[str]) -> dict[str, int]:
        """Where each field stands among these names."""
        positions: dict[str, int] = {}
        nesting = {_plain(column.partition(".")[0]) for column in self.mapped.values()}
        for position, name in enumerate(names):
            field = self.field_of(name)
            if field in positions:
                raise OracleError(
                    f"the columns {quote(names[positions[field]])} and {quote(name)} are both "
                    f"{field}; rename or remove one"
                )
            if field:
                positions[field] = position
            elif _plain(name) not in ("", *nesting) and len(self.ignored) < _MOST_REMEMBERED:
                self.ignored[name] = None
        self.found.update(positions)
        return positions

    def nested(self, row: dict[str, Any], field: str) -> Any:
        """What a mapped path such as `result.multiplier` or `bets.0.nonce` leads to."""
        value: Any = row
        for step in self.mapped[field].split("."):
            value = dict(enumerate(value)) if isinstance(value, list) else value
            if not isinstance(value, dict):
                return None
            alike = (each for key, each in value.items() if _plain(str(key)) == _plain(step))
            value = value[step] if step in value else next(alike, None)
        if value is not None:
            self.found.add(field)
        return value


def _read_pair(pair: str) -> tuple[str, str]:
    name, _, column = pair.partition("=")
    if not _plain(column):
        raise OracleError(f"--map takes FIELD=COLUMN, such as outcome=result, not {quote(pair)}")
    fields = {_plain(field): field for field in FIELDS}
    if _plain(name) not in fields:
        raise OracleError(
            f"--map takes FIELD=COLUMN, and {quote(name)} is no field; {suggest(name, FIELDS)}"
        )
    return fields[_plain(name)], column.strip()
