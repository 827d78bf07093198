import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click

from oracle._cli.implementation import Target, implementation_options
from oracle._cli.terminal import F, note, progress, say, show_option
from oracle._core.errors import OracleError, counted
from oracle._core.files import write_whole
from oracle._harness.known_failures import read_known_failures, updated_known_failures
from oracle._harness.reports.document import Invocation, Report, build_report, json_report
from oracle._harness.reports.junit import junit_report
from oracle._harness.reports.page import html_report
from oracle._harness.reports.text import text_report
from oracle._harness.run import EVERYTHING, Plan, run_cases
from oracle._harness.selection import Selection
from oracle._harness.transport.files import RepliesFile, requests_file
from oracle._harness.transport.protocol import Implementation
from oracle._vectors.model import TIERS
from oracle._vectors.read import load_suite


def _file(*names: str, help: str, exists: bool = False) -> Callable[[F], F]:
    kind = click.Path(exists=exists, dir_okay=False, path_type=Path)
    return click.option(*names, type=kind, metavar="FILE", help=help)


@click.command(options_metavar="--spec SPEC [OPTIONS]")
@implementation_options
@click.option(
    "--tier",
    "tiers",
    multiple=True,
    type=click.Choice(TIERS, case_sensitive=False),
    help="Only this tier; repeatable.",
)
@click.option("--flag", "flags", multiple=True, help="Only cases with this flag; repeatable.")
@click.option(
    "--id", "ids", multiple=True, metavar="PATTERN", help="Only these ids; * is any text."
)
@click.option(
    "--require",
    "required",
    multiple=True,
    is_flag=False,
    flag_value=EVERYTHING,
    metavar="[OP|TIER]",
    help="Fail if any case selected goes untested; or any of this operation or tier.",
)
@click.option(
    "--vectors",
    type=click.Path(file_okay=False, path_type=Path),
    help="Use the vectors in this folder, not the packaged ones.",
)
@_file("--known-failures", exists=True, help="Case ids that are expected to fail.")
@_file("--write-known-failures", help="Bring this list up to date with the run.")
@_file("--write-requests", help="Run nothing; write the requests for an adapter out of reach.")
@_file("--replies", exists=True, help="Grade these replies to such requests.")
@_file("--json", "json_path", help="Also write the report as JSON.")
@_file("--junit", help="Also write the report as JUnit XML.")
@_file("--html", help="Also write the report as one HTML page.")
@show_option("failures")
def check(
    reference: str,
    ops: tuple[str, ...],
    tiers: tuple[str, ...],
    flags: tuple[str, ...],
    ids: tuple[str, ...],
    required: tuple[str, ...],
    vectors: Path | None,
    known_failures: Path | None,
    write_known_failures: Path | None,
    write_requests: Path | None,
    replies: Path | None,
    json_path: Path | None,
    junit: Path | None,
    html: Path | None,
    show: int,
    **program: Any,
) -> None:
    """Run an implementation against a spec's vectors.

    COMMAND is an adapter: it reads one JSON request a line, and prints and flushes one reply.
    `odds-oracle init` writes one.

    \b
    > {"seq": 0, "op": "hello", "input": {"protocol": 1}}
    < {"seq": 0, "output": {"name": "my-limbo", "ops": ["limbo.round"]}}
    > {"seq": 1, "spec": "limbo/betkyo", "op": "limbo.round", "input": {...}}
    < {"seq": 1, "output": "1.88"}

    In place of "output", a reply may have "reject", "unsupported" or "error", with a message.
    """
    target = Target(**program)
    if target.is_given + bool(replies) + bool(write_requests) > 1:
        raise OracleError("give only one of -- COMMAND, --exec, --write-requests and --replies")
    outputs = [json_path, junit, html, write_known_failures]
    if write_requests and any(outputs):
        raise OracleError("--write-requests grades nothing; ask for reports with --replies")
    _prepare(
        [json_path, junit, html, write_requests, write_known_failures or known_failures], replies
    )

    suite = load_suite(reference, vectors)
    selection = Selection(ops, tiers, flags, ids)
    cases = selection.apply(suite)
    if write_requests:
        write_whole(write_requests, requests_file(suite, cases))
        note(f"wrote hello and {counted(len(cases), 'request')}; grade the answers with --replies")
        return

    known, warnings = read_known_failures(known_failures, suite) if known_failures else ((), [])
    plan = Plan(cases, "invalid" in tiers, known, required)
    implementation: Implementation
    if replies:
        implementation, arguments = RepliesFile(replies, suite), ["--replies", str(replies)]
    else:
        inputs = [c.input for c in suite.cases if c.op in ops and c.reject is None]
        implementation, arguments = target.open(ops, inputs), target.arguments(ops)
    with progress("cases", len(cases)) as advance:
        run = run_cases(plan, implementation, advance)
    run.warnings += warnings

    source = ["--spec", reference, *(["--vectors", str(vectors)] if vectors else [])]
    report = build_report(suite, selection, run, Invocation(source, arguments))
    for path, render in ((json_path, json_report), (junit, junit_report), (html, html_report)):
        if path:
            write_whole(path, render(report))
    if write_known_failures and report["verdict"] != "nothing-tested":
        write_whole(write_known_failures, updated_known_failures(write_known_failures, run.results))
        note(f"updated {write_known_failures}; pass it with --known-failures")
    _print(report, show)
    sys.exit(report["exit_status"])


def _prepare(outputs: Sequence[Path | None], replies: Path | None) -> None:
    """Finds a clash or a missing folder before the run, not after it."""
    paths = [path.resolve() for path in (*outputs, replies) if path]
    for path in paths:
        if paths.count(path) > 1 and not path.is_char_device():
            raise OracleError(f"{path} is named twice; give each file its own name")
        path.parent.mkdir(parents=True, exist_ok=True)


def _print(report: Report, show: int) -> None:
    for warning in report["warnings"]:
        note(f"warning: {warning}")
    if report["stopped"]:
        note(f"error: {report['stopped']}")
    if report["counts"]["not-run"] < len(report["cases"]) or not report["stopped"]:
        for line, colour in text_report(report, show):
            say(line, colour)
