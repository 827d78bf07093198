"""How often a diagnosis names the faults that were planted, and how long it takes."""

import statistics
import sys
from pathlib import Path

from measure import Figure

_IMPLEMENTATIONS = 208


def diagnosis(_):
    sys.path.append(str(Path(__file__).parent.parent))
    from support.planted import score

    scores = [score(seed) for seed in range(1_000, 1_000 + _IMPLEMENTATIONS)]
    named = sum(not each.unnamed for each in scores)
    accused = sum(bool(each.absent) for each in scores)
    seconds = [each.seconds for each in scores]
    of = f"of {len(scores)} implementations"
    yield Figure(f"{of}, those with every fault named", 100 * named / len(scores), "%", at_least=90)
    yield Figure(
        f"{of}, those with no absent fault named",
        100 - 100 * accused / len(scores),
        "%",
        at_least=100,
    )
    yield Figure("a diagnosis, at the median", statistics.median(seconds), " s")
    yield Figure("a diagnosis, at the longest", max(seconds), " s", at_most=5)
