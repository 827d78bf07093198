"""What a bet returns per unit staked, in any game."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial

from oracle._rules.fields import Values
from oracle._rules.play import Play
from oracle._tables.model import Column, Table, in_full, percent

PRECISE_DIGITS = 9
precise = partial(percent, digits=PRECISE_DIGITS)


def return_at(play: Play, bet: Values, stake: Fraction) -> Fraction:
    """Under an ideal draw, after the payout's cap and rounding."""
    paid = (chance * play.paid(prize, stake, bet).value for chance, prize in play.prizes(bet))
    return sum(paid, Fraction(0)) / stake - play.further_stakes(bet)


def at_stakes(
    table: Table, play: Play, bets: Sequence[Values], stakes: Sequence[Fraction]
) -> Table:
    """The table, which has a row for each bet, with a row for each bet and stake."""
    if not stakes:
        return table
    rows = [
        (*row, stake, return_at(play, bet, stake))
        for row, bet in zip(table.rows, bets, strict=True)
        for stake in stakes
    ]
    added = [
        Column("stake", "Stake", in_full),
        Column("return_at_stake", "Return at stake", percent),
    ]
    note = "The return at a stake includes the payout's cap and rounding."
    return replace(table, columns=[*table.columns, *added], rows=rows, notes=[*table.notes, note])
