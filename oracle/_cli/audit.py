"""`audit`: checking files of recorded bets."""

import json
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import click

from oracle._audit.interface import MOST_KEPT, AuditReport, Request, run_audit
from oracle._audit.reports.text import text_lines
from oracle._cli.references import all_specs, spec_at
from oracle._cli.terminal import SPEC_HELP, note, progress, say, show_option, single_option
from oracle._core.errors import printable
from oracle._core.files import HTML_REPORT, JSON_REPORT, FileKind, guard_outputs, write_whole
from oracle._rules.games import play_of
from oracle._rules.spec import Spec
from oracle._specs.patterns import expand_specs

_INPUT = click.Path(exists=True, dir_okay=False, path_type=Path)
_OUTPUT = click.Path(dir_okay=False, path_type=Path)
_COLOURS = {"PASSED": "green", "FAILED": "red"}
_FITTED = FileKind("a spec that audit wrote", rb"\A# Fitted by odds-oracle audit")


@click.command()
@click.argument(
    "paths",
    nargs=-1,
    required=True,
    type=click.Path(exists=True, path_type=Path),
    metavar="FILE...",
)
@click.option(
    "--spec",
    "references",
    multiple=True,
    metavar="SPEC",
    help=f"{SPEC_HELP} Give one for each game. Without it, the file's format names the spec, or "
    "every built-in one is tried.",
)
@click.option(
    "--server-seed", "server_seeds", multiple=True, help="Use this revealed seed; it can repeat."
)
@click.option("--seeds", type=_INPUT, multiple=True, help="Read revealed seeds from this file.")
@single_option(
    "--game-hash",
    metavar="[NUMBER:]HASH",
    help="Work out the numbered games of a chain, as in Crash, from this hash of a later game.",
)
@single_option("--format", "format", metavar="FILE", help="Read the files as this YAML describes.")
@click.option(
    "--map",
    "pairs",
    multiple=True,
    metavar="FIELD=COLUMN",
    help="Read a field from another column, by its name, path or number: outcome=result.point.",
)
@click.option("--require", is_flag=True, help="Fail if any bet or value could not be checked.")
@click.option("--strict-nonces", is_flag=True, help="Fail if a nonce is repeated or skipped.")
@single_option("--json", "json_path", type=_OUTPUT, help="Write the report to this file as JSON.")
@single_option("--html", type=_OUTPUT, help="Write the report to this file as one page.")
@single_option("--write-spec", type=_OUTPUT, help="If a near spec fits, save it in this file.")
@show_option("findings of each kind")
def audit(
    paths: tuple[Path, ...],
    references: tuple[str, ...],
    server_seeds: tuple[str, ...],
    seeds: tuple[Path, ...],
    game_hash: str | None,
    format: str | None,
    pairs: tuple[str, ...],
    require: bool,
    strict_nonces: bool,
    json_path: Path | None,
    html: Path | None,
    write_spec: Path | None,
    show: int,
) -> None:
    """Check the recorded bets in files or folders, and add up what they paid.

    It reads casinos' archives and auditors' captures as they are, and plain JSON, JSON Lines or
    CSV. Every bet is right, wrong, or not checked for a stated reason.

    \b
    A plain file's columns may be:
      server_seed, server_seed_hash, client_seed, nonce, outcome,
      multiplier, stake, payout, game, currency,
      and the fields that `odds-oracle verify GAME --help` lists.
    """
    outputs = [(json_path, JSON_REPORT), (html, HTML_REPORT), (write_spec, _FITTED)]
    specs = _specs_with_rounds(references)
    request = Request(
        paths,
        specs,
        server_seeds,
        seeds,
        format,
        pairs,
        require,
        strict_nonces,
        max(show, MOST_KEPT),
        [path for path, _ in outputs if path],
        game_hash,
    )
    guard_outputs(outputs, [*paths, *seeds, *(spec.lineage[0] for spec in specs), format])
    report = run_audit(request, partial(progress, "bets"))
    if json_path:  # the files come first, as `| head` ends the run at its first line
        write_whole(json_path, f"{json.dumps(report.data, indent=1)}\n".encode())
    if html:
        write_whole(html, report.html().encode())
    if write_spec:
        _write_spec(report, write_spec)
    verdict, *lines, summary = text_lines(report.data, show)
    colour = _COLOURS.get(report.data["word"], "yellow")
    say(verdict, colour)
    for line in lines:
        say(line)
    say(summary, colour)
    sys.exit(report.exit_status)


def _specs_with_rounds(references: Sequence[str]) -> list[Spec]:
    """The specs given, without the banners that only a pattern brought in."""
    kept: list[str] = []
    for reference in references:
        matches = list(expand_specs([reference]))
        kept += [match for match in matches if play_of(spec_at(match))] or matches
    return all_specs(kept)


def _write_spec(report: AuditReport, path: Path) -> None:
    fit = next((each for each in report.data["fits"] if each["yaml"]), None)
    if fit is None:
        note(f"no changed spec was found to fit, so {path} was not written")
        return
    heading = f"Fitted by odds-oracle audit to {fit['supported_by']:,} rounds."
    comments = "".join(f"# {printable(line)}\n" for line in (heading, fit["finding"]) if line)
    write_whole(path, (comments + fit["yaml"]).encode())
