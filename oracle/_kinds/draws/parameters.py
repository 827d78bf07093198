"""The constants of a declared draw, as wrong answers suggest them."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction

from oracle._core.errors import InvalidInput, counted
from oracle._core.numbers import input_text, places_of
from oracle._diagnosis import constants
from oracle._diagnosis.constants import Clues, choices, entry_at, number, solved, value_at
from oracle._diagnosis.observation import Observation
from oracle._diagnosis.suspects import Path, Suspect
from oracle._kinds.draws.pay.chance import ChancePay
from oracle._kinds.draws.pay.table import TablePay
from oracle._kinds.draws.picker import WITHOUT_REPLACEMENT
from oracle._kinds.money import parameters as money
from oracle._kinds.money.parameters import is_tie
from oracle._kinds.source import parameters as source
from oracle._operations.operation import operation_named

__all__ = ["is_tie", "parameters", "picking"]

_MOST_CELL_PLACES = 4
_MOST_CELLS_WORDED = 4
_WEIGHT_OF_A_CELL = 0.6


def parameters(clues: Clues) -> Iterator[Suspect]:
    pay = clues.spec.pay
    yield from picking(clues, "draw")
    yield from _candidates(clues)
    if clues.is_seeded or pay is None:
        return
    yield from money.parameters(clues, with_multiplier=True)
    if isinstance(pay, ChancePay) and not pay.is_fixed:
        yield from solved(clues, clues.share(("pay", "rtp")), pay.rtp)
        yield from constants.borrowed(clues, ("pay", "rtp"), ("pay", "out_of"))
        if "ties" in pay.keys:
            yield from choices(clues, ("pay", "ties"), ("win", "lose"))
    elif clues.op in ("multiplier", "payout"):
        yield from _cells(clues, pay)


def picking(clues: Clues, section: str) -> Iterator[Suspect]:
    """How seeds become picks, where `section` holds the picker's keys."""
    yield from source.parameters(clues)
    if not clues.is_seeded or clues.op in ("commit", "digest", "previous"):
        return
    yield from choices(clues, (section, "words"), ("stream", "per-step"))
    yield from choices(clues, (section, "index"), ("floor(w * n / W)", "w % n"))
    yield from constants.borrowed(clues, (section, "accept_below"))
    if not clues.spec.picker.repeats:
        yield from choices(clues, (section, "selection"), WITHOUT_REPLACEMENT)


def _candidates(clues: Clues) -> Iterator[Suspect]:
    """One candidate more or fewer, such as a roll below 10,000 for one below 10,001."""
    if size := value_at(clues.spec, ("draw", "below")):
        yield from choices(clues, ("draw", "below"), (str(size - 1), str(size + 1)))


def _cells(clues: Clues, pay: TablePay) -> Iterator[Suspect]:
    """One suspect for all the cells whose answers agree on another multiplier."""
    rival, base = clues.rival, clues.rival.base
    votes: dict[tuple[Path, str], Counter[Fraction]] = {}
    for seen in clues.seen:
        if not rival.agrees(seen) and (read := _read_cell(clues, pay, seen)):
            votes.setdefault(read[0], Counter())[read[1]] += 1
    earlier = next((each for each in clues.hypothesis if each.name == "pay.table"), None)
    if not votes or earlier:
        return
    found = {cell: input_text(count.most_common(1)[0][0]) for cell, count in votes.items()}
    worded = [
        f"{value} for {entry_at(base, path).plain() or 'the rest'} at {where}"
        for (path, where), value in list(found.items())[:_MOST_CELLS_WORDED]
    ]
    more = len(found) - len(worded)
    cause = f"The paytable has {'; '.join(worded)}"
    cause += f"; and {counted(more, 'other cell')} that differ." if more else "."
    settings: dict[Path, str | None] = {path: value for (path, _), value in found.items()}
    weight = _WEIGHT_OF_A_CELL * (len(found) + 1)
    yield Suspect("parameter", "pay.table", cause, constants.FIX, weight, settings=settings)


def _read_cell(
    clues: Clues, pay: TablePay, seen: Observation
) -> tuple[tuple[Path, str], Fraction] | None:
    """((the cell's place in the spec, and in words), the multiplier that the answer implies)."""
    spec, given = clues.spec, number(seen.output)
    with suppress(InvalidInput, ZeroDivisionError, ValueError):
        bet = operation_named(spec, seen.case.op).read(spec, seen.case.input)
        if given is None or given < 0:
            return None
        value = constants.to_digits(given / bet.get("stake", 1), 12)
        key, row = pay.key(bet["outcome"], bet), pay.row(bet)
        levels = [str(len(bet[n]) if isinstance(bet[n], tuple) else bet[n]) for n in pay.by]
        path: Path = ("pay", "table", *levels)
        is_list = isinstance(entry_at(spec, path).value, list)
        label = str(pay.label(key)).lower()
        where = ", ".join(map(" ".join, [*zip(pay.by, levels, strict=True), (pay.of, label)]))
        if (places_of(value) or 0) <= _MOST_CELL_PLACES and value != row.get(key):
            return ((*path, list(row).index(key) if is_list else label), where), value
    return None
