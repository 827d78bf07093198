"""The options by which `check` and `fuzz` reach an implementation."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import click

from oracle._cli.terminal import SPEC_HELP, F
from oracle._core.errors import OracleError
from oracle._harness.transport.adapter import Adapter
from oracle._harness.transport.command import UNITS, Command
from oracle._harness.transport.protocol import Implementation
from oracle._operations.operation import built_in_operations

_TIMEOUT = 10.0
_UNIT = "ones"
_REJECT_STATUS = 2


def _only_one(_: click.Context, __: click.Parameter, values: tuple[str, ...]) -> str:
    if len(values) > 1:  # keeping the last would pass for a check of both
        raise click.BadParameter("a run takes one spec; run once for each")
    return values[0]


def _seconds(_: click.Context, __: click.Parameter, value: float) -> float:
    if not 0 < value < math.inf:
        raise click.BadParameter("it must be a number of seconds above 0")
    return value


def implementation_options(command: F) -> F:
    options: list[Callable[[F], F]] = [
        click.option(
            "--spec", "reference", required=True, multiple=True, callback=_only_one, help=SPEC_HELP
        ),
        click.option("--op", "ops", multiple=True, help="Only this operation; repeatable."),
        click.option(
            "--timeout",
            type=float,
            default=_TIMEOUT,
            callback=_seconds,
            metavar="SECONDS",
            help=f"How long a reply may take; by default {_TIMEOUT:g}.",
        ),
        click.option(
            "--exec",
            "template",
            metavar="TEMPLATE",
            help="Instead of an adapter, run this once for each case, without a shell, with "
            "{server_seed} and the other inputs filled in. Needs one --op.",
        ),
        click.option(
            "--unit",
            type=click.Choice(list(UNITS), case_sensitive=False),
            default=_UNIT,
            help="What the --exec command prints: with hundredths, 186 means 1.86.",
        ),
        click.option(
            "--reject-status",
            type=click.IntRange(1, 255),
            default=_REJECT_STATUS,
            metavar="N",
            help=f"The exit status by which --exec rejects; by default {_REJECT_STATUS}.",
        ),
        click.argument("command", nargs=-1, metavar="[-- COMMAND...]"),
    ]
    for option in reversed(options):
        command = option(command)
    return command


@dataclass(frozen=True)
class Target:
    """A program to run: an adapter's `command`, or a `template` for each case."""

    command: Sequence[str]
    template: str | None
    timeout: float
    unit: str
    reject_status: int

    def __post_init__(self) -> None:
        if self.template is None and (self.unit, self.reject_status) != (_UNIT, _REJECT_STATUS):
            raise OracleError("--unit and --reject-status go with --exec")
        if self.template is not None and self.command:
            raise OracleError("give --exec or -- COMMAND, not both; quote the whole template")

    @property
    def is_given(self) -> bool:
        return bool(self.command) or self.template is not None

    def open(self, ops: Sequence[str], inputs: Sequence[Mapping[str, Any]]) -> Implementation:
        """`inputs` are some valid ones of the operations chosen."""
        if not self.is_given:
            raise OracleError(
                "name the implementation: end with -- COMMAND, or give --exec; "
                "odds-oracle init writes an adapter"
            )
        if self.template is None:
            return Adapter(self.command, self.timeout)
        if len(set(ops)) != 1:
            raise OracleError("--exec needs exactly one --op: the operation that the command is")
        return Command(
            self.template,
            built_in_operations()[ops[0]],
            inputs,
            timeout=self.timeout,
            unit=self.unit,
            reject_status=self.reject_status,
        )

    def arguments(self, ops: Sequence[str]) -> list[str]:
        """How to name it again."""
        words = ["--timeout", f"{self.timeout:g}"] * (self.timeout != _TIMEOUT)
        if self.template is None:
            return [*words, "--", *self.command]
        words += ["--unit", self.unit] * (self.unit != _UNIT)
        words += ["--reject-status", str(self.reject_status)] * (
            self.reject_status != _REJECT_STATUS
        )
        return [*words, "--op", ops[0], "--exec", self.template]
