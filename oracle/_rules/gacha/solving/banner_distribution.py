"""One banner's distribution, from whichever solver suits it."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, suppress
from fractions import Fraction
from functools import cached_property
from itertools import repeat

from oracle._core.errors import TooLarge
from oracle._rules.gacha.bonuses import BonusSchedule
from oracle._rules.gacha.graph import StateGraph
from oracle._rules.gacha.one_pull import Counters, Missing, OnePull
from oracle._rules.gacha.rulebook import Rulebook
from oracle._rules.gacha.solving.bounds import EXACT, FINE_BITS, Bounds, Span, Tail
from oracle._rules.gacha.solving.by_chain import ChainSolver
from oracle._rules.gacha.solving.by_renewal import RenewalSolver
from oracle._rules.gacha.solving.distribution import MOMENT_TIE_BITS, Distribution, more_bits
from oracle._rules.gacha.solving.exact_moments import moments_by_elimination
from oracle._rules.gacha.solving.renewal import UnsuitedToRenewal
from oracle._rules.gacha.work import MAX_STEPS, Allowance, spend

_MANY_PRODUCTS = 30
_SHORT_PITY = 16
_LITTLE_WORK = 200_000
"""The states × pulls below which a chain with a short pity beats renewal."""


class BannerDistribution(Distribution):
    """The pulls that one player needs under a rulebook."""

    def __init__(
        self,
        book: Rulebook,
        wanted: Missing,
        start: Counters,
        made: int = 0,
        any_of: int | None = None,
    ) -> None:
        """`made` pulls already count towards a bonus, and `any_of` the wanted items are enough."""
        super().__init__()
        self.book, self.wanted, self.start = book, wanted, start
        self.bonuses = BonusSchedule(book.bonuses, book.items, wanted, made, any_of)
        self._pull = OnePull(book, wanted)

    @cached_property
    def _solver(self) -> RenewalSolver | ChainSolver:
        with Allowance() as allowance:
            at_first = allowance.left
            solver = self._choose()
        self.steps_left -= at_first - allowance.left
        return solver

    def check(self) -> None:
        """Refuses a banner that is too large, or that a player may never finish."""
        _ = self._solver

    def require_renewal(self) -> None:
        """Takes the renewal solver, or raises UnsuitedToRenewal."""
        self._solver = self._by_renewal()

    def allowance(self) -> AbstractContextManager[None]:
        self.check()
        return super().allowance()

    @cached_property
    def graph(self) -> StateGraph:
        return StateGraph(self._pull, self.start)

    @cached_property
    def _chain_solver(self) -> ChainSolver:
        return ChainSolver(self.graph, self.bonuses)

    @property
    def bonuses_change_rules(self) -> bool:
        pairs = zip(self.book.bonuses, self.bonuses.buys, strict=True)
        return self.book.reads_missing and any(buys and not b.is_exchange for b, buys in pairs)

    def _bonuses_need_chain(self) -> bool:
        # Without a pity the states are few, and a bonus would cost renewal its exact moments.
        has_few_states = any(self.bonuses.buys) and len(self.book.rare_chances) == 1
        return has_few_states or self.bonuses_change_rules or bool(self.bonuses.endless_tries)

    def _by_renewal(self) -> RenewalSolver:
        if self.book.bonuses and self._bonuses_need_chain():
            raise UnsuitedToRenewal
        return RenewalSolver(self._pull, self.start, self.bonuses)

    @cached_property
    def _cdf_solver(self) -> RenewalSolver | ChainSolver:
        """The solver of its CDF. Renewal gives exact moments, but a small chain is quicker."""
        solver = self._solver
        if isinstance(solver, ChainSolver):
            return solver
        few = solver.products if solver.products >= _MANY_PRODUCTS else 0
        if len(self.book.rare_chances) <= _SHORT_PITY:
            few = max(few, _LITTLE_WORK // self.usual_horizon)
        is_small = few and self._chain_solver.count_states(up_to=few) < few
        return self._chain_solver if is_small else solver

    def _choose(self) -> RenewalSolver | ChainSolver:
        with suppress(UnsuitedToRenewal):
            return self._by_renewal()
        self._chain_solver.check()
        return self._chain_solver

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
        if isinstance(self._solver, RenewalSolver) and not self._solver.has_bonuses:
            spans = self._solver.support_without_bonuses(up_to)
            counts = [n for least, most in spans for n in range(least, min(most, up_to) + 1)]
        else:
            counts = self._chain_solver.possible(up_to)
        return [pulls for pulls in dict.fromkeys(map(self.in_batches, counts)) if pulls <= up_to]

    def _solve(self, horizon: int, bits: int) -> Bounds:
        bounds = (
            self._chain_solver.exact(horizon)
            if bits == EXACT
            else (self._solver if self.book.has_one_wait else self._cdf_solver).bounds(
                horizon, bits
            )
        )
        batch = self.book.batch
        if batch == 1:
            return bounds
        spend(len(bounds.lower), "summing its chances")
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
        if isinstance(self._solver, ChainSolver):
            horizon = self.most or horizon
        while True:
            horizon = min(horizon, self.most or horizon)
            if bits == MOMENT_TIE_BITS and self.most is None and (exact := self._moments_at_tie()):
                first, second = (Span(moment, moment) for moment in exact)
                yield from repeat((first, second))
            is_tie = bits >= MOMENT_TIE_BITS and self.most is not None
            if is_tie:
                horizon = self.most or horizon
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

    def _moments_at_tie(self) -> tuple[Fraction, Fraction] | None:
        """The exact mean and variance, if they can be afforded."""
        with suppress(TooLarge), Allowance(MAX_STEPS // 2):
            return moments_by_elimination(self.graph, self.bonuses)
        return None

    def _tail(self, bounds: Bounds, horizon: int, bits: int) -> Tail:
        if self.most is not None:
            excess = bounds.left(horizon) * (self.most**2 - horizon**2)
            return Tail.up_to(excess, horizon == self.most or bounds.is_spent(horizon))
        tail, batch = self._solver.tail(horizon, bits), self.book.batch
        if batch == 1:
            return tail
        # Each term of the tail stands for a batch of terms, none over 2 × batch times its size.
        return Tail.up_to(tail.second.high * 2 * batch**2, bounds.is_spent(horizon))
