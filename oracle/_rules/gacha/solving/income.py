"""Pulls that arrive before some banners, and so need not be in hand beforehand."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from itertools import repeat

from oracle._rules.gacha.solving.bounds import FINE_BITS, Bounds, Span
from oracle._rules.gacha.solving.distribution import Distribution, more_bits
from oracle._rules.gacha.work import spend

_ZERO = Fraction(0)
_TIE_BITS = 200
"""A mean that is known to this many bits, and still unsettled, is taken to lie at a tie."""
_COUNTING = "counting its income"


class Shortfall(Distribution):
    """What an income leaves to be paid of a cost: max(0, cost - income).

    Income that is not needed cannot pay for an earlier banner, so the rest is cut off at 0.
    """

    def __init__(self, cost: Distribution, income: int) -> None:
        super().__init__()
        self._cost, self._income = cost, income

    @cached_property
    def least(self) -> int:
        return max(self._cost.least - self._income, 0)

    @cached_property
    def most(self) -> int | None:
        return None if self._cost.most is None else max(self._cost.most - self._income, 0)

    @property
    def usual_horizon(self) -> int:
        # The cost's allows for a long tail, and many such allowances should not add up.
        return self._cost.usual_horizon // 2 + 1

    def possible(self, up_to: int) -> list[int]:
        if not up_to or self.most == 0:
            return [] if self.least else [0]
        spend(self._income, _COUNTING)
        costs = self._cost.possible(up_to + self._income)
        return list(dict.fromkeys(max(cost - self._income, 0) for cost in costs))

    def _solve(self, horizon: int, bits: int) -> Bounds:
        lower, lost, scale = self._far_enough(horizon, bits)
        spend(horizon, _COUNTING)
        costs = range(self._income, self._income + horizon + 1)
        return Bounds([lower[min(cost, len(lower) - 1)] for cost in costs], lost, scale)

    def _far_enough(self, in_hand: int, bits: int) -> Bounds:
        """The cost's bounds as far as the income and these pulls pay.

        They may end sooner, with one that holds for all later pulls. A large income thus takes no
        more work than the cost's own tail.
        """
        pulls, most = in_hand + self._income, self._cost.most
        pulls = pulls if most is None else min(pulls, most)
        horizon = in_hand + 4 * self._cost.usual_horizon
        while horizon < pulls:
            lower, lost, scale = bounds = self._cost.bounds(horizon, bits)
            if bounds.is_spent(bounds.horizon):
                return Bounds(lower, max(lost, scale - lower[bounds.horizon]), scale)
            horizon *= 2
        return self._cost.bounds(pulls, bits)

    def moment_spans(self) -> Iterator[tuple[Span, Span]]:
        if self.least == self.most:
            certain = Fraction(self.least)
            yield from repeat((Span(certain, certain), Span(_ZERO, _ZERO)))
        bits, whole = FINE_BITS, self._cost.moment_spans()
        paid, cost = self._paid(bits), next(whole)
        while True:
            mean, variance = self._rest(cost, paid)
            yield mean, variance
            if sum(span.width for span in paid) > sum(span.width for span in cost):
                bits = more_bits(bits)
                paid = self._paid(bits, is_tie=mean.width * 2**_TIE_BITS < mean.low)
            else:
                cost = next(whole)

    def _paid(self, bits: int, *, is_tie: bool = False) -> tuple[Span, Span]:
        """The mean and the mean square of what the income pays, min(cost, income)."""
        income = self._income
        if income <= self._cost.least:
            first, second = Fraction(income), Fraction(income**2)
            return Span(first, first), Span(second, second)
        if is_tie:
            return self._cost.at_a_tie(income, bits).capped_moments(income)
        bounds = self._far_enough(0, bits)
        spend(income // 10, _COUNTING)
        lower = [*bounds.lower, *repeat(bounds.lower[bounds.horizon], income - bounds.horizon)]
        return bounds._replace(lower=lower).capped_moments(income)

    def _rest(self, cost: tuple[Span, Span], paid: tuple[Span, Span]) -> tuple[Span, Span]:
        """The mean and the variance of the rest, given the cost's, and the moments that are paid.

        As cost = paid + rest, and paid = income wherever rest > 0, it follows that
        cost² = paid² + 2 × income × rest + rest².
        """
        (mean, variance), (first, second) = cost, paid
        rest = Span(max(mean.low - first.high, _ZERO), mean.high - first.low)
        least_square = variance.low + max(mean.low, _ZERO) ** 2 - second.high
        most_square = variance.high + mean.high**2 - second.low
        return rest, Span(
            least_square - 2 * self._income * rest.high - rest.high**2,
            most_square - 2 * self._income * rest.low - rest.low**2,
        )
