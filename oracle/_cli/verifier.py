"""`verifier`: the page with which players check their rounds."""

from collections.abc import Sequence
from pathlib import Path

import click

from oracle._cli.project import specs_of_project
from oracle._cli.references import without_fragments
from oracle._cli.terminal import SPEC_HELP, note, single_option
from oracle._core.errors import OracleError, counted
from oracle._core.files import guard_outputs, write_whole
from oracle._rules.spec import Family, Spec
from oracle._specs.load import load_spec, load_specs
from oracle._specs.patterns import PROJECT_FILE, expand_specs
from oracle._verifier.bundle import ADAPTER, adapter_script
from oracle._verifier.players_page import PAGE, players_page

_FILE = click.Path(dir_okay=False, path_type=Path)


@click.command()
@click.option(
    "--spec",
    "references",
    multiple=True,
    metavar="SPEC...",
    help=f"{SPEC_HELP} By default, those of {PROJECT_FILE}.",
)
@click.argument("more_references", nargs=-1, metavar="")
@single_option("--out", "--html", "out", type=_FILE, help="Write the players' page here.")
@single_option("--adapter", type=_FILE, help="Write the page's engine here, as a Node adapter.")
@single_option("--title", metavar="TEXT", help="The page's heading, such as your house's name.")
def verifier(
    references: tuple[str, ...],
    more_references: tuple[str, ...],
    out: Path | None,
    adapter: Path | None,
    title: str | None,
) -> None:
    """Write a page with which players check finished rounds.

    It is one HTML file that works offline and fetches nothing. To test its engine:

    \b
      odds-oracle verifier --spec dice/stake --out verifier.html --adapter engine.js
      odds-oracle check --spec dice/stake -- node engine.js
    """
    if not out and not adapter:
        raise OracleError("name a file to write: give --out, --adapter or both")
    named = [*references, *more_references]
    specs = _casino_specs(named or specs_of_project(), named)
    sources = [path for spec in specs for path in spec.lineage]
    guard_outputs([(out, PAGE), (adapter, ADAPTER)], sources)
    if out:
        write_whole(out, players_page(specs, title or "Round verifier"))
        note(f"Wrote {out}, the players' page for {counted(len(specs), 'spec')}.")
    if adapter:
        write_whole(adapter, adapter_script(specs))
        note(f"Wrote {adapter}, an adapter that `check` can run with node.")


def _casino_specs(references: Sequence[str], named: Sequence[str]) -> list[Spec]:
    """The specs, less the banners. To name a banner on the command line is an error."""
    if len(references) > 1:  # the shell may have expanded a pattern, and met fragments
        references = without_fragments(references)
    expanded = expand_specs(references)
    specs = load_specs(expanded)
    banners = [spec.id for spec in specs if spec.family is Family.GACHA]
    why = "a verifier checks casino rounds from their seeds"
    for reference in named:
        if banners and reference in expanded and load_spec(reference).id in banners:
            raise OracleError(f"{reference} is a banner, and {why}")
    if len(banners) == len(specs):
        raise OracleError(f"only banners match {', '.join(references)}, and {why}")
    if banners:
        note(f"note: left out {counted(len(banners), 'banner')}, as {why}: {', '.join(banners)}")
    return [spec for spec in specs if spec.id not in banners]
