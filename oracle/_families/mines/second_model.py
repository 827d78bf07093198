"""Mines, step by step."""

import math
from fractions import Fraction

from oracle._families.draws.picking_model import PickingModel
from oracle._families.money.second_model import MoneyModel
from oracle._faults.numbers import text
from oracle._faults.second_model import Answerers
from oracle._rules.mines.spec import MinesSpec


class MinesModel(PickingModel[MinesSpec], MoneyModel[MinesSpec]):
    """A `cell` holds the numbers of tiles, mines and picks."""

    def __init__(self, spec: MinesSpec) -> None:
        super().__init__(spec)
        self.money = spec.money

    def board(self, tiles: int | None) -> int:
        self.require("tiles", tiles is None or tiles in self.spec.boards)
        return tiles or self.default_board()

    def default_board(self) -> int:
        return self.spec.boards[0]

    def first_tile(self) -> int:
        return self.spec.first_tile

    def answerers(self) -> Answerers:
        return super().answerers() | {
            "layout": self.answer_layout,
            "survival": self.answer_survival,
            "multiplier": self.answer_multiplier,
            "payout": self.answer_payout,
        }

    def answer_layout(
        self, server_seed: str, client_seed: str, nonce: str, mines: int, tiles: int | None = None
    ) -> list[int]:
        tiles = self.board(tiles)
        self.require("mines", 0 < mines < tiles)
        (picked,) = self.rows(self.digests(server_seed, client_seed, nonce), tiles, mines)
        return sorted(self.first_tile() + tile for tile in picked)

    def chances(self, tiles: int, mines: int, picks: int) -> list[Fraction]:
        """Of surviving each pick."""
        return [Fraction(tiles - mines - pick, tiles - pick) for pick in range(picks)]

    def cell(self, mines: int, picks: int, tiles: int | None = None) -> dict[str, int]:
        tiles = self.board(tiles)
        self.require("mines", 0 < mines < tiles)
        self.require("some-picks", picks > 0)
        self.require("safe-picks", picks <= tiles - mines)
        return {"tiles": tiles, "mines": mines, "picks": picks}

    def default_rtp(self) -> Fraction:
        return self.spec.rtp

    def rtp(self, rtp: str | None) -> Fraction:
        if rtp is None:
            return self.default_rtp()
        self.require("rtp", 0 < Fraction(rtp) <= 1)
        return Fraction(rtp)

    def fair(self, cell: dict[str, int], rtp: Fraction) -> Fraction:
        picks = zip(self.chances(**cell), range(cell["tiles"], 0, -1), strict=False)
        return self.running_product(list(picks), {**cell, "rtp": rtp})

    def priced(self, cell: dict[str, int], rtp: Fraction) -> Fraction:
        """The multiplier before its bounds and rounding."""
        fair, chance = self.fair(cell, rtp), math.prod(self.chances(**cell))
        return self.raw_multiplier(rtp * fair, {**cell, "rtp": rtp, "fair": fair, "chance": chance})

    def answer_survival(self, **given: int) -> str:
        return text(Fraction(math.prod(self.chances(**self.cell(**given)))))

    def answer_multiplier(self, rtp: str | None = None, **given: int) -> str:
        return text(self.shown_multiplier(self.priced(self.cell(**given), self.rtp(rtp))))

    def answer_payout(self, stake: str, rtp: str | None = None, **given: int) -> str:
        cell, share = self.cell(**given), self.rtp(rtp)
        return self.settled(self.stake(stake), self.priced(cell, share), {**cell, "rtp": share})
