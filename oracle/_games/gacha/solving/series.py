"""Distributions of pulls in fixed point, each packed into one big integer.

A term of `bits` bits sits in a slot of 2 × bits + 2, so a convolution is one multiplication, a
shift and a mask. Everything is rounded down, and all that lies beyond the horizon is kept in one
last term. As the truth adds up to 1, the whole error is what the terms fall short of that.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, TypeAlias

from oracle._games.gacha.solving.algebra import Wait, repeated
from oracle._games.gacha.solving.bounds import Bounds

Series: TypeAlias = tuple[int, int]
"""The packed terms, and the number of pulls that the lowest slot stands for."""


@cache
def big_integer() -> Callable[[int], int]:
    """GMP's integers multiply far faster than Python's, and give the same results."""
    try:
        from gmpy2 import mpz
    except ImportError:
        return int
    return mpz  # type: ignore[no-any-return, unused-ignore]


def pack(terms: Sequence[int], size: int) -> int:
    """The terms in slots of `size` bytes, the first one lowest."""
    slots = b"".join([term.to_bytes(size, "little") for term in terms])
    return big_integer()(int.from_bytes(slots, "little"))


def unpack(packed: int, size: int) -> list[int]:
    slots = _bytes(packed)
    return [int.from_bytes(slots[k : k + size], "little") for k in range(0, len(slots), size)]


def _bytes(packed: int) -> bytes:
    return int(packed).to_bytes((packed.bit_length() + 7) // 8, "little")


class Grid:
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
        terms = [(chances.get(pulls, 0) << bits) // denominator for pulls in span]
        return self._trimmed(pack(terms, self._size), first)

    def either(self, a: Series, b: Series) -> Series:
        if a[1] > b[1]:
            a, b = b, a
        return a[0] + (b[0] << (b[1] - a[1]) * self._slot), a[1]

    def then(self, a: Series, b: Series) -> Series:
        product = a[0] * b[0] >> self._bits
        while self._masked < product.bit_length():
            self._mask |= self._mask << self._masked
            self._masked *= 2
        return self._trimmed(product & self._mask, a[1] + b[1])

    def after_loops(self, loop: Series, ways_out: list[Series]) -> list[Series]:
        # 1 + x + x² + ... = (1 + x)(1 + x²)(1 + x⁴)...
        while loop[0]:
            ways_out = [self.either(way, self.then(way, loop)) for way in ways_out]
            loop = self.then(loop, loop)
        return ways_out

    def over_waits(self, count: Series, first: Series, later: Series) -> Series:
        """The pulls in `count` waits: the first wait, then count - 1 later ones."""
        parts = [(term, 0) for term in unpack(count[0], self._size)] or [(0, 0)]
        stride = later
        while len(parts) > 1:  # Estrin's scheme keeps both factors about as long
            pairs = zip(parts[::2], parts[1::2], strict=False)
            odd = parts[len(parts) & -2 :]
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
            late = packed >> room
            packed -= late - late % self._full << room
        if not packed & self._full:
            empty = ((packed ^ packed - 1).bit_length() - 1) // self._slot
            return packed >> empty * self._slot, start + empty
        return packed, start

    def bounds(self, series: Series) -> Bounds:
        packed, start = series
        slots = -(-packed.bit_length() // self._slot)
        total = packed % self._full
        running = ((total << slots * self._slot) - packed) // self._full
        lower = _RunningSums(_bytes(running), self._size, start, slots, self._beyond)
        return Bounds(lower, (1 << self._bits) - int(total), 1 << self._bits)


class _RunningSums(Sequence[int]):
    """Unpacks only the terms that are asked for: a quantile needs a dozen of thousands."""

    def __init__(self, packed: bytes, size: int, start: int, slots: int, length: int) -> None:
        self._packed, self._size, self._start = packed, size, start
        self._last, self._length = slots - 1, length

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, pulls: Any) -> Any:
        if pulls >= self._length:
            raise IndexError(pulls)
        slot = pulls - self._start
        if slot < 0:
            return 0
        at = (slot if slot < self._last else self._last) * self._size
        return int.from_bytes(self._packed[at : at + self._size], "little")
