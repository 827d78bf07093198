"""How many words give each index: the true odds of one pick."""

import math
from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate

from oracle._core.arithmetics import FRACTIONS
from oracle._core.errors import InvalidInput
from oracle._core.formula import Formula, Step, Term
from oracle._rules.draws.picker import Picker

_MOST_LISTED = 1 << 16

Below = Callable[[int], int]
"""How many accepted words give a value below this one."""


class Uncountable(InvalidInput):
    """The index formula is too irregular for its words to be counted."""


def first_where(holds: Callable[[int], bool], stop: int) -> int:
    """The least number below `stop` from which on `holds` is true; else `stop`."""
    low = 0
    while low < stop:  # bisect takes no range this long on every platform
        middle = (low + stop) // 2
        low, stop = (low, middle) if holds(middle) else (middle + 1, stop)
    return low


@lru_cache(maxsize=1024)
def words_below(picker: Picker, n: int) -> Below:
    """The formula is split at its innermost %: a closed form up to there, and a search after."""
    constants = {"n": Fraction(n), "W": Fraction(1 << picker.bits)}

    def compiled(term: Term) -> Callable[[int], Fraction]:
        value = Formula("", term).compile(FRACTIONS, ["w"], constants)
        return lambda w: value((Fraction(w),))

    rest, size = picker.index.term, picker.limit(n)
    below: Below = int
    inner = _innermost_remainder(rest) if picker.index.parts().count("w") == 1 else None
    if inner and (line := _as_line(inner.operands[0], compiled)):
        modulus = compiled(inner.operands[1])(0)
        if modulus.denominator == 1 and modulus > 0:
            below, size = _residues_below(*line, size, int(modulus)), int(modulus)
            rest = _replaced(rest, inner)

    index, parts = compiled(rest), Formula("", rest).parts()
    if rest == "w":
        return lambda value: below(min(value, size))
    if "%" not in parts and parts.count("w") == 1:
        if straight := _as_line(rest, compiled):
            slope, start = straight
            return lambda value: below(min(max(math.ceil((value - start) / slope), 0), size))
        if index(0) <= index(size - 1):
            return lambda value: below(first_where(lambda x: index(x) >= value, size))
        return lambda value: below(size) - below(first_where(lambda x: index(x) < value, size))
    if max(size, n) > _MOST_LISTED:
        raise Uncountable(f"the index {picker.index.text} is too irregular to count its words")
    weights: Counter[Fraction] = Counter()
    for x in range(size):
        weights[index(x)] += below(x + 1) - below(x)
    return [0, *accumulate(weights[Fraction(value)] for value in range(n))].__getitem__


@lru_cache(maxsize=1024)
def chances(picker: Picker, n: int) -> tuple[Fraction, ...]:
    """The true chance of each index."""
    below = list(map(words_below(picker, n), range(n + 1)))
    return tuple(Fraction(below[at + 1] - below[at], picker.limit(n)) for at in range(n))


def _has_word(term: Term) -> bool:
    return "w" in Formula("", term).parts()


def _innermost_remainder(term: Term) -> Step | None:
    if not isinstance(term, Step):
        return None
    deeper = (_innermost_remainder(each) for each in term.operands if _has_word(each))
    is_one = term.operator == "%" and _has_word(term.operands[0])
    return next(filter(None, deeper), term if is_one else None)


def _replaced(term: Term, inner: Step) -> Term:
    if term is inner or not isinstance(term, Step):
        return "w" if term is inner else term
    return Step(term.operator, tuple(_replaced(each, inner) for each in term.operands))


def _as_line(
    term: Term, compiled: Callable[[Term], Callable[[int], Fraction]]
) -> tuple[Fraction, Fraction] | None:
    """(slope, start) if the term is floor(slope × w + start), with a slope above 0."""
    is_floored = isinstance(term, Step) and term.operator == "floor"
    line = term.operands[0] if isinstance(term, Step) and is_floored else term
    if not _is_linear(line):
        return None
    start = compiled(line)(0)
    slope = compiled(line)(1) - start
    is_whole = is_floored or start.denominator == slope.denominator == 1
    return (slope, start) if slope > 0 and is_whole else None


def _is_linear(term: Term) -> bool:
    if not isinstance(term, Step) or not _has_word(term):
        return True
    divides_by_word = term.operator == "/" and _has_word(term.operands[1])
    is_plain = term.operator in ("+", "-", "*", "/") and not divides_by_word
    return is_plain and all(map(_is_linear, term.operands))


def _residues_below(slope: Fraction, start: Fraction, words: int, modulus: int) -> Below:
    """x mod m < r exactly when floor(x ÷ m) - floor((x - r) ÷ m) is 1."""
    unit = math.lcm(slope.denominator, start.denominator)

    def total(shift: int) -> int:
        return _floor_sum(words, modulus * unit, int(slope * unit), int((start - shift) * unit))

    whole = total(0)
    return lambda residue: whole - total(residue)


def _floor_sum(count: int, divisor: int, slope: int, start: int) -> int:
    """The sum of floor((slope × i + start) ÷ divisor) for i below `count`, as Euclid would."""
    total = 0
    while count:
        (whole_slope, slope), (whole_start, start) = divmod(slope, divisor), divmod(start, divisor)
        total += whole_slope * count * (count - 1) // 2 + whole_start * count
        count, start = divmod(slope * count + start, divisor)
        divisor, slope = slope, divisor
    return total
