"""What an audit found under one spec."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

CHECKED_FIELDS = {
    "server_seed_hash": "seed.commit",
    "outcome": "limbo.round",
    "mine_positions": "mines.layout",
    "multiplier": "mines.multiplier",
    "payout": "{game}.payout",
}
"""Each field that can be checked, and the operation that gives its right value."""

_MOST_LISTED = 3


@dataclass
class Rows:
    """How many rows, and the first few."""

    count: int = 0
    first: list[int] = field(default_factory=list)

    def add(self, number: int) -> None:
        self.count += 1
        if len(self.first) < _MOST_LISTED:
            self.first.append(number)

    def describe(self, unit: str) -> str:
        listed = ", ".join(map(str, self.first))
        more = f" and {self.count - len(self.first):,} more" if self.count > len(self.first) else ""
        return f"{unit}{'s' * (self.count > 1)} {listed}{more}"


class Findings:
    def __init__(self, unit: str, most_told: int, tell: Callable[[str], None]) -> None:
        """Mismatches and unreadable rows go to `tell` as they come, up to `most_told` of each."""
        self.unit, self.most_told, self._tell = unit, most_told, tell
        self.rows = 0
        self.right = dict.fromkeys(CHECKED_FIELDS, 0)
        self.wrong: Counter[str] = Counter()
        self.unreadable = Rows()
        self.unchecked: dict[tuple[str, str], Rows] = {}
        """By field and reason."""
        self.wrongly_paired = Rows()

    def mismatch(self, number: int, name: str, recorded: str, right: str, hint: str = "") -> None:
        self.wrong[name] += 1
        if self.wrong.total() <= self.most_told:
            self._tell(f"{self.unit} {number}: {name}: recorded {recorded}, right {right}{hint}")

    def cannot_read(self, number: int, reason: str) -> None:
        self.unreadable.add(number)
        if self.unreadable.count <= self.most_told:
            self._tell(f"{self.unit} {number}: cannot be read: {reason}")

    def cannot_check(self, number: int, name: str, reason: str) -> None:
        if (name, reason) not in self.unchecked:
            self.unchecked[name, reason] = Rows()
        self.unchecked[name, reason].add(number)

    @property
    def faults(self) -> int:
        return self.wrong.total() + self.unreadable.count
