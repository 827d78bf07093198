"""The chance that a rival without the code's real fault would fit its answers so well.

Chances are given as logarithms to base 10, as a product of hundreds is too small for a double.
"""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from itertools import zip_longest
from typing import Any

from oracle._fitting.observation import Observation, number
from oracle._rules.compare import as_number

MOST_LUCK = 1e-3
"""A cause is stated only if all that was tried had, together, a smaller chance of such a fit."""
_NORMAL_QUANTILE = 3.1
"""Exceeded with the chance MOST_LUCK."""
_MOST_DIGITS = 30


def luck_of_hits(
    hits: Sequence[Observation],
    changed: int,
    wrong: Sequence[Observation],
    seen: Sequence[Observation],
    before: Callable[[Observation], Any],
) -> float:
    """The luck of a suspect that changes so many answers of one operation, and gives the `hits`.

    Without it, the answers `wrong` are missed and the predictions are those of `before`. Each hit
    needs two things: that the answer is a wrong one at all, and that it has the predicted value.
    """
    explained = set(hits)
    others = Counter(_flags(each) for each in seen if each not in explained)
    left = Counter(_flags(each) for each in wrong if each not in explained)
    repeats = Counter(map(_spelling, wrong))
    elsewhere = Counter(_spelling(each) for each in seen if each not in explained)
    labels = len({str(value) for each in seen for value in _flat(each.case.output)})
    luck = math.log10(math.comb(changed, len(hits)))
    for earlier, hit in enumerate(hits):
        # Whatever spoils other cases of its kind may have spoilt this one.
        by_kind = left[_flags(hit)] / max(others[_flags(hit)], 1)
        is_wrong = max((len(wrong) - earlier) / (len(seen) - earlier), by_kind)
        is_common = (repeats[_spelling(hit)] - 1) / len(wrong)
        # Among few values, even unrelated code is often right.
        by_guessing = min(is_wrong, 1 - 1 / max(labels, 2)) * _guessed(hit, before(hit), labels)
        chance = max(is_wrong * is_common, by_guessing)
        # Code may give one answer to nearly everything, rightly or not.
        luck += math.log10(max(chance, elsewhere[_spelling(hit)] / max(others.total(), 1)))
    return min(luck, 0)


def luck_of_a_set(failures: int, among: int, cases: int) -> float:
    """The luck of finding all the failures among so many of the cases, if they fell at random."""
    return sum(math.log10((among - k) / (cases - k)) for k in range(failures))


def luck_of_a_lead(lead: float) -> float:
    """The luck of false rules whose deviance is this much lower than that of the true ones.

    By Markov's inequality, their likelihood ratio reaches K with a chance of at most 1 / K.
    """
    return min(-lead / 2 / math.log(10), 0)


def is_beyond_luck(luck: float, tries: float, most: float = MOST_LUCK) -> bool:
    return luck + math.log10(max(tries, 1)) <= math.log10(most)


def is_good_fit(deviance: float, degrees: int) -> bool:
    """The G-test, with Wilson and Hilferty's approximation of the chi-squared quantile."""
    spread = 2 / (9 * degrees)
    return deviance <= degrees * (1 - spread + _NORMAL_QUANTILE * math.sqrt(spread)) ** 3


def _guessed(seen: Observation, before: Any, labels: int) -> float:
    """The chance that an error of this size lands on the very answer."""
    shape = seen.case.shape
    if seen.rejected or seen.case.reject is not None:
        return 1
    if shape.values == "hex":
        return 0.1**_MOST_DIGITS
    if shape.depth:
        rows = (_rows(each, shape.depth) for each in (seen.output, before))
        moved = sum(
            _moved(a, b, shape.any_order, labels) for a, b in zip_longest(*rows, fillvalue=[])
        )
        return math.pow(max(labels - 1, 1), -min(moved, _MOST_DIGITS))
    value, usual = number(seen.output), number(before)
    if shape.values not in ("number", "count") or value is None or usual is None or value == usual:
        return 1 / max(labels - 1, 1)
    written = as_number(seen.output) or Decimal(0)
    places = min(int(written.as_tuple().exponent), _last_place(before))
    width = Fraction(10) ** max(places, -_MOST_DIGITS)
    if tolerance := seen.case.tolerance:
        width = max(width, abs(value) * Fraction(tolerance.relative), Fraction(tolerance.absolute))
    digits = len(written.normalize().as_tuple().digits)
    return max(
        float(min(width / abs(value - usual) / 2, Fraction(1))), 0.1 ** min(digits, _MOST_DIGITS)
    )


def _rows(output: Any, depth: int) -> list[list[str]]:
    rows = output if depth > 1 and isinstance(output, list) else [output]
    return [[str(value).casefold() for value in _flat(row)] for row in rows]


def _moved(given: list[str], right: list[str], is_set: bool, labels: int) -> int:
    """How many values of a row had to be guessed."""
    if is_set:
        return min(len(set(given) - set(right)), max(labels - len(given), 1))
    return sum(a != b for a, b in zip_longest(given, right))


def _last_place(value: Any) -> int:
    return int((as_number(value) or Decimal(0)).as_tuple().exponent)


def _flat(output: Any) -> list[Any]:
    rows = output if isinstance(output, list | tuple) else [output]
    return [value for row in rows for value in (row if isinstance(row, list | tuple) else [row])]


def _flags(seen: Observation) -> tuple[str, ...]:
    return tuple(seen.case.flags)


@lru_cache(maxsize=10_000)
def _spelling(seen: Observation) -> str:
    if seen.rejected:
        return "rejected"
    value = as_number(seen.output) if seen.case.shape.values == "number" else None
    return str(seen.output if value is None else float(value))
