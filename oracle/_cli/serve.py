"""`serve`: the oracle as an adapter."""

import sys

import click

from oracle._cli.references import all_specs
from oracle._harness.serve import serve as answer_requests


@click.command()
@click.option(
    "--spec",
    "references",
    multiple=True,
    metavar="SPEC",
    help="Also serve this file, or all that match a pattern such as 'specs/*.yaml'.",
)
def serve(references: tuple[str, ...]) -> None:
    """Run the oracle itself as an adapter.

    It answers any valid input under the built-in specs and those given, one JSON object a line:

    \b
    > {"seq": 1, "spec": "limbo/betkyo", "op": "limbo.win_chance", "input": {"target": "2"}}
    < {"seq": 1, "output": "0.495"}
    """
    answer_requests(sys.stdin.buffer, sys.stdout.buffer, all_specs(references))
