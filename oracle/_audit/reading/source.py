"""One file, opened as whichever format it is in."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path

from oracle._audit.reading.columns import LABELS, Columns
from oracle._audit.reading.exports import Export, holds_bets, recognised
from oracle._audit.reading.formats import Format
from oracle._audit.reading.paths import may_be_shown, paths_in, unflattened
from oracle._audit.reading.plain import Cells, PlainJson, Row, longest_list
from oracle._audit.reading.suggestion import how_to_map
from oracle._audit.reading.tables import (
    DelimitedTable,
    Header,
    best_header,
    headers_in,
    numbered_header,
)
from oracle._audit.reading.text import HEAD_LINES, Text, Unreadable
from oracle._audit.revealed import SeedEntry
from oracle._core.errors import OracleError

SAMPLE_ROWS = 2_000
"""These settle how the file's columns and numbers are read."""
_ENTRIES_LISTED = 20


class NoBets(OracleError):
    """The file was understood, and holds nothing that an audit could check."""


@dataclass(eq=False)
class Source:
    name: str
    unit: str
    """What a row's number counts."""
    columns: Columns
    rows: Iterator[Row]
    format: Format | None = None
    paths: list[str] = field(default_factory=list)
    """What a file of no known format holds."""
    seeds: Sequence[SeedEntry] = ()
    delimiter: str | None = None
    sums: Sequence[int] = ()
    seed_records: Sequence[Cells] = ()
    """The objects that hold those seeds, and perhaps further secrets."""
    sample: list[Cells] = field(default_factory=list)
    found: set[str] = field(default_factory=set)
    """The fields that the sample has."""


def open_source(
    path: Path,
    columns: Columns,
    formats: Sequence[Format],
    is_chosen: bool,
    advance: Callable[[int], None],
) -> Source:
    """With `is_chosen`, the file must be in one of the formats."""
    text = Text(path, advance)
    opener = {"json": _document, "json lines": _lines, "table": _table}[text.syntax]
    source = opener(text, columns, formats)
    if source.format and source.format.refusal:
        raise NoBets(f"{path} is {source.format.title}: {source.format.refusal}")
    first = list(islice(source.rows, SAMPLE_ROWS))
    if not first:
        raise NoBets(f"{path} has no rows, so nothing was checked")
    if is_chosen and source.format is None:
        raise OracleError(
            f"{path} has no bet in the format {formats[0].name}. {how_to_map(source.paths)}"
        )
    source.sample = [cells for _, cells in first if not isinstance(cells, Unreadable)]
    source.rows = chain(first, source.rows)
    _drop_unlikely_guesses(source)
    source.found = {name for cells in source.sample for name in cells if name}
    return source


def _document(text: Text, columns: Columns, formats: Sequence[Format]) -> Source:
    name, values = str(text.path), text.json_values()
    if format := recognised(formats, values):
        export = Export(format, columns)
        return Source(name, "row", columns, export.document(values), format, seeds=export.seeds)
    plain = PlainJson(columns)
    rows = plain.document(values)
    entries = values[0] if len(values) == 1 and isinstance(values[0], list) else values
    paths = paths_in(longest_list(entries)[:_ENTRIES_LISTED])
    seeds = [SeedEntry(each["server_seed"]) for each in plain.seeds]
    return Source(name, "row", columns, rows, None, paths, seeds, seed_records=plain.seeds)


def _lines(text: Text, columns: Columns, formats: Sequence[Format]) -> Source:
    name, entries = str(text.path), text.json_lines()
    first = list(islice(entries, SAMPLE_ROWS))
    values, entries = [value for _, value in first], chain(first, entries)
    if format := recognised(formats, values):
        export = Export(format, columns)
        if holds_bets(format, values):
            return Source(name, "line", columns, export.lines(entries), format, seeds=export.seeds)
        rows = export.pages(entries)
        return Source(name, "row", columns, rows, format, seeds=export.seeds)
    paths = paths_in(values[:_ENTRIES_LISTED])
    return Source(name, "line", columns, PlainJson(columns).lines(entries), None, paths)


