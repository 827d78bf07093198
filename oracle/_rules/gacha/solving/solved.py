"""One banner's distribution, from whichever solver suits it."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from itertools import repeat

from oracle._rules.gacha.gifts import Gifts
from oracle._rules.gacha.graph import Graph
from oracle._rules.gacha.pulls import Counters, Missing, Pulls
from oracle._rules.gacha.rulebook import Rulebook
from oracle._rules.gacha.solving.bounds import EXACT, FINE_BITS, Bounds, Span, Tail
from oracle._rules.gacha.solving.by_legs import ByLegs
from oracle._rules.gacha.solving.by_steps import BySteps
from oracle._rules.gacha.solving.distribution import Distribution, more_bits
from oracle._rules.gacha.solving.hops import Tangled


class Solved(Distribution):
    def __init__(self, book: Rulebook, wanted: Missing, start: Counters, made: int = 0) -> None:
        """`made` is the pulls that already count towards a bonus."""
        super().__init__()
        self.book, self.wanted, self.start = book, wanted, start
        self.gifts = Gifts(book.bonuses, book.items, wanted, made)
        self._pulls = Pulls(book, wanted)
        self._solver = self._choose()

    @cached_property
    def graph(self) -> Graph:
        return Graph(self._pulls, self.start)

    @cached_property
    def _steps(self) -> BySteps:
        return BySteps(self.graph, self.gifts)

    @property
    def gifts_change_rules(self) -> bool:
        pairs = zip(self.book.bonuses, self.gifts.buys, strict=True)
        return self.book.reads_missing and any(buys and not b.is_exchange for b, buys in pairs)

    def _needs_steps(self) -> bool:
        # Without a pity the states are few, and a bonus would cost the legs their exact moments.
        has_few_states = any(self.gifts.buys) and len(self.book.rare_chances) == 1
        return has_few_states or self.gifts_change_rules or bool(self.gifts.endless_tries)

    def _choose(self) -> ByLegs | BySteps:
        if not (self.book.bonuses and self._needs_steps()):
            with suppress(Tangled):
                return ByLegs(self._pulls, self.start, self.gifts)
        self._steps.check()
        return self._steps

    def in_batches(self, pulls: int) -> int:
        return -(-pulls // self.book.batch) * self.book.batch

    @cached_property
    def least(self) -> int:
        return self.in_batches(self._solver.least)

    @cached_property
    def most(self) -> int | None:
        most = self._solver.most
        return None if most is None else self.in_batches(most)

    @cached_property
    def usual_horizon(self) -> int:
        return self.in_batches(max(self._solver.usual_horizon, 1))

    def possible(self, up_to: int) -> list[int]:
        if isinstance(self._solver, ByLegs) and not self._solver.has_gifts:
            spans = self._solver.runs_without_gifts(up_to)
            counts = [n for least, most in spans for n in range(least, min(most, up_to) + 1)]
        else:
            counts = self._steps.possible(up_to)
        return [pulls for pulls in dict.fromkeys(map(self.in_batches, counts)) if pulls <= up_to]

    def _solve(self, horizon: int, bits: int) -> Bounds:
        bounds = self._steps.exact(horizon) if bits == EXACT else self._solver.bounds(horizon, bits)
        batch = self.book.batch
        if batch == 1:
            return bounds
        lower = [bounds.lower[pulls - pulls % batch] for pulls in range(len(bounds.lower))]
        return bounds._replace(lower=lower)

    @cached_property
    def exact_moments(self) -> tuple[Fraction, Fraction] | None:
        if self.book.batch == 1 and (moments := self._solver.exact_moments()):
            return moments
        return (Fraction(self.least), Fraction(0)) if self.least == self.most else None

    def moment_spans(self) -> Iterator[tuple[Span, Span]]:
        if self.exact_moments:
            first, second = (Span(moment, moment) for moment in self.exact_moments)
            yield from repeat((first, second))
        horizon, bits = self.usual_horizon, FINE_BITS
        if isinstance(self._solver, BySteps):
            horizon = self.most or horizon
        while True:
            horizon = min(horizon, self.most or horizon)
            is_tie = bits > 2 * FINE_BITS + 1 and self.most is not None
            horizon = self.most or horizon if is_tie else horizon
            bounds = self.at_a_tie(horizon, bits) if is_tie else self.bounds(horizon, bits)
            first, second, is_rounding = self._tail(bounds, horizon, bits)
            mean, square = map(
                Span.total, zip(bounds.capped_moments(horizon), (first, second), strict=True)
            )
            yield (
                mean,
                Span(square.low - mean.high**2, square.high - max(mean.low, Fraction(0)) ** 2),
            )
            if is_rounding:
                bits = more_bits(bits)
            else:
                horizon = self.in_batches(horizon * 3 // 2 + 1)

    def _tail(self, bounds: Bounds, horizon: int, bits: int) -> Tail:
        if self.most is not None:
            excess = bounds.left(horizon) * (self.most**2 - horizon**2)
            return Tail.up_to(excess, horizon == self.most or bounds.is_spent(horizon))
        tail, batch = self._solver.tail(horizon, bits), self.book.batch
        if batch == 1:
            return tail
        # Each term of the tail stands for a batch of terms, none over 2 × batch times its size.
        return Tail.up_to(tail.second.high * 2 * batch**2, bounds.is_spent(horizon))
