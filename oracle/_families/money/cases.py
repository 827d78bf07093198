"""Stakes that put a payout on a rounding boundary, at a cap, or at the ends of what is usual."""

import math
from collections.abc import Iterator
from fractions import Fraction

from oracle._rules.money import Amount

_NEAR_PLACES = (4, 10)


def awkward_stakes(rule: Amount, factor: Fraction) -> Iterator[tuple[Fraction, str]]:
    """(stake, flag) pairs for a payout of stake × factor."""
    yield Fraction(0), "small-amount"
    yield Fraction(1, 10**8), "small-amount"
    yield Fraction(123_456_789_012, 100), "large-amount"
    if rule.round:
        places = rule.round.places_for(factor)
        unit = Fraction(10) ** -places
        boundary = (factor // unit + Fraction(rule.round.mode.startswith("half"), 2)) * unit
        # Stakes that give an exact tie, above an odd and above an even unit.
        twos = factor.numerator & -factor.numerator
        for odd in (1, 3):
            yield odd * unit / 2 * factor.denominator / twos, "near-tie"
        for extra in _NEAR_PLACES:
            grid = unit / 10**extra / 10 ** len(str(math.floor(factor)))
            yield from ((stake, "near-tie") for stake in _around(boundary / factor, grid))
    if rule.min is not None:
        yield from ((stake, "cap") for stake in _around(rule.min / factor, Fraction(1, 10**8)))
    if rule.max is not None:
        yield from ((stake, "cap") for stake in _around(rule.max / factor, Fraction(1, 100)))
        yield Fraction(math.ceil(10 * rule.max / factor)), "cap"


def _around(value: Fraction, grid: Fraction) -> list[Fraction]:
    """The nearest stakes on the grid below, at and above the value."""
    steps = range(math.ceil(value / grid) - 1, math.floor(value / grid) + 2)
    return [step * grid for step in steps if step > 0]
