"""Bets on a shared round that the player cashed out by hand, before their target."""

from fractions import Fraction
from functools import cache

from oracle._audit.bet import Bet
from oracle._audit.precision import Precision
from oracle._audit.reading.columns import plain_format
from oracle._audit.reading.paths import plain_name
from oracle._audit.reading.plain import Cells
from oracle._audit.repeats import compare_product
from oracle._audit.values import Numbers, is_blank
from oracle._core.numbers import decimal_text

UNTOLD = "it won less than its target, and nothing says whether it was cashed out by hand"
_FLOAT32_STEP = Fraction(1, 2**22)


@cache
def _words(key: str) -> set[str]:
    return {plain_name(word.text()) for word in plain_format()[key]}


def is_by_hand(cells: Cells) -> bool:
    return _has_ending(cells, "by_hand")


def _has_ending(cells: Cells, key: str) -> bool:
    """A plain file's `result` column, which is taken for outcomes, may hold the endings."""
    cell = cells.get("ending", cells.get("outcome"))
    return type(cell) is str and not cell[:1].isdigit() and plain_name(cell) in _words(key)


def may_be_by_hand(bet: Bet, numbers: Numbers, places: int) -> bool:
    """Whether a row records a win below its target, which its round and its ending allow."""
    cells = bet.cells
    if not bet.outcomes or is_blank(cells.get("multiplier")):
        return False
    won = numbers.amount(cells["multiplier"], "multiplier")
    is_point = won * 10**places in bet.outcomes and not _is_paid(cells, numbers)
    return not is_point and could_cash_out_at(won, bet, numbers, places)


def could_cash_out_at(won: Fraction, bet: Bet, numbers: Numbers, places: int) -> bool:
    cells = bet.cells
    if won < 1 or is_blank(cells.get("target")) or _has_ending(cells, "not_by_hand"):
        return False
    target = numbers.amount(cells["target"], "target")
    return won < min(target, Fraction(bet.outcomes[-1] + 1, 10**places))


def _is_paid(cells: Cells, numbers: Numbers) -> bool:
    return not is_blank(cells.get("payout")) and numbers.amount(cells["payout"], "payout") > 0


def check_cash_out(
    bet: Bet, numbers: Numbers, places: int, precision: dict[str, Precision], *, is_told: bool
) -> None:
    """Its multiplier is from 1 up to the point and the target, and need not be on their grid."""
    cells = bet.cells
    stake, paid, multiplier, target = (
        None if is_blank(cells.get(name)) else numbers.amount(cells[name], name)
        for name in ("stake", "payout", "multiplier", "target")
    )
    name, slack = "multiplier", Fraction(0)
    if multiplier is not None:
        compare_product(bet, numbers, precision)
    elif stake and paid is not None:
        name, multiplier, kept = "payout", paid / stake, precision["payout"].places
        slack = slack if kept is None else 1 / (stake * 10**kept)
    else:
        return bet.cannot_check(name, "it is not known where it was cashed out")
    slack += multiplier * _FLOAT32_STEP
    unit = stake if name == "payout" and stake else 1
    # The point is cut, so the curve went on for up to one step beyond it.
    point = Fraction(bet.outcomes[-1], 10**places) if bet.outcomes else None
    if multiplier + slack < 1:
        bet.mismatch(name, cells[name], f"at least {decimal_text(Fraction(unit))}", "a cash-out")
    elif target is not None and multiplier - slack > target:
        bet.mismatch(name, cells[name], f"at most {decimal_text(target * unit)}", "by its target")
    elif point is None:
        bet.cannot_check(name, "no outcome")
    elif multiplier - slack >= point + Fraction(1, 10**places):
        hint = "the round had crashed before that cash-out"
        bet.mismatch(name, cells[name], f"at most {decimal_text(point * unit)}", hint)
    elif is_told:
        bet.right(name)
        if name != "payout" and None not in (stake, paid) and not bet.is_wrong_in("payout"):
            bet.right("payout")
