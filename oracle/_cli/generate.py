"""`generate`: writing the vectors."""

import json
import sys
from pathlib import Path

import click

from oracle._cli.references import all_specs
from oracle._cli.terminal import MISMATCH, SPEC_HELP, note, progress, say
from oracle._specs.load import built_in_specs, warnings_of
from oracle._suites.build import STEPS_PER_SPEC, build_files
from oracle._suites.read import load_suite
from oracle._vectors.gaps import gaps_in
from oracle._vectors.model import MANIFEST
from oracle._vectors.publish import differences, earlier_manifest, publish
from oracle._vectors.untested import closing_command


@click.command()
@click.option("--spec", "references", multiple=True, help=f"{SPEC_HELP} By default, all built-in.")
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    default="vectors",
    show_default=True,
    help="The folder for the files.",
)
@click.option("--check", is_flag=True, help="Write nothing; exit 1 unless the files are current.")
def generate(references: tuple[str, ...], out: Path, check: bool) -> None:
    """Write vectors, tables, schemas and the manifest.

    Other specs' vectors in the folder stay as they are, and so does every file that it did not
    write.
    """
    specs = all_specs(references) or built_in_specs()
    earlier = earlier_manifest(out)
    with progress("specs", len(specs) * STEPS_PER_SPEC) as advance:
        files = build_files(specs, earlier=earlier, advance=advance)
    if check:
        found = differences(out, files, earlier)
        for line in found:
            say(line)
        say(
            f"{len(found)} of {len(files)} files differ"
            if found
            else f"{len(files)} files are current"
        )
        sys.exit(MISMATCH if found else 0)
    written = publish(out, files, earlier, specs)
    say(f"{len(files)} files in {out}, {written} changed")
    described = json.loads(files[MANIFEST])["specs"]
    for spec in specs:
        gaps = gaps_in(described[spec.id])
        for gap in gaps:
            say(f"{spec.id}: {gap.line(MANIFEST)}")
        if any(gap.can_be_closed for gap in gaps):
            say(f"{spec.id}: for more cases, run {closing_command(spec)}")
        if not spec.built_in:
            for warning in load_suite(spec, out).warnings:
                if warning not in warnings_of(spec):  # those were printed on loading
                    note(warning)
