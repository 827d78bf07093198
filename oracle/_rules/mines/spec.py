"""The rules of Mines."""

from dataclasses import dataclass
from fractions import Fraction

from oracle._rules.draws.pay import Pay
from oracle._rules.draws.spec import DrawSpec
from oracle._rules.draws.urn import Urn


@dataclass(frozen=True, eq=False, repr=False)
class MinesSpec(DrawSpec):
    """A draw of hazards, whose operations count the picks and may give another RTP."""

    pay: Pay
    rtp: Fraction
    boards: tuple[int, ...]

    @property
    def first_tile(self) -> int:
        return self.draw.outcomes.first

    @property
    def largest_urn(self) -> Urn:
        """The fullest of the first board, which is the one that witnesses are for."""
        return Urn(self.boards[0], self.boards[0] - 1)

    @property
    def has_from_digest(self) -> bool:
        return False
