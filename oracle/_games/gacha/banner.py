"""What every banner offers, whatever its model."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import TypeAlias

from oracle._core.errors import InvalidInput

DRAWS = 2**64
NEVER = 2**62

Fields: TypeAlias = dict[str, int | str | bool]


@dataclass(frozen=True)
class Machine:
    """A banner as one player lives it: from state 0, each pull's 64-bit draw picks the next state.

    A draw below `limits[state][k]`, and no earlier limit, leads to `targets[state][k]`.
    The player is done once the pulls made reach `done_from[state]`.
    """

    limits: Sequence[Sequence[int]]
    targets: Sequence[Sequence[int]]
    done_from: Sequence[int]


def draw_bands(bands: Iterable[tuple[Fraction, int]]) -> tuple[list[int], list[int]]:
    """A machine's row from ascending (u is below this, next state) pairs; empty bands go."""
    limits: list[int] = []
    targets: list[int] = []
    for bound, target in bands:
        limit = math.ceil(bound * DRAWS)  # draw ÷ 2**64 < bound exactly when draw < limit
        if limit > (limits[-1] if limits else 0):
            limits.append(limit)
            targets.append(target)
    return limits, targets


class Banner(ABC):
    """The number of pulls that one player needs."""

    fields: Fields
    """The banner as operations take it, with every default filled in."""
    most: int | None
    """The largest possible number of pulls, if there is one."""

    def quantile(self, q: Fraction) -> int:
        """The least number of pulls whose CDF is at least q."""
        if q < 1:
            return self._quantile_below_one(q)
        if self.most is None:
            raise InvalidInput(
                "q = 1 has no answer: without a guarantee, no number of pulls is certain"
            )
        return self.most

    @abstractmethod
    def _quantile_below_one(self, q: Fraction) -> int: ...

    @abstractmethod
    def cdf(self, pulls: int) -> Decimal:
        """P(done within that many pulls), to 30 certain digits."""

    @abstractmethod
    def moments(self) -> tuple[Fraction, Fraction]:
        """The mean and the variance."""

    @abstractmethod
    def possible(self, up_to: int) -> list[int]:
        """The numbers of pulls, up to a bound, whose chance is above 0."""

    @abstractmethod
    def machine(self) -> Machine: ...
