"""A file of revealed server seeds."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from oracle._audit.reading.columns import Columns
from oracle._audit.reading.paths import getter, objects_in
from oracle._audit.reading.tables import Table, best_header, headers_in
from oracle._audit.reading.text import Text, Unreadable
from oracle._audit.values import refuse_exponential, text_of
from oracle._core.errors import InvalidInput, OracleError

_FIELD = "server_seed"


def read_seeds_file(path: Path, columns: Columns) -> list[str]:
    """A table's server_seed column, the seeds in JSON, or one seed a line.

    How the file pairs its seeds with hashes is not trusted, and not read.
    """
    text, found = Text(path), []
    for number, cell in _cells(text, columns):
        try:
            if isinstance(cell, Unreadable):
                raise InvalidInput(cell)
            refuse_exponential(cell, _FIELD)
            found += [text_of(cell, _FIELD)] if cell else []
        except InvalidInput as error:
            unit = "row" if text.syntax == "json" else "line"
            raise OracleError(f"{path}, {unit} {number}: {error}") from None
    if not found:
        raise OracleError(f"{path} holds no server seed; --map server_seed=COLUMN names its column")
    return found


def _cells(text: Text, columns: Columns) -> Iterator[tuple[int, Any]]:
    def score(names: Sequence[str]) -> int:
        fields = columns.fields_in(names)
        return len(fields) if _FIELD in fields else 0

    if text.syntax == "json":
        yield from enumerate((s for each in text.json_values() for s in _in(each, columns)), 1)
    elif text.syntax == "json lines":
        yield from ((n, seed) for n, each in text.json_lines() for seed in _in(each, columns))
    elif header := best_header(headers_in(text), score):
        for number, row in Table(text, header, score, columns.keys).rows():
            yield number, row if isinstance(row, Unreadable) else row.get(_FIELD)
    else:
        yield from enumerate((line.rstrip("\r\n") for line in text.lines()), 1)


def _in(value: Any, columns: Columns) -> Iterator[Any]:
    nested = getter(columns.mapped.get(_FIELD, _FIELD))
    yield from (e for e in (value if isinstance(value, list) else [value]) if isinstance(e, str))
    for entry in objects_in(value):
        named = (cell for name, cell in entry.items() if columns.field_of(name) == _FIELD)
        yield next(named, nested(entry))
