"""The steps that every banner's model has: from a chain of states to each operation's answer."""

import math
from abc import ABC, abstractmethod
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Hashable, Iterable, Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, chain
from typing import Any, TypeVar

from oracle._families.gacha.model.walk import MAX_PULLS, Banner, Moves, State, Walk
from oracle._faults.model import Garbage, Model, text
from oracle._rules.gacha.spec import GachaSpec
from oracle._rules.source.scheme import Seeds

G = TypeVar("G", bound=GachaSpec)

_DRAW_STEPS = [*(name for name in vars(Model) if not name.startswith("_")), "pull_draw"]
_MOST_ROUNDS_KEPT = 5_000


@lru_cache(maxsize=4)
def _usual_draws(_: Seeds) -> "dict[tuple[str, ...], array[int]]":
    """Hashing is most of a sample's cost, so the models that hash alike share their draws."""
    return {}


class GachaModel(Model[G], ABC):
    def __init__(self, spec: G) -> None:
        super().__init__(spec)
        self._walks: dict[str, Walk] = {}
        own = type(self)
        is_usual = all(getattr(own, step) is getattr(GachaModel, step) for step in _DRAW_STEPS)
        self._drawn = _usual_draws(spec.seeds) if is_usual else {}

    @abstractmethod
    def defaults(self) -> Banner: ...

    @abstractmethod
    def start(self, banner: Banner) -> State: ...

    @abstractmethod
    def moves(self, banner: Banner, state: State) -> Moves: ...

    @abstractmethod
    def is_done(self, banner: Banner, state: State, stage: Any) -> bool: ...

    @abstractmethod
    def has_maximum(self, walk: Walk) -> bool: ...

    def stage(self, banner: Banner, pulls: int) -> Hashable:
        """All that `is_done` needs to know of the pulls made."""
        return None

    def bonuses(self, banner: Banner, pulls: int) -> Sequence[int]:
        """The positions of those that come after this pull, once for each try."""
        return ()

    def bonus_moves(self, banner: Banner, state: State, bonus: int) -> Moves:
        return [(Fraction(1), state)]

    def takes_a_draw(self, bonus: int) -> bool:
        return False

    def filled(self, banner: Banner) -> Banner:
        return {**self.defaults(), **banner}

    def stretches(self, bands: Iterable[tuple[Fraction, State]]) -> Moves:
        """The order in which a band's outcomes take their draws."""
        return list(bands)

    def walk(self, banner: Banner) -> Walk:
        key = repr(whole := self.filled(banner))
        if key not in self._walks:
            self._walks[key] = Walk(self, whole)
        return self._walks[key]

    def within(self, walk: Walk, pulls: int) -> Decimal:
        walk.advance_while(lambda: walk.pulls < pulls and walk.is_open())
        return walk.cdf(pulls)

    def reaches(self, cdf: Decimal, q: Fraction) -> bool:
        return cdf >= q

    def maximum(self, walk: Walk) -> int:
        self.require("maximum", self.has_maximum(walk))
        walk.advance_while(lambda: True)
        return walk.pulls

    def q(self, q: str) -> Fraction:
        self.require("q", 0 < Fraction(q) <= 1)
        return Fraction(q)

    def moment(self, walk: Walk, power: int, about: float = 0) -> Fraction:
        walk.advance_while(walk.is_open)
        return Fraction(math.fsum((n - about) ** power * p for n, p in enumerate(walk.chances)))

    def answer_cdf(self, banner: Banner, pulls: int) -> str:
        self.require("pulls", pulls >= 0)
        return text(self.within(self.walk(banner), pulls))

    def answer_quantile(self, banner: Banner, q: str) -> int:
        walk, share = self.walk(banner), self.q(q)
        if share == 1:
            return self.maximum(walk)
        walk.advance_while(lambda: not self.reaches(walk.cdf(walk.pulls), share))
        return bisect_right(
            range(walk.pulls + 1), False, key=lambda n: self.reaches(walk.cdf(n), share)
        )

    def answer_mean(self, banner: Banner) -> str:
        return text(self.moment(self.walk(banner), 1))

    def answer_variance(self, banner: Banner) -> str:
        walk = self.walk(banner)
        return text(self.moment(walk, 2, about=float(self.moment(walk, 1))))

    def answer_simulate(self, banner: Banner, trials: int) -> list[int]:
        """A sample with no noise: the model's quantiles, evenly spaced."""
        walk = self.walk(banner)
        walk.advance_while(lambda: sum(walk.alive.values()) * 4 * trials > 1)
        cdf = list(accumulate(walk.chances))
        return [bisect_left(cdf, (k + 0.5) / trials) for k in range(trials)]

    def answer_success_rate(self, banner: Banner, pulls: int, trials: int) -> str:
        self.require("pulls", pulls >= 0)
        self.require("trials", trials > 0)
        return text(Fraction(round(self.within(self.walk(banner), pulls) * trials), trials))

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

    def answer_trial(self, banner: Banner, server_seed: str, client_seed: str, nonce: str) -> int:
        return self._play(self.walk(banner), self._draws(server_seed, client_seed, nonce))

    def _play(self, walk: Walk, draws: Iterator[int]) -> int:
        state, bands, after_pull, is_done = 0, walk.bands, walk.after_pull, walk.is_done
        if is_done(state, walk.stage(0)):
            return 0
        for pulls, draw in zip(range(1, MAX_PULLS), draws, strict=False):
            limits, targets = bands(state)
            state = targets[bisect_right(limits, draw)]
            bonuses, stage = after_pull(pulls)
            for bonus in bonuses:
                limits, targets = bands(state, bonus)
                state = targets[
                    bisect_right(limits, next(draws) if self.takes_a_draw(bonus) else 0)
                ]
            if is_done(state, stage):
                return pulls
        raise Garbage

    def sample_nonces(self, trials: int) -> range:
        return range(trials)

    def rank(self, trials: int, q: Fraction) -> int:
        return max(1, math.floor(trials * q))

    def answer_sample_quantiles(
        self, banner: Banner, server_seed: str, client_seed: str, trials: int, qs: list[str]
    ) -> list[int]:
        self.require("trials", trials > 0)
        ranks = [self.rank(trials, self.q(q)) for q in qs]
        walk, nonces = self.walk(banner), map(str, self.sample_nonces(trials))
        sample = sorted(self._play(walk, self._draws(server_seed, client_seed, n)) for n in nonces)
        return [sample[rank - 1] for rank in ranks]
