"""`faults`: showing which cases catch which faults."""

import sys
from collections import Counter
from collections.abc import Sequence

import click

from oracle._cli.references import all_specs, is_like_a_spec, with_further_specs
from oracle._cli.terminal import MISMATCH, SPEC_HELP, progress, say
from oracle._core.errors import OracleError, counted, quote, suggest
from oracle._core.numbers import one_in
from oracle._faults import mutation
from oracle._faults.catalogued import Coverage, measure
from oracle._faults.fault import Fault, catalogue, faults_of
from oracle._faults.mutation import Fate, fates
from oracle._faults.settings import unusual_specs
from oracle._faults.trial import Finding, Trials
from oracle._rules.spec import Spec
from oracle._specs.load import built_in_specs
from oracle._suites.added import added_path, save_thorough_search
from oracle._suites.read import cases_for
from oracle._vectors.untested import closing_command

_SAMPLE = 4
_ALIKE = "no case or probe tells it from the spec"


@click.command()
@click.argument("names", nargs=-1, metavar="[FAULT]...")
@click.option("--spec", "references", multiple=True, help=f"{SPEC_HELP} By default, all built-in.")
@click.option(
    "--all-mutants",
    is_flag=True,
    help=f"Try every mutant, not just {_SAMPLE} for each spec.",
)
@click.option(
    "--count-draws", is_flag=True, help="Count each rarity under binary64 over every draw, slowly."
)
@click.option(
    "--save",
    is_flag=True,
    help="Search for a case for each fault and mutant that survives under a spec of your own, "
    "however long it takes, and store the cases beside it.",
)
def faults(
    names: Sequence[str],
    references: Sequence[str],
    all_mutants: bool,
    count_draws: bool,
    save: bool,
) -> None:
    """Show which cases catch which wrong implementation.

    It tries a catalogue of plausible faults, and mutants: the spec with one key, constant or
    operator changed. For each fault and spec it prints a case that catches it in each operation
    in which it can show. For the faults named it prints every such case, and tries no mutants
    unless asked. Exit status 1 means that a fault or a mutant survives.
    """
    references, names = with_further_specs(references, names)
    if save:
        if names or all_mutants or count_draws:
            raise OracleError("--save tries every fault and mutant, and takes only --spec")
        _save(all_specs(references))
        return
    known = catalogue()
    for name in names:
        if name not in known:
            hint = "a spec follows --spec" if is_like_a_spec(name) else suggest(name, known)
            raise OracleError(f"unknown fault {quote(name)}; {hint}")
    chosen = [known[name] for name in dict.fromkeys(names or known)]
    specs = all_specs(references) or built_in_specs()
    sample = None if all_mutants else 0 if names else _SAMPLE
    results: list[Coverage] = []
    mutants: list[Fate] = []

    def try_under(spec: Spec, wanted: Sequence[Fault], sample: int | None) -> None:
        names_wanted = {fault.name for fault in wanted}
        mine = [fault for fault in faults_of(spec) if fault.name in names_wanted]
        if mine or sample != 0:
            trials = Trials(spec, cases_for(spec), counts=count_draws)
            _refuse_unsound(trials)
            results.extend(measure(trials, mine, None if names else 1))
            mutants.extend(fates(trials, sample))

    with progress("specs", len(specs)) as advance:
        for spec in specs:
            try_under(spec, chosen, sample)
            advance(1)
    if not references:
        for spec in unusual_specs():
            try_under(spec, _untried(chosen, results), 0)
    if not results and not mutants:
        raise OracleError("none of these faults can show under these specs, so nothing was tested")

    _show_faults(chosen, results)
    _show_mutants(mutants)
    say()
    untried = [] if references else _untried(chosen, results)
    if not _sum_up(results, mutants, untried, is_sample=not all_mutants):
        sys.exit(MISMATCH)


def _save(specs: Sequence[Spec]) -> None:
    if not specs or any(spec.built_in for spec in specs):
        raise OracleError("--save is for specs of your own; name their files with --spec")
    for spec in specs:
        with progress(f"searching under {spec.id}", None):
            closing = save_thorough_search(spec)
        path = added_path(spec.lineage[0])
        say(f"{spec.id}: {counted(len(closing.drafts), 'case')} added to {path}")
        for gap in closing.gaps:
            say(f"  {gap.line(str(path))}")


