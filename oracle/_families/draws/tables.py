"""The tables of a declared draw: each bet's return, each cell's chance, each value's chance."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Any

from oracle._core.errors import InvalidInput
from oracle._core.numbers import input_text
from oracle._core.rounding import Rounding
from oracle._families.draws.bets import Bet, published_bets
from oracle._rules.draws import bias
from oracle._rules.draws.counting import Uncountable
from oracle._rules.draws.odds import Bounds, Odds
from oracle._rules.draws.play import DrawPlay
from oracle._rules.draws.spec import DrawSpec
from oracle._rules.draws.urn import Urn
from oracle._rules.fields import Field, Values
from oracle._rules.money import Money, finish
from oracle._tables.model import Column, Table, chance, in_full, percent, spelt, to_digits
from oracle._tables.returns import PRECISE_DIGITS, at_stakes, precise

MAX_LISTED_VALUES = 20_000
_SHOWN_PLACES = 8

_TRUE = "The true figures count the spec's words exactly; the others take an ideal uniform draw."
_BOUNDED = (
    "The spec's picks are not quite even, so a true figure depends on which values are "
    "chosen. It certainly lies between the two bounds."
)


def published_tables(spec: DrawSpec) -> Iterator[tuple[str, Table]]:
    play = DrawPlay(spec)
    with suppress(InvalidInput):  # a draw can have too many values to list
        table = (
            returns_table(play, published_bets(play))
            if spec.pay
            else values_table(play, play.usual)
        )
        yield table.name, table


def returns_table(play: DrawPlay, bets: Sequence[Bet], stakes: Sequence[Fraction] = ()) -> Table:
    rows, bounds = [], []
    for bet in bets:
        prizes = play.prizes(bet.values)
        top = max((prize for _, prize in prizes), key=lambda prize: prize.value, default=None)
        wins = sum((share for share, _ in prizes), Fraction(0))
        rows.append((*_bet_cells(play, bet), wins, top, play.expected(bet.values)))
        bounds.append(_true_return(play, bet, [play.factor(prize) for _, prize in prizes]))
    columns = [
        *_bet_columns(play),
        Column("win_chance", "Chance of a payout", chance),
        Column("multiplier", "Top multiplier", _multiplier),
        Column("return", "Return", partial(percent, digits=6)),
    ]
    table = _with_true(
        play.spec, "returns", "what each bet returns", columns, rows, "return", bounds
    )
    if max(table.values("return")) > 1:
        table = replace(table, notes=["Some bets return more than 100%.", *table.notes])
    return at_stakes(table, play, [bet.values for bet in bets], stakes)


def cells_table(play: DrawPlay, bets: Sequence[Bet], stakes: Sequence[Fraction] = ()) -> Table:
    rows, bounds = [], []
    for bet in bets:
        odds = play.draw.odds(bet.values)
        for prize in play.pay.prizes(bet.values):
            priced = finish(play.spec.multiplier, prize.multiplier)
            paid = [play.paid(priced, stake, bet.values) for stake in stakes]
            rows.append((*_bet_cells(play, bet), prize.label, priced, *paid, prize.chance(odds)))
            bounds.append(_true(odds, prize.chance))
    columns = [
        *_bet_columns(play),
        Column("result", "Result"),
        Column("multiplier", "Multiplier", _multiplier),
        *(
            Column(f"payout_{input_text(s)}", f"Pays on {in_full(s)}", lambda paid: paid.text)
            for s in stakes
        ),
        Column("chance", "Chance", chance),
    ]
    return _with_true(play.spec, "cells", "the paytable", columns, rows, "chance", bounds)


def values_table(play: DrawPlay, values: Values) -> Table:
    """How often each outcome comes or, where the outcome is a list, each value in it."""
    outcomes, urn, picker = play.draw.outcomes, play.draw.urn(values), play.draw.picker
    if len(outcomes.faces(urn.size)) > MAX_LISTED_VALUES:
        raise InvalidInput(f"a table lists at most {MAX_LISTED_VALUES:,} values")
    is_single = not outcomes.shape.depth
    odds = Odds(picker, outcomes, urn if is_single or not picker.repeats else Urn(urn.size, 1))
    if is_single:
        what = "the chance of each outcome"
        events = {key: partial(Odds.among, values=[key]) for key in odds.tally(outcomes.kind)}
    else:
        what = f"the chance that a value is {'the next one drawn' if picker.repeats else 'drawn'}"
        events = {value: partial(_is_drawn, value) for value in outcomes.faces(urn.size)}
    rows = [(outcomes.show(key), event(odds)) for key, event in events.items()]
    bounds = [_true(odds, event) for event in events.values()]
    if not (is_single or picker.repeats or bounds[0] is None) and len(events) == urn.size:
        with suppress(Uncountable):
            bounds = [(true, true) for true in bias.chance_of_being_picked(picker, urn)]
    columns = [Column("value", "Value"), Column("chance", "Chance", chance)]
    where = "".join(f", {name} {value}" for name, value in values.items())
    return _with_true(play.spec, "values", what + where, columns, rows, "chance", bounds)


def _is_drawn(value: Any, odds: Odds) -> Fraction:
    return 1 - odds.hits([value]).get(0, Fraction(0))


def _true(odds: Odds, event: Callable[[Odds], Fraction]) -> Bounds | None:
    with suppress(Uncountable):
        return odds.true(event)
    return None


def _true_return(play: DrawPlay, bet: Bet, factors: list[Fraction]) -> Bounds | None:
    with suppress(Uncountable):
        pairs = list(zip(play.true_chances(bet.values), factors, strict=True))
        low, high = (sum((p[end] * factor for p, factor in pairs), Fraction(0)) for end in (0, 1))
        return low, high
    return None


def _with_true(
    spec: DrawSpec,
    name: str,
    title: str,
    columns: list[Column],
    rows: Sequence[Sequence[Any]],
    figure: str,
    bounds: Sequence[Bounds | None],
) -> Table:
    """The table with the true value of its last column: one figure, or two that bound it."""
    is_exact = all(each is None or each[0] == each[1] for each in bounds)
    key, heading = f"true_{figure}", f"True {figure}"
    added = [
        Column(f"{key}_low", f"{heading}, at least", partial(_bound, "floor")),
        Column(f"{key}_high", f"{heading}, at most", partial(_bound, "ceiling")),
    ]
    added = [Column(key, heading, precise)] if is_exact else added
    pairs = zip(rows, bounds, strict=True)
    rows = [(*row, *(true or (None, None))[: len(added)]) for row, true in pairs]
    notes = [_TRUE, *[_BOUNDED] * (not is_exact)]
    if None in bounds:
        notes.append(
            "The true figures are missing, as the index is too irregular to count its words."
        )
    return Table(spec.id, name, f"{spec.title}: {title}", {}, [*columns, *added], rows, notes)


def _bound(mode: str, value: Fraction) -> str:
    """Rounded outwards, so that it stays a bound."""
    return precise(Rounding(mode, digits=PRECISE_DIGITS)(value))


def _bet_columns(play: DrawPlay) -> list[Column]:
    return [
        Column(
            f.name, f.name.capitalize(), spelt, is_text=f.form.values == "text" or f.form.depth > 0
        )
        for f in (*play.round_fields, *play.bet_fields)
    ]


def _bet_cells(play: DrawPlay, bet: Bet) -> list[Any]:
    def cell(field: Field) -> Any:
        given, value = bet.spelt.get(field.name, field.default), bet.values[field.name]
        if field.name == play.pay.counted_field and not play.draw.picker.repeats:
            return len(value)
        if isinstance(value, tuple):
            return " ".join(map(str, play.show(value)))
        return given if field.form.values == "number" else value

    return list(map(cell, (*play.round_fields, *play.bet_fields)))


def _multiplier(money: Money) -> str:
    is_short = (money.value * 10**_SHOWN_PLACES).denominator == 1
    return f"×{in_full(money.value) if is_short else to_digits(money.value, 6)}"
