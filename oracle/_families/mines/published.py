"""The cash-outs and RTPs that a Mines spec publishes."""

from fractions import Fraction

from oracle._core.numbers import read_share
from oracle._families.draws.allowance import affordable, evenly
from oracle._rules.mines import prices
from oracle._rules.mines.prices import CashOut, all_cells
from oracle._rules.mines.spec import MinesSpec
from oracle._specs import published

WHOLE_BOARD = 25
_SAMPLE_EVERY = 23
_MOST_CELLS = 2_400
_MOST_PRICED_FOR_TIES = 16_000
_PICKS_IN_A_PRICE = 6
"""A price that is built pick by pick takes the work of a plain one for so many picks."""


def published_rtps(spec: MinesSpec) -> list[Fraction]:
    """The spec's own RTP first. Only a spec that lists others itself publishes them."""
    own = [entry for entry in published.section(spec)["rtps"] if entry.file == spec.document.file]
    return list(dict.fromkeys([spec.rtp, *published.fitting(spec, own, read_share)]))


def published_cells(spec: MinesSpec, tiles: int) -> list[CashOut]:
    """Every cell of a small board; the ends, the ties and a sample of a larger one."""
    cells = all_cells(tiles)
    return cells if tiles <= WHOLE_BOARD else _kept(spec, cells, may_tie=cells)


def cells_for_cases(spec: MinesSpec, tiles: int) -> list[CashOut]:
    """The published cells or, where the boards are many or slow to price, some of them."""
    cells, boards = all_cells(tiles), len(spec.boards)
    if tiles <= WHOLE_BOARD:
        return cells

    def work_of(cell: CashOut) -> int:
        return 1 + (cell.picks // _PICKS_IN_A_PRICE if spec.money.per_pick else 0)

    may_tie = affordable(cells, work_of, _MOST_PRICED_FOR_TIES // boards)
    return evenly(_kept(spec, cells, may_tie), _MOST_CELLS // boards)


def is_sampled(cell: CashOut) -> bool:
    return (5 * cell.mines + cell.picks) % _SAMPLE_EVERY == 0


def _kept(spec: MinesSpec, cells: list[CashOut], may_tie: list[CashOut]) -> list[CashOut]:
    stake, priced = published.stakes(spec)[0], set(may_tie)

    def is_tie(cell: CashOut) -> bool:
        paid = prices.payout(spec, cell, spec.rtp, stake)
        return paid.is_tie or prices.multiplier(spec, cell, spec.rtp).is_tie

    def is_kept(cell: CashOut) -> bool:
        at_end = cell.mines == 1 or cell.picks in (1, cell.tiles - cell.mines)
        return at_end or is_sampled(cell) or (cell in priced and is_tie(cell))

    return list(filter(is_kept, cells))
