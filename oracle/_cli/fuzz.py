import shlex
import sys
from collections.abc import Sequence
from typing import Any

import click

from oracle._cli.implementation import Target, implementation_options, limit_arguments
from oracle._cli.terminal import MISMATCH, SPEC_HELP, note, progress, say, single_option
from oracle._core.errors import OracleError, counted, require_extra
from oracle._harness.limits.model import Limit, SkippedFlag
from oracle._harness.limits.read import declared_in
from oracle._harness.reports.document import failure_details
from oracle._harness.reports.wording import failure_lines
from oracle._harness.results import Result
from oracle._harness.run import unknown_operations
from oracle._rules.games import operation_named, operations_of
from oracle._specs.load import load_spec
from oracle._vectors.read import load_suite


@click.command(options_metavar="--spec SPEC [OPTIONS]")
@single_option("--spec", "reference", required=True, metavar="SPEC", help=SPEC_HELP)
@implementation_options
@click.option("--seed", type=int, default=0, help="The same seed gives the same inputs.")
@click.option(
    "--examples",
    type=click.IntRange(1, 1_000_000),
    default=500,
    show_default=True,
    help="Make up this many inputs for each operation.",
)
def fuzz(reference: str, ops: tuple[str, ...], seed: int, examples: int, **program: Any) -> None:
    """Compare an implementation with the oracle on made-up inputs.

    A disagreement is shrunk to its simplest input. COMMAND is an adapter, as for `check`.
    """
    require_extra("fuzz", "hypothesis", "fuzz")
    from oracle._harness.fuzz.search import fuzz_operation

    limits: list[Limit] = [*program.pop("domain"), *program.pop("tolerance")]
    target, spec = Target(**program), load_spec(reference)
    again = ["odds-oracle", "fuzz", "--spec", reference, "--seed", str(seed)]
    again += ["--examples", str(examples), *limit_arguments(limits)]
    operations = [operation_named(spec, op) for op in dict.fromkeys(ops or operations_of(spec))]
    implementation = target.open(ops, load_suite(spec).cases if target.template else [])
    agreed = disagreed = 0
    try:
        hello = implementation.start()
        declared, unread = declared_in(hello.about)
        limits += (limit for limit in declared if not isinstance(limit, SkippedFlag))
        say(f"{hello.name} against {spec.id}, seed {seed}")
        offered = [op for op in operations if op.name in hello.ops and not op.shape.is_statistical]
        for op in offered:
            with progress(op.name, examples) as advance:
                outcome = fuzz_operation(spec, op, implementation, limits, seed, examples, advance)
            agreed += outcome.agreed
            if outcome.disagreement:
                disagreed += 1
                alone = [] if target.template else ["--op", op.name]
                _say_disagreement(outcome.disagreement, again + alone + target.arguments(ops))
            elif not outcome.agreed:
                say(f"{op.name}: not tested, as no input got an answer that counts")
            else:
                rest = f", and {outcome.untested:,} not tested" if outcome.untested else ""
                say(f"{op.name}: agrees on {counted(outcome.agreed, 'input')}{rest}")
    finally:
        implementation.close()
    unknown = unknown_operations(hello, operations_of(spec))
    for warning in (*unknown, *unread, *implementation.warnings):
        note(f"warning: {warning}")
    if untested := [op.name for op in operations if op not in offered]:
        say(f"Not tested: {', '.join(untested)}")
    _conclude(agreed, disagreed, limits)


def _say_disagreement(result: Result, rerun: Sequence[str]) -> None:
    say(f"{result.case.op}: FAILED, at its simplest: {result.message}", "red")
    for line in failure_lines(failure_details(result) | {"rerun": shlex.join(rerun)}):
        say(line)


def _conclude(agreed: int, disagreed: int, limits: Sequence[Limit]) -> None:
    stated = f"; declared limits: {'; '.join(map(str, limits))}" if limits else ""
    if disagreed:
        say(f"FAILED: a disagreement in {counted(disagreed, 'operation')}{stated}", "red")
        sys.exit(MISMATCH)
    if not agreed:
        raise OracleError(f"nothing was tested{stated}")
    say(f"PASSED: {counted(agreed, 'input')} agree{stated}", "green")
