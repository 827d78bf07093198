"""Survival, multipliers and payouts."""

from dataclasses import dataclass
from fractions import Fraction
from math import comb

from oracle._core.errors import InvalidInput
from oracle._games.mines.rules import MinesSpec
from oracle._operations.money import Money, finish


@dataclass(frozen=True)
class Cell:
    """A cash-out point: `picks` safe tiles opened on a board with `mines` mines."""

    tiles: int
    mines: int
    picks: int


def all_cells(tiles: int) -> list[Cell]:
    return [Cell(tiles, m, picks) for m in range(1, tiles) for picks in range(1, tiles - m + 1)]


def survival(cell: Cell) -> Fraction:
    return Fraction(comb(cell.tiles - cell.mines, cell.picks), comb(cell.tiles, cell.picks))


def multiplier(spec: MinesSpec, cell: Cell, rtp: Fraction) -> Money:
    return finish(spec.multiplier, rtp * _before_edge(spec, cell))


def payout(spec: MinesSpec, cell: Cell, rtp: Fraction, stake: Fraction) -> Money:
    priced = multiplier(spec, cell, rtp)
    factor = priced.value if spec.pays_rounded_multiplier else priced.unrounded
    return finish(spec.payout, stake * factor)


def _before_edge(spec: MinesSpec, cell: Cell) -> Fraction:
    if not (spec.chance_rounding or spec.running_rounding):
        return 1 / survival(cell)
    running = Fraction(1)
    for left in range(cell.tiles, cell.tiles - cell.picks, -1):
        chance = Fraction(left - cell.mines, left)
        if spec.chance_rounding:
            chance = spec.chance_rounding(chance)
        if chance == 0:
            raise InvalidInput(f"{spec.id} rounds the chance of surviving a pick to 0")
        running /= chance
        if spec.running_rounding:
            running = spec.running_rounding(running)
    return running
