"""`par`: the par sheet of a house."""

import sys
from collections.abc import Sequence
from pathlib import Path

import click

from oracle._cli.project import specs_of_project
from oracle._cli.references import all_specs, without_fragments
from oracle._cli.tables.options import read_stake
from oracle._cli.terminal import SPEC_HELP, note, say, single_option, warn
from oracle._core import files
from oracle._core.errors import OracleError
from oracle._par import document, page, tables
from oracle._par.ranges import read_range
from oracle._par.sheet import ParSheet, par_sheet
from oracle._rules.spec import Spec
from oracle._specs.patterns import PROJECT_FILE
from oracle._tables.render import RENDERERS

_FILE = click.Path(dir_okay=False, path_type=Path)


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
@single_option("--html", type=_FILE, help="Write the sheet to this file as one page for printing.")
@single_option("--json", "json_path", type=_FILE, help="Write the sheet to this file as JSON.")
def par(
    references: Sequence[str],
    further: Sequence[str],
    returns: str | None,
    require: bool,
    stake: str | None,
    form: str | None,
    prizes: bool,
    html: Path | None,
    json_path: Path | None,
) -> None:
    """Print the par sheet of a house.

    For each bet it gives the exact return, the true one, the variance, the chance of any payout,
    of a profit and of the top prize, and each prize's share of the return. Where a game has too
    many bets, it shows the published ones and the extremes, and --return still covers the others.
    With --html or --json, only the summary is printed, unless you give --format too.
    """
    allowed = None if returns is None else read_range(returns)
    amount = None if stake is None else read_stake(stake)
    if require and allowed is None:
        raise OracleError("--require needs --return, the range that every bet must be held to")
    if prizes and form != "csv":
        raise OracleError("--prizes needs --format csv; the other formats have the prizes already")
    specs = _specs([*references, *further] or specs_of_project())
    inputs = [path for spec in specs for path in spec.lineage]
    files.guard_outputs([(html, files.HTML_REPORT), (json_path, files.JSON_REPORT)], inputs)
    sheet = par_sheet(specs, allowed, amount, requires_all=require)
    if html:
        files.write_whole(html, page.as_html(sheet))
        note(f"Wrote {html}, the par sheet as a page.")
    if json_path:
        files.write_whole(json_path, document.as_json(sheet).encode())
        note(f"Wrote {json_path}, the par sheet as JSON.")
    if (html or json_path) and not form:
        for line in tables.closing_lines(sheet):
            say(line)
    else:
        _print(sheet, form or "text", by_prize=prizes)
    sys.exit(sheet.exit_status)


def _specs(named: Sequence[str]) -> list[Spec]:
    """A shell's *.yaml brings the project file and the fragments too, and those are passed over.

    A fragment that no spec extends may be a spec that has lost its game, so that gets a warning.
    """
    whole = without_fragments(named)
    specs, others = all_specs(whole), [each for each in named if each not in whole]
    extended = {path for spec in specs for path in spec.lineage}
    for path in map(Path, others):
        if path.name != PROJECT_FILE.name and path.resolve() not in extended:
            warn(f"{path} is left out, as it names no game and none of these specs extends it")
    return specs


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
