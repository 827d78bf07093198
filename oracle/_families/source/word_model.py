"""The second model's words, cut from a digest spelt in binary digits."""

from fractions import Fraction
from functools import lru_cache
from typing import TypeVar

from oracle._core.arithmetics import FRACTIONS
from oracle._core.formula import Formula
from oracle._faults.second_model import SecondModel
from oracle._rules.source.words import Slice, WordCut
from oracle._rules.spec import Spec

S = TypeVar("S", bound=Spec)


@lru_cache(maxsize=1 << 12)  # every fault meets the same digests
def _digit(formula: Formula, names: tuple[str, ...], values: tuple[int, ...]) -> int:
    return int(formula.compile(FRACTIONS, names, {})(list(map(Fraction, values))))


def _binary(digest: bytes) -> str:
    return f"{int(digest.hex(), 16):0{8 * len(digest)}b}"


class WordModel(SecondModel[S]):
    """A model that reads words. It takes the cut's constants, and none of its logic."""

    def __init__(self, spec: S, cut: WordCut) -> None:
        super().__init__(spec)
        self.cut = cut

    def words_of(self, digest: bytes) -> list[int]:
        cut = self.cut
        if cut.is_plain:
            return [self.word(digest, at, cut.bits) for at in range(8 * len(digest) // cut.bits)]
        binary, origin = _binary(digest), self.window_start(digest) if cut.window else 0
        read = (binary[origin + start :][: cut.bits_read] for start in self.word_starts())
        return [self.narrowed(self.number(each)) for each in read if len(each) == cut.bits_read]

    def word_starts(self) -> list[int]:
        return list(self.cut.starts)

    def selector(self, digest: bytes, where: Slice) -> int:
        return int(_binary(digest)[where.start :][: where.bits], 2)

    def window_start(self, digest: bytes) -> int:
        window = self.cut.window
        assert window
        values = tuple(self.selector(digest, each) for each in window.selectors)
        return 4 * _digit(window.formula, window.names, values)

    def is_little_endian(self) -> bool:
        return self.cut.is_little_endian

    def number(self, binary: str) -> int:
        padded = binary + "0" * (-len(binary) % 8)
        raw = int(padded, 2).to_bytes(len(padded) // 8, "big")
        if self.is_little_endian():
            return int.from_bytes(raw, "little")
        return self.word(raw, 0, len(binary))

    def narrowed(self, number: int) -> int:
        return int(number // 2 ** (self.cut.bits_read - self.cut.bits))

    def last_word(self, digest: bytes) -> int | None:
        """What serves when a step has skipped words up to the digest's end."""
        last = self.cut.last_word
        return int(_binary(digest)[last.start :][: last.bits], 2) if last else None
