"""The report as data. It is what --json writes, and every other form is drawn from it."""

import shlex
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from importlib.metadata import version
from typing import Any, TypeAlias

from oracle._core.flat_json import flat_json
from oracle._harness.reports import tally
from oracle._harness.reports.diagnosis import Diagnosing, Section, diagnoses
from oracle._harness.reports.largest_errors import largest_errors
from oracle._harness.reports.tally import NOTHING_TESTED
from oracle._harness.results import UNTESTED, Result
from oracle._harness.run import CheckRun
from oracle._harness.selection import CaseFilters, ChosenSpec
from oracle._rules.spec import Spec
from oracle._vectors.gaps import Gap
from oracle._vectors.model import Case, is_statistical

REPORT_FORMAT = 1
EXIT_STATUS = {"passed": 0, "failed": 1, NOTHING_TESTED: 2}

Report: TypeAlias = dict[str, Any]


@dataclass(frozen=True)
class Invocation:
    """The command line, without its specs and reports."""

    selection: CaseFilters
    options: Sequence[str]
    """The options that a rerun needs."""
    implementation: Sequence[str]
    numbered_by: Sequence[str] = ()
    """The specs that a rerun needs too, as a file of replies is numbered across them all."""

    def rerun(self, reference: str, case: Case) -> str:
        alone = ["--id", case.id]
        if case.tier == "invalid":
            alone += ["--tier", "invalid"]
        specs = [word for each in self.numbered_by or [reference] for word in ("--spec", each)]
        return shlex.join(
            ["odds-oracle", "check", *specs, *self.options, *alone, *self.implementation]
        )


def build_report(
    specs: Sequence[ChosenSpec], run: CheckRun, invocation: Invocation, diagnosing: Diagnosing
) -> Report:
    """One spec's report; or, for several, one that holds each of theirs under `reports`."""
    ran = [chosen for chosen in specs if chosen.suite.spec_id in run.results]
    found = list(diagnoses([(c.suite.spec, run.results[c.suite.spec_id]) for c in ran], diagnosing))
    if len(specs) == 1:
        return _of_one(specs[0], run, invocation, run.warnings, found[0])
    reports = [_of_one(c, run, invocation, [], d) for c, d in zip(ran, found, strict=True)]
    verdicts = {report["verdict"] for report in reports}
    is_named_spec_untested = any(
        chosen.is_named and report["verdict"] == NOTHING_TESTED
        for chosen, report in zip(ran, reports, strict=True)
    )
    verdict = "passed" if "passed" in verdicts and not is_named_spec_untested else NOTHING_TESTED
    results = [result for results in run.results.values() for result in results]
    if verdicts != {NOTHING_TESTED} and any(result.fails_run for result in results):
        verdict = "failed"
    return {
        **_head(run, invocation, verdict),
        "specs": [chosen.suite.spec_id for chosen in specs],
        "filtered_out": sum(len(chosen.suite.cases) for chosen in specs) - len(results),
        "warnings": run.warnings,
        "counts": tally.counts(results),
        "limits": tally.limits(run.limits, results),
        "reports": reports,
    }


def parts_of(report: Report) -> list[Report]:
    """The report of each spec."""
    parts: list[Report] = report.get("reports", [report])
    return parts


def json_report(report: Report) -> bytes:
    return _laid_out(report).encode()


def _laid_out(report: Report) -> str:
    """The report as JSON with one case a line, in a report of several specs too."""
    head = {key: value for key, value in report.items() if key not in ("cases", "reports")}
    if "cases" in report:
        return flat_json(head, "cases", report["cases"])
    opening = flat_json(head, "reports", []).rpartition("[")[0]
    return f"{opening}[\n{','.join(map(_laid_out, report['reports']))}]}}\n"


@cache
def _oracle_version() -> str:
    return version("odds-oracle")


def _head(run: CheckRun, invocation: Invocation, verdict: str) -> Report:
    return {
        "format": REPORT_FORMAT,
        "oracle_version": _oracle_version(),
        "verdict": verdict,
        "exit_status": EXIT_STATUS[verdict],
        "implementation": {"name": run.name, "arguments": list(invocation.implementation)},
        "filters": {name: list(values) for name, values in vars(invocation.selection).items()},
    }


def _of_one(
    chosen: ChosenSpec,
    run: CheckRun,
    invocation: Invocation,
    warnings: Sequence[str],
    diagnosis: Section | None,
) -> Report:
    suite = chosen.suite
    results = run.results[suite.spec_id]
    counts, verdict = tally.counts(results), tally.verdict_of_spec(results)
    warnings = [*suite.warnings, *warnings]
    if verdict == "passed" and counts["known-failure"] and not counts["passed"]:
        warnings.append("every case tested is a known failure, so the run shows nothing right")
    by_op = tally.grouped(results, lambda result: result.case.op)
    errors = [each for op, group in by_op.items() if (each := largest_errors(op, group))]
    return {
        **_head(run, invocation, verdict),
        "spec": suite.spec_id,
        "suite_version": suite.version,
        "manifest_sha256": suite.manifest_sha256,
        "filtered_out": len(suite.cases) - len(results),
        "stopped": run.stopped.get(suite.spec_id),
        "warnings": warnings,
        "counts": counts,
        "limits": tally.limits(run.limits, results),
        "verdicts": tally.verdicts(suite, by_op),
        "untested": tally.untested(results),
        "gaps": [_gap(gap, suite.spec) for gap in suite.gaps],
        "largest_errors": sorted(errors, key=lambda each: -Decimal(each["relative"])),
        "assumptions": tally.assumptions(results),
        "diagnosis": diagnosis,
        "cases": [_case(result, chosen.reference, invocation) for result in results],
    }


def _gap(gap: Gap, spec: Spec | None) -> dict[str, Any]:
    command = None
    if gap.can_be_closed:
        from oracle._vectors.untested import closing_command  # only a user's spec needs the goals

        command = closing_command(spec)
    return vars(gap) | {"command": command}


def _case(result: Result, reference: str, invocation: Invocation) -> dict[str, Any]:
    case = result.case
    entry: dict[str, Any] = {"id": case.id, "op": case.op, "tier": case.tier}
    entry |= {"status": result.status, "fails_run": result.fails_run}
    if result.message:
        entry["message"] = result.message
    if result.sample:
        gaps = ("largest_gap", "allowed_gap", "hidden_gap")
        measured = {name: getattr(result.sample, name) for name in gaps}
        entry["sample"] = {name: str(gap) for name, gap in measured.items() if gap}
        entry["sample"] |= {"trials": case.input["trials"], "at_pulls": result.sample.at_pulls}
    if result.status != "passed" and result.status not in UNTESTED:
        entry |= failure_details(result) | {"rerun": invocation.rerun(reference, case)}
    return entry


def failure_details(result: Result) -> dict[str, Any]:
    case = result.case
    details: dict[str, Any] = {"input": case.input}
    if not is_statistical(case):
        details |= {"expected": case.output} if case.reject is None else {"reject": case.reject}
        details |= {"actual": result.output} if result.reply == "output" else {}
        details |= {"tolerance": vars(case.tolerance)} if case.tolerance else {}
    extras = {"flags": case.flags, "assumes": case.assumes, "trace": case.trace}
    return details | extras | {"stderr": result.stderr}
