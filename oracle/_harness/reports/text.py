"""The report for a terminal, as lines that each have a colour or none."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import TypeAlias

from oracle._harness.reports import wording
from oracle._harness.reports.document import Report
from oracle._harness.reports.wording import Entry
from oracle._vectors.model import TIERS

Line: TypeAlias = tuple[str, str | None]

_COLOURS = {"passed": "green", "failed": "red", "nothing-tested": "yellow"}


def text_report(report: Report, most_failures: int) -> Iterator[Line]:
    yield f"{wording.title(report)} (suite {report['suite_version']})", None
    yield "", None
    yield from _table(report)
    failures = _most_telling_first(report)
    for case in failures[:most_failures]:
        yield "", None
        yield f"{case['status'].upper()} {case['id']} ({case['tier']}): {case['message']}", "red"
        yield from ((line, None) for line in wording.failure_lines(case))
    if hidden := failures[most_failures:]:
        yield "", None
        yield f"... and {len(hidden):,} more; --show all prints every failure.", None
    yield from _section("Samples", wording.sample_lines(report))
    yield from _section("Assumptions relied on", wording.assumption_lines(report))
    yield from _section("Not tested", wording.untested_lines(report))
    yield from _section("Diagnosis", wording.diagnosis_lines(report))
    yield "", None
    yield wording.summary(report), _COLOURS[report["verdict"]]


def _table(report: Report) -> Iterator[Line]:
    rows: list[tuple[list[str], str | None]] = [(["operation", *TIERS], None)]
    for op, tiers in wording.verdict_rows(report).items():
        cells = [wording.verdict_cell(tiers[tier]) if tier in tiers else "-" for tier in TIERS]
        verdicts = {entry["verdict"] for entry in tiers.values()}
        if verdicts != {"not-tested"}:  # those are listed under Not tested
            worst = next((name for name in ("failed", "passed") if name in verdicts), "")
            rows.append(([op, *cells], _COLOURS.get(worst)))
    widths = [max(len(cells[column]) for cells, _ in rows) for column in range(len(TIERS) + 1)]
    for cells, colour in rows:
        yield "   ".join(map(str.ljust, cells, widths)).rstrip(), colour


def _most_telling_first(report: Report) -> list[Entry]:
    """The simplest failure, then one of each kind in turn."""
    simplest = report["diagnosis"] and report["diagnosis"]["simplest"]["id"]
    met: Counter[tuple[str, ...]] = Counter()

    def rank(case: Entry) -> int:
        kind = case["op"], case["status"], *case["flags"]
        met[kind] += 1
        return 0 if case["id"] == simplest else met[kind]

    return sorted(wording.failures(report), key=rank)


def _section(heading: str, lines: Iterable[str]) -> Iterator[Line]:
    if listed := list(lines):
        yield "", None
        yield heading, None
        yield from ((f"  {line}", None) for line in listed)
