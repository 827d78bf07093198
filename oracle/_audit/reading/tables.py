"""Rows of CSV, under whichever header stands above them."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import filterfalse, islice
from typing import Any, NamedTuple

from oracle._audit.reading.columns import SEED_FIELDS, plain_format
from oracle._audit.reading.paths import plain_name
from oracle._audit.reading.text import MAX_LINE_LENGTH, Text, Unreadable
from oracle._audit.values import is_blank
from oracle._core.errors import counted

_DELIMITERS = ",;\t|"
_NEVER_LEFT_OFF = {*SEED_FIELDS, "outcome"}
_NUMBER = re.compile(r"\s*[0-9]+([.,][0-9]+)?\s*")
_VALUE = re.compile(r"\s*[#xX×$]?[0-9][0-9.,\s]*[xX×]?\s*|[0-9a-fA-F]{32,}")


class Header(NamedTuple):
    names: list[str]
    at: int
    """How many lines stand above it."""
    delimiter: str
    is_spaced: bool
    """Whether a space follows each delimiter, and so is part of it."""


def headers_in(text: Text) -> list[Header]:
    """Each of the first lines, as it would be read with each delimiter."""
    found = []
    for at, line in enumerate(text.head):
        for delimiter in _DELIMITERS:
            is_spaced = line.count(delimiter) == line.count(f"{delimiter} ") > 0
            try:
                names = next(csv.reader([line], delimiter=delimiter, skipinitialspace=is_spaced))
            except (csv.Error, StopIteration):
                continue
            found.append(Header(names, at, delimiter, is_spaced))
    return found


def best_header(headers: list[Header], score: Callable[[Sequence[str]], int]) -> Header | None:
    """The one that scores most, unless another table's stands above it."""
    best = max(headers, key=lambda each: score(each.names), default=None)
    if best is None or not score(best.names):
        return None
    alike = (each for each in headers if each.delimiter == best.delimiter)
    return next(each for each in alike if each is best or _is_header(each.names, score))


def numbered_header(headers: list[Header], numbers: Collection[int]) -> Header | None:
    """A header that calls these columns `#1` and so on, and the others as the file does, if at all.

    The rows begin at the first line that has a number or a hash in one of them.
    """
    wide = [each for each in headers if len(each.names) >= max(numbers)]

    def is_row(line: Header) -> bool:
        return any(_VALUE.fullmatch(line.names[number - 1]) for number in numbers)

    rows = list(filter(is_row, wide))
    if not rows:
        return None
    counts = Counter(each.delimiter for each in rows)
    # A comma is the separator only where no other is, as it may be a decimal mark.
    delimiter = max(counts, key=lambda each: (counts[each], each != ","))
    first = next(each for each in rows if each.delimiter == delimiter)
    above = [each for each in wide if each.delimiter == delimiter and each.at < first.at]
    named = next((each for each in reversed(above) if "".join(each.names).strip()), None)
    header = named or first._replace(names=[""] * len(first.names), at=first.at - 1)
    return header._replace(
        names=[f"#{at}" if at in numbers else name for at, name in enumerate(header.names, 1)]
    )


def _is_header(cells: Sequence[str], score: Callable[[Sequence[str]], int]) -> bool:
    return not any(map(_NUMBER.fullmatch, cells)) and score(cells) > 1 + (len(cells) > 3)


def _has_seeds(row: dict[str, str]) -> bool:
    return not any(is_blank(row.get(name)) for name in ("server_seed", "client_seed"))


class DelimitedTable:
    """The rows under a header, in text whose cells a delimiter separates."""

    def __init__(
        self,
        text: Text,
        header: Header,
        score: Callable[[Sequence[str]], int],
        keys_of: Callable[[Sequence[str]], Sequence[str]],
    ) -> None:
        self._text, self._header, self._score, self._keys_of = text, header, score, keys_of
        self.sums: list[int] = []
        """The lines that add up other rows."""
        self._sum_words = {plain_name(word.text()) for word in plain_format()["sums"]}
        self._take_header(header.names)
        csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_LENGTH))

    def _take_header(self, names: list[str]) -> None:
        self._names, self._keys = names, list(self._keys_of(names))
        self._nonce_at = self._keys.index("nonce") if "nonce" in self._keys else 0

    def rows(self) -> Iterator[tuple[int, Any]]:
        yield from self._misplaced()
        at = self._header.at
        reader = self._reader(islice(self._text.lines(), at + 1, None), strict=True)
        number, keys, nonce_at = at + 2, self._keys, self._nonce_at
        while True:
            try:
                for cells in reader:
                    if len(cells) == len(keys) and cells[nonce_at].isdigit() and "" not in cells:
                        yield number, dict(zip(keys, cells))  # noqa: B905, as it is quicker
                    else:
                        if row := self._unusual(number, cells):
                            yield number, row
                        keys, nonce_at = self._keys, self._nonce_at
                    number = at + 2 + reader.line_num
                return
            except csv.Error as error:
                last = at + 1 + reader.line_num
                why = f"it is not CSV up to line {last} ({error}); is a quote left open?"
                yield number, Unreadable(why)
                number = last + 1

    def _reader(self, lines: Any, strict: bool = False) -> Any:
        _, _, delimiter, is_spaced = self._header
        return csv.reader(lines, delimiter=delimiter, skipinitialspace=is_spaced, strict=strict)

    def _unusual(self, number: int, cells: list[str]) -> dict[str, str] | Unreadable | None:
        first, width = next(filterfalse(is_blank, cells), None), len(self._keys)
        if first is None or cells == self._names or (len(cells) == 1 and first.strip() == "```"):
            return None
        row = dict(zip(self._keys, cells + [""] * width, strict=False))
        if len(first) < 20 and plain_name(first) in self._sum_words and not _has_seeds(row):
            self.sums.append(number)
            return None
        if _is_header(cells, self._score):
            self._take_header(cells)
            return None
        is_overfull = bool("".join(cells[width:]).strip())
        if is_overfull or _NEVER_LEFT_OFF.intersection(self._keys[len(cells) :]):
            hint = f"; quote any value that holds {self._header.delimiter!r}" * is_overfull
            count = counted(len(cells), "cell")
            return Unreadable(f"it has {count}, and the header has {width}{hint}")
        return row

    def _misplaced(self) -> Iterator[tuple[int, Unreadable]]:
        """A line above the header that has numbers in it, and seeds or a nonce, is no title."""
        for number, line in enumerate(self._text.head[: max(self._header.at, 0)], 1):
            cells = [cell.strip('" \r\n') for cell in line.split(self._header.delimiter)]
            numbers = sum(bool(_NUMBER.fullmatch(cell)) for cell in cells)
            has_nonce = len(cells) >= len(self._keys) and cells[self._nonce_at].isdigit()
            is_full = numbers > 1 and sum(map(bool, cells)) > 2
            if is_full or (has_nonce and "nonce" in self._keys):
                yield number, Unreadable("it looks like a round, but stands above the header")
