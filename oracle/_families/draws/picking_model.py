"""Words to picks, step by step."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import count
from typing import Any, TypeVar

from oracle._core.arithmetics import FRACTIONS
from oracle._core.formula import Formula
from oracle._faults.model import Model, Rejected
from oracle._rules.draws.picker import Picker
from oracle._rules.spec import Spec

S = TypeVar("S", bound=Spec)
DigestAt = Callable[[int], bytes]

_TRIES_PER_CANDIDATE = 30


@lru_cache(maxsize=1 << 15)  # every fault meets the same words
def _value(picker: Picker, formula: str, word: int, n: int) -> int:
    return int(_compiled(picker, formula)((Fraction(word), Fraction(n))))


@lru_cache(maxsize=64)
def _compiled(picker: Picker, name: str) -> Callable[[Any], Any]:
    formula: Formula = getattr(picker, name)
    return formula.compile(FRACTIONS, ["w", "n"], {"W": Fraction(2**picker.bits)})


class PickingModel(Model[S]):
    def __init__(self, spec: S) -> None:
        super().__init__(spec)
        self.picker: Picker = spec.picker  # type: ignore[attr-defined]
        self.W: int = 2**self.picker.bits
        self.first_n = 0
        """How many candidates the round's first step has."""

    def digests(self, server_seed: str, client_seed: str, nonce: str) -> DigestAt:
        def at(cursor: int) -> bytes:
            if cursor and not self.spec.seeds.has_cursor:
                raise Rejected("words")
            return self.digest(server_seed, client_seed, nonce, cursor)

        return at

    def run_of_words(self, digest_at: DigestAt, cursor: int) -> Iterator[int]:
        bits = self.picker.bits
        for each in count(cursor):
            digest = digest_at(each)
            yield from (self.word(digest, at, bits) for at in range(8 * len(digest) // bits))

    def word_source(self) -> str:
        return self.picker.words

    def limit(self, n: int) -> int:
        return _value(self.picker, "accept_below", 0, n) if self.picker.accept_below else self.W

    def index(self, word: int, n: int) -> int:
        return _value(self.picker, "index", word, n)

    def chooser(self, digest_at: DigestAt) -> Callable[[int], int]:
        """Each call is the round's next step, and gives an index below n."""
        stream, steps = self.run_of_words(digest_at, 0), count()

        def choose(n: int) -> int:
            step, limit = next(steps), self.limit(n)
            words = stream if self.word_source() == "stream" else self.run_of_words(digest_at, step)
            return self.index(next(word for word in words if word < limit), n)

        return choose

    def selection(self) -> str:
        return self.picker.selection

    def shuffled_sizes(self, size: int) -> range:
        return range(size, 1, -1)

    def select(self, size: int, choose: Callable[[int], int], wanted: int) -> list[int]:
        if self.selection() == "repeat":
            return [choose(size) for _ in range(wanted)]
        if self.selection() == "redraw":
            return self.drawn_again(size, choose, wanted)
        slots = list(range(size))
        if self.selection() == "remove":
            return [slots.pop(choose(len(slots))) for _ in range(wanted)]
        if self.selection() == "swap-from-end":
            pairs = [(n - 1, choose(n)) for n in self.shuffled_sizes(size)]
        else:
            pairs = [(step, step + choose(size - step)) for step in range(wanted)]
        for a, b in pairs:
            slots[a], slots[b] = slots[b], slots[a]
        return self.taken(slots, wanted)

    def drawn_again(self, size: int, choose: Callable[[int], int], wanted: int) -> list[int]:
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

    def rows(self, digest_at: DigestAt, size: int, wanted: int, rows: int = 1) -> list[list[int]]:
        self.first_n, choose = size, self.chooser(digest_at)
        return [self.select(size, choose, wanted) for _ in range(rows)]
