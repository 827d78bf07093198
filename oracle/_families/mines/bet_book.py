"""The bets of Mines, for the par sheet: every point at which a player can cash out."""

from collections.abc import Iterator
from fractions import Fraction

from oracle._families.draws.bet_book import DrawBook
from oracle._families.mines.published import published_cells
from oracle._par.book import Ladder
from oracle._rules.fields import Values
from oracle._rules.mines.prices import CashOut, all_cells, bet_on
from oracle._rules.mines.spec import MinesSpec


class MinesBook(DrawBook):
    def __init__(self, spec: MinesSpec, stake: Fraction | None) -> None:
        super().__init__(spec, stake)
        self.spec = spec

    def published(self) -> Iterator[Values]:
        cells = (cell for tiles in self.spec.boards for cell in published_cells(self.spec, tiles))
        return filter(self.is_offered, map(self._bet, cells))

    def ladders(self) -> Iterator[Ladder]:
        for tiles in self.spec.boards:
            bets = list(map(self._bet, all_cells(tiles)))
            yield Ladder.of(bets, self.cost(bets[0], tiles // 3))

    def terms(self, bet: Values) -> Values:
        return {"tiles": bet["tiles"], "mines": bet["mines"], "picks": len(bet["picks"])}

    def _bet(self, cell: CashOut) -> Values:
        return bet_on(self.spec, cell, self.spec.rtp)
