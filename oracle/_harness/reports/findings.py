"""The diagnosis in sentences."""

import json
from collections.abc import Iterator

from oracle._core.errors import counted
from oracle._harness.reports.document import Report
from oracle._harness.reports.wording import ReportEntry

VERBATIM = "    "
"""The start of each line of a block that keeps its layout."""


def diagnosis_lines(report: Report) -> Iterator[str]:
    if not (found := report["diagnosis"]):
        return
    yield f"Simplest failing input: {json.dumps(found['simplest']['input'])}"
    if found["frequency"]:
        yield found["frequency"]
    whole = {(match["kind"], match["name"]) for match in found["matches"]}
    named = {name for cause in found["causes"] for name in (cause["name"], *cause["alternatives"])}
    last_with = {cause["yaml"]: cause for cause in found["causes"]}
    for cause in found["causes"]:
        yield _finding(cause, (cause["kind"], cause["name"]) in whole)
        if cause["yaml"] and last_with[cause["yaml"]] is cause:  # several constants share one
            yield "This YAML would match:"
            yield from (VERBATIM + row for row in cause["yaml"].splitlines())
    for match in found["matches"]:
        if match["name"] not in named:
            yield _finding(match, True)
    if count := found["unexplained"]["cases"]:
        flags = ", ".join(f"{flag} {n:,}" for flag, n in found["unexplained"]["flags"].items())
        yield f"No known cause explains {counted(count, 'wrong answer')}. By flag: {flags}."
    yield from found["notes"]


def _finding(cause: ReportEntry, is_whole: bool) -> str:
    name = f"{cause['kind']} {cause['name']}"
    sentences = [f"These answers match {name}." if is_whole else f"One cause is {name}."]
    sentences.append(cause["cause"])
    if "explains" in cause:
        sentences.append(f"It explains {counted(cause['explains'], 'wrong answer')}.")
    if rivals := cause.get("alternatives"):
        sentences.append(f"The answers cannot tell it from {', '.join(rivals)}.")
    return " ".join(filter(None, [*sentences, cause["frequency"], f"Fix: {cause['fix']}"]))
