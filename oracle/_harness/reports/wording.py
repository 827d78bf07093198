"""The sentences that the text, JUnit and HTML reports share."""

import json
import shlex
from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import Any

from oracle._core.errors import counted
from oracle._harness.reports.document import Report, parts_of
from oracle._harness.results import WRONG
from oracle._vectors.gaps import Gap
from oracle._vectors.sampling import FALSE_ALARM_RATE

ReportEntry = Mapping[str, Any]

GAPS = "Gaps in the cases"
_HEADLINES = {"passed": "PASSED", "failed": "FAILED", "nothing-tested": "NOTHING TESTED"}
_NOUNS = {"unexpected-pass": "unexpectedly passed", "known-failure": "failed as known"}
_LIMITS = {
    "domain": "The domain is narrowed to {text}, which leaves {cases} not tested.",
    "skip-flag": "The flag {text} is left out, which leaves {cases} not tested.",
    "tolerance": "The tolerance is loosened to {text}, which leaves {cases} not tested.",
}
_COUNTED_GAPS = {
    "would pass too": ("survivor", "beyond-search"),
    "not tried": ("untried", "our-error"),
}
_LIKE_ROUNDING = Decimal("1e-6")
_MOST_NAMED = 5
_MOST_PASSED_SAMPLES = 3


def title(report: Report) -> str:
    against = report.get("spec") or counted(len(report["specs"]), "spec")
    return f"{report['implementation']['name']} against {against}"


def summary(report: Report) -> str:
    """The verdict line."""
    counts = [
        f"{count:,} {_NOUNS.get(status, status.replace('-', ' '))}"
        for status, count in report["counts"].items()
        if count or status == "passed"
    ]
    groups = (group for part in parts_of(report) for group in part["untested"])
    if required := sum(group["cases"] for group in groups if group["required"]):
        counts.append(f"of which --require asks for {required:,}")
    clauses = [", ".join(counts), *_spec_clauses(report)]
    if limits := [f"{limit['kind']} {limit['text']}" for limit in report["limits"]]:
        clauses.append(f"declared limits: {'; '.join(limits)}")
    if gaps := list(_gap_counts(report)):
        clauses.append(f"known wrong implementations: {', '.join(gaps)}")
    is_partly = report["verdict"] == "nothing-tested" and report["counts"]["passed"]
    return f"{'INCOMPLETE' if is_partly else _HEADLINES[report['verdict']]}: {'; '.join(clauses)}"


def _gap_counts(report: Report) -> Iterator[str]:
    gaps = [gap for part in parts_of(report) for gap in part["gaps"]]
    for words, kinds in _COUNTED_GAPS.items():
        if count := sum(gap["number"] for gap in gaps if gap["kind"] in kinds):
            yield f"{count:,} {words}"


def _spec_clauses(report: Report) -> Iterator[str]:
    for verdict, words in (("failed", "failed under"), ("nothing-tested", "nothing tested under")):
        specs = [part["spec"] for part in report.get("reports", ()) if part["verdict"] == verdict]
        if specs:
            named = ", ".join(specs) if len(specs) <= _MOST_NAMED else counted(len(specs), "spec")
            yield f"{words} {named}"


def verdict_rows(report: Report) -> dict[str, dict[str, ReportEntry]]:
    """Each operation's verdicts by tier."""
    rows: dict[str, dict[str, ReportEntry]] = {}
    for entry in report["verdicts"]:
        rows.setdefault(entry["op"], {})[entry["tier"]] = entry
    return rows


def verdict_cell(entry: ReportEntry) -> str:
    counts = entry["counts"]
    total = sum(counts.values())
    wrong = sum(counts[status] for status in WRONG)
    return {
        "passed": f"pass {total:,}",
        "failed": f"FAIL {wrong:,} of {total:,}",
        "known-failure": f"known {counts['known-failure']:,} of {total:,}",
        "incomplete": f"partly: pass {counts['passed']:,} of {total:,}",
    }.get(entry["verdict"], entry["verdict"].replace("-", " "))


def warnings(report: Report) -> list[str]:
    parts = report.get("reports", ())
    return [*report["warnings"], *(warning for part in parts for warning in part["warnings"])]


def stops(report: Report) -> list[str]:
    """Why cases were not run. A reason that does not hold for every spec names its own."""
    reasons = {part["spec"]: part["stopped"] for part in parts_of(report)}
    if len(distinct := set(reasons.values())) == 1:
        return list(filter(None, distinct))
    return [f"{spec}: {reason}" for spec, reason in reasons.items() if reason]


