"""Turning a resolved document into a spec: what all specs share here, the rest by family."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, Protocol

from oracle._core.document import Entry
from oracle._rules.source.scheme import NO_SEEDS
from oracle._rules.spec import HAND_GAMES, NAMED_FAMILIES, Family, Spec
from oracle._specs import keys
from oracle._specs.assumptions import read_assumptions
from oracle._specs.source import read_seeds


class Reader(Protocol):
    """A module that reads one family's specs."""

    SCHEMAS: list[keys.Schema]

    def schema_of(self, document: Entry, /) -> keys.Schema: ...

    def build(self, document: Entry, common: dict[str, Any], /) -> Spec: ...


def reader_of(family: Family) -> Reader:
    match family:
        case Family.CURVE:
            from oracle._specs import curve

            return curve
        case Family.LIMBO:
            from oracle._specs import limbo

            return limbo
        case Family.DRAWS:
            from oracle._specs import draws

            return draws
        case Family.MINES:
            from oracle._specs import mines

            return mines
        case Family.HANDS:
            from oracle._specs.hands import games as hands

            return hands
        case Family.GACHA:
            from oracle._specs.gacha import spec as gacha

            return gacha


def family_of(document: Entry) -> Family:
    """A kind of outcome declares the game, whatever built-in game has the same name."""
    kind = document["outcome"]["kind"]
    if not kind:
        game = document["game"].choice()
        return Family.HANDS if game in HAND_GAMES else NAMED_FAMILIES.get(game, Family.DRAWS)
    return Family.CURVE if kind.choice() == "curve" else Family.DRAWS


def every_schema() -> list[keys.Schema]:
    return [schema for family in Family for schema in reader_of(family).SCHEMAS]


def schema_of(document: Entry) -> keys.Schema:
    return reader_of(family_of(document)).schema_of(document)


def build_spec(
    name: str,
    document: Entry,
    lineage: tuple[Path, ...],
    find_built_in: Callable[[str, str], Spec],
    *,
    built_in: bool,
) -> Spec:
    family = family_of(document)
    is_for_odds_only = family is Family.GACHA and not document["seeds"]
    seeds = NO_SEEDS if is_for_odds_only else read_seeds(document["seeds"])
    common = {
        "id": name,
        "game": document["game"].choice(),
        "title": document["title"].text() if document["title"] else name,
        "sources": tuple(source.text() for source in document["sources"]),
        "assumptions": read_assumptions(document, seeds, built_in=built_in),
        "seeds": seeds,
        "document": document,
        "lineage": lineage,
        "built_in": built_in,
        "family": family,
        "find_built_in": find_built_in,
    }
    return reader_of(family).build(document, common)
