import sys
from pathlib import Path

import click

from oracle._audit.columns import Columns
from oracle._audit.revealed import read_seeds_file
from oracle._audit.rows import open_text
from oracle._audit.run import audit_file, refuse_unused_map
from oracle._audit.summary import choose, identification, summary_lines, verdict_of
from oracle._audit.values import refuse_exponential
from oracle._cli.terminal import SPEC_HELP, progress, say, show_option
from oracle._operations.fields import read_seed
from oracle._specs.load import load_spec

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_COLOURS = ("green", "red", "yellow")


@click.command()
@click.argument("path", type=_FILE, metavar="FILE")
@click.option("--spec", "reference", help=f"{SPEC_HELP} Without it, every built-in one is tried.")
@click.option(
    "--server-seed", "server_seeds", multiple=True, help="A revealed server seed; repeatable."
)
@click.option("--seeds", type=_FILE, multiple=True, help="A file of revealed server seeds.")
@click.option(
    "--map",
    "pairs",
    multiple=True,
    metavar="FIELD=COLUMN",
    help="Read a field from another column, or a nested one: outcome=result.multiplier.",
)
@click.option("--require", is_flag=True, help="Fail if any row's values could not be checked.")
@show_option("wrong values and unreadable rows")
def audit(
    path: Path,
    reference: str | None,
    server_seeds: tuple[str, ...],
    seeds: tuple[Path, ...],
    pairs: tuple[str, ...],
    require: bool,
    show: int,
) -> None:
    """Check recorded Limbo or Mines rounds, from JSON Lines, JSON or CSV.

    It checks whatever the rows carry, and says what it could not check. Revealed seeds are
    matched to rows by their commitment.

    \b
    Any round: server_seed, server_seed_hash, client_seed, nonce, stake, payout
    Limbo:     outcome, target
    Mines:     tiles, mines, mine_positions, picks, multiplier, rtp
    """
    spec = None if reference is None else load_spec(reference)
    columns, seed_columns = Columns(pairs), Columns(pairs)
    revealed = [read_seed(seed, "--server-seed") for seed in server_seeds]
    for seed in revealed:
        refuse_exponential(seed, "--server-seed")
    revealed += (seed for each in seeds for seed in read_seeds_file(each, seed_columns))

    size = path.stat().st_size if path.is_file() else None
    with open_text(path) as file, progress("rounds", size) as advance:
        done = 0

        def catch_up() -> None:
            nonlocal done
            position = file.buffer.tell() if size else 0
            advance(position - done)
            done = position

        candidates = audit_file(file, spec, columns, revealed, show, say, catch_up)
    refuse_unused_map(columns, seed_columns)

    best, reproducing = choose(candidates)
    verdict = verdict_of(best.auditor, columns, require)
    if spec is None and (reproducing or best.auditor.findings.wrong):
        say(identification(best, reproducing))
    for line in (*best.held, *summary_lines(best.auditor, columns)):
        say(line)
    say(verdict.sentence, _COLOURS[verdict.exit_status])
    sys.exit(verdict.exit_status)
