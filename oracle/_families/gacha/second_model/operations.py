"""The second model's answer to each operation, from its chain of states."""

import math
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, chain
from typing import Any

from oracle._core.errors import InvalidInput
from oracle._families.gacha.second_model.budgets import BudgetSteps
from oracle._families.gacha.second_model.doubles import MAX_PULLS, DoubleRecursion
from oracle._families.gacha.second_model.states import BannerInput
from oracle._faults.numbers import text
from oracle._faults.second_model import Answerers, Garbage, SecondModel
from oracle._rules.gacha.spec import Fields, GachaSpec
from oracle._rules.source.scheme import Seeds

_DRAW_STEPS = {*vars(SecondModel), "pull_draw"}
_MOST_ROUNDS_KEPT = 5_000
SHARERS = 16
"""About how many faulty models share a chain, so that each counts its part of the states."""


@lru_cache(maxsize=4)
def _usual_draws(_: Seeds) -> "dict[tuple[str, ...], array[int]]":
    """The draws of the models that hash alike, shared because hashing is most of their work."""
    return {}


class GachaModel(BudgetSteps):
    """The second model of a banner."""

    def __init__(self, spec: GachaSpec) -> None:
        super().__init__(spec)
        self._recursions: dict[str, DoubleRecursion] = {}
        self._others: dict[str, GachaModel] = {}
        self._borrowed: dict[str, tuple[int, int]] = {}
        self._drawn = _usual_draws(spec.seeds) if _DRAW_STEPS.isdisjoint(self.replaced) else {}

    def recursion(self, banner: Fields) -> DoubleRecursion:
        return self._recursion_of(self.read(banner))

    def sizes(self) -> list[tuple[int, int]]:
        """For each banner so far, (the states met, the pulls followed)."""
        own = [(each.states_met, each.pulls) for each in self._recursions.values()]
        others = (size for other in self._others.values() for size in other.sizes())
        return [*own, *self._borrowed.values(), *others]

    def _under(self, name: str) -> "GachaModel":
        """The model of a plan's entry, which has the same faults as this one."""
        if name != self.spec.id and name not in self._others:
            try:
                other = self.spec.find_built_in(name, self.spec.game)
            except InvalidInput:
                other = None
            self.require("plan", isinstance(other, GachaSpec))
            assert isinstance(other, GachaSpec)
            self._others[name] = type(self)(other)
        return self._others.get(name, self)

    def _recursion_of(self, banner: BannerInput) -> DoubleRecursion:
        key = repr(banner)
        if key not in self._recursions:
            self._recursions[key] = DoubleRecursion(self, banner)
        return self._recursions[key]

    def has_maximum(self, banner: BannerInput) -> bool:
        """False if, after all the bonuses that can matter, the same live states come again."""
        forward, wanted = self._recursion_of(banner), sum(banner.want.values())
        periods = [(b.at, b.every or 0) for b in self.book.bonuses]
        if period := self.period(banner):
            periods = [(period, period)]
        forward.advance_to(max((at + wanted * every for at, every in periods), default=0))
        seen = set()
        while forward.alive:
            live = forward.pulls % self.book.batch, frozenset(forward.alive)
            if live in seen:
                return False
            seen.add(live)
            forward.advance_to(forward.pulls + 1)
        return True

    def within(self, forward: DoubleRecursion, pulls: int) -> Decimal:
        forward.advance_while(lambda: forward.pulls < pulls and forward.is_open())
        return forward.cdf(pulls)

    def reaches(self, cdf: Decimal, q: Fraction) -> bool:
        return cdf >= q

    def maximum(self, forward: DoubleRecursion) -> int:
        has_maximum = self.has_maximum(forward.banner)
        if not has_maximum and self.replaced and GachaModel(self.spec).has_maximum(forward.banner):
            raise Garbage  # code that has lost its maximum still searches for one
        self.require("maximum", has_maximum)
        return forward.pulls

    def q(self, q: str) -> Fraction:
        self.require("q", 0 < Fraction(q) <= 1)
        return Fraction(q)

    def moment(self, forward: DoubleRecursion, power: int, about: float = 0) -> Fraction:
        forward.advance_while(forward.is_open)
        return Fraction(math.fsum((n - about) ** power * p for n, p in enumerate(forward.chances)))

    def answerers(self) -> Answerers:
        return super().answerers() | {
            "cdf": self.answer_cdf,
            "quantile": self.answer_quantile,
            "mean": self.answer_mean,
            "variance": self.answer_variance,
            "simulate": self.answer_simulate,
            "success_rate": self.answer_success_rate,
            "trial": self.answer_trial,
            "sample_quantiles": self.answer_sample_quantiles,
            "copies_in": self.answer_copies_in,
            "plan_cdf": self.answer_plan_cdf,
        }

    def answer_cdf(self, banner: Fields, pulls: int) -> str:
        self.require("pulls", pulls >= 0)
        return text(self.within(self.recursion(banner), pulls))

    def chances_to(self, banner: BannerInput, pulls: int) -> list[float]:
        is_shared = bool(self.replaced) and set(self.replaced) <= vars(BudgetSteps).keys()
        forward = (_right_model(self.spec) if is_shared else self)._recursion_of(banner)
        forward.advance_while(lambda: forward.pulls < pulls and forward.is_open())
        chances = forward.chances[: max(pulls + 1, 1)]
        if is_shared:
            size = forward.states_by[len(chances) - 1] // SHARERS, len(chances)
            self._borrowed[repr(banner)] = max(size, self._borrowed.get(repr(banner), size))
        return chances

    def answer_copies_in(self, banner: Fields, pulls: int, copies: int) -> str:
        given = self.read(banner)
        self.require("pulls", pulls >= 0)
        self.require("copies", copies >= 0 and sum(map(bool, given.want.values())) == 1)
        chance = self.at_least(given, self.pulls_counted(pulls), self.copies_asked(given, copies))
        return text(Fraction(chance))

    def answer_plan_cdf(self, plan: Sequence[Mapping[str, Any]], pulls: int) -> str:
        stated = [entry.get("income", 0) for entry in plan]
        self.require("pulls", pulls >= 0)
        self.require("plan", min(stated, default=-1) >= 0)
        models = [self._under(self.entry_spec(plan, at)) for at in range(len(plan))]
        banners = [model.read(self.entry_banner(plan, at)) for at, model in enumerate(models)]
        arrivals = self.arrivals(self.in_hand_at_start(pulls), self.incomes(stated))
        left = {0: 1.0}
        for model, banner, arriving in zip(models, banners, arrivals, strict=True):
            chances = model.chances_to(banner, max(left, default=0) + arriving)
            left = self.after_banner(left, arriving, chances)
        return text(Fraction(math.fsum(left.values())))

    def answer_quantile(self, banner: Fields, q: str) -> int:
        forward, share = self.recursion(banner), self.q(q)
        if share == 1:
            return self.maximum(forward)
        forward.advance_while(lambda: not self.reaches(forward.cdf(forward.pulls), share))
        return bisect_right(
            range(forward.pulls + 1), False, key=lambda n: self.reaches(forward.cdf(n), share)
        )

    def answer_mean(self, banner: Fields) -> str:
        return text(self.moment(self.recursion(banner), 1))

    def answer_variance(self, banner: Fields) -> str:
        forward = self.recursion(banner)
        mean = float(self.moment(forward, 1))
        if sum(chance > 0 for chance in forward.chances) == 1:
            return "0"  # where the pulls are certain, the mean's rounding error is no spread
        return text(self.moment(forward, 2, about=mean))

    def answer_simulate(self, banner: Fields, trials: int) -> list[int]:
        """A sample with no noise: the model's quantiles, evenly spaced."""
        forward = self.recursion(banner)
        forward.advance_while(lambda: sum(forward.alive.values()) * 4 * trials > 1)
        cdf = list(accumulate(forward.chances))
        return [bisect_left(cdf, (k + 0.5) / trials) for k in range(trials)]

    def answer_success_rate(self, banner: Fields, pulls: int, trials: int) -> str:
        self.require("pulls", pulls >= 0)
        self.require("trials", trials > 0)
        return text(Fraction(round(self.within(self.recursion(banner), pulls) * trials), trials))

    def pull_draw(self, server_seed: str, client_seed: str, nonce: str, pull: int) -> int:
        return self.word(self.digest(server_seed, client_seed, nonce, pull), 0, 64) % 2**64

    def _draws(self, server_seed: str, client_seed: str, nonce: str) -> Iterator[int]:
        if len(self._drawn) > _MOST_ROUNDS_KEPT:
            self._drawn.clear()
        known = self._drawn.setdefault((server_seed, client_seed, nonce), array("Q"))

        def more() -> Iterator[int]:
            while True:
                known.append(self.pull_draw(server_seed, client_seed, nonce, len(known)))
                yield known[-1]

        return chain(known, more())

    def answer_trial(self, banner: Fields, server_seed: str, client_seed: str, nonce: str) -> int:
        return self._play(self.recursion(banner), self._draws(server_seed, client_seed, nonce))

    def _play(self, forward: DoubleRecursion, draws: Iterator[int]) -> int:
        state, bands, after_pull, is_done = 0, forward.bands, forward.after_pull, forward.is_done
        if is_done(state, forward.stage(0)):
            return 0
        for pulls, draw in zip(range(1, MAX_PULLS), draws, strict=False):
            limits, targets = bands(state)
            state = targets[bisect_right(limits, draw)]
            bonuses, stage = after_pull(pulls)
            for bonus in bonuses:
                limits, targets = bands(state, bonus)
                is_try = self.book.bonuses[bonus].chance is not None
                state = targets[bisect_right(limits, next(draws) if is_try else 0)]
            if is_done(state, stage):
                return pulls
        raise Garbage

    def sample_nonces(self, trials: int) -> range:
        first = self.spec.seeds.first_nonce
        return range(first, first + trials)

    def rank(self, trials: int, q: Fraction) -> int:
        return max(1, math.floor(trials * q))

    def answer_sample_quantiles(
        self, banner: Fields, server_seed: str, client_seed: str, trials: int, qs: list[str]
    ) -> list[int]:
        self.require("trials", trials > 0)
        ranks = [self.rank(trials, self.q(q)) for q in qs]
        forward, nonces = self.recursion(banner), map(str, self.sample_nonces(trials))
        sample = sorted(
            self._play(forward, self._draws(server_seed, client_seed, n)) for n in nonces
        )
        return [sample[rank - 1] for rank in ranks]


_right_model = lru_cache(maxsize=4)(GachaModel)
"""The model whose chains are shared by all those that have faults only in spending a budget."""
