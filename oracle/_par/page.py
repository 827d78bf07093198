"""The par sheet as one page, laid out for paper."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from importlib.metadata import version
from importlib.resources import files
from typing import Any

from oracle._harness.reports.markup import Markup, page, tag
from oracle._par import tables, wording
from oracle._par.document import files_of
from oracle._par.sheet import GameSheet, ParSheet
from oracle._tables.model import Column
from oracle._tables.render import shown_cells

_TITLE = "Par sheet"
_COLOURS = {"passed": "passed", "failed": "failed", "no-range": "plain"}
_OVERVIEW = (
    Column("title", "Game", is_text=True),
    Column("spec", "Spec", is_text=True),
    Column("rows", "Rows", "{:,}".format),
    Column("lowest", "Lowest return", wording.share),
    Column("highest", "Highest return", wording.share),
    Column("among", "Among", is_text=True),
)


def as_html(sheet: ParSheet) -> bytes:
    overview = (
        (
            game.spec.title,
            game.spec.id,
            len(game.rows),
            *(game.span or (None, None)),
            "all bets" if game.is_span_proved else "those priced",
        )
        for game in sheet.games
    )
    body = tag(
        "body",
        tag("h1", _TITLE),
        tag("p", f"Made by odds-oracle {version('odds-oracle')}.", class_="legend"),
        tag(
            "p",
            wording.summary(sheet),
            class_=f"summary {_COLOURS.get(sheet.verdict, 'incomplete')}",
        ),
        *_bullets(wording.findings(sheet)),
        _table(_OVERVIEW, overview),
        *_bullets([*wording.method(sheet), "The figures are exact, and are rounded for reading."]),
        *(tag("section", *_game(game)) for game in sheet.games),
        class_="par-sheet",
    )
    return page(_TITLE, body, (files(__package__) / "page.css").read_text(encoding="utf-8"))


def _game(game: GameSheet) -> Iterator[Markup]:
    table = tables.bets_table(game)
    yield tag("h2", table.title)
    yield from _bullets(table.notes)
    outside = {at for at, row in enumerate(game.rows) if "outside" in row.marks}
    yield _table(table.columns, table.rows, failed=outside)
    if prizes := list(tables.prize_tables(game)):
        yield tag("h3", "Each prize's share of the return")
        each = (_table(tables.PRIZE_COLUMNS, rows, name) for name, rows in prizes)
        yield tag("div", *each, class_="prizes")
    yield tag("h3", "Assumptions")
    assumed = [f"{name}: {text}" for name, text in table.assumptions.items()]
    yield from _bullets(assumed or ["The spec lists none that bears on its bets."])
    yield tag("h3", "SHA-256 of the spec's files")
    yield from _bullets(
        tag(
            "span",
            f"{file['name']} ",
            tag("code", file["sha256"] or "(it could not be read again)"),
        )
        for file in files_of(game.spec)
    )


def _bullets(lines: Iterable[str]) -> list[Markup]:
    items = [tag("li", line) for line in lines]
    return [tag("ul", *items)] if items else []


def _table(
    columns: Sequence[Column],
    rows: Iterable[Sequence[Any]],
    caption: str = "",
    failed: Collection[int] = (),
) -> Markup:
    def line(name: str, texts: Iterable[str], **attributes: str) -> Markup:
        kinds = ({"class_": "text"} if column.is_text else {} for column in columns)
        cells = (tag(name, text, **kind) for text, kind in zip(texts, kinds, strict=True))
        return tag("tr", *cells, **attributes)

    body = (
        line("td", shown_cells(columns, row), **({"class_": "failed"} if at in failed else {}))
        for at, row in enumerate(rows)
    )
    head = tag("thead", line("th", (column.title for column in columns)))
    parts = [tag("caption", caption)] if caption else []
    return tag("div", tag("table", *parts, head, tag("tbody", *body)), class_="wide")
