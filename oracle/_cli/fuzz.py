"""`fuzz`: comparing an implementation with the oracle on made-up inputs."""

import shlex
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import click

from oracle._cli.implementation import Program, implementation_options, limit_arguments
from oracle._cli.references import spec_at
from oracle._cli.terminal import MISMATCH, SPEC_HELP, progress, say, single_option, warn
from oracle._core.errors import OracleError, counted, quote, require_extra, suggest
from oracle._harness.limits.limit import Limit, SkippedFlag
from oracle._harness.limits.read import declared_in
from oracle._harness.reports.document import failure_details
from oracle._harness.reports.wording import failure_lines
from oracle._harness.results import Result
from oracle._harness.run import unknown_operations
from oracle._harness.transport.protocol import Implementation
from oracle._rules.games import operation_named, operations_of
from oracle._rules.operation import Operation
from oracle._rules.spec import Spec
from oracle._specs.patterns import expand_specs
from oracle._suites.read import load_suite
from oracle._vectors.flags import EARNED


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
def fuzz(reference: str, ops: tuple[str, ...], seed: int, examples: int, **settings: Any) -> None:
    """Compare an implementation with the oracle on made-up inputs.

    A disagreement is shrunk to its simplest input. COMMAND is an adapter, as for `check`. A pattern
    that matches several specs runs each, and gives one verdict.
    """
    require_extra("fuzz", "hypothesis", "fuzz")
    limits: list[Limit] = [*settings.pop("domain"), *settings.pop("tolerance")]
    fuzzer = _Fuzzer(Program(**settings), ops, limits, seed, examples)
    is_named = expand_specs([reference])
    operations = _operations({match: spec_at(match) for match in is_named}, ops)
    untested = [match for match in operations if not fuzzer.run(match, operations[match])]
    fuzzer.conclude(untested, is_required=any(is_named[match] for match in untested))


def _operations(specs: Mapping[str, Spec], ops: Sequence[str]) -> dict[str, list[Operation]]:
    """The operations to try under each spec that has any of those asked for."""
    known = {name: None for spec in specs.values() for name in operations_of(spec)}
    for op in ops:
        if len(specs) == 1:
            operation_named(next(iter(specs.values())), op)  # raises if the spec lacks it
        elif op not in known:
            raise OracleError(f"none of these specs has {quote(op)}; {suggest(op, known)}")
    chosen = {}
    for reference, spec in specs.items():
        own = operations_of(spec)
        if operations := [own[op] for op in dict.fromkeys(ops or own) if op in own]:
            chosen[reference] = operations
    return chosen


@dataclass
class _Fuzzer:
    """The settings of a run, and its counts over all specs."""

    program: Program
    ops: Sequence[str]
    typed_limits: Sequence[Limit]
    seed: int
    examples: int
    declared_limits: Sequence[Limit] = ()
    agreed: int = 0
    disagreed: int = 0

    def run(self, reference: str, operations: Sequence[Operation]) -> bool:
        """Tries the operations of one spec, and says whether anything was tested."""
        spec, before = spec_at(reference), self.agreed + self.disagreed
        cases = load_suite(spec).cases if self.program.template else []
        implementation = self.program.open(self.ops, cases)
        try:
            hello = implementation.start()
            declared, unread = declared_in(hello.about)
            own_flags = {name for name, each in spec.assumptions.items() if each.when}
            self.declared_limits = [
                each
                for each in declared
                if not isinstance(each, SkippedFlag) or each.flag in (*own_flags, *EARNED)
            ]
            say(f"{hello.name} against {spec.id}, seed {self.seed}")
            offered = [
                op for op in operations if op.name in hello.ops and not op.shape.is_statistical
            ]
            for operation in offered:
                self._try(reference, operation, implementation)
        finally:
            implementation.close()
        unknown = unknown_operations(hello, operations_of(spec))
        for warning in (*unknown, *unread, *implementation.warnings):
            warn(warning)
        if untested := [op.name for op in operations if op not in offered]:
            say(f"Not tested: {', '.join(untested)}")
        return self.agreed + self.disagreed > before

    @property
    def _limits(self) -> list[Limit]:
        return [*self.typed_limits, *self.declared_limits]

    def _try(self, reference: str, op: Operation, implementation: Implementation) -> None:
        from oracle._harness.fuzz.search import fuzz_operation

        spec = spec_at(reference)
        with progress(op.name, self.examples) as advance:
            found = fuzz_operation(
                spec, op, implementation, self._limits, self.seed, self.examples, advance
            )
        self.agreed += found.agreed
        if found.disagreement:
            self.disagreed += 1
            _say_disagreement(found.disagreement, self._rerun(reference, op))
        elif not found.agreed:
            say(f"{op.name}: not tested, as no input got an answer that counts")
        else:
            rest = f", and {found.untested:,} not tested" if found.untested else ""
            say(f"{op.name}: agrees on {counted(found.agreed, 'input')}{rest}")

    def _rerun(self, reference: str, op: Operation) -> list[str]:
        words = ["odds-oracle", "fuzz", "--spec", reference, "--seed", str(self.seed)]
        words += ["--examples", str(self.examples), *limit_arguments(self.typed_limits)]
        if not self.program.template:
            words += ["--op", op.name]
        return words + self.program.arguments(self.ops)

    def conclude(self, untested: Sequence[str], *, is_required: bool) -> None:
        """Gives the verdict. As in `check`, a spec that the user named may not go untested."""
        stated = f"; declared limits: {'; '.join(map(str, self._limits))}" if self._limits else ""
        if not self.agreed and not self.disagreed:
            raise OracleError(f"nothing was tested{stated}")
        gap = f"nothing was tested under {', '.join(untested)}"
        remarks = f"; {gap}{stated}" if untested else stated
        if self.disagreed:
            say(f"FAILED: a disagreement in {counted(self.disagreed, 'operation')}{remarks}", "red")
            sys.exit(MISMATCH)
        if is_required:
            raise OracleError(gap + stated)
        say(f"PASSED: {counted(self.agreed, 'input')} agree{remarks}", "green")


def _say_disagreement(result: Result, rerun: Sequence[str]) -> None:
    say(f"{result.case.op}: FAILED, at its simplest: {result.message}", "red")
    for line in failure_lines(failure_details(result) | {"rerun": shlex.join(rerun)}):
        say(line)
