"""Values that a bet records twice, which must agree whatever the game's rules are."""

from contextlib import suppress
from fractions import Fraction
from itertools import combinations
from typing import Any, NamedTuple

from oracle._audit.bet import Bet, shown
from oracle._audit.precision import Precision, is_noise
from oracle._audit.values import Numbers, currency_in, is_blank
from oracle._core.errors import InvalidInput
from oracle._core.numbers import decimal_text, places_of

REPEATS = "again"
"""The cell that holds a row's list of Repeat."""
_EXACT_TEXTS = ("server_seed", "client_seed")
_FEWEST_PLACES = 2
_FLOAT32_STEP = Fraction(1, 2**22)
"""A 32-bit float, and then its shortest spelling, stray by less than this share."""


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
    fewer, more = sorted(places_of(each) or 0 for each in values)
    # Money is kept to cents or finer, so 0.01 may stand for 0.0125; but 0.1 never does for 0.12.
    step = Fraction(1, 10 ** max(_FEWEST_PLACES, fewer))
    is_shortened = fewer < more and all(values) and abs(values[0] - values[1]) < step
    return is_shortened or is_noise(values[0], values[1])


def compare_product(bet: Bet, numbers: Numbers, precision: dict[str, Precision]) -> None:
    """Holds the payout to the stake times the recorded multiplier, at the precision of both."""
    cells, names = bet.cells, ("stake", "multiplier", "payout")
    if any(is_blank(cells.get(name)) for name in names):
        return
    stake, multiplier, paid = (numbers.amount(cells[name], name) for name in names)
    of_multiplier, of_payout = (precision.get(name, Precision(2)) for name in names[1:])
    owed = stake * multiplier
    if abs(paid - owed) > owed * _FLOAT32_STEP + stake * _step(of_multiplier) + _step(of_payout):
        hint = f"the stake times the recorded multiplier, {shown(cells['multiplier'])}"
        bet.mismatch("payout", cells["payout"], decimal_text(owed), hint, owed)


def _step(precision: Precision) -> Fraction | int:
    return 0 if precision.places is None else Fraction(1, 10**precision.places)


def compare_currencies(bet: Bet) -> None:
    """A sign and a code may name one currency, so only two signs or two codes can differ."""
    cells = bet.cells
    written = {n: currency_in(c) for n in ("stake", "payout") if type(c := cells.get(n)) is str}
    named = {"currency": cells.get("currency")} | written
    units = {n: unit.strip() for n, unit in named.items() if type(unit) is str and unit.strip()}
    for (first, a), (second, b) in combinations(units.items(), 2):
        are_alike = len(a) == len(b) == 1 or (a.isalpha() and b.isalpha() and len(a) == len(b) > 2)
        if are_alike and a.isalpha() == b.isalpha() and a.lower() != b.lower():
            bet.mismatch("currency", b, a, f"{first} and {second} name two currencies")
            return
