"""The steps that every banner's model has: from a chain of states to each operation's answer."""

import math
from abc import ABC, abstractmethod
from bisect import bisect_left, bisect_right
from collections.abc import Hashable, Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import cache
from itertools import count, pairwise
from typing import Any, TypeVar

from oracle._faults.model import Garbage, Model, text
from oracle._games.gacha.model.walk import MAX_PULLS, PULL, Banner, Moves, State, Walk
from oracle._games.gacha.spec import GachaSpec

G = TypeVar("G", bound=GachaSpec)


class GachaModel(Model[G], ABC):
    def __init__(self, spec: G) -> None:
        super().__init__(spec)
        self._walks: dict[str, Walk] = {}
        self._draws = cache(self.pull_draw)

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
        if repr(banner) not in self._walks:
            self._walks[repr(banner)] = Walk(self, self.filled(banner))
        return self._walks[repr(banner)]

    def distribution(self, banner: Banner, pulls: int) -> list[float]:
        """The CDF from 0 to that many pulls, as a simulator with this model would sample it."""
        walk = self.walk(banner)
        walk.advance_while(lambda: len(walk.cdf) <= pulls and walk.is_open())
        known = [float(cdf) for cdf in walk.cdf[: pulls + 1]]
        return known + known[-1:] * (pulls + 1 - len(known))

    def within(self, walk: Walk, pulls: int) -> Decimal:
        walk.advance_while(lambda: len(walk.cdf) <= pulls and walk.is_open())
        return walk.cdf[min(pulls, len(walk.cdf) - 1)]

    def reaches(self, cdf: Decimal, q: Fraction) -> bool:
        return cdf >= q

    def maximum(self, walk: Walk) -> int:
        self.require("maximum", self.has_maximum(walk))
        walk.advance_while(lambda: True)
        return len(walk.cdf) - 1

    def q(self, q: str) -> Fraction:
        self.require("q", 0 < Fraction(q) <= 1)
        return Fraction(q)

    def moment(self, walk: Walk, power: int) -> Fraction:
        walk.advance_while(walk.is_open)
        steps = enumerate(pairwise(walk.cdf), 1)
        return Fraction(sum(pulls**power * (now - before) for pulls, (before, now) in steps))

    def answer_cdf(self, banner: Banner, pulls: int) -> str:
        self.require("pulls", pulls >= 0)
        return text(self.within(self.walk(banner), pulls))

    def answer_quantile(self, banner: Banner, q: str) -> int:
        walk, share = self.walk(banner), self.q(q)
        if share == 1:
            return self.maximum(walk)
        walk.advance_while(lambda: not self.reaches(walk.cdf[-1], share))
        return bisect_right(walk.cdf, False, key=lambda cdf: self.reaches(cdf, share))

    def answer_mean(self, banner: Banner) -> str:
        return text(self.moment(self.walk(banner), 1))

    def answer_variance(self, banner: Banner) -> str:
        walk = self.walk(banner)
        return text(self.moment(walk, 2) - self.moment(walk, 1) ** 2)

    def answer_simulate(self, banner: Banner, trials: int) -> list[int]:
        """A sample with no noise: the model's quantiles, evenly spaced."""
        walk = self.walk(banner)
        walk.advance_while(lambda: (1 - walk.cdf[-1]) * 4 * trials > 1)
        cdf = [float(each) for each in walk.cdf]
        return [bisect_left(cdf, (k + 0.5) / trials) for k in range(trials)]

    def answer_success_rate(self, banner: Banner, pulls: int, trials: int) -> str:
        self.require("pulls", pulls >= 0)
        self.require("trials", trials > 0)
        return text(Fraction(round(self.within(self.walk(banner), pulls) * trials), trials))

    def pull_draw(self, server_seed: str, client_seed: str, nonce: str, pull: int) -> int:
        return self.word(self.digest(server_seed, client_seed, nonce, pull), 0, 64) % 2**64

    def answer_trial(self, banner: Banner, server_seed: str, client_seed: str, nonce: str) -> int:
        walk, state, cursors = self.walk(banner), 0, count()
        for pulls in range(MAX_PULLS):
            if walk.is_done(state, walk.stage(pulls)):
                return pulls
            for event in (PULL, *walk.bonuses(pulls + 1)):
                limits, targets = walk.bands(state, event)
                is_drawn = event is PULL or self.takes_a_draw(event)
                draw = is_drawn and self._draws(server_seed, client_seed, nonce, next(cursors))
                state = targets[bisect_right(limits, draw)]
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
        nonces = map(str, self.sample_nonces(trials))
        sample = sorted(self.answer_trial(banner, server_seed, client_seed, n) for n in nonces)
        return [sample[rank - 1] for rank in ranks]
