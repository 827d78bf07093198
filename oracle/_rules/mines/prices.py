"""Survival, multipliers and payouts, which depend only on how many tiles were opened."""

from dataclasses import dataclass
from fractions import Fraction
from math import comb

from oracle._rules.fields import Values
from oracle._rules.mines.spec import MinesSpec
from oracle._rules.money import Money


@dataclass(frozen=True)
class CashOut:
    """A point at which a player can stop: `picks` safe tiles opened, on a board with `mines`."""

    tiles: int
    mines: int
    picks: int


def all_cells(tiles: int) -> list[CashOut]:
    return [CashOut(tiles, m, picks) for m in range(1, tiles) for picks in range(1, tiles - m + 1)]


def survival(cell: CashOut) -> Fraction:
    return Fraction(comb(cell.tiles - cell.mines, cell.picks), comb(cell.tiles, cell.picks))


def multiplier(spec: MinesSpec, cell: CashOut, rtp: Fraction) -> Money:
    (won,) = spec.pay.prices(bet_on(spec, cell, rtp)).values()
    return won


def payout(spec: MinesSpec, cell: CashOut, rtp: Fraction, stake: Fraction) -> Money:
    return spec.money.payout_of(stake, multiplier(spec, cell, rtp), {**vars(cell), "rtp": rtp})


def bet_on(spec: MinesSpec, cell: CashOut, rtp: Fraction) -> Values:
    opened = tuple(range(spec.first_tile, spec.first_tile + cell.picks))
    return {"tiles": cell.tiles, "mines": cell.mines, "picks": opened, "rtp": rtp}
