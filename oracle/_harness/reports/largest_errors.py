"""How far numeric answers were from the exact ones."""

from collections.abc import Sequence
from decimal import MAX_EMAX, MIN_EMIN, ROUND_UP, Context, Decimal
from typing import Any

from oracle._fitting.observation import Observation
from oracle._harness.results import Result
from oracle._rules.compare import RATE, as_number

_FINE = Context(prec=18, rounding=ROUND_UP, Emin=MIN_EMIN, Emax=MAX_EMAX, traps=[])
# Rounded up, so that a figure can be asked for as a tolerance just as it is printed.
_UPWARD = Context(prec=2, rounding=ROUND_UP, Emin=MIN_EMIN, Emax=MAX_EMAX, traps=[])
_SMALLEST_CLASS = 4


def largest_errors(op: str, results: Sequence[Result]) -> dict[str, Any] | None:
    """An operation's largest errors; None where it compares exactly, or gave no number."""
    absolute = relative = Decimal(0)
    worst, measured, beyond = "", 0, 0
    for result in results:
        case = result.case
        if result.reply != "output" or not (case.tolerance or result.limit):
            continue
        if not (error := error_between(case.output, result.output)):
            continue
        gap, share = error
        if share > relative or not worst:
            relative, worst = share, case.id
        absolute = max(absolute, gap)
        measured += 1
        beyond += result.status in ("failed", "known-failure")
    if not measured:
        return None
    sizes = {"relative": size_text(relative), "absolute": size_text(absolute)}
    return {"op": op, "cases": measured, "beyond_tolerance": beyond, **sizes, "id": worst}


def error_between(expected: Any, actual: Any) -> tuple[Decimal, Decimal] | None:
    """(the absolute error, the relative one, which is 0 at 0); None unless both are numbers."""
    exact, given = as_number(expected), as_number(actual)
    if exact is None or given is None:
        return None
    gap = _FINE.subtract(given, exact).copy_abs()
    return gap, _FINE.divide(gap, exact.copy_abs()) if exact else Decimal(0)


def error_of(seen: Observation) -> tuple[Decimal, Decimal] | None:
    is_amount = seen.case.shape.values in ("number", RATE)
    return error_between(seen.case.output, seen.output) if is_amount else None


def size_class(error: tuple[Decimal, Decimal] | None) -> int:
    """0 for an error of 0.1% or more, or of no size; then 1, 2, ... for each thousandth of that."""
    size = (error[1] or error[0]) if error else 0
    if not size or size >= 1:
        return 0
    return min((-Decimal(size).adjusted() - 1) // 3, _SMALLEST_CLASS)


def by_size(wrong: Sequence[Observation]) -> list[dict[str, Any]]:
    """The wrong numbers in groups by their relative error, the largest first."""
    groups: dict[int, list[tuple[Decimal, str]]] = {}
    for seen in wrong:
        if (error := error_of(seen)) and error[1]:
            groups.setdefault(size_class(error), []).append((error[1], seen.case.id))
    largest = {size: max(group, key=lambda each: each[0]) for size, group in sorted(groups.items())}
    return [
        {"relative": size_text(error), "cases": len(groups[size]), "id": id}
        for size, (error, id) in largest.items()
    ]


def size_text(size: Decimal) -> str:
    return format(_UPWARD.normalize(size), "e").replace("+", "") if size else "0"
