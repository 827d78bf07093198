"""Values that a bet records twice, which must agree whatever the game's rules are."""

from contextlib import suppress
from fractions import Fraction
from typing import Any, NamedTuple

from oracle._audit.bet import Bet, shown
from oracle._audit.precision import is_noise
from oracle._audit.values import Numbers, is_blank
from oracle._core.errors import InvalidInput
from oracle._core.numbers import places_of

REPEATS = "again"
"""The cell that holds a row's list of Repeat."""
_EXACT_TEXTS = ("server_seed", "client_seed")
_FEWEST_PLACES = 2


class Repeat(NamedTuple):
    """A second record of a field's value, spelt as the field's own cell is."""

    field: str
    path: str
    cell: Any


def compare_repeats(bet: Bet, numbers: Numbers) -> None:
    for name, path, again in bet.cells[REPEATS]:
        cell = bet.cells.get(name)
        if cell == again or is_blank(cell) or is_blank(again) or bet.is_wrong_in(name):
            continue
        is_same = name not in _EXACT_TEXTS and _agree(cell, again, numbers)
        if is_same is None:
            bet.cannot_check(name, f"{path} cannot be compared with it")
        elif not is_same:
            bet.mismatch(name, cell, shown(again), f"as {path} has it")


def _agree(cell: Any, again: Any, numbers: Numbers) -> bool | None:
    """None if the two are not of one kind. Either may be the other to fewer places."""
    if isinstance(cell, list) and isinstance(again, list):
        if len(cell) != len(again):
            return False
        return sorted(map(str, cell)) == sorted(map(str, again)) or all(
            _agree(a, b, numbers) for a, b in zip(cell, again, strict=True)
        )
    if isinstance(cell, dict | list) or isinstance(again, dict | list):
        return None
    texts = str(cell).strip().casefold(), str(again).strip().casefold()
    if texts[0] == texts[1]:
        return True
    values = []
    for each in (cell, again):
        with suppress(InvalidInput):
            values.append(numbers.fraction(str(each), "value"))
    if len(values) < 2:
        return None if values else False
    places = max(_FEWEST_PLACES, min(places_of(each) or 0 for each in values))
    is_shortened = all(values) and abs(values[0] - values[1]) < Fraction(1, 10**places)
    return is_shortened or is_noise(values[0], values[1])
