"""Digests whose words lie where picking goes wrong."""

from collections.abc import Iterator
from dataclasses import replace

from oracle._families.draws.word_goals import first_words
from oracle._families.source.word_places import cut_edges, digest_with
from oracle._rules.draws.picker import Picker
from oracle._rules.draws.urn import Urn

_MOST_EDGES = 12
_MOST_COMPARED = 500
_MOST_SKIPS = 64


def edge_digests(picker: Picker, urn: Urn) -> Iterator[tuple[str, str, bytes]]:
    """(the end of a case's name, its flag, its digest), for a draw that fits one digest."""
    cut, n, top = picker.cut, picker.sizes(urn)[0], (1 << picker.bits) - 1
    if not picker.reads_words:
        for digits in ("00", "f0", "01234567"):
            repeated = bytes.fromhex(digits * (cut.digest_bits // 4 // len(digits)))
            yield f"repeats-{digits}", "sort-tie", repeated
        return
    runs = [(f"word-{word:x}", flag, [word]) for word, flag in _edge_words(picker, n).items()]
    if picker.limit(n) <= top:
        counts = range(2, min(cut.per_digest, _MOST_SKIPS))
        runs += [(f"skips-{count}", "skipped-word", [top] * count) for count in counts]
    if picker.sorting:
        runs += [("equal-keys", "sort-tie", [0] * n)]
        runs += [("two-keys", "sort-tie", [at % 2 * (top // 2) for at in range(n)])]
    for name, flag, words in runs:
        if digest := digest_with(cut, words, "rest"):
            yield name, flag, digest
    yield from cut_edges(cut)


def _edge_words(picker: Picker, n: int) -> dict[int, str]:
    """First words, each with its flag."""
    top, limit, firsts = (1 << picker.bits) - 1, picker.limit(n), first_words(picker, n)
    spread = {*firsts[:: -(-len(firsts) // _MOST_EDGES) or 1], *firsts[-1:]}
    words = {word + step: "boundary" for word in sorted(spread) for step in (-1, 0)}
    if not picker.scales:
        words |= dict.fromkeys((n - 1, n), "boundary")
    if picker.modulo:
        words |= dict.fromkeys((picker.modulo - 1, picker.modulo), "boundary")
    words |= dict.fromkeys((0, 1, top // 2, top // 2 + 1, top - 2, top - 1, top), "draw-end")
    if limit <= top:
        words |= dict.fromkeys((limit - 1, limit), "rejection-limit")
    words |= dict.fromkeys(_moved_by_doubles(picker, n)[:_MOST_EDGES], "arithmetic")
    return {word: flag for word, flag in words.items() if 0 <= word <= top}


def _moved_by_doubles(picker: Picker, n: int) -> list[int]:
    """Words at a boundary whose index is another in the other arithmetic."""
    if not picker.is_binary64 and picker.bits <= 32:
        return []
    rival = replace(picker, is_binary64=not picker.is_binary64)
    near = (word + step for word in first_words(picker, n, _MOST_COMPARED) for step in (-1, 0))
    return [
        word for word in near if picker.unchecked_index(word, n) != rival.unchecked_index(word, n)
    ]
