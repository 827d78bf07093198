"""What can be counted of the difference between two games of Mines."""

from collections.abc import Iterator

from oracle._core.numbers import input_text
from oracle._diagnosis.diff.rounds import Share, hash_alike
from oracle._games.mines.fields import published_cells
from oracle._games.mines.play import MinesPlay
from oracle._games.mines.rules import MinesSpec
from oracle._kinds.draws.differences import picks_changed
from oracle._kinds.draws.picker import Urn
from oracle._operations.fields import Values


def bets(play: MinesPlay) -> Iterator[Values]:
    """The tiles opened are ones that a board has however it is numbered."""
    for tiles in play.spec.boards:
        for cell in published_cells(play.spec, tiles):
            yield {"tiles": tiles, "mines": cell.mines, "picks": list(range(1, cell.picks + 1))}


def without_constants(spec: MinesSpec, input: Values) -> Values:
    return {k: v for k, v in input.items() if (k, v) != ("rtp", input_text(spec.rtp))}


def rounds_changed(old: MinesSpec, new: MinesSpec) -> Share | None:
    """On the boards that both have."""
    urns = [Urn(tiles, tiles - 1) for tiles in old.boards if tiles in new.boards]
    if not urns or not hash_alike(old, new) or old.first_tile != new.first_tile:
        return None
    return picks_changed(old.picker, new.picker, urns)
