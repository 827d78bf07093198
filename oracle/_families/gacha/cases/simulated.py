"""Cases for simulators, and the exact figures that their samples are held against."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import groupby
from typing import Any

from oracle._core.numbers import decimal_text
from oracle._rules.gacha.banner import Banner
from oracle._rules.gacha.spec import GachaSpec
from oracle._rules.operation import Answer, Operation
from oracle._vectors.drafts import Draft, core, edge
from oracle._vectors.sampling import UNLISTED_TAIL

_PROBE_TRIALS = 20_000
_RATE_QUANTILES = [Fraction(k, 10) for k in (1, 5, 9)]


def published_simulation(banner: Banner, count: int) -> Iterator[Draft]:
    yield core("gacha.simulate", f"{count}-trials", "distribution", trials=count)
    pulls = {banner.quantile(q) for q in _RATE_QUANTILES}
    # A rate that counts "fewer than" for "within" is furthest off where the CDF jumps most.
    pulls |= {banner.least - 1, _likeliest(banner), banner.most or 0}
    for each in sorted(filter(lambda n: n > 0, pulls)):
        yield core("gacha.success_rate", *_rate(each, count), pulls=each, trials=count)


def first_pulls_simulation(banner: Banner, count: int = _PROBE_TRIALS) -> Iterator[Draft]:
    """Questions for a banner that starts next to the rule that it is there to show."""
    yield edge("gacha.simulate", f"{count}-trials", "distribution", trials=count)
    for each in (banner.in_batches(1), banner.in_batches(2)):
        yield edge("gacha.success_rate", *_rate(each, count), pulls=each, trials=count)


def _rate(pulls: int, trials: int) -> tuple[str, str]:
    return f"pulls-{pulls}-{trials}-trials", "distribution"


def _likeliest(banner: Banner) -> int:
    cdf = [banner.cdf(pulls) for pulls in range(banner.quantile(Fraction(99, 100)) + 1)]
    return max(range(1, len(cdf)), key=lambda pulls: cdf[pulls] - cdf[pulls - 1], default=0)


def distribution(
    spec: GachaSpec, operation: Operation, draft: Draft
) -> tuple[Answer, dict[str, Any]]:
    """For a rate, the exact chance. For a sample, the CDF and the counts that can occur."""
    given = operation.read(spec, draft.input)
    banner: Banner = given["banner"]
    if "pulls" in given:
        return Answer(decimal_text(banner.cdf(given["pulls"]))), {}
    last = banner.quantile(1 - Fraction(UNLISTED_TAIL)) if banner.most is None else banner.most
    # Consecutive counts keep one distance from their positions.
    runs = groupby(enumerate(banner.possible(last)), key=lambda pair: pair[1] - pair[0])
    spans = [[pulls for _, pulls in run] for _, run in runs]
    possible: list[list[int | None]] = [[span[0], span[-1]] for span in spans]
    if banner.most is None:
        possible[-1][1] = None
    cdf = [decimal_text(banner.cdf(pulls)) for pulls in range(last + 1)]
    return Answer(cdf), {"possible": possible}
