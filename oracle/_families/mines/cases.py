"""The cases of Mines."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from oracle._core.numbers import input_text
from oracle._families.mines.published import (
    WHOLE_BOARD,
    is_sampled,
    published_cells,
    published_rtps,
)
from oracle._families.money.cases import awkward_stakes
from oracle._families.source.cases import seed_drafts, seeded_drafts
from oracle._rules.mines import prices
from oracle._rules.mines.prices import CashOut
from oracle._rules.mines.spec import MinesSpec
from oracle._rules.source.operations import round_input
from oracle._specs import published
from oracle._vectors.drafts import Draft, core, edge, invalid, named_witnesses, ordinary_round

_BOARDS_PER_COUNT = 4
_LARGE_PAYOUT = 10**6


def drafts(spec: MinesSpec) -> Iterator[Draft]:
    yield from seed_drafts(spec)
    for tiles in spec.boards:
        yield from _layouts(spec, tiles)
        for cell in published_cells(spec, tiles):
            yield from _prices(spec, cell)
        yield from _invalid(spec, tiles)
    tiles = spec.boards[0]
    yield from _defaults(spec)
    yield from seeded_drafts(spec, "mines.layout", **_board(spec, tiles, mines=max(1, tiles // 3)))
    for name, witness in named_witnesses(spec):
        # A step shows in the board when the mines end just at it, counted from either end.
        step = witness.goal.cursor
        for mines in sorted({step + 1, tiles // 2, tiles - step - 1} - {0, tiles}):
            board = {**round_input(spec.seeds, witness.round), **_board(spec, tiles, mines=mines)}
            yield edge("mines.layout", f"{name}-{mines}-mines", witness.goal.flag, **board)


def _board(spec: MinesSpec, tiles: int, **counts: int) -> dict[str, Any]:
    return {"tiles": tiles, **counts} if len(spec.boards) > 1 else counts


def _prefix(spec: MinesSpec, tiles: int) -> str:
    return "" if tiles == spec.boards[0] else f"{tiles}-tiles-"


def _layouts(spec: MinesSpec, tiles: int) -> Iterator[Draft]:
    for mines in range(1, tiles):
        for repeat in range(_BOARDS_PER_COUNT if tiles <= WHOLE_BOARD else 1):
            round = ordinary_round(spec.seeds, mines * _BOARDS_PER_COUNT + repeat)
            name = f"{_prefix(spec, tiles)}{mines}-mines-seed-{round.server_seed[:8]}"
            board = {**round_input(spec.seeds, round), **_board(spec, tiles, mines=mines)}
            yield core("mines.layout", name, "ordinary", "mine-count", **board)


def _prices(spec: MinesSpec, cell: CashOut) -> Iterator[Draft]:
    name = f"{_prefix(spec, cell.tiles)}{cell.mines}-mines-{cell.picks}-picks"
    board = _board(spec, cell.tiles, mines=cell.mines, picks=cell.picks)
    tiny = ("tiny-probability",) if prices.survival(cell) < Fraction(1, 10**6) else ()
    yield core("mines.survival", name, *tiny, **board)

    def payout(rtp: Fraction, stake: Fraction, tier: str, flag: str) -> Draft:
        bet = {**board, "rtp": input_text(rtp), "stake": input_text(stake)}
        is_large = prices.payout(spec, cell, rtp, stake).unrounded >= _LARGE_PAYOUT
        flags = (flag, "large-amount") if is_large else (flag,)
        label = f"{name}-rtp-{input_text(rtp * 100)}-stake-{bet['stake']}"
        return Draft("mines.payout", label, tier, flags, bet)

    stakes = published.stakes(spec)
    for rtp in published_rtps(spec):
        label = f"{name}-rtp-{input_text(rtp * 100)}"
        yield core("mines.multiplier", label, **board, rtp=input_text(rtp))
        everywhere = stakes[:2] if cell.tiles <= WHOLE_BOARD else stakes[:1]
        for stake in stakes if is_sampled(cell) else everywhere:
            yield payout(rtp, stake, "core", "ordinary")
    if is_sampled(cell) and cell.tiles == spec.boards[0]:
        priced = prices.multiplier(spec, cell, spec.rtp)
        factor = spec.money.factor(priced)
        for stake, flag in awkward_stakes(spec.payout, factor or Fraction(1)):
            yield payout(spec.rtp, stake, "edge", flag)


def _defaults(spec: MinesSpec) -> Iterator[Draft]:
    """Cases that give neither the RTP nor the size of the board."""
    some = min(3, spec.boards[0] - 1)
    for picks in sorted({1, (spec.boards[0] - some + 1) // 2}):
        name, cell = f"defaults-{some}-mines-{picks}-picks", {"mines": some, "picks": picks}
        yield core("mines.multiplier", name, "default", **cell)
        yield core("mines.payout", name, "default", **cell, stake="10")
        if len(spec.boards) > 1:
            yield core("mines.survival", name, "default", **cell)
    if len(spec.boards) > 1:
        round = round_input(spec.seeds, ordinary_round(spec.seeds, 0))
        yield core("mines.layout", f"defaults-{some}-mines", "default", **round, mines=some)


def _invalid(spec: MinesSpec, tiles: int) -> Iterator[Draft]:
    rtp = {"rtp": input_text(spec.rtp)}
    extras = {"mines.survival": {}, "mines.multiplier": rtp, "mines.payout": {**rtp, "stake": "1"}}
    prefix, some = _prefix(spec, tiles), min(3, tiles - 1)
    cells = {
        "no-picks": (some, 0),
        "one-pick-too-many": (some, tiles - some + 1),
        "more-picks-than-tiles": (some, tiles + 1),
        "negative-picks": (some, -1),
        "two-picks-of-one-safe-tile": (tiles - 1, 2),
        "no-mines": (0, 1),
        "only-mines": (tiles, 1),
        "negative-mines": (-1, 1),
    }
    for op, extra in extras.items():
        for name, (mines, picks) in cells.items():
            board = _board(spec, tiles, mines=mines, picks=picks)
            yield invalid(op, prefix + name, "domain-end", **board, **extra)
    round = round_input(spec.seeds, ordinary_round(spec.seeds, 0))
    for name, mines in (("no", 0), ("only", tiles), ("negative", -1)):
        board = _board(spec, tiles, mines=mines)
        yield invalid("mines.layout", f"{prefix}{name}-mines", "domain-end", **round, **board)
    if tiles != spec.boards[0]:
        return
    board = _board(spec, tiles, mines=1, picks=1)
    for name, text in {
        "zero": "0",
        "negative": "-0.99",
        "above-1": "1.01",
        "bare-99": "99",
    }.items():
        yield invalid("mines.multiplier", f"rtp-{name}", **board, rtp=text)
        yield invalid("mines.payout", f"rtp-{name}", **board, rtp=text, stake="1")
    yield invalid("mines.payout", "stake-negative", **board, **rtp, stake="-1")
    if len(spec.boards) > 1:
        yield invalid(
            "mines.survival", "no-such-board", tiles=max(spec.boards) + 1, mines=1, picks=1
        )
