"""The report as JUnit XML. It has a failure or an error exactly when the run does not exit 0."""

from collections.abc import Iterable
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from oracle._core.errors import printable
from oracle._harness.reports import wording
from oracle._harness.reports.document import Report
from oracle._harness.reports.wording import Entry

_COUNTED = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}


def junit_report(report: Report) -> bytes:
    root = Element("testsuites", name=printable(wording.title(report)))
    suites: dict[str, Element] = {}
    for case in report["cases"]:
        name = printable(f"{report['spec']}/{case['op']}")
        if name not in suites:
            suites[name] = _suite(root, name, report)
        _add_case(suites[name], case)
    if report["verdict"] == "nothing-tested":
        whole = SubElement(_suite(root, "odds-oracle", report), "testcase", name="anything tested")
        why = _text([report["stopped"] or "", *wording.untested_lines(report)])
        SubElement(whole, "error", message=wording.summary(report)).text = why
    elif diagnosis := _text(wording.diagnosis_lines(report)):
        failing = next(suite for suite in root if suite.find("*/failure") is not None)
        SubElement(failing, "system-out").text = diagnosis
    if report["warnings"]:
        SubElement(root[0], "system-err").text = _text(report["warnings"])
    for element in (root, *root):
        for attribute, tag in _COUNTED.items():
            element.set(attribute, str(len(element.findall(f".//{tag}"))))
    indent(root)
    document: bytes = tostring(root, encoding="utf-8", xml_declaration=True)
    return document + b"\n"


def _suite(root: Element, name: str, report: Report) -> Element:
    suite = SubElement(root, "testsuite", name=name)
    properties = SubElement(suite, "properties")
    for key in ("suite_version", "manifest_sha256"):
        SubElement(properties, "property", name=key, value=printable(report[key]))
    return suite


def _add_case(suite: Element, case: Entry) -> None:
    classname = f"{case['op']}.{case['tier']}"
    element = SubElement(suite, "testcase", classname=classname, name=printable(case["id"]))
    status = case["status"]
    if status == "passed":
        return
    tag = "error" if status in ("lost", "not-run") else "failure"
    tag = tag if case["fails_run"] else "skipped"
    outcome = SubElement(element, tag, message=printable(f"{status}: {case['message']}"))
    if "input" in case:
        outcome.text = _text(wording.failure_lines(case))


def _text(lines: Iterable[str]) -> str:
    """XML 1.0 cannot hold most control characters, even escaped."""
    return "\n".join(map(printable, lines))
