"""A banner's spec, in each of the three models that it can be written in."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from oracle._rules.gacha.rulebook import Rulebook
from oracle._rules.spec import Spec


@dataclass(frozen=True)
class Currency:
    name: str
    per_pull: Fraction


@dataclass(frozen=True, eq=False, repr=False)
class GachaSpec(Spec):
    currency: Currency | None


@dataclass(frozen=True, eq=False, repr=False)
class RulesSpec(GachaSpec):
    book: Rulebook


@dataclass(frozen=True, eq=False, repr=False)
class PitySpec(GachaSpec):
    base: Fraction
    first_raised: int
    step: Fraction
    certain: int
    wanted: Fraction
    guarantee: bool
    book: Rulebook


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
    """Its rulebook depends on the banner's player and exchange."""

    items: tuple[str, ...]
    players: Mapping[str, Player]
    exchange: int
