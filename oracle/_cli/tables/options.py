"""What every game's `table` command shares."""

from collections.abc import Callable
from fractions import Fraction
from pathlib import Path

import click

from oracle._cli.terminal import F, note, only_one, spec_option
from oracle._core.errors import InvalidInput, require_extra
from oracle._core.files import PLOT, guard_outputs
from oracle._core.numbers import read_amount
from oracle._rules.spec import Spec
from oracle._tables.model import Table
from oracle._tables.render import RENDERERS


def read_stake(value: str) -> Fraction:
    if not (stake := read_amount(value, "stake")):
        raise InvalidInput("a stake of 0 has no return; give one above 0")
    return stake


def _plot_path(ctx: click.Context, option: click.Parameter, paths: tuple[Path, ...]) -> Path | None:
    path: Path | None = only_one(ctx, option, paths)
    if path:
        if path.suffix.lower() not in (".png", ".svg"):
            raise click.BadParameter("the file must end in .png or .svg")
        require_extra("plot", "matplotlib", "--plot")
        guard_outputs([(path, PLOT)], inputs=[])
    return path


_format_option = click.option(
    "--format",
    "form",
    type=click.Choice(list(RENDERERS), case_sensitive=False),
    multiple=True,
    callback=lambda *given: only_one(*given) or "text",
    help="Text and Markdown are rounded for reading; CSV and JSON carry every digit.",
)
plot_option = click.option(
    "--plot",
    type=click.Path(dir_okay=False, path_type=Path),
    multiple=True,
    callback=_plot_path,
    help="Also draw the table in this PNG or SVG file.",
)
stakes_option = click.option(
    "--stake",
    "stakes",
    multiple=True,
    callback=lambda _, __, values: [read_stake(value) for value in values],
    help="Show the return at this stake, after the payout is rounded. It can be repeated.",
)


def table_options(game: str) -> Callable[[F], F]:
    """--spec as `reference`, and --format as `form`."""
    return lambda command: spec_option(game)(_format_option(command))


def print_table(table: Table, form: str, *specs: Spec) -> None:
    """`specs` are those whose assumptions it rests on. A CSV has no place for them."""
    table = table.resting_on(*specs)
    click.echo(RENDERERS[form](table), nl=False)
    for line in table.footnotes if form == "csv" else ():
        note(line)
