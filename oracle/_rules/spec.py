"""A resolved spec, as frozen values. Specs compare by identity, so caches can key on them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum
from pathlib import Path

from oracle._core.document import Entry
from oracle._rules.assumptions import Assumption
from oracle._rules.source.scheme import NO_SEEDS, Seeds


class Family(Enum):
    """Games that have the same operations, and are tested in the same way."""

    GACHA = "gacha"
    LIMBO = "limbo"
    MINES = "mines"
    CURVE = "curve"
    DRAWS = "draws"
    HANDS = "hands"


NAMED_FAMILIES = {each.value: each for each in (Family.GACHA, Family.LIMBO, Family.MINES)}
"""The games that are a family by themselves. Any other is declared, as a curve or as draws."""
HAND_GAMES = ("baccarat", "blackjack", "hilo", "poker", "slot")
"""The games in which the round, or the player, decides how many cards or stops are drawn."""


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
    find_built_in: Callable[[str, str], "Spec"]
    """The built-in spec with an id, which should be of a game. No path can stand for one."""

    def why_without(self, op: str) -> str | None:
        """Why this spec lacks an operation that others of its game have."""
        return None

    @property
    def has_seeds(self) -> bool:
        return self.seeds is not NO_SEEDS

    @property
    def publish(self) -> Entry:
        return self.document["publish"]

    def assumptions_behind(self, op: str, about: set[str]) -> dict[str, str]:
        """The texts, by name, of those that apply to any of these operations and flags."""

        def applies(name: str, assumption: Assumption) -> bool:
            if assumption.when:
                return name in about
            if assumption.applies_to:
                return not about.isdisjoint(assumption.applies_to)
            return not op.startswith("seed.")

        return {name: each.text for name, each in self.assumptions.items() if applies(name, each)}

    def __repr__(self) -> str:
        return f"<Spec {self.id}>"
