"""From digests to picks."""

from collections.abc import Callable, Iterator
from itertools import count
from typing import NamedTuple

from oracle._core.errors import InvalidInput
from oracle._hashing import seeds
from oracle._hashing.seeds import Round
from oracle._kinds.draws.picker import Picker, Urn
from oracle._specs.source import Seeds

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
    choices: list[Choice]

    def trace(self) -> dict[str, list[int]]:
        skipping = [step for step, choice in enumerate(self.choices) if choice.skipped]
        indexes = {"indexes": [choice.place for choice in self.choices]}
        return indexes | ({"steps_that_skip": skipping} if skipping else {})

    @property
    def flags(self) -> tuple[str, ...]:
        return ("skipped-word",) * any(choice.skipped for choice in self.choices)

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
    picks = Picks([], [])
    for _ in range(urn.rows or 1):
        for n in sizes:
            step = len(picks.choices)
            words = stream if picker.words == "stream" else _words(digests, step, picker.bits)
            picks.choices.append(_choose(picker, words, n))
        places = [choice.place for choice in picks.choices[len(picks.choices) - len(sizes) :]]
        picks.rows.append(places if picker.repeats else _select(picker.selection, urn, places))
    return picks


def _choose(picker: Picker, words: Iterator[int], n: int) -> Choice:
    limit = picker.limit(n)
    for skipped, word in enumerate(words):
        if word < limit:
            return Choice(n, skipped, word, picker.index_of(word, n))
    raise InvalidInput("the digest's words run out, and the spec leaves that open")


def _words(digests: Digests, first: int, bits: int) -> Iterator[int]:
    for cursor in count(first):
        if (digest := digests(cursor)) is None:
            return
        yield from seeds.words(digest, bits)


def _select(selection: str, urn: Urn, places: list[int]) -> list[int]:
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
