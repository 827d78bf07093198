"""What can be counted of the difference between two games of Mines."""

from collections.abc import Iterator

from oracle._core.numbers import input_text
from oracle._diagnosis.diff.rounds import Share, hash_alike
from oracle._families.draws.differences import picks_changed
from oracle._families.mines.published import published_cells
from oracle._rules.draws.urn import Urn
from oracle._rules.fields import Values
from oracle._rules.mines.spec import MinesSpec


def bets(spec: MinesSpec) -> Iterator[Values]:
    """The tiles opened are ones that a board has however it is numbered."""
    for tiles in spec.boards:
        for cell in published_cells(spec, tiles):
            yield {"tiles": tiles, "mines": cell.mines, "picks": list(range(1, cell.picks + 1))}


def without_constants(spec: MinesSpec, input: Values) -> Values:
    return {k: v for k, v in input.items() if (k, v) != ("rtp", input_text(spec.rtp))}


def rounds_changed(old: MinesSpec, new: MinesSpec) -> Share | None:
    """On the boards that both have."""
    urns = [Urn(tiles, tiles - 1) for tiles in old.boards if tiles in new.boards]
    if not urns or not hash_alike(old, new) or old.first_tile != new.first_tile:
        return None
    return picks_changed(old.picker, new.picker, urns)
