"""The report as data. It is what --json writes, and every other form is drawn from it."""

import shlex
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, dataclass
from importlib.metadata import version
from typing import Any, TypeAlias

from oracle._core.flat_json import flat_json
from oracle._diagnosis.diagnosis import diagnose
from oracle._diagnosis.observation import Observation
from oracle._harness.results import STATUSES, UNTESTED, WRONG, Result
from oracle._harness.run import Run
from oracle._harness.selection import Selection
from oracle._vectors.model import TIERS, Case, Suite, is_statistical

REPORT_FORMAT = 1
EXIT_STATUS = {"passed": 0, "failed": 1, "nothing-tested": 2}

Report: TypeAlias = dict[str, Any]


@dataclass(frozen=True)
class Invocation:
    """The command line, without its filters and reports."""

    suite: Sequence[str]
    implementation: Sequence[str]

    def rerun(self, case: Case) -> str:
        alone = ["--id", case.id] + ["--tier", "invalid"] * (case.tier == "invalid")
        return shlex.join(["odds-oracle", "check", *self.suite, *alone, *self.implementation])


def build_report(suite: Suite, selection: Selection, run: Run, invocation: Invocation) -> Report:
    results = run.results
    counts = _counts(results)
    tested = any(result.status not in UNTESTED for result in results)
    verdict = "failed" if any(result.fails_run for result in results) else "passed"
    has_answers = any(result.reply in ("output", "reject") for result in results)
    if not tested or (verdict == "passed" and not has_answers):
        verdict = "nothing-tested"
    warnings = [*suite.warnings, *run.warnings]
    if verdict == "passed" and not counts["passed"]:
        warnings.append("every case tested is a known failure, so the run shows nothing right")
    return {
        "format": REPORT_FORMAT,
        "oracle_version": version("odds-oracle"),
        "spec": suite.spec_id,
        "suite_version": suite.version,
        "manifest_sha256": suite.manifest_sha256,
        "implementation": {"name": run.name, "arguments": list(invocation.implementation)},
        "filters": {name: list(values) for name, values in vars(selection).items()},
        "filtered_out": len(suite.cases) - len(results),
        "verdict": verdict,
        "exit_status": EXIT_STATUS[verdict],
        "stopped": run.stopped,
        "warnings": warnings,
        "counts": counts,
        "verdicts": _verdicts(suite, results),
        "untested": _untested(results),
        "assumptions": _assumptions(results),
        "diagnosis": _diagnosis(suite, results),
        "cases": [_case(result, invocation) for result in results],
    }


def json_report(report: Report) -> bytes:
    head = {key: value for key, value in report.items() if key != "cases"}
    return flat_json(head, "cases", report["cases"]).encode()


def _counts(results: Iterable[Result]) -> dict[str, int]:
    counted = Counter(result.status for result in results)
    return {status: counted[status] for status in STATUSES}


def _grouped(results: Iterable[Result], key: Callable[[Result], Any]) -> dict[Any, list[Result]]:
    groups: dict[Any, list[Result]] = {}
    for result in results:
        groups.setdefault(key(result), []).append(result)
    return groups


def _verdicts(suite: Suite, results: Sequence[Result]) -> list[dict[str, Any]]:
    groups = _grouped(results, lambda result: (result.case.op, result.case.tier))
    ops = dict.fromkeys(case.op for case in suite.cases)
    return [
        {"op": op, "tier": tier, "verdict": _verdict(group), "counts": _counts(group)}
        for op in ops
        for tier in TIERS
        if (group := groups.get((op, tier)))
    ]


def _verdict(results: Sequence[Result]) -> str:
    statuses = {result.status for result in results}
    if statuses in ({"not-tested"}, {"not-run"}):
        return statuses.pop()
    if statuses.intersection(WRONG):
        return "failed"
    if statuses.intersection(UNTESTED):
        return "incomplete"
    return "known-failure" if "known-failure" in statuses else "passed"


def _untested(results: Sequence[Result]) -> list[dict[str, Any]]:
    def reason(result: Result) -> tuple[str, str, bool]:
        # An adapter may word every `unsupported` differently; the first stands for the others.
        return result.status, result.reply or result.message, result.required

    untested = (result for result in results if result.status in UNTESTED)
    return [
        {
            "status": group[0].status,
            "reason": group[0].message,
            "required": group[0].required,
            "cases": len(group),
            "ops": list(dict.fromkeys(result.case.op for result in group)),
        }
        for group in _grouped(untested, reason).values()
    ]


def _assumptions(results: Sequence[Result]) -> list[dict[str, Any]]:
    tested = (r for r in results if r.status not in UNTESTED)
    relied_on = Counter(pair for result in tested for pair in result.case.assumes.items())
    return [{"name": name, "text": text, "cases": n} for (name, text), n in relied_on.items()]


def _diagnosis(suite: Suite, results: Sequence[Result]) -> dict[str, Any] | None:
    if not any(result.status == "failed" for result in results):
        return None
    observations = [
        Observation(
            r.case, r.status in ("passed", "unexpected-pass"), r.reply == "reject", r.output
        )
        for r in results
        if r.reply in ("output", "reject")
    ]
    found = diagnose(suite.spec, observations)
    assert found
    return {
        "simplest": {"id": found.simplest.id, "input": found.simplest.input},
        "frequency": found.frequency,
        "matches": [asdict(match) for match in found.matches],
    }


def _case(result: Result, invocation: Invocation) -> dict[str, Any]:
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
        entry |= failure_details(result) | {"rerun": invocation.rerun(case)}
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
