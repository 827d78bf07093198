"""What every game's `table` command shares."""

from collections.abc import Callable
from fractions import Fraction
from pathlib import Path

import click

from oracle._cli.terminal import F, note, only_one, spec_option
from oracle._core.errors import InvalidInput, OracleError, require_extra
from oracle._core.files import PLOT, guard_outputs
from oracle._core.numbers import read_amount
from oracle._rules.spec import Spec
from oracle._tables.model import Table
from oracle._tables.render import RENDERERS

HELD_TABLES = "oracle.tables"
"""Where a run for several specs keeps each table and its format, in the context's `meta`."""
HELD_PLOT = "oracle.plot"
"""Where such a run keeps the function that draws one plot of them all."""


class NoPrices(OracleError):
    """A table of prices was asked of a spec that is for rounds only."""


def read_stake(value: str) -> Fraction:
    if not (stake := read_amount(value, "stake")):
        raise InvalidInput("a stake of 0 has no return; give one above 0")
    return stake


def _plot_path(ctx: click.Context, option: click.Parameter, paths: tuple[Path, ...]) -> Path | None:
    path: Path | None = only_one(ctx, option, paths)
    if path:
        if HELD_TABLES in ctx.meta and not ctx.params.get("one_plot"):
            hint = ", or add --one-plot" if "one_plot" in ctx.params else ""
            raise OracleError(
                f"a plot is of one spec, so give --plot a --spec that matches one{hint}"
            )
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
    """Prints a table with the assumptions of `specs`, which a CSV leaves to standard error."""
    table = table.resting_on(*specs)
    held = click.get_current_context().meta.get(HELD_TABLES)
    if held is not None:
        held.append((table, form))
        return
    click.echo(RENDERERS[form](table), nl=False)
    if form == "csv":
        for line in table.footnotes:
            note(line)
