"""The whole of what `faults` samples, and the faults that their conditions spare."""

import re
import sys
from pathlib import Path

from measure import ORACLE, Figure, process

from oracle._families.curve.disagreement import count_share
from oracle.api import load_spec, spec_ids


def mutants(folder):
    run = process(*ORACLE, "faults", "--all-mutants")
    summary = re.search(r"^Of [\d,]+ mutants, .*", run.output, re.M)[0]
    total, caught, alike, rare, left = (
        int(number.replace(",", "")) for number in re.findall(r"\d[\d,]*", summary)
    )
    yield Figure(f"every fault and all {total:,} mutants", run.seconds, " s")
    yield Figure("mutants that a case catches", caught, "")
    yield Figure("mutants that no case or probe tells from their spec", alike, "")
    yield Figure("mutants that are too rare for a search", rare, "")
    yield Figure("mutants that survive", left, "")


def hidden_faults(folder):
    sys.path.insert(0, str(Path(__file__).parents[1]))
    from support.faults import hidden_by_conditions

    casino = [name for name in spec_ids() if not name.startswith("gacha/")]
    found = {name: hidden_by_conditions(load_spec(name)) for name in casino}
    surviving = {name: faults for name, (_, faults) in found.items() if faults}
    assert not surviving, surviving
    yield Figure("skipped pairs, none of which survives", sum(n for n, _ in found.values()), "")


def parting_draws(folder):
    """Counts the draws on which Betkyo's doubles and exact arithmetic part, as the manual says."""

    def exact(draw):
        return min(max(99 * 2**64 // (2**64 - draw), 100), 10**6)

    (share,) = count_share(load_spec("limbo/betkyo"), [exact])
    assert share * 2**64 == 512_858_118
    yield Figure("draws on which the two part", int(share * 2**64), "")
