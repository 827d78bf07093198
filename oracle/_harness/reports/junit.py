"""The report as JUnit XML. It has a failure or an error exactly when the run does not exit 0."""

from collections.abc import Iterable, Mapping, Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from oracle._core.errors import counted, printable
from oracle._harness.reports import findings, wording
from oracle._harness.reports.document import Report, parts_of
from oracle._harness.reports.wording import ReportEntry

_COUNTED = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}
_MOST_DIAGNOSED = 100
"""How many failures of an operation repeat the diagnosis, as GitLab shows only their own text."""
MOST_BYTES = 29_000_000
"""GitLab refuses a file of 30 MB."""
_MOST_LISTED = (None, 100, 5, 0)
"""How many cases of one operation and status are tests of their own, in ever shorter files."""


def junit_report(report: Report, seconds: Mapping[str, float]) -> bytes:
    """The fullest XML document that fits. `seconds` is the time that each case's reply took."""
    for most_listed in _MOST_LISTED:
        if len(document := _document(report, seconds, most_listed)) <= MOST_BYTES:
            break
    return document


def _document(report: Report, seconds: Mapping[str, float], most_listed: int | None) -> bytes:
    root = Element("testsuites", name=printable(wording.title(report)))
    for part in parts_of(report):
        _add_spec(root, part, seconds, most_listed)
    if report["verdict"] == "nothing-tested":
        suite = _suite(root, "odds-oracle", parts_of(report)[0])
        whole = SubElement(suite, "testcase", classname="odds-oracle", name="anything tested")
        whole.set("time", "0.000")
        why = _text([*wording.stops(report), *wording.untested_lines(report)])
        SubElement(whole, "error", message=printable(wording.summary(report))).text = why
    if warnings := wording.warnings(report):
        SubElement(root[0], "system-err").text = _text(warnings)
    for element in (root, *root):
        _count(element)
    del root.attrib["skipped"]  # the schema that Jenkins uses has it on a testsuite alone
    indent(root)
    document: bytes = tostring(root, encoding="utf-8", xml_declaration=True)
    return document + b"\n"


def _add_spec(
    root: Element, report: Report, seconds: Mapping[str, float], most_listed: int | None
) -> None:
    by_op: dict[str, list[ReportEntry]] = {}
    for case in report["cases"]:
        by_op.setdefault(case["op"], []).append(case)
    diagnosis = list(findings.diagnosis_lines(report))
    limits = list(wording.limit_lines(report))
    for op, cases in by_op.items():
        suite = _suite(root, printable(f"{report['spec']}/{op}"), report)
        wrong = 0
        listed, rest = _split(cases, most_listed)
        for case in listed:
            wrong += "input" in case
            ending = ["", "Diagnosis", *diagnosis] if diagnosis and wrong <= _MOST_DIAGNOSED else []
            _add_case(suite, case, seconds.get(case["id"], 0), ending)
        for alike in rest:
            _add_together(suite, alike, seconds, names_each=most_listed != 0)
        errors = [line for line in wording.error_lines(report) if line.startswith(f"{op}:")]
        notes = [*limits, *(f"Largest error of {error}" for error in errors)]
        if op == next(iter(by_op)):
            notes += (f"{wording.GAPS}: {line}" for line in wording.gap_lines(report))
        if wrong:
            notes += diagnosis
        if notes:
            SubElement(suite, "system-out").text = _text(notes)


def _split(
    cases: list[ReportEntry], most_listed: int | None
) -> tuple[list[ReportEntry], list[list[ReportEntry]]]:
    """The cases that are tests of their own, and the others in groups that ended alike."""
    if most_listed is None:
        return cases, []
    groups: dict[tuple[str, bool], list[ReportEntry]] = {}
    for case in cases:
        groups.setdefault((case["status"], case["fails_run"]), []).append(case)
    listed = [case for group in groups.values() for case in group[:most_listed]]
    return listed, [rest for group in groups.values() if (rest := group[most_listed:])]


def _add_together(
    suite: Element, alike: Sequence[ReportEntry], seconds: Mapping[str, float], *, names_each: bool
) -> None:
    """One test for many cases, which fails if they do."""
    first = alike[0]
    together = {key: first[key] for key in ("op", "status", "fails_run")} | {
        "tier": "several",
        "id": f"{first['id']} and {len(alike) - 1:,} more: {first['status']}",
        "message": f"{counted(len(alike), 'case')} in one test, to keep this file under 30 MB; "
        "--json lists each",
    }
    _add_case(suite, together, sum(seconds.get(case["id"], 0) for case in alike), ())
    if first["fails_run"] and names_each:
        suite[-1][0].text = _text(case["id"] for case in alike)


def _suite(root: Element, name: str, report: Report) -> Element:
    suite = SubElement(root, "testsuite", name=name)
    properties = SubElement(suite, "properties")
    pairs = [(key, report[key]) for key in ("suite_version", "manifest_sha256")]
    for key, value in [*pairs, *((limit["kind"], limit["text"]) for limit in report["limits"])]:
        SubElement(properties, "property", name=key, value=printable(value))
    return suite


def _add_case(suite: Element, case: ReportEntry, seconds: float, ending: Sequence[str]) -> None:
    names = {"classname": f"{case['op']}.{case['tier']}", "name": printable(case["id"])}
    element = SubElement(suite, "testcase", names, time=f"{seconds:.3f}")
    status = case["status"]
    if status == "passed":
        return
    tag = "error" if status in ("lost", "not-run") else "failure"
    tag = tag if case["fails_run"] else "skipped"
    message = printable(f"{status}: {case['message']}")
    outcome = SubElement(element, tag, message=message)
    if "input" in case:
        outcome.text = _text([message, *wording.failure_lines(case), *ending])


def _count(element: Element) -> None:
    for attribute, tag in _COUNTED.items():
        element.set(attribute, str(len(element.findall(f".//{tag}"))))
    times = (float(case.attrib["time"]) for case in element.iter("testcase"))
    element.set("time", f"{sum(times):.3f}")


def _text(lines: Iterable[str]) -> str:
    """Lines with their control characters spelled out, as XML 1.0 cannot hold most of those."""
    return "\n".join(map(printable, lines))
