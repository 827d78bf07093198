"""From digests to picks."""

from collections.abc import Callable, Iterator
from itertools import count
from typing import NamedTuple, TypeVar

from oracle._core.errors import InvalidInput
from oracle._rules.draws.picker import REDRAW, Picker
from oracle._rules.draws.urn import Urn
from oracle._rules.source import seeds
from oracle._rules.source.scheme import Seeds
from oracle._rules.source.seeds import Round

_MOST_REDRAWS = 10_000

T = TypeVar("T")
Digests = Callable[[int], bytes | None]
"""The digest at a cursor; None where there are no more."""


class Choice(NamedTuple):
    """One step: an accepted word picks `place` out of `n` candidates."""

    n: int
    skipped: int
    word: int
    place: int


class Picks(NamedTuple):
    rows: list[list[int]]
    """The candidates picked, from 0, in the order in which they were picked."""
    steps: list[tuple[int, int, int, int]]
    """The choices as plain tuples, which are quicker to make for an audit's many rounds."""

    @property
    def choices(self) -> list[Choice]:
        return list(map(Choice._make, self.steps))

    def trace(self) -> dict[str, list[int]]:
        skipping = [step for step, choice in enumerate(self.choices) if choice.skipped]
        indexes = {"indexes": [choice.place for choice in self.choices]}
        return indexes | ({"steps_that_skip": skipping} if skipping else {})

    @property
    def flags(self) -> tuple[str, ...]:
        return ("skipped-word",) * any(skipped for _, skipped, _, _ in self.steps)

    def explained(self, picker: Picker) -> Iterator[tuple[str, object]]:
        yield "draw", f"words {picker.words}, index = {picker.index.text}, {picker.selection}"
        for step, choice in enumerate(self.choices):
            skipped = f", after skipping {choice.skipped}" if choice.skipped else ""
            yield f"step {step}", f"n = {choice.n}, w = {choice.word}{skipped}: {choice.place}"


def digests_of(scheme: Seeds, round: Round) -> Digests:
    has_cursor = scheme.has_cursor
    return lambda cursor: seeds.digest(scheme, round, cursor) if has_cursor or not cursor else None


def pick(picker: Picker, urn: Urn, digests: Digests) -> Picks:
    stream, sizes = _words(digests, 0, picker.bits), picker.sizes(urn)
    steps, index_of = [(n, picker.limit(n)) for n in sizes], picker.index_of
    picks, is_stream = Picks([], []), picker.words == "stream"
    for _ in range(urn.rows or 1):
        places: list[int] = []
        for n, limit in _until_different(steps, places) if picker.selection == REDRAW else steps:
            words = stream if is_stream else _words(digests, len(picks.steps), picker.bits)
            skipped = 0
            while (word := next(words)) >= limit:
                skipped += 1
            places.append(place := index_of(word, n))
            picks.steps.append((n, skipped, word, place))
        picks.rows.append(places if picker.repeats else _select(picker.selection, urn, places))
    return picks


def _until_different(steps: list[T], places: list[int]) -> Iterator[T]:
    """The step, again and again while `places` has too few different picks."""
    while len(set(places)) < len(steps):
        if len(places) >= _MOST_REDRAWS:
            raise InvalidInput(f"{_MOST_REDRAWS:,} steps gave too few different picks")
        yield steps[0]


def _words(digests: Digests, first: int, bits: int) -> Iterator[int]:
    for cursor in count(first):
        if (digest := digests(cursor)) is None:
            raise InvalidInput("the digest's words run out, and the spec leaves that open")
        yield from seeds.words(digest, bits)


def _select(selection: str, urn: Urn, places: list[int]) -> list[int]:
    if selection == REDRAW:
        return list(dict.fromkeys(places))
    slots = list(range(urn.size))
    for step, place in enumerate(places):
        if selection == "remove":  # the slots from `step` on are those left, still ascending
            slots.insert(step, slots.pop(step + place))
        else:
            a, b = (
                (urn.size - 1 - step, place)
                if selection == "swap-from-end"
                else (step, step + place)
            )
            slots[a], slots[b] = slots[b], slots[a]
    return slots[: urn.count]
