"""Specs that nobody wrote: the oracle and the second model against brute force, and their work.

The file has another name than its benchmark, so that it does not hide the package `generated`.
"""

import os
import sys
from collections import Counter, defaultdict
from pathlib import Path

from measure import Figure

sys.path.append(str(Path(__file__).parents[1]))

MOST_SECONDS = 10


def generated(folder):
    """GENERATED_SEEDS, as in `0:3000`, chooses the casino specs."""
    from generated.agreement import Comparison
    from generated.specs import family_of_seed, spec_from_seed

    counts, slowest = defaultdict(Counter), 0
    for seed in range(*map(int, os.environ.get("GENERATED_SEEDS", "0:3000").split(":"))):
        comparison = Comparison(spec_from_seed(seed), folder).run()
        for disagreement in comparison.disagreements:
            print(f"spec_from_seed({seed}): {disagreement}", flush=True)
        counts[family_of_seed(seed)].update(
            specs=1, answers=comparison.compared.total(), differing=len(comparison.disagreements)
        )
        slowest = max(slowest, comparison.slowest)
    for family, count in counts.items():
        what = f"{family}: {count['specs']:,} specs and {count['answers']:,} answers; agreeing"
        yield Figure(what, 100 - 100 * count["differing"] / count["answers"], "%", at_least=100)
    yield Figure("the slowest load, answer, table or audit", slowest, " s", at_most=MOST_SECONDS)
