"""The rules of a game that is a draw, an outcome and a way to pay."""

from dataclasses import dataclass
from functools import cached_property

from oracle._rules.draws.draw import Draw
from oracle._rules.draws.pay import Pay
from oracle._rules.draws.picker import Picker
from oracle._rules.draws.urn import Urn
from oracle._rules.money import Amount, MoneyRules
from oracle._rules.spec import Spec


@dataclass(frozen=True, eq=False, repr=False)
class DrawSpec(Spec):
    """A game that is declared as a draw and its pay."""

    draw: Draw
    pay: Pay | None
    """None for a game that only draws."""

    @property
    def picker(self) -> Picker:
        return self.draw.picker

    @property
    def money(self) -> MoneyRules:
        return self.pay.money if self.pay else MoneyRules()

    @property
    def multiplier(self) -> Amount:
        return self.money.multiplier

    @property
    def payout(self) -> Amount:
        return self.money.payout

    @cached_property
    def largest_urn(self) -> Urn:
        return max(self.draw.urns.values(), key=lambda urn: (urn.size, urn.count))

    @property
    def has_from_digest(self) -> bool:
        """Whether one digest can decide every round."""
        return all(self.picker.fits_one_digest(urn, self.seeds) for urn in self.draw.urns.values())
