"""The options by which `check` and `fuzz` reach an implementation."""

import math
import shutil
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import click

from oracle._cli.terminal import F
from oracle._core.errors import OracleError
from oracle._harness.limits.limit import Limit
from oracle._harness.limits.read import read_limit
from oracle._harness.transport.adapter import Adapter
from oracle._harness.transport.command import UNITS, ExecCommand
from oracle._harness.transport.protocol import Implementation
from oracle._specs.lineage import YAML_SUFFIXES
from oracle._specs.load import built_in_paths
from oracle._vectors.model import Case

_TIMEOUT = 10.0
_UNIT = "ones"
_REJECT_STATUS = 2


def _seconds(_: click.Context, __: click.Parameter, value: float) -> float:
    if not 0 < value < math.inf:
        raise click.BadParameter("it must be a number of seconds above 0")
    return value


def limit_option(kind: str, name: str, metavar: str, help: str) -> Callable[[F], F]:
    def read(_: click.Context, __: click.Parameter, texts: Sequence[str]) -> list[Limit]:
        try:
            return [read_limit(kind, text) for text in texts]
        except OracleError as error:
            raise click.BadParameter(str(error)) from None

    help += " It can be repeated, and the cases that it excuses count as not tested."
    return click.option(name, kind, multiple=True, metavar=metavar, callback=read, help=help)


def limit_arguments(limits: Sequence[Limit]) -> list[str]:
    return [word for limit in limits for word in (f"--{limit.kind}", limit.text)]


def implementation_options(command: F) -> F:
    options: list[Callable[[F], F]] = [
        click.option(
            "--op", "ops", multiple=True, help="Run only this operation. It can be repeated."
        ),
        click.option(
            "--timeout",
            type=float,
            default=_TIMEOUT,
            callback=_seconds,
            metavar="SECONDS",
            help=f"Wait this long for a reply. The default is {_TIMEOUT:g}.",
        ),
        click.option(
            "--exec",
            "template",
            metavar="TEMPLATE",
            help="Instead of an adapter, run this once for each case, without a shell, with "
            "{server_seed} and the other inputs filled in. It needs one --op.",
        ),
        click.option(
            "--unit",
            type=click.Choice(list(UNITS), case_sensitive=False),
            default=_UNIT,
            help="Read what --exec prints in this unit. With hundredths, 186 means 1.86.",
        ),
        click.option(
            "--reject-status",
            type=click.IntRange(1, 255),
            default=_REJECT_STATUS,
            metavar="N",
            help=f"This exit status of --exec rejects the input. The default is {_REJECT_STATUS}.",
        ),
        limit_option(
            "domain",
            "--domain",
            "CONDITION",
            "Leave out the inputs for which this does not hold, as in 'nonce < 2^53', 'rtp = 99%', "
            "'server_seed.length = 64' or 'client_seed ~ [a-z0-9]+'.",
        ),
        limit_option(
            "tolerance",
            "--tolerance",
            "SIZE",
            "Let an approximate answer be this far off, as in '1e-8' or "
            "'gacha.cdf: 2e-9 absolute'.",
        ),
        click.argument("command", nargs=-1, metavar="[-- COMMAND...]"),
    ]
    for option in reversed(options):
        command = option(command)
    return command


def _is_spec_not_program(word: str) -> bool:
    is_id = word.lower() in built_in_paths() and not shutil.which(word)
    return is_id or word.lower().endswith(YAML_SUFFIXES)


@dataclass(frozen=True)
class Program:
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
        if self.command and _is_spec_not_program(self.command[0]):
            raise OracleError(
                f"{self.command[0]} stands where the command belongs; give each spec its own "
                "--spec, and quote a pattern so that the shell leaves it alone"
            )

    @property
    def is_given(self) -> bool:
        return bool(self.command) or self.template is not None

    def open(self, ops: Sequence[str], cases: Sequence[Case]) -> Implementation:
        """The implementation, not yet started. `cases` include those of the operations chosen."""
        if not self.is_given:
            raise OracleError(
                "name the implementation: end with -- COMMAND, or give --exec; "
                "odds-oracle init writes an adapter"
            )
        if self.template is None:
            return Adapter(self.command, self.timeout)
        if len(set(ops)) != 1:
            raise OracleError("--exec needs exactly one --op: the operation that the command is")
        return ExecCommand(
            self.template,
            [case for case in cases if case.op == ops[0] and case.reject is None],
            timeout=self.timeout,
            unit=self.unit,
            reject_status=self.reject_status,
        )

    def arguments(self, ops: Sequence[str]) -> list[str]:
        """The arguments that name it in another command."""
        words = [] if self.timeout == _TIMEOUT else ["--timeout", f"{self.timeout:g}"]
        if self.template is None:
            return [*words, "--", *self.command]
        if self.unit != _UNIT:
            words += ["--unit", self.unit]
        if self.reject_status != _REJECT_STATUS:
            words += ["--reject-status", str(self.reject_status)]
        return [*words, "--op", ops[0], "--exec", self.template]
