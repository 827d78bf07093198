"""`table`: printing a game's odds and prices."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, cast

import click

from oracle._cli.games import GameCall, GameCommands
from oracle._rules.spec import Family, Spec

if TYPE_CHECKING:
    from oracle._rules.curve.spec import CurveSpec
    from oracle._rules.draws.spec import DrawSpec
    from oracle._rules.gacha.spec import GachaSpec
    from oracle._rules.hands.spec import HandSpec
    from oracle._rules.mines.spec import MinesSpec


def _command(spec: Spec) -> click.Command:
    match spec.family:
        case Family.CURVE:
            from oracle._cli.tables import curve

            return curve.table_command(cast("CurveSpec", spec))
        case Family.LIMBO:
            from oracle._cli.tables import limbo

            return limbo.table_command(spec)
        case Family.DRAWS:
            from oracle._cli.tables import draws

            return draws.table_command(cast("DrawSpec", spec))
        case Family.MINES:
            from oracle._cli.tables import mines

            return mines.table_command(cast("MinesSpec", spec))
        case Family.HANDS:
            from oracle._cli.tables import hands

            return hands.table_command(cast("HandSpec", spec))
        case Family.GACHA:
            from oracle._cli.tables import gacha

            return gacha.table_command(cast("GachaSpec", spec))


def _for_each_spec(calls: Sequence[GameCall]) -> click.Command:
    from oracle._cli.tables.several import print_tables

    return click.Command("table", callback=lambda: print_tables(calls))


table = GameCommands(
    _command,
    _for_each_spec,
    name="table",
    help="Print a game's odds and prices.\n\nName the game, give --spec, or both. Then --help "
    "lists that game's options. A pattern prints a table for each spec that it matches.",
)
