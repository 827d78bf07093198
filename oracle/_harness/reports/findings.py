"""The diagnosis in sentences."""

import json
import shlex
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
    last_with = {cause["yaml"]: cause for cause in found["causes"]}
    for cause in found["causes"]:
        yield _finding(cause, (cause["kind"], cause["name"]) in whole)
        if cause["yaml"] and last_with[cause["yaml"]] is cause:  # several constants share one
            yield "This YAML would match:"
            yield from _verbatim(cause["yaml"])
    if count := found["unexplained"]["cases"]:
        flags = ", ".join(f"{flag} {n:,}" for flag, n in found["unexplained"]["flags"].items())
        yield f"No known cause explains {counted(count, 'wrong answer')}. By flag: {flags}."
    if sizes := found["unexplained"]["sizes"]:
        groups = (f"{s['cases']:,} off by up to {s['relative']} ({s['id']})" for s in sizes)
        yield f"By relative error: {'; '.join(groups)}."
    for hint in found["hints"]:
        yield _guess(hint)
        yield from _verbatim(hint["yaml"] or "")
    yield from found["notes"]


def _verbatim(text: str) -> Iterator[str]:
    return (VERBATIM + row for row in text.splitlines())


def _guess(hint: ReportEntry) -> str:
    sentences = [
        f"A guess, not proved: {hint['kind']} {hint['name']}.",
        hint["guess"],
        hint["doubt"],
    ]
    if hint["options"]:
        sentences.append(f"{shlex.join(hint['options'])} would leave them out.")
    return " ".join(sentences)


def _finding(cause: ReportEntry, is_whole: bool) -> str:
    name = f"{cause['kind']} {cause['name']}"
    sentences = [f"These answers match {name}." if is_whole else f"One cause is {name}."]
    sentences.append(cause["cause"])
    explained = "failure" if cause["kind"] == "domain" else "wrong answer"
    sentences += [f"It explains {counted(cause['explains'], explained)}.", cause["bound"]]
    if rivals := cause.get("alternatives"):
        sentences.append(f"The answers cannot tell it from {', '.join(rivals)}.")
    return " ".join(filter(None, [*sentences, cause["frequency"], f"Fix: {cause['fix']}"]))
