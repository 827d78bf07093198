"""Specs that nobody wrote: the oracle and the second model against brute force, and their work.

The file has another name than its benchmark, so that it does not hide the package `generated`.
"""

import os
import sys
import time
from collections import Counter, defaultdict
from contextlib import suppress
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


def generated_banners(folder):
    """GENERATED_SEEDS, as in `0:600`, chooses them. A tenth are mutated, and a tenth made large."""
    from generated import banner_checks
    from oracle._core.errors import OracleError

    seeds = range(*map(int, os.environ.get("GENERATED_SEEDS", "0:600").split(":")))
    differing = mutants = uncaught = slowest = 0
    for seed in seeds:
        found = banner_checks.disagreements(seed, folder)
        differing += bool(found)
        if seed % 10 == 0:
            tried, missed = banner_checks.uncaught_mutants(seed, folder)
            mutants, uncaught, found = mutants + tried, uncaught + len(missed), found + missed
            for _, job in banner_checks.large_jobs(seed, folder):
                start = time.process_time()
                with suppress(OracleError):
                    job()
                slowest = max(slowest, time.process_time() - start)
        for each in found:
            print(f"banner {seed}: {each}", flush=True)
    agreeing, caught = 100 - 100 * differing / len(seeds), 100 - 100 * uncaught / max(mutants, 1)
    yield Figure(f"{len(seeds):,} banners; agreeing", agreeing, "%", at_least=100)
    yield Figure(f"{mutants:,} mutants; caught, or alike by brute force", caught, "%", at_least=100)
    yield Figure("the slowest job on a large banner", slowest, " s", at_most=MOST_SECONDS)
