"""`verifier`: the page with which players check their rounds."""

from pathlib import Path

import click

from oracle._cli.terminal import SPEC_HELP, single_option
from oracle._core.files import guard_outputs, write_whole
from oracle._rules.spec import Family
from oracle._specs.load import load_specs
from oracle._specs.patterns import expand_specs
from oracle._verifier.bundle import ADAPTER, adapter_script

_FILE = click.Path(dir_okay=False, path_type=Path)


@click.command()
@click.option("--spec", "references", multiple=True, required=True, metavar="SPEC", help=SPEC_HELP)
@click.argument("more_references", nargs=-1, metavar="")
@single_option("--adapter", type=_FILE, help="Write the page's engine as a Node adapter.")
def verifier(references: tuple[str, ...], more_references: tuple[str, ...], adapter: Path) -> None:
    """Write a page with which players check finished rounds."""
    specs = load_specs(expand_specs([*references, *more_references]))
    specs = [spec for spec in specs if spec.family is not Family.GACHA]
    guard_outputs([(adapter, ADAPTER)], [path for spec in specs for path in spec.lineage])
    write_whole(adapter, adapter_script(specs))
