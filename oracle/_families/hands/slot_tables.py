"""A slot's return by its parts, and what each cell of its paytable adds to that."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from oracle._core.numbers import fraction_text
from oracle._rules.fields import Values, read_fields
from oracle._rules.hands.slot import Slot
from oracle._rules.hands.slot_machine import SCATTER
from oracle._rules.hands.spec import HandSpec
from oracle._tables.model import Column, Table, chance, in_full, spelt, to_digits
from oracle._tables.returns import PRECISE_DIGITS, precise

_IDEAL = "Every stop is taken as equally likely."
_LONGEST_SHOWN = 60


def returns_table(spec: HandSpec, slot: Slot, bets: Sequence[Values]) -> Table:
    odds, rows = slot.odds, []
    for bet in bets:
        bought = read_fields(spec, slot.rtp_fields, bet, "the bet")["bought"]
        parts, variance = odds.parts(bought=bought), odds.variance_of_one_line(bought=bought)
        total = sum(parts, Fraction(0))
        rows.append((bought, total, *parts, variance, fraction_text(total)))
    columns = [
        Column("bought", "Bought", spelt, is_text=True),
        Column("return", "Return", precise),
        Column("lines", "Lines", precise),
        Column("scatters", "Scatters", precise),
        Column("free_spins", "Free spins", precise),
        Column("variance_of_one_line", "Variance, 1 line", _figure),
        Column("fraction", "As a fraction", _shortened, is_text=True),
    ]
    notes = [
        f"The return is per unit staked, before the payout's cap and rounding. {_IDEAL}",
        "The return is the same for any number of lines. The variance is exact, for a whole round "
        "in which only the first line is played.",
    ]
    if slot.machine.free_spins:
        notes.append(
            f"A spin awards free spins with a chance of {chance(odds.award_chance, 6)}, and their "
            f"mean number is then {_figure(odds.mean_free_spins)}."
        )
    return Table(spec.id, "returns", f"{spec.title}: returns", {}, columns, rows, notes)


def wins_table(spec: HandSpec, slot: Slot) -> Table:
    machine, order = slot.machine, list(slot.machine.line_pays)
    wins = sorted(slot.odds.win_chances.items(), key=lambda w: (order.index(w[0].symbol), w[0]))
    cells: list[tuple[Any, ...]] = [
        (win.symbol, win.length, win.is_helped, machine.line_pay(win), p) for win, p in wins
    ]
    cells += [
        (SCATTER, scatters, False, pay, p)
        for scatters, p in slot.odds.scatter_chances.items()
        if (pay := machine.scatter_pay(scatters))
    ]
    columns = [
        Column("symbol", "Symbol", is_text=True),
        Column("count", "Count"),
        Column("with_wild", "With a wild", spelt, is_text=True),
        Column("pays", "Pays", in_full),
        Column("chance", "Chance", precise),
        Column("return", "Return", precise),
    ]
    notes = [
        "These are the wins of one paid spin. A run's chance is that of any one line, and it pays "
        f"in line stakes; scatters pay in whole stakes. {_IDEAL}"
    ]
    rows = [(*cell, cell[-2] * cell[-1]) for cell in cells]
    return Table(spec.id, "wins", f"{spec.title}: what a spin can win", {}, columns, rows, notes)


def _figure(value: Fraction) -> str:
    return to_digits(value, PRECISE_DIGITS) if value else "0"


def _shortened(fraction: str) -> str:
    return fraction if len(fraction) <= _LONGEST_SHOWN else "see --format json"
