"""The par sheet as JSON, which report.schema.json describes."""

from collections.abc import Iterator
from fractions import Fraction
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from typing import Any, TypeAlias

from oracle._core.data import data_path
from oracle._core.flat_json import flat_json
from oracle._core.numbers import PUBLISHED_DIGITS, decimal_text
from oracle._core.rounding import Rounding
from oracle._par import wording
from oracle._par.figures import FIGURES
from oracle._par.sheet import GameSheet, ParRow, ParSheet
from oracle._rules.spec import Spec
from oracle._tables.model import assumptions_of

Cells: TypeAlias = dict[str, Any]

_FORMAT = 1


def row_cells(row: ParRow) -> Cells:
    figures, low, high = row.figures, None, None
    if "true_return" in figures.exact:
        low = high = figures.exact["true_return"]
    elif figures.true_bounds:  # rounded outwards, so that they stay bounds
        low = Rounding("floor", digits=PUBLISHED_DIGITS)(figures.true_bounds[0])
        high = Rounding("ceiling", digits=PUBLISHED_DIGITS)(figures.true_bounds[1])
    further = {"true_return_low": low, "true_return_high": high, "mean_stake": figures.mean_stake}
    return {key: figures.exact.get(key) for key in FIGURES} | further


def prize_cells(row: ParRow) -> Iterator[Cells]:
    whole = sum((prize.paid for prize in row.figures.prizes), Fraction(0))
    for name, multiplier, chance, paid in row.figures.prizes:
        cells = {"prize": name, "multiplier": multiplier, "chance": chance}
        yield cells | {"return": paid, "share": paid / whole}


def files_of(spec: Spec) -> Iterator[Cells]:
    """The spec's file and those that it extends. A pipe has no digest, as it is read only once."""
    for path in spec.lineage:
        digest = sha256(path.read_bytes()).hexdigest() if path.is_file() else None
        yield {"name": _name(path), "sha256": digest}


def _name(path: Path) -> str:
    """A name that gives away no folder of the machine that made the sheet."""
    if path.is_relative_to(built_in := data_path("spec").resolve()):
        return f"built-in {path.relative_to(built_in).as_posix()}"
    here = Path.cwd().resolve()
    return path.relative_to(here).as_posix() if path.is_relative_to(here) else path.name


def _spelt(cells: Cells) -> Cells:
    return {k: decimal_text(v) if isinstance(v, Fraction) else v for k, v in cells.items()}


def _game(game: GameSheet) -> Cells:
    spec, check, (lowest, highest) = game.spec, game.check, game.span or (None, None)
    return {
        "spec": spec.id,
        "title": spec.title,
        "files": list(files_of(spec)),
        **_spelt({"lowest_return": lowest, "highest_return": highest}),
        "extremes_proved": game.is_span_proved,
        "check": check and check._asdict() | {"unchecked": [u._asdict() for u in check.unchecked]},
        "notes": wording.notes(game),
        "assumptions": assumptions_of(spec),
    }


def as_json(sheet: ParSheet) -> str:
    head = {
        "format": _FORMAT,
        "oracle_version": version("odds-oracle"),
        "verdict": sheet.verdict,
        "exit_status": sheet.exit_status,
        "summary": wording.summary(sheet),
        "range": sheet.allowed and _spelt(vars(sheet.allowed)),
        **_spelt({"stake": sheet.stake}),
        "findings": list(wording.findings(sheet)),
        "notes": wording.method(sheet),
        "specs": list(map(_game, sheet.games)),
        "left_out": [{"spec": spec.id, "reason": reason} for spec, reason in sheet.left_out],
    }
    rows = [
        {"spec": game.spec.id, "name": row.name, "bet": row.terms, **_spelt(row_cells(row))}
        | {"marks": row.marks, "unknown": row.figures.unknown}
        | {"prizes": list(map(_spelt, prize_cells(row)))}
        for game in sheet.games
        for row in game.rows
    ]
    return flat_json(head, "rows", rows)
