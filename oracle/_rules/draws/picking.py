"""From digests to picks."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import count
from operator import mul
from typing import NamedTuple

from oracle._core.errors import InvalidInput
from oracle._rules.draws.picker import SCALE, Picker, Selection, Sorting, WordSource
from oracle._rules.draws.urn import Urn
from oracle._rules.source import bulk, seeds
from oracle._rules.source.scheme import Seeds
from oracle._rules.source.seeds import Round
from oracle._rules.source.words import DIGIT_BITS, WordCut

_MOST_REDRAWS = 10_000
_RUN_OUT = "the digest's words run out, and the spec leaves that open"

Digests = Callable[[int], bytes | None]
"""The digest at a cursor; None where there are no more."""


class Choice(NamedTuple):
    """One step: an accepted word picks `place` out of `n` candidates, or is the key of `place`."""

    n: int
    skipped: int
    word: int
    place: int


class Picks(NamedTuple):
    rows: list[list[int]]
    """The candidates picked, from 0, in the order in which they were picked."""
    steps: list[tuple[int, int, int, int]]
    """The choices as plain tuples, which are quicker to make for an audit's many rounds."""
    orders: list[list[int]]
    """In a sort, all the candidates after each pass."""
    digests: Digests

    @property
    def choices(self) -> list[Choice]:
        return list(map(Choice._make, self.steps))

    def trace(self) -> dict[str, list[int]]:
        if self.orders:
            trace = {"first_order": self.orders[0]}
        else:
            trace = {"indexes": [choice.place for choice in self.choices]}
        skipping = [step for step, choice in enumerate(self.choices) if choice.skipped]
        return trace | ({"steps_that_skip": skipping} if skipping else {})

    @property
    def flags(self) -> tuple[str, ...]:
        return ("skipped-word",) if any(skipped for _, skipped, _, _ in self.steps) else ()

    def explained(self, picker: Picker) -> Iterator[tuple[str, object]]:
        yield "draw", _described(picker)
        if picker.reads_words and not picker.cut.is_plain:
            yield from _cut_explained(picker, self.digests, self.choices[0].n)
        for step, choice in enumerate(self.choices):
            word = f"w = {choice.word % picker.span}"
            if picker.modulo:
                word = f"word = {choice.word}, {word}"
            if picker.rounding:
                word += f", u = {picker.rounding.text(picker.u(choice.word % picker.span))}"
            if choice.skipped:
                word += f", after skipping {choice.skipped}"
            if picker.sorting:
                yield f"step {step}", f"{word}: the key of position {choice.place}"
            else:
                yield f"step {step}", f"n = {choice.n}, {word}: {choice.place}"
        for number, order in enumerate(self.orders):
            if not picker.reads_words:
                yield f"pass {number}", f"rotates {_digest(self.digests, number).hex()}"
            yield f"pass {number}", f"leaves the candidates {' '.join(map(str, order))}"


def _described(picker: Picker) -> str:
    if sorting := picker.sorting:
        keys = "rotations of a digest" if sorting.rotates else f"words {picker.words}"
        return f"sort by {keys}, {'descending' if sorting.is_descending else 'ascending'}"
    assert picker.index
    index = f"{picker.index.text} in doubles" if picker.is_binary64 else picker.index.text
    return f"words {picker.words}, index = {index}, {picker.selection}"


def _cut_explained(picker: Picker, digests: Digests, n: int) -> Iterator[tuple[str, str]]:
    cut, digest = picker.cut, _digest(digests, first_cursor(picker, n))
    starts = ", ".join(f"{start / DIGIT_BITS:g}" for start in cut.starts_in(digest))
    order = "little-endian " if cut.is_little_endian else ""
    dropped = cut.bits_read - cut.bits
    less = f", less the low {dropped}" if dropped else ""
    yield "words", f"{cut.bits_read} {order}bits{less}, from digit {starts}"


def digests_of(scheme: Seeds, round: Round) -> Digests:
    if scheme.has_cursor:
        return bulk.by_cursor(scheme, round)
    return lambda cursor: None if cursor else seeds.digest(scheme, round)


def first_cursor(picker: Picker, n: int) -> int:
    """The cursor of a round's first word, which picks among n."""
    return n - 1 if picker.words is WordSource.PER_SLOT else 0


def pick(picker: Picker, urn: Urn, digests: Digests) -> Picks:
    picks = Picks([], [], [], digests)
    sources = _word_sources(picker, picks, urn.rows or 1)
    if sorting := picker.sorting:
        picks.rows.extend(_sorted(picker, sorting, urn, next_word, picks) for next_word in sources)
        return picks
    (steps, redraws, select), index_of = _plan(picker, urn), picker.index_of
    for next_word in sources:
        places: list[int] = []
        for n, limit in _until_different(steps, places) if redraws else steps:
            skipped, word = next_word(n, limit)
            places.append(place := index_of(word, n))
            picks.steps.append((n, skipped, word, place))
        picks.rows.append(select(urn, places))
    return picks


def row_picker(picker: Picker, urn: Urn) -> Callable[[Digests], list[list[int]]]:
    """The rows of `pick` without its steps, which is quicker where every word is just scaled."""
    if not _scales_every_word(picker, urn):
        return lambda digests: pick(picker, urn, digests).rows
    width, select = len(picker.sizes(urn)), _selector(picker.selection)
    sizes, bits, words_of = [*picker.sizes(urn)] * (urn.rows or 1), picker.bits, picker.cut.words

    def rows_picked(digests: Digests) -> list[list[int]]:
        words: list[int] = []
        cursor = 0
        while len(words) < len(sizes):
            words += words_of(_digest(digests, cursor))
            cursor += 1
        places = [scaled >> bits for scaled in map(mul, words, sizes)]
        if len(places) == width:
            return [select(urn, places)]
        return [select(urn, places[at : at + width]) for at in range(0, len(places), width)]

    return rows_picked


