"""The sentences that the text, JUnit and HTML reports share."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from oracle._core.errors import counted
from oracle._harness.reports.document import Report
from oracle._harness.results import WRONG
from oracle._operations.sampling import FALSE_ALARM_RATE

Entry = Mapping[str, Any]

_HEADLINES = {"passed": "PASSED", "failed": "FAILED", "nothing-tested": "NOTHING TESTED"}
_NOUNS = {"unexpected-pass": "unexpectedly passed", "known-failure": "failed as known"}


def title(report: Report) -> str:
    return f"{report['implementation']['name']} against {report['spec']}"


def summary(report: Report) -> str:
    parts = [
        f"{count:,} {_NOUNS.get(status, status.replace('-', ' '))}"
        for status, count in report["counts"].items()
        if count or status == "passed"
    ]
    if required := sum(group["cases"] for group in report["untested"] if group["required"]):
        parts.append(f"of which --require asks for {required:,}")
    return f"{_HEADLINES[report['verdict']]}: {', '.join(parts)}"


def verdict_rows(report: Report) -> dict[str, dict[str, Entry]]:
    """Each operation's verdicts by tier."""
    rows: dict[str, dict[str, Entry]] = {}
    for entry in report["verdicts"]:
        rows.setdefault(entry["op"], {})[entry["tier"]] = entry
    return rows


def verdict_cell(entry: Entry) -> str:
    counts = entry["counts"]
    total = sum(counts.values())
    wrong = sum(counts[status] for status in WRONG)
    return {
        "passed": f"pass {total:,}",
        "failed": f"FAIL {wrong:,} of {total:,}",
        "known-failure": f"known {counts['known-failure']:,} of {total:,}",
        "incomplete": f"partly: pass {counts['passed']:,} of {total:,}",
    }.get(entry["verdict"], entry["verdict"].replace("-", " "))


def untested_lines(report: Report) -> Iterator[str]:
    for group in report["untested"]:
        required = ", required" if group["required"] else ""
        cases = f"{counted(group['cases'], 'case')} of {', '.join(group['ops'])}"
        yield f"{cases}{required}: {group['reason']}"
    if report["filtered_out"]:
        yield f"{counted(report['filtered_out'], 'case')}: left out by the filters"


def assumption_lines(report: Report) -> Iterator[str]:
    for each in report["assumptions"]:
        yield f"{each['name']} ({counted(each['cases'], 'case')}): {each['text']}"


def sample_lines(report: Report) -> Iterator[str]:
    sampled = [case for case in report["cases"] if "sample" in case]
    for case in sampled:
        yield f"{case['id'].rpartition('/')[2]}: {case['status']}; {case['message']}"
    if sampled:
        rate = f"{FALSE_ALARM_RATE:e}"
        yield f"An honest simulator fails a whole run with a chance of at most {rate}."


def diagnosis_lines(report: Report) -> Iterator[str]:
    if not (found := report["diagnosis"]):
        return
    yield f"Simplest failing input: {json.dumps(found['simplest']['input'])}"
    if found["frequency"]:
        yield found["frequency"]
    for match in found["matches"]:
        frequency = f" {match['frequency']}" if match["frequency"] else ""
        yield (
            f"These answers match {match['kind']} {match['name']}. {match['cause']}{frequency} "
            f"Fix: {match['fix']}"
        )


def failures(report: Report) -> list[Entry]:
    """The cases that ran and fail the run."""
    return [case for case in report["cases"] if case["fails_run"] and "input" in case]


def failure_fields(case: Entry) -> Iterator[tuple[str, str]]:
    """(label, one line). Values are JSON, so that invisible characters in a seed show."""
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


def failure_lines(case: Entry) -> list[str]:
    return [f"  {label:<9}{text}" for label, text in failure_fields(case)]
