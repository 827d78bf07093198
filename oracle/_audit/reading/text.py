"""A file's text, and the JSON in it."""

import io
import json
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any

from webencodings import iter_decode

from oracle._core.errors import OracleError

MAX_LINE_LENGTH = 1_000_000
MAX_DOCUMENT_LENGTH = 100_000_000
HEAD_LINES = 50
_CHUNK_BYTES = 1 << 18
_OPENING_CHUNKS = 8

# Numbers keep their text: a seed may look like one, and money must not pass through a float.
_DECODER = json.JSONDecoder(parse_float=str, parse_int=str, parse_constant=str)


class Unreadable(str):
    """Why a row cannot be read. It never quotes the row, which may hold personal data."""


class Text:
    """It can be read once, by one of `lines`, `json_lines` and `json_values`."""

    def __init__(self, path: Path, advance: Callable[[int], None] = lambda _: None) -> None:
        self.path = path
        chunks = _decoded(path, advance)
        self._opening = "".join(islice(chunks, _OPENING_CHUNKS))
        self._chunks = chain([self._opening], chunks)
        if "\0" in self._opening[:16]:
            raise _not_text(path)
        is_array = re.match(r'\s*\[\s*[]{["]', self._opening)
        self.head = [] if is_array else list(islice(_split(self._opening), HEAD_LINES))
        self.syntax = "json" if is_array else self._syntax()
        """One of json, json lines and table."""

    def _syntax(self) -> str:
        suffix = self.path.suffix.lower()
        objects = [isinstance(parsed(line), dict) for line in self.head if line.strip()]
        if any(objects) and suffix in (".jsonl", ".ndjson"):
            return "json lines"
        if sum(objects) > 1 and (objects[0] or 2 * sum(objects) > len(objects)):
            return "json lines"
        is_object = re.match(r'\s*\{\s*[}"]', self._opening)
        return "json" if is_object or (suffix == ".json" and objects) else "table"

    def lines(self) -> Iterator[str]:
        return chain.from_iterable(self._lines_of_chunks())

    def _lines_of_chunks(self) -> Iterator[list[str]]:
        rest, count = "", 0
        for chunk in self._chunks:
            lines = list(_split(rest + chunk)) or [""]
            longest = max(lines, key=len)
            if len(longest) > MAX_LINE_LENGTH:
                raise OracleError(
                    f"{self.path}:{count + lines.index(longest) + 1}: a line has at most "
                    f"{MAX_LINE_LENGTH:,} characters"
                )
            rest = lines.pop()  # the next chunk may go on with it
            count += len(lines)
            yield lines
        yield [rest]

    def json_lines(self) -> Iterator[tuple[int, Any]]:
        decode = _DECODER.raw_decode
        for number, line in enumerate(self.lines(), 1):
            text = line.strip()
            try:
                value, end = decode(text)
                if end < len(text) and text[end:] != ",":
                    raise ValueError("more follows the object")
            except (ValueError, RecursionError) as error:
                if text:
                    yield number, Unreadable(f"it is not JSON: {getattr(error, 'msg', error)}")
            else:
                yield number, value

    def json_values(self) -> list[Any]:
        """Usually one, but some programs write one after another."""
        text, values, position = "".join(self._within_limit()), [], 0
        while start := re.compile(r"\S").search(text, position):
            try:
                value, position = _DECODER.raw_decode(text, start.start())
            except (ValueError, RecursionError) as error:
                raise OracleError(f"{self.path} is not JSON that can be read: {error}") from None
            values.append(value)
        return values

    def _within_limit(self) -> Iterator[str]:
        length = 0
        for chunk in self._chunks:
            length += len(chunk)
            if length > MAX_DOCUMENT_LENGTH:
                raise OracleError(
                    f"{self.path}: a JSON document has at most {MAX_DOCUMENT_LENGTH:,} "
                    "characters; JSON Lines and CSV have no limit"
                )
            yield chunk


def parsed(text: str) -> Any:
    """The JSON value in the text, or None."""
    try:
        return _DECODER.decode(text)
    except (ValueError, RecursionError):
        return None


def _decoded(path: Path, advance: Callable[[int], None]) -> Iterator[str]:
    """A byte that is not UTF-8 spoils only its own cell."""

    if _is_zip(path):
        from oracle._audit.reading.workbooks import as_csv

        yield from as_csv(path, _CHUNK_BYTES)
        advance(path.stat().st_size)
        return

    def blocks() -> Iterator[bytes]:
        with path.open("rb") as file:
            for block in iter(partial(file.read, _CHUNK_BYTES), b""):
                advance(len(block))
                yield block

    try:
        yield from iter_decode(blocks(), "utf-8", "surrogateescape")[0]
    except UnicodeDecodeError:
        raise _not_text(path) from None


def _is_zip(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(4) == b"PK\x03\x04"


def _split(text: str) -> Iterable[str]:
    return io.StringIO(text, newline="")


def _not_text(path: Path) -> OracleError:
    return OracleError(
        f"{path} is not UTF-8 or UTF-16 text; save it as CSV or JSON in UTF-8, or as xlsx"
    )
