"""Mines: words, shuffles, survival and multipliers."""

import math
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import count, cycle, islice

from oracle._core.rounding import Rounding
from oracle._faults.catalogue.seeds import as_float32
from oracle._faults.fault import faults_in, unchecked
from oracle._faults.models.mines import DigestAt, W
from oracle._faults.models.mines import MinesModel as Right

_PRICES = ("mines.multiplier", "mines.payout")

layout = faults_in("mines.layout")
skipping = faults_in("mines.layout", when=lambda s: s.layout.accept_below)
scaling = faults_in("mines.layout", when=lambda s: "%" not in s.layout.index.parts())
streaming = faults_in("mines.layout", when=lambda s: s.layout.words == "stream")
cell = faults_in("mines.survival", *_PRICES)
price = faults_in(*_PRICES)

_LAYOUT = "Follow the spec's layout step by step; verify mines --explain shows each one."
_LIMIT = "Accept a word only below the spec's layout.accept_below, for this step's n."
_PRODUCT = "Multiply (tiles - mines - i) ÷ (tiles - i) for each pick i from 0."
_ONE_EDGE = "Multiply the fair multiplier by the RTP given, once."


def _rival_limit(m: Right, n: int) -> int:
    rivals = (W - W % n, (W - 1) - (W - 1) % n)
    return rivals[Right.limit(m, n) == rivals[0]]


def _draw_again_on_repeat(m: Right, digest_at: DigestAt, tiles: int) -> Iterator[int]:
    """Each word picks among all the tiles; as indexes into the ascending list of those left."""
    left = list(range(tiles))
    for word in islice(m.run_of_words(digest_at, 0), 10_000):
        if (tile := m.index(word, tiles)) in left:
            yield left.index(tile)
            left.remove(tile)


def _remove_by_swapping(slots: list[int], indexes: Iterator[int], mines: int) -> Iterator[int]:
    for index in islice(indexes, mines):
        slots[index], slots[-1] = slots[-1], slots[index]
        yield slots.pop()


def _fair_with(m: Right, chances: list[Fraction], chance_rounding: Rounding | None) -> Fraction:
    return Right(replace(m.spec, chance_rounding=chance_rounding)).fair(chances)


