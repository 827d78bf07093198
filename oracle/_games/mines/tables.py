"""The Mines cash-out table."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial

from oracle._core.numbers import input_text, places_of
from oracle._core.rounding import Rounding
from oracle._games.mines import prices
from oracle._games.mines.fields import published_cells, published_rtps
from oracle._games.mines.prices import Cell
from oracle._games.mines.rules import MinesSpec
from oracle._operations import published
from oracle._operations.money import Money
from oracle._tables.model import Column, Table, grouped, in_full, to_digits, to_places

_PERCENT = Rounding("half-up", places=4, digits=4)


def published_tables(spec: MinesSpec) -> Iterator[tuple[str, Table]]:
    for tiles in spec.boards:
        cells, stake = published_cells(spec, tiles), published.stakes(spec)[0]
        for rtp in published_rtps(spec):
            name = f"cells-{tiles}-tiles-rtp-{input_text(rtp * 100).replace('/', '-over-')}"
            yield name, cells_table(spec, cells, rtp, stake)


def cells_table(spec: MinesSpec, cells: Sequence[Cell], rtp: Fraction, stake: Fraction) -> Table:
    """The cells are of one board. With one mine count, that count is a parameter, not a column."""
    rows = []
    for cell in cells:
        survival = prices.survival(cell)
        priced, paid = prices.multiplier(spec, cell, rtp), prices.payout(spec, cell, rtp, stake)
        per_unit = paid.unrounded / stake if stake else priced.unrounded
        loss = 100 * (1 - survival * per_unit)
        odds = (survival, 1 - survival, 1 / survival)
        rows.append((cell.mines, cell.picks, *odds, priced, paid, paid.value - stake, loss))

    stake_places = places_of(stake) or 0
    rounding = spec.payout.round
    places = max(stake_places, rounding.places or 2) if rounding else stake_places + 2
    columns = [
        Column("mines", "Mines"),
        Column("picks", "Safe picks"),
        Column("survival", "Survival", _percent),
        Column("bust_risk", "Bust risk", _percent),
        Column("fair_multiplier", "Fair mult.", _multiplier),
        Column("multiplier", "Est. mult.", _multiplier),
        Column("payout", "Cash-out payout", partial(_money, places=places)),
        Column("profit", "Profit", partial(to_places, places=places)),
        Column("expected_loss", "Expected loss per 100", partial(to_places, places=2)),
    ]
    tiles, mines = cells[0].tiles, {cell.mines for cell in cells}
    parameters: dict[str, int | str] = {"tiles": tiles}
    board = f"{tiles} tiles"
    if len(mines) == 1:
        parameters["mines"] = count = mines.pop()
        board = f"{count} mine{'s' * (count > 1)} on {board}"
        columns, rows = columns[1:], [row[1:] for row in rows]  # type: ignore[misc]
    parameters |= {"rtp": input_text(rtp), "stake": input_text(stake)}
    title = f"{spec.title}: {board}, RTP {in_full(rtp * 100)}%, stake {in_full(stake)}"
    notes = ["Expected loss is per 100 staked, after any cap and before the payout is rounded."]
    return Table(spec.id, "cells", title, parameters, columns, rows, notes)


def _percent(value: Fraction) -> str:
    rounded = _PERCENT(value * 100)
    if rounded in (0, 100):  # no cell is certain
        return ">99.99%" if rounded else "<0.0001%"
    return f"{_PERCENT.text(value * 100)}%"


def _multiplier(value: Fraction | Money) -> str:
    if isinstance(value, Money) and value.rule.round:
        return f"{grouped(value.text)}x"
    return f"{to_digits(value.value if isinstance(value, Money) else value, 5)}x"


def _money(value: Money, places: int) -> str:
    return grouped(value.text) if value.rule.round else to_places(value.value, places)
