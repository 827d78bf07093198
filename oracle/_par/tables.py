"""A par sheet as tables, and those as text, Markdown or CSV."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import groupby
from typing import Any

from oracle._core.errors import counted, printable
from oracle._core.numbers import published
from oracle._par import wording
from oracle._par.document import prize_cells, row_cells
from oracle._par.figures import FIGURES
from oracle._par.sheet import GameSheet, ParSheet
from oracle._tables.model import Column, Table, chance, in_full, to_digits
from oracle._tables.render import RENDERERS, markdown_text

_BET = Column("name", "Bet", is_text=True)
_DIGITS = 6
_TOO_WIDE, _TINY = 10**9, Fraction(1, 10**6)
_LONGEST_NAME = 32


def _figure(value: Fraction) -> str:
    if value >= _TOO_WIDE:
        return f"{published(value):.{_DIGITS - 1}e}"
    return to_digits(value, _DIGITS) if value else "0"


def _multiplier(value: Fraction) -> str:
    is_short = value < _TOO_WIDE and (value * 10**_DIGITS).denominator == 1
    return f"×{in_full(value) if is_short else _figure(value)}"


def _chance(value: Fraction) -> str:
    """A tiny one has an exponent, so that its column stays narrow enough for paper."""
    return f"{published(value * 100):.3e}%" if 0 < value < _TINY else chance(value)


def _shortened(name: str) -> str:
    return name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…"


_SHOWN: dict[str, Callable[[Any], str]] = {
    "return": wording.share,
    "true_return": wording.between,
    "variance": _figure,
    "top_multiplier": _multiplier,
}
PRIZE_COLUMNS = (
    Column("prize", "Prize", _shortened, is_text=True),
    Column("multiplier", "Pays", _multiplier),
    Column("chance", "Chance", _chance),
    Column("share", "Share of the return", _chance),
)


def bets_table(game: GameSheet) -> Table:
    """The figures of each row, for reading."""
    columns = [
        _BET,
        *(Column(key, title, _SHOWN.get(key, _chance)) for key, title in FIGURES.items()),
    ]
    rows = []
    for row in game.rows:
        cells = {**row.figures.exact, "true_return": row.figures.true_bounds}
        marks = ", ".join(row.marks).replace("outside", "OUTSIDE")
        rows.append((row.name, *map(cells.get, FIGURES), marks))
    if any(row.marks for row in game.rows):
        columns.append(Column("marks", "Note", is_text=True))
    notes = [*wording.notes(game), *wording.absences(game)]
    spec, cut = game.spec, [row[: len(columns)] for row in rows]
    title = spec.id if spec.title == spec.id else f"{spec.title} ({spec.id})"
    return Table(spec.id, "par", title, {}, columns, cut, notes).resting_on(spec)


def prize_tables(game: GameSheet) -> Iterator[tuple[str, list[list[object]]]]:
    """The name and the prizes of each bet that has several. One alone is all of the return."""
    several = (row for row in game.rows if len(row.figures.prizes) > 1)
    for _, alike in groupby(several, lambda row: row.figures.prizes):
        first, *others = alike
        name = f"{first.name}, and {counted(len(others), 'more bet')}" if others else first.name
        yield name, [[cells[c.key] for c in PRIZE_COLUMNS] for cells in prize_cells(first)]


def _tables(game: GameSheet) -> Iterator[Table]:
    table = bets_table(game)
    rows = [(name, *cells) for name, prizes in prize_tables(game) for cells in prizes]
    yield table
    if rows:
        title = f"{game.spec.title}: each prize's share of the return"
        yield Table(table.spec, "prizes", title, {}, [_BET, *PRIZE_COLUMNS], rows)


def closing_lines(sheet: ParSheet) -> list[str]:
    return [*wording.findings(sheet), wording.summary(sheet)]


def as_text(sheet: ParSheet) -> str:
    tables = (RENDERERS["text"](table) for game in sheet.games for table in _tables(game))
    passages = [wording.method(sheet)] if sheet.games else []
    passages.append(closing_lines(sheet))
    ends = ("".join(f"{printable(line)}\n" for line in lines) for lines in passages)
    return "\n".join((*tables, *ends))


def as_markdown(sheet: ParSheet) -> str:
    tables = (
        f"## {markdown_text(table.title)}\n\n{RENDERERS['markdown'](table)}"
        for game in sheet.games
        for table in _tables(game)
    )
    lines = (*wording.method(sheet), *closing_lines(sheet))
    return "\n".join((*tables, "## The whole sheet\n", *(f"{markdown_text(x)}\n" for x in lines)))


def as_csv(sheet: ParSheet, *, by_prize: bool) -> str:
    """One table for all specs, with a row for each bet, or for each prize of each."""
    named = [(game.spec.id, row) for game in sheet.games for row in game.rows]
    if by_prize:
        records = [
            {"spec": spec, "name": row.name, **cells}
            for spec, row in named
            for cells in prize_cells(row)
        ]
    else:
        records = [
            {"spec": spec, "name": row.name, **row_cells(row)}
            | {
                "marks": " ".join(row.marks),
                "unknown": "; ".join(f"{key}: {why}" for key, why in row.figures.unknown.items()),
            }
            for spec, row in named
        ]
    if not records:
        return ""
    columns, rows = [Column(key, key) for key in records[0]], [[*each.values()] for each in records]
    return RENDERERS["csv"](Table("", "par", "", {}, columns, rows))


def beside_csv(sheet: ParSheet) -> Iterator[str]:
    """What a CSV has no place for."""
    yield from wording.method(sheet)
    for game in sheet.games:
        yield from (f"{game.spec.id}: {line}" for line in bets_table(game).footnotes)
