"""A table as text or Markdown, rounded for reading, or as CSV or JSON, with every digit."""

import csv
import io
import re
from collections.abc import Callable, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any

from oracle._core.errors import printable
from oracle._core.flat_json import FORMAT, flat_json
from oracle._core.numbers import decimal_text
from oracle._rules.money import Money
from oracle._tables.model import Column, Table

_ABSENT = "-"


def table_json(table: Table, schema: str | None = None) -> str:
    keys = [column.key for column in table.columns]
    head = {
        **({"$schema": schema} if schema else {}),
        "format": FORMAT,
        "spec": table.spec,
        "table": table.name,
        "title": table.title,
        "parameters": table.parameters,
        "columns": {column.key: column.title for column in table.columns},
        "notes": table.notes,
        "assumptions": table.assumptions,
    }
    rows = [dict(zip(keys, map(_exact, row), strict=True)) for row in table.rows]
    return flat_json(head, "rows", rows)


def _exact(value: Any) -> Any:
    if isinstance(value, Money):
        return value.text
    return decimal_text(value) if isinstance(value, Fraction | Decimal) else value


def shown_cells(columns: Sequence[Column], row: Sequence[Any]) -> list[str]:
    cells = zip(columns, row, strict=True)
    return [_ABSENT if value is None else column.show(value) for column, value in cells]


def _shown(table: Table) -> list[list[str]]:
    """The header, then each row."""
    body = [shown_cells(table.columns, row) for row in table.rows]
    return [[printable(cell) for cell in row] for row in ([c.title for c in table.columns], *body)]


def _text(table: Table) -> str:
    header, *body = rows = _shown(table)
    widths = [max(map(len, cells)) for cells in zip(*rows, strict=True)]
    aligners = [str.ljust if column.is_text else str.rjust for column in table.columns]
    lines = [
        "  ".join(
            align(cell, width) for align, cell, width in zip(aligners, row, widths, strict=True)
        )
        for row in (header, ["-" * width for width in widths], *body)
    ]
    notes = ["", *table.footnotes] if table.footnotes else []
    return "".join(f"{printable(line).rstrip()}\n" for line in (table.title, "", *lines, *notes))


def markdown_text(text: str) -> str:
    # Figures such as <0.0001% are ours; a letter after < could be a tag.
    return re.sub(r"[\\`*_\[\]|&~$]|<(?![0-9])", r"\\\g<0>", printable(text))


def _markdown(table: Table) -> str:
    header, *body = (map(markdown_text, row) for row in _shown(table))
    rule = ["---" if column.is_text else "---:" for column in table.columns]
    notes = (f"\n{markdown_text(note)}\n" for note in table.footnotes)
    return "".join((*(f"| {' | '.join(row)} |\n" for row in (header, rule, *body)), *notes))


def _csv(table: Table) -> str:
    def cell(value: Any) -> Any:
        if isinstance(value, str):  # a spreadsheet would run such text as a formula
            return "'" * value.lstrip().startswith(("=", "+", "-", "@")) + printable(value)
        return str(value).lower() if isinstance(value, bool) else _exact(value)

    output = io.StringIO()
    writer = csv.writer(output, lineterminator="\n")
    writer.writerow(column.key for column in table.columns)
    writer.writerows(map(cell, row) for row in table.rows)
    return output.getvalue()


RENDERERS: dict[str, Callable[[Table], str]] = {
    "text": _text,
    "markdown": _markdown,
    "csv": _csv,
    "json": table_json,
}
