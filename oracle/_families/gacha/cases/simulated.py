"""Cases for simulators, and the exact figures that their samples are held against."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import groupby
from typing import Any

from oracle._core.numbers import decimal_text
from oracle._families.gacha import publishing
from oracle._families.gacha.cases import wishes
from oracle._rules.gacha.banner import START, Banner, Fields
from oracle._rules.gacha.rulebook import PITY
from oracle._rules.gacha.spec import GachaSpec, PitySpec, RulesSpec
from oracle._rules.operation import Answer, Operation
from oracle._specs.gacha.rulebook import MADE
from oracle._vectors.drafts import Draft, core, edge
from oracle._vectors.sampling import UNLISTED_TAIL

_PROBE_TRIALS = 20_000
_RATE_QUANTILES = [Fraction(k, 10) for k in (1, 5, 9)]


def simulated_drafts(spec: GachaSpec) -> Iterator[tuple[Banner, Draft]]:
    for banner, count in publishing.simulations(spec):
        yield banner, core("gacha.simulate", f"{count}-trials", "distribution", trials=count)
        pulls = {banner.quantile(q) for q in _RATE_QUANTILES}
        # A rate that counts "fewer than" for "within" is furthest off where the CDF jumps most.
        pulls |= {banner.least - 1, _likeliest(banner), banner.most or 0}
        for each in sorted(filter(lambda n: n > 0, pulls)):
            yield banner, core("gacha.success_rate", *_rate(each, count), pulls=each, trials=count)
    count = _PROBE_TRIALS
    for banner in wishes.existing(spec, _rare_states(spec)):
        yield banner, edge("gacha.simulate", f"{count}-trials", "distribution", trials=count)
        for each in (banner.in_batches(1), banner.in_batches(2)):
            yield banner, edge("gacha.success_rate", *_rate(each, count), pulls=each, trials=count)


def _rate(pulls: int, trials: int) -> tuple[str, str]:
    return f"pulls-{pulls}-{trials}-trials", "distribution"


def _likeliest(banner: Banner) -> int:
    cdf = [banner.cdf(pulls) for pulls in range(banner.quantile(Fraction(99, 100)) + 1)]
    return max(range(1, len(cdf)), key=lambda pulls: cdf[pulls] - cdf[pulls - 1], default=0)


def _rare_states(spec: GachaSpec) -> Iterator[Fields]:
    """Starts at the rules that a player who starts afresh would almost never come to."""
    if isinstance(spec, PitySpec):
        yield from ({PITY: spec.certain - back} for back in (1, 2))
    elif isinstance(spec, RulesSpec):
        book, last = spec.book, wishes.last_pity(spec.book)
        yield from ({START: {PITY: pity}} for pity in (last, last - 1) if pity > 0)
        for name in book.counters:
            highest = max(start.get(name, 0) for start in wishes.counter_starts(book))
            yield {START: {PITY: last, name: highest}}
        yield from ({START: {MADE: bonus.at - 2}} for bonus in book.bonuses)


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
