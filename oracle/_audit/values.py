"""A cell's value, as people and spreadsheets write it. Seeds alone are taken exactly as typed."""

import re
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from typing import Any

from oracle._core.errors import InvalidInput, quote
from oracle._core.numbers import read_amount, read_count, read_number
from oracle._hashing.seeds import NONCE_LIMIT
from oracle._operations.fields import read_hash

_NOTHING = {"", "-", "–", "—", "n/a", "na", "null", "none"}
_EXPONENTIAL = re.compile(r"\s*[0-9]([.,][0-9]+)?[eE]\+[0-9]+\s*")
_PLAIN = re.compile(r"[0-9]{1,40}(\.[0-9]{1,40})?").fullmatch
_DECORATED = re.compile(r"(?:[xX×$€£¥₿]|[A-Z]{3,4})?\s*(.*?)\s*(?:[xX×$€£¥₿]|[A-Z]{3,4})?", re.S)
_GROUPED = re.compile(
    r"([1-9][0-9]{0,2}(?:([.,'’\s])[0-9]{3})(?:\2[0-9]{3})*)(?:(?!\2)[.,]([0-9]+))?"
)
_EITHER_WAY = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")
_LONGEST = 200


def is_blank(cell: Any) -> bool:
    return cell is None or (isinstance(cell, str) and cell.strip().lower() in _NOTHING)


def refuse_exponential(cell: Any, name: str) -> None:
    if isinstance(cell, str) and _EXPONENTIAL.fullmatch(cell):
        raise InvalidInput(
            f"{name} is {quote(cell)}: a spreadsheet has turned it into a number, and its digits "
            "are lost; export it again, or import that column as text"
        )


def text_of(cell: Any, name: str) -> str:
    if not isinstance(cell, str):
        raise InvalidInput(f"{name} must be text or a number, not {quote(cell)}")
    if not cell.isascii() and re.search("[\ud800-\udfff]", cell):
        raise InvalidInput(f"{name} {quote(cell)} is not UTF-8; save the file as UTF-8")
    return cell


def read_commitment(cell: Any) -> bytes:
    refuse_exponential(cell, "server_seed_hash")
    text = text_of(cell, "server_seed_hash").strip()
    return read_hash(text.removeprefix("0x"), "server_seed_hash")


def read_tiles(cell: Any, name: str) -> list[int]:
    """A JSON list, or text such as `[1, 4]`, `1;4` or `1 4`."""
    entries = cell if isinstance(cell, list) else re.findall(r"[^\s,;|\[\]]+", text_of(cell, name))
    if not all(isinstance(e, str) and re.fullmatch("[0-9]{1,9}", e) for e in entries):
        raise InvalidInput(f"{name} must be a list of tile numbers, not {quote(cell)}")
    return list(map(int, entries))


class Numbers:
    """Reads one file's numbers. Whether 1,234 has a decimal comma is told by its other numbers."""

    def __init__(self, some_cells: Iterable[Any], delimiter: str | None) -> None:
        marks = {mark for cell in some_cells if (mark := _decimal_mark(cell))}
        self._mark = marks.pop() if len(marks) == 1 else None
        self._is_mixed = len(marks) > 1 or (not self._mark and delimiter == ";")

    def decimal(self, cell: Any, name: str) -> Decimal | Fraction:
        """Exact either way; plain text, the usual case, is much quicker as a Decimal."""
        text = self._plain(text_of(cell, name), name)
        return Decimal(text) if _PLAIN(text) else read_number(text, name)

    def fraction(self, cell: Any, name: str) -> Fraction:
        return Fraction(self.decimal(cell, name))

    def amount(self, cell: Any, name: str) -> Fraction:
        return read_amount(self._plain(text_of(cell, name), name), name)

    def count(self, cell: Any, name: str) -> int:
        refuse_exponential(cell, name)
        text = text_of(cell, name).strip()
        if _EITHER_WAY.fullmatch(text) and not text.endswith("000"):  # no count has a fraction
            text = text[:-4] + text[-3:]
        return read_count(self._plain(text, name), name, 0, NONCE_LIMIT - 1)

    def _plain(self, text: str, name: str) -> str:
        if (self._mark == "." and _PLAIN(text)) or len(text) > _LONGEST:
            return text
        bare = _bare(text)
        if _EITHER_WAY.fullmatch(bare):
            mark = self._mark or (None if self._is_mixed or "," in bare else ".")
            if mark is None or (mark == "," and "." in bare):
                raise InvalidInput(
                    f"{name} {quote(text)} could be {bare[:-4]}.{bare[-3:]} or "
                    f"{bare[:-4]}{bare[-3:]}; write it without a thousands separator, or with "
                    "one more decimal place"
                )
            return bare.replace(",", "." if mark == "," else "")
        if grouped := _GROUPED.fullmatch(bare):
            return grouped[1].replace(grouped[2], "") + (f".{grouped[3]}" if grouped[3] else "")
        return bare.replace(",", ".") if re.fullmatch(r"-?[0-9]*,[0-9].*", bare) else bare or text


def _bare(text: str) -> str:
    """Without a multiplication sign or a currency."""
    match = _DECORATED.fullmatch(text.strip())
    assert match
    return match[1]


def _decimal_mark(cell: Any) -> str | None:
    bare = _bare(cell) if isinstance(cell, str) and len(cell) <= _LONGEST else ""
    grouped = _GROUPED.fullmatch(bare)
    last = re.search(r"([.,])[0-9]+$", bare)
    return last[1] if last and not (grouped and grouped[3] is None) else None
