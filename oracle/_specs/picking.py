"""Reading the keys of `draw` that say how words become picks."""

from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from functools import partial

from oracle._core.document import Entry
from oracle._core.errors import quote
from oracle._core.numbers import read_count
from oracle._rules.draws.counting import Uncountable, words_below
from oracle._rules.draws.picker import REDRAW, WITHOUT_REPLACEMENT, Picker
from oracle._rules.draws.urn import Urn
from oracle._rules.source.scheme import Seeds
from oracle._specs import keys
from oracle._specs.money import read_formula

KEYS = {
    "selection": keys.choice("repeat", REDRAW, *WITHOUT_REPLACEMENT),
    "words": keys.choice("per-step", "stream", description="A digest a step, or a run of words."),
    "bits": keys.number("The width of a word; 32 by default."),
    "accept_below": keys.number("Words from here up are skipped; a formula in n and W."),
    "index": keys.text("Which of the n candidates a word picks; a formula in w, n and W."),
}


def read_picker(document: Entry) -> Picker:
    entry = document["draw"]
    limit = entry["accept_below"]
    return Picker(
        entry["words"].choice("stream"),
        entry["bits"].read(read_count, 8, 64) if entry["bits"] else 32,
        read_formula(limit, ["n", "W"]) if limit else None,
        read_formula(entry["index"], ["w", "n", "W"]),
        entry["selection"].choice("repeat"),
    )


def check_picker(document: Entry, picker: Picker, urns: Collection[Urn], seeds: Seeds) -> None:
    """Refuses a way of picking that cannot serve each of these urns."""
    entry = document["draw"]
    sizes = sorted({n for urn in urns for n in picker.sizes(urn)})
    if sizes[-1] > 1 << picker.bits:
        raise entry.error(f"words of {picker.bits} bits cannot pick among {sizes[-1]:,} candidates")
    _check_ends(entry, picker, sizes)
    for n in sizes:
        with suppress(Uncountable):
            if words_below(picker, n)(n) != picker.limit(n):
                raise entry["index"].error(
                    f"index gives {n} or more for some words at n = {n}; it must give 0 to n - 1, "
                    "and outcome.first can number the values from 1"
                )
    if not seeds.has_cursor and not all(picker.fits_one_digest(urn, seeds) for urn in urns):
        raise document["seeds"]["message"].error(
            "this draw needs more than one digest, so the message must hold {cursor} once"
        )


def _check_ends(entry: Entry, picker: Picker, sizes: Iterable[int]) -> None:
    """Refuses formulas that leave their range at an end of the words."""
    words = 1 << picker.bits

    def check(key: str, n: int, value: Callable[[], int], valid: range) -> None:
        if (result := entry[key].read(lambda *_: value())) not in valid:
            raise entry[key].error(
                f"{key} gives {quote(result)} at n = {n}; "
                f"it must be from {valid[0]:,} to {valid[-1]:,}"
            )

    for n in sizes:
        if picker.accept_below:
            check("accept_below", n, partial(picker.limit, n), range(words // 2, words + 1))
        for word in (0, picker.limit(n) - 1):
            check("index", n, partial(picker._indexes, word, n), range(n))
