"""Faults in turning words into picks."""

import math
from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import count
from typing import Any

from oracle._families.draws.picking_model import PickingModel as Right
from oracle._families.source.word_faults import word_faults
from oracle._faults.fault import SEEDED, faults_in
from oracle._faults.numbers import as_float32
from oracle._rules.draws.picker import WITHOUT_REPLACEMENT

layout = faults_in(SEEDED, when=lambda s: s.picker.reads_words)
indexing = faults_in(SEEDED, when=lambda s: s.picker.index)
sorting = faults_in(SEEDED, when=lambda s: s.picker.sorting)
rotating = faults_in(SEEDED, when=lambda s: not s.picker.reads_words)
removing = faults_in(SEEDED, when=lambda s: not s.picker.repeats)
skipping = faults_in(SEEDED, when=lambda s: s.picker.accept_below)
scaling = faults_in(SEEDED, when=lambda s: s.picker.scales)
streaming = faults_in(SEEDED, when=lambda s: s.picker.words == "stream")

_LAYOUT = "Follow the spec's draw step by step; verify --explain shows each one."
_LIMIT = "Accept a word only below the spec's accept_below, for this step's n."


def _rival_limit(m: Right[Any], n: int) -> int:
    rivals = (m.W - m.W % n, (m.W - 1) - (m.W - 1) % n)
    return rivals[Right.limit(m, n) == rivals[0]]


def _remove_by_swapping(size: int, choose: Callable[[int], int], wanted: int) -> Iterator[int]:
    slots = list(range(size))
    for _ in range(wanted):
        index = choose(len(slots))
        slots[index], slots[-1] = slots[-1], slots[index]
        yield slots.pop()


def _put_at_ranks(_: Right[Any], slots: list[int], positions: list[int]) -> list[int]:
    return [slot for _, slot in sorted(zip(positions, slots, strict=True))]


