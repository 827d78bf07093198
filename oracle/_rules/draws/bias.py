"""What uneven picks do to a draw without replacement."""

import math
from fractions import Fraction
from functools import lru_cache

from oracle._rules.draws.counting import Uncountable, chances
from oracle._rules.draws.picker import REDRAW, Picker
from oracle._rules.draws.urn import Urn


@lru_cache(maxsize=256)
def unevenness(picker: Picker, urn: Urn) -> tuple[Fraction, Fraction]:
    """Every event's true chance lies between its ideal chance times the first and the second."""
    sizes = picker.sizes(urn)
    if picker.selection == REDRAW:  # a pick's chance is its weight over that of all those left
        ratio = min(chances(picker, urn.size)) / max(chances(picker, urn.size))
        if not ratio:
            raise Uncountable("the index never picks some candidates")
        return ratio ** (urn.count * (urn.rows or 1)), ratio ** -(urn.count * (urn.rows or 1))
    low, high = (math.prod(end(chances(picker, n)) * n for n in sizes) for end in (min, max))
    return Fraction(low) ** (urn.rows or 1), Fraction(high) ** (urn.rows or 1)


@lru_cache(maxsize=256)
def chance_of_being_picked(picker: Picker, urn: Urn) -> list[Fraction]:
    """For each candidate, exactly. It works back from the last step, following every slot."""
    if picker.selection == REDRAW:
        if unevenness(picker, urn)[0] < 1:
            raise Uncountable(
                "an uneven draw that draws repeats again cannot be followed slot by slot"
            )
        return [Fraction(urn.count, urn.size)] * urn.size
    picked = [Fraction(slot < urn.count) for slot in range(urn.size)]
    for step, n in reversed(list(enumerate(picker.sizes(urn)))):
        weights = chances(picker, n)
        if picker.selection == "remove":
            picked[step:] = _before_removal(picked[step:], weights)
        elif picker.selection == "swap-from-start":
            picked[step:] = _before_swap(picked[step:], weights, 0)
        else:
            picked[:n] = _before_swap(picked[:n], weights, n - 1)
    return picked


def _before_removal(after: list[Fraction], weights: tuple[Fraction, ...]) -> list[Fraction]:
    """The entry taken goes to the front, and those before it move one slot on."""
    before, earlier = [], Fraction(0)
    for slot, weight in enumerate(weights):
        later = 1 - earlier - weight
        moved = after[slot + 1] * later if later else 0
        before.append(after[0] * weight + after[slot] * earlier + moved)
        earlier += weight
    return before


def _before_swap(
    after: list[Fraction], weights: tuple[Fraction, ...], pivot: int
) -> list[Fraction]:
    pairs = list(zip(weights, after, strict=True))
    before = [weight * after[pivot] + (1 - weight) * own for weight, own in pairs]
    before[pivot] = sum((weight * own for weight, own in pairs), Fraction(0))
    return before
