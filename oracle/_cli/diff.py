import sys

import click

from oracle._cli.terminal import MISMATCH, say, show_option
from oracle._diagnosis.diff.comparison import compare
from oracle._diagnosis.diff.wording import lines
from oracle._specs.load import load_spec


@click.command()
@click.argument("old")
@click.argument("new")
@show_option("changed rules")
def diff(old: str, new: str, show: int) -> None:
    """Say what changes from one spec to another.

    OLD and NEW are each a built-in id or the path of a YAML file. It prints the rules that differ,
    the return, the cases that change and the share of real rounds affected. It exits with 0 if
    every answer is the same, and with 1 if not.
    """
    found = compare(load_spec(old), load_spec(new))
    for line in lines(found, show):
        say(line)
    sys.exit(0 if found.is_same else MISMATCH)
