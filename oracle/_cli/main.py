"""The `odds-oracle` command: finds the subcommand, and turns errors into messages."""

import errno
import io
import os
import signal
import sys
from importlib import import_module
from typing import Any

import click

from oracle._cli.terminal import USAGE, note, warn
from oracle._core.errors import OracleError
from oracle._specs.load import reporting_warnings

# Each lives in the module of its name, which is imported only when it is run.
_COMMANDS = (
    "check",
    "init",
    "fuzz",
    "verify",
    "audit",
    "table",
    "par",
    "verifier",
    "specs",
    "diff",
    "generate",
    "serve",
    "faults",
    "witness",
)
_REPORTING = ("check", "audit", "par")
_INTERRUPTED = 130
_STOPPING = ("SIGTERM", "SIGHUP", "SIGBREAK")


class _Commands(click.Group):
    """The subcommands, whose errors become messages and exit statuses."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"oracle._cli.{cmd_name}"), cmd_name)
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, command, words = super().resolve_command(ctx, args)
        if command and name in _REPORTING and not ctx.resilient_parsing:
            from oracle._cli.earlier_reports import withdraw_earlier_reports

            withdraw_earlier_reports(command, words)
        return name, command, words

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with reporting_warnings(warn):
                return super().invoke(ctx)
        except KeyboardInterrupt:
            note("interrupted")
            sys.exit(_INTERRUPTED)
        except OracleError as error:
            note(f"error: {error}")
        except OSError as error:
            _report(error)
        sys.exit(USAGE)


def _report(error: OSError) -> None:
    is_windows_pipe = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    if isinstance(error, BrokenPipeError) or is_windows_pipe:
        # The reader has left, as `head` does. This keeps Python from complaining at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    else:
        note(f"error: {error.filename}: {error.strerror}" if error.filename else f"error: {error}")


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="odds-oracle")
def cli() -> None:
    """An exact test oracle for provably-fair casino games and gacha banners.

    Exit status: 0 all is right; 1 a mismatch; 2 bad usage, bad input or nothing tested.
    """


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A file or a pipe gets the same bytes on every system, whatever its code page.
            if not stream.isatty():
                stream.reconfigure(encoding="utf-8", newline="\n")
            stream.reconfigure(errors="backslashreplace")
    # Being told to stop unwinds as Ctrl-C does, so children are killed and drafts removed.
    for number in signal.Signals:
        if number.name in _STOPPING and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, signal.default_int_handler)
    # On Windows, click would expand ~, $ and * in arguments, and so change a seed.
    cli(prog_name="odds-oracle", windows_expand_args=False)
