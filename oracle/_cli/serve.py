import sys

import click

from oracle._harness.serve import serve as answer_requests
from oracle._specs.load import load_specs


@click.command()
@click.option("--spec", "references", multiple=True, metavar="PATH", help="Also serve this spec.")
def serve(references: tuple[str, ...]) -> None:
    """Run the oracle itself as an adapter.

    It answers any valid input under the built-in specs and those given, one JSON object a line:

    \b
    > {"seq": 1, "spec": "limbo/betkyo", "op": "limbo.win_chance", "input": {"target": "2"}}
    < {"seq": 1, "output": "0.495"}
    """
    answer_requests(sys.stdin.buffer, sys.stdout.buffer, load_specs(references))
