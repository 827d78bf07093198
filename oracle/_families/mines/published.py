"""The cash-outs and RTPs that a Mines spec publishes."""

from fractions import Fraction

from oracle._core.numbers import read_share
from oracle._rules.mines import prices
from oracle._rules.mines.prices import CashOut, all_cells
from oracle._rules.mines.spec import MinesSpec
from oracle._specs import published

WHOLE_BOARD = 25
_SAMPLE_EVERY = 23


def published_rtps(spec: MinesSpec) -> list[Fraction]:
    """The spec's own RTP first. Only a spec that lists others itself publishes them."""
    own = [entry for entry in published.section(spec)["rtps"] if entry.file == spec.document.file]
    return list(dict.fromkeys([spec.rtp, *published.fitting(spec, own, read_share)]))


def published_cells(spec: MinesSpec, tiles: int) -> list[CashOut]:
    """Every cell of a small board; the ends, the ties and a sample of a larger one."""

    def is_kept(cell: CashOut) -> bool:
        at_end = cell.mines == 1 or cell.picks in (1, tiles - cell.mines)
        return at_end or is_sampled(cell) or _is_tie(spec, cell)

    return [cell for cell in all_cells(tiles) if tiles <= WHOLE_BOARD or is_kept(cell)]


def is_sampled(cell: CashOut) -> bool:
    return (5 * cell.mines + cell.picks) % _SAMPLE_EVERY == 0


def _is_tie(spec: MinesSpec, cell: CashOut) -> bool:
    paid = prices.payout(spec, cell, spec.rtp, published.stakes(spec)[0])
    return paid.is_tie or prices.multiplier(spec, cell, spec.rtp).is_tie
