"""The report as one HTML page."""

import shlex
from collections.abc import Iterable, Iterator
from html import escape
from itertools import groupby
from urllib.parse import quote

from oracle._core.errors import printable
from oracle._harness.reports import findings, wording
from oracle._harness.reports.document import Report
from oracle._harness.reports.markup import Markup, page, tag
from oracle._harness.reports.matrix import MatrixCell, matrix_of
from oracle._harness.reports.wording import ReportEntry
from oracle._vectors.model import TIERS

_OPEN_FAILURES = 5
_LEGEND = (
    "Core cases are ordinary input. Edge cases are valid but unusual, or sit on a boundary. "
    "Invalid cases must be rejected."
)
_MATRIX_LEGEND = (
    "Each cell counts the cases of one operation, and leads to its spec's details. An empty cell "
    "is an operation that the spec does not have, or that the filters left out."
)


def html_report(report: Report) -> bytes:
    stops = [line for reason in wording.stops(report) for line in reason.splitlines()]
    body = tag(
        "body",
        tag("h1", wording.title(report)),
        _summary(report),
        *(_of_many if "reports" in report else _of_one)(report, [*stops, *report["warnings"]]),
    )
    return page(wording.title(report), body)


def _summary(report: Report) -> Markup:
    return tag("p", wording.summary(report), class_=f"summary {report['verdict']}")


def _of_one(report: Report, warnings: list[str]) -> Iterator[Markup]:
    yield _facts(report)
    yield from _listed("h2", "Warnings", warnings)
    yield tag("h2", "Verdicts")
    yield from _details(report, "h2")


def _of_many(report: Report, warnings: list[str]) -> Iterator[Markup]:
    yield _matrix(report)
    yield tag("p", _MATRIX_LEGEND, class_="legend")
    yield _facts(report)
    yield from _listed("h2", "Warnings", warnings)
    for part in report["reports"]:
        yield tag(
            "section",
            tag("h2", part["spec"]),
            _summary(part),
            _pairs(_provenance(part)),
            *_listed("h3", "Warnings", part["warnings"]),
            *_details(part, "h3"),
            id=_anchor(part["spec"]),
        )


def _details(report: Report, level: str) -> Iterator[Markup]:
    yield _verdicts(report)
    yield tag("p", _LEGEND, class_="legend")
    yield from _listed(level, "Diagnosis", findings.diagnosis_lines(report))
    sections = wording.sections(report)
    sections["Not tested"] = sections["Not tested"] or ["Every case was tested."]
    for heading, lines in reversed(sections.items()):
        yield from _listed(level, heading, lines)
    known = [case for case in report["cases"] if case["status"] == "known-failure"]
    yield from _cases(level, "Failures", wording.failures(report), _OPEN_FAILURES)
    yield from _cases(level, "Known failures", known, 0)


def _anchor(spec: str) -> str:
    return quote(spec, errors="replace")


def _matrix(report: Report) -> Markup:
    def cell(spec: str, entry: MatrixCell | None) -> Markup:
        if entry is None:
            return tag("td")
        link = tag("a", entry.text, href=f"#{_anchor(spec)}")
        return tag("td", link, class_=entry.verdict, title=f"{spec}/{entry.op}")

    columns, specs = matrix_of(report)
    rows = {spec: [cell(spec, cells.get(c)) for c in columns] for spec, cells in specs.items()}
    return tag("div", _table(["spec", *columns], rows), class_="matrix")


def _table(headings: list[str], rows: dict[str, list[Markup]]) -> Markup:
    head = tag("tr", *(tag("th", name, scope="col") for name in headings))
    body = (tag("tr", tag("th", name, scope="row"), *cells) for name, cells in rows.items())
    return tag("table", tag("thead", head), tag("tbody", *body))


def _pairs(pairs: Iterable[tuple[str, str]]) -> Markup:
    return tag("dl", *(part for k, v in pairs for part in (tag("dt", k), tag("dd", v))))


def _facts(report: Report) -> Markup:
    filters = (f"{name}: {', '.join(v)}" for name, v in report["filters"].items() if v)
    return _pairs(
        [
            ("run with", shlex.join(report["implementation"]["arguments"]).removeprefix("-- ")),
            ("filters", "; ".join(filters) or "none"),
            *([] if "reports" in report else _provenance(report)),
        ]
    )


def _provenance(report: Report) -> list[tuple[str, str]]:
    return [
        ("suite", f"{report['suite_version']}, by odds-oracle {report['oracle_version']}"),
        ("manifest", f"SHA-256 {report['manifest_sha256']}"),
    ]


def _verdicts(report: Report) -> Markup:
    def cell(entry: ReportEntry | None) -> Markup:
        if entry is None:
            return tag("td", "no cases", class_="not-tested")
        return tag("td", wording.verdict_cell(entry), class_=entry["verdict"])

    by_op = wording.verdict_rows(report)
    rows = {op: [cell(tiers.get(tier)) for tier in TIERS] for op, tiers in by_op.items()}
    return _table(["operation", *TIERS], rows)


def _listed(level: str, heading: str, lines: Iterable[str]) -> list[Markup]:
    items: list[Markup] = []
    for is_block, group in groupby(lines, lambda line: line.startswith(findings.VERBATIM)):
        if is_block:
            block = "\n".join(escape(printable(line[len(findings.VERBATIM) :])) for line in group)
            items.append(tag("li", tag("pre", Markup(block)), class_="block"))
        else:
            items += (tag("li", line) for line in group)
    return [tag(level, heading), tag("ul", *items)] if items else []


def _cases(level: str, heading: str, cases: list[ReportEntry], opened: int) -> list[Markup]:
    def details(position: int, case: ReportEntry) -> Markup:
        label = tag("summary", tag("code", case["id"]), f"{case['tier']}, {case['status']}")
        fields = _pairs([("problem", case["message"]), *wording.failure_fields(case)])
        return tag("details", label, fields, **({"open": ""} if position < opened else {}))

    blocks = [details(*pair) for pair in enumerate(cases)]
    return [tag(level, f"{heading} ({len(cases):,})"), *blocks] if cases else []
