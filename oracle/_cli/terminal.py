"""What the commands share: exit statuses, messages and the progress bar."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import click

from oracle._core.errors import printable
from oracle._core.numbers import read_count
from oracle._specs.load import default_spec

F = TypeVar("F", bound=Callable[..., Any])

MISMATCH = 1
USAGE = 2

SPEC_HELP = (
    "A built-in id (see `odds-oracle specs`), the path of a YAML file, or a pattern for either, "
    "such as '*/stake' or 'specs/*.yaml'."
)


def spec_option(game: str) -> Callable[[F], F]:
    """--spec, for a command about one game."""

    def read(ctx: click.Context, option: click.Parameter, values: tuple[str, ...]) -> str:
        return only_one(ctx, option, values) or default_spec(game)

    return click.option(
        "--spec", "reference", multiple=True, callback=read, metavar="SPEC", help=SPEC_HELP
    )


def only_one(_: click.Context, __: click.Parameter, values: tuple[Any, ...]) -> Any:
    """An option's one value, if any. Keeping the last of two would answer another question."""
    if len(values) > 1:
        raise click.BadParameter("it can be given only once; run the command once for each value")
    return values[0] if values else None


def single_option(*names: str, **settings: Any) -> Callable[[F], F]:
    """An option that is None if absent, and an error if repeated."""
    return click.option(*names, multiple=True, callback=only_one, **settings)


def show_option(what: str) -> Callable[[F], F]:
    def read(_: click.Context, __: click.Parameter, value: str) -> int:
        return sys.maxsize if value.lower() == "all" else read_count(value, "--show")

    return click.option(
        "--show", default="20", callback=read, metavar="N|all", help=f"How many {what} to print."
    )


def say(line: str = "", colour: str | None = None) -> None:
    """One line of results, on standard output. Click drops the colour unless that is a terminal."""
    text = printable(line)
    click.echo(click.style(text, fg=colour) if colour and not os.environ.get("NO_COLOR") else text)


def note(message: str) -> None:
    """Prints a message on standard error. Later lines are indented, so none passes for another."""
    click.echo("\n  ".join(map(printable, message.split("\n"))), err=True)


def warn(message: str) -> None:
    """Prints a warning on standard error, unless this run has printed it already."""
    printed: set[str] = click.get_current_context().meta.setdefault("oracle.warnings", set())
    if message not in printed:
        printed.add(message)
        note(f"warning: {message}")


@contextmanager
def progress(description: str, total: int | None) -> Iterator[Callable[[int], None]]:
    """Yields `advance(steps)`. The bar and its estimate are drawn only on a terminal."""
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    with Progress(
        console=Console(stderr=True), transient=True, redirect_stdout=sys.stdout.isatty()
    ) as bar:
        task = bar.add_task(escape(printable(description)), total=total)
        yield lambda steps: bar.advance(task, steps)
