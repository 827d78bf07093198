"""The banners, quantiles and samples that a spec publishes."""

from fractions import Fraction
from functools import lru_cache
from typing import Any

from oracle._core.numbers import read_count, read_share
from oracle._rules.gacha.banner import WANT, Banner, Fields, read_banner
from oracle._rules.gacha.spec import ExchangeSpec, GachaSpec, RulesSpec
from oracle._specs import published

MEDIAN = Fraction(1, 2)
_MAX_PUBLISHED_TRIALS = 100_000
_DEFAULT_SIMULATED_TRIALS = 10_000


@lru_cache(maxsize=8)
def banners(spec: GachaSpec) -> list[Banner]:
    entries = published.section(spec)["banners"]
    listed = published.fitting(spec, entries, lambda value, _: read_banner(spec, value))
    listed = listed or [read_banner(spec, wish) for wish in _plain_wishes(spec)]
    return list({str(banner.fields): banner for banner in listed}.values())


def _plain_wishes(spec: GachaSpec) -> list[Fields]:
    if isinstance(spec, ExchangeSpec):
        wishes = [*({item: 1} for item in spec.items), dict.fromkeys(spec.items, 1)]
        return [{**wish, "player": player} for wish in wishes for player in spec.players]
    if isinstance(spec, RulesSpec):
        return [{WANT: {spec.book.items[0]: copies}} for copies in (1, 2)]
    return [{"copies": copies} for copies in (1, 2)]


def quantiles(spec: GachaSpec) -> list[Fraction]:
    listed = published.fitting(spec, published.section(spec)["quantiles"], read_share)
    return sorted(set(listed)) or [MEDIAN]


def seeds(spec: GachaSpec) -> dict[str, str]:
    return {"server_seed": published.server_seed(spec), "client_seed": published.client_seed(spec)}


def trials(spec: GachaSpec) -> int:
    return published.section(spec)["trials"].read(read_count, 1, _MAX_PUBLISHED_TRIALS)


def simulations(spec: GachaSpec) -> list[tuple[Banner, int]]:
    def read(value: Any, name: str) -> tuple[Banner, int]:
        count = read_count(value.get("trials"), f"{name}.trials", 1, _MAX_PUBLISHED_TRIALS)
        return read_banner(spec, value.get("banner")), count

    listed = published.fitting(spec, published.section(spec)["simulate"], read)
    return listed or [(banners(spec)[0], _DEFAULT_SIMULATED_TRIALS)]
