"""The step at a total, held between two trigonometric polynomials (Vaaler, 1985).

Their means follow from the bets' characteristic functions.
"""

import math
from cmath import rect
from typing import NamedTuple

from oracle._audit.luck.tails import (
    NEGLIGIBLE,
)
from oracle._audit.luck.wagers import ROUNDING, Bounds, Term

_WANTED_WIDTH = 0.003
_FIRST_FREQUENCIES = 16
_BLOCK_TERMS = 16


class _Block(NamedTuple):
    terms: list[tuple[complex, list[tuple[float, float]], float, int]]
    """Each one's chance of no gain, its other (gain, chance) pairs, its stake and its times."""
    work: int
    mean: float
    variance: float
    skew: float
    """The three moments are those of this block and all later ones together."""


def by_polynomials(
    terms: list[Term], cut: float, mean: float, period: float, effort: int, weight: float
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
        error = NEGLIGIBLE + ROUNDING * (steps + 7 * len(values) * (1 + turns))
        sawtooth, radius = _sawtooth(values)
        middle = sawtooth + 0.5 - (mean - cut) / period
        radius += 1.1 * NEGLIGIBLE + error * (2 + math.log(len(values)) / math.pi)
        if effort <= 0 or 2 * radius * weight <= _WANTED_WIDTH:
            return middle - radius, middle + radius
        wanted *= 2


def _blocks(terms: list[Term]) -> list[_Block]:
    """The largest come first, so that a product of their factors soon needs no more."""
    terms.sort(key=lambda term: -term[0].mean * term[1] * math.sqrt(term[2]))
    blocks, mean, variance, skew = [], 0.0, 0.0, 0.0
    for start in reversed(range(0, len(terms), _BLOCK_TERMS)):
        block, work = [], 0
        for each, stake, times in terms[start : start + _BLOCK_TERMS]:
            block.append((complex(each.least), each.others, stake, times))
            work += len(each.others) + 1
            mean += each.mean * stake * times
            variance += each.variance * stake**2 * times
            skew += each.skew * stake**3 * times
        blocks.append(_Block(block, work, mean, variance, skew))
    return blocks[::-1]


def _characteristic(blocks: list[_Block], angle: float) -> tuple[complex, int]:
    """The mean of exp(i × angle × sum), but for a negligible error; and the work done."""
    product, work = 1 + 0j, 0
    for terms, size, mean, variance, skew in blocks:
        # By Taylor's theorem, the factors that remain are this close to a function of two moments.
        if abs(product) * angle**3 * skew * 5 / 12 < NEGLIGIBLE:
            return product * rect(math.exp(-variance * angle**2 / 2), angle * mean), work
        for factor, others, stake, times in terms:
            scaled = angle * stake
            for gain, chance in others:
                factor += rect(chance, scaled * gain)
            product *= factor if times == 1 else factor**times
        work += size
        if abs(product) < NEGLIGIBLE:  # no later factor is above 1
            return 0j, work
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
