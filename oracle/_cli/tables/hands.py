"""`table GAME`, for a game of hands or reels."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import product
from typing import Any

import click

from oracle._cli.tables.options import NoPrices, print_table, stakes_option, table_options
from oracle._core.errors import InvalidInput, OracleError
from oracle._families.hands import tables
from oracle._families.hands.toolkit import plan_of
from oracle._rules.fields import Field, Values, read_fields, typed_value
from oracle._rules.hands.play import HandPlay
from oracle._rules.hands.spec import HandSpec


def table_command(spec: HandSpec) -> click.Command:
    play, plan = HandPlay(spec), plan_of(spec)

    def table(form: str, **given: Any) -> None:
        views = [name for name, _ in (("cells", ""), *plan.table_names) if given[name]]
        chosen = {
            field.name: [typed_value(field, text) for text in given[field.name]]
            for field in play.priced_fields
            if given[field.name]
        }
        if len(views) + bool(given["stakes"]) > 1:
            raise OracleError(f"--{views[0]} goes with neither --stake nor another table")
        if views and views != ["cells"]:
            if chosen:
                raise OracleError(f"--{views[0]} takes no option of a bet")
            print_table(dict(plan.tables())[views[0]], form, spec)
            return
        if not spec.rules.has_rtp:
            raise NoPrices(f"{spec.id} has no bet with one return, as its shoe is finite")
        bets = _bets(play, plan.priced(), chosen)
        if views:
            print_table(tables.cells_table(play, bets), form, spec)
        elif not given["stakes"] and (own := plan.returns_table(bets)):
            print_table(own, form, spec)
        else:
            print_table(tables.returns_table(play, bets, given["stakes"]), form, spec)

    views = ("cells", "Show what each bet can pay, and how often."), *plan.table_names
    options = [table_options(spec.game), *map(_field_option, play.priced_fields), stakes_option]
    options += [click.option(f"--{name}", name, is_flag=True, help=about) for name, about in views]
    for option in reversed(options):
        table = option(table)
    return click.command(spec.game, help="Show each bet's exact return.")(table)


def _field_option(field: Field) -> Any:
    alone: Any = {"is_flag": False, "flag_value": "true"} if field.form.values == "flag" else {}
    flag, about = f"--{field.name.replace('_', '-')}", f"{field.about} It can be repeated."
    return click.option(flag, field.name, multiple=True, help=about, **alone)


def _bets(play: HandPlay, usual: Sequence[Values], chosen: dict[str, list[Any]]) -> list[Values]:
    """The published bets with these values put in, less those that are then not offered."""
    bets: list[Values] = []
    for values in product(*chosen.values()):
        given = dict(zip(chosen, values, strict=True))
        merged = list({repr(bet | given): bet | given for bet in usual}.values()) or [given]
        # Where none is offered, the table says why of the first.
        bets += [bet for bet in merged if _is_offered(play, bet)] or merged[:1]
    return bets


def _is_offered(play: HandPlay, bet: Values) -> bool:
    with suppress(InvalidInput):
        play.expected(read_fields(play.spec, play.priced_fields, bet, "the bet"))
        return True
    return False
