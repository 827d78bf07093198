"""Reading the keys of `draw` that say how words become picks."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace

from oracle._core.document import Entry
from oracle._core.errors import counted, quote
from oracle._core.formula import Formula
from oracle._core.numbers import read_count
from oracle._rules.draws.counting import Uncountable, is_slow_to_count, listed_below
from oracle._rules.draws.picker import Picker, Selection, Sorting, WordSource
from oracle._rules.draws.urn import Urn
from oracle._rules.source.scheme import Seeds
from oracle._rules.source.words import WordCut
from oracle._specs import keys, words
from oracle._specs.money import ROUNDING, read_formula, read_rounding

_MOST_PASSES = 10
_MOST_HASHES = 1_000_000

KEYS = {
    "selection": keys.choice(*(each.value for each in Selection)),
    "words": keys.choice(
        *(each.value for each in WordSource), description="Which digest a step's word is from."
    ),
    **words.KEYS,
    "accept_below": keys.number("Words from here up are skipped; a formula in n and W."),
    "modulo": keys.number("w is the accepted word modulo this."),
    "round": ROUNDING,
    "index": keys.text("Which of the n candidates a word picks; a formula in w, u, n and W."),
    "arithmetic": keys.choice("exact", "binary64", description="The index's, if not the spec's."),
    "sort": keys.section(
        keys=keys.choice("words", "rotations", description="What each position is sorted by."),
        order=keys.choice("ascending", "descending"),
        passes=keys.number("How often the list is sorted; 1 by default."),
    ),
}
_ABOUT_WORDS = ("words", *words.KEYS, "accept_below", "modulo", "round", "arithmetic")


def read_picker(document: Entry, digest_bits: int) -> Picker:
    entry = document["draw"]
    selection = Selection(entry["selection"].choice("repeat"))
    if selection is Selection.SORT:
        index, sorting = None, _sorting(entry["sort"])
        entry["index"].has_no_effect("a sort has keys in place of an index")
    else:
        index, sorting = _index(entry), None
        entry["sort"].has_no_effect("draw.selection is not sort")
    if sorting and sorting.rotates:
        for key in _ABOUT_WORDS:
            entry[key].has_no_effect("a sort by rotations reads no words")
        whole = WordCut.plain(digest_bits, digest_bits)
        return Picker(WordSource.PER_STEP, whole, None, None, selection, sorting)
    cut, limit, modulo = words.read_cut(entry, digest_bits), entry["accept_below"], entry["modulo"]
    uses_u = index is None or "u" in index.parts()
    if not uses_u:
        entry["round"].has_no_effect("it rounds u, which draw.index does not use")
    return Picker(
        _word_source(entry, selection),
        cut,
        read_formula(limit, ["n", "W"]) if limit else None,
        index,
        selection,
        sorting,
        modulo.read(read_count, 2, 1 << cut.bits) if modulo else None,
        read_rounding(entry["round"]) if uses_u else None,
        _is_binary64(document),
    )


def _index(entry: Entry) -> Formula:
    if not entry["index"]:
        raise entry.error(
            "draw.index is missing; most houses scale, floor(w * n / W), or take the remainder, "
            "w % n"
        )
    return read_formula(entry["index"], ["w", "n", "W"], ["u"])


def _is_binary64(document: Entry) -> bool:
    entry = document["draw"]["arithmetic"]
    # In a Mines spec, which has boards, the key at the top was released as about money alone.
    if not entry and not document["boards"]:
        entry = document["arithmetic"]
    return entry.choice("exact") == "binary64"


def _sorting(entry: Entry) -> Sorting:
    return Sorting(
        entry["keys"].choice("words") == "rotations",
        entry["order"].choice("ascending") == "descending",
        entry["passes"].read(read_count, 1, _MOST_PASSES) if entry["passes"] else 1,
    )


def _word_source(entry: Entry, selection: Selection) -> WordSource:
    source = WordSource(entry["words"].choice("stream"))
    if source is WordSource.PER_SLOT:
        if selection is not Selection.SWAP_FROM_END:
            raise entry["words"].error(
                "per-slot needs the selection swap-from-end; where the cursor counts up from 0, "
                "write per-step"
            )
        if entry["rows"]:
            raise entry["words"].error("with per-slot, every row would be drawn alike")
    return source


def fitted_picker(document: Entry, picker: Picker, urns: Collection[Urn], seeds: Seeds) -> Picker:
    """The picker for these urns. It refuses a way of picking that cannot serve each of them."""
    entry = document["draw"]
    sizes = sorted({n for urn in urns for n in picker.sizes(urn)})
    picker = replace(picker, is_slow_to_count=is_slow_to_count(picker, sizes))
    if picker.index and sizes[-1] > picker.span:
        values = (
            f"words modulo {picker.span:,}" if picker.modulo else f"words of {picker.bits} bits"
        )
        raise entry.error(f"{values} cannot pick among {sizes[-1]:,} candidates")
    for n in sizes if picker.accept_below else ():
        _check_limit(entry["accept_below"], picker, n)
    for n in sizes if picker.index else ():
        _check_index(entry["index"], picker, n)
    if picker.reads_words and picker.words is WordSource.PER_ROW:
        longest = max(len(picker.sizes(urn)) for urn in urns)
        if longest > picker.cut.per_digest:
            raise entry["words"].error(
                f"a row needs {longest:,} words, but with per-row it has one digest, which holds "
                f"{counted(picker.cut.per_digest, 'word')}"
            )
    if not seeds.has_cursor and not all(picker.fits_one_digest(urn, seeds) for urn in urns):
        raise (document["seeds"]["steps"] or document["seeds"]["message"]).error(
            "this draw needs more than one digest, so the message must hold {cursor} once"
        )
    _check_hashing(document["seeds"], picker, max(map(picker.steps, urns)), seeds)
    return picker


def _check_hashing(entry: Entry, picker: Picker, steps: int, seeds: Seeds) -> None:
    digests = steps // picker.cut.per_digest + 1 if picker.words is WordSource.STREAM else steps
    runs = (step.times.plus + digests // 2 * step.times.has_cursor for step in seeds.steps)
    if (hashes := digests * sum(runs)) > _MOST_HASHES:
        raise entry.error(f"a round takes at most {_MOST_HASHES:,} hashes, and this one {hashes:,}")


def _check_limit(entry: Entry, picker: Picker, n: int) -> None:
    limit, most = entry.read(lambda *_: picker.limit(n)), 1 << picker.bits
    if not most // 2 <= limit <= most:
        raise entry.error(
            f"accept_below gives {quote(limit)} at n = {n}; "
            f"it must be from {most // 2:,} to {most:,}"
        )


def _check_index(entry: Entry, picker: Picker, n: int) -> None:
    """Refuses an index that leaves its range at an end of the words, or at any that is counted."""
    ends = 0, min(picker.limit(n), picker.span) - 1
    for index in entry.read(lambda *_: [picker.unchecked_index(word, n) for word in ends]):
        if not 0 <= index < n:
            is_rounded_up = index == n and (picker.is_binary64 or picker.rounding)
            hint = "; where the top words round up, write min(..., n - 1)" if is_rounded_up else ""
            raise entry.error(
                f"index gives {quote(index)} at n = {n}; it must be from 0 to {n - 1:,}{hint}"
            )
    with suppress(Uncountable):
        if not picker.is_slow_to_count and listed_below(picker, n)(n) != picker.limit(n):
            raise entry.error(
                f"index gives {n} or more for some words at n = {n}; it must give 0 to n - 1, "
                "and outcome.first can number the values from 1"
            )
