"""Boards, and bets on the tiles opened."""

from collections.abc import Iterator
from fractions import Fraction

from oracle._core.errors import InvalidInput, quote
from oracle._core.numbers import read_count
from oracle._rules import compare
from oracle._rules.draws import bias, picking
from oracle._rules.draws.urn import Urn
from oracle._rules.fields import COUNT, LEFT_OUT, Field, Json, Values, read_list
from oracle._rules.mines import prices
from oracle._rules.mines.fields import MINES, rtp_field, tiles_field
from oracle._rules.mines.prices import Cell
from oracle._rules.mines.spec import MinesSpec
from oracle._rules.money import Money, MoneyRules
from oracle._rules.play import Play
from oracle._rules.source.seeds import Round


def _tiles_field(name: str, form: compare.Shape, about: str = "") -> Field:
    def read(spec: MinesSpec, value: object, values: Values) -> tuple[int, ...]:
        first, last = spec.first_tile, spec.first_tile + values["tiles"] - 1
        tiles = [read_count(each, name) for each in read_list(value, name, 1, values["tiles"])]
        if len(set(tiles)) < len(tiles) or not all(first <= tile <= last for tile in tiles):
            raise InvalidInput(
                f"{name} must be different tiles from {first} to {last}, not {quote(tiles)}"
            )
        return tuple(sorted(tiles) if form.any_order else tiles)

    return Field(
        name, {"type": "array", "items": COUNT}, read, lambda *_: LEFT_OUT, form, about=about
    )


class MinesPlay(Play):
    """An outcome is the mined tiles, ascending."""

    spec: MinesSpec
    outcome = _tiles_field("mine_positions", compare.SET)
    printed_as = "It prints the mined tiles, ascending."
    hides_cash_out = True
    multiplier_op = "mines.multiplier"

    def __init__(self, spec: MinesSpec) -> None:
        super().__init__(
            spec, MoneyRules(spec.multiplier, spec.payout, spec.pays_rounded_multiplier)
        )
        self.round_fields = (tiles_field(spec), MINES)
        opened = _tiles_field("picks", compare.LIST, "The tiles opened, joined by commas.")
        self.bet_fields = (opened, rtp_field(spec))

    def picks(self, round: Round, values: Values) -> picking.Picks:
        urn = Urn(values["tiles"], values["mines"])
        return picking.pick(self.spec.picker, urn, picking.digests_of(self.spec.seeds, round))

    def board(self, picks: picking.Picks) -> tuple[int, ...]:
        return tuple(sorted(self.spec.first_tile + tile for tile in picks.rows[0]))

    def outcome_of(self, round: Round, values: Values) -> tuple[int, ...]:
        return self.board(self.picks(round, values))

    def show(self, outcome: tuple[int, ...]) -> list[int]:
        return list(outcome)

    def implied(self, outcome: Json) -> Values:
        return {"mines": len(outcome)}

    def explain(self, round: Round, values: Values) -> Iterator[tuple[str, object]]:
        return self.picks(round, values).explained(self.spec.picker)

    def multiplier(self, outcome: tuple[int, ...], bet: Values) -> Money:
        if not set(outcome).isdisjoint(bet["picks"]):
            return Money(self.spec.multiplier, Fraction(0), capped=False)
        return prices.multiplier(self.spec, _cell(bet), bet["rtp"])

    def prizes(self, bet: Values) -> list[tuple[Fraction, Money]]:
        cell = _cell(bet)
        return [(prices.survival(cell), prices.multiplier(self.spec, cell, bet["rtp"]))]

    def true_chances(self, bet: Values) -> list[tuple[Fraction, Fraction]]:
        low, high = bias.unevenness(self.spec.picker, Urn(bet["tiles"], bet["mines"]))
        survival = prices.survival(_cell(bet))
        return [(survival * low, min(survival * high, Fraction(1)))]

    def paid(self, multiplier: Money, stake: Fraction, bet: Values) -> Money:
        if not multiplier.unrounded:
            return super().paid(multiplier, stake, bet)
        return prices.payout(self.spec, _cell(bet), bet["rtp"], stake)


def _cell(bet: Values) -> Cell:
    tiles, mines = bet["tiles"], bet["mines"]
    name = f"with {mines} mines on {tiles} tiles, picks"
    return Cell(tiles, mines, read_count(len(bet["picks"]), name, 1, tiles - mines))
