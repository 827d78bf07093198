"""The bets on a grid whose multiplier lies on a rounding tie, or beside one of its bounds."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import pairwise

from oracle._families.draws.allowance import evenly
from oracle._families.draws.bet_plans import plan_of
from oracle._families.draws.bets import OfferedBet, offered
from oracle._rules.draws.counting import first_where
from oracle._rules.draws.play import DrawPlay
from oracle._rules.fields import Values
from oracle._rules.money import Money

_SAMPLES = 24
_MOST_RUNGS = 100_000
_MOST_TIES = 60
_NEAR = 1e-11


def bets_at_price_edges(play: DrawPlay, declared: Values) -> Iterator[OfferedBet]:
    if not play.pay.grid:
        return
    counts = play.pay.grid.counts
    for rung in plan_of(play.pay).ladders():
        ladder = _Ladder(play, declared, rung)
        some = sorted({*counts[:3], *evenly(counts, _SAMPLES), *counts[-3:]})
        sampled = [count for count in some if ladder.price(count)]
        edges = (*ladder.beside_bounds(sampled), *ladder.on_ties(sampled, counts))
        yield from offered(play, (declared | rung(count) for count in edges))


class _Ladder:
    """Bets that differ in one number, which is given as a count of the grid's steps."""

    def __init__(self, play: DrawPlay, declared: Values, rung: Callable[[int], Values]) -> None:
        self.play, self.declared, self.rung = play, declared, rung

    def price(self, count: int) -> Money | None:
        for bet in offered(self.play, [self.declared | self.rung(count)]):
            (won,) = self.play.pay.prices(bet.values).values()
            return won
        return None

    def bound(self, count: int) -> Fraction | None:
        won = self.price(count)
        return won.unrounded if won and won.capped else None

    def beside_bounds(self, sampled: list[int]) -> Iterator[int]:
        for low, high in pairwise(sampled):
            if self.bound(low) != self.bound(high):
                yield from self._where_bound_changes(low, high)

    def _where_bound_changes(self, low: int, high: int) -> tuple[int, int]:
        before = self.bound(low)
        first = low + first_where(lambda step: self.bound(low + step) != before, high - low)
        return first - 1, first

    def on_ties(self, sampled: list[int], counts: range) -> list[int]:
        """Only at a tie can doubles round a multiplier wrongly."""
        rounding = self.play.spec.multiplier.round
        free = [(c, won) for c in sampled if (won := self.price(c)) and not won.capped]
        free = [(count, won) for count, won in free if won.unrounded]
        if not rounding or len(free) < 2:
            return []
        # A chance on a grid is mostly linear, which proposes ties far quicker than pricing would.
        (first, low), (last, high) = free[0], free[-1]
        start = float(1 / low.unrounded)
        slope = float((1 / high.unrounded - 1 / low.unrounded) / (last - first))
        halves = 2 * 10.0 ** rounding.places_for(min(low.unrounded, high.unrounded))

        def is_near_tie(count: int) -> bool:
            units = halves / ((start + slope * (count - first)) or 1)
            return abs(units - round(units)) < abs(units) * _NEAR

        near = evenly(list(filter(is_near_tie, counts[:_MOST_RUNGS])), 4 * _MOST_TIES)
        ties = [count for count in near if (won := self.price(count)) and _is_at_tie(won)]
        return evenly(ties, _MOST_TIES)


def _is_at_tie(won: Money) -> bool:
    """Whether the slightest error changes it, which in a spec of doubles needs no exact tie."""
    assert won.rule.round
    nudge = won.unrounded * Fraction(_NEAR)
    return won.rule.round(won.unrounded - nudge) != won.rule.round(won.unrounded + nudge)