def _refuse_unsound(trials: Trials) -> None:
    """A case that the second model fails without any fault would seem to catch every fault."""
    if failed := [case.id for case in trials.cases if not trials.is_sound(case)]:
        raise OracleError(
            f"under {trials.spec.id}, our second model fails {counted(len(failed), 'case')} "
            f"without any fault, such as {failed[0]}. This is an error in odds-oracle, not in "
            "your spec or code, and no fault can be measured until it is mended"
        )


def _untried(chosen: Sequence[Fault], results: Sequence[Coverage]) -> list[Fault]:
    tried = {each.fault.name for each in results}
    return [fault for fault in chosen if fault.name not in tried]


def _show_faults(chosen: Sequence[Fault], results: Sequence[Coverage]) -> None:
    for fault in chosen:
        if mine := [each for each in results if each.fault.name == fault.name]:
            say(f"{fault.name}: {fault.cause} Fix: {fault.fix}")
        for coverage, finding in [(each, found) for each in mine for found in each.findings]:
            for case_id in finding.catchers:
                say(f"  {case_id}")
            if not coverage.accepts(finding):
                verdict = "KNOWN GAP in" if coverage.is_uncaught_gap else "SURVIVES"
                say(f"  {verdict} {finding.op} under {coverage.spec.id}: {_evidence(finding)}")
            for case_id in finding.digest_catchers:
                say(f"  {case_id} (by a digest alone{_rarity(finding, ': ')})")


def _show_mutants(mutants: Sequence[Fate]) -> None:
    if uncaught := [each for each in mutants if each.name != mutation.CAUGHT]:
        say()
        say("Mutants that are not caught:")
    for each in uncaught:
        verdict = _evidence(each.finding) if each.finding else _ALIKE
        if each.finding and each.name == mutation.SURVIVES:
            verdict = f"SURVIVES {each.finding.op}: {verdict}"
        say(f"  {each.spec.id}, {each.mutation} ({verdict})")


def _evidence(finding: Finding) -> str:
    if finding.share:
        return _rarity(finding)
    return f"it shows on {finding.missed or finding.digest_catchers[0]}"


def _rarity(finding: Finding, lead: str = "") -> str:
    how = "counted" if finding.is_counted else "estimated"
    return f"{lead}it shows in {one_in(finding.share)} rounds, {how}" if finding.share else ""


def _sum_up(
    results: Sequence[Coverage], mutants: Sequence[Fate], untried: Sequence[Fault], is_sample: bool
) -> bool:
    """Prints the totals, and says whether nothing survives."""
    tried = {each.fault.name for each in results}
    uncaught = [each for each in results if not each.is_caught]
    survivors = [each for each in uncaught if not each.is_uncaught_gap]
    caught = tried - {each.fault.name for each in uncaught}
    fate = Counter(each.name for each in mutants)
    if mutants:
        say(
            f"Of {'a sample of ' if is_sample else ''}{counted(len(mutants), 'mutant')}, "
            f"{fate[mutation.CAUGHT]:,} are caught, {fate[mutation.ALIKE]:,} answer every case and "
            f"probe as the spec does, {fate[mutation.RARE]:,} are too rare for a search, and "
            f"{fate[mutation.SURVIVES]:,} survive."
        )
    say(
        f"{len(caught)} of {len(tried)} faults are caught under every spec that "
        f"they apply to ({counted(len(results), 'pair')} of a fault and a spec)."
    )
    for catcher, gaps in (
        ("a digest alone", [each for each in results if each.lacks_witness and each.is_caught]),
        ("no case", [each for each in uncaught if each.is_uncaught_gap]),
    ):
        if named := ", ".join(f"{each.fault.name} under {each.spec.id}" for each in gaps):
            say(f"Caught by {catcher}, until a search finds real seeds: {named}")
    if untried:
        say(f"Under no spec can these show: {', '.join(fault.name for fault in untried)}")
    weak = [each.spec for each in survivors]
    weak += [each.spec for each in mutants if each.name == mutation.SURVIVES]
    for spec in dict.fromkeys(spec for spec in weak if not spec.built_in):
        say(f"For more cases, run: {closing_command(spec)}")
    if surviving := sorted({each.fault.name for each in survivors}):
        say(f"Surviving: {', '.join(surviving)}")
    return not (weak or untried)
