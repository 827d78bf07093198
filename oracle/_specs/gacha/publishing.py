"""The banners, quantiles and samples that a spec publishes."""

from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from typing import Any

from oracle._core.errors import InvalidInput
from oracle._core.numbers import read_count, read_share
from oracle._rules.gacha.banner import Banner, read_banner
from oracle._rules.gacha.spec import PLAYER, WANT, Fields, GachaSpec
from oracle._rules.gacha.work import MAX_STEPS, Allowance
from oracle._specs import published

MEDIAN = Fraction(1, 2)
_MAX_PUBLISHED_TRIALS = 100_000
_DEFAULT_SIMULATED_TRIALS = 10_000


@lru_cache(maxsize=8)
def banners(spec: GachaSpec) -> list[Banner]:
    entries = published.section(spec)["banners"]
    listed = published.fitting(spec, entries, lambda value, _: read_banner(spec, value))
    if not listed:
        first, *others = _plain_banners(spec)
        listed = [read_banner(spec, first)]
        # A box with one prize has no second copy, and a large spec's may take too much work.
        with suppress(InvalidInput), Allowance(MAX_STEPS // 6):
            for fields in others:
                banner = read_banner(spec, fields)
                banner.moments()
                listed.append(banner)
    return list({str(banner.fields): banner for banner in listed}.values())


def first_fields(spec: GachaSpec) -> Fields:
    """The first of its banners, even if a player may never finish that."""
    if published.section(spec)["banners"]:
        return banners(spec)[0].fields
    return _plain_banners(spec)[0]


def _plain_banners(spec: GachaSpec) -> list[Fields]:
    """The banners of a spec that lists none."""
    items = spec.book.items
    if spec.form.usual_want:
        return [{WANT: {items[0]: copies}} for copies in (1, 2)]
    wants = [*({item: 1} for item in items), dict.fromkeys(items, 1)]
    return [{**want, PLAYER: player} for want in wants for player in spec.form.players]


def quantiles(spec: GachaSpec) -> list[Fraction]:
    listed = published.fitting(spec, published.section(spec)["quantiles"], read_share)
    return sorted(set(listed)) or [MEDIAN]


def trials(spec: GachaSpec) -> int:
    return published.section(spec)["trials"].read(read_count, 1, _MAX_PUBLISHED_TRIALS)


def simulations(spec: GachaSpec) -> list[tuple[Banner, int]]:
    def read(value: Any, name: str) -> tuple[Banner, int]:
        count = read_count(value.get("trials"), f"{name}.trials", 1, _MAX_PUBLISHED_TRIALS)
        return read_banner(spec, value.get("banner")), count

    listed = published.fitting(spec, published.section(spec)["simulate"], read)
    return listed or [(banners(spec)[0], _DEFAULT_SIMULATED_TRIALS)]
