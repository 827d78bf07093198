"""The options of `check`, and what is wrong with them before anything runs."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from oracle._cli.implementation import Program
from oracle._core import files
from oracle._core.errors import OracleError, quote
from oracle._harness.limits.limit import Limit
from oracle._harness.selection import ChosenSpec
from oracle._specs.patterns import PROJECT_FILE
from oracle._vectors.model import Suite


@dataclass(frozen=True)
class CheckOptions:
    """The options of `check`, other than those that name the program."""

    references: Sequence[str]
    ops: Sequence[str]
    tiers: Sequence[str]
    flags: Sequence[str]
    ids: Sequence[str]
    required: Sequence[str]
    domain: Sequence[Limit]
    skip_flags: Sequence[Limit]
    tolerance: Sequence[Limit]
    vectors: Path | None
    known_failures: Path | None
    write_known_failures: Path | None
    write_requests: Path | None
    replies: Path | None
    json_path: Path | None
    junit: Path | None
    html: Path | None
    diagnose: str
    show: int

    @property
    def limits(self) -> list[Limit]:
        return [*self.domain, *self.skip_flags, *self.tolerance]


def refuse_clashes(options: CheckOptions, program: Program) -> None:
    if not options.references:
        raise OracleError(f"name a spec: give --spec, or list specs in {PROJECT_FILE}")
    if program.is_given + bool(options.replies) + bool(options.write_requests) > 1:
        raise OracleError("give only one of -- COMMAND, --exec, --write-requests and --replies")
    outputs = [options.json_path, options.junit, options.html, options.write_known_failures]
    if options.write_requests and any(outputs):
        raise OracleError("--write-requests grades nothing; ask for reports with --replies")


def guard_files(options: CheckOptions, program: Program, specs: Sequence[ChosenSpec]) -> None:
    outputs = [
        (options.json_path, files.JSON_REPORT),
        (options.junit, files.JUNIT_REPORT),
        (options.html, files.HTML_REPORT),
        (options.write_requests, files.REQUESTS),
        (options.write_known_failures, files.KNOWN_FAILURES),
    ]
    # The list of known failures alone may be both read and rewritten.
    known = None if options.write_known_failures else options.known_failures
    read = [options.replies, known, *program.command, *(chosen.reference for chosen in specs)]
    files.guard_outputs(outputs, read)


def refuse_unused_limits(limits: Sequence[Limit], suites: Sequence[Suite]) -> None:
    """Refuses a typed limit that concerns no case. A project's may be meant for other specs."""
    for limit in limits:
        cases = [case for suite in suites for case in suite.cases]
        if not any(map(limit.concerns, cases)):
            raise OracleError(f"--{limit.kind} {quote(limit.text)}: {limit.why_unused(cases)}")
