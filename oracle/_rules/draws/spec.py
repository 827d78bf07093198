"""The rules of a game that is declared in YAML as a draw, an outcome and a way to pay."""

from dataclasses import dataclass

from oracle._rules.draws.draw import Draw
from oracle._rules.draws.pay.base import Pay
from oracle._rules.draws.picker import Picker
from oracle._rules.draws.urn import Urn
from oracle._rules.money import Amount
from oracle._rules.spec import Spec


@dataclass(frozen=True, eq=False, repr=False)
class DrawSpec(Spec):
    draw: Draw
    pay: Pay | None
    multiplier: Amount
    payout: Amount
    pays_rounded_multiplier: bool

    @property
    def picker(self) -> Picker:
        return self.draw.picker

    @property
    def largest_urn(self) -> Urn:
        return max(self.draw.urns.values(), key=lambda urn: (urn.size, urn.count))

    @property
    def has_from_digest(self) -> bool:
        """Whether one digest can decide every round."""
        return all(self.picker.fits_one_digest(urn, self.seeds) for urn in self.draw.urns.values())
