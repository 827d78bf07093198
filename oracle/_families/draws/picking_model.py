"""The second model's picks, step by step."""

import math
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import count, islice
from typing import Any, TypeVar

from oracle._core.arithmetics import native
from oracle._core.formula import Formula
from oracle._families.source.word_model import WordModel
from oracle._faults.second_model import Rejected
from oracle._rules.draws.picker import Picker
from oracle._rules.spec import Spec

S = TypeVar("S", bound=Spec)
DigestAt = Callable[[int], bytes]
Choose = Callable[[int], int]
"""Each call is the round's next step. It is given n, the number of candidates."""

_TRIES_PER_CANDIDATE = 30
_MOST_SKIPS = 1_000
"""Only a fault that reads one digest again and again skips so many words."""


class LastWord(int):
    """A word that serves only a step that has skipped its way to it."""


@lru_cache(maxsize=1 << 15)  # every fault meets the same words
def _value(formula: Formula, number: type, words: int, w: int, n: int, u: Fraction | int) -> int:
    value: Fraction | float = _compiled(formula, number, words)((number(w), number(n), number(u)))
    return math.floor(value)


@lru_cache(maxsize=64)
def _compiled(formula: Formula, number: type, words: int) -> Callable[[Any], Any]:
    return formula.compile(native(number), ["w", "n", "u"], {"W": Fraction(words)})


def _removed(size: int, choose: Choose, wanted: int) -> Iterator[int]:
    """Only those that are gone are listed, as a fault may remove from among a billion."""
    gone: list[int] = []
    for left in range(size, size - wanted, -1):
        place = range(left)[choose(left)]
        below = bisect_right(range(len(gone)), place, key=lambda at: gone[at] - at)
        gone.insert(below, place + below)
        yield place + below


