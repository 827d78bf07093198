"""The report as one HTML page, with no script and nothing to fetch."""

import shlex
from collections.abc import Iterable
from html import escape
from importlib.resources import files

from oracle._core.errors import printable
from oracle._harness.reports import wording
from oracle._harness.reports.document import Report
from oracle._harness.reports.wording import Entry
from oracle._vectors.model import TIERS

_OPEN_FAILURES = 5
_LEGEND = (
    "Core cases are ordinary input. Edge cases are valid but unusual, or sit on a boundary. "
    "Invalid cases must be rejected."
)


class _Markup(str):
    """Made by `_tag`. Any other text is escaped on its way into the page."""


def _tag(name: str, *children: str, **attributes: str) -> _Markup:
    pairs = "".join(f' {key.rstrip("_")}="{escape(value)}"' for key, value in attributes.items())
    inner = (c if isinstance(c, _Markup) else escape(printable(c)) for c in children)
    return _Markup(f"<{name}{pairs}>{''.join(inner)}</{name}>\n")


def html_report(report: Report) -> bytes:
    known = [case for case in report["cases"] if case["status"] == "known-failure"]
    notes = [*(report["stopped"] or "").splitlines(), *report["warnings"]]
    body = _tag(
        "body",
        _tag("h1", wording.title(report)),
        _tag("p", wording.summary(report), class_=f"summary {report['verdict']}"),
        _facts(report),
        *_listed("Warnings", notes),
        _tag("h2", "Verdicts"),
        _verdicts(report),
        _tag("p", _LEGEND, class_="legend"),
        *_listed("Diagnosis", wording.diagnosis_lines(report)),
        *_listed("Not tested", list(wording.untested_lines(report)) or ["Every case was tested."]),
        *_listed("Samples", wording.sample_lines(report)),
        *_listed("Assumptions relied on", wording.assumption_lines(report)),
        *_cases("Failures", wording.failures(report), _OPEN_FAILURES),
        *_cases("Known failures", known, 0),
    )
    style = (files(__package__) / "page.css").read_text(encoding="utf-8")
    return (
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta http-equiv="Content-Security-Policy" '
        "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"{_tag('title', wording.title(report))}<style>\n{style}</style>\n</head>\n{body}</html>\n"
    ).encode()


def _pairs(pairs: Iterable[tuple[str, str]]) -> _Markup:
    return _tag("dl", *(part for k, v in pairs for part in (_tag("dt", k), _tag("dd", v))))


def _facts(report: Report) -> _Markup:
    filters = (f"{name}: {', '.join(v)}" for name, v in report["filters"].items() if v)
    return _pairs(
        [
            ("run with", shlex.join(report["implementation"]["arguments"]).removeprefix("-- ")),
            ("filters", "; ".join(filters) or "none"),
            ("suite", f"{report['suite_version']}, by odds-oracle {report['oracle_version']}"),
            ("manifest", f"SHA-256 {report['manifest_sha256']}"),
        ]
    )


def _verdicts(report: Report) -> _Markup:
    def cell(entry: Entry | None) -> _Markup:
        if entry is None:
            return _tag("td", "no cases", class_="not-tested")
        return _tag("td", wording.verdict_cell(entry), class_=entry["verdict"])

    head = _tag("tr", *(_tag("th", name, scope="col") for name in ("operation", *TIERS)))
    rows = (
        _tag("tr", _tag("th", op, scope="row"), *(cell(tiers.get(tier)) for tier in TIERS))
        for op, tiers in wording.verdict_rows(report).items()
    )
    return _tag("table", _tag("thead", head), _tag("tbody", *rows))


def _listed(heading: str, lines: Iterable[str]) -> list[_Markup]:
    items = [_tag("li", line) for line in lines]
    return [_tag("h2", heading), _tag("ul", *items)] if items else []


def _cases(heading: str, cases: list[Entry], opened: int) -> list[_Markup]:
    def details(position: int, case: Entry) -> _Markup:
        label = _tag("summary", _tag("code", case["id"]), f"{case['tier']}, {case['status']}")
        fields = _pairs([("problem", case["message"]), *wording.failure_fields(case)])
        return _tag("details", label, fields, **({"open": ""} if position < opened else {}))

    blocks = [details(*pair) for pair in enumerate(cases)]
    return [_tag("h2", f"{heading} ({len(cases):,})"), *blocks] if cases else []
