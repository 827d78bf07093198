"""A resolved spec, as frozen values. Specs compare by identity, so caches can key on them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path

from oracle._core.formula import Formula
from oracle._core.rounding import Rounding
from oracle._specs.document import Entry

WORD_BITS = 32
"""The width of a word in a Mines layout."""


@dataclass(frozen=True)
class Assumption:
    text: str
    applies_to: tuple[str, ...]
    """Operations and flags; empty means every case."""


@dataclass(frozen=True)
class Seeds:
    key: str
    commitment: str
    message: str

    @property
    def has_cursor(self) -> bool:
        return "{cursor}" in self.message


@dataclass(frozen=True)
class Amount:
    """How a payout or a multiplier is finished: capped first, then rounded."""

    max: Fraction | None
    round: Rounding | None


@dataclass(frozen=True, eq=False, repr=False)
class Spec:
    """The rules of one game. Get one from `load_spec`."""

    id: str
    game: str
    title: str
    sources: tuple[str, ...]
    assumptions: Mapping[str, Assumption]
    seeds: Seeds
    document: Entry
    lineage: tuple[Path, ...]
    """The spec's own file, then each one that it extends."""
    built_in: bool

    @property
    def publish(self) -> Entry:
        return self.document["publish"]

    def assumptions_behind(self, op: str, about: set[str]) -> dict[str, str]:
        """The texts, by name, of those that apply to any of these operations and flags."""
        return {
            name: assumption.text
            for name, assumption in self.assumptions.items()
            if about.intersection(assumption.applies_to)
            or not (assumption.applies_to or op.startswith("seed."))
        }

    def __repr__(self) -> str:
        return f"<Spec {self.id}>"


@dataclass(frozen=True)
class Draw:
    """How a Limbo draw comes out of a digest."""

    bits: int
    skip_from: int
    """Words from here up are skipped; 2**bits where none is."""
    size: int
    """A draw is the accepted word modulo this; 2**bits where the word is used whole."""


@dataclass(frozen=True, eq=False, repr=False)
class LimboSpec(Spec):
    rtp: Fraction
    draw: Draw
    arithmetic: str
    formula: Formula
    decimals: int
    min: int
    max: int | None
    """Both clamps are in the formula's units, such as hundredths."""
    edge: str
    target_min: Fraction
    target_max: Fraction
    target_step: Fraction
    payout: Amount

    @property
    def scale(self) -> int:
        """The formula's units in ×1."""
        return int(10**self.decimals)


@dataclass(frozen=True)
class Layout:
    words: str
    accept_below: Formula | None
    index: Formula
    selection: str


@dataclass(frozen=True, eq=False, repr=False)
class MinesSpec(Spec):
    rtp: Fraction
    boards: tuple[int, ...]
    first_tile: int
    layout: Layout
    chance_rounding: Rounding | None
    running_rounding: Rounding | None
    multiplier: Amount
    payout: Amount
    pays_rounded_multiplier: bool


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
