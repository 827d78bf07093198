"""A file of revealed server seeds."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from oracle._audit.reading.columns import Columns
from oracle._audit.reading.paths import getter, objects_in
from oracle._audit.reading.plain import Cells
from oracle._audit.reading.tables import DelimitedTable, best_header, headers_in
from oracle._audit.reading.text import Text, Unreadable
from oracle._audit.values import refuse_exponential, text_of
from oracle._core.errors import InvalidInput, OracleError

_FIELD = "server_seed"


def read_seeds_file(path: Path, columns: Columns) -> list[Cells]:
    """The rows of a table, the objects in JSON, or one seed a line. Some have a server_seed.

    How the file pairs its seeds with hashes is not trusted.
    """
    text, found = Text(path), []
    for number, record in _records(text, columns):
        try:
            if isinstance(record, Unreadable):
                raise InvalidInput(record)
            refuse_exponential(record.get(_FIELD), _FIELD)
            if record.get(_FIELD):
                text_of(record[_FIELD], _FIELD)
            found.append(record)
        except InvalidInput as error:
            unit = "row" if text.syntax == "json" else "line"
            raise OracleError(f"{path}, {unit} {number}: {error}") from None
    if not any(record.get(_FIELD) for record in found):
        raise OracleError(f"{path} holds no server seed; --map server_seed=COLUMN names its column")
    return found


def _records(text: Text, columns: Columns) -> Iterator[tuple[int, Cells | Unreadable]]:
    def score(names: Sequence[str]) -> int:
        fields = columns.fields_in(names)
        return len(fields) if _FIELD in fields else 0

    if text.syntax == "json":
        yield from enumerate((r for each in text.json_values() for r in _in(each, columns)), 1)
    elif text.syntax == "json lines":
        yield from ((n, record) for n, each in text.json_lines() for record in _in(each, columns))
    elif header := best_header(headers_in(text), score):
        yield from DelimitedTable(text, header, score, columns.keys).rows()
    else:
        yield from enumerate(({_FIELD: line.rstrip("\r\n")} for line in text.lines()), 1)


def _in(value: Any, columns: Columns) -> Iterator[Cells | Unreadable]:
    nested = getter(columns.mapped.get(_FIELD, _FIELD))
    for each in value if isinstance(value, list) else [value]:
        if isinstance(each, str):
            yield each if isinstance(each, Unreadable) else {_FIELD: each}
    for entry in objects_in(value):
        named = ((columns.field_of(name), cell) for name, cell in reversed(entry.items()))
        yield {_FIELD: nested(entry)} | {field: cell for field, cell in named if field}
