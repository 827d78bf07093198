"""Every published case, put to the oracle itself through the protocol."""

import json

from measure import ORACLE, Figure, process


def serve(folder):
    options = ["--spec", "*", "--require", "--timeout", 100, "--json", folder / "report.json"]
    run = process(*ORACLE, "check", *options, "--", *ORACLE, "serve", repeats=1)
    counts = json.loads((folder / "report.json").read_bytes())["counts"]
    cases = sum(counts.values())
    yield Figure(f"{cases:,} cases of every spec, in one run", run.seconds, " s")
    yield Figure("cases that did not pass", cases - counts["passed"], "", at_most=0)
