"""One row while it is being checked."""

from fractions import Fraction
from typing import Any

from oracle._audit.findings import Findings, Place, WrongBet, WrongValue, impersonal
from oracle._audit.reading.plain import Cells
from oracle._core.errors import printable, quote
from oracle._rules.fields import Values

_LONGEST_SHOWN = 300
_AMOUNTS = frozenset(("multiplier", "payout"))


class Bet:
    """A row, with what each step of the pipeline has found of it."""

    is_recomputed = False
    """Whether its outcome came from its seeds."""
    is_compared = False
    """Whether a recorded outcome was held against that one."""
    is_right = False
    """Whether something more than its commitment was found right."""
    is_settled = False
    """Whether its multiplier or its payout was found right."""
    why_not: str | None = None

    def __init__(self, findings: Findings, number: int, cells: Cells) -> None:
        self.findings, self.number, self.cells = findings, number, cells
        self.round: Values | str = ""
        """The round's values, or the one that is lacking."""
        self.outcomes: list[Any] = []
        """The outcome that the seeds give; without them, what the record may stand for."""
        self.wrong: list[tuple[WrongValue, Fraction | None]] = []
        """Each with its right value, if that is a number."""

    def right(self, name: str) -> None:
        self.findings.right[name] += 1
        self.is_right = True
        if name in _AMOUNTS:
            self.is_settled = True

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

    def count(self, spec: str, command: str) -> None:
        """Enters the bet in its findings as wrong, right or not checked."""
        findings = self.findings
        findings.compared += self.is_compared
        findings.recomputed += self.is_recomputed and self.is_right
        if self.is_compared and not self.why_not:
            is_priced = self.is_settled or self.wrong or self.cells.get("stake") is None
            findings.whole += bool(is_priced)
        if self.wrong:
            place = Place(findings.file, findings.unit, self.number)
            findings.add_wrong(WrongBet(place, spec, [each for each, _ in self.wrong], command))
            return
        if self.is_compared and not self.why_not:
            findings.proved += 1
        elif self.is_settled:
            findings.settled += 1
        if self.is_right and not self.why_not:
            findings.right_bets += 1
        else:
            agrees = "; what else it records agrees" if self.is_right else ""
            findings.leave_out(self.number, (self.why_not or "it records no result") + agrees)


def shown(cell: Any) -> str:
    if isinstance(cell, dict):
        return "an object"
    text = f"[{', '.join(map(shown, cell))}]" if isinstance(cell, list) else str(cell).strip()
    return printable(text) if len(text) <= _LONGEST_SHOWN else quote(text)
