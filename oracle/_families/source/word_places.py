"""Digests that are made to hold chosen words."""

from collections.abc import Iterator, Sequence

from oracle._rules.source.words import DIGIT_BITS, WordCut
from oracle._vectors.drafts import scramble

_TRIES = 200
_WINDOWS_TRIED = 600
_MOST_WINDOWS = 24
_LAST_WORDS = 4


def arbitrary_digest(bits: int, name: str) -> bytes:
    """Bits that mean nothing, and are the same for one name."""
    return bytes.fromhex(scramble(name) * 2)[-(bits // 8) :]


def digest_with(cut: WordCut, words: Sequence[int], filler: str) -> bytes | None:
    """A digest that starts with these words, and has elsewhere arbitrary bits that `filler` fixes.

    None if there is none to be found, as where overlapping words contradict each other.
    """
    for attempt in range(_TRIES if cut.window else 1):  # a word can move its own window
        digest = put_words(cut, words, arbitrary_digest(cut.digest_bits, filler + "+" * attempt))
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


def cut_edges(cut: WordCut) -> Iterator[tuple[str, str, bytes]]:
    """(name, flag, digest) for a spread of a window's places, and for a last word that serves."""
    if cut.window:
        tried = (arbitrary_digest(cut.digest_bits, f"window {n}") for n in range(_WINDOWS_TRIED))
        by_start = {cut.window.start(digest): digest for digest in tried}
        starts = sorted(by_start)
        for start in (*starts[: -1 : -(-len(starts) // _MOST_WINDOWS)], starts[-1]):
            yield f"window-at-{start // DIGIT_BITS}", "word-place", by_start[start]
    if cut.last_word:
        for number in range(_LAST_WORDS):
            skipped = [(1 << cut.bits) - 1] * cut.per_digest
            if digest := digest_with(cut, skipped, f"last word {number}"):
                yield f"last-word-{number}", "last-word", digest
