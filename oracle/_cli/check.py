"""`check`: running an implementation against the vectors."""

import sys
from collections.abc import Callable, Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any

import click

from oracle._cli.check_options import (
    CheckOptions,
    guard_files,
    refuse_clashes,
    refuse_unused_limits,
)
from oracle._cli.implementation import (
    Program,
    implementation_options,
    limit_arguments,
    limit_option,
)
from oracle._cli.project import with_project
from oracle._cli.terminal import F, note, progress, say, show_option, warn
from oracle._core import files
from oracle._core.errors import counted
from oracle._harness.known_failures import read_known_failures, updated_known_failures
from oracle._harness.reports import wording
from oracle._harness.reports.diagnosis import CHOICES, Diagnosing
from oracle._harness.reports.document import Invocation, Report, build_report, json_report
from oracle._harness.reports.junit import junit_report
from oracle._harness.reports.page import html_report
from oracle._harness.reports.text import text_report
from oracle._harness.required import EVERYTHING, read_requirement
from oracle._harness.run import CheckPlan, CheckRun, run_cases
from oracle._harness.selection import CaseFilters, choose_specs
from oracle._harness.transport.files import RepliesFile, requests_file
from oracle._harness.transport.protocol import Implementation
from oracle._suites.read import showing_progress
from oracle._vectors.model import TIERS, Case, Suite


def _file(*names: str, help: str, exists: bool = False) -> Callable[[F], F]:
    kind = click.Path(exists=exists, dir_okay=False, path_type=Path)
    return click.option(*names, type=kind, metavar="FILE", help=help)


@click.command(options_metavar="[--spec SPEC]... [OPTIONS]")
@click.option(
    "--spec",
    "references",
    multiple=True,
    metavar="SPEC",
    help="Check against this built-in id or YAML file, or all that match a pattern such as "
    "'*/stake' or 'specs/*.yaml'. It can be repeated.",
)
@implementation_options
@limit_option("skip_flags", "--skip-flag", "FLAG", "Leave out the cases that have this flag.")
@click.option(
    "--tier",
    "tiers",
    multiple=True,
    type=click.Choice(TIERS, case_sensitive=False),
    help="Run only this tier. It can be repeated.",
)
@click.option(
    "--flag", "flags", multiple=True, help="Run only the cases with this flag. It can be repeated."
)
@click.option(
    "--id", "ids", multiple=True, metavar="PATTERN", help="Run only these ids, where * is any text."
)
@click.option(
    "--require",
    "required",
    multiple=True,
    is_flag=False,
    flag_value=EVERYTHING,
    metavar="[OP|TIER]",
    help="Fail if any case selected goes untested, or any of this operation or tier. "
    "An operation that a spec gained after its release is asked for only by name.",
)
@click.option(
    "--vectors",
    type=click.Path(file_okay=False, path_type=Path),
    help="Use the vectors in this folder, not the packaged ones.",
)
@_file("--known-failures", exists=True, help="Expect the cases in this list to fail.")
@_file("--write-known-failures", help="Bring this list up to date with the run.")
@_file("--write-requests", help="Run nothing; write the requests for an adapter out of reach.")
@_file("--replies", exists=True, help="Grade these replies to such requests.")
@_file("--json", "json_path", help="Also write the report as JSON.")
@_file("--junit", help="Also write the report as JUnit XML.")
@_file("--html", help="Also write the report as one HTML page.")
@click.option(
    "--diagnose",
    type=click.Choice(CHOICES, case_sensitive=False),
    default="quick",
    help="How much work goes into naming the causes for each spec that fails: quick (the default) "
    "takes about 3 s, and thorough ten times as long.",
)
@show_option("failures")
@click.pass_context
def check(context: click.Context, /, **typed: Any) -> None:
    """Run an implementation against the vectors of one spec or many.

    COMMAND is an adapter: it reads one JSON request a line, and prints and flushes one reply.
    `odds-oracle init` writes one.

    \b
    > {"seq": 0, "op": "hello", "input": {"protocol": 1}}
    < {"seq": 0, "output": {"name": "my-limbo", "ops": ["limbo.round"]}}
    > {"seq": 1, "spec": "limbo/betkyo", "op": "limbo.round", "input": {...}}
    < {"seq": 1, "output": "1.88"}

    In place of "output", a reply may have "reject", "unsupported" or "error", with a message.

    Without --spec or without a command, the missing options are read from odds-oracle.yaml in the
    current folder.
    """
    values = with_project(context)
    program = Program(**{each.name: values.pop(each.name) for each in fields(Program)})
    options = CheckOptions(**values)
    refuse_clashes(options, program)
    with showing_progress(progress):
        specs = choose_specs(options.references, options.vectors)
    guard_files(options, program, specs)
    suites = [chosen.suite for chosen in specs]
    refuse_unused_limits([*typed["domain"], *typed["skip_flags"], *typed["tolerance"]], suites)
    selection = CaseFilters(options.ops, options.tiers, options.flags, options.ids)
    cases = selection.apply(*suites)
    if options.write_requests:
        cases = [case for case in cases if not any(lim.excludes(case) for lim in options.limits)]
        files.write_whole(options.write_requests, requests_file(suites, cases))
        note(f"wrote hello and {counted(len(cases), 'request')}; grade the answers with --replies")
        return

    run, arguments = _run(options, program, suites, cases)
    again = ["--vectors", str(options.vectors)] if options.vectors else []
    again += limit_arguments(options.tolerance)
    numbered_by = options.references if options.replies else ()
    invocation = Invocation(selection, again, arguments, numbered_by)
    report = build_report(specs, run, invocation, Diagnosing(options.diagnose, progress))
    _write(options, report, run)
    _print(report, options.show)
    sys.exit(report["exit_status"])


def _run(
    options: CheckOptions, program: Program, suites: Sequence[Suite], cases: Sequence[Case]
) -> tuple[CheckRun, list[str]]:
    """The run, and the arguments that name its implementation."""
    listed = options.known_failures
    known, warnings = read_known_failures(listed, suites) if listed else ((), [])
    by_id = {suite.spec_id: suite for suite in suites}
    required = read_requirement(options.required, suites, cases, options.ops)
    plan = CheckPlan(by_id, cases, "invalid" in options.tiers, known, required, options.limits)
    implementation: Implementation
    if options.replies:
        implementation = RepliesFile(options.replies, suites)
        arguments = ["--replies", str(options.replies)]
    else:
        implementation = program.open(options.ops, [c for suite in suites for c in suite.cases])
        arguments = program.arguments(options.ops)
    with progress("cases", len(cases)) as advance:
        run = run_cases(plan, implementation, advance)
    run.warnings += warnings
    return run, arguments


def _write(options: CheckOptions, report: Report, run: CheckRun) -> None:
    results = [result for results in run.results.values() for result in results]
    if options.json_path:
        files.write_whole(options.json_path, json_report(report))
    if options.junit:
        seconds = {result.case.id: result.seconds for result in results}
        files.write_whole(options.junit, junit_report(report, seconds))
    if options.html:
        files.write_whole(options.html, html_report(report))
    if (path := options.write_known_failures) and report["verdict"] != "nothing-tested":
        files.write_whole(path, updated_known_failures(path, results))
        note(f"updated {path}; pass it with --known-failures")


def _print(report: Report, show: int) -> None:
    for warning in wording.warnings(report):
        warn(warning)
    for reason in (stops := wording.stops(report)):
        note(f"error: {reason}")
    if report["counts"]["not-run"] < sum(report["counts"].values()) or not stops:
        for line, colour in text_report(report, show):
            say(line, colour)