def _table(text: Text, columns: Columns, formats: Sequence[Format]) -> Source:
    name, headers = str(text.path), headers_in(text)
    for header in headers:
        entry = unflattened(dict.fromkeys(map(str.strip, header.names), "0"))
        if format := next((each for each in formats if each.recognises(entry)), None):
            return _table_in_format(text, header, columns, format)

    def score(names: Sequence[str]) -> int:
        fields = columns.fields_in(names)
        return len(fields) if fields.difference(LABELS) else 0

    best = _header_by_number(text, headers, columns) or best_header(headers, score)
    if best is None:
        raise _no_header(text, headers)
    table = DelimitedTable(text, best, score, columns.keys)
    paths = [each.strip() for each in best.names if may_be_shown(each.strip())]
    return Source(name, "line", columns, table.rows(), None, paths, (), best.delimiter, table.sums)


def _header_by_number(text: Text, headers: list[Header], columns: Columns) -> Header | None:
    """The header of a table whose columns --map counts from 1, unless they are named by numbers."""
    wanted = {each for each in columns.mapped.values() if re.fullmatch("[0-9]{1,6}", each)}
    if not wanted:
        return None
    for header in headers:
        names = [each.strip() for each in header.names]
        counting = ([str(at + start) for at in range(len(names))] for start in (0, 1))
        is_header = names in counting or columns.fields_in(set(names) - wanted)
        if wanted <= set(names) and is_header and header.at == 0:
            return None
    numbers = set(map(int, wanted))
    if 0 in numbers:
        raise OracleError("--map counts columns from 1")
    if found := numbered_header(headers, numbers):
        return found
    raise OracleError(
        f"{text.path}: none of its first {HEAD_LINES} lines has {max(numbers)} columns, with a "
        "number or a hash in one that --map names"
    )


def _table_in_format(text: Text, header: Header, columns: Columns, format: Format) -> Source:
    table = DelimitedTable(
        text, header, lambda _: 0, lambda names: [each.strip() for each in names]
    )
    export = Export(format, columns)
    entries = ((n, row if isinstance(row, str) else unflattened(row)) for n, row in table.rows())
    rows = export.lines(entries)
    name = str(text.path)
    return Source(
        name, "line", columns, rows, format, [], export.seeds, header.delimiter, table.sums
    )


def _no_header(text: Text, headers: list[Header]) -> OracleError:
    if not "".join(text.head).strip():
        return NoBets(f"{text.path} is empty")
    widest = max((each.names for each in headers), key=len, default=[])
    # A line with a number or an address in it is a row, which may be personal, and no header.
    is_header = all(may_be_shown(each) and not each.isdigit() for each in widest if each)
    return OracleError(
        f"{text.path}: no header in its first {HEAD_LINES} lines names a field. "
        + how_to_map([each.strip() for each in widest if is_header and each.strip()])
        + ". In a file without a header, --map takes a column's number, as in --map outcome=2"
    )


def _drop_unlikely_guesses(source: Source) -> None:
    """A `result` may be a profit, and a `round` may be an id."""
    dropped = [name for name in source.columns.guessed if not _is_likely(name, source.sample)]

    def without(row: Row) -> Row:
        for name in dropped if isinstance(row[1], dict) else ():
            row[1].pop(name, None)  # type: ignore[union-attr]
        return row

    for name in dropped:
        source.columns.ignore(source.columns.guessed.pop(name))
    if dropped:
        source.rows = map(without, source.rows)
        for cells in source.sample:
            without((0, cells))


def _is_likely(name: str, sample: list[Cells]) -> bool:
    """Whether words can be outcomes is left to the game."""
    if name == "game_hash":  # beside a client seed, a hash is more likely to be a commitment
        return not any("client_seed" in row for row in sample)
    cells = [row.get(name) for row in sample]
    if any(isinstance(cell, dict) for cell in cells):
        return False
    given = [str(cell).strip() for cell in cells if cell is not None and cell != ""]
    if name == "nonce":
        return 2 * sum(map(str.isdigit, given)) > len(given)
    if any(re.match("[-+][^ ]", cell) for cell in given):  # a gain or a loss
        return False
    has_numbers = 2 * sum(bool(re.search("[0-9]", cell)) for cell in given) > len(given)
    if name == "outcome":
        return not (has_numbers and len(given) > 2 and len(set(given)) == 1)
    return has_numbers
