"""How many words give each index: the true odds of one pick."""

import math
from collections import Counter
from collections.abc import Callable, Collection
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, pairwise

from oracle._core.arithmetics import FRACTIONS
from oracle._core.errors import InvalidInput
from oracle._core.formula import Formula, Step, Term
from oracle._rules.draws.picker import REMAINDER, SCALE, Picker, WordSource
from oracle._rules.draws.urn import Urn

_MOST_LISTED = 1 << 16
_WHOLE_DOUBLES = 1 << 53
_ENDS_IN_A_TABLE = 500
_MOST_TRIES = 300_000
"""How often an exact index is worked out to count a spec's words."""
_DOUBLES_ARE_QUICKER = 5
_UNSEEN = Fraction(1, 10**35)
"""A relative change of a chance that none of its 30 published digits can show."""

Below = Callable[[int], int]
"""How many accepted words give a value below this one."""
_Index = Callable[[int], Fraction | int]
_Compiler = Callable[[Term], Callable[[int], Fraction]]


class Uncountable(InvalidInput):
    """The true odds are not known. The message says why."""


def first_where(holds: Callable[[int], bool], stop: int) -> int:
    """The least number below `stop` from which on `holds` is true; else `stop`."""
    low = 0
    while low < stop:  # bisect takes no range this long on every platform
        middle = (low + stop) // 2
        low, stop = (low, middle) if holds(middle) else (middle + 1, stop)
    return low


def why_uncountable(picker: Picker) -> str | None:
    """Why counting words would not give the true odds; None where it would."""
    if picker.sorting and picker.sorting.rotates:
        return "the keys of a sort are rotations of one digest, so they are not independent"
    if reason := picker.cut.why_not_uniform:
        return reason
    if picker.sorting:
        return "the keys of a sort can tie, which favours the starting order"
    if picker.is_slow_to_count:
        return "the index takes too long to count for so many different numbers of candidates"
    return None


def is_slow_to_count(picker: Picker, sizes: Collection[int]) -> bool:
    """Whether counting the words for each of these n would take more than a few seconds."""
    if picker.index is None or picker.usual_index:
        return False
    is_exact = not (picker.is_binary64 or picker.rounding)
    if moves_one_way(picker.index.term):
        is_searched = picker.rounding or (picker.is_binary64 and picker.span > _WHOLE_DOUBLES)
        ends = sum(min(n, _ENDS_IN_A_TABLE) for n in sizes)
        tries = ends * (picker.span.bit_length() if is_searched else 2)
    else:
        is_listed = picker.span <= _MOST_LISTED and picker.index.term != REMAINDER
        tries = len(sizes) * picker.span if is_listed else 0
    return tries > _MOST_TRIES * (1 if is_exact or picker.rounding else _DOUBLES_ARE_QUICKER)


@lru_cache(maxsize=4096)
def require_independent_steps(picker: Picker, urn: Urn) -> None:
    """Raises if a step is too likely to skip all its digest's words, and take another step's."""
    has_own_digests = picker.words in (WordSource.PER_STEP, WordSource.PER_SLOT)
    steps = picker.steps(urn)
    if not has_own_digests or steps == 1:
        return
    skipped = 1 - Fraction(min(map(picker.limit, picker.sizes(urn))), 1 << picker.bits)
    if skipped**picker.cut.per_digest * steps * urn.size > _UNSEEN:
        reason = "a step that skips all its digest's words goes on to the digest of another step"
        raise Uncountable(why_uncountable(picker) or reason)


def words_below(picker: Picker, n: int) -> Below:
    """The count of words as a measure of chance, which it is only where they are uniform."""
    if reason := why_uncountable(picker):
        raise Uncountable(reason)
    return listed_below(picker, n)


