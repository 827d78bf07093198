"""A resolved spec, as frozen values. Specs compare by identity, so caches can key on them."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum
from pathlib import Path

from oracle._core.document import Entry
from oracle._rules.source.scheme import Seeds


class Family(Enum):
    """Games that have the same operations, and are tested in the same way."""

    GACHA = "gacha"
    LIMBO = "limbo"
    MINES = "mines"
    CURVE = "curve"
    DRAWS = "draws"


NAMED_FAMILIES = {each.value: each for each in (Family.GACHA, Family.LIMBO, Family.MINES)}
"""The games that are a family by themselves. Any other is declared, as a curve or as draws."""


@dataclass(frozen=True)
class Assumption:
    text: str
    applies_to: tuple[str, ...]
    """Operations and flags; empty means every case."""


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
    family: Family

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
