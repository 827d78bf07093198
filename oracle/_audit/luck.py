"""Certain bounds on the chance that independent bets pay no more than some total.

Few bets are enumerated. For more, the step function of "at most the total" is held between two
trigonometric polynomials (Vaaler, 1985), whose means follow from the bets' characteristic
functions. Both use floats, and widen their bounds by more than all rounding can add up to.
"""

import math
from cmath import rect
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from operator import truediv
from typing import NamedTuple, TypeAlias

Bounds: TypeAlias = tuple[float, float]

_ROUNDING = 2.0**-46
"""128 times a double's relative error: more than any one step below loses, sine included."""
_WANTED_WIDTH = 0.003
_NEGLIGIBLE = 1e-4
"""What a tail or a characteristic function may be, before it is bounded and not computed."""
_MOST_ENUMERATED_BETS = 400
_MOST_ENUMERATED_STEPS = 100_000
_FIRST_FREQUENCIES = 16
_BLOCK_TERMS = 16
_MOST_LIMITS_TRIED = 12
_MOST_CUT_OFF = 5_000


@dataclass(frozen=True, eq=False)
class Prizes:
    """What a bet can pay for each unit, least first, with chances that add up to 1."""

    amounts: tuple[Fraction, ...]
    chances: tuple[Fraction, ...]

    @classmethod
    def of(cls, pairs: Sequence[tuple[Fraction, Fraction]]) -> "Prizes":
        merged: dict[Fraction, Fraction] = defaultdict(Fraction)
        for amount, chance in pairs:
            merged[amount] += chance
        amounts = sorted(amount for amount, chance in merged.items() if chance)
        return cls(tuple(amounts), tuple(merged[amount] for amount in amounts))

    @cached_property
    def mean(self) -> Fraction:
        return sum(map(Fraction.__mul__, self.amounts, self.chances), Fraction(0))

    @cached_property
    def float_mean(self) -> float:
        return float(self.mean)

    @cached_property
    def gains(self) -> tuple[Fraction, ...]:
        """Each amount, above the least."""
        return tuple(amount - self.amounts[0] for amount in self.amounts)

    @cached_property
    def floats(self) -> "_Floats":
        return _floats(list(zip(map(float, self.gains), map(float, self.chances), strict=True)))


class Wager(NamedTuple):
    """A bet that was made several times: each pays `stake` times one of its prizes."""

    prizes: Prizes
    stake: Fraction
    times: int


class Bias(NamedTuple):
    """How far the chances under a spec's own draw can be from the ideal ones."""

    distance: float
    """The most by which the chance of any event differs."""
    least_ratio: float
    most_ratio: float

    @classmethod
    def of(cls, ideal: Sequence[Fraction], true: Sequence[tuple[Fraction, Fraction]]) -> "Bias":
        """From the chances of the prizes. What they leave over is the chance of a loss."""
        lows, highs = (sum((each[end] for each in true), Fraction(0)) for end in (0, 1))
        pairs = [*zip(ideal, true, strict=True)]
        if rest := 1 - sum(ideal, Fraction(0)):
            pairs.append((rest, (max(1 - highs, Fraction(0)), 1 - lows)))
        distance = sum(max(high - chance, chance - low) for chance, (low, high) in pairs)
        ratios = [float(end / chance) for chance, ends in pairs if chance for end in ends]
        if all(chance for chance, _ in pairs) and (rest or lows >= 1):
            return cls(float(distance / 2), min(ratios), max(ratios))
        return cls(float(distance), min(ratios), math.inf)


UNKNOWN_BIAS = Bias(1.0, 0.0, math.inf)


class _Floats(NamedTuple):
    least: float
    """The chance of gaining nothing."""
    others: list[tuple[float, float]]
    """(gain, chance)"""
    mean: float
    variance: float
    top: float
    skew: float
    """The mean of the cubed distance from the mean."""


_Term: TypeAlias = tuple[_Floats, float, int]


class _Block(NamedTuple):
    terms: list[_Term]
    work: int
    mean: float
    variance: float
    skew: float
    """The three moments are those of this block and all later ones together."""


def _floats(pairs: list[tuple[float, float]]) -> _Floats:
    mean = math.fsum(gain * chance for gain, chance in pairs)
    variance = math.fsum((gain - mean) ** 2 * chance for gain, chance in pairs)
    skew = math.fsum(abs(gain - mean) ** 3 * chance for gain, chance in pairs)
    return _Floats(pairs[0][1], pairs[1:], mean, variance, pairs[-1][0], skew)


