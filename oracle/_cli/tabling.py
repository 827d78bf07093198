"""What every game's `table` command shares."""

from collections.abc import Callable
from pathlib import Path

import click

from oracle._cli.terminal import F, only_one, spec_option
from oracle._core.errors import require_extra
from oracle._core.files import PLOT, guard_outputs
from oracle._tables.model import Table
from oracle._tables.render import RENDERERS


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


def table_options(game: str) -> Callable[[F], F]:
    """--spec as `reference`, and --format as `form`."""
    return lambda command: spec_option(game)(_format_option(command))


def print_table(table: Table, form: str) -> None:
    click.echo(RENDERERS[form](table), nl=False)
