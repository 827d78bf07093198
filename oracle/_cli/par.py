"""`par`: the par sheet of a house."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path

import click

from oracle._cli.references import all_specs
from oracle._cli.tables.options import read_stake
from oracle._cli.terminal import SPEC_HELP, note, say, single_option
from oracle._core import files
from oracle._core.document import read_document
from oracle._core.errors import OracleError
from oracle._par import document, page, tables
from oracle._par.ranges import read_range
from oracle._par.sheet import ParSheet, par_sheet
from oracle._specs.patterns import PROJECT_FILE, holds_a_spec
from oracle._tables.render import RENDERERS


@click.command(options_metavar="[OPTIONS] [--spec SPEC...]")
@click.option(
    "--spec",
    "references",
    multiple=True,
    metavar="SPEC...",
    help=f"{SPEC_HELP} It can be repeated, or be followed by more. By default, the specs are those "
    f"of {PROJECT_FILE}.",
)
@click.argument("further", nargs=-1, metavar="")
@single_option(
    "--return",
    "returns",
    metavar="LOW..HIGH",
    help="Exit with 1 if any bet's return is outside this range, such as 97.9%..98.1%. One end may "
    "be left out.",
)
@click.option("--require", is_flag=True, help="Also exit with 1 if --return cannot check some bet.")
@single_option(
    "--stake",
    metavar="AMOUNT",
    help="Give the figures at this stake, after the payout's formula, bounds and rounding.",
)
@single_option(
    "--format",
    "form",
    type=click.Choice(list(RENDERERS), case_sensitive=False),
    help="Text and Markdown are rounded for reading; CSV and JSON carry every digit.",
)
@click.option("--prizes", is_flag=True, help="In CSV, give a row to each prize of each bet.")
@single_option(
    "--html",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Write the sheet as one page for printing. Without --format, only the summary is printed.",
)
def par(
    references: Sequence[str],
    further: Sequence[str],
    returns: str | None,
    require: bool,
    stake: str | None,
    form: str | None,
    prizes: bool,
    html: Path | None,
) -> None:
    """Print the par sheet of a house.

    For each bet it gives the exact return, the true one, the variance, the chance of any payout,
    of a profit and of the top prize, and each prize's share of the return. Where a game has too
    many bets, it shows the published ones and the extremes, and --return still covers the others.
    """
    allowed = None if returns is None else read_range(returns)
    amount = None if stake is None else read_stake(stake)
    if require and allowed is None:
        raise OracleError("--require needs --return, the range that every bet must be held to")
    if prizes and form != "csv":
        raise OracleError("--prizes needs --format csv; the other formats have the prizes already")
    named = [*references, *further] or _project_specs()
    # A shell's *.yaml brings the fragments and the project file too.
    specs = all_specs([each for each in named if _may_be_a_spec(each)] or named)
    inputs = [path for spec in specs for path in spec.lineage]
    files.guard_outputs([(html, page.PAR_SHEET)], inputs)
    sheet = par_sheet(specs, allowed, amount, requires_all=require)
    if html:
        files.write_whole(html, page.as_html(sheet))
    if html and not form:
        for line in tables.closing_lines(sheet):
            say(line)
    else:
        _print(sheet, form or "text", by_prize=prizes)
    sys.exit(sheet.exit_status)


def _may_be_a_spec(reference: str) -> bool:
    return not os.path.isfile(reference) or holds_a_spec(reference)


def _project_specs() -> list[str]:
    keys = read_document(PROJECT_FILE, "project file").mapping() if PROJECT_FILE.is_file() else {}
    entries = [entry for key, entry in keys.items() if key.lstrip("-") in ("spec", "specs")]
    listed = [each.text() for entry in entries if entry for each in list(entry) or [entry]]
    if not listed:
        raise OracleError(f"name a spec: give --spec, or list specs in {PROJECT_FILE}")
    return listed


def _print(sheet: ParSheet, form: str, *, by_prize: bool) -> None:
    """Beside a form that is for programs, what a person must know goes to standard error."""
    remarks: list[str] = []
    if form == "csv":
        text = tables.as_csv(sheet, by_prize=by_prize)
        remarks = [*tables.beside_csv(sheet), *tables.closing_lines(sheet)]
    elif form == "json":
        text = document.as_json(sheet)
        remarks = tables.closing_lines(sheet) if sheet.exit_status else []
    else:
        text = tables.as_text(sheet) if form == "text" else tables.as_markdown(sheet)
    click.echo(text, nl=False)
    for line in remarks:
        note(line)