def _scales_every_word(picker: Picker, urn: Urn) -> bool:
    """Whether the words are one run, of which each is accepted and scaled to its step's n."""
    if picker.sorting or picker.words is not WordSource.STREAM or picker.usual_index is not SCALE:
        return False
    steps, redraws, _ = _plan(picker, urn)
    return not redraws and all(limit == 1 << picker.bits for _, limit in steps)


class _Words:
    """The run of words that starts at a cursor's digest."""

    __slots__ = ("cursor", "cut", "digest", "digests", "left")

    def __init__(self, cut: WordCut, digests: Digests, cursor: int) -> None:
        self.cut, self.digests, self.cursor = cut, digests, cursor
        self.digest = b""
        self.left: Iterator[int] = iter(())

    def take(self, n: int, limit: int) -> tuple[int, int]:
        """How many words are skipped, and the next that is accepted."""
        skipped = 0
        while True:
            for word in self.left:
                if word < limit:
                    return skipped, word
                skipped += 1
            if skipped and self.cut.last_word:
                return skipped, self.cut.last_word.of(self.digest)
            self.digest = _digest(self.digests, self.cursor)
            self.left = iter(self.cut.words(self.digest))
            self.cursor += 1


_NextWord = Callable[[int, int], tuple[int, int]]
"""From a step's n and limit, how many words it skips and the one that it accepts."""


def _digest(digests: Digests, cursor: int) -> bytes:
    if (digest := digests(cursor)) is None:
        raise InvalidInput(_RUN_OUT)
    return digest


def _word_sources(picker: Picker, picks: Picks, rows: int) -> list[_NextWord]:
    """What gives each row its words."""
    cut, digests = picker.cut, picks.digests
    match picker.words:
        case WordSource.STREAM:
            return [_Words(cut, digests, 0).take] * rows
        case WordSource.PER_STEP:
            return [lambda n, limit: _Words(cut, digests, len(picks.steps)).take(n, limit)] * rows
        case WordSource.PER_SLOT:
            return [lambda n, limit: _Words(cut, digests, n - 1).take(n, limit)] * rows
        case WordSource.PER_ROW:
            return [_Words(cut, {row: digests(row)}.get, row).take for row in range(rows)]


_Select = Callable[[Urn, list[int]], list[int]]
"""From the index of each step of a row, the candidates picked."""


@lru_cache(maxsize=512)
def _plan(picker: Picker, urn: Urn) -> tuple[list[tuple[int, int]], bool, _Select]:
    """(the n and the limit of each step of a row, whether it redraws repeats, its selection)."""
    steps = [(n, picker.limit(n)) for n in picker.sizes(urn)]
    return steps, picker.selection is Selection.REDRAW, _selector(picker.selection)


def _until_different(steps: list[tuple[int, int]], places: list[int]) -> Iterator[tuple[int, int]]:
    """The step, again and again while `places` has too few different picks."""
    different: set[int] = set()
    while len(different) < len(steps):
        if len(places) >= _MOST_REDRAWS:
            raise InvalidInput(f"{_MOST_REDRAWS:,} steps gave too few different picks")
        yield steps[0]
        different.add(places[-1])


def _selector(selection: Selection) -> _Select:
    match selection:
        case Selection.REPEAT:
            return lambda _, places: places
        case Selection.REDRAW:
            return lambda _, places: list(dict.fromkeys(places))
        case Selection.REMOVE:
            return _removed
        case Selection.SWAP_FROM_START:
            return lambda urn, places: _swapped(urn, ((s, s + at) for s, at in enumerate(places)))
        case Selection.SWAP_FROM_END:
            return lambda urn, places: _swapped(urn, zip(count(urn.size - 1, -1), places))
        case Selection.SORT:
            raise AssertionError("a sort has keys, not indexes")


def _removed(urn: Urn, places: list[int]) -> list[int]:
    return list(map(list(range(urn.size)).pop, places))


def _swapped(urn: Urn, pairs: Iterable[tuple[int, int]]) -> list[int]:
    slots = list(range(urn.size))
    for a, b in pairs:
        slots[a], slots[b] = slots[b], slots[a]
    return slots[: urn.count]


def _sorted(
    picker: Picker, sorting: Sorting, urn: Urn, next_word: _NextWord, picks: Picks
) -> list[int]:
    def word_key(position: int) -> int | float | Fraction:
        skipped, word = next_word(urn.size, picker.limit(urn.size))
        picks.steps.append((urn.size, skipped, word, position))
        return picker.sort_key(word)

    positions = range(urn.size)
    order = list(positions)
    for _ in range(sorting.passes):
        keys: Sequence[str] | Sequence[int | float | Fraction]
        if sorting.rotates:
            digits = _digest(picks.digests, len(picks.orders)).hex()
            keys = [digits[at % len(digits) :] + digits[: at % len(digits)] for at in positions]
        else:
            keys = list(map(word_key, positions))
        ranked = sorted(positions, key=keys.__getitem__, reverse=sorting.is_descending)
        order = [order[position] for position in ranked]
        picks.orders.append(order)
    return order[: urn.count]
