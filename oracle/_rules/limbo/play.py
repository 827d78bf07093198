"""Limbo's rounds and bets."""

from fractions import Fraction

from oracle._rules.curve.play import CurvePlay
from oracle._rules.fields import Values


class LimboPlay(CurvePlay):
    """A curve's rounds and bets, at Limbo's prices."""

    printed_as = "It prints the outcome in the spec's smallest unit: 186 is ×1.86."

    def win_chance(self, bet: Values) -> Fraction:
        from oracle._rules.limbo import prices  # as late as in `CurvePlay`

        return prices.win_chance(self.spec.at(bet), bet["target"])

    def printed(self, outcome: int) -> str:
        return str(outcome)
