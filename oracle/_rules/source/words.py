"""How a digest is cut into words. Every place and width is in bits, from the digest's start."""

import struct
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import pairwise
from typing import NamedTuple

from oracle._core.arithmetics import LOGIC
from oracle._core.errors import InvalidInput
from oracle._core.formula import Formula

DIGIT_BITS = 4


class Slice(NamedTuple):
    """A run of a digest's bits, read as a big-endian number."""

    start: int
    bits: int

    def of(self, digest: bytes) -> int:
        below = 8 * len(digest) - self.start - self.bits
        return (int.from_bytes(digest, "big") >> below) % (1 << self.bits)


@dataclass(frozen=True)
class Window:
    """A place for the first word that the digest itself chooses."""

    formula: Formula
    """The digit at which the window starts."""
    names: tuple[str, ...]
    selectors: tuple[Slice, ...]
    """The digits that each of the formula's names stands for."""
    earliest: int
    latest: int

    def start(self, digest: bytes) -> int:
        try:
            digit = self._digit([selector.of(digest) for selector in self.selectors])
        except ZeroDivisionError:
            raise InvalidInput(f"{self.formula.text} divides by zero for this digest") from None
        if not self.earliest <= DIGIT_BITS * digit <= self.latest:
            raise InvalidInput(f"{self.formula.text} gives the digit {digit}, out of its range")
        return DIGIT_BITS * int(digit)

    @cached_property
    def _digit(self) -> Callable[[Sequence[int]], int]:
        return self.formula.compile(LOGIC, self.names, {})


@dataclass(frozen=True)
class WordCut:
    """Where a digest's words lie, and how each is read."""

    digest_bits: int
    bits: int
    """The width of a word."""
    bits_read: int
    """How much is read for a word. The low bits beyond its width are dropped."""
    starts: tuple[int, ...]
    """Where each word is read; with a window, counted from the window's start."""
    is_little_endian: bool = False
    window: Window | None = None
    last_word: Slice | None = None
    """What serves, whatever its value, when a step skips words up to the digest's end."""

    @classmethod
    def plain(cls, bits: int, digest_bits: int) -> "WordCut":
        """As many big-endian words as fit, side by side from the digest's start."""
        return cls(digest_bits, bits, bits, tuple(range(0, digest_bits - bits + 1, bits)))

    @cached_property
    def is_plain(self) -> bool:
        return self == WordCut.plain(self.bits, self.digest_bits)

    @property
    def starts_with_prefix(self) -> bool:
        """Whether the first word is the digest's top bits."""
        return not (self.starts[0] or self.window or self.is_little_endian)

    @cached_property
    def per_digest(self) -> int:
        """How many words every digest has. A window that starts early can have more."""
        return len(self._fitting(self.window.latest if self.window else 0))

    def starts_in(self, digest: bytes) -> Sequence[int]:
        return self._fitting(self.window.start(digest)) if self.window else self.starts

    def words(self, digest: bytes) -> Sequence[int]:
        if self.bits == 32 and self.is_plain:  # nearly every house's, so worth a shortcut
            return _words_of_32_bits(len(digest))(digest)
        whole, mask = int.from_bytes(digest, "big"), (1 << self.bits_read) - 1
        end = self.digest_bits - self.bits_read
        read = [(whole >> (end - start)) & mask for start in self.starts_in(digest)]
        if self.is_little_endian:
            size = self.bits_read // 8
            read = [int.from_bytes(each.to_bytes(size, "big"), "little") for each in read]
        dropped = self.bits_read - self.bits
        return [each >> dropped for each in read] if dropped else read

    def first_accepted(self, digest: bytes, limit: int) -> tuple[int, int] | None:
        """How many words are skipped, and the first below the limit; None if there is no word."""
        words = self.words(digest)
        for skipped, word in enumerate(words):
            if word < limit:
                return skipped, word
        return (len(words), self.last_word.of(digest)) if self.last_word else None

    @cached_property
    def why_not_uniform(self) -> str | None:
        """Why the words cannot be taken as uniform and independent; None where they can."""
        starts = sorted(self.starts)
        if window := self.window:
            end = window.latest + starts[-1] + self.bits_read
            if any(window.earliest - bits < start < end for start, bits in window.selectors):
                return "the window can share digits with those that place it"
        used = self.bits_read if self.is_little_endian else self.bits
        if any(later - earlier < used for earlier, later in pairwise(starts)):
            return "the words overlap, so they are not independent"
        if self.last_word:
            return "a last word, which is never skipped, serves when the others are"
        return None

    def _fitting(self, origin: int) -> list[int]:
        last = self.digest_bits - self.bits_read
        return [origin + start for start in self.starts if origin + start <= last]


@cache
def _words_of_32_bits(digest_bytes: int) -> Callable[[bytes], Sequence[int]]:
    return struct.Struct(f">{digest_bytes // 4}I").unpack
