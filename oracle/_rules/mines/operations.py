"""The operations of Mines."""

from collections.abc import Iterator

from oracle._rules import compare
from oracle._rules.draws.operations import round_answer
from oracle._rules.fields import STAKE
from oracle._rules.mines import prices
from oracle._rules.mines.fields import MINES, PICKS, rtp_field, tiles_field
from oracle._rules.mines.play import MinesPlay
from oracle._rules.mines.prices import CashOut
from oracle._rules.mines.spec import MinesSpec
from oracle._rules.operation import Operation, rational
from oracle._rules.source import operations as source

_USUAL_MINES = 3


def operations(spec: MinesSpec) -> Iterator[Operation]:
    play, tiles, rtp = MinesPlay(spec), tiles_field(spec), rtp_field(spec.rtp)

    yield from source.source_operations(spec)
    yield Operation(
        "mines.survival",
        "P(that many picks are all safe).",
        (tiles, MINES, PICKS),
        compare.NUMBER,
        lambda _, **cell: rational(prices.survival(CashOut(**cell))),
        compare.DIRECT,
    )
    yield Operation(
        "mines.multiplier",
        "The cash-out multiplier, after the edge.",
        (tiles, MINES, PICKS, rtp),
        compare.NUMBER,
        lambda _, rtp, **cell: prices.multiplier(spec, CashOut(**cell), rtp).answer(),
        spec.multiplier.tolerance,
    )
    yield Operation(
        "mines.payout",
        "The amount returned at cash-out.",
        (tiles, MINES, PICKS, rtp, STAKE),
        compare.NUMBER,
        lambda _, rtp, stake, **cell: prices.payout(spec, CashOut(**cell), rtp, stake).answer(),
        spec.payout.tolerance,
    )
    yield Operation(
        "mines.layout",
        "The mined tiles, in any order.",
        (*play.seed_fields, tiles, MINES),
        compare.SET,
        lambda _, **values: round_answer(play, values),
        usual=lambda: {"mines": min(_USUAL_MINES, spec.boards[0] - 1)},
    )
