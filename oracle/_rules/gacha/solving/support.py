"""Stretches of pulls, known by their support: the lengths that they can have."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeAlias

from oracle._rules.gacha.solving.algebra import Wait
from oracle._rules.gacha.work import spend

ENDLESS = 2**62

Support: TypeAlias = list[tuple[int, int]]
"""Ascending (least, most) pairs with gaps between them. The last may reach `ENDLESS`."""


@dataclass(frozen=True)
class SupportAlgebra:
    """Arithmetic on supports. It fills the gaps beyond the horizon, but keeps both ends true."""

    horizon: int

    def merged(self, spans: Iterable[tuple[int, int]]) -> Support:
        result: Support = []
        for least, most in sorted(spans):
            if result and (least <= result[-1][1] + 1 or result[-1][1] > self.horizon):
                result[-1] = result[-1][0], max(result[-1][1], most)
            else:
                result.append((least, most))
        return result

    def wait(self, wait: Wait) -> Support:
        return self.merged((pulls, pulls) for pulls in wait.chances)

    def either(self, a: Support, b: Support) -> Support:
        return self.merged(a + b)

    def then(self, a: Support, b: Support) -> Support:
        spend(3 + len(a) * len(b), "listing the numbers of pulls that it can take")
        return self.merged((x + y, min(far + further, ENDLESS)) for x, far in a for y, further in b)

    def after_loops(self, loop: Support, ways_out: list[Support]) -> list[Support]:
        turns = [(0, 0)]
        while loop[0][0] <= self.horizon:
            turns, loop = self.either(turns, self.then(turns, loop)), self.then(loop, loop)
        turns = self.either(turns, [(loop[0][0], ENDLESS)])
        return [self.then(turns, way) for way in ways_out]
