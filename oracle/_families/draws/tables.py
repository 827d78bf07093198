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
from oracle._families.draws.bet_plans import counted_field
from oracle._families.draws.bets import OfferedBet, published_bets
from oracle._rules.draws import bias
from oracle._rules.draws.counting import Uncountable
from oracle._rules.draws.odds import Bounds, Odds
from oracle._rules.draws.play import DrawPlay
from oracle._rules.draws.spec import DrawSpec
from oracle._rules.fields import Field, Values
from oracle._rules.money import Money
from oracle._tables.model import Column, Table, chance, in_full, percent, spelt, to_digits
from oracle._tables.returns import PRECISE_DIGITS, at_stakes, precise

MAX_LISTED_VALUES = 20_000
_MOST_PUBLISHED_VALUES = 1_000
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
            returns_table(play, published_bets(play, for_table=True))
            if spec.pay
            else values_table(play, play.usual)
        )
        if spec.pay or len(table.rows) <= _MOST_PUBLISHED_VALUES:
            yield table.name, table


def returns_table(
    play: DrawPlay, bets: Sequence[OfferedBet], stakes: Sequence[Fraction] = ()
) -> Table:
    rows, bounds = list[Sequence[Any]](), list[Bounds | str]()
    for bet in bets:
        prizes = play.prizes(bet.values)
        top = max((prize for _, prize in prizes), key=lambda prize: prize.value, default=None)
        wins = sum((share for share, _ in prizes), Fraction(0))
        rows.append((*_bet_cells(play, bet), wins, top, play.expected(bet.values)))
        factors = [play.factor(prize) for _, prize in prizes]
        bounds += _true(partial(_true_return, play, bet, factors), 1)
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
    if (picks := play.pay.picks) and not (picks.is_single or play.pay.picks_are_alike):
        note = f"Other {picks.name} than those shown can have other figures."
        table = replace(table, notes=[*table.notes, note])
    if play.spec.document["payout"]["formula"]:
        note = "The returns leave out payout.formula; --stake shows them with it."
        table = replace(table, notes=[*table.notes, note])
    return at_stakes(table, play, [bet.values for bet in bets], stakes)


def cells_table(
    play: DrawPlay, bets: Sequence[OfferedBet], stakes: Sequence[Fraction] = ()
) -> Table:
    rows, bounds = list[Sequence[Any]](), list[Bounds | str]()
    for bet in bets:
        odds, chances = play.draw.odds(bet.values), partial(play.pay.chances, bet.values)
        for (rule, priced), ideal in zip(
            play.pay.prices(bet.values).items(), chances(odds), strict=True
        ):
            paid = [play.paid(priced, stake, bet.values) for stake in stakes]
            rows.append((*_bet_cells(play, bet), rule.label, priced, *paid, ideal))
        bounds += _true(partial(odds.true, chances), len(rows) - len(bounds))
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
    odds = play.draw.odds(values)
    outcomes, urn, picker = odds.outcomes, odds.urn, odds.picker
    if len(outcomes.faces(urn)) * max(len(urn.reels), 1) > MAX_LISTED_VALUES:
        raise InvalidInput(f"a table lists at most {MAX_LISTED_VALUES:,} values")
    columns = [Column("value", "Value"), Column("chance", "Chance", chance)]
    parts: list[tuple[tuple[int, ...], Odds]] = [((), odds)]
    if not outcomes.shape.depth:
        what = "the chance of each outcome"
    elif not picker.repeats:
        what = "the chance that a value is drawn"
    else:
        what, parts = "the chance that a value is the next one drawn", [((), odds.step(0))]
        if urn.reels:
            columns.insert(0, Column("step", "Step"))
            parts = [((step,), odds.step(step)) for step in range(urn.count)]
    rows, bounds = [], list[Bounds | str]()
    for step, part in parts:
        rows += [(*step, outcomes.show(value), p) for value, p in _value_chances(part).items()]
        bounds += _true(partial(_true_value_chances, part), len(rows) - len(bounds))
    where = "".join(f", {name} {value}" for name, value in values.items())
    return _with_true(play.spec, "values", what + where, columns, rows, "chance", bounds)


def _value_chances(odds: Odds) -> dict[Any, Fraction]:
    if not odds.outcomes.shape.depth:
        return {value: each.chance for value, each in odds.tally(odds.outcomes.kind).items()}
    faces = odds.outcomes.faces(odds.urn)
    return {value: 1 - odds.hits([value]).get(0, Fraction(0)) for value in faces}


def _true_value_chances(odds: Odds) -> list[Bounds]:
    def chances(each: Odds) -> list[Fraction]:
        found = _value_chances(each)
        return [found.get(value, Fraction(0)) for value in _value_chances(odds)]

    bounds = odds.true(chances)
    if odds.outcomes.shape.depth and not odds.picker.repeats and len(bounds) == odds.urn.size:
        with suppress(Uncountable):
            return [(true, true) for true in bias.chance_of_being_picked(odds.picker, odds.urn)]
    return bounds


def _true(bounds: Callable[[], list[Bounds]], count: int) -> Sequence[Bounds | str]:
    """The bounds on so many true figures or, for each, the reason why they are not known."""
    try:
        return bounds()
    except Uncountable as reason:
        return [str(reason)] * count


def _true_return(play: DrawPlay, bet: OfferedBet, factors: list[Fraction]) -> list[Bounds]:
    pairs = list(zip(play.true_chances(bet.values), factors, strict=True))
    low, high = (sum((p[end] * factor for p, factor in pairs), Fraction(0)) for end in (0, 1))
    return [(low, high)]


def _with_true(
    spec: DrawSpec,
    name: str,
    title: str,
    columns: list[Column],
    rows: Sequence[Sequence[Any]],
    figure: str,
    bounds: Sequence[Bounds | str],
) -> Table:
    """The table with the true value of its last column: one figure, or two that bound it."""
    is_exact = all(isinstance(each, str) or each[0] == each[1] for each in bounds)
    key, heading = f"true_{figure}", f"True {figure}"
    added = [
        Column(f"{key}_low", f"{heading}, at least", partial(_bound, "floor")),
        Column(f"{key}_high", f"{heading}, at most", partial(_bound, "ceiling")),
    ]
    added = [Column(key, heading, precise)] if is_exact else added
    pairs = zip(rows, bounds, strict=True)
    rows = [
        (*row, *((None, None) if isinstance(true, str) else true)[: len(added)])
        for row, true in pairs
    ]
    notes = [_TRUE] if is_exact else [_TRUE, _BOUNDED]
    if reason := next((each for each in bounds if isinstance(each, str)), None):
        unknown = f"The true figures are not known: {reason}."
        is_any_known = not all(isinstance(each, str) for each in bounds)
        notes = [*notes, unknown] if is_any_known else ["The figures take an ideal draw.", unknown]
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


def _bet_cells(play: DrawPlay, bet: OfferedBet) -> list[Any]:
    is_alike = not play.draw.picker.repeats and play.pay.picks_are_alike

    def cell(field: Field) -> Any:
        given, value = bet.spelt.get(field.name, field.default), bet.values[field.name]
        if field.name == counted_field(play.pay) and is_alike:
            return len(value)
        if isinstance(value, tuple):
            return " ".join(map(str, play.show(value)))
        return given if field.form.values == "number" else value

    return list(map(cell, (*play.round_fields, *play.bet_fields)))


def _multiplier(money: Money) -> str:
    is_short = (money.value * 10**_SHOWN_PLACES).denominator == 1
    return f"×{in_full(money.value) if is_short else to_digits(money.value, 6)}"
