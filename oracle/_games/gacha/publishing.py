"""The banners, quantiles and samples that a spec publishes."""

from fractions import Fraction
from functools import lru_cache
from typing import Any

from oracle._core.numbers import read_count, read_share
from oracle._games.gacha import fields
from oracle._games.gacha.banner import Banner
from oracle._games.gacha.rules import ExchangeSpec, GachaSpec
from oracle._operations import published

_MAX_PUBLISHED_TRIALS = 100_000
_DEFAULT_SIMULATED_TRIALS = 10_000


@lru_cache(maxsize=8)
def banners(spec: GachaSpec) -> list[Banner]:
    listed = published.fitting(
        spec, published.section(spec)["banners"], published.as_field(spec, fields.BANNER)
    )
    if not listed and isinstance(spec, ExchangeSpec):
        wishes = [*({item: 1} for item in spec.items), dict.fromkeys(spec.items, 1)]
        inputs = [{**wish, "player": player} for wish in wishes for player in spec.players]
        listed = [fields.read_banner(spec, banner) for banner in inputs]
    listed = listed or [fields.read_banner(spec, {"copies": copies}) for copies in (1, 2)]
    return list({tuple(banner.fields.values()): banner for banner in listed}.values())


def quantiles(spec: GachaSpec) -> list[Fraction]:
    return sorted(
        set(published.fitting(spec, published.section(spec)["quantiles"], read_share))
    ) or [Fraction(1, 2)]


def trials(spec: GachaSpec) -> int:
    return published.section(spec)["trials"].read(read_count, 1, _MAX_PUBLISHED_TRIALS)


def simulations(spec: GachaSpec) -> list[tuple[Banner, int]]:
    def read(value: Any, name: str) -> tuple[Banner, int]:
        count = read_count(value.get("trials"), f"{name}.trials", 1, _MAX_PUBLISHED_TRIALS)
        return fields.read_banner(spec, value.get("banner")), count

    listed = published.fitting(spec, published.section(spec)["simulate"], read)
    return listed or [(banners(spec)[0], _DEFAULT_SIMULATED_TRIALS)]
