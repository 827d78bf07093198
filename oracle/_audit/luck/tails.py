"""How far a sum of bets can stray from its mean, and which gains are too large to matter."""

import math

from oracle._audit.luck.wagers import ROUNDING, Term, floats_of

NEGLIGIBLE = 1e-4
"""What a tail or an error may be, before it is bounded and not computed."""
_MOST_LIMITS_TRIED = 12
_MOST_CUT_OFF = 5_000


def moments(terms: list[Term]) -> tuple[float, float, float]:
    """The sum's mean and variance, and the most that one bet can fall short of its mean."""
    mean = math.fsum(each.mean * stake * times for each, stake, times in terms)
    variance = math.fsum(each.variance * stake**2 * times for each, stake, times in terms)
    return mean, variance, max((each.mean * stake for each, stake, _ in terms), default=0.0)


def largest_that_matters(terms: list[Term], room: float) -> tuple[float, float]:
    """A gain that hardly ever leaves the sum within the room; and the chance that one still does.

    It would take the smaller gains to add up to far less than their mean.
    """
    largest, left_out = room, 0.0
    limit = min(room, max((each.top * stake for each, stake, _ in terms), default=0.0))
    mean, variance, down = moments(terms)
    for _ in range(_MOST_LIMITS_TRIED if terms else 0):
        limit *= 0.7
        cut_off = [
            (
                floats_of(
                    [(0.0, each.least), *((g * (g * s <= limit), c) for g, c in each.others)]
                ),
                s,
                n,
            )
            for each, s, n in terms
            if each.top * s > limit
        ]
        if len(cut_off) > _MOST_CUT_OFF:
            break
        before, after = moments([t for t in terms if t[0].top * t[1] > limit]), moments(cut_off)
        shortfall = mean * (1 - 4 * ROUNDING) - before[0] + after[0] + limit * (1 - ROUNDING) - room
        rest = variance * (1 + 4 * ROUNDING) - before[1]
        if (chance := tail(shortfall, rest + after[1], down)) > NEGLIGIBLE:
            break
        largest, left_out = limit, chance
    return largest, left_out


def without_larger_gains(every: list[Term], room: float) -> tuple[list[Term], float]:
    """The bets, given that none alone gains more than `room`; and the chance of that."""
    terms, in_reach = [], 1.0
    for each, stake, times in every:
        if each.top * stake > room:
            kept = [(0.0, each.least), *(pair for pair in each.others if pair[0] * stake <= room)]
            share = math.fsum(chance for _, chance in kept)
            each = floats_of([(gain, chance / share) for gain, chance in kept])
            in_reach *= share**times
        if each.others:
            terms.append((each, stake, times))
    return terms, in_reach


def tail(distance: float, variance: float, jump: float) -> float:
    """Bernstein's bound on a sum straying this far, where no term strays further than `jump`."""
    if distance <= 0:
        return 1.0
    return math.exp(-(distance**2) / (2 * variance + jump * distance * 2 / 3) * (1 - 1e-6))


def reach(variance: float, jump: float) -> float:
    """A distance at which `tail` is negligible."""
    exponent = -math.log(NEGLIGIBLE) * 1.001
    half = exponent * jump / 3
    return half + math.sqrt(half**2 + 2 * exponent * variance)


def reach_up(terms: list[Term], mean: float, variance: float) -> float:
    """A distance above the mean that is passed with negligible chance, by Chernoff's bound."""
    jump, exponent = max(each.top * stake for each, stake, _ in terms), -math.log(NEGLIGIBLE)
    distance = reach(variance, jump)
    if jump**2 > variance:  # Bernstein's bound is then loose
        rate = 6 / jump
        growth = math.fsum(
            times * math.log1p(sum([c * math.expm1(rate * stake * g) for g, c in each.others]))
            for each, stake, times in terms
        )
        distance = min(distance, (growth + exponent) / rate * (1 + 1e-9) - mean)
    return distance
