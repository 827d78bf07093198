"""Where a witness of a seeded trial can land."""

from collections.abc import Iterator

from oracle._families.gacha import publishing
from oracle._rules.gacha.spec import GachaSpec
from oracle._rules.gacha.trials import first_limits
from oracle._witness.goals import PREFIX_BITS, Goal, within


def goals(spec: GachaSpec) -> Iterator[Goal]:
    limits = {x for banner in publishing.banners(spec) for x in first_limits(banner)[:-1]}
    for kept in (16, 24, 32):
        cell = 1 << PREFIX_BITS - kept
        # Of the limits that share a cell, the lowest covers the others.
        starts = {-(-limit // cell) * cell: limit for limit in sorted(limits, reverse=True)}
        summary = f"Keeping only its top {kept} bits moves the first pull into another band."
        spans = [range(start, stop) for stop, start in starts.items()]
        yield within(f"cut-{kept}", summary, "draw-width", spans)