FAULTS = [
    *word_faults(lambda s: s.picker.cut),
    *(
        removing(
            f"selection-by-{selection}",
            f"The picks are made by {selection}, another operator's way.",
            _LAYOUT,
            only=lambda s, selection=selection: s.picker.selection != selection,
            selection=lambda _, selection=selection: selection,
        )
        for selection in WITHOUT_REPLACEMENT
    ),
    removing(
        "repeats-drawn-again",
        "Each word picks among all the candidates, and a repeat is drawn again.",
        _LAYOUT,
        selection=lambda _: "redraw",
    ),
    removing(
        "removal-reorders",
        "Each pick is replaced by the last candidate, so those left lose their order.",
        _LAYOUT,
        select=lambda _, *draw: list(_remove_by_swapping(*draw)),
    ),
    removing(
        "mines-from-last-slots",
        "After the swaps, the picks are taken from the last slots.",
        "The picks are the first slots.",
        only=lambda s: s.picker.selection != "remove",
        taken=lambda _, slots, wanted: slots[-wanted:],
    ),
    layout(
        "shuffle-stops-early",
        "The shuffle leaves out its last step.",
        "Shuffle down to n = 2.",
        only=lambda s: s.picker.selection == "swap-from-end",
        shuffled_sizes=lambda _, size: range(size, 2, -1),
    ),
    indexing(
        "index-one-short",
        "A word picks among n - 1 candidates, as in Sattolo's shuffle.",
        "Pick among all n.",
        index=lambda m, word, n: Right.index(m, word, max(n - 1, 1)),
    ),
    indexing(
        "index-by-other-rule",
        "The word is scaled where it should be reduced modulo n, or the reverse.",
        _LAYOUT,
        index=lambda m, w, n: w % n if m.picker.scales else w * n // m.span,
    ),
    scaling(
        "index-rounded",
        "The scaled word is rounded to nearest.",
        "Floor it.",
        index=lambda m, word, n: round(word / m.span * (n - 1)),
    ),
    scaling(
        "index-rounded-past-the-end",
        "The scaled word is rounded to nearest, as by toFixed, and can land one past the end.",
        "Floor it.",
        index=lambda m, word, n: (2 * word * n + m.span) // (2 * m.span),
    ),
    scaling(
        "index-over-largest-word",
        "The word is divided by the largest word, such as 2^32 - 1.",
        "Divide by the number of words, such as 2^32.",
        index=lambda m, word, n: word * n // (m.span - 1),
    ),
    scaling(
        "index-in-float32",
        "The word's fraction is held in a 32-bit float.",
        "Use all the word's bits.",
        index=lambda m, word, n: math.floor(as_float32(word / m.span) * n),
    ),
    *(
        indexing(
            f"word-cut-to-{kept}-bits",
            f"Only the word's top {kept} bits are used.",
            "Use all the word's bits.",
            only=lambda s, kept=kept: kept < s.picker.bits and not s.picker.modulo,
            index=lambda m, word, n, kept=kept: Right.index(m, word & -(m.W >> kept), n),
        )
        for kept in (8, 24, 31)
    ),
    indexing(
        "index-in-other-arithmetic",
        "The index is computed in doubles where it should be exact, or the reverse.",
        "Follow the spec's arithmetic; a double holds only 53 bits.",
        only=lambda s: s.picker.is_binary64 or s.picker.bits > 32,
        number_type=lambda m: Fraction if m.picker.is_binary64 else float,
    ),
    layout(
        "u-left-unrounded",
        "The word's fraction is used without being rounded.",
        "Round it as the spec's draw.round says.",
        only=lambda s: s.picker.rounding,
        u=lambda m, w: Fraction(w, m.span),
    ),
    layout(
        "word-scaled-to-modulus",
        "The word is scaled down to the spec's modulus, and not reduced by it.",
        "Take the word modulo the spec's draw.modulo.",
        only=lambda s: s.picker.modulo,
        reduced=lambda m, word: word * m.span // m.W,
    ),
    layout(
        "rows-share-a-stream",
        "The words run on from row to row, where each row should have its own digest.",
        "Hash anew for each row, with the row's number as the cursor.",
        only=lambda s: s.picker.words == "per-row",
        word_source=lambda _: "stream",
    ),
    layout(
        "cursor-is-step",
        "The cursor counts the shuffle's steps from 0, and not its slots from the last.",
        "Use the slot that is being filled as the cursor.",
        only=lambda s: s.picker.words == "per-slot",
        word_source=lambda _: "per-step",
    ),
    sorting(
        "sorted-other-way",
        "The keys are sorted descending where they should ascend, or the reverse.",
        "Follow the spec's draw.sort.order.",
        is_descending=lambda m: not Right.is_descending(m),
    ),
    sorting(
        "sort-pass-left-out",
        "The list is sorted once too few.",
        "Sort as often as the spec's draw.sort.passes says.",
        only=lambda s: s.picker.sorting.passes > 1,
        passes=lambda m: Right.passes(m) - 1,
    ),
    sorting(
        "sort-restarts-from-first-list",
        "Each pass sorts the starting list, and not the one that the last pass left.",
        "Give the keys to the entries by their new positions.",
        only=lambda s: s.picker.sorting.passes > 1,
        reordered=lambda _, slots, positions: positions,
    ),
    sorting(
        "sort-inverted",
        "The entries are placed by the sorted positions, which gives the inverse order.",
        "Sort the entries themselves by their keys.",
        reordered=_put_at_ranks,
    ),
    rotating(
        "key-rotated-right",
        "Each key is the digest rotated to the right.",
        "Move the first digits to the end.",
        rotated=lambda m, digest, position: Right.rotated(m, digest, -position),
    ),
    rotating(
        "key-rotated-first",
        "The digest is rotated once before the first key is taken.",
        "The first position's key is the digest itself.",
        rotated=lambda m, digest, position: Right.rotated(m, digest, position + 1),
    ),
    layout(
        "other-word-source",
        "Each step hashes anew where words should run on, or the reverse.",
        _LAYOUT,
        word_source=lambda m: "per-step" if m.picker.words == "stream" else "stream",
    ),
    streaming(
        "stream-repeats-first-digest",
        "When its words are used up, the first digest is read again.",
        "Go on to the next cursor.",
        run_of_words=lambda m, digest_at, _: Right.run_of_words(m, lambda _: digest_at(0), 0),
    ),
    streaming(
        "cursor-counts-bytes",
        "The cursor counts bytes, not digests.",
        "Raise the cursor by one for each digest.",
        cursor_text=lambda _, cursor: str(32 * cursor),
    ),
    *(
        layout(
            f"words-skipped-from-{name}",
            f"Words from {limit} up are skipped, a step that the rules do not have.",
            "Use every word.",
            only=lambda s: not s.picker.accept_below,
            limit=lambda m, n, less=less: (m.W - less) - (m.W - less) % n,
        )
        for name, limit, less in (
            ("last-multiple", "W - W mod n", 0),
            ("multiple-below-top", "(W - 1) - (W - 1) mod n", 1),
        )
    ),
    skipping("modulo-bias", "No word is ever skipped.", _LIMIT, limit=lambda m, _: m.W),
    skipping(
        "limit-accepted",
        "A word equal to the limit is accepted.",
        _LIMIT,
        limit=lambda m, n: Right.limit(m, n) + 1,
    ),
    skipping(
        "limit-one-low",
        "The highest acceptable word is skipped.",
        _LIMIT,
        limit=lambda m, n: Right.limit(m, n) - 1,
    ),
    skipping(
        "rival-limit",
        "The limit is taken from 2^32 where it should be from 2^32 - 1, or the reverse.",
        _LIMIT,
        limit=_rival_limit,
    ),
    skipping(
        "limit-of-first-step",
        "The first step's limit is kept for every step.",
        _LIMIT,
        limit=lambda m, _: Right.limit(m, m.first_n),
    ),
    skipping(
        "limit-n-from-top", "The top n words are skipped.", _LIMIT, limit=lambda m, n: m.W - n
    ),
    skipping(
        "skip-takes-next-digest",
        "A skipped word leads to the next cursor, not to the digest's next word.",
        "Try all the words of a digest first.",
        only=lambda s: s.picker.words in ("per-step", "per-slot"),
        run_of_words=lambda m, digest_at, at: (m.words_of(digest_at(c))[0] for c in count(at)),
    ),
]
