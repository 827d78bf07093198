"""Limbo's rounds and bets. As for any curve, the odds are imported only when they are asked for."""

import math
from fractions import Fraction
from typing import TYPE_CHECKING

from oracle._rules.curve.play import CurvePlay
from oracle._rules.curve.spec import CurveSpec
from oracle._rules.fields import Values

if TYPE_CHECKING:
    from oracle._rules.enclosure import Enclosure


class LimboPlay(CurvePlay):
    """A curve's rounds and bets, at Limbo's prices."""

    printed_as = "It prints the outcome in the spec's smallest unit: 186 is ×1.86."

    def win_chance(self, bet: Values) -> Fraction:
        from oracle._rules.limbo import prices

        return prices.win_chance(self.spec.at(bet), bet["target"])

    def enclosed_odds(self, spec: CurveSpec, target: "Enclosure") -> "Enclosure":
        from oracle._rules.curve import odds
        from oracle._rules.enclosure import Enclosure

        own = super().enclosed_odds(spec, target)
        if spec.scale < odds.FINE_GRID:
            return own
        # `prices.win_chance` is RTP ÷ target wherever the curve gives that at a whole unit.
        usual, per_unit = target.scaled(1 / spec.rtp), spec.worth / spec.scale
        least, most = (math.ceil(end / per_unit) for end in target.interval)
        units = Enclosure.rising(Fraction(least), Fraction(most), 1)
        at_units, if_usual = odds.enclosed_odds(spec, units), units.scaled(per_unit / spec.rtp)
        return usual if at_units.low == at_units.high == if_usual.low else own.hull(usual)

    def printed(self, outcome: int) -> str:
        return str(outcome)
