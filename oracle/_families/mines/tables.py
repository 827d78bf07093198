"""The Mines cash-out table."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import partial
from typing import Any

from oracle._core.errors import InvalidInput, counted
from oracle._core.numbers import input_text, one_in, places_of
from oracle._core.rounding import Rounding
from oracle._families.mines.published import published_cells, published_rtps
from oracle._rules.draws import bias
from oracle._rules.draws.counting import Uncountable
from oracle._rules.draws.picker import REDRAW
from oracle._rules.draws.urn import Urn
from oracle._rules.mines import prices
from oracle._rules.mines.prices import CashOut
from oracle._rules.mines.spec import MinesSpec
from oracle._rules.money import Money
from oracle._specs import published
from oracle._tables.model import (
    Column,
    Table,
    chance,
    grouped,
    in_full,
    percent,
    to_digits,
    to_places,
)
from oracle._tables.returns import precise

_NEGLIGIBLE = Fraction(1, 10**5)
_SAFETY = Fraction(11, 10)
"""Keeps a bound true when it is shown to two digits."""
_MOST_DESCRIBED = 5
_PERCENT = Rounding("half-up", places=4, digits=4)


def published_tables(spec: MinesSpec) -> Iterator[tuple[str, Table]]:
    for tiles in spec.boards:
        cells, stake = published_cells(spec, tiles), published.stakes(spec)[0]
        for rtp in published_rtps(spec):
            name = f"cells-{tiles}-tiles-rtp-{input_text(rtp * 100).replace('/', '-over-')}"
            yield name, cells_table(spec, cells, [rtp], [stake])


def cells_table(
    spec: MinesSpec, cells: Sequence[CashOut], rtps: Sequence[Fraction], stakes: Sequence[Fraction]
) -> Table:
    """A board, mine count, RTP or stake that all rows share is a parameter, not a column."""
    rows = [_row(spec, cell, rtp, stake) for cell in cells for rtp in rtps for stake in stakes]
    stake_places = max(places_of(stake) or 0 for stake in stakes)
    rounding = spec.payout.round
    places = max(stake_places, rounding.places or 2) if rounding else stake_places + 2
    columns = [
        Column("tiles", "Tiles"),
        Column("mines", "Mines"),
        Column("rtp", "RTP", lambda rtp: f"{in_full(rtp * 100)}%"),
        Column("stake", "Stake", in_full),
        Column("picks", "Safe picks"),
        Column("survival", "Survival", _percent),
        Column("bust_risk", "Bust risk", _percent),
        Column("fair_multiplier", "Fair mult.", _multiplier),
        Column("multiplier", "Est. mult.", _multiplier),
        Column("payout", "Cash-out payout", partial(_money, places=places)),
        Column("profit", "Profit", partial(to_places, places=places)),
        Column("expected_loss", "Expected loss per 100", partial(to_places, places=2)),
        Column("return_at_stake", "Return at stake", percent),
    ]
    shared = {at: rows[0][at] for at in range(4) if len({row[at] for row in rows}) == 1}
    same = {columns[at].key: value for at, value in shared.items()}
    notes = [
        "Expected loss is per 100 staked, after any cap and before the payout is rounded. The "
        "return at the stake includes that rounding.",
        *_bias_notes(spec, cells),
    ]
    return Table(
        spec.id,
        "cells",
        f"{spec.title}: {_described(same)}".removesuffix(": "),
        {
            key: value if isinstance(value, int) else input_text(value)
            for key, value in same.items()
        },
        [column for at, column in enumerate(columns) if at not in shared],
        [[value for at, value in enumerate(row) if at not in shared] for row in rows],
        notes,
    )


def tiles_table(spec: MinesSpec, cells: Sequence[CashOut]) -> Table:
    """The true chance that each tile is a mine, on each board of these cells."""
    try:
        uneven = [urn for urn in _boards(cells) if bias.unevenness(spec.picker, urn)[0] != 1]
        work = sum(bias.work_of_following(spec.picker, urn) for urn in uneven)
        if len(uneven) > 1 and work > bias.MOST_FOLLOWED:
            raise InvalidInput("so many boards take too long to count; choose some with --mines")
        chances = {urn: bias.chance_of_being_picked(spec.picker, urn) for urn in _boards(cells)}
    except Uncountable as reason:
        raise InvalidInput(f"the true chance of each tile is not known: {reason}") from None
    rows = [
        (urn.size, urn.count, tile, Fraction(urn.count, urn.size), true, 1 - true)
        for urn, of_tiles in chances.items()
        for tile, true in enumerate(of_tiles, spec.first_tile)
    ]
    columns = [
        Column("tiles", "Tiles"),
        Column("mines", "Mines"),
        Column("tile", "Tile"),
        Column("mine_chance", "Chance of a mine", chance),
        Column("true_mine_chance", "True chance of a mine", precise),
        Column("true_survival", "True survival", precise),
    ]
    notes = ["The true figures count the spec's words exactly; the others take an ideal draw."]
    return Table(spec.id, "tiles", f"{spec.title}: each tile", {}, columns, rows, notes)


def _row(spec: MinesSpec, cell: CashOut, rtp: Fraction, stake: Fraction) -> tuple[Any, ...]:
    survival = prices.survival(cell)
    priced, paid = prices.multiplier(spec, cell, rtp), prices.payout(spec, cell, rtp, stake)
    loss = 100 * (1 - survival * (paid.unrounded / stake if stake else priced.unrounded))
    money = priced, paid, paid.value - stake, loss, survival * paid.value / stake if stake else None
    odds = survival, 1 - survival, 1 / survival
    return cell.tiles, cell.mines, rtp, stake, cell.picks, *odds, *money


def _described(same: Mapping[str, Any]) -> str:
    board = [counted(same[key], key[:-1]) for key in ("mines", "tiles") if key in same]
    parts = [" on ".join(board)]
    parts += [f"RTP {in_full(same['rtp'] * 100)}%"] if "rtp" in same else []
    parts += [f"stake {in_full(same['stake'])}"] if "stake" in same else []
    return ", ".join(filter(None, parts))


def _boards(cells: Sequence[CashOut]) -> list[Urn]:
    return list(dict.fromkeys(Urn(cell.tiles, cell.mines) for cell in cells))


def _bias_notes(spec: MinesSpec, cells: Sequence[CashOut]) -> Iterator[str]:
    """The true odds of the draw. Of many boards, the first few stand for all."""
    boards = _boards(cells)
    try:
        spreads = [bias.unevenness(spec.picker, urn) for urn in boards]
    except Uncountable as reason:
        yield f"The true odds are missing: {reason}."
        return
    if (worst := max(max(1 - low, high - 1) for low, high in spreads)) == 0:
        yield "The spec's draw is exactly even, so these are also its true odds."
        return
    if worst < _NEGLIGIBLE:
        margin = one_in(worst * _SAFETY).replace(" in ", " part in ")
        yield (
            f"The spec's draw is very nearly even: each true chance is within {margin} of the "
            "one shown, and --by-tile gives each tile's."
        )
        return
    if spec.picker.selection == REDRAW:
        yield "The spec's draw is biased, and the rows take an even one."
        return
    yield "The spec's draw is biased, and the rows take an even one. --by-tile gives every tile."
    for urn in boards[:_MOST_DESCRIBED]:
        true = list(enumerate(bias.chance_of_being_picked(spec.picker, urn), spec.first_tile))
        least, *_, most = sorted(true, key=lambda pair: (pair[1], -pair[0]))
        yield (
            f"True odds with {_described({'mines': urn.count, 'tiles': urn.size})}: tile {most[0]} "
            f"is a mine in {percent(most[1], 5)} of rounds and tile {least[0]} in "
            f"{percent(least[1], 5)}, so one pick survives in {percent(1 - most[1], 5)} to "
            f"{percent(1 - least[1], 5)}."
        )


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
