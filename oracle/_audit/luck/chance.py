"""The chance of a total: by enumeration for few bets, and by inversion for more."""

import math
from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from operator import truediv

from oracle._audit.luck.polynomials import by_polynomials
from oracle._audit.luck.tails import (
    NEGLIGIBLE,
    largest_that_matters,
    moments,
    reach,
    reach_up,
    tail,
    without_larger_gains,
)
from oracle._audit.luck.wagers import ROUNDING, Bounds, Sum, Wager

_MOST_ENUMERATED_BETS = 400
_MOST_ENUMERATED_STEPS = 100_000


def chance_of_at_most(wagers: Sequence[Wager], total: Fraction, effort: int = 10**7) -> Bounds:
    """`effort` limits the prizes evaluated in all; where it runs out, the bounds are wider."""
    least = Sum()
    for prizes, stake, times in wagers:
        if prizes.amounts[0]:
            least.add_product(prizes.amounts[0], stake, times)
    room = total - least.value
    if room < 0:
        return 0.0, 0.0
    wagers = [each for each in wagers if each.stake and len(each.prizes.amounts) > 1]
    low, high = _enumerated(wagers, room) or _inverted(wagers, room, effort)
    steps = sum(times * (len(prizes.amounts) + 4) for prizes, _, times in wagers)
    error = ROUNDING * (steps + _MOST_ENUMERATED_STEPS * bool(wagers))
    # A product of many chances can underflow, and an upper bound of 0 would be false.
    return max(low * (1 - error), 0.0), min(high * (1 + error) + 1e-300, 1.0)


def _enumerated(wagers: Sequence[Wager], room: Fraction) -> Bounds | None:
    if sum(each.times for each in wagers) > _MOST_ENUMERATED_BETS:
        return None
    gains = [[gain * stake for gain in prizes.gains] for prizes, stake, _ in wagers]
    unit = math.lcm(*(gain.denominator for each in gains for gain in each))
    most, steps, chances = math.floor(room * unit), 0, {0: 1.0}
    for (prizes, _, times), each in zip(wagers, gains, strict=True):
        pairs = [(int(g * unit), float(c)) for g, c in zip(each, prizes.chances, strict=True)]
        for _ in range(times):
            steps += len(chances) * len(pairs)
            if steps > _MOST_ENUMERATED_STEPS:
                return None
            before, chances = chances, defaultdict(float)
            for gain, chance in pairs:
                for so_far, reached in before.items():
                    if so_far + gain <= most:
                        chances[so_far + gain] += reached * chance
    found = math.fsum(chances.values())
    return found, found


def _inverted(wagers: Sequence[Wager], room: Fraction, effort: int) -> Bounds:
    terms = [(p.floats, truediv(*stake.as_integer_ratio()), times) for p, stake, times in wagers]
    largest, left_out = largest_that_matters(terms, float(room) * (1 + ROUNDING))
    terms, in_reach = without_larger_gains(terms, largest)
    low, high = 1.0, 1.0
    if terms:
        mean, variance, down = moments(terms)
        cut = _between_totals(wagers, room, math.sqrt(variance) / 10**5)
        low, high = 0.0, tail(mean * (1 - ROUNDING) - cut * (1 + ROUNDING), variance, down)
        if high > NEGLIGIBLE:
            above, below = reach_up(terms, mean, variance), reach(variance, down)
            period = max(above + max(mean - cut, 0), below + max(cut - mean, 0))
            if cut - mean >= above:
                low = 1 - NEGLIGIBLE
            else:
                low, most = by_polynomials(terms, cut, mean, period, effort, in_reach)
                high = min(high, most)
    return low * in_reach, high * in_reach + left_out


def _between_totals(wagers: Sequence[Wager], room: Fraction, finest: float) -> float:
    """Where totals lie on a grid, a cut halfway between two of them is the easiest to resolve."""
    step = Fraction(0)
    for prizes, stake, _ in wagers:
        for gain in prizes.gains[1:]:
            a, b = step, gain * stake
            whole = math.gcd(a.numerator * b.denominator, b.numerator * a.denominator)
            step = Fraction(whole, a.denominator * b.denominator)
            if step < finest:
                return float(room)
    return float((room // step + Fraction(1, 2)) * step)
