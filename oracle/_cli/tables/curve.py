"""`table GAME`, for a game on a curve."""

from fractions import Fraction
from pathlib import Path

import click

from oracle._cli.tables.options import plot_option, print_table, stakes_option, table_options
from oracle._families.curve.tables import targets_table
from oracle._rules.curve.fields import read_target
from oracle._rules.curve.spec import CurveSpec

targets_option = click.option(
    "--target",
    "targets",
    multiple=True,
    help="Use this target instead of the published ones. It can be repeated.",
)


def table_command(spec: CurveSpec) -> click.Command:
    @click.command(spec.game)
    @table_options(spec.game)
    @targets_option
    @stakes_option
    @plot_option
    def table(
        form: str, targets: tuple[str, ...], stakes: list[Fraction], plot: Path | None, **_: str
    ) -> None:
        """Show the win chance and the true return at each target."""
        result = targets_table(spec, [read_target(spec, target) for target in targets], stakes)
        if plot:
            from oracle._families.curve.plots import plot_targets

            plot_targets(result, plot)
        print_table(result, form, spec)

    return table
