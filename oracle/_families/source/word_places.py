"""Digests that are made to hold chosen words."""

from collections.abc import Sequence

from oracle._rules.source.words import WordCut
from oracle._vectors.drafts import scramble

_TRIES = 200


def digest_with(cut: WordCut, words: Sequence[int], filler: str) -> bytes | None:
    """A digest that starts with these words, and has elsewhere arbitrary bits that `filler` fixes.

    None if there is none to be found, as where overlapping words contradict each other.
    """
    for attempt in range(_TRIES if cut.window else 1):  # a word can move its own window
        arbitrary = bytes.fromhex(scramble(filler + "+" * attempt) * 2)
        digest = put_words(cut, words, arbitrary[-(cut.digest_bits // 8) :])
        if list(cut.words(digest)[: len(words)]) == list(words):
            return digest
    return None


def put_words(cut: WordCut, words: Sequence[int], digest: bytes) -> bytes:
    """The digest with these written where its first words are. Dropped bits stay as they were."""
    whole, dropped = int.from_bytes(digest, "big"), cut.bits_read - cut.bits
    for start, word in zip(cut.starts_in(digest), words, strict=False):
        below = cut.digest_bits - start - cut.bits_read
        mask = as_stored(cut, ((1 << cut.bits) - 1) << dropped)
        whole = (whole & ~(mask << below)) | (as_stored(cut, word << dropped) << below)
    return whole.to_bytes(len(digest), "big")


def as_stored(cut: WordCut, read: int) -> int:
    """The bits that are read as this number, in the digest's own order."""
    if not cut.is_little_endian:
        return read
    return int.from_bytes(read.to_bytes(cut.bits_read // 8, "little"), "big")
