import shlex
import sys
from typing import Any

import click

from oracle._cli.implementation import Target, implementation_options
from oracle._cli.terminal import MISMATCH, note, progress, say
from oracle._core.errors import OracleError, counted, require_extra
from oracle._harness.reports.document import failure_details
from oracle._harness.reports.wording import failure_lines
from oracle._harness.run import unknown_operations
from oracle._harness.selection import Selection
from oracle._operations.operation import operation_named, operations_of
from oracle._specs.load import load_spec
from oracle._vectors.read import load_suite


@click.command(options_metavar="--spec SPEC [OPTIONS]")
@implementation_options
@click.option("--seed", type=int, default=0, help="The same seed gives the same inputs.")
@click.option(
    "--examples",
    type=click.IntRange(1, 1_000_000),
    default=500,
    show_default=True,
    help="Inputs for each operation.",
)
def fuzz(reference: str, ops: tuple[str, ...], seed: int, examples: int, **program: Any) -> None:
    """Compare an implementation with the oracle on made-up inputs.

    A disagreement is shrunk to its simplest input. COMMAND is an adapter, as for `check`.
    """
    require_extra("fuzz", "hypothesis", "fuzz")
    from oracle._harness.fuzz import fuzz_operation

    target, spec = Target(**program), load_spec(reference)
    operations = [operation_named(spec, op) for op in dict.fromkeys(ops or operations_of(spec))]
    samples = Selection(ops, ["core"]).apply(load_suite(spec)) if target.template else []
    implementation = target.open(ops, [case.input for case in samples])
    agreed = disagreed = 0
    untested = []
    try:
        hello = implementation.start()
        say(f"{hello.name} against {spec.id}, seed {seed}")
        for operation in operations:
            if operation.name not in hello.ops or operation.shape.is_statistical:
                untested.append(operation.name)
                continue
            with progress(operation.name, examples) as advance:
                outcome = fuzz_operation(spec, operation, implementation, seed, examples, advance)
            agreed += outcome.agreed
            if result := outcome.disagreement:
                disagreed += 1
                again = ["odds-oracle", "fuzz", "--spec", reference, "--seed", str(seed)]
                again += ["--examples", str(examples)]
                again += [] if target.template else ["--op", operation.name]
                rerun = {"rerun": shlex.join(again + target.arguments(ops))}
                say(f"{operation.name}: FAILED, at its simplest: {result.message}", "red")
                for line in failure_lines(failure_details(result) | rerun):
                    say(line)
            else:
                rest = f", and {outcome.unsupported:,} unsupported" if outcome.unsupported else ""
                say(f"{operation.name}: agrees on {counted(outcome.agreed, 'input')}{rest}")
    finally:
        implementation.close()
    for warning in (*unknown_operations(hello), *implementation.warnings):
        note(f"warning: {warning}")
    if untested:
        say(f"Not tested: {', '.join(untested)}")
    if disagreed:
        say(f"FAILED: a disagreement in {counted(disagreed, 'operation')}", "red")
        sys.exit(MISMATCH)
    if not agreed:
        raise OracleError("nothing was tested")
    say(f"PASSED: {counted(agreed, 'input')} agree", "green")
