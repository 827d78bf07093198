"""A cell's value, as people and spreadsheets write it. Seeds alone are taken exactly as typed."""

import re
from collections.abc import Iterable
from decimal import Context, Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Any, TypeAlias

from oracle._core.errors import InvalidInput, quote
from oracle._core.numbers import input_text, read_count, read_number
from oracle._rules.compare import Shape
from oracle._rules.fields import read_hash
from oracle._rules.source.seeds import NONCE_LIMIT

Ratio: TypeAlias = tuple[int, int]
"""A numerator and a denominator, which are many times quicker than a Fraction."""

_NOTHING = {"", "-", "–", "—", "n/a", "na", "null", "none"}
_EXPONENTIAL = re.compile(r"\s*[0-9]([.,][0-9]+)?[eE]\+[0-9]+\s*")
_PLAIN = re.compile(r"[0-9]{1,40}(?:\.[0-9]{1,40})?(?:[eE]-[0-9]{1,2})?").fullmatch
_SHORT_AMOUNT = re.compile(r"([0-9]{1,20})(?:\.([0-9]{1,40}))?(?:e-([0-2]?[0-9]))?").fullmatch
_UNIT = r"[A-Z]{0,2}[$¢-¥฿₠-⃀]|[A-Za-z]{3,5}|[Kk]r\.?|zł|Kč|Ft|R[psM]\.?|[xX×円元원]"
_DECORATED = re.compile(rf"({_UNIT})?\s*(.*?)\s*({_UNIT})?", re.S)
_GROUPED = re.compile(
    r"([1-9][0-9]{0,2}(?:([.,'’\s])[0-9]{3})(?:\2[0-9]{3})*)(?:(?!\2)[.,]([0-9]+))?"
)
_EITHER_WAY = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")
_ZEROS = ("0", "0.0")
_POWERS = [10**places for places in range(70)]
"""The denominators that a short amount can have."""
_FULL_WIDTH = str.maketrans("０１２３４５６７８９．，", "0123456789.,")
_LONGEST = 200
_LARGEST, _FINEST = 10**40, 10**80
_TWELVE_DIGITS = Context(prec=12)


def is_blank(cell: Any) -> bool:
    if isinstance(cell, str):
        return cell.strip().lower() in _NOTHING
    return cell is None or cell == []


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


def read_commitment(cell: Any, bits: int = 256) -> bytes:
    """One of SHA-256 or SHA-512 is read under any spec, so that it is found not to match."""
    refuse_exponential(cell, "server_seed_hash")
    text = text_of(cell, "server_seed_hash").strip().removeprefix("0x")
    return read_hash(text, "server_seed_hash", 4 * len(text) if len(text) in (64, 128) else bits)


def _read_list(cell: Any, kind: str, depth: int, name: str) -> list[Any]:
    """A JSON list, or text such as `[1, 4]`, `1;4` or `1 4`. Lists within one end in `]` or `|`."""
    if isinstance(cell, list):
        return cell
    text = text_of(cell, name)
    if depth == 1 and kind == "text" and re.search("[,;|]", text):  # a label may have spaces
        return [each for each in re.findall(r"""[^,;|\[\]()'"]+""", text) if each.strip()]
    if depth == 1:
        text = text if kind == "text" else re.sub("(?<=[0-9])-(?=[0-9])", " ", text)
        return re.findall(r"""[^\s,;|\[\]()'"]+""", text)
    rows = re.split(r"[]|]" if re.search(r"[]|]", text) else ";", text)
    return [row for row in (_read_list(each, kind, 1, name) for each in rows) if row]


def currency_in(cell: str) -> str | None:
    """The sign or code that an amount is written with."""
    match = None if _PLAIN(cell) or len(cell) > _LONGEST else _DECORATED.fullmatch(cell.strip())
    return match and (match[1] or match[3])


