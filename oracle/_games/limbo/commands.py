"""`table limbo`."""

from pathlib import Path

import click

from oracle._cli.tabling import plot_option, print_table, table_options
from oracle._cli.terminal import spec_of
from oracle._core.numbers import read_amount
from oracle._games.limbo import fields, tables
from oracle._kinds.curve.fields import read_target
from oracle._specs.model import Spec

_targets_option = click.option(
    "--target", "targets", multiple=True, help="Instead of the published targets; repeatable."
)


@click.group()
def limbo() -> None:
    """Limbo's prices."""


@limbo.command()
@table_options("limbo")
@_targets_option
def targets(reference: str, form: str, targets: tuple[str, ...]) -> None:
    """Win chance, return, swing and fair payout, and the true odds of the finite draw."""
    spec = spec_of(reference, "limbo")
    print_table(tables.targets_table(spec, [read_target(spec, t) for t in targets]), form)


@limbo.command()
@table_options("limbo")
@plot_option
def buckets(reference: str, form: str, plot: Path | None) -> None:
    """Where the number shown lands."""
    result = tables.buckets_table(spec_of(reference, "limbo"))
    if plot:
        from oracle._games.limbo.plots import plot_buckets

        plot_buckets(result, plot)
    print_table(result, form)


@limbo.command()
@table_options("limbo")
@_targets_option
@click.option("--rounds", multiple=True, help="Instead of the published counts; repeatable.")
def chase(reference: str, form: str, targets: tuple[str, ...], rounds: tuple[str, ...]) -> None:
    """The chance of at least one win in N rounds."""
    spec = spec_of(reference, "limbo")
    chosen = [read_target(spec, target) for target in targets]
    counts = [fields.ROUNDS.read(spec, count, {}) for count in rounds]
    print_table(tables.chase_table(spec, chosen, counts), form)


@limbo.command()
@table_options("limbo")
@click.option("--target", help="Instead of the published target.")
@click.option("--losses", type=click.IntRange(1, fields.MAX_LOSSES), help="The longest run.")
@click.option("--stake", default="1", show_default=True, help="The first stake.")
def martingale(
    reference: str, form: str, target: str | None, losses: int | None, stake: str
) -> None:
    """Losing runs, and the stakes that a martingale would need."""
    spec = spec_of(reference, "limbo")
    chosen = None if target is None else read_target(spec, target)
    print_table(tables.martingale_table(spec, chosen, losses, read_amount(stake, "stake")), form)


def table_command(_: Spec) -> click.Command:
    return limbo
