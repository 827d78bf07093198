"""The rules of Mines."""

from dataclasses import dataclass
from fractions import Fraction

from oracle._core.rounding import Rounding
from oracle._rules.draws.picker import Picker
from oracle._rules.draws.urn import Urn
from oracle._rules.mines.formulas import Formulas
from oracle._rules.money import Amount
from oracle._rules.spec import Spec


@dataclass(frozen=True, eq=False, repr=False)
class MinesSpec(Spec):
    rtp: Fraction
    boards: tuple[int, ...]
    first_tile: int
    picker: Picker
    chance_rounding: Rounding | None
    running_rounding: Rounding | None
    multiplier: Amount
    payout: Amount
    pays_rounded_multiplier: bool
    formulas: Formulas | None

    @property
    def largest_urn(self) -> Urn:
        return Urn(self.boards[0], self.boards[0] - 1)
