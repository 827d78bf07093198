"""One row while it is being checked."""

from fractions import Fraction
from typing import Any

from oracle._audit.findings import Findings, WrongValue, impersonal
from oracle._audit.reading.plain import Cells
from oracle._core.errors import printable, quote
from oracle._rules.fields import Values

_LONGEST_SHOWN = 300


class Bet:
    __slots__ = ("cells", "findings", "is_right", "number", "outcomes", "round", "why_not", "wrong")

    def __init__(self, findings: Findings, number: int, cells: Cells) -> None:
        self.findings, self.number, self.cells = findings, number, cells
        self.round: Values | str = ""
        """The round's values, or the one that is lacking."""
        self.outcomes: list[Any] = []
        """The outcome that the seeds give; without them, what the record may stand for."""
        self.wrong: list[tuple[WrongValue, Fraction | None]] = []
        """Each with its right value, if that is a number."""
        self.is_right = False
        """Whether something more than its commitment was found right."""
        self.why_not: str | None = None

    def right(self, name: str) -> None:
        self.findings.right[name] += 1
        self.is_right = True

    def mismatch(
        self, name: str, cell: Any, right: Any, hint: str = "", value: Fraction | None = None
    ) -> None:
        self.wrong.append((WrongValue(name, impersonal(shown(cell)), shown(right), hint), value))

    def is_wrong_in(self, name: str) -> bool:
        return any(each.field == name for each, _ in self.wrong)

    def cannot_check(self, name: str, reason: str) -> None:
        """A value that the bet cannot be called right without."""
        self.findings.cannot_check(self.number, name, reason)
        self.why_not = self.why_not or reason


def shown(cell: Any) -> str:
    if isinstance(cell, dict):
        return "an object"
    text = f"[{', '.join(map(shown, cell))}]" if isinstance(cell, list) else str(cell).strip()
    return printable(text) if len(text) <= _LONGEST_SHOWN else quote(text)
