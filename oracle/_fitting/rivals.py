"""A rival is a spec under a hypothesis, and says which answers would then be seen.

Each caller has its own kind of rival, which knows how its answers are worked out and compared. All
the work of a search is done in `predict` and `agrees`, so that is where a caller limits it.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from functools import cache, cached_property
from typing import Any, Generic, TypeVar

from oracle._fitting.observation import Observation
from oracle._fitting.suspects import Hypothesis, changes, of_spec, settings_of
from oracle._rules.games import operation_named
from oracle._rules.source.operations import DIGEST, seed_fields
from oracle._rules.spec import Spec
from oracle._specs.load import built_in_specs
from oracle._specs.variant import variant
from oracle._toolkit import toolkit_of


class Rival(ABC):
    def __init__(self, pool: "RivalPool[Rival]", hypothesis: Hypothesis) -> None:
        self.hypothesis, self._variant = hypothesis, pool.variant
        self.base = next((each.spec for each in hypothesis if each.spec), pool.spec)

    @cached_property
    def spec(self) -> Spec | None:
        """The base with the hypothesis's constants, or None where they cannot work together."""
        return self._variant(self.base, tuple(each for each in self.hypothesis if each.settings))

    @abstractmethod
    def predict(self, seen: Observation) -> Any:
        """The output that would have been seen. Constants are solved from numeric ones."""

    @abstractmethod
    def agrees(self, seen: Observation) -> bool:
        """Whether the answer that was seen is this rival's."""


R_co = TypeVar("R_co", bound=Rival, covariant=True)


class RivalPool(ABC, Generic[R_co]):
    """The rivals of one spec. Each is made once, so that it can remember its answers."""

    def __init__(self, spec: Spec) -> None:
        self.spec, self.toolkit = spec, toolkit_of(spec.family)
        others = (each for each in built_in_specs(spec.game) if each is not spec)
        self.specs = [of_spec(spec, each) for each in others if each.family is spec.family]
        """The game's other built-in specs, as suspects."""
        self.rival: Callable[[Hypothesis], R_co] = cache(self._new_rival)
        self.variant = cache(self._variant)

    @abstractmethod
    def _new_rival(self, hypothesis: Hypothesis) -> R_co: ...

    def spend(self, steps: int) -> None:
        """Pays for a proposer's own work, where the caller has an allowance of steps."""

    def is_seeded(self, op: str) -> bool:
        seeds = {DIGEST.name, *(each.name for each in seed_fields(self.spec.seeds))}
        return any(each.name in seeds for each in operation_named(self.spec, op).fields)

    def _variant(self, base: Spec, parameters: Hypothesis) -> Spec | None:
        """A copy even without changes, so that no answer comes from another search's cache."""
        with suppress(Exception):  # constants that were read off wrong answers can be anything
            return variant(base, changes(base, settings_of(parameters)))
        return None
