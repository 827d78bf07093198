"""`table mines`."""

from pathlib import Path

import click

from oracle._cli.tabling import plot_option, print_table, table_options
from oracle._cli.terminal import spec_of
from oracle._core.numbers import read_amount, read_share
from oracle._games.mines import fields
from oracle._games.mines.prices import all_cells
from oracle._games.mines.tables import cells_table
from oracle._operations import published
from oracle._specs.model import Spec


@click.command()
@table_options("mines")
@click.option("--mines", help="By default, every mine count.")
@click.option("--picks", help="By default, every depth.")
@click.option("--tiles", help="By default, the spec's first board.")
@click.option("--rtp", help="Such as 99% or 0.99; by default, the spec's.")
@click.option("--stake", help="By default, the first that the spec publishes.")
@plot_option
def mines(reference: str, form: str, plot: Path | None, **given: str | None) -> None:
    """Survival, multiplier and payout at each depth."""
    spec = spec_of(reference, "mines")
    read = {
        "tiles": fields.tiles_field(spec).read(spec, given["tiles"] or spec.boards[0], {}),
        "mines": 1,
    }
    cells = all_cells(read["tiles"])
    for field in (fields.MINES, fields.PICKS):
        if given[field.name] is not None:
            read[field.name] = field.read(spec, given[field.name], read)
            cells = [cell for cell in cells if getattr(cell, field.name) == read[field.name]]
    stake = published.stakes(spec)[0] if given["stake"] is None else given["stake"]
    rtp = read_share(given["rtp"] or spec.rtp, "rtp")
    result = cells_table(spec, cells, rtp, read_amount(stake, "stake"))
    if plot:
        from oracle._games.mines.plots import plot_mines

        plot_mines(result, plot)
    print_table(result, form, spec)


def table_command(_: Spec) -> click.Command:
    return mines
