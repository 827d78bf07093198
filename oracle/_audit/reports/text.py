"""The report for a terminal. The verdict is not part of it, as it is printed in colour."""

from collections.abc import Iterable, Iterator
from itertools import islice

from oracle._audit.document import Document
from oracle._audit.reports import wording
from oracle._core.errors import counted


def text_lines(report: Document, most: int) -> Iterator[str]:
    yield from report["identification"]
    yield from _faults(report, most)
    yield from _section("What would fit", _fits(report))
    yield from _section("Checked", wording.checked_lines(report))
    yield from _section("Not checked", wording.unchecked_lines(report))
    yield from _section("How it was read", report["readings"])
    yield from _section("Assumptions relied on", wording.assumption_lines(report))
    yield from _section("Notes", report["notes"])
    yield from _section("Totals", [*_table(report), *wording.luck_lines(report)])
    yield from _section("Bets", wording.bet_lines(report))


def _section(heading: str, lines: Iterable[str]) -> list[str]:
    indented = [f"  {line}" for line in lines]
    return [heading, *indented] if indented else []


def _faults(report: Document, most: int) -> Iterator[str]:
    wrong = (
        f"{bet['where']}: {wording.wrong_value(value)}"
        for bet in report["wrong_bets"]
        for value in bet["values"]
    )
    unreadable = (f"{r['where']}: cannot be read: {r['reason']}" for r in report["unreadable"])
    for lines, count, noun in (
        (wrong, sum(each["wrong"] for each in report["values"]), "wrong value"),
        (unreadable, report["unreadable_count"], "unreadable row"),
    ):
        yield from islice(lines, most)
        if count > most:
            yield f"... and {counted(count - most, f'more {noun}')}; --show all prints each."


def _fits(report: Document) -> Iterator[str]:
    for fit in report["fits"]:
        yield wording.fit_sentence(fit)
        if fit["yaml"]:
            yield "As a file for --spec, which --write-spec FILE saves:"
            yield from (f"  {line}" for line in fit["yaml"].splitlines())


def _table(report: Document) -> Iterator[str]:
    rows = [wording.TOTALS_HEADINGS, *wording.totals_rows(report)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows if report["totals"] else ():
        yield "  ".join(map(str.ljust, row, widths)).rstrip()
