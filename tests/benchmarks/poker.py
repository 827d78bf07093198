"""The exact return of one Video Poker paytable."""

from measure import ORACLE, Figure, in_hashes


def poker(folder):
    spec = folder / "own.yaml"
    spec.write_text("extends: poker/duel\npay: {table: {flush: 5, four_aces: 80.5}}\n", "utf-8")
    turns, run = in_hashes(*ORACLE, "table", "poker", "--spec", spec)
    what = f"one paytable, {run.seconds:.1f} s"
    yield Figure(what, turns / 1e6, " million turns of the hash loop", at_most=1.3)
    yield Figure("memory", run.megabytes, " MB", at_most=200)