@lru_cache(maxsize=1024)
def listed_below(picker: Picker, n: int) -> Below:
    """The count of words, however likely each of them is."""
    limit, bits = picker.limit(n), picker.bits
    if picker.usual_index is SCALE:
        return lambda value: min(-(-(value << bits) // n), limit)
    if picker.usual_index is REMAINDER:
        return lambda value: limit // n * value + min(limit % n, value)
    if not picker.modulo:
        return values_below(picker, n, limit)
    # The accepted words go through all the values of w so many times, and then through some.
    cycles, rest = divmod(limit, picker.modulo)
    whole = values_below(picker, n, picker.modulo)
    if not rest:
        return lambda value: cycles * whole(value)
    part = values_below(picker, n, rest)
    return lambda value: cycles * whole(value) + part(value)


def weights(picker: Picker, n: int) -> list[int]:
    """How many accepted words give each index."""
    below = map(words_below(picker, n), range(n + 1))
    return [later - earlier for earlier, later in pairwise(below)]


def chances(picker: Picker, n: int) -> tuple[Fraction, ...]:
    """The true chance of each index."""
    return tuple(Fraction(weight, picker.limit(n)) for weight in weights(picker, n))


def values_below(picker: Picker, n: int, size: int) -> Below:
    """The count of the values of w below `size`, each taken once."""
    assert picker.index
    is_exact_anyway = picker.index.term == REMAINDER and picker.span <= _WHOLE_DOUBLES
    if not picker.rounding and (is_exact_anyway or not picker.is_binary64):
        return _exactly_below(picker, picker.index, n, size)

    def index(w: int) -> int:
        return picker.unchecked_index(w, n)

    # No rounding, to a double or to decimals, ever reverses an order.
    if _keeps_order(_without_u(picker.index.term, picker.span), _compiler(picker, n), size):
        return _searched(index, n, size, int)
    return _listed(picker.index, index, n, size, int)


def _compiler(picker: Picker, n: int) -> _Compiler:
    """What makes a part of the index an exact function of w."""
    constants = {"n": Fraction(n), "W": Fraction(1 << picker.bits)}

    def compiled(term: Term) -> Callable[[int], Fraction]:
        value = Formula("", term).compile(FRACTIONS, ["w"], constants)
        return lambda w: value((Fraction(w),))

    return compiled


def _exactly_below(picker: Picker, formula: Formula, n: int, size: int) -> Below:
    """The formula is split at its innermost %: a closed form up to there, and a search after."""
    compiled, rest = _compiler(picker, n), _without_u(formula.term, picker.span)
    below: Below = int
    inner = _innermost_remainder(rest) if Formula("", rest).parts().count("w") == 1 else None
    if inner and (line := _as_line(inner.operands[0], compiled)):
        modulus = compiled(inner.operands[1])(0)
        if modulus.denominator == 1 and modulus > 0:
            below, size = _residues_below(*line, size, int(modulus)), int(modulus)
            rest = _replaced(rest, inner)

    if rest == "w":
        return lambda value: below(min(value, size))
    if not _keeps_order(rest, compiled, size):
        return _listed(formula, compiled(rest), n, size, below)
    if straight := _as_line(rest, compiled):
        slope, start = straight
        return lambda value: below(min(max(math.ceil((value - start) / slope), 0), size))
    return _searched(compiled(rest), n, size, below)


def _searched(index: _Index, n: int, size: int, below: Below) -> Below:
    """For an index that only rises, or only falls."""
    if index(0) > index(size - 1):
        return lambda value: below(size) - below(first_where(lambda x: index(x) < value, size))

    def rising(value: int) -> int:
        even = -(-value * size // n)  # most indexes step up just where an even scale would
        if 0 < even < size and index(even - 1) < value <= index(even):
            return below(even)
        return below(first_where(lambda x: index(x) >= value, size))

    return rising


def _listed(formula: Formula, index: _Index, n: int, size: int, below: Below) -> Below:
    if max(size, n) > _MOST_LISTED:
        raise Uncountable(f"the index {formula.text} is too irregular to count its words")
    counts: Counter[Fraction | int] = Counter()
    for x in range(size):
        counts[index(x)] += below(x + 1) - below(x)
    return [0, *accumulate(counts[value] for value in range(n))].__getitem__


def moves_one_way(term: Term) -> bool:
    """Whether the term only rises or only falls, wherever it is continuous."""
    parts = Formula("", term).parts()
    return "%" not in parts and parts.count("w") + parts.count("u") == 1


def _keeps_order(term: Term, compiled: _Compiler, size: int) -> bool:
    """Whether the term only rises, or only falls, for w below `size`."""

    def has_pole(part: Term) -> bool:
        if not isinstance(part, Step):
            return False
        if any(map(has_pole, part.operands)):
            return True
        if part.operator != "/" or not _has_word(part.operands[1]):
            return False
        divisor = compiled(part.operands[1])
        return divisor(0) * divisor(size - 1) <= 0

    return moves_one_way(term) and not has_pole(term)


def _without_u(term: Term, span: int) -> Term:
    if isinstance(term, Step):
        return Step(term.operator, tuple(_without_u(each, span) for each in term.operands))
    return Step("/", ("w", Fraction(span))) if term == "u" else term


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


def _as_line(term: Term, compiled: _Compiler) -> tuple[Fraction, Fraction] | None:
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
