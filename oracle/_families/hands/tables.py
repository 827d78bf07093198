"""The returns of a game of hands or reels, and the distribution of each bet."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any

from oracle._core.errors import InvalidInput
from oracle._core.numbers import fraction_text
from oracle._families.hands.plan import HandPlan
from oracle._rules.fields import Values, read_fields
from oracle._rules.hands.play import HandPlay
from oracle._tables.model import Column, Table, in_full, spelt, to_digits
from oracle._tables.returns import at_stakes, precise

_IDEAL = "Every draw is taken as uniform."


def published_tables(plan: HandPlan[Any]) -> Iterator[tuple[str, Table]]:
    if plan.rules.has_rtp:
        play = HandPlay(plan.spec)
        yield "returns", plan.returns_table(plan.priced()) or returns_table(play, plan.priced())
        with suppress(InvalidInput):
            yield "cells", cells_table(play, plan.priced())
    yield from plan.tables()


def _bet_columns(play: HandPlay) -> list[Column]:
    return [Column(f.name, f.name.capitalize(), spelt, is_text=True) for f in play.priced_fields]


def _read(play: HandPlay, bets: Sequence[Values]) -> list[Values]:
    return [read_fields(play.spec, play.priced_fields, bet, "the bet") for bet in bets]


def _cells_of(bet: Values) -> list[Any]:
    return [" ".join(each) if isinstance(each, tuple) else each for each in bet.values()]


def returns_table(play: HandPlay, bets: Sequence[Values], stakes: Sequence[Fraction] = ()) -> Table:
    read = _read(play, bets)
    returns = list(map(play.expected, read))
    columns = [
        *_bet_columns(play),
        Column("return", "Return", precise),
        Column("fraction", "As a fraction", is_text=True),
    ]
    rows = [
        (*_cells_of(bet), rtp, fraction_text(rtp)) for bet, rtp in zip(read, returns, strict=True)
    ]
    notes = [play.rules.rtp_summary, _IDEAL]
    table = Table(play.spec.id, "returns", f"{play.spec.title}: returns", {}, columns, rows, notes)
    return at_stakes(table, play, read, stakes)


def cells_table(play: HandPlay, bets: Sequence[Values]) -> Table:
    """Each way in which a bet can end, and its chance."""
    payoffs = [(bet, p) for bet in _read(play, bets) for p in play.rules.payoffs(bet) if p.chance]
    columns: dict[Column, list[Any]] = {
        Column("result", "Result", is_text=True): [p.name for _, p in payoffs],
        Column("staked", "Staked", in_full): [p.staked for _, p in payoffs],
        Column("multiplier", "Comes back", _multiplier): [
            play.factor(play.priced_at(p.returned)) for _, p in payoffs
        ],
        Column("chance", "Chance", precise): [p.chance for _, p in payoffs],
    }
    idle: dict[str, set[Any]] = {"result": {""}, "staked": {1}}
    kept = {column: cells for column, cells in columns.items() if {*cells} != idle.get(column.key)}
    rows = [
        (*_cells_of(bet), *cells) for (bet, _), *cells in zip(payoffs, *kept.values(), strict=True)
    ]
    title, notes = f"{play.spec.title}: what each bet can pay", [*play.rules.payoff_notes, _IDEAL]
    return Table(play.spec.id, "cells", title, {}, [*_bet_columns(play), *kept], rows, notes)


def _multiplier(value: Fraction) -> str:
    text = in_full(value)
    return to_digits(value, 10) if "/" in text else text
