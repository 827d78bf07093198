"""`table GAME`, for a declared draw."""

import math
from fractions import Fraction
from itertools import product
from pathlib import Path
from typing import Any

import click

from oracle._cli.tables.options import plot_option, print_table, stakes_option, table_options
from oracle._core.errors import InvalidInput, OracleError
from oracle._core.numbers import read_count
from oracle._families.draws import tables
from oracle._families.draws.bet_plans import counted_field, plan_of
from oracle._families.draws.bets import OfferedBet, offered, published_bets, read_bet
from oracle._rules.draws.play import DrawPlay
from oracle._rules.draws.spec import DrawSpec
from oracle._rules.fields import Field, Values, read_fields, typed_value

MAX_BETS = 10_000


def table_command(spec: DrawSpec) -> click.Command:
    play = DrawPlay(spec)
    fields = (*play.round_fields, *play.bet_fields)

    def table(form: str, plot: Path | None, **given: Any) -> None:
        chosen = {
            f.name: [typed_value(f, text) for text in given[f.name]]
            for f in fields
            if given[f.name]
        }
        stakes: list[Fraction] = given.get("stakes", [])
        if given.get("outcomes", True):
            if stakes or given.get("cells") or chosen.keys() - {f.name for f in play.round_fields}:
                raise OracleError("--outcomes is about the round, and takes no option of a bet")
            result = tables.values_table(play, _one_round(play, chosen))
        else:
            make = tables.cells_table if given["cells"] else tables.returns_table
            result = make(play, _bets(play, chosen), stakes)
        if plot:
            from oracle._families.draws.plots import plot_table

            plot_table(result, plot)
        print_table(result, form, spec)

    options = [table_options(spec.game), *(_field_option(spec, f) for f in fields), plot_option]
    if spec.pay:
        options += [
            stakes_option,
            click.option("--cells", is_flag=True, help="Show each result's multiplier and chance."),
            click.option("--outcomes", is_flag=True, help="Show the chance of each outcome."),
        ]
    for option in reversed(options):
        table = option(table)
    what = "each bet's return" if spec.pay else "each value's chance"
    return click.command(spec.game, help=f"Show {what}, ideal and true.")(table)


def _field_option(spec: DrawSpec, field: Field) -> Any:
    alone: Any = {"is_flag": False, "flag_value": "true"} if field.form.values == "flag" else {}
    flag, about = f"--{field.name.replace('_', '-')}", f"{field.about} It can be repeated."
    if spec.pay and field.name == counted_field(spec.pay):
        about = "It is how many values are chosen, or several joined by commas. It can be repeated."
    return click.option(flag, field.name, multiple=True, help=about, **alone)


def _one_round(play: DrawPlay, chosen: dict[str, list[Any]]) -> Values:
    for name, values in chosen.items():
        if len(values) > 1:
            raise OracleError(f"this table is of one round, so give --{name} only once")
    given = play.usual | {name: values[0] for name, values in chosen.items()}
    return read_fields(play.spec, play.round_fields, given, "the round")


def _bets(play: DrawPlay, chosen: dict[str, list[Any]]) -> list[OfferedBet]:
    """Every combination of the values given, with the published values for the other fields."""
    if math.prod(map(len, chosen.values())) > MAX_BETS:
        raise OracleError(f"a table has at most {MAX_BETS:,} bets")
    bets: list[OfferedBet] = []
    usual = published_bets(play, for_table=True)
    for values in product(*chosen.values()):
        given = dict(zip(chosen, values, strict=True))
        found = _completed(play, given, usual)
        if not found:
            read_bet(play, usual[0].spelt | given)  # says why it is not offered
            raise InvalidInput("no bet is offered with these values")
        bets += found
    return bets


def _completed(play: DrawPlay, given: Values, usual: list[OfferedBet]) -> list[OfferedBet]:
    declared = [option.name for option in play.pay.options]
    if (counted := counted_field(play.pay)) in given and len(given[counted]) == 1:
        size = read_count(given[counted][0], f"--{counted}")
        rest = {name: value for name, value in given.items() if name != counted}
        found = [bet for bet in _completed(play, rest, usual) if len(bet.spelt[counted]) == size]
        if not found:
            raise InvalidInput(f"no bet is offered with {size:,} {counted}")
        return found
    # Published picks and steps belong to their own row, so a declared field only filters.
    wanted = {o.name: o.read(given[o.name]) for o in play.pay.options if o.name in given}
    kept = [bet.spelt for bet in usual if all(bet.values[k] == v for k, v in wanted.items())]
    if not kept:
        others = {name: usual[0].spelt[name] for name in declared} | wanted
        kept = [others | own for own in plan_of(play.pay).bets(others)]
    defaults = {field.name: field.default for field in play.pay.fields if field.optional}
    own = given.keys() - set(declared)
    merged = (defaults | spelt | (defaults if own else {}) | given | wanted for spelt in kept)
    return list(offered(play, {repr(sorted(each.items())): each for each in merged}.values()))
