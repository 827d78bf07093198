"""The inputs of gacha's operations."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache

from oracle._core.errors import InvalidInput, quote, suggest
from oracle._core.numbers import read_count, read_flag, read_share
from oracle._games.gacha.banner import Banner
from oracle._games.gacha.exchange import MAX_PULLS, ExchangeBanner
from oracle._games.gacha.pity import MAX_COPIES, PityBanner
from oracle._games.gacha.rules import ExchangeSpec, PitySpec
from oracle._games.gacha.trials import MAX_TRIALS
from oracle._operations.compare import WHOLE, Shape
from oracle._operations.fields import (
    COUNT,
    NUMBER,
    Choose,
    Field,
    Values,
    any_of,
    any_step,
    refuse_unknown,
)
from oracle._specs.model import Spec

MAX_QUANTILES = 1_000
_MOST_MADE_ITEMS = 2


def _quantiles(_: Spec, value: object, __: Values) -> list[Fraction]:
    if not isinstance(value, list | tuple) or not 1 <= len(value) <= MAX_QUANTILES:
        raise InvalidInput(f"qs must be a list of 1 to {MAX_QUANTILES:,} quantiles")
    return [read_share(q, "q") for q in value]


def banner_keys(spec: Spec) -> list[str]:
    if isinstance(spec, ExchangeSpec):
        return [*spec.items, "player", "exchange"]
    return ["copies", "pity", "guaranteed"]


def read_banner(spec: Spec, value: object) -> Banner:
    if not isinstance(value, Mapping):
        raise InvalidInput(f"banner must be an object with {', '.join(banner_keys(spec))}")
    refuse_unknown(value, banner_keys(spec), f"a banner of {spec.id}")
    if isinstance(spec, ExchangeSpec):
        return _read_exchange_banner(spec, value)
    assert isinstance(spec, PitySpec)
    copies = read_count(value.get("copies", 1), "copies", 1, MAX_COPIES)
    pity = read_count(value.get("pity", 0), "pity", 0, spec.certain - 1)
    guaranteed = read_flag(value.get("guaranteed", False), "guaranteed")
    if guaranteed and not spec.guarantee:
        raise InvalidInput(f"guaranteed must be false: {spec.id} has no guarantee")
    return _pity_banner(spec, copies, pity, guaranteed)


def _read_exchange_banner(spec: ExchangeSpec, value: Mapping[str, object]) -> Banner:
    wanted = tuple(read_count(value.get(item, 0), item, 0, MAX_PULLS) for item in spec.items)
    if not any(wanted):
        raise InvalidInput(f"the banner wants nothing: give {' or '.join(spec.items)}")
    player = str(value.get("player", next(iter(spec.players)))).lower()
    if player not in spec.players:
        raise InvalidInput(f"unknown player {quote(player)}; {suggest(player, spec.players)}")
    exchange = read_count(value.get("exchange", spec.exchange), "exchange", 1, MAX_PULLS)
    return _exchange_banner(spec, wanted, player, exchange)


# A banner keeps its solution, and questions about one banner tend to come together.
_exchange_banner = lru_cache(maxsize=4)(ExchangeBanner)
_pity_banner = lru_cache(maxsize=16)(PityBanner)


def _any_banner(choose: Choose, spec: Spec, _: Values) -> Values:
    if isinstance(spec, ExchangeSpec):
        return {
            **{item: choose(0, _MOST_MADE_ITEMS) for item in spec.items},
            "player": any_of(choose, list(spec.players)),
            "exchange": choose(1, spec.exchange) if choose(0, 1) else spec.exchange,
        }
    assert isinstance(spec, PitySpec)
    return {
        "copies": choose(1, _MOST_MADE_ITEMS + 1),
        "pity": choose(0, spec.certain - 1),
        "guaranteed": bool(choose(0, int(spec.guarantee))),
    }


def _any_share(choose: Choose, *_: object) -> str:
    return any_step(choose, 1, 1_000, Fraction(1, 1_000))


_SCALAR = {"anyOf": [{"type": name} for name in ("integer", "string", "boolean")]}
BANNER = Field(
    "banner",
    {"type": "object", "additionalProperties": _SCALAR},
    lambda spec, v, _: read_banner(spec, v),
    _any_banner,
)
PULLS = Field(
    "pulls",
    COUNT,
    lambda _, v, __: read_count(v, "pulls"),
    lambda choose, *_: choose(0, 1_000),
    WHOLE,
)
Q = Field("q", NUMBER, lambda _, v, __: read_share(v, "q"), _any_share)
QS = Field(
    "qs",
    {"type": "array", "items": NUMBER},
    _quantiles,
    lambda choose, *_: [_any_share(choose) for _ in range(choose(1, 4))],
    Shape("number", 1),
)
TRIALS = Field(
    "trials",
    COUNT,
    lambda _, v, __: read_count(v, "trials", 1, MAX_TRIALS),
    lambda choose, *_: choose(1, 30),
    WHOLE,
)
