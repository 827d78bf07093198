"""`model: exchange`, a short way to write the rules of featured items and an exchange for them."""

import re
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Any

from oracle._core.document import Entry
from oracle._core.errors import quote, suggest
from oracle._core.formula import Formula, Step, Term, joined
from oracle._core.numbers import read_count, read_flag, read_share
from oracle._rules.gacha.rulebook import Bonus, Expression, Rare, Rule, Rulebook, variables
from oracle._rules.gacha.spec import Band, ExchangeSpec, Player

MAX_EXCHANGE = 10_000
_BANNER_KEYS = ("player", "exchange")


def read_exchange(document: Entry, common: dict[str, Any]) -> ExchangeSpec:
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
        items=tuple(items),
        players=players,
        exchange=document["exchange"].read(read_count, 1, MAX_EXCHANGE),
    )


@lru_cache(maxsize=16)
def exchange_rulebook(spec: ExchangeSpec, player: str, exchange: int) -> Rulebook:
    """Every pull is rare, and the first set of bands that applies takes all of it."""
    place, names = spec.document.place, variables([], spec.items)

    def formula(term: Term | None) -> Expression | None:
        return None if term is None else Expression(Formula("", term), names, place)

    pools: list[tuple[Term | None, Mapping[str, Band]]] = [
        (Step("not", (f"missing.{item}",)), bands)
        for item, bands in spec.players[player].once_complete.items()
    ]
    rules = [
        Rule(place, formula(condition), formula(chance), item)
        for condition, bands in (*pools, (None, spec.players[player].bands))
        for chance, item in _shares(bands)
    ]
    bonus = Bonus(spec.items, is_exchange=True, at=exchange, every=exchange)
    return Rulebook(spec.items, {}, {}, Rare(place), rules, [bonus])


def _shares(bands: Mapping[str, Band]) -> Iterator[tuple[Term | None, str | None]]:
    for item, band in bands.items():
        progress: Term = band.rate * band.featured
        if band.duplicates:
            wanted = Step("max", (f"wanted.{item}", Fraction(1)))
            progress = joined("*", [progress, Step("/", (f"missing.{item}", wanted))])
        yield progress, item
        yield Step("-", (band.rate, progress)), None
    yield None, None
