"""`table limbo`."""

from fractions import Fraction
from functools import partial
from typing import Any, cast

import click

from oracle._cli.tables.curve import (
    chosen_settings,
    curve_options,
    outcomes_command,
    targets_option,
)
from oracle._cli.tables.options import NoPrices, print_table, stakes_option
from oracle._cli.terminal import single_option
from oracle._core.numbers import read_amount, read_count
from oracle._families.curve.tables import by_fields
from oracle._families.limbo import published, tables
from oracle._rules.curve.fields import read_target
from oracle._rules.curve.spec import CurveSpec
from oracle._rules.limbo import fields, prices
from oracle._rules.spec import Spec


def table_command(spec: Spec) -> click.Command:
    curve = cast("CurveSpec", spec)
    targets, *others = _targets(curve), _chase(curve), _martingale(curve)
    # The first is the table that is printed where none is named.
    if curve.has_bets:
        commands = [targets, outcomes_command(curve, "buckets", tables.buckets_table), *others]
    else:
        unpriced = (_refused(curve, each) for each in (targets, *others))
        commands = [outcomes_command(curve, "buckets"), *unpriced]
    return click.Group("limbo", commands, help="Print Limbo's prices.")


def _refused(spec: CurveSpec, command: click.Command) -> click.Command:
    """A table of prices under a spec that has none."""

    def table(**_: Any) -> None:
        raise NoPrices(
            f"{spec.id} is for rounds only, so it has no targets to price; "
            "`table limbo buckets` shows where its outcome lands"
        )

    return click.Command(command.name, params=command.params, callback=table, help=command.help)


def _targets(spec: CurveSpec) -> click.Command:
    @click.command("targets")
    @curve_options(spec)
    @targets_option
    @stakes_option
    def table(form: str, targets: tuple[str, ...], stakes: list[Fraction], **given: Any) -> None:
        """Show each target's win chance, return, swing, fair payout and true odds."""
        chosen = [read_target(spec, target) for target in targets]
        make = partial(tables.targets_table, targets=chosen, stakes=stakes)
        print_table(by_fields(spec, chosen_settings(spec, given), make), form, spec)

    return table


def _chase(spec: CurveSpec) -> click.Command:
    @click.command("chase")
    @curve_options(spec)
    @targets_option
    @click.option("--rounds", multiple=True, help="Use this number of rounds. It can be repeated.")
    @click.option(
        "--hits",
        multiple=True,
        help="Show the chance of exactly and of at least this many wins. It can be repeated.",
    )
    def table(
        form: str,
        targets: tuple[str, ...],
        rounds: tuple[str, ...],
        hits: tuple[str, ...],
        **given: Any,
    ) -> None:
        """Show the chance of at least one win in N rounds, or of a given number of wins."""
        chosen = [read_target(spec, target) for target in targets]
        counts = [fields.ROUNDS.read(spec, count, {}) for count in rounds]
        if wins := [read_count(count, "--hits", 0, prices.MAX_HITS) for count in hits]:
            make = partial(tables.hits_table, targets=chosen, rounds=counts, hits=wins)
        else:
            make = partial(tables.chase_table, targets=chosen, rounds=counts)
        print_table(by_fields(spec, chosen_settings(spec, given), make), form, spec)

    return table


def _martingale(spec: CurveSpec) -> click.Command:
    @click.command("martingale")
    @curve_options(spec)
    @single_option("--target", help="Use this target instead of the published one.")
    @single_option(
        "--losses", type=click.IntRange(1, published.MAX_LOSSES), help="Stop at this many losses."
    )
    @single_option("--stake", help="Start from this stake; by default, 1.")
    def table(
        form: str, target: str | None, losses: int | None, stake: str | None, **given: Any
    ) -> None:
        """Show losing runs, and the stakes that a martingale would need."""
        make = partial(
            tables.martingale_table,
            target=None if target is None else read_target(spec, target),
            losses=losses,
            stake=read_amount("1" if stake is None else stake, "stake"),
        )
        print_table(by_fields(spec, chosen_settings(spec, given), make), form, spec)

    return table
