"""The cases of Mines."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from oracle._core.numbers import input_text
from oracle._families.draws.allowance import allowance, evenly
from oracle._families.draws.scanned_rounds import scanned_round_drafts
from oracle._families.mines.published import (
    WHOLE_BOARD,
    cells_for_cases,
    is_sampled,
    published_rtps,
)
from oracle._families.money.cases import (
    awkward_stakes,
    float_traps,
    shows_price,
    stakes_showing,
)
from oracle._families.source.cases import seed_drafts, seeded_drafts
from oracle._rules.mines import prices
from oracle._rules.mines.prices import CashOut, all_cells
from oracle._rules.mines.spec import MinesSpec
from oracle._rules.money import Money
from oracle._rules.source.operations import round_input
from oracle._specs import published
from oracle._vectors.drafts import (
    LARGE_PAYOUT,
    Draft,
    core,
    edge,
    invalid,
    named_witnesses,
    ordinary_round,
    size_flags,
)
from oracle._vectors.gaps import Gap, unasked

_BOARDS_PER_COUNT = 4
_CELLS_AT_THE_DEFAULT = 60
_SAMPLES = 4


def drafts(spec: MinesSpec) -> Iterator[Draft | Gap]:
    yield from seed_drafts(spec)
    cells = {tiles: cells_for_cases(spec, tiles) for tiles in spec.boards}
    for tiles in spec.boards:
        yield from _layouts(spec, tiles)
        for cell in cells[tiles]:
            yield from _prices(spec, cell)
        yield from _invalid(spec, tiles)
    tiles = spec.boards[0]
    yield from _defaults(spec)
    yield from seeded_drafts(spec, "mines.layout", **_board(spec, tiles, mines=max(1, tiles // 3)))
    fullest = _board(spec, tiles, mines=tiles - 1)
    yield from scanned_round_drafts(spec, "mines.layout", spec.largest_urn, fullest)
    for name, witness in named_witnesses(spec):
        # A step shows in the board when the mines end just at it, counted from either end.
        step = witness.goal.cursor
        for mines in sorted({step + 1, tiles // 2, tiles - step - 1} - {0, tiles}):
            board = {**round_input(spec.seeds, witness.round), **_board(spec, tiles, mines=mines)}
            yield edge("mines.layout", f"{name}-{mines}-mines", witness.goal.flag, **board)
    yield from _further_prices(spec, [cell for board in cells.values() for cell in board])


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


def _name(spec: MinesSpec, cell: CashOut) -> str:
    return f"{_prefix(spec, cell.tiles)}{cell.mines}-mines-{cell.picks}-picks"


def _payout(spec: MinesSpec, cell: CashOut, rtp: Fraction, stake: Fraction, flag: str) -> Draft:
    board = _board(spec, cell.tiles, mines=cell.mines, picks=cell.picks)
    bet = {**board, "rtp": input_text(rtp), "stake": input_text(stake)}
    is_large = prices.payout(spec, cell, rtp, stake).unrounded >= LARGE_PAYOUT
    flags = (flag, "large-amount") if is_large else (flag,)
    label = f"{_name(spec, cell)}-rtp-{input_text(rtp * 100)}-stake-{bet['stake']}"
    return Draft("mines.payout", label, "core" if flag == "ordinary" else "edge", flags, bet)


def _stakes(spec: MinesSpec, cell: CashOut) -> list[Fraction]:
    stakes = published.stakes(spec)
    return stakes if is_sampled(cell) else stakes[: 2 if cell.tiles <= WHOLE_BOARD else 1]


def _factor(spec: MinesSpec, cell: CashOut) -> Fraction:
    return spec.money.factor(prices.multiplier(spec, cell, spec.rtp))


def _prices(spec: MinesSpec, cell: CashOut) -> Iterator[Draft]:
    name, board = _name(spec, cell), _board(spec, cell.tiles, mines=cell.mines, picks=cell.picks)
    tiny = ("tiny-probability",) if prices.survival(cell) < Fraction(1, 10**6) else ()
    yield core("mines.survival", name, *tiny, **board)
    for rtp in published_rtps(spec):
        label = f"{name}-rtp-{input_text(rtp * 100)}"
        yield core("mines.multiplier", label, **board, rtp=input_text(rtp))
        yield from (_payout(spec, cell, rtp, stake, "ordinary") for stake in _stakes(spec, cell))
    if is_sampled(cell) and cell.tiles == spec.boards[0]:
        for stake, flag in awkward_stakes(spec.payout, _factor(spec, cell) or Fraction(1)):
            yield _payout(spec, cell, spec.rtp, stake, flag)


def _further_prices(spec: MinesSpec, cells: list[CashOut]) -> Iterator[Draft | Gap]:
    """Beyond the published `cells`: the others, stakes that show a price, and traps for doubles."""
    known = set(cells)
    others = [cell for tiles in spec.boards for cell in all_cells(tiles) if cell not in known]
    # The operators' larger boards would not fit in the vectors that everybody installs.
    chosen = [] if spec.built_in else evenly(others, allowance(spec))
    for cell in chosen:
        yield from _prices(spec, cell)
    left, of = len(others) - len(chosen), len(others) + len(cells)
    yield unasked("mines.payout", "cells of the boards", left=left, of=of)

    factors = {cell: _factor(spec, cell) for cell in (*cells, *chosen)}
    # A small board may have none of the sampled cells, which meet the awkward stakes.
    first_board = all_cells(spec.boards[0])
    stand_ins = (
        [] if sum(map(is_sampled, first_board)) >= _SAMPLES else evenly(first_board, _SAMPLES)
    )
    for cell in stand_ins:
        factors[cell] = _factor(spec, cell)
        usual = ((stake, "ordinary") for stake in published.stakes(spec))
        for stake, flag in (*usual, *awkward_stakes(spec.payout, factors[cell] or Fraction(1))):
            yield _payout(spec, cell, spec.rtp, stake, flag)

    hidden = [
        cell
        for cell, factor in factors.items()
        if not any(shows_price(spec.payout, factor, stake) for stake in _stakes(spec, cell))
        and (cell in stand_ins or _is_worth_showing(spec, cell))
    ]
    shown = evenly(hidden, allowance(spec))
    for cell in shown:
        for stake in stakes_showing(spec.payout, factors[cell]):
            yield _payout(spec, cell, spec.rtp, stake, "ordinary")
    left = len(hidden) - len(shown)
    yield unasked("mines.payout", "last digits of the multipliers", left=left, of=len(factors))

    by_factor = {factor: cell for cell, factor in reversed(factors.items())}

    def paid(factor: Fraction, stake: Fraction) -> Money:
        return prices.payout(spec, by_factor[factor], spec.rtp, stake)

    for factor, stake in float_traps(spec.payout, by_factor, paid):
        yield _payout(spec, by_factor[factor], spec.rtp, stake, "rounding-tie")


def _is_worth_showing(spec: MinesSpec, cell: CashOut) -> bool:
    """One formula prices all cells, so a last digit is wrong in many of them, or only at ties."""
    won = prices.multiplier(spec, cell, spec.rtp)
    is_bounded = prices.payout(spec, cell, spec.rtp, _stakes(spec, cell)[0]).capped
    return is_sampled(cell) or won.is_tie or (is_bounded and not won.capped)


def _defaults(spec: MinesSpec) -> Iterator[Draft]:
    """Cases that give neither the RTP nor the size of the board."""
    some = min(3, spec.boards[0] - 1)
    for picks in sorted({1, (spec.boards[0] - some + 1) // 2}):
        name, cell = f"defaults-{some}-mines-{picks}-picks", {"mines": some, "picks": picks}
        yield core("mines.multiplier", name, "default", **cell)
        yield core("mines.payout", name, "default", **cell, stake="10")
        factor = _factor(spec, CashOut(spec.boards[0], some, picks))
        if not shows_price(spec.payout, factor, Fraction(10)):
            for stake in map(input_text, stakes_showing(spec.payout, factor)):
                yield core("mines.payout", f"{name}-stake-{stake}", "default", **cell, stake=stake)
        if len(spec.boards) > 1:
            yield core("mines.survival", name, "default", **cell)
    if not spec.built_in:
        yield from _at_the_default_rtp(spec)
    if len(spec.boards) > 1:
        round = round_input(spec.seeds, ordinary_round(spec.seeds, 0))
        yield core("mines.layout", f"defaults-{some}-mines", "default", **round, mines=some)


def _at_the_default_rtp(spec: MinesSpec) -> Iterator[Draft]:
    """A cap or a coarse rounding hides a wrong default in some cells, so many are asked."""
    cells = [cell for tiles in spec.boards for cell in all_cells(tiles)]
    for cell in evenly(cells, _CELLS_AT_THE_DEFAULT):
        name = f"default-rtp-{_name(spec, cell)}"
        board = _board(spec, cell.tiles, mines=cell.mines, picks=cell.picks)
        yield core("mines.multiplier", name, "default", **board)
        factor = _factor(spec, cell)
        stakes = stakes_showing(spec.payout, factor)
        for stake in stakes:
            unusual = [*size_flags(stake, stake * factor), *["near-tie"] * (len(stakes) > 1)]
            make, text = edge if unusual else core, input_text(stake)
            yield make(
                "mines.payout", f"{name}-stake-{text}", "default", *unusual, **board, stake=text
            )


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
