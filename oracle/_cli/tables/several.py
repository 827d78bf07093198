"""`table` under a pattern that matches several specs."""

from collections.abc import Sequence
from dataclasses import replace

import click

from oracle._cli.games import GameCall
from oracle._cli.tables.options import HELD_PLOT, HELD_TABLES, NoPrices
from oracle._cli.terminal import note, say
from oracle._core.errors import OracleError
from oracle._rules.games import play_of
from oracle._rules.spec import Spec
from oracle._tables.model import Column, Table
from oracle._tables.render import RENDERERS

_SPEC = Column("spec", "Spec", is_text=True)


def print_tables(calls: Sequence[GameCall]) -> None:
    """Prints the table of each spec, as one document. It prints nothing unless all can be made.

    Where prices are asked for, a spec that is for rounds only is passed over.
    """
    context = click.get_current_context().find_root()
    held: list[tuple[Table, str]] = context.meta.setdefault(HELD_TABLES, [])
    some_have_prices = not all(_is_for_rounds_only(call.spec) for call in calls)
    for spec, command, words in calls:
        try:
            with command.make_context(f"table {spec.game}", words, context) as inner:
                command.invoke(inner)
        except (click.UsageError, OracleError) as error:
            asks_for_prices = isinstance(error, NoPrices | click.NoSuchOption)
            if not (asks_for_prices and some_have_prices and _is_for_rounds_only(spec)):
                why = error.format_message() if isinstance(error, click.UsageError) else error
                raise OracleError(f"under {spec.id}: {why}") from None
            note(f"{spec.id} is for rounds only, so it has no such table")
    if draw := context.meta.get(HELD_PLOT):
        draw()
    tables, form = [table for table, _ in held], held[0][1]
    render = RENDERERS[form]
    if form == "json":
        click.echo("[" + ",\n".join(render(table).rstrip() for table in tables) + "]")
    elif form == "csv":
        click.echo(render(_stacked(tables)), nl=False)
        for table in tables:
            for line in table.footnotes:
                note(f"{table.spec}: {line}")
    elif form == "markdown":
        click.echo("\n".join(render(_stacked([table])) for table in tables), nl=False)
    else:
        for position, table in enumerate(tables):
            if position:
                say()
            say(f"# {table.spec}")
            click.echo(render(table), nl=False)


def _is_for_rounds_only(spec: Spec) -> bool:
    play = play_of(spec)
    return play is not None and not play.has_bets


def _stacked(tables: Sequence[Table]) -> Table:
    """One table with the rows of all, after a column for the spec, and the columns of any."""
    columns = {column.key: column for table in tables for column in (_SPEC, *table.columns)}
    rows = []
    for table in tables:
        keys = [column.key for column in table.columns]
        for row in table.rows:
            cells = {**table.parameters, _SPEC.key: table.spec, **dict(zip(keys, row, strict=True))}
            rows.append([cells.get(key) for key in columns])
    return replace(tables[0], columns=list(columns.values()), rows=rows)
