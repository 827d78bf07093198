"""The inputs of operations: how each is written in JSON, read, and checked against a spec."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Any, TypeAlias

from oracle._core.errors import InvalidInput, quote, suggest
from oracle._core.numbers import (
    input_text,
    read_amount,
    read_count,
    read_flag,
    read_number,
    read_share,
)
from oracle._games import seeds
from oracle._games.gacha.banner import Banner
from oracle._games.gacha.exchange import MAX_PULLS, ExchangeBanner
from oracle._games.gacha.pity import MAX_COPIES, PityBanner
from oracle._games.gacha.trials import MAX_TRIALS
from oracle._specs.model import ExchangeSpec, LimboSpec, MinesSpec, PitySpec, Spec

MAX_SEED_LENGTH = 10_000
MAX_ROUNDS = 10**15
MAX_QUANTILES = 1_000

Json: TypeAlias = Any
Values: TypeAlias = dict[str, Any]

TEXT: Json = {"type": "string"}
COUNT: Json = {"type": "integer", "minimum": 0}
DECIMAL: Json = {"type": "string", "pattern": r"^[0-9]+(\.[0-9]+)?(e-[0-9]+)?$"}
NUMBER: Json = {"type": "string", "pattern": r"^[0-9]+(\.[0-9]+|/[0-9]+)?$"}
HASH: Json = {"type": "string", "pattern": "^[0-9a-f]{64}$"}


@dataclass(frozen=True)
class Field:
    name: str
    schema: Json
    read: Callable[[Any, Any, Values], Any]
    """From the spec, the JSON value (None if absent) and the fields read before it."""
    optional: bool = False


def read_seed(value: object, name: str) -> str:
    if not isinstance(value, str):
        raise InvalidInput(f"{name} must be text, not {quote(value)}")
    if len(value) > MAX_SEED_LENGTH:
        raise InvalidInput(f"{name} has more than {MAX_SEED_LENGTH:,} characters")
    try:
        value.encode()
    except UnicodeEncodeError:
        raise InvalidInput(f"{name} {quote(value)} is not valid Unicode text") from None
    return value


def read_nonce(value: object, name: str = "nonce") -> int:
    # Only digits: 1e21 or 1.0 is a nonce that has already passed through a float.
    if isinstance(value, str) and not re.fullmatch(r"\s*-?[0-9]+\s*", value):
        raise InvalidInput(f"{name} must be a whole number written in digits, not {quote(value)}")
    return read_count(value, name, 0, seeds.NONCE_LIMIT - 1)


def read_hash(value: object, name: str) -> bytes:
    if not isinstance(value, str) or not re.fullmatch("[0-9a-fA-F]{64}", value):
        raise InvalidInput(f"{name} must be 64 hex digits, not {quote(value)}")
    return bytes.fromhex(value)


def _server_seed(spec: Spec, value: object, _: Values) -> str:
    seed = read_seed(value, "server_seed")
    seeds.key(spec.seeds, seed)
    return seed


def _cursor(spec: Spec, value: object, _: Values) -> int:
    cursor = 0 if value is None else read_count(value, "cursor", 0, seeds.NONCE_LIMIT - 1)
    if cursor and not spec.seeds.has_cursor:
        raise InvalidInput(f"the message of {spec.id} has no cursor")
    return cursor


def read_target(spec: LimboSpec, value: object) -> Fraction:
    target = read_number(value, "target")
    if not spec.target_min <= target <= spec.target_max or target % spec.target_step:
        low, high, step = map(input_text, (spec.target_min, spec.target_max, spec.target_step))
        raise InvalidInput(
            f"target must be from {low} to {high} in steps of {step}, not {quote(value)}"
        )
    return target


def _on_grid(spec: LimboSpec, value: object, name: str) -> Fraction:
    number = read_amount(value, name)
    if (number * spec.scale).denominator != 1:
        raise InvalidInput(
            f"{name} {quote(value)} has more than the {spec.decimals} decimals that are shown"
        )
    return number


def _shown(spec: LimboSpec, value: object, _: Values) -> Fraction:
    shown = _on_grid(spec, value, "multiplier")
    units = shown * spec.scale
    if units < spec.min or (spec.max is not None and units > spec.max):
        raise InvalidInput(f"multiplier {quote(value)} is outside what {spec.id} can show")
    return shown


def _high(spec: LimboSpec, value: object, values: Values) -> Fraction | None:
    high = None if value is None else _on_grid(spec, value, "high")
    if high is not None and high <= values["low"]:
        raise InvalidInput(f"high must be above low, not {quote(value)}")
    return high


def _tiles(spec: MinesSpec, value: object, _: Values) -> int:
    tiles = spec.boards[0] if value is None else read_count(value, "tiles")
    if tiles not in spec.boards:
        boards = " or ".join(map(str, spec.boards))
        raise InvalidInput(f"tiles must be {boards} under {spec.id}, not {quote(tiles)}")
    return tiles


def _picks(_: MinesSpec, value: object, values: Values) -> int:
    tiles, mines = values["tiles"], values["mines"]
    return read_count(value, f"with {mines} mines on {tiles} tiles, picks", 1, tiles - mines)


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


def refuse_unknown(given: Mapping[Any, object], valid: list[str], owner: str) -> None:
    for name in given:
        if name not in valid:
            raise InvalidInput(f"{owner} has no {quote(name)}; {suggest(str(name), valid)}")


SERVER_SEED = Field("server_seed", TEXT, _server_seed)
CLIENT_SEED = Field("client_seed", TEXT, lambda _, v, __: read_seed(v, "client_seed"))
NONCE = Field("nonce", {"type": "string", "pattern": "^[0-9]+$"}, lambda _, v, __: read_nonce(v))
CURSOR = Field("cursor", COUNT, _cursor, optional=True)
DIGEST = Field("digest", HASH, lambda _, v, __: read_hash(v, "digest"))

MULTIPLIER = Field("multiplier", DECIMAL, _shown)
TARGET = Field("target", DECIMAL, lambda spec, v, _: read_target(spec, v))
STAKE = Field("stake", NUMBER, lambda _, v, __: read_amount(v, "stake"))
LOW = Field("low", DECIMAL, lambda spec, v, _: _on_grid(spec, v, "low"))
HIGH = Field("high", {**DECIMAL, "type": ["string", "null"]}, _high, optional=True)
ROUNDS = Field("rounds", COUNT, lambda _, v, __: read_count(v, "rounds", 0, MAX_ROUNDS))

TILES = Field("tiles", COUNT, _tiles, optional=True)
MINES = Field("mines", COUNT, lambda _, v, read: read_count(v, "mines", 1, read["tiles"] - 1))
PICKS = Field("picks", COUNT, _picks)
RTP = Field(
    "rtp", NUMBER, lambda spec, v, _: spec.rtp if v is None else read_share(v, "rtp"), optional=True
)

BANNER = Field(
    "banner",
    {"type": "object", "additionalProperties": {"type": ["integer", "string", "boolean"]}},
    lambda spec, v, _: read_banner(spec, v),
)
PULLS = Field("pulls", COUNT, lambda _, v, __: read_count(v, "pulls"))
Q = Field("q", NUMBER, lambda _, v, __: read_share(v, "q"))
QS = Field("qs", {"type": "array", "items": NUMBER}, _quantiles)
TRIALS = Field("trials", COUNT, lambda _, v, __: read_count(v, "trials", 1, MAX_TRIALS))
