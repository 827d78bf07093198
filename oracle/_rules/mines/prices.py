"""Survival, multipliers and payouts."""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import comb

from oracle._core.errors import InvalidInput
from oracle._rules.mines.spec import MinesSpec
from oracle._rules.money import Money, finish

_MAX_RUNNING_BITS = 8_000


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


@lru_cache(maxsize=1 << 12)
def multiplier(spec: MinesSpec, cell: Cell, rtp: Fraction) -> Money:
    fair = _before_edge(spec, cell, rtp)
    if spec.formulas is None:
        return finish(spec.multiplier, rtp * fair)
    numbers = {**vars(cell), "rtp": rtp, "fair": fair}
    return finish(
        spec.multiplier, spec.formulas.amount("multiplier", numbers, spec.multiplier.round)
    )


def payout(spec: MinesSpec, cell: Cell, rtp: Fraction, stake: Fraction) -> Money:
    priced = multiplier(spec, cell, rtp)
    factor = priced.value if spec.pays_rounded_multiplier else priced.unrounded
    if spec.formulas is None:
        return finish(spec.payout, stake * factor)
    numbers = {**vars(cell), "rtp": rtp}
    if not spec.pays_rounded_multiplier:  # scaling it for its rounding may have moved it
        fair = {"fair": _before_edge(spec, cell, rtp)}
        factor = finish(
            spec.multiplier, spec.formulas.amount("multiplier", numbers | fair, None)
        ).unrounded
    numbers |= {"stake": stake, "multiplier": factor}
    return finish(spec.payout, spec.formulas.amount("payout", numbers, spec.payout.round))


def _before_edge(spec: MinesSpec, cell: Cell, rtp: Fraction) -> Fraction:
    own, numbers = spec.formulas, {**vars(cell), "rtp": rtp}
    if not (spec.chance_rounding or spec.running_rounding or (own and own.per_pick)):
        return 1 / survival(cell)
    running = own.value(own.start, numbers) if own else Fraction(1)
    for left in range(cell.tiles, cell.tiles - cell.picks, -1):
        chance = Fraction(left - cell.mines, left)
        if spec.chance_rounding:
            chance = spec.chance_rounding(chance)
        if chance == 0:
            raise InvalidInput(f"{spec.id} rounds the chance of surviving a pick to 0")
        if own and own.per_pick:
            step = {"running": running, "safe": left - cell.mines, "left": left, "chance": chance}
            running = own.value(own.per_pick, numbers | step)
            if max(abs(running.numerator), running.denominator).bit_length() > _MAX_RUNNING_BITS:
                raise InvalidInput(f"{own.per_pick.text} grows without bound from pick to pick")
        else:
            running /= chance
        if spec.running_rounding:
            running = spec.running_rounding(running)
    return running