class PickingModel(WordModel[S]):
    def __init__(self, spec: S) -> None:
        self.picker: Picker = spec.picker  # type: ignore[attr-defined]
        super().__init__(spec, self.picker.cut)
        self.W: int = 2**self.picker.bits
        self.span: int = self.picker.modulo or self.W
        """How many values an accepted word can come to."""
        self.first_n = 0
        """How many candidates the round's first step has."""
        self.uses_u = bool(self.picker.index and "u" in self.picker.index.parts())

    def digests(self, server_seed: str, client_seed: str, nonce: str) -> DigestAt:
        def at(cursor: int) -> bytes:
            if cursor and not self.spec.seeds.has_cursor:
                raise Rejected("words")
            return self.digest(server_seed, client_seed, nonce, cursor)

        return at

    def run_of_words(self, digest_at: DigestAt, cursor: int) -> Iterator[int]:
        for each in count(cursor):
            digest = digest_at(each)
            yield from self.words_of(digest)
            if (last := self.last_word(digest)) is not None:
                yield LastWord(last)

    def word_source(self) -> str:
        return self.picker.words

    def limit(self, n: int) -> int:
        formula = self.picker.accept_below
        return _value(formula, Fraction, self.W, 0, n, 0) if formula else self.W

    def accepted(self, words: Iterator[int], limit: int) -> int:
        has_skipped = False
        for word in islice(words, _MOST_SKIPS):
            if isinstance(word, LastWord):
                if has_skipped:
                    return int(word)
            elif word < limit:
                return word
            else:
                has_skipped = True
        raise Rejected("words")

    def reduced(self, word: int) -> int:
        return word % self.picker.modulo if self.picker.modulo else word

    def u(self, w: int) -> Fraction:
        return self.rounded(Fraction(w, self.span), self.picker.rounding)

    def number_type(self) -> type:
        return float if self.picker.is_binary64 else Fraction

    def index(self, word: int, n: int) -> int:
        if self.picker.index is None:  # a fault has put another selection in a sort's place
            return word * n // self.span
        u = self.u(word) if self.uses_u else 0
        return _value(self.picker.index, self.number_type(), self.W, word, n, u)

    def row_words(self, digest_at: DigestAt, row: int) -> Iterator[int]:
        def only(cursor: int) -> bytes:
            if cursor != row:
                raise Rejected("words")
            return digest_at(cursor)

        return self.run_of_words(only, row)

    def drawers(self, digest_at: DigestAt) -> Iterator[Choose]:
        """For each row in turn, what gives its steps their words."""
        stream, steps = self.run_of_words(digest_at, 0), count()

        def drawer(row: int) -> Choose:
            own = self.row_words(digest_at, row)
            sources: dict[str, Callable[[int], Iterator[int]]] = {
                "stream": lambda _: stream,
                "per-row": lambda _: own,
                "per-step": lambda _: self.run_of_words(digest_at, next(steps)),
                "per-slot": lambda n: self.run_of_words(digest_at, n - 1),
            }
            words = sources[self.word_source()]
            return lambda n: self.reduced(self.accepted(words(n), self.limit(n)))

        return map(drawer, count())

    def chooser(self, draw: Choose) -> Choose:
        """Steps that give an index below n, from steps that give a word."""
        return lambda n: self.index(draw(n), n)

    def selection(self) -> str:
        return self.picker.selection

    def shuffled_sizes(self, size: int) -> range:
        return range(size, 1, -1)

    def select(self, size: int, choose: Choose, wanted: int) -> list[int]:
        if self.selection() == "repeat":
            return [choose(size) for _ in range(wanted)]
        if self.selection() == "redraw":
            return self.drawn_again(size, choose, wanted)
        if self.selection() == "remove":
            return list(_removed(size, choose, wanted))
        slots = list(range(size))
        pairs = {
            "swap-from-end": ((n - 1, choose(n)) for n in self.shuffled_sizes(size)),
            "swap-from-start": ((step, step + choose(size - step)) for step in range(wanted)),
        }
        for a, b in pairs[self.selection()]:
            slots[a], slots[b] = slots[b], slots[a]
        return self.taken(slots, wanted)

    def drawn_again(self, size: int, choose: Choose, wanted: int) -> list[int]:
        found: dict[int, None] = {}
        for _pick in range(wanted):
            tries = (choose(size) for _ in range(_TRIES_PER_CANDIDATE * size))
            new = next((each for each in tries if each not in found), None)
            if new is None:  # only where a fault repeats a digest for ever
                raise Rejected("words")
            found[new] = None
        return list(found)

    def taken(self, slots: list[int], wanted: int) -> list[int]:
        return slots[:wanted]

    def passes(self) -> int:
        assert self.picker.sorting
        return self.picker.sorting.passes

    def is_descending(self) -> bool:
        assert self.picker.sorting
        return self.picker.sorting.is_descending

    def rotated(self, digest: bytes, position: int) -> int:
        """The digest as a number, with its first so many digits moved to its end."""
        digits = 2 * len(digest)
        moved, kept = divmod(int(digest.hex(), 16), 16 ** (digits - position % digits))
        return int(kept * 16 ** (position % digits) + moved)

    def reordered(self, slots: list[int], positions: list[int]) -> list[int]:
        return [slots[position] for position in positions]

    def in_sorted_order(self, size: int, draw: Choose, digests: Iterator[bytes]) -> list[int]:
        assert self.picker.sorting
        slots, sign = list(range(size)), -1 if self.is_descending() else 1
        for _ in range(self.passes()):
            if self.picker.sorting.rotates:
                digest = next(digests)
                keys = [self.rotated(digest, position) for position in range(size)]
            else:
                keys = [self.number_type()(self.u(draw(size))) for _ in range(size)]
            ranked = sorted((sign * key, at) for at, key in enumerate(keys))
            slots = self.reordered(slots, [position for _, position in ranked])
        return slots

    def rows(self, digest_at: DigestAt, size: int, wanted: int, rows: int = 1) -> list[list[int]]:
        self.first_n, drawers = size, islice(self.drawers(digest_at), rows)
        if self.selection() == "sort":
            digests = map(digest_at, count())
            return [self.taken(self.in_sorted_order(size, d, digests), wanted) for d in drawers]
        return [self.select(size, self.chooser(draw), wanted) for draw in drawers]

    def rows_of_ranges(
        self, digest_at: DigestAt, ranges: Sequence[int], rows: int = 1
    ) -> list[list[int]]:
        """Rows in which each step picks below its own range, as a slot's reels do."""
        self.first_n, drawers = ranges[0], islice(self.drawers(digest_at), rows)
        return [list(map(self.chooser(draw), ranges)) for draw in drawers]
