"""Limbo's prices, step by step."""

import math
from decimal import Decimal
from fractions import Fraction

from oracle._families.curve.second_model import CurveModel
from oracle._faults.numbers import WIDE, text
from oracle._faults.second_model import Answerers
from oracle._rules.curve.spec import CurveSpec

_MANY_DECIMALS = 6


class LimboModel(CurveModel):
    """A curve's second model, with Limbo's prices."""

    def chance(self, target: Fraction) -> Fraction:
        """RTP ÷ target, where only an outcome's sixth or later decimal parts it from the odds."""
        spec, of_curve = self.spec, super().chance(target)
        unit = self.worth(Fraction(1, spec.scale))
        is_usual = of_curve == spec.rtp / (math.ceil(target / unit) * unit)
        return spec.rtp / target if is_usual and spec.decimals >= _MANY_DECIMALS else of_curve

    def variance(self, target: Fraction) -> Fraction:
        chance = self.chance(target)
        return self.factor(target) ** 2 * chance * (1 - chance)

    def no_win(self, chance: Fraction, rounds: int) -> Decimal:
        return WIDE.power(Decimal(text(1 - chance)), rounds) if rounds else Decimal(1)

    def any_win(self, chance: Fraction, rounds: int) -> Decimal | Fraction:
        return WIDE.subtract(1, self.no_win(chance, rounds))

    def at_least(self, units: Fraction) -> Fraction:
        if units <= self.spec.min or units > (self.spec.max or units):
            return Fraction(units <= self.spec.min)
        return min(self.ideal_tail(units), Fraction(1))

    def ideal_tail(self, units: Fraction) -> Fraction:
        return self.reaching(int(units))

    def bucket_end(self, units: Fraction) -> Fraction:
        return units

    def answerers(self) -> Answerers:
        return super().answerers() | {
            "swing": self.answer_swing,
            "chase": self.answer_chase,
            "losing_run": self.answer_losing_run,
            "bucket": self.answer_bucket,
        }

    def answer_swing(self, target: str) -> str:
        return text(Decimal(text(self.variance(self.target(target)))).sqrt(WIDE))

    def answer_chase(self, target: str, rounds: int) -> str:
        self.require("rounds", rounds >= 0)
        return text(self.any_win(self.chance(self.target(target)), rounds))

    def answer_losing_run(self, target: str, rounds: int) -> str:
        self.require("rounds", rounds >= 0)
        return text(self.no_win(self.chance(self.target(target)), rounds))

    def answer_bucket(self, low: str, high: str | None = None) -> str:
        start = Fraction(low) * self.spec.scale
        self.require("bucket", start.denominator == 1 and start >= 0)
        if high is None:
            return text(self.at_least(start))
        stop = Fraction(high) * self.spec.scale
        self.require("bucket", stop.denominator == 1 and stop > start)
        return text(self.at_least(start) - self.at_least(self.bucket_end(stop)))


def model_class(_: CurveSpec) -> type[LimboModel]:
    return LimboModel
