"""Counting the digests that give certain draws and are divisible, so that they end at once.

Whether a digest is divisible depends on its draw a little, since the draw is some of its digits.
So the words are counted by their residues.
"""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache

from oracle._rules.curve.spec import CurveDraw

_MAX_STEPS = 3_000_000
_MAX_STEPS_FOR_SPANS = 20_000


def why_not_counted(draw: CurveDraw, modulus: int, spans: int) -> str | None:
    if not (draw.cut.is_plain or (draw.cut.starts_with_prefix and not draw.skips)):
        return "instant crashes are counted only where the words run on from the digest's start"
    places = draw.cut.per_digest if draw.skips else 1
    is_slow = places * modulus**2 > _MAX_STEPS or spans * modulus > _MAX_STEPS_FOR_SPANS
    if (draw.skips or not draw.is_whole_word) and is_slow:
        return f"beside accept_below or modulo, an instant crash of 1 in {modulus:,} is not counted"
    return None


def share_ending_at_once(draw: CurveDraw, modulus: int, spans: Iterable[range]) -> Fraction:
    """The share of the digests with a draw that give one of these and are divisible."""
    if draw.is_whole_word and not draw.skips:
        tails = 1 << (draw.cut.digest_bits - draw.bits)
        runs = (range(span.start * tails, span.stop * tails) for span in spans)
        divisible = sum(_with_residue(run, 0, modulus) for run in runs)
        return Fraction(divisible, 1 << draw.cut.digest_bits)

    by_word, digests = _divisible_by_word(draw, modulus)
    by_draw = _divisible_by_draw(draw, modulus)
    cycles, rest = divmod(draw.accept_below, draw.size)
    last_cycle, divisible = cycles * draw.size, 0
    for span in spans:
        last_words = range(last_cycle + min(span.start, rest), last_cycle + min(span.stop, rest))
        divisible += _total(by_draw, span) + _total(by_word, last_words)
    return Fraction(divisible, digests)


@lru_cache(maxsize=16)
def _divisible_by_word(draw: CurveDraw, modulus: int) -> tuple[list[int], int]:
    """For an accepted word of each residue, how many divisible digests take their draw from it.

    The second number is how many digests give a draw at all.
    """
    words, residues = 1 << draw.bits, range(modulus)
    skipped = [_with_residue(range(draw.accept_below, words), r, modulus) for r in residues]
    divisible, digests = [0] * modulus, 0
    heads = {0: 1}  # how many runs of skipped words, read as one number, have each residue
    for place in range(draw.cut.per_digest if draw.skips else 1):
        tails = 1 << (draw.cut.digest_bits - (place + 1) * draw.bits)
        completions = [_with_residue(range(tails), -r * tails, modulus) for r in residues]
        digests += sum(heads.values()) * draw.accept_below * tails
        longer = dict.fromkeys(residues, 0)
        for head, count in heads.items():
            for word in residues:
                joined = (head * words + word) % modulus
                divisible[word] += count * completions[joined]
                longer[joined] += count * skipped[word]
        heads = longer
    return divisible, digests


@lru_cache(maxsize=16)
def _divisible_by_draw(draw: CurveDraw, modulus: int) -> list[int]:
    """The same for a draw of each residue, over its words in the whole cycles of the modulo."""
    by_word, _ = _divisible_by_word(draw, modulus)
    cycles, residues = range(draw.accept_below // draw.size), range(modulus)
    counts = [_with_residue(cycles, r, modulus) for r in residues]
    return [
        sum(counts[cycle] * by_word[(cycle * draw.size + r) % modulus] for cycle in residues)
        for r in residues
    ]


def _total(by_residue: list[int], span: range) -> int:
    modulus = len(by_residue)
    return sum(each * _with_residue(span, r, modulus) for r, each in enumerate(by_residue))


def _with_residue(span: range, residue: int, modulus: int) -> int:
    """How many numbers of the span leave this residue."""
    return (span.stop - 1 - residue) // modulus - (span.start - 1 - residue) // modulus
