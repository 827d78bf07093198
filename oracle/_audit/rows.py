"""Rows from JSON Lines, JSON or CSV. A row that cannot be read comes through as the reason why."""

import csv
import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import chain, islice
from operator import itemgetter
from pathlib import Path
from typing import Any, TextIO, TypeAlias

from oracle._audit.columns import FIELDS, SEED_FIELDS, Columns
from oracle._core.errors import OracleError, counted, quote

MAX_LINE_LENGTH = 1_000_000
MAX_DOCUMENT_LENGTH = 100_000_000
_HEAD_LINES = 50
_DELIMITERS = ",;\t|"
_NEVER_LEFT_OFF = {*SEED_FIELDS, "outcome", "mines"}
_DEEPEST_LIST = 5

Cells: TypeAlias = tuple[Any, ...]
"""In the order of FIELDS; None where the row has no such column."""
Row: TypeAlias = tuple[int, Cells | str]

# Numbers keep their text: a seed may look like one, and money must not pass through a float.
_DECODER = json.JSONDecoder(parse_float=str, parse_int=str, parse_constant=str)


@dataclass(frozen=True)
class Table:
    rows: Iterator[Row]
    unit: str = "line"
    """What a row's number counts."""
    delimiter: str | None = None


class NoHeader(OracleError):
    pass


def open_text(path: Path) -> TextIO:
    """A byte that is not UTF-8 spoils only its own cell."""
    return path.open(encoding="utf-8-sig", errors="surrogateescape", newline="")


def read_table(file: TextIO, columns: Columns, only: str | None = None) -> Table:
    """With `only`, just that field is sought, and a JSON list may hold its bare values."""
    wanted = {only} if only else set(FIELDS)
    rest = iter(partial(file.readline, MAX_LINE_LENGTH), "")
    head = list(islice(rest, _HEAD_LINES))
    lines = chain(head, rest)
    if head and "\0" in head[0]:
        raise OracleError(f"{file.name} is not UTF-8 text; save it as CSV or JSON in UTF-8")
    suffix, opening = Path(file.name).suffix.lower(), "".join(head).lstrip()
    objects = sum(isinstance(_parsed(line), dict) for line in head)
    if objects > 1 or (suffix in (".jsonl", ".ndjson") and objects and opening[0] != "["):
        return Table(_json_lines(lines, _cells_reader(columns), file.name))
    if suffix == ".json" or re.match(r'\[\s*[]{"]|\{\s*[}"]', opening):
        text = "".join(head) + file.read(MAX_DOCUMENT_LENGTH)
        items = _document_items(text, columns, wanted, file.name)
        items = ({only: each} if only and isinstance(each, str) else each for each in items)
        return Table(enumerate(map(_cells_reader(columns), items), 1), "row")
    start, delimiter = _find_header(head, columns, wanted, file.name)
    rows = _csv_rows(islice(lines, start, None), start, delimiter, columns)
    return Table(chain(_misplaced(head[: start + 1], delimiter, columns), rows), "line", delimiter)


def _parsed(line: str) -> Any:
    try:
        return _DECODER.decode(line)
    except (ValueError, RecursionError):
        return None


def _picker(positions: dict[str, int]) -> Callable[[Sequence[Any]], Cells]:
    """From a row's values, with None added at the end for the fields that it lacks."""
    return itemgetter(*(positions.get(field, -1) for field in FIELDS))


def _cells_reader(columns: Columns) -> Callable[[Any], Cells | str]:
    paths = [(FIELDS.index(f), f) for f, column in columns.mapped.items() if "." in column]

    @lru_cache(maxsize=256)
    def picker_of(names: tuple[str, ...]) -> Callable[[Sequence[Any]], Cells]:
        positions = columns.positions(names)
        return _picker(positions) if positions or paths else lambda _: ()

    def cells_of(row: Any) -> Cells | str:
        if type(row) is not dict:
            return f"{quote(row)} is not a JSON object"
        cells = picker_of(tuple(row))([*row.values(), None])
        if paths:
            filled = list(cells)
            for at, field in paths:
                filled[at] = columns.nested(row, field) if cells[at] is None else cells[at]
            cells = tuple(filled)
        return cells or "it has none of the fields of a round; --map names others"

    return cells_of


def _json_lines(
    lines: Iterable[str], cells_of: Callable[[Any], Cells | str], name: str
) -> Iterator[Row]:
    decode = _DECODER.raw_decode
    for number, line in enumerate(lines, 1):
        text = line.strip()
        try:
            row, end = decode(text)
            if end < len(text) and text[end:] != ",":
                raise ValueError("more follows the object")
        except (ValueError, RecursionError) as error:
            if len(line) == MAX_LINE_LENGTH:
                raise OracleError(
                    f"{name}:{number}: a line has at most {MAX_LINE_LENGTH:,} characters"
                ) from None
            if text:
                yield number, f"{quote(text)} is not JSON: {getattr(error, 'msg', error)}"
        else:
            yield number, cells_of(row)


