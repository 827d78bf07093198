"""Generating functions of pulls in fixed point, multiplied by Kronecker substitution.

A term of `bits` bits sits in a slot of 2 × bits + 2, so a convolution is one multiplication, a
shift and a mask. Everything is rounded down, and all that lies beyond the horizon is kept in one
last term. As the truth adds up to 1, the whole error is what the terms fall short of that.
"""

from operator import mul
from typing import TypeAlias

from oracle._rules.gacha.solving.algebra import Wait, repeated
from oracle._rules.gacha.solving.bounds import Bounds
from oracle._rules.gacha.solving.kronecker import RunningSums, big_integer, pack, product, unpack
from oracle._rules.gacha.work import multiplying, spend

Series: TypeAlias = tuple[int, int]
"""The packed terms, and the number of pulls that the lowest slot stands for."""


_WAITS = "following its waits for a rare item"
_SHORT_LOOP = range(2, 200)
"""The lengths of loop that are quicker to follow term by term than to square."""


class SeriesAlgebra:
    """Arithmetic on series. `bits` is one short of a multiple of 4, so slots are whole bytes."""

    def __init__(self, horizon: int, bits: int) -> None:
        self._beyond, self._bits = horizon + 1, bits
        self._slot = 2 * bits + 2
        self._size = self._slot // 8
        # A packed series modulo this is the sum of its terms.
        self._full = big_integer()((1 << self._slot) - 1)
        self._mask, self._masked = big_integer()((2 << bits) - 1), self._slot

    def wait(self, wait: Wait) -> Series:
        chances, denominator = wait
        first, bits = next(iter(chances)), self._bits
        if len(chances) == 1:
            return self._trimmed((chances[first] << bits) // denominator, first)
        span = range(first, next(reversed(chances)) + 1)
        spend(len(span) * (1 + denominator.bit_length() * (bits + 30) // 250_000), _WAITS)
        terms = [(chances.get(pulls, 0) << bits) // denominator for pulls in span]
        return self._trimmed(pack(terms, self._size), first)

    def either(self, a: Series, b: Series) -> Series:
        if a[1] > b[1]:
            a, b = b, a
        return a[0] + (b[0] << ((b[1] - a[1]) * self._slot)), a[1]

    def then(self, a: Series, b: Series) -> Series:
        packed = product(a[0], b[0], self._size) >> self._bits
        while self._masked < packed.bit_length():
            self._mask |= self._mask << self._masked
            self._masked *= 2
        return self._trimmed(packed & self._mask, a[1] + b[1])

    def after_loops(self, loop: Series, ways_out: list[Series]) -> list[Series]:
        if loop[0].bit_length() // self._slot + loop[1] in _SHORT_LOOP and loop[0] >> self._slot:
            return [self._term_by_term(loop, way) for way in ways_out]
        # 1 + x + x² + ... = (1 + x)(1 + x²)(1 + x⁴)...
        while loop[0]:
            ways_out = [self.either(way, self.then(way, loop)) for way in ways_out]
            loop = self.then(loop, loop)
        return ways_out

    def _term_by_term(self, loop: Series, way: Series) -> Series:
        """The solution of the renewal equation, result = way + loop × result."""
        weights = [0] * (loop[1] - 1) + unpack(loop[0], self._size)
        products = (self._beyond - way[1]) * (len(weights) + 10)
        spend(products * (1 + multiplying(self._bits, 16 * self._bits)) // 12, _WAITS)
        given, terms, zeros = unpack(way[0], self._size), list[int](), 0
        while len(terms) < self._beyond - way[1] and (zeros < len(weights) or given[len(terms) :]):
            term = sum(map(mul, weights, reversed(terms))) >> self._bits
            terms.append(term + given[len(terms)] if len(terms) < len(given) else term)
            zeros = 0 if terms[-1] else zeros + 1
        # What passes the horizon goes on looping there.
        passing = sum(weight * sum(terms[-k:]) for k, weight in enumerate(weights, 1))
        late = (passing + (sum(given[len(terms) :]) << self._bits)) // (
            (1 << self._bits) - sum(weights)
        )
        return self._trimmed(pack([*terms, late], self._size), way[1])

    def over_waits(self, count: Series, first: Series, later: Series) -> Series:
        """The pulls in `count` waits: the first wait, then count - 1 later ones."""
        parts = [(term, 0) for term in unpack(count[0], self._size)] or [(0, 0)]
        stride = later
        while len(parts) > 1:  # Estrin's scheme keeps both factors about as long
            pairs = zip(parts[::2], parts[1::2], strict=False)
            odd = parts[-1:] if len(parts) % 2 else []
            parts = [self.either(low, self.then(high, stride)) for low, high in pairs] + odd
            stride = self.then(stride, stride) if len(parts) > 1 else stride
        if count[1] > 1:
            first = self.then(first, repeated(self, later, count[1] - 1))
        return self.then(first, parts[0])

    def _trimmed(self, packed: int, start: int) -> Series:
        if not packed or start >= self._beyond:
            return packed % self._full, self._beyond
        room = (self._beyond - start) * self._slot
        if packed.bit_length() > room + self._slot:
            # The terms beyond the horizon give way to one term that is their sum.
            late = packed >> room
            late_sum = late % self._full
            packed -= (late - late_sum) << room
        if not packed & self._full:
            trailing_zeros = (packed ^ (packed - 1)).bit_length() - 1
            empty = trailing_zeros // self._slot
            return packed >> (empty * self._slot), start + empty
        return packed, start

    def bounds(self, series: Series) -> Bounds:
        spend(series[0].bit_length() // 2_000, "summing its chances")
        lower = RunningSums(series[0], self._size, series[1], self._beyond)
        return Bounds(lower, (1 << self._bits) - lower.total, 1 << self._bits)
