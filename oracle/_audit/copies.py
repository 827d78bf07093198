"""Rows that are copies of one bet, and bets that share a nonce which should be their own."""

import math
from enum import Enum, auto
from struct import Struct
from typing import Any, NamedTuple
from zlib import crc32

from oracle._audit.findings import HistoryFinding, Severity
from oracle._audit.nonces import Nonces, is_same_file
from oracle._audit.reading.exports import RULE
from oracle._audit.reading.formats import Format
from oracle._audit.reading.plain import Cells
from oracle._audit.repeats import REPEATS
from oracle._audit.values import is_blank

_AMOUNTS = ("stake", "payout", "booked", "multiplier", "outcome", "target")
_LOST_IN_SAVING = {"rel_tol": 1e-6, "abs_tol": 1e-8}
"""A copy that went through a spreadsheet may differ by this much."""
_LARGEST_FLOAT32 = 3e38
_PACKED = Struct("=qqIHff")
"""A million bets are remembered in a third of the memory that tuples would take."""


class Sighting(Enum):
    NEW = auto()
    COPY = auto()
    """It agrees with a row that was counted, and is passed over."""
    VARIANT = auto()
    """It is a known bet written otherwise, so it is checked, but its nonce is no repeat."""


class Summary(NamedTuple):
    """What is remembered of a bet with a nonce of its own. Texts are checksums, 0 if blank."""

    fingerprint: int
    row: int
    id: int
    currency: int
    stake: float
    payout: float

    def has_other_money(self, other: "Summary") -> bool:
        pairs = (self.stake, other.stake), (self.payout, other.payout)
        return bool(self.currency and other.currency and self.currency != other.currency) or any(
            not (math.isnan(a + b) or math.isclose(a, b, **_LOST_IN_SAVING)) for a, b in pairs
        )


class Copies:
    """The bets seen so far. Rows are numbered across files, as `Nonces` numbers them."""

    def __init__(self, nonces: Nonces, history: list[HistoryFinding], most_kept: int) -> None:
        self._nonces, self._history, self._most_kept = nonces, history, most_kept
        self._rows: dict[int, int] = {}
        """The first row with each fingerprint, but for the rows in `_by_nonce`."""
        self._by_nonce: dict[int, bytes] = {}

    def sight(self, cells: Cells, row: int, format: Format | None) -> Sighting:
        has_id, nonce = format is not None and not is_blank(cells.get("id")), cells.get("nonce")
        if not has_id and nonce is None and not cells.get("game_hash"):
            return Sighting.NEW
        fingerprint, first = _fingerprint(cells, format), None
        commitment, client = cells.get("server_seed_hash"), cells.get("client_seed")
        is_placed = nonce is not None and type(commitment) is type(client) is str and commitment
        if format and format.first_nonce is not None and is_placed:
            key = hash((format, commitment, client, nonce))
            if key not in self._by_nonce:
                self._by_nonce[key] = _PACKED.pack(fingerprint, row, *_identity(cells))
                return Sighting.NEW
            first = Summary(*_PACKED.unpack(self._by_nonce[key]))
            self._rows.setdefault(first.fingerprint, first.row)
        if (seen := self._rows.get(fingerprint)) is not None:
            return Sighting.COPY if has_id or not is_same_file(seen, row) else Sighting.NEW
        self._rows[fingerprint] = row
        if first is None:
            return Sighting.NEW
        return self._compare(first, Summary(fingerprint, row, *_identity(cells)), nonce)

    def _compare(self, first: Summary, second: Summary, nonce: Any) -> Sighting:
        """Two rows that differ have the same seeds and nonce."""
        earlier = self._nonces.place(first.row)
        where = earlier.describe(not is_same_file(first.row, second.row))
        if first.id and second.id:
            is_one_bet = first.id == second.id
        elif math.isnan(first.payout + second.payout):  # one was not finished yet
            is_one_bet = True
        else:
            is_one_bet = not (is_same_file(first.row, second.row) or first.has_other_money(second))
        if not is_one_bet:
            text = f"nonce {nonce} is used again under the same seeds, after the bet of {where}"
            self._accuse("nonce-reused", text, second.row)
            return Sighting.NEW
        if first.has_other_money(second):
            text = f"the bet of {where} is recorded again with another stake, payout or currency"
            self._accuse("copies-differ", text, second.row)
        return Sighting.VARIANT

    def _accuse(self, kind: str, text: str, row: int) -> None:
        if len(self._history) < self._most_kept:
            place = self._nonces.place(row)
            self._history.append(HistoryFinding(kind, Severity.WRONG, text, place))


def _fingerprint(cells: Cells, format: Format | None) -> int:
    """Programs write a count as 2 or as 2.0, and an amount as 2.2e-7, 2.2E-07 or 0.000000220."""
    rest = cells.copy() if format else {name: cells[name] for name in sorted(cells) if name}
    rule = rest.pop(RULE, None)
    amounts = [rest.pop(name) for name in _AMOUNTS if type(rest.get(name)) is str]
    if REPEATS in rest:
        amounts += [each.cell for each in rest.pop(REPEATS)]
    if type(rest.get("parts")) is list:
        rest["parts"] = [_fingerprint(p, None) if type(p) is dict else p for p in rest["parts"]]
    try:
        doubles = tuple(map(float, amounts))
    except (TypeError, ValueError):
        doubles = tuple(map(_double, amounts))
    texts = "'".join(map(str, rest.values()))
    return hash((rule, doubles, f"{texts}'".replace(".0'", "'")))


def _double(cell: Any) -> Any:
    try:
        return float(cell)
    except (TypeError, ValueError):
        return str(cell)


def _identity(cells: Cells) -> tuple[int, int, float, float]:
    id, currency = cells.get("id"), cells.get("currency")
    # A spreadsheet turns a long number into 1.23E+11, which tells no bets apart.
    is_id = type(id) is str and "+" not in id
    id_sum = crc32(id.removesuffix(".0").encode(errors="replace")) if id and is_id else 0
    currency_sum = crc32(currency.lower().encode(errors="replace")) if type(currency) is str else 0
    try:
        stake, payout = float(cells["stake"]), float(cells["payout"])
    except (KeyError, TypeError, ValueError):
        stake = payout = math.nan
    if not (cells[RULE].is_finished and abs(stake) + abs(payout) < _LARGEST_FLOAT32):
        stake = payout = math.nan
    return id_sum, currency_sum & 0xFFFF, stake, payout
