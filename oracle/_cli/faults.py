import sys

import click

from oracle._cli.terminal import MISMATCH, SPEC_HELP, progress, say
from oracle._core.errors import OracleError, counted, quote, suggest
from oracle._core.numbers import one_in
from oracle._faults.coverage import Coverage, measure
from oracle._faults.fault import catalogue, faults_of
from oracle._specs.load import built_in_specs, load_specs
from oracle._vectors.read import load_suite


@click.command()
@click.argument("names", nargs=-1, metavar="[FAULT]...")
@click.option("--spec", "references", multiple=True, help=f"{SPEC_HELP} By default, all built-in.")
def faults(names: tuple[str, ...], references: tuple[str, ...]) -> None:
    """Show which cases catch which plausible wrong implementation.

    For each fault and spec it prints the first case that catches it in each operation that such
    an implementation would expose; for the faults named, every such case. Exit status 1 means
    that a fault survives.
    """
    known = catalogue()
    for name in names:
        if name not in known:
            raise OracleError(f"unknown fault {quote(name)}; {suggest(name, known)}")
    chosen = [known[name] for name in dict.fromkeys(names or known)]
    specs = load_specs(references) or built_in_specs()
    results: list[Coverage] = []
    with progress("specs", len(specs)) as advance:
        for spec in specs:
            if any(fault in chosen for fault in faults_of(spec)):
                results += measure(spec, load_suite(spec).cases, chosen, None if names else 1)
            advance(1)
    if not results:
        raise OracleError("none of these faults applies to these specs, so nothing was tested")

    for fault in chosen:
        if mine := [each for each in results if each.fault is fault]:
            say(f"{fault.name}: {fault.cause} Fix: {fault.fix}")
            for each in mine:
                _show(each)
    tried = {each.fault.name for each in results}
    surviving = {each.fault.name for each in results if not each.is_caught}
    say()
    say(
        f"{len(tried) - len(surviving)} of {len(tried)} faults are caught under every spec that "
        f"they apply to ({counted(len(results), 'pair')} of a fault and a spec)."
    )
    if surviving:
        say(f"Surviving: {', '.join(sorted(surviving))}")
        sys.exit(MISMATCH)


def _show(coverage: Coverage) -> None:
    for op, ids in coverage.catchers.items():
        for case_id in ids:
            say(f"  {case_id}")
        if not ids and not coverage.is_caught:
            say(f"  SURVIVES {op} under {coverage.spec.id}")
    rarity = ""
    if coverage.share:
        how = "counted" if coverage.is_counted else "estimated"
        rarity = f": it shows in {one_in(coverage.share)} rounds, {how}"
    for case_id in coverage.digest_catchers:
        say(f"  {case_id} (by a digest alone{rarity})")