def untested_lines(report: Report) -> Iterator[str]:
    merged: dict[str, list[ReportEntry]] = {}
    for group in (group for part in parts_of(report) for group in part["untested"]):
        ending = (", required: " if group["required"] else ": ") + group["reason"]
        merged.setdefault(ending, []).append(group)
    for ending, groups in merged.items():
        ops = dict.fromkeys(op for group in groups for op in group["ops"])
        yield f"{counted(sum(g['cases'] for g in groups), 'case')} of {', '.join(ops)}{ending}"
    if report["filtered_out"]:
        yield f"{counted(report['filtered_out'], 'case')}: left out by the filters"


def gap_lines(report: Report) -> Iterator[str]:
    for gap in report["gaps"]:
        yield Gap(gap["kind"], gap["op"], gap["number"], gap["text"]).line("--json")
    for command in dict.fromkeys(filter(None, (gap["command"] for gap in report["gaps"]))):
        yield f"This adds cases for those within reach (then regenerate any --vectors): {command}"


def limit_lines(report: Report) -> Iterator[str]:
    for limit in report["limits"]:
        cases = counted(limit["cases"], "case")
        yield _LIMITS[limit["kind"]].format(text=limit["text"], cases=cases)


def error_lines(report: Report) -> Iterator[str]:
    for each in report["largest_errors"]:
        if each["absolute"] == "0":
            continue
        sizes = f"{each['relative']} relative ({each['id'].rpartition('/')[2]})"
        line = f"{each['op']}: {sizes}, {each['absolute']} absolute"
        small = [k for k in ("relative", "absolute") if 0 < Decimal(each[k]) <= _LIKE_ROUNDING]
        if each["beyond_tolerance"] and small:
            asked = shlex.quote(f"{each['op']}: {each[small[0]]} {small[0]}")
            line += f"; if that is only rounding, you can ask for --tolerance {asked}"
        yield line


def assumption_lines(report: Report) -> Iterator[str]:
    for each in report["assumptions"]:
        yield f"{each['name']} ({counted(each['cases'], 'case')}): {each['text']}"


def sample_lines(report: Report) -> Iterator[str]:
    sampled = [case for case in report["cases"] if "sample" in case]
    unlisted = [case for case in sampled if case["status"] == "passed"][_MOST_PASSED_SAMPLES:]
    for case in sampled:
        if case not in unlisted:
            yield f"{case['id'].rpartition('/')[2]}: {case['status']}; {case['message']}"
    if unlisted:
        worst = max(Decimal(case["sample"]["hidden_gap"]) for case in unlisted)
        yield f"{len(unlisted):,} more passed, and could hide a deviation of up to {worst}."
    if sampled:
        rate = f"{FALSE_ALARM_RATE:e}"
        yield f"An honest simulator fails a whole run with a chance of at most {rate}."


def sections(report: Report) -> dict[str, list[str]]:
    """What follows the failures of one spec, by heading."""
    return {
        "Samples": list(sample_lines(report)),
        "Largest errors": list(error_lines(report)),
        "Assumptions relied on": list(assumption_lines(report)),
        "Declared limits": list(limit_lines(report)),
        GAPS: list(gap_lines(report)),
        "Not tested": list(untested_lines(report)),
    }


def failures(report: Report) -> list[ReportEntry]:
    """The cases that ran and fail the run."""
    return [case for case in report["cases"] if case["fails_run"] and "input" in case]


def failure_fields(case: ReportEntry) -> Iterator[tuple[str, str]]:
    """A failure's labelled lines. Values are JSON, so that invisible characters in a seed show."""
    yield "input", json.dumps(case["input"])
    if "reject" in case:
        yield "expected", f"a rejection: {case['reject']}"
    elif "expected" in case:
        within = case.get("tolerance")
        margin = f" (relative tolerance {within['relative']})" if within else ""
        yield "expected", json.dumps(case["expected"]) + margin
    if "actual" in case:
        yield "actual", json.dumps(case["actual"])
    for label, key in (("flag", "flags"), ("assumes", "assumes")):
        yield from ((label, f"{name}: {text}") for name, text in case[key].items())
    for step, value in case["trace"].items():
        yield "trace", f"{step}: {json.dumps(value)}"
    yield from (("stderr", line) for line in case["stderr"].splitlines())
    if "rerun" in case:
        yield "rerun", case["rerun"]


def failure_lines(case: ReportEntry) -> list[str]:
    return [f"  {label:<9}{text}" for label, text in failure_fields(case)]
