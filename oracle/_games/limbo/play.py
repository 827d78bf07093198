"""Limbo's rounds and bets."""

from fractions import Fraction

from oracle._games.limbo import prices
from oracle._kinds.curve.play import CurvePlay


class LimboPlay(CurvePlay):
    printed_as = "It prints the outcome in the spec's smallest unit: 186 is ×1.86."

    def win_chance(self, target: Fraction) -> Fraction:
        return prices.win_chance(self.spec, target)

    def printed(self, outcome: int) -> str:
        return str(outcome)


play = LimboPlay
