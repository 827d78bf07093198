"""Mines, step by step."""

import math
from fractions import Fraction
from typing import Any

from oracle._core.arithmetics import native
from oracle._core.formula import Formula
from oracle._core.rounding import Rounding
from oracle._families.draws.picking_model import PickingModel
from oracle._faults.model import text
from oracle._rules.mines.spec import MinesSpec
from oracle._rules.money import Amount


class MinesModel(PickingModel[MinesSpec]):
    def board(self, tiles: int | None) -> int:
        self.require("tiles", tiles is None or tiles in self.spec.boards)
        return tiles or self.default_board()

    def default_board(self) -> int:
        return self.spec.boards[0]

    def first_tile(self) -> int:
        return self.spec.first_tile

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

    def cell(self, mines: int, picks: int, tiles: int | None = None) -> list[Fraction]:
        tiles = self.board(tiles)
        self.require("mines", 0 < mines < tiles)
        self.require("some-picks", picks > 0)
        self.require("safe-picks", picks <= tiles - mines)
        return self.chances(tiles, mines, picks)

    def default_rtp(self) -> Fraction:
        return self.spec.rtp

    def rtp(self, rtp: str | None) -> Fraction:
        if rtp is None:
            return self.default_rtp()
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

    def answer_survival(self, **cell: int) -> str:
        return text(Fraction(math.prod(self.cell(**cell))))

    def answer_multiplier(self, rtp: str | None = None, **cell: int) -> str:
        return text(self.shown_multiplier(self.priced(self.cell(**cell), self.rtp(rtp))))

    def answer_payout(self, stake: str, rtp: str | None = None, **cell: int) -> str:
        factor = self.factor(self.priced(self.cell(**cell), self.rtp(rtp)))
        return self.pays(self.stake(stake), factor, self.spec.payout)


class FormulaModel(MinesModel):
    """For a spec with formulas of its own, which see the whole bet."""

    def __init__(self, spec: MinesSpec) -> None:
        super().__init__(spec)
        assert spec.formulas
        self.own, self.bet = spec.formulas, dict[str, Any]()

    def value(self, formula: Formula, **more: Any) -> Fraction:
        number = float if self.own.is_binary64 else Fraction
        numbers = self.bet | more
        value = formula.compile(native(number), list(numbers), {})
        return Fraction(value([number(each) for each in numbers.values()]))

    def scaled(self, name: str, value: Fraction, rule: Rounding | None) -> Fraction:
        """As in Math.floor(x * 100) / 100, where the product is a double."""
        if rule is None or name not in self.own.scaled_in_doubles:
            return value
        scale = Fraction(10) ** rule.places_for(value)
        return Fraction(float(value) * float(scale)) / scale

    def cell(self, mines: int, picks: int, tiles: int | None = None) -> list[Fraction]:
        self.bet |= {"tiles": self.board(tiles), "mines": mines, "picks": picks}
        return super().cell(mines, picks, tiles)

    def fair(self, chances: list[Fraction]) -> Fraction:
        if self.own.per_pick is None:
            return super().fair(chances)
        running = self.value(self.own.start)
        for left, chance in zip(range(self.bet["tiles"], 0, -1), chances, strict=False):
            step = {"safe": left - self.bet["mines"], "left": left, "running": running}
            rounded = self.rounded(chance, self.spec.chance_rounding)
            running = self.value(self.own.per_pick, **step, chance=rounded)
            running = self.rounded(running, self.spec.running_rounding)
        return running

    def priced(self, chances: list[Fraction], rtp: Fraction) -> Fraction:
        self.bet["rtp"] = rtp
        priced = self.value(self.own.multiplier, fair=self.fair(chances))
        return self.capped(priced, self.spec.multiplier)

    def shown_multiplier(self, priced: Fraction) -> Fraction:
        is_at_a_bound = priced in (self.spec.multiplier.min, self.spec.multiplier.max)
        scaled = self.scaled("multiplier", priced, self.spec.multiplier.round)
        return super().shown_multiplier(priced if is_at_a_bound else scaled)

    def paid(self, stake: Fraction, factor: Fraction, rule: Amount) -> Fraction:
        amount = self.value(self.own.payout, stake=stake, multiplier=factor)
        return super().paid(Fraction(1), self.scaled("payout", amount, rule.round), rule)


def model_class(spec: MinesSpec) -> type[MinesModel]:
    return FormulaModel if spec.formulas else MinesModel