class Numbers:
    """Reads one file's numbers. Whether 1,234 has a decimal comma is told by its other numbers."""

    def __init__(self, some_cells: Iterable[Any], delimiter: str | None) -> None:
        marks = {mark for cell in some_cells if (mark := _decimal_mark(cell))}
        self._mark = marks.pop() if len(marks) == 1 else None
        self._is_mixed = len(marks) > 1 or (not self._mark and delimiter == ";")
        self.amount_of = lru_cache(1 << 10)(self.amount)
        """As `amount`, for text. Stakes and multipliers come again and again."""

    def decimal(self, cell: Any, name: str) -> Decimal | Fraction:
        """Exact either way; plain text, the usual case, is much quicker as a Decimal."""
        if self._mark == "." and type(cell) is str and _PLAIN(cell):
            return Decimal(cell)
        text = self._plain(text_of(cell, name), name)
        return Decimal(text) if _PLAIN(text) else read_number(text, name)

    def fraction(self, cell: Any, name: str) -> Fraction:
        return Fraction(*self.decimal(cell, name).as_integer_ratio())

    def plain_ratio(self, cell: Any) -> Ratio | None:
        """An amount that is written as JSON writes it, not in lowest terms; None for any other."""
        if cell in _ZEROS:
            return 0, 1
        if self._mark == "." and type(cell) is str and (digits := _SHORT_AMOUNT(cell)):
            whole, places, shift = digits.groups("")
            return int(whole + places), _POWERS[len(places) + int(shift) if shift else len(places)]
        return None

    def amount(self, cell: Any, name: str) -> Fraction:
        if ratio := self.plain_ratio(cell):
            return Fraction(*ratio)
        numerator, denominator = self.decimal(cell, name).as_integer_ratio()
        if not 0 <= numerator <= _LARGEST * denominator:
            raise InvalidInput(f"{name} must be from 0 to 1e40, not {quote(cell)}")
        if denominator > _FINEST:
            raise InvalidInput(f"{name} {quote(cell)} has more than 80 decimal places")
        return Fraction(numerator, denominator)

    def spelt(self, cell: Any, form: Shape, name: str) -> Any:
        """The cell as an operation's input would have it."""
        return self._spelt(cell, form.values, form.depth, name)

    def _spelt(self, cell: Any, kind: str, depth: int, name: str) -> Any:
        if depth:
            items = _read_list(cell, kind, depth, name)
            if depth == 1 and kind == "count" and _are_small_counts(items):
                return list(map(int, items))
            return [self._spelt(each, kind, depth - 1, name) for each in items]
        if kind == "count" and type(cell) is str and len(cell) < 10 and cell.isdecimal():
            return int(cell)
        if isinstance(cell, bool) and kind == "flag":
            return cell
        text = text_of(cell, name).strip()
        if kind == "count":
            return self.count(text, name)
        if kind == "number":
            value = self.decimal(text.replace(",", ".") if text.endswith("%") else text, name)
            return _without_noise(value) if isinstance(value, Decimal) else input_text(value)
        return {"1": True, "0": False}.get(text, text) if kind == "flag" else text

    def count(self, cell: Any, name: str) -> int:
        refuse_exponential(cell, name)
        text = text_of(cell, name).strip()
        if _EITHER_WAY.fullmatch(text) and not text.endswith("000"):  # no count has a fraction
            text = text[:-4] + text[-3:]
        return read_count(self._plain(text, name), name, 0, NONCE_LIMIT - 1)

    def _plain(self, text: str, name: str) -> str:
        if (self._mark == "." and _PLAIN(text)) or len(text) > _LONGEST:
            return text
        bare = _bare(text.translate(_FULL_WIDTH))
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


def _are_small_counts(items: list[Any]) -> bool:
    return all(type(each) is str and len(each) < 10 and each.isdecimal() for each in items)


def _without_noise(value: Decimal) -> str:
    """A roll of 21.08 may be recorded as the double 21.080000000000002."""
    short = _TWELVE_DIGITS.normalize(value)
    return f"{short if len(short.as_tuple().digits) < 10 else value:f}"


def _bare(text: str) -> str:
    """Without a multiplication sign or a currency."""
    match = _DECORATED.fullmatch(text.strip())
    assert match
    return match[2]


def _decimal_mark(cell: Any) -> str | None:
    bare = _bare(cell) if isinstance(cell, str) and len(cell) <= _LONGEST else ""
    grouped = _GROUPED.fullmatch(bare)
    last = re.search(r"([.,])[0-9]+$", bare)
    return last[1] if last and not (grouped and grouped[3] is None) else None
