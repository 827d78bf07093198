"""How far each operation's approximate answers were from the exact ones."""

from collections.abc import Sequence
from decimal import MAX_EMAX, MIN_EMIN, ROUND_UP, Context, Decimal
from typing import Any

from oracle._harness.results import Result
from oracle._rules.compare import as_number

_FINE = Context(prec=18, rounding=ROUND_UP, Emin=MIN_EMIN, Emax=MAX_EMAX, traps=[])
# Rounded up, so that a figure can be asked for as a tolerance just as it is printed.
_UPWARD = Context(prec=2, rounding=ROUND_UP, Emin=MIN_EMIN, Emax=MAX_EMAX, traps=[])


def largest_errors(op: str, results: Sequence[Result]) -> dict[str, Any] | None:
    """An operation's largest errors; None where it compares exactly, or gave no number."""
    absolute = relative = Decimal(0)
    worst, measured, beyond = "", 0, 0
    for result in results:
        case = result.case
        if result.reply != "output" or not (case.tolerance or result.limit):
            continue
        given = as_number(result.output)
        if given is None or not isinstance(case.output, str | int):
            continue
        exact = Decimal(case.output)
        gap = _FINE.subtract(given, exact).copy_abs()
        share = _FINE.divide(gap, exact.copy_abs()) if exact else Decimal(0)
        if share > relative or not worst:
            relative, worst = share, case.id
        absolute = max(absolute, gap)
        measured += 1
        beyond += result.status in ("failed", "known-failure")
    if not measured:
        return None
    sizes = {"relative": _text(relative), "absolute": _text(absolute)}
    return {"op": op, "cases": measured, "beyond_tolerance": beyond, **sizes, "id": worst}


def _text(size: Decimal) -> str:
    return format(_UPWARD.normalize(size), "e").replace("+", "") if size else "0"
