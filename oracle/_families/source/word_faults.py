"""Faults in cutting a digest into words that do not lie side by side from its start."""

from collections.abc import Callable
from typing import Any

from oracle._families.source.word_model import WordModel as Right
from oracle._faults.fault import SEEDED, Fault, faults_in
from oracle._rules.source.words import WordCut

_PLACES = "Read each word at the digit that the spec's draw gives; verify --explain shows them."


def word_faults(cut_of: Callable[[Any], WordCut]) -> list[Fault]:
    """For a family whose model is a `WordModel`, and whose specs have this cut."""

    def where(holds: Callable[[WordCut], object]) -> Callable[..., Fault]:
        return faults_in(SEEDED, when=lambda spec: holds(cut_of(spec)))

    windowed = where(lambda cut: cut.window)
    return [
        where(lambda cut: not cut.is_plain)(
            "words-side-by-side",
            "The words are read side by side from the start, not at their own digits.",
            _PLACES,
            word_starts=lambda m: list(range(0, m.cut.digest_bits, m.cut.bits_read)),
        ),
        where(lambda cut: not cut.is_plain)(
            "word-starts-at-whole-byte",
            "A word that starts in the middle of a byte is read from that byte's start.",
            _PLACES,
            word_starts=lambda m: [start - start % 8 for start in m.cut.starts],
        ),
        windowed(
            "window-not-moved",
            "The word is read from the digest's start, wherever the window is.",
            _PLACES,
            window_start=lambda _, digest: 0,
        ),
        windowed(
            "window-starts-at-whole-byte",
            "A window that starts in the middle of a byte is read from that byte's start.",
            _PLACES,
            window_start=lambda m, digest: Right.window_start(m, digest) // 8 * 8,
        ),
        windowed(
            "window-placed-through-double",
            "The digits that place the window pass through a double, as in parseInt.",
            "Read them as an exact whole number, such as a BigInt.",
            selector=lambda m, digest, place: int(float(Right.selector(m, digest, place))),
        ),
        where(lambda cut: cut.bits < cut.bits_read)(
            "high-bits-dropped",
            "The word is narrowed by a mask, which drops its high bits.",
            "Shift it right, which drops the low bits.",
            narrowed=lambda m, number: number % 2**m.cut.bits,
        ),
        where(lambda cut: cut.is_little_endian)(
            "words-big-endian",
            "Words are read from the digest big-endian.",
            "Read each word's bytes little-endian.",
            is_little_endian=lambda _: False,
        ),
        where(lambda cut: cut.last_word)(
            "last-word-missing",
            "When all of a digest's words are skipped, the last word does not serve.",
            "Fall back on the spec's draw.last_word.",
            last_word=lambda _, digest: None,
        ),
    ]
