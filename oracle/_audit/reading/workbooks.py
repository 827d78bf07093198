"""An xlsx workbook, as the CSV of its sheets one after another."""

import csv
import io
import warnings
from collections.abc import Iterator
from datetime import date, time
from pathlib import Path

from oracle._core.errors import OracleError


def as_csv(path: Path, chunk_length: int) -> Iterator[str]:
    """A line of the first sheet has the number of its row."""
    chunk = io.StringIO()
    writer = csv.writer(chunk, lineterminator="\n")
    for row in _rows(path):
        writer.writerow(row)
        if chunk.tell() >= chunk_length:
            yield chunk.getvalue()
            chunk.seek(0)
            chunk.truncate()
    yield chunk.getvalue()


def _rows(path: Path) -> Iterator[list[str]]:
    try:
        from openpyxl import load_workbook
    except ImportError:
        raise OracleError(
            f"{path} looks like a workbook, and reading one needs the xlsx extra: "
            "pip install 'odds-oracle[xlsx]'; or save it as CSV"
        ) from None
    with path.open("rb") as file, warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="openpyxl")  # they are about styles
        try:
            for sheet in load_workbook(file, read_only=True, data_only=True).worksheets:
                sheet.reset_dimensions()  # some programs state too few rows
                width = 0
                for values in sheet.iter_rows(values_only=True):
                    width = max(width, len(values))
                    yield [*map(_text, values), *[""] * (width - len(values))]
        except Exception as error:  # openpyxl lets through whatever a damaged part raises
            raise OracleError(
                f"{path} is not an xlsx workbook that can be read ({error}); "
                "save it as CSV, or unpack it if it is an archive"
            ) from None


def _text(value: object) -> str:
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else str(value)
