"""`table GAME`, for a game on a curve."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any

import click

from oracle._cli.tables.options import plot_option, print_table, stakes_option, table_options
from oracle._cli.terminal import F
from oracle._core.errors import OracleError
from oracle._families.curve.published import published_settings
from oracle._families.curve.tables import by_fields, outcomes_table, targets_table
from oracle._rules.curve.fields import read_target
from oracle._rules.curve.spec import CurveSpec
from oracle._rules.fields import Values
from oracle._tables.model import Table

targets_option = click.option(
    "--target",
    "targets",
    multiple=True,
    help="Use this target instead of the published ones. It can be repeated.",
)


def curve_options(spec: CurveSpec) -> Callable[[F], F]:
    """The options of every table, and one for each of the spec's fields."""

    def add(command: F) -> F:
        for option in reversed(spec.options):
            flag, about = option.name.replace("_", "-"), f"{option.field.about} It can be repeated."
            command = click.option(f"--{flag}", option.name, multiple=True, help=about)(command)
        return table_options(spec.game)(command)

    return add


def chosen_settings(spec: CurveSpec, given: Values, plot: Path | None = None) -> list[Values]:
    """Every combination of the values given, with the published values for the other fields."""
    chosen = {o.name: list(map(o.read, given[o.name])) for o in spec.options if given[o.name]}
    merged = (
        usual | dict(zip(chosen, values, strict=True))
        for values in product(*chosen.values())
        for usual in published_settings(spec)
    )
    settings = list({tuple(each.values()): each for each in merged}.values())
    if plot and len(settings) > 1:
        flags = " and ".join(f"--{option.name.replace('_', '-')}" for option in spec.options)
        raise OracleError(f"a plot shows one curve, so give {flags} once")
    return settings


def table_command(spec: CurveSpec) -> click.Command:
    return _targets_command(spec) if spec.has_bets else outcomes_command(spec, spec.game)


def _targets_command(spec: CurveSpec) -> click.Command:
    @click.command(spec.game)
    @curve_options(spec)
    @targets_option
    @stakes_option
    @plot_option
    def table(
        form: str, targets: tuple[str, ...], stakes: list[Fraction], plot: Path | None, **given: Any
    ) -> None:
        """Show the win chance and the true return at each target."""
        chosen = [read_target(spec, target) for target in targets]
        make = partial(targets_table, targets=chosen, stakes=stakes)
        result = by_fields(spec, chosen_settings(spec, given, plot), make)
        if plot:
            from oracle._families.curve.plots import plot_targets

            plot_targets(result, plot)
        print_table(result, form, spec)

    return table


def outcomes_command(
    spec: CurveSpec, name: str, make: Callable[[CurveSpec, Values], Table] = outcomes_table
) -> click.Command:
    @click.command(name)
    @curve_options(spec)
    @plot_option
    def table(form: str, plot: Path | None, **given: Any) -> None:
        """Show where the number shown lands."""
        result = by_fields(spec, chosen_settings(spec, given, plot), make)
        if plot:
            from oracle._families.curve.plots import plot_buckets

            plot_buckets(result, plot)
        print_table(result, form, spec)

    return table
