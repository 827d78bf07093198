"""`table mines`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from oracle._cli.tables.options import plot_option, print_table, table_options
from oracle._core.errors import OracleError
from oracle._core.numbers import read_amount, read_share
from oracle._families.mines.tables import cells_table, tiles_table
from oracle._rules.mines import fields
from oracle._rules.mines.prices import CashOut, all_cells
from oracle._rules.mines.spec import MinesSpec
from oracle._specs import published

MAX_ROWS = 200_000
_MOST_PICKS_ONE_BY_ONE = 200_000

Given = dict[str, tuple[str, ...]]


def table_command(spec: MinesSpec) -> click.Command:
    @click.command()
    @table_options("mines")
    @click.option("--mines", multiple=True, help="Show this mine count, not all of them.")
    @click.option("--picks", multiple=True, help="Show this number of safe picks, not all of them.")
    @click.option("--tiles", multiple=True, help="Show this board, not the spec's first.")
    @click.option("--rtp", multiple=True, help="Use this RTP, such as 99% or 0.99, not the spec's.")
    @click.option(
        "--stake", multiple=True, help="Use this stake, not the first that the spec publishes."
    )
    @click.option("--by-tile", is_flag=True, help="Show the true chance that each tile is a mine.")
    @plot_option
    def mines(form: str, plot: Path | None, by_tile: bool, **given: Any) -> None:
        """Show survival, multiplier and payout at each depth.

        --mines, --picks, --tiles, --rtp and --stake can be repeated, and give rows for each
        value.
        """
        cells = list(dict.fromkeys(_cells(spec, given)))
        rtps = [read_share(rtp, "rtp") for rtp in given["rtp"]] or [spec.rtp]
        stakes = [read_amount(each, "stake") for each in given["stake"]]
        stakes = stakes or published.stakes(spec)[:1]
        if len(cells) * len(rtps) * len(stakes) > MAX_ROWS:
            raise OracleError(f"a table has at most {MAX_ROWS:,} rows")
        picks = sum(cell.picks for cell in cells) * len(rtps)
        if spec.money.per_pick and not by_tile and picks > _MOST_PICKS_ONE_BY_ONE:
            raise OracleError(
                f"a table prices at most {_MOST_PICKS_ONE_BY_ONE:,} picks one by one, as "
                f"multiplier.per_pick asks, and this has {picks:,}; choose its rows with --mines"
            )
        if by_tile and (plot or given["picks"] or given["rtp"] or given["stake"]):
            raise OracleError("--by-tile takes only --tiles and --mines")
        result = tiles_table(spec, cells) if by_tile else cells_table(spec, cells, rtps, stakes)
        if plot:
            if not {"tiles", "rtp", "stake"} <= result.parameters.keys():
                raise OracleError("a plot is of one board, one RTP and one stake")
            from oracle._families.mines.plots import plot_mines

            plot_mines(result, plot)
        print_table(result, form, spec)

    return mines


def _cells(spec: MinesSpec, given: Given) -> Iterator[CashOut]:
    """Each value must fit the board, and each number of picks the fewest mines."""
    for board in given["tiles"] or spec.boards[:1]:
        read = {"tiles": fields.tiles_field(spec).read(spec, board, {})}
        counts = {fields.MINES.read(spec, count, read) for count in given["mines"]}
        read["mines"] = min(counts, default=1)
        depths = {fields.PICKS.read(spec, depth, read) for depth in given["picks"]}
        for cell in all_cells(read["tiles"]):
            if cell.mines in (counts or [cell.mines]) and cell.picks in (depths or [cell.picks]):
                yield cell
