"""Boards, and bets on the tiles opened."""

from oracle._core.errors import InvalidInput, quote
from oracle._core.numbers import read_count
from oracle._rules import compare
from oracle._rules.draws.play import DrawPlay
from oracle._rules.fields import COUNT, LEFT_OUT, Field, Json, Values, read_list
from oracle._rules.mines.fields import MINES, rtp_field, tiles_field
from oracle._rules.mines.spec import MinesSpec
from oracle._rules.money import Money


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


class MinesPlay(DrawPlay):
    """A draw's play, but for a record's picks, which can go on after the mine."""

    spec: MinesSpec
    printed_as = "It prints the mined tiles, ascending."

    def __init__(self, spec: MinesSpec) -> None:
        super().__init__(spec)
        self.outcome = _tiles_field("mine_positions", compare.SET)
        self.round_fields = (tiles_field(spec), MINES)
        opened = _tiles_field("picks", compare.LIST, "The tiles opened, joined by commas.")
        self.bet_fields = (opened, rtp_field(spec.rtp))

    def implied(self, outcome: Json) -> Values:
        return {"mines": len(outcome)}

    def multiplier(self, outcome: tuple[int, ...], bet: Values) -> Money:
        if not set(outcome).isdisjoint(bet["picks"]):
            return self.pay.loss
        (won,) = self.pay.prices(bet).values()
        return won
