"""A simulator's samples, held against the exact answers of some rival rules."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable
from decimal import Decimal
from functools import cache, lru_cache
from itertools import accumulate, pairwise
from typing import Any

from oracle._fitting.observation import Bin, Observation, number
from oracle._fitting.suspects import Input
from oracle._vectors.sampling import allowed_gap, judge_rate

_BINS = 20


def binned(answer: Callable[[str, Input], Any], seen: Observation) -> list[Bin]:
    """The bins end at the spec's own quantiles, so that every rival is held to the same ones."""
    given, trials = seen.case.input, seen.case.input["trials"]
    if "pulls" in given:
        ends, shares = [given["pulls"]], [float(seen.output)]
    else:
        exact, steps = list(map(float, seen.case.output)), _steps_of(seen)
        ends = sorted({bisect_left(exact, k / _BINS) for k in range(1, _BINS)})
        taken = [pulls for pulls, _, _ in steps]
        reached = [0.0, *(float(after) for _, _, after in steps)]
        shares = [reached[bisect_right(taken, end)] for end in ends]
    asked = ({"banner": given["banner"], "pulls": end} for end in ends)
    chances = [float(answer("gacha.cdf", each)) for each in asked]
    spans = zip(pairwise([0, *shares, 1]), pairwise([0, *chances, 1]), strict=True)
    return [(trials * (b - a), high - low) for (a, b), (low, high) in spans]


def could_give(answer: Callable[[str, Input], Any], seen: Observation) -> bool:
    """Whether a simulator's answer would pass, if `answer` were right."""
    given = seen.case.input

    @cache
    def within(pulls: int) -> Decimal:
        return Decimal(answer("gacha.cdf", {"banner": given["banner"], "pulls": pulls}))

    if "pulls" in given:
        chance = str(within(given["pulls"]))
        return judge_rate(chance, given["pulls"], given["trials"], seen.output, 1).passed
    # As `judge_sample`, but it stops at the first gap, where most rivals are still cheap.
    allowed, steps = allowed_gap(given["trials"], 1), _steps_of(seen)
    for pulls, before, after in steps:
        below = within(pulls - 1) if pulls else 0
        if within(pulls) == below or max(abs(below - before), abs(within(pulls) - after)) > allowed:
            return False
    return bool(steps)


@lru_cache(maxsize=32)
def _steps_of(seen: Observation) -> list[tuple[int, Decimal, Decimal]]:
    """(pulls, the sample's CDF just before, and at them); none if it is no sample."""
    trials = seen.case.input["trials"]
    if not isinstance(seen.output, list) or len(seen.output) != trials:
        return []
    counts: Counter[int] = Counter()
    for spelt, times in Counter(map(str, seen.output)).items():
        if (pulls := number(spelt)) is None or pulls < 0 or pulls.denominator != 1:
            return []
        counts[int(pulls)] += times
    shares = [
        Decimal(done) / trials
        for done in accumulate((counts[n] for n in sorted(counts)), initial=0)
    ]
    return list(zip(sorted(counts), shares, shares[1:], strict=False))
