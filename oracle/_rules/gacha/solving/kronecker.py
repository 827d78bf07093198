"""Kronecker substitution: lists packed into big integers, whose product convolves them."""

from collections.abc import Callable, Sequence
from decimal import Decimal
from functools import cache
from typing import Any

from oracle._core.numbers import EXACT
from oracle._rules.gacha.work import spend

_HUGE_BITS = 150_000
"""The size from which the decimal module multiplies faster than Python's integers do."""
_MOST_SLOT_BYTES = 1_500
"""The largest slot to convert: Python refuses to write much longer integers as text."""
_STEPS_A_MEGABIT = [200 + 30 * max(length - 9, 0) ** 2 for length in range(64)]
"""For a product, by the binary logarithm of its shorter factor's length."""
_MULTIPLYING = "multiplying its generating functions"


@cache
def big_integer() -> Callable[[int], int]:
    """The type of big integers: GMP's if installed, which multiply far faster than Python's."""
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


def product(a: int, b: int, size: int) -> int:
    """a × b, where no slot of the product overflows."""
    a_bits, b_bits = a.bit_length(), b.bit_length()
    shorter = a_bits if a_bits < b_bits else b_bits
    # This is GMP's cost, with or without it, so that the same questions have answers.
    spend(4 + (a_bits + b_bits) * _STEPS_A_MEGABIT[shorter.bit_length()] // 2**20, _MULTIPLYING)
    is_huge = type(a) is int and shorter > _HUGE_BITS
    if not is_huge or size > _MOST_SLOT_BYTES:
        return a * b
    width = len(str(1 << 8 * size))

    def in_decimal(packed: int) -> Decimal:
        return Decimal("".join([str(term).zfill(width) for term in unpack(packed, size)[::-1]]))

    first = in_decimal(a)
    digits = str(EXACT.multiply(first, first if b is a else in_decimal(b)))
    return pack(
        [int(digits[max(end - width, 0) : end]) for end in range(len(digits), 0, -width)], size
    )


class RunningSums(Sequence[int]):
    """A packed series's running sums, unpacked on demand: a quantile needs few of them."""

    def __init__(self, packed: int, size: int, start: int, length: int) -> None:
        """The lowest slot holds term number `start`."""
        self._size, self._start, self._length = size, start, length
        slots, full = -(-packed.bit_length() // (8 * size)), (1 << 8 * size) - 1
        self.total = int(packed % full)
        # Dividing by 1 - x turns a series into its running sums.
        self._sums = _bytes(((big_integer()(self.total) << slots * 8 * size) - packed) // full)
        self._last = slots - 1

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, number: Any) -> Any:
        if number >= self._length:
            raise IndexError(number)
        slot = number - self._start
        if slot < 0:
            return 0
        at = (slot if slot < self._last else self._last) * self._size
        return int.from_bytes(self._sums[at : at + self._size], "little")
