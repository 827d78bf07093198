"""`table limbo`."""

from fractions import Fraction
from pathlib import Path

import click

from oracle._cli.references import spec_of
from oracle._cli.tables.curve import targets_option
from oracle._cli.tables.options import plot_option, print_table, stakes_option, table_options
from oracle._cli.terminal import single_option
from oracle._core.numbers import read_amount, read_count
from oracle._families.limbo import tables
from oracle._rules.curve.fields import read_target
from oracle._rules.limbo import fields, prices
from oracle._rules.spec import Spec


@click.group()
def limbo() -> None:
    """Print Limbo's prices."""


@limbo.command()
@table_options("limbo")
@targets_option
@stakes_option
def targets(reference: str, form: str, targets: tuple[str, ...], stakes: list[Fraction]) -> None:
    """Show each target's win chance, return, swing, fair payout and true odds."""
    spec = spec_of(reference, "limbo")
    chosen = [read_target(spec, target) for target in targets]
    print_table(tables.targets_table(spec, chosen, stakes), form, spec)


@limbo.command()
@table_options("limbo")
@plot_option
def buckets(reference: str, form: str, plot: Path | None) -> None:
    """Show where the number shown lands."""
    spec = spec_of(reference, "limbo")
    result = tables.buckets_table(spec)
    if plot:
        from oracle._families.limbo.plots import plot_buckets

        plot_buckets(result, plot)
    print_table(result, form, spec)


@limbo.command()
@table_options("limbo")
@targets_option
@click.option("--rounds", multiple=True, help="Use this number of rounds. It can be repeated.")
@click.option(
    "--hits",
    multiple=True,
    help="Show the chance of exactly and of at least this many wins. It can be repeated.",
)
def chase(
    reference: str,
    form: str,
    targets: tuple[str, ...],
    rounds: tuple[str, ...],
    hits: tuple[str, ...],
) -> None:
    """Show the chance of at least one win in N rounds, or of a given number of wins."""
    spec = spec_of(reference, "limbo")
    chosen = [read_target(spec, target) for target in targets]
    counts = [fields.ROUNDS.read(spec, count, {}) for count in rounds]
    if wins := [read_count(count, "--hits", 0, prices.MAX_HITS) for count in hits]:
        print_table(tables.hits_table(spec, chosen, counts, wins), form, spec)
    else:
        print_table(tables.chase_table(spec, chosen, counts), form, spec)


@limbo.command()
@table_options("limbo")
@single_option("--target", help="Use this target instead of the published one.")
@single_option(
    "--losses", type=click.IntRange(1, fields.MAX_LOSSES), help="Stop at this many losses."
)
@single_option("--stake", help="Start from this stake; by default, 1.")
def martingale(
    reference: str, form: str, target: str | None, losses: int | None, stake: str | None
) -> None:
    """Show losing runs, and the stakes that a martingale would need."""
    spec = spec_of(reference, "limbo")
    chosen = None if target is None else read_target(spec, target)
    first = read_amount("1" if stake is None else stake, "stake")
    print_table(tables.martingale_table(spec, chosen, losses, first), form, spec)


def table_command(_: Spec) -> click.Command:
    return limbo
