"""From bounds under an ideal draw to bounds that hold under a spec's own draw too."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from oracle._audit.luck.wagers import ROUNDING, Bounds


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


def allowing_for(biases: Sequence[tuple[Bias, int]], ideal: Bounds) -> Bounds:
    """Bounds that hold under the true draws as well, from each bias and its number of bets."""
    error = ROUNDING * (sum(times for _, times in biases) + 1)
    distance = math.fsum(bias.distance * times for bias, times in biases) * (1 + error)
    shrink = math.prod(sorted(min(bias.least_ratio, 1.0) ** times for bias, times in biases))
    growth = math.fsum(max(bias.most_ratio - 1, 0.0) * times for bias, times in biases)
    low = max(ideal[0] - distance, ideal[0] * shrink)
    high = min(ideal[1] + distance, ideal[1] * math.exp(growth) if growth < 700 else 1)
    return low * (1 - error), min(high * (1 + error), 1.0)