FAULTS = [
    layout(
        "tiles-numbered-from-other-base",
        "Tiles are numbered from 1 where they should be from 0, or the reverse.",
        "Number tiles from the spec's first_tile.",
        first_tile=lambda m: 1 - m.spec.first_tile,
    ),
    faults_in("mines.layout", "mines.survival", *_PRICES)(
        "board-size-ignored",
        "Every board is taken to be the spec's first.",
        "Use the tiles given.",
        only=lambda s: len(s.boards) > 1,
        board=lambda m, tiles: Right.board(m, tiles) and m.spec.boards[0],
    ),
    *(
        layout(
            f"selection-by-{selection}",
            f"Tiles are selected by {selection}, another operator's way.",
            _LAYOUT,
            only=lambda s, selection=selection: s.layout.selection != selection,
            selection=lambda _, selection=selection: selection,
        )
        for selection in ("remove", "swap-from-start", "swap-from-end")
    ),
    layout(
        "repeats-drawn-again",
        "Each word picks among all the tiles, and a repeat is drawn again.",
        _LAYOUT,
        indexes=_draw_again_on_repeat,
        selection=lambda _: "remove",
    ),
    layout(
        "removal-reorders",
        "A chosen tile is replaced by the last one, and the chosen tiles are the mines.",
        _LAYOUT,
        select=lambda _, slots, indexes, mines: list(_remove_by_swapping(slots, indexes, mines)),
    ),
    layout(
        "mines-from-last-slots",
        "The mines are taken from the last slots.",
        "The mines are the first slots.",
        only=lambda s: s.layout.selection != "remove",
        mined=lambda _, slots, mines: slots[-mines:],
    ),
    layout(
        "shuffle-stops-early",
        "The shuffle leaves out its last step.",
        "Shuffle down to n = 2.",
        only=lambda s: s.layout.selection == "swap-from-end",
        indexes=lambda m, digest_at, tiles: islice(Right.indexes(m, digest_at, tiles), tiles - 2),
    ),
    layout(
        "index-one-short",
        "A word picks among n - 1 candidates, as in Sattolo's shuffle.",
        "Pick among all n.",
        index=lambda m, word, n: Right.index(m, word, n - 1),
    ),
    layout(
        "index-by-other-rule",
        "The word is scaled where it should be reduced modulo n, or the reverse.",
        _LAYOUT,
        index=lambda m, w, n: w * n // W if "%" in m.spec.layout.index.parts() else w % n,
    ),
    scaling(
        "index-rounded",
        "The scaled word is rounded to nearest.",
        "Floor it.",
        index=lambda _, word, n: round(word / W * (n - 1)),
    ),
    scaling(
        "index-over-largest-word",
        "The word is divided by 2^32 - 1.",
        "Divide by 2^32.",
        index=lambda _, word, n: word * n // (W - 1),
    ),
    scaling(
        "index-in-float32",
        "The word's fraction is held in a 32-bit float.",
        "Use all 32 bits of the word.",
        index=lambda _, word, n: math.floor(as_float32(word / W) * n),
    ),
    *(
        layout(
            f"word-cut-to-{kept}-bits",
            f"Only the word's top {kept} bits are used.",
            "Use all 32 bits of the word.",
            index=lambda m, word, n, kept=kept: Right.index(m, word & -(W >> kept), n),
        )
        for kept in (8, 24, 31)
    ),
    layout(
        "other-word-source",
        "Each step hashes anew where words should run on, or the reverse.",
        _LAYOUT,
        word_source=lambda m: "per-step" if m.spec.layout.words == "stream" else "stream",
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
    faults_in("mines.layout", "gacha.trial")(
        "cursor-in-hex",
        "The cursor is written in hex.",
        "Write it in decimal.",
        only=lambda s: s.game == "gacha" or s.layout.words == "per-step",
        cursor_text=lambda _, cursor: f"{cursor:x}",
    ),
    skipping("modulo-bias", "No word is ever skipped.", _LIMIT, limit=lambda _, __: W),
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
        limit=lambda m, _: Right.limit(m, m.spec.boards[0]),
    ),
    skipping("limit-n-from-top", "The top n words are skipped.", _LIMIT, limit=lambda _, n: W - n),
    skipping(
        "skip-takes-next-digest",
        "A skipped word leads to the next cursor, not to the digest's next word.",
        "Try all eight words of a digest first.",
        only=lambda s: s.layout.words == "per-step",
        run_of_words=lambda m, digest_at, at: (m.word(digest_at(c), 0, 32) for c in count(at)),
    ),
    cell(
        "picks-with-replacement",
        "Every pick has the first pick's chance.",
        _PRODUCT,
        chances=lambda _, tiles, mines, picks: [Fraction(tiles - mines, tiles)] * picks,
    ),
    cell(
        "one-pick-short",
        "One pick too few is counted.",
        _PRODUCT,
        chances=lambda m, tiles, mines, picks: Right.chances(m, tiles, mines, picks - 1),
    ),
    cell(
        "tiles-never-shrink",
        "The safe tiles go down with each pick, but the board does not.",
        _PRODUCT,
        chances=lambda _, tiles, mines, k: [Fraction(tiles - mines - i, tiles) for i in range(k)],
    ),
    faults_in("mines.survival")(
        "survival-rounded",
        "Survival is rounded to 8 places.",
        "Round only for display.",
        mines_survival=lambda m, **cell: f"{float(Right.mines_survival(m, **cell)):.8f}",
    ),
    *(
        cell(name, f"{what} gets an answer.", f"Reject {fix}.", require=unchecked(rule))
        for name, rule, what, fix in (
            ("no-picks-accepted", "some-picks", "A cash-out with no picks", "picks below 1"),
            (
                "too-many-picks-accepted",
                "safe-picks",
                "A pick too many",
                "picks above tiles - mines",
            ),
            ("mine-count-not-checked", "mines", "A board of no or only mines", "such a board"),
        )
    ),
    price(
        "rtp-not-checked",
        "An RTP such as 0 or 99 gets an answer.",
        "Reject an RTP unless 0 < rtp ≤ 1.",
        require=unchecked("rtp"),
    ),
    price(
        "rtp-left-out",
        "The RTP is ignored.",
        _ONE_EDGE,
        only=lambda s: s.rtp < 1 or s.publish["rtps"],
        priced=lambda m, chances, _: Right.priced(m, chances, Fraction(1)),
    ),
    price(
        "edge-on-every-pick",
        "The edge is taken at every pick.",
        _ONE_EDGE,
        only=lambda s: s.rtp < 1 or s.publish["rtps"],
        priced=lambda m, chances, rtp: Right.priced(m, chances, rtp ** len(chances)),
    ),
    price(
        "edge-on-profit-only",
        "The edge is taken from the profit, not from the whole return.",
        _ONE_EDGE,
        only=lambda s: s.rtp < 1 or s.publish["rtps"],
        priced=lambda m, chances, rtp: 1 + (m.fair(chances) - 1) * rtp,
    ),
    price(
        "multiplier-capped-at-a-million",
        "The multiplier is held to 1,000,000, a cap that the rules do not state.",
        "Remove the cap, or describe it in a spec of your own.",
        only=lambda s: s.multiplier.max is None and max(s.boards) >= 25,
        priced=lambda m, chances, rtp: min(Right.priced(m, chances, rtp), Fraction(10**6)),
    ),
    price(
        "running-product-not-rounded",
        "The multiplier is the exact fair one, without the rounding at each pick.",
        "Round at each pick as the spec's multiplier.per_pick says.",
        only=lambda s: s.chance_rounding or s.running_rounding,
        fair=lambda _, chances: 1 / math.prod(chances),
    ),
    price(
        "pick-chance-not-rounded",
        "Each pick's chance is used exactly.",
        "Round it as the spec's multiplier.per_pick.chance says.",
        only=lambda s: s.chance_rounding,
        fair=lambda m, chances: _fair_with(m, chances, None),
    ),
    faults_in("mines.multiplier")(
        "multiplier-rounded-for-display",
        "The multiplier is given rounded to nearest at 4 places.",
        "Round only as the spec's multiplier.round says.",
        shown_multiplier=lambda _, priced: round(priced, 4),
    ),
    faults_in("mines.multiplier")(
        "multiplier-floored-as-float",
        "The multiplier is floored as a double, which can lie just under the exact value.",
        "Floor an exact fraction.",
        only=lambda s: s.multiplier.round and s.multiplier.round.mode == "floor",
        shown_multiplier=lambda m, priced: m.rounded(
            Fraction(float(priced)), m.spec.multiplier.round
        ),
    ),
    faults_in("mines.payout")(
        "pays-rounded-multiplier",
        "The stake is multiplied by a multiplier that was already rounded for display.",
        "Pay from the unrounded multiplier, and round once.",
        only=lambda s: not s.pays_rounded_multiplier,
        factor=lambda m, priced: m.rounded(
            priced, m.spec.multiplier.round or Rounding("half-up", 4)
        ),
    ),
]