class Sum:
    """An exact sum of many fractions, which is quick however many denominators they have."""

    def __init__(self) -> None:
        self._numerators: dict[int, int] = defaultdict(int)

    def add(self, value: Fraction) -> None:
        numerator, denominator = value.as_integer_ratio()
        self._numerators[denominator] += numerator

    def add_product(self, a: Fraction, b: Fraction, times: int) -> None:
        (p, q), (r, s) = a.as_integer_ratio(), b.as_integer_ratio()
        self._numerators[q * s] += p * r * times

    def absorb(self, other: "Sum") -> None:
        for denominator, numerator in other._numerators.items():
            self._numerators[denominator] += numerator

    @property
    def value(self) -> Fraction:
        common = math.lcm(*self._numerators)
        return Fraction(sum(n * (common // d) for d, n in self._numerators.items()), common)


def chance_of_at_most(wagers: Sequence[Wager], total: Fraction, effort: int = 10**7) -> Bounds:
    """`effort` limits the prizes evaluated in all; where it runs out, the bounds are wider."""
    least = Sum()
    for prizes, stake, times in wagers:
        least.add_product(prizes.amounts[0], stake, times)
    room = total - least.value
    if room < 0:
        return 0.0, 0.0
    wagers = [each for each in wagers if each.stake and len(each.prizes.amounts) > 1]
    low, high = _enumerated(wagers, room) or _inverted(wagers, room, effort)
    steps = sum(times * (len(prizes.amounts) + 4) for prizes, _, times in wagers)
    error = _ROUNDING * (steps + _MOST_ENUMERATED_STEPS * bool(wagers))
    # A product of many chances can underflow, and an upper bound of 0 would be false.
    return max(low * (1 - error), 0.0), min(high * (1 + error) + 1e-300, 1.0)


def allowing_for(biases: Sequence[tuple[Bias, int]], ideal: Bounds) -> Bounds:
    """Bounds that hold under the true draws as well, from each bias and its number of bets."""
    error = _ROUNDING * (sum(times for _, times in biases) + 1)
    distance = math.fsum(bias.distance * times for bias, times in biases) * (1 + error)
    shrink = math.prod(min(bias.least_ratio, 1.0) ** times for bias, times in biases)
    growth = math.fsum(max(bias.most_ratio - 1, 0.0) * times for bias, times in biases)
    low = max(ideal[0] - distance, ideal[0] * shrink)
    high = min(ideal[1] + distance, ideal[1] * math.exp(growth) if growth < 700 else 1)
    return low * (1 - error), min(high * (1 + error), 1.0)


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
    largest, left_out = _largest_that_matters(terms, float(room) * (1 + _ROUNDING))
    terms, in_reach = _without_larger_gains(terms, largest)
    low, high = 1.0, 1.0
    if terms:
        mean, variance, down = _moments(terms)
        cut = _between_totals(wagers, room, math.sqrt(variance) / 10**5)
        low, high = 0.0, _tail(mean * (1 - _ROUNDING) - cut * (1 + _ROUNDING), variance, down)
        if high > _NEGLIGIBLE:
            above, below = _reach_up(terms, mean, variance), _reach(variance, down)
            period = max(above + max(mean - cut, 0), below + max(cut - mean, 0))
            if cut - mean >= above:
                low = 1 - _NEGLIGIBLE
            else:
                low, most = _by_polynomials(terms, cut, mean, period, effort, in_reach)
                high = min(high, most)
    return low * in_reach, high * in_reach + left_out


def _moments(terms: list[_Term]) -> tuple[float, float, float]:
    """The sum's mean and variance, and the most that one bet can fall short of its mean."""
    mean = math.fsum(each.mean * stake * times for each, stake, times in terms)
    variance = math.fsum(each.variance * stake**2 * times for each, stake, times in terms)
    return mean, variance, max((each.mean * stake for each, stake, _ in terms), default=0.0)


def _largest_that_matters(terms: list[_Term], room: float) -> tuple[float, float]:
    """A gain that hardly ever leaves the sum within the room; and the chance that one still does.

    It would take the smaller gains to add up to far less than their mean.
    """
    largest, left_out = room, 0.0
    limit = min(room, max((each.top * stake for each, stake, _ in terms), default=0.0))
    mean, variance, down = _moments(terms)
    for _ in range(_MOST_LIMITS_TRIED if terms else 0):
        limit *= 0.7
        cut_off = [
            (
                _floats([(0.0, each.least), *((g * (g * s <= limit), c) for g, c in each.others)]),
                s,
                n,
            )
            for each, s, n in terms
            if each.top * s > limit
        ]
        if len(cut_off) > _MOST_CUT_OFF:
            break
        before, after = _moments([t for t in terms if t[0].top * t[1] > limit]), _moments(cut_off)
        shortfall = (
            mean * (1 - 4 * _ROUNDING) - before[0] + after[0] + limit * (1 - _ROUNDING) - room
        )
        rest = variance * (1 + 4 * _ROUNDING) - before[1]
        if (chance := _tail(shortfall, rest + after[1], down)) > _NEGLIGIBLE:
            break
        largest, left_out = limit, chance
    return largest, left_out


def _without_larger_gains(every: list[_Term], room: float) -> tuple[list[_Term], float]:
    """The bets, given that none alone gains more than `room`; and the chance of that."""
    terms, in_reach = [], 1.0
    for each, stake, times in every:
        if each.top * stake > room:
            kept = [(0.0, each.least), *(pair for pair in each.others if pair[0] * stake <= room)]
            share = math.fsum(chance for _, chance in kept)
            each = _floats([(gain, chance / share) for gain, chance in kept])
            in_reach *= share**times
        if each.others:
            terms.append((each, stake, times))
    return terms, in_reach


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


def _tail(distance: float, variance: float, jump: float) -> float:
    """Bernstein's bound on a sum straying this far, where no term strays further than `jump`."""
    if distance <= 0:
        return 1.0
    return math.exp(-(distance**2) / (2 * variance + jump * distance * 2 / 3) * (1 - 1e-6))


def _reach(variance: float, jump: float) -> float:
    """A distance at which `_tail` is negligible."""
    exponent = -math.log(_NEGLIGIBLE) * 1.001
    half = exponent * jump / 3
    return half + math.sqrt(half**2 + 2 * exponent * variance)


def _reach_up(terms: list[_Term], mean: float, variance: float) -> float:
    """A distance above the mean that is passed with negligible chance, by Chernoff's bound."""
    jump, exponent = max(each.top * stake for each, stake, _ in terms), -math.log(_NEGLIGIBLE)
    reach = _reach(variance, jump)
    if jump**2 > variance:  # Bernstein's bound is then loose
        rate = 6 / jump
        growth = math.fsum(
            times * math.log1p(sum([c * math.expm1(rate * stake * g) for g, c in each.others]))
            for each, stake, times in terms
        )
        reach = min(reach, (growth + exponent) / rate * (1 + 1e-9) - mean)
    return reach


def _by_polynomials(
    terms: list[_Term], cut: float, mean: float, period: float, effort: int, weight: float
) -> Bounds:
    """With y = (sum - cut) / period, -floor(y) is 1 just below the cut and 0 just above it.

    Its mean is that of the sawtooth at y, plus 1/2, less that of y. Sums that are a whole period
    or more from the cut move it by hardly more than a negligible tail.
    """
    blocks = _blocks(terms)
    steps = sum(times * (len(each.others) + 5) for each, _, times in terms)
    size = sum(len(each.others) + 1 for each, _, _ in terms)
    effort = max(min(effort, 300_000 + 2_000 * size), 20 * size)
    turns = (mean * len(blocks) + cut) / period
    values: list[complex] = []
    wanted = _FIRST_FREQUENCIES
    while True:
        while len(values) < wanted and effort > 0:
            angle = 2 * math.pi * (len(values) + 1) / period
            value, work = _characteristic(blocks, angle)
            values.append(value * rect(1, -angle * cut))
            effort -= work + 10
        error = _NEGLIGIBLE + _ROUNDING * (steps + 7 * len(values) * (1 + turns))
        sawtooth, radius = _sawtooth(values)
        middle = sawtooth + 0.5 - (mean - cut) / period
        radius += 1.1 * _NEGLIGIBLE + error * (2 + math.log(len(values)) / math.pi)
        if effort <= 0 or 2 * radius * weight <= _WANTED_WIDTH:
            return middle - radius, middle + radius
        wanted *= 2


def _blocks(terms: list[_Term]) -> list[_Block]:
    """The largest come first, so that a product of their factors soon needs no more."""
    terms.sort(key=lambda term: -term[0].mean * term[1] * math.sqrt(term[2]))
    blocks, mean, variance, skew = [], 0.0, 0.0, 0.0
    for start in reversed(range(0, len(terms), _BLOCK_TERMS)):
        block = terms[start : start + _BLOCK_TERMS]
        for each, stake, times in block:
            mean += each.mean * stake * times
            variance += each.variance * stake**2 * times
            skew += each.skew * stake**3 * times
        work = sum(len(each.others) + 1 for each, _, _ in block)
        blocks.append(_Block(block, work, mean, variance, skew))
    return blocks[::-1]


def _characteristic(blocks: list[_Block], angle: float) -> tuple[complex, int]:
    """The mean of exp(i × angle × sum), but for a negligible error; and the work done."""
    product, work = 1 + 0j, 0
    for terms, size, mean, variance, skew in blocks:
        if abs(product) < _NEGLIGIBLE:  # no later factor is above 1
            return 0j, work
        # By Taylor's theorem, the factors that remain are this close to a function of two moments.
        if abs(product) * angle**3 * skew * 5 / 12 < _NEGLIGIBLE:
            return product * rect(math.exp(-variance * angle**2 / 2), angle * mean), work
        for each, stake, times in terms:
            scaled = angle * stake
            factor: complex = each[0]
            for gain, chance in each[1]:
                factor += rect(chance, scaled * gain)
            product *= factor if times == 1 else factor**times
        work += size
    return product, work


def _sawtooth(values: list[complex]) -> tuple[float, float]:
    """The mean of Vaaler's polynomial for the sawtooth, and of his bound on its error."""
    count = len(values) + 1
    sawtooth, radius = [], [0.5 / count]
    for k, value in enumerate(values, 1):
        if value:
            share = k / count
            damping = math.pi * share * (1 - share) / math.tan(math.pi * share) + share
            sawtooth.append(-damping * value.imag / (math.pi * k))
            radius.append((1 - share) * value.real / count)
    return math.fsum(sawtooth), math.fsum(radius)
