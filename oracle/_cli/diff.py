"""`diff`: comparing two specs."""

import sys

import click

from oracle._cli.references import one_spec
from oracle._cli.terminal import MISMATCH, progress, say, show_option
from oracle._diagnosis.diff.comparison import compare
from oracle._diagnosis.diff.wording import lines
from oracle._specs.patterns import expand_specs, is_pattern


@click.command()
@click.argument("old")
@click.argument("new")
@show_option("changed rules")
def diff(old: str, new: str, show: int) -> None:
    """Say what changes from one spec to another.

    OLD and NEW are each a built-in id, the path of a YAML file, or a pattern that matches one spec
    of the other's game. It prints the rules that differ, the return, the cases that change and the
    share of real rounds affected. It exits with 0 if every answer is the same, and with 1 if not.
    """
    if is_pattern(old) and len(expand_specs([new])) == 1:
        after = one_spec(new)
        before = one_spec(old, after.game)
    else:
        before = one_spec(old)
        after = one_spec(new, before.game)
    with progress("comparing", None):
        found = compare(before, after)
    for line in lines(found, show):
        say(line)
    sys.exit(0 if found.is_same else MISMATCH)