def _document_items(text: str, columns: Columns, wanted: set[str], name: str) -> Iterator[Any]:
    if len(text) >= MAX_DOCUMENT_LENGTH:
        raise OracleError(
            f"{name}: a JSON document has at most {MAX_DOCUMENT_LENGTH:,} characters; JSON Lines "
            "and CSV have no limit"
        )
    position = 0
    while start := re.compile(r"\S").search(text, position):
        try:
            value, position = _DECODER.raw_decode(text, start.start())
        except (ValueError, RecursionError) as error:
            raise OracleError(f"{name} is not JSON that can be read: {error}") from None
        yield from _rounds_in(value, columns, wanted)


def _rounds_in(value: Any, columns: Columns, wanted: set[str]) -> Iterable[Any]:
    """A list; or the lists in an object, each entry with what stands beside it; or one round."""
    if isinstance(value, list):
        return value
    paths = {column.partition(".")[0] for column in columns.mapped.values()}

    def score(row: Any) -> int:
        names = list(row) if isinstance(row, dict) else []
        return len(columns.fields_in(names) & wanted) + len(paths.intersection(names))

    def lists(holder: Any, around: dict[str, Any], depth: int) -> Iterator[list[Any]]:
        if isinstance(holder, dict) and depth < _DEEPEST_LIST:
            around = around | {k: v for k, v in holder.items() if isinstance(v, str)}
            for each in holder.values():
                if isinstance(each, list) and any(map(score, each)):
                    yield [around | row if isinstance(row, dict) else row for row in each]
                yield from lists(each, around, depth + 1)

    def is_result(row: Any) -> bool:
        return isinstance(row, dict) and bool(columns.fields_in(row) - set(SEED_FIELDS))

    found = list(lists(value, {}, 0))
    # An export may list its seeds beside its bets; those are no rounds.
    rounds = [each for each in found if any(map(is_result, each))] if "nonce" in wanted else []
    return chain.from_iterable(rounds or found) if found else [value]


def _find_header(head: list[str], columns: Columns, wanted: set[str], name: str) -> tuple[int, str]:
    """The line and delimiter that name the most fields. Lines above it are a title."""

    def score(candidate: tuple[int, str]) -> int:
        try:
            names = next(csv.reader([head[candidate[0]]], delimiter=candidate[1]), [])
        except csv.Error:
            return 0
        fields = columns.fields_in(names)
        return len(fields) if fields & wanted else 0

    candidates = [(number, delimiter) for number in range(len(head)) for delimiter in _DELIMITERS]
    best = max(candidates, key=score, default=None)
    if best is None or not score(best):
        first = next((line.strip() for line in head if line.strip()), None)
        if first is None:
            raise NoHeader(f"{name} is empty")
        raise NoHeader(
            f"{name} starts with {quote(first)}, and no header in its first {_HEAD_LINES} lines "
            f"names a field ({', '.join(FIELDS)}); add one, or name its columns with --map"
        )
    return best


def _misplaced(lines: list[str], delimiter: str, columns: Columns) -> Iterator[Row]:
    """A line above the header that has a nonce in its place is a round, not a title."""
    *above, header = (line.split(delimiter) for line in lines)
    places = [at for at, name in enumerate(header) if columns.field_of(name) == "nonce"]
    for number, cells in enumerate(above, 1):
        if len(cells) >= len(header) and any(cells[at].strip('" \r\n').isdigit() for at in places):
            yield number, "it looks like a round, but stands above the header"


def _csv_rows(
    lines: Iterable[str], skipped: int, delimiter: str, columns: Columns
) -> Iterator[Row]:
    reader = csv.reader(lines, delimiter=delimiter, strict=True)
    try:
        header = next(reader)
    except csv.Error as error:
        raise OracleError(f"line {skipped + 1}: the header is not CSV: {error}") from None
    positions, width = columns.positions(header), len(header)
    pick = _picker(positions)
    fewest = 1 + max((at for field, at in positions.items() if field in _NEVER_LEFT_OFF), default=0)
    number = skipped + reader.line_num + 1
    while True:
        try:
            for cells in reader:
                if len(cells) == width and cells[0].strip() and cells != header:
                    yield number, pick([*cells, None])
                elif "".join(cells).strip() and cells != header:
                    if len(cells) < fewest or "".join(cells[width:]).strip():
                        yield number, _misfit(cells, width, delimiter)
                    else:
                        yield number, pick([*cells[:width], *[""] * (width - len(cells)), None])
                number = skipped + reader.line_num + 1
            return
        except csv.Error as error:
            last = skipped + reader.line_num
            yield number, f"it is not CSV up to line {last} ({error}); is a quote left open?"
            number = last + 1


def _misfit(cells: list[str], width: int, delimiter: str) -> str:
    hint = f"; quote any value that holds {delimiter!r}" if len(cells) > width else ""
    text = quote(delimiter.join(cells))
    return f"{text} has {counted(len(cells), 'cell')}, and the header has {width}{hint}"
