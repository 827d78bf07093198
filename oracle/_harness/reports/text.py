"""The report for a terminal, as lines that each have a colour or none."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeAlias

from oracle._harness.reports import findings, wording
from oracle._harness.reports.document import Report
from oracle._harness.reports.largest_errors import error_between, size_class
from oracle._harness.reports.matrix import matrix_of
from oracle._harness.reports.wording import ReportEntry
from oracle._vectors.model import TIERS

Line: TypeAlias = tuple[str, str | None]
_Row: TypeAlias = tuple[list[str], str | None]

_COLOURS = {"passed": "green", "failed": "red", "nothing-tested": "yellow"}
_COLUMNS_IN_A_BLOCK = 5


def _assumption_names(report: Report) -> Iterator[str]:
    if report["assumptions"]:
        yield ", ".join(each["name"] for each in report["assumptions"])


_IN_BRIEF = {
    "Samples": wording.sample_lines,
    "Largest errors": wording.error_lines,
    "Assumptions relied on (--html and --json give their text)": _assumption_names,
    wording.GAPS: wording.gap_lines,
}


def text_report(report: Report, most_failures: int) -> Iterator[Line]:
    yield from (_of_many if "reports" in report else _of_one)(report, most_failures)
    yield "", None
    yield wording.summary(report), _COLOURS[report["verdict"]]


def _of_one(report: Report, most_failures: int) -> Iterator[Line]:
    yield f"{wording.title(report)} (suite {report['suite_version']})", None
    yield from _tiers(report)
    failures = _simplest_first(report)
    for case in failures[:most_failures]:
        yield "", None
        yield f"{case['status'].upper()} {case['id']} ({case['tier']}): {case['message']}", "red"
        yield from ((line, None) for line in wording.failure_lines(case))
    if hidden := failures[most_failures:]:
        yield "", None
        yield f"... and {len(hidden):,} more; --show all prints every failure.", None
    for heading, lines in wording.sections(report).items():
        yield from _section(heading, lines)
    yield from _section("Diagnosis", findings.diagnosis_lines(report))


def _of_many(report: Report, most_failures: int) -> Iterator[Line]:
    """The specs with wrong answers in full, then the summary, as a log is read from its end."""
    brief = []
    for part in report["reports"]:
        if part["verdict"] == "failed" or part["diagnosis"]:
            yield from _of_one(part, most_failures)
            yield "", None
        else:
            brief.append(part)
    yield wording.title(report), None
    for heading, lines_of in _IN_BRIEF.items():
        lines = (f"{part['spec']}: {line}" for part in brief for line in lines_of(part))
        yield from _section(heading, lines)
    yield from _matrix(report)
    yield from _section("Declared limits", wording.limit_lines(report))
    yield from _section("Not tested", wording.untested_lines(report))


def _tiers(report: Report) -> Iterator[Line]:
    rows: list[_Row] = [(["operation", *TIERS], None)]
    for op, tiers in wording.verdict_rows(report).items():
        cells = [wording.verdict_cell(tiers[tier]) if tier in tiers else "-" for tier in TIERS]
        verdicts = {entry["verdict"] for entry in tiers.values()}
        if verdicts != {"not-tested"}:  # those are listed under Not tested
            rows.append(([op, *cells], _colour(verdicts)))
    return _table(rows)


def _matrix(report: Report) -> Iterator[Line]:
    """The matrix in blocks that fit a terminal, without the columns in which nothing was tested."""
    columns, specs = matrix_of(report)
    tested = {c for cells in specs.values() for c in cells if cells[c].verdict != "not-tested"}
    columns = [column for column in columns if column in tested]
    for start in range(0, len(columns), _COLUMNS_IN_A_BLOCK):
        block = columns[start : start + _COLUMNS_IN_A_BLOCK]
        rows: list[_Row] = [(["spec", *block], None)]
        for spec, cells in specs.items():
            if verdicts := {cells[column].verdict for column in block if column in cells}:
                texts = [cells[column].text if column in cells else "-" for column in block]
                rows.append(([spec, *texts], _colour(verdicts)))
        yield from _table(rows)


def _colour(verdicts: set[str]) -> str | None:
    return next((_COLOURS[name] for name in ("failed", "passed") if name in verdicts), None)


def _table(rows: Sequence[_Row]) -> Iterator[Line]:
    widths = [max(map(len, column)) for column in zip(*(cells for cells, _ in rows), strict=True)]
    yield "", None
    for cells, colour in rows:
        yield "   ".join(map(str.ljust, cells, widths)).rstrip(), colour


def _simplest_first(report: Report) -> list[ReportEntry]:
    """The simplest failure; then the largest errors first, and one of each kind in turn."""
    simplest = report["diagnosis"] and report["diagnosis"]["simplest"]["id"]
    met: Counter[tuple[object, ...]] = Counter()

    def rank(case: ReportEntry) -> tuple[int, int]:
        size = size_class(error_between(case.get("expected"), case.get("actual")))
        kind = size, case["op"], case["status"], *case["flags"]
        met[kind] += 1
        return (-1, 0) if case["id"] == simplest else (size, met[kind])

    return sorted(wording.failures(report), key=rank)


def _section(heading: str, lines: Iterable[str]) -> Iterator[Line]:
    if listed := list(lines):
        yield "", None
        yield heading, None
        yield from ((f"  {line}", None) for line in listed)
