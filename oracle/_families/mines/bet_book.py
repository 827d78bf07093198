"""The bets of Mines, for the par sheet: every point at which a player can cash out."""

from collections.abc import Iterator
from fractions import Fraction

from oracle._families.draws.allowance import evenly
from oracle._families.draws.bet_book import DrawBook
from oracle._families.mines.published import published_cells
from oracle._par.book import Ladder
from oracle._rules.fields import Values
from oracle._rules.mines.prices import CashOut, all_cells, bet_on
from oracle._rules.mines.spec import MinesSpec

_MOST_CELLS_SIFTED, _MOST_ENDS = 6_000, 200


class MinesBook(DrawBook):
    def __init__(self, spec: MinesSpec, stake: Fraction | None) -> None:
        super().__init__(spec, stake)
        self.spec = spec

    def published(self) -> Iterator[Values]:
        cells = [cell for tiles in self.spec.boards for cell in all_cells(tiles)]
        if len(cells) <= _MOST_CELLS_SIFTED:
            cells = [cell for n in self.spec.boards for cell in published_cells(self.spec, n)]
        else:  # finding the published ones would price them all
            ends = [cell for cell in cells if cell.picks in (1, cell.tiles - cell.mines)]
            cells = list(evenly(ends, _MOST_ENDS))
        return filter(self.is_offered, map(self._bet, cells))

    def ladders(self) -> Iterator[Ladder]:
        for tiles in self.spec.boards:
            yield self._board(all_cells(tiles))

    def _board(self, cells: list[CashOut]) -> Ladder:
        tiles = cells[0].tiles
        cost = self.cost(self._bet(cells[0]), tiles // 3) + tiles // 100
        return Ladder(len(cells), lambda at: self._bet(cells[at]), cost=cost)

    def terms(self, bet: Values) -> Values:
        return {"tiles": bet["tiles"], "mines": bet["mines"], "picks": len(bet["picks"])}

    def _bet(self, cell: CashOut) -> Values:
        return bet_on(self.spec, cell, self.spec.rtp)
