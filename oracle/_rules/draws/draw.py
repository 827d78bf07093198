"""A game's draw: its fields, what it draws from, how it picks, and what it shows."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from oracle._rules.choices import Option
from oracle._rules.draws.odds import Odds
from oracle._rules.draws.outcomes import Outcomes
from oracle._rules.draws.picker import Picker
from oracle._rules.draws.urn import Urn
from oracle._rules.fields import Values


@dataclass(frozen=True, eq=False)
class Draw:
    """What a round draws, how its words pick, and how the picks are shown."""

    options: tuple[Option, ...]
    """The round's fields: those that the draw depends on."""
    urns: Mapping[tuple[Any, ...], Urn]
    """By the values of those fields."""
    picker: Picker
    outcomes: Outcomes

    def urn(self, values: Values) -> Urn:
        return self.urns[tuple([values[option.name] for option in self.options])]

    def odds(self, values: Values) -> Odds:
        return Odds(self.picker, self.outcomes, self.urn(values))

    def steps(self, urn: Urn) -> int:
        return self.picker.steps(urn)
