"""What was found among some bets. Each is right, wrong, or not checked for a stated reason."""

import re
from collections import Counter
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple, TypeVar

K = TypeVar("K")

UNREADABLE = "it cannot be read"
OTHER_REASONS = "other games, or other reasons"
_MOST_NAMED = 3
_MOST_REASONS = 200
_ADDRESS = re.compile(
    r"\b[0-9]{1,3}(\.[0-9]{1,3}){3}\b|\b([0-9a-f]{1,4}:){7}[0-9a-f]{1,4}\b"
    r"|\b[0-9a-f]{1,4}(:[0-9a-f]{1,4})*::[0-9a-f:]*|\b[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\b",
    re.IGNORECASE,
)


def impersonal(text: str) -> str:
    """The text without IP addresses and ids, which a cell in the wrong column may bring."""
    return _ADDRESS.sub("(withheld)", text)


class Place(NamedTuple):
    file: str
    unit: str
    number: int

    def describe(self, with_file: bool) -> str:
        return (
            f"{self.file}, {self.unit} {self.number}" if with_file else f"{self.unit} {self.number}"
        )


@dataclass
class Rows:
    """How many rows, and the first few."""

    count: int = 0
    first: list[Place] = field(default_factory=list)

    def add(self, file: str, unit: str, number: int) -> None:
        self.count += 1
        if len(self.first) < _MOST_NAMED:
            self.first.append(Place(file, unit, number))

    def absorb(self, other: "Rows") -> None:
        self.count += other.count
        self.first = (self.first + other.first)[:_MOST_NAMED]

    def describe(self, with_file: bool) -> str:
        """The count in words, with the first few rows that are in one file."""
        file, unit, _ = self.first[0]
        numbers = [str(each.number) for each in self.first if each.file == file]
        more = f" and {self.count - len(numbers):,} more" if self.count > len(numbers) else ""
        plural = "s" if len(numbers) > 1 else ""
        rows = f"{unit}{plural} {', '.join(numbers)}{more}"
        return f"{file}, {rows}" if with_file else rows


class WrongValue(NamedTuple):
    field: str
    recorded: str
    right: str
    hint: str = ""


class WrongBet(NamedTuple):
    place: Place
    spec: str
    values: list[WrongValue]
    command: str


class Severity(Enum):
    """What a finding on the history does to the verdict."""

    WRONG = "wrong"
    """The files prove it, and the audit fails."""
    INCOMPLETE = "incomplete"
    """The files may not mean what they were taken to, and the audit is incomplete."""
    OPEN = "open"
    """It accuses nobody, but the audit is not called passed, and it fails under --require."""
    SUSPICIOUS = "suspicious"
    """It accuses nobody, but the audit is not called passed."""
    NOTE = "note"
    """It is only listed."""


class HistoryFinding(NamedTuple):
    """Something that lies between the bets: in their seeds, their nonces or their chain."""

    kind: str
    severity: Severity
    text: str
    place: Place | None = None
    to_get: str | None = None
    """What would settle it, as the object of "get"."""


class Findings:
    def __init__(self, most_kept: int, file: str = "", unit: str = "") -> None:
        """Wrong bets and unreadable rows are all counted, and kept up to `most_kept` of each."""
        self.most_kept, self.file, self.unit = most_kept, file, unit
        self.right_bets = self.wrong_bets = 0
        self.unchecked_bets: dict[str, Rows] = {}
        self.right: Counter[str] = Counter()
        self.wrong: Counter[str] = Counter()
        self.unchecked: dict[tuple[str, str], Rows] = {}
        """The values that were not checked, by field and reason."""
        self.recomputed = 0
        """How many bets were held against an outcome that came from their seeds."""
        self.compared = 0
        """How many recorded outcomes were held against one that came from their seeds."""
        self.proved = 0
        """How many right bets record the outcome that their seeds give."""
        self.settled = 0
        """How many others have amounts that follow from the rules, and nothing wrong."""
        self.seedless = 0
        """How many bets their format sets aside and gives no seeds, as other providers' are."""
        self.whole = 0
        """How many bets had their outcome checked, and their payout too if they have a stake."""
        self.unrevealed: Counter[bytes] = Counter()
        """How many bets have each commitment whose seed is not known."""
        self.history: list[HistoryFinding] = []
        self.overrides: Counter[str] = Counter()
        """How many rows set each of the spec's constants to something else."""
        self.kept: list[WrongBet] = []
        self.unreadable: list[tuple[Place, str]] = []
        self.remarks: dict[str, Rows] = {}

    def add_right(self, names: list[str], count: int) -> None:
        """Counts bets that are proved whole, in each of which these values are right."""
        self.right_bets += count
        self.recomputed += count
        self.compared += count
        self.proved += count
        self.whole += count
        self.right += Counter(dict.fromkeys(names, count))

    def add_wrong(self, bet: WrongBet) -> None:
        self.wrong_bets += 1
        self.wrong.update(each.field for each in bet.values)
        if len(self.kept) < self.most_kept:
            self.kept.append(bet)

    def leave_out(self, number: int, reason: str) -> None:
        if reason not in self.unchecked_bets and len(self.unchecked_bets) > _MOST_REASONS:
            reason = OTHER_REASONS
        self._add(self.unchecked_bets, reason, number)

    def cannot_read(self, number: int, reason: str) -> None:
        self._add(self.unchecked_bets, UNREADABLE, number)
        if len(self.unreadable) < self.most_kept:
            self.unreadable.append((Place(self.file, self.unit, number), impersonal(reason)))

    def cannot_check(self, number: int, name: str, reason: str) -> None:
        self._add(self.unchecked, (name, reason), number)

    def remark(self, number: int, text: str) -> None:
        if text in self.remarks or len(self.remarks) < _MOST_REASONS:
            self._add(self.remarks, text, number)

    def _add(self, table: dict[K, Rows], key: K, number: int) -> None:
        if key not in table:
            table[key] = Rows()
        table[key].add(self.file, self.unit, number)

    def absorb(self, other: "Findings") -> None:
        self.right_bets += other.right_bets
        self.wrong_bets += other.wrong_bets
        self.recomputed += other.recomputed
        self.compared += other.compared
        self.proved += other.proved
        self.settled += other.settled
        self.seedless += other.seedless
        self.whole += other.whole
        self.unrevealed.update(other.unrevealed)
        # What each of many files lacks is asked for once.
        self.history += [e for e in other.history if not (e.to_get and e in self.history)]
        self.right += other.right
        self.wrong += other.wrong
        self.overrides += other.overrides
        self.kept += other.kept[: self.most_kept - len(self.kept)]
        self.unreadable += other.unreadable[: self.most_kept - len(self.unreadable)]
        _absorb(self.unchecked_bets, other.unchecked_bets)
        _absorb(self.unchecked, other.unchecked)
        _absorb(self.remarks, other.remarks)

    @property
    def not_checked(self) -> int:
        return sum(rows.count for rows in self.unchecked_bets.values())

    @property
    def bets(self) -> int:
        return self.right_bets + self.wrong_bets + self.not_checked

    @property
    def unreadable_count(self) -> int:
        return self.unchecked_bets.get(UNREADABLE, Rows()).count


def _absorb(table: dict[K, Rows], other: dict[K, Rows]) -> None:
    for key, rows in other.items():
        table.setdefault(key, Rows()).absorb(rows)
