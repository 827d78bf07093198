"""What uneven picks do to a draw without replacement."""

import math
from fractions import Fraction
from functools import lru_cache

from oracle._core.rounding import Rounding
from oracle._rules.draws.counting import (
    Uncountable,
    chances,
    require_independent_steps,
    weights,
    why_uncountable,
)
from oracle._rules.draws.picker import Picker, Selection
from oracle._rules.draws.urn import Urn

_KEPT_DIGITS = 60
MOST_FOLLOWED = 5 * 10**9


@lru_cache(maxsize=256)
def unevenness(picker: Picker, urn: Urn) -> tuple[Fraction, Fraction]:
    """Every event's true chance lies between its ideal chance times the first and the second."""
    require_independent_steps(picker, urn)
    rows = urn.rows or 1
    if picker.selection is Selection.REDRAW:  # a pick's chance is its weight over those left
        least, most = _extremes(picker, urn.size)
        if not least:
            raise Uncountable("the index never picks some candidates")
        ratio = Fraction(least, most) ** (urn.count * rows)
        return _shortened(ratio, 1 / ratio)
    sizes = picker.sizes(urn)
    words = math.prod(map(picker.limit, sizes))
    low, high = (math.prod(_extremes(picker, n)[end] * n for n in sizes) for end in (0, 1))
    return _shortened(Fraction(low, words) ** rows, Fraction(high, words) ** rows)


def _shortened(low: Fraction, high: Fraction) -> tuple[Fraction, Fraction]:
    """The bounds, rounded outwards if they are so long that every sum of them would be slow."""
    if max(low.denominator, high.denominator) < 10 ** (4 * _KEPT_DIGITS):
        return low, high
    down, up = (Rounding(mode, digits=_KEPT_DIGITS) for mode in ("floor", "ceiling"))
    return down(low), up(high)


@lru_cache(maxsize=4096)
def _extremes(picker: Picker, n: int) -> tuple[int, int]:
    """The fewest words that give an index, and the most."""
    counts = weights(picker, n)
    return min(counts), max(counts)


@lru_cache(maxsize=256)
def chance_of_being_picked(picker: Picker, urn: Urn) -> list[Fraction]:
    """For each candidate, exactly, in one row."""
    if not picker.repeats and unevenness(picker, urn)[0] == 1:
        return [Fraction(urn.count, urn.size)] * urn.size
    match picker.selection:
        case Selection.REPEAT:
            require_independent_steps(picker, urn)
            steps = [chances(picker, n) for n in urn.ranges]
            missed = ((1 - step[at] for step in steps if at < len(step)) for at in range(urn.size))
            return [1 - math.prod(each, start=Fraction(1)) for each in missed]
        case Selection.REDRAW:
            raise Uncountable(
                "an uneven draw that draws repeats again cannot be followed slot by slot"
            )
        case Selection.SORT:
            raise Uncountable(why_uncountable(picker))
        case Selection.REMOVE | Selection.SWAP_FROM_START | Selection.SWAP_FROM_END:
            return _followed_back(picker, urn)


def work_of_following(picker: Picker, urn: Urn) -> int:
    """The slots, times the steps, times the length of their counts in bits."""
    return urn.size * len(picker.sizes(urn)) ** 2 * picker.bits


def _followed_back(picker: Picker, urn: Urn) -> list[Fraction]:
    """Works back from the last step, counting the runs of words that get each slot picked."""
    if work_of_following(picker, urn) > MOST_FOLLOWED:
        raise Uncountable("the counts of so many words have too many digits to work with")
    picked, runs = [int(slot < urn.count) for slot in range(urn.size)], 1
    for step, n in reversed(list(enumerate(picker.sizes(urn)))):
        counts, words = weights(picker, n), picker.limit(n)
        after, picked = picked, [ways * words for ways in picked]
        if picker.selection is Selection.REMOVE:
            picked[step:] = _before_removal(after[step:], counts)
        elif picker.selection is Selection.SWAP_FROM_START:
            picked[step:] = _before_swap(after[step:], counts, 0)
        else:
            picked[:n] = _before_swap(after[:n], counts, n - 1)
        runs *= words
    return [Fraction(ways, runs) for ways in picked]


def _before_removal(after: list[int], counts: list[int]) -> list[int]:
    """The entry taken goes to the front, and those before it move one slot on."""
    before, earlier, words = [], 0, sum(counts)
    for slot, count in enumerate(counts):
        later = words - earlier - count
        moved = after[slot + 1] * later if later else 0
        before.append(after[0] * count + after[slot] * earlier + moved)
        earlier += count
    return before


def _before_swap(after: list[int], counts: list[int], pivot: int) -> list[int]:
    pairs, words = list(zip(counts, after, strict=True)), sum(counts)
    before = [count * after[pivot] + (words - count) * own for count, own in pairs]
    before[pivot] = sum(count * own for count, own in pairs)
    return before
