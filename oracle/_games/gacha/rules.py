"""The rules of a banner."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from oracle._core.errors import quote, suggest
from oracle._core.numbers import read_amount, read_count, read_flag, read_share
from oracle._specs import keys
from oracle._specs.build import PUBLISHED_SEEDS, one_of, spec_keys
from oracle._specs.document import Entry
from oracle._specs.model import Spec
from oracle._specs.source import require_cursor

MAX_CERTAIN_PULL = 1_000
MAX_EXCHANGE = 10_000
_BANNER_KEYS = ("player", "exchange")

_BANNER = keys.named(keys.SCALAR, 10)
_COMMON = {
    "currency": keys.section("name", "per_pull", name=keys.text(), per_pull=keys.number()),
    "publish": keys.section(
        **PUBLISHED_SEEDS,
        trials=keys.number(),
        quantiles=keys.listed(keys.number(), 20),
        banners=keys.listed(_BANNER, 100),
        simulate=keys.listed(
            keys.section("banner", "trials", banner=_BANNER, trials=keys.number()), 20
        ),
    ),
}
_BANDS = keys.named(
    keys.section(
        rate=keys.number("This kind's share of all pulls."),
        featured=keys.number("The featured items' share of that."),
        duplicates=keys.FLAG,
    ),
    8,
)
_MODELS = {
    "exchange": spec_keys(
        *("model", "items", "players", "exchange"),
        model=keys.choice("exchange"),
        items=_BANDS,
        players=keys.named(keys.section(items=_BANDS, once_complete=keys.named(_BANDS, 8)), 8),
        exchange=keys.number("Pulls that buy one featured item."),
        **_COMMON,
    ),
    "pity": spec_keys(
        *("model", "base", "certain", "wanted", "guarantee"),
        model=keys.choice("pity"),
        base=keys.number("The chance of a rare item before soft pity."),
        first_raised=keys.number("The first pull whose chance is raised."),
        step=keys.number("The rise at each pull from there."),
        certain=keys.number("The pull that always gives a rare item."),
        wanted=keys.number("The chance that a rare item is the wanted one."),
        guarantee=keys.FLAG,
        **_COMMON,
    ),
}
SCHEMAS = list(_MODELS.values())


@dataclass(frozen=True)
class Currency:
    name: str
    per_pull: Fraction


@dataclass(frozen=True, eq=False, repr=False)
class GachaSpec(Spec):
    currency: Currency | None


@dataclass(frozen=True)
class Band:
    """One kind of item's share of a pull."""

    rate: Fraction
    featured: Fraction
    duplicates: bool


@dataclass(frozen=True)
class Player:
    bands: Mapping[str, Band]
    once_complete: Mapping[str, Mapping[str, Band]] = field(default_factory=dict)
    """The bands that take over when a kind of item is complete; the first that applies."""


@dataclass(frozen=True, eq=False, repr=False)
class ExchangeSpec(GachaSpec):
    items: tuple[str, ...]
    players: Mapping[str, Player]
    exchange: int


@dataclass(frozen=True, eq=False, repr=False)
class PitySpec(GachaSpec):
    base: Fraction
    first_raised: int
    step: Fraction
    certain: int
    wanted: Fraction
    guarantee: bool


def schema_of(document: Entry) -> keys.Schema:
    return _MODELS[one_of(document["model"], list(_MODELS))]


def build(document: Entry, common: dict[str, Any]) -> GachaSpec:
    require_cursor(document, common["seeds"])
    is_exchange = one_of(document["model"], list(_MODELS)) == "exchange"
    return _exchange(document, common) if is_exchange else _pity(document, common)


def _currency(entry: Entry) -> Currency | None:
    if not entry:
        return None
    per_pull = entry["per_pull"].read(read_amount)
    if per_pull == 0:
        raise entry["per_pull"].error("currency.per_pull must be above 0")
    return Currency(entry["name"].text(), per_pull)


def _exchange(document: Entry, common: dict[str, Any]) -> ExchangeSpec:
    items = [name for name, entry in document["items"].mapping().items() if entry]
    for name in items:
        if name in _BANNER_KEYS or not re.fullmatch(r"[a-z][a-z0-9_]*", name):
            raise document["items"][name].error(f"{quote(name)} cannot name a kind of item")

    def known(entry: Entry) -> dict[str, Entry]:
        for name, child in entry.mapping().items():
            if child and name not in items:
                raise child.error(f"unknown kind of item {quote(name)}; {suggest(name, items)}")
        return {name: child for name, child in entry.mapping().items() if child}

    def bands(changes: Entry, base: Entry) -> dict[str, Band]:
        merged = changes.over(base) if known(changes) else base
        result = {
            name: Band(
                merged[name]["rate"].read(read_share, zero=True),
                merged[name]["featured"].read(read_share, zero=True),
                merged[name]["duplicates"].read(read_flag),
            )
            for name in items
        }
        if sum(band.rate for band in result.values()) > 1:
            raise merged.error("the rates add up to more than 100%")
        return result

    def player(entry: Entry) -> Player:
        base = entry["items"].over(document["items"]) if entry["items"] else document["items"]
        later = {name: bands(e, base) for name, e in known(entry["once_complete"]).items()}
        return Player(bands(entry["items"], document["items"]), later)

    players = {name: player(e) for name, e in document["players"].mapping().items() if e}
    if not items or not players:
        raise document.error("an exchange banner needs at least one kind of item and one player")
    return ExchangeSpec(
        **common,
        currency=_currency(document["currency"]),
        items=tuple(items),
        players=players,
        exchange=document["exchange"].read(read_count, 1, MAX_EXCHANGE),
    )


def _pity(document: Entry, common: dict[str, Any]) -> PitySpec:
    certain = document["certain"].read(read_count, 1, MAX_CERTAIN_PULL)
    raised = document["first_raised"]
    return PitySpec(
        **common,
        currency=_currency(document["currency"]),
        base=document["base"].read(read_share, zero=True),
        first_raised=raised.read(read_count, 1, certain) if raised else certain,
        step=document["step"].read(read_share, zero=True) if raised else Fraction(0),
        certain=certain,
        wanted=document["wanted"].read(read_share),
        guarantee=document["guarantee"].read(read_flag),
    )
