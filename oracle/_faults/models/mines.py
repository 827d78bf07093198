"""Mines, step by step."""

import math
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cached_property
from itertools import count
from typing import Any

from oracle._core.arithmetics import FRACTIONS
from oracle._faults.models.base import Model, text
from oracle._specs.model import MinesSpec

W = 2**32
DigestAt = Callable[[int], bytes]


class MinesModel(Model[MinesSpec]):
    def board(self, tiles: int | None) -> int:
        self.require("tiles", tiles is None or tiles in self.spec.boards)
        return tiles or self.spec.boards[0]

    def first_tile(self) -> int:
        return self.spec.first_tile

    def run_of_words(self, digest_at: DigestAt, cursor: int) -> Iterator[int]:
        for each in count(cursor):
            digest = digest_at(each)
            yield from (self.word(digest, position, 32) for position in range(8))

    def word_source(self) -> str:
        return self.spec.layout.words

    def limit(self, n: int) -> int:
        return int(self.formulas["limit"]((0, n))) if self.spec.layout.accept_below else W

    def index(self, word: int, n: int) -> int:
        return int(self.formulas["index"]((Fraction(word), n)))

    @cached_property
    def formulas(self) -> dict[str, Callable[[Any], Any]]:
        layout = self.spec.layout
        named = {"limit": layout.accept_below or layout.index, "index": layout.index}
        constants = {"W": Fraction(W)}
        return {name: f.compile(FRACTIONS, ["w", "n"], constants) for name, f in named.items()}

    def indexes(self, digest_at: DigestAt, tiles: int) -> Iterator[int]:
        stream = self.run_of_words(digest_at, 0)
        for step in range(tiles - 1):
            n, limit = tiles - step, self.limit(tiles - step)
            words = stream if self.word_source() == "stream" else self.run_of_words(digest_at, step)
            yield self.index(next(word for word in words if word < limit), n)

    def selection(self) -> str:
        return self.spec.layout.selection

    def select(self, slots: list[int], indexes: Iterator[int], mines: int) -> list[int]:
        if self.selection() == "remove":
            return [slots.pop(next(indexes)) for _ in range(mines)]
        if self.selection() == "swap-from-end":
            pairs = list(zip(range(len(slots) - 1, 0, -1), indexes, strict=False))
        else:
            pairs = [(step, step + next(indexes)) for step in range(mines)]
        for a, b in pairs:
            slots[a], slots[b] = slots[b], slots[a]
        return self.mined(slots, mines)

    def mined(self, slots: list[int], mines: int) -> list[int]:
        return slots[:mines]

    def mines_layout(
        self, server_seed: str, client_seed: str, nonce: str, mines: int, tiles: int | None = None
    ) -> list[int]:
        tiles = self.board(tiles)
        self.require("mines", 0 < mines < tiles)
        indexes = self.indexes(lambda at: self.digest(server_seed, client_seed, nonce, at), tiles)
        slots = [self.first_tile() + tile for tile in range(tiles)]
        return sorted(self.select(slots, indexes, mines))

    def chances(self, tiles: int, mines: int, picks: int) -> list[Fraction]:
        """Of surviving each pick."""
        return [Fraction(tiles - mines - pick, tiles - pick) for pick in range(picks)]

    def cell(self, mines: int, picks: int, tiles: int | None = None) -> list[Fraction]:
        tiles = self.board(tiles)
        self.require("mines", 0 < mines < tiles)
        self.require("some-picks", picks > 0)
        self.require("safe-picks", picks <= tiles - mines)
        return self.chances(tiles, mines, picks)

    def rtp(self, rtp: str) -> Fraction:
        self.require("rtp", 0 < Fraction(rtp) <= 1)
        return Fraction(rtp)

    def fair(self, chances: list[Fraction]) -> Fraction:
        running = Fraction(1)
        for chance in chances:
            running /= self.rounded(chance, self.spec.chance_rounding)
            running = self.rounded(running, self.spec.running_rounding)
        return running

    def priced(self, chances: list[Fraction], rtp: Fraction) -> Fraction:
        return self.capped(rtp * self.fair(chances), self.spec.multiplier)

    def shown_multiplier(self, priced: Fraction) -> Fraction:
        return self.rounded(priced, self.spec.multiplier.round)

    def factor(self, priced: Fraction) -> Fraction:
        return self.shown_multiplier(priced) if self.spec.pays_rounded_multiplier else priced

    def mines_survival(self, **cell: int) -> str:
        return text(Fraction(math.prod(self.cell(**cell))))

    def mines_multiplier(self, rtp: str, **cell: int) -> str:
        return text(self.shown_multiplier(self.priced(self.cell(**cell), self.rtp(rtp))))

    def mines_payout(self, rtp: str, stake: str, **cell: int) -> str:
        factor = self.factor(self.priced(self.cell(**cell), self.rtp(rtp)))
        return text(self.paid(self.stake(stake), factor, self.spec.payout))
