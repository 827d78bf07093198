"""Faults in turning words into picks."""

import math
from collections.abc import Callable, Iterator
from itertools import count, cycle, islice
from typing import Any

from oracle._families.draws.picking_model import PickingModel as Right
from oracle._faults.fault import SEEDED, faults_in
from oracle._faults.model import as_float32
from oracle._rules.draws.picker import WITHOUT_REPLACEMENT

layout = faults_in(SEEDED)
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


FAULTS = [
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
    layout(
        "index-one-short",
        "A word picks among n - 1 candidates, as in Sattolo's shuffle.",
        "Pick among all n.",
        index=lambda m, word, n: Right.index(m, word, max(n - 1, 1)),
    ),
    layout(
        "index-by-other-rule",
        "The word is scaled where it should be reduced modulo n, or the reverse.",
        _LAYOUT,
        index=lambda m, w, n: w % n if m.picker.scales else w * n // m.W,
    ),
    scaling(
        "index-rounded",
        "The scaled word is rounded to nearest.",
        "Floor it.",
        index=lambda m, word, n: round(word / m.W * (n - 1)),
    ),
    scaling(
        "index-rounded-past-the-end",
        "The scaled word is rounded to nearest, as by toFixed, and can land one past the end.",
        "Floor it.",
        index=lambda m, word, n: (2 * word * n + m.W) // (2 * m.W),
    ),
    scaling(
        "index-over-largest-word",
        "The word is divided by 2^32 - 1.",
        "Divide by 2^32.",
        index=lambda m, word, n: word * n // (m.W - 1),
    ),
    scaling(
        "index-in-float32",
        "The word's fraction is held in a 32-bit float.",
        "Use all 32 bits of the word.",
        index=lambda m, word, n: math.floor(as_float32(word / m.W) * n),
    ),
    *(
        layout(
            f"word-cut-to-{kept}-bits",
            f"Only the word's top {kept} bits are used.",
            "Use all 32 bits of the word.",
            index=lambda m, word, n, kept=kept: Right.index(m, word & -(m.W >> kept), n),
        )
        for kept in (8, 24, 31)
    ),
    layout(
        "other-word-source",
        "Each step hashes anew where words should run on, or the reverse.",
        _LAYOUT,
        word_source=lambda m: "per-step" if m.picker.words == "stream" else "stream",
    ),
    streaming(
        "stream-repeats-first-digest",
        "After eight words the first digest is read again.",
        "Go on to the next cursor.",
        run_of_words=lambda m, digest_at, _: cycle(islice(Right.run_of_words(m, digest_at, 0), 8)),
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
        "Try all eight words of a digest first.",
        only=lambda s: s.picker.words == "per-step",
        run_of_words=lambda m, digest_at, at: (
            m.word(digest_at(c), 0, m.picker.bits) for c in count(at)
        ),
    ),
]
