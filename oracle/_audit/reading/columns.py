"""Which of a file's columns holds which field of a bet."""

from collections.abc import Iterable, Sequence
from functools import cache

from oracle._audit.reading.paths import may_be_shown, plain_name
from oracle._core.data import data_path
from oracle._core.document import Entry, read_document
from oracle._core.errors import OracleError, quote, suggest

SEED_FIELDS = ("server_seed", "server_seed_hash", "client_seed", "nonce")
LABELS = ("game", "game_number", "currency", "id", "time")
"""These describe a bet, and nothing is worked out from them."""
_MOST_REMEMBERED = 200


@cache
def plain_format() -> Entry:
    return read_document(data_path("spec", "formats", "plain.yaml"), "format")


@cache
def names_under(key: str) -> dict[str, list[str]]:
    """One of the plain format's tables of names."""
    table = plain_format()[key].mapping()
    return {field: [name.text() for name in names] for field, names in table.items()}


def read_mapping(pairs: Sequence[str], fields: Sequence[str]) -> dict[str, str]:
    """--map's FIELD=COLUMN pairs, as each field's column."""
    known, mapped = {plain_name(field): field for field in fields}, {}
    for pair in pairs:
        name, _, column = pair.partition("=")
        if not plain_name(column):
            raise OracleError(
                f"--map takes FIELD=COLUMN, such as outcome=result, not {quote(pair)}"
            )
        if plain_name(name) not in known:
            raise OracleError(
                f"--map takes FIELD=COLUMN, and {quote(name)} is no field; {suggest(name, fields)}"
            )
        mapped[known[plain_name(name)]] = column.strip()
    if len(mapped) < len(pairs):
        raise OracleError("--map names one field twice")
    return mapped


class Columns:
    """The columns of one plain file, as they are met."""

    def __init__(self, fields: Sequence[str], mapped: dict[str, str]) -> None:
        self.fields, self.mapped = fields, mapped
        self._firm = {
            plain_name(name): field
            for field in fields
            if field not in mapped
            for name in (field, *names_under("names").get(field, ()))
        } | {plain_name(column): field for field, column in mapped.items()}
        self._likely = {
            plain_name(name): field
            for field, names in names_under("likely").items()
            for name in names
            if field not in mapped
        }
        self.guessed: dict[str, str] = {}
        """The fields that were read from a column with only a likely name, and that name."""
        self.ignored: dict[str, None] = {}

    def field_of(self, name: str) -> str | None:
        return self._firm.get(plain_name(name)) or self._likely.get(plain_name(name))

    def fields_in(self, names: Iterable[str]) -> set[str]:
        return {field for name in names if (field := self.field_of(name))}

    def keys(self, names: Sequence[str]) -> list[str]:
        """The field under each of these names, or "" for a column that is not read."""
        keys = [""] * len(names)
        for known in (self._firm, self._likely):
            for at, name in enumerate(names):
                field = None if keys[at] else known.get(plain_name(name))
                if field and field not in keys:
                    keys[at] = field
                    if known is self._likely:
                        self.guessed.setdefault(field, name)
                elif field and known is self._firm and field not in LABELS:
                    raise OracleError(
                        f"the columns {quote(names[keys.index(field)])} and {quote(name)} are "
                        f"both {field}; rename or remove one"
                    )
        nesting = {plain_name(column.partition(".")[0]) for column in self.mapped.values()}
        for name, key in zip(names, keys, strict=True):
            if not key and plain_name(name) not in ("", *nesting):
                self.ignore(name)
        return keys

    def ignore(self, name: str) -> None:
        if may_be_shown(name) and len(self.ignored) < _MOST_REMEMBERED:
            self.ignored[name] = None
