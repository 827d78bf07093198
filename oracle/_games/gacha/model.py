"""Gacha, pull by pull: the chance of every state is carried forward in 40-digit decimals."""

import math
from abc import ABC, abstractmethod
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Mapping
from decimal import Decimal, localcontext
from fractions import Fraction
from functools import cache, partial
from itertools import count
from typing import Any, TypeAlias, TypeVar

from oracle._faults.model import Garbage, Model, text
from oracle._games.gacha.rules import Band, ExchangeSpec, GachaSpec, PitySpec

G = TypeVar("G", bound=GachaSpec)
Banner: TypeAlias = Mapping[str, Any]
State: TypeAlias = tuple[Any, ...]
Moves: TypeAlias = list[tuple[Fraction, State]]
"""(width, next state) for each stretch of u, from 0 up to 1."""

_NEGLIGIBLE = Decimal("1e-20")
_MAX_PULLS = 30_000


class Walk:
    """One banner's chain, followed only as far as the questions need."""

    def __init__(self, model: "GachaModel[Any]", banner: Banner) -> None:
        self.start = model.start(banner)
        self.is_done = partial(model.is_done, banner)
        self.has_maximum = model.has_maximum(banner)
        self.moves = cache(lambda state: [m for m in model.moves(banner, state) if m[0]])
        self.weights = cache(lambda state: [(Decimal(text(w)), to) for w, to in self.moves(state)])
        self.limits = cache(self._limits)
        self.alive = {self.start: Decimal(1)}
        self.cdf = [Decimal(0)]

    def _limits(self, state: State) -> list[int]:
        widths = [width for width, _ in self.moves(state)]
        return [math.ceil(sum(widths[: k + 1]) * 2**64) for k in range(len(widths))]

    def advance_while(self, wanted: Callable[[], bool]) -> None:
        with localcontext() as context:
            context.prec = 40
            while self.alive and wanted():
                if len(self.cdf) > _MAX_PULLS:
                    raise Garbage
                after: dict[State, Decimal] = defaultdict(Decimal)
                for state, mass in self.alive.items():
                    for weight, target in self.weights(state):
                        after[target] += mass * weight
                done = [state for state in after if self.is_done(state, len(self.cdf))]
                self.cdf.append(self.cdf[-1] + sum(map(after.pop, done)))
                self.alive = after

    def is_open(self) -> bool:
        return 1 - self.cdf[-1] > _NEGLIGIBLE


class GachaModel(Model[G], ABC):
    def __init__(self, spec: G) -> None:
        super().__init__(spec)
        self._walks: dict[str, Walk] = {}
        self._draws = cache(self.pull_draw)

    @abstractmethod
    def start(self, banner: Banner) -> State: ...

    @abstractmethod
    def moves(self, banner: Banner, state: State) -> Moves: ...

    @abstractmethod
    def is_done(self, banner: Banner, state: State, pulls: int) -> bool: ...

    @abstractmethod
    def has_maximum(self, banner: Banner) -> bool: ...

    def stretches(self, hit: tuple[Fraction, State], miss: tuple[Fraction, State]) -> Moves:
        return [hit, miss]

    def walk(self, banner: Banner) -> Walk:
        if repr(banner) not in self._walks:
            self._walks[repr(banner)] = Walk(self, banner)
        return self._walks[repr(banner)]

    def within(self, walk: Walk, pulls: int) -> Decimal:
        walk.advance_while(lambda: len(walk.cdf) <= pulls and walk.is_open())
        return walk.cdf[min(pulls, len(walk.cdf) - 1)]

    def reaches(self, cdf: Decimal, q: Fraction) -> bool:
        return cdf >= q

    def maximum(self, walk: Walk) -> int:
        self.require("maximum", walk.has_maximum)
        walk.advance_while(lambda: True)
        return len(walk.cdf) - 1

    def q(self, q: str) -> Fraction:
        self.require("q", 0 < Fraction(q) <= 1)
        return Fraction(q)

    def moment(self, walk: Walk, power: int) -> Fraction:
        walk.advance_while(walk.is_open)
        steps = zip(count(1), walk.cdf, walk.cdf[1:])
        return Fraction(sum(pulls**power * (now - before) for pulls, before, now in steps))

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

    def pull_draw(self, server_seed: str, client_seed: str, nonce: str, pull: int) -> int:
        return self.word(self.digest(server_seed, client_seed, nonce, pull), 0, 64) % 2**64

    def answer_trial(self, banner: Banner, server_seed: str, client_seed: str, nonce: str) -> int:
        walk = self.walk(banner)
        state = walk.start
        for pull in range(_MAX_PULLS):
            draw = self._draws(server_seed, client_seed, nonce, pull)
            state = walk.moves(state)[bisect_right(walk.limits(state), draw)][1]
            if walk.is_done(state, pull + 1):
                return pull + 1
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


class ExchangeModel(GachaModel[ExchangeSpec]):
    """A state is how many of each kind of item are missing."""

    def start(self, banner: Banner) -> State:
        missing = tuple(banner[item] for item in self.spec.items)
        self.require("banner", min(missing) >= 0 and banner["exchange"] > 0)
        self.require("banner", banner["player"] in self.spec.players)
        return missing

    def player(self, banner: Banner) -> str:
        return str(banner["player"])

    def bands(self, banner: Banner, missing: Mapping[str, int]) -> Mapping[str, Band]:
        player = self.spec.players[self.player(banner)]
        later = (bands for item, bands in player.once_complete.items() if not missing[item])
        return next(later, player.bands)

    def progress(self, band: Band, missing: int, wanted: int) -> Fraction:
        return band.rate * band.featured * (Fraction(missing, wanted) if band.duplicates else 1)

    def moves(self, banner: Banner, state: State) -> Moves:
        missing = dict(zip(self.spec.items, state, strict=True))
        moves: Moves = []
        for item, band in self.bands(banner, missing).items():
            hit = self.progress(band, missing[item], banner[item]) if missing[item] else Fraction(0)
            after = tuple(left - (name == item) for name, left in missing.items())
            moves += self.stretches((hit, after), (band.rate - hit, state))
        return [*moves, (Fraction(1) - sum(width for width, _ in moves), state)]

    def exchanges(self, banner: Banner, pulls: int) -> int:
        return int(pulls // banner["exchange"])

    def is_done(self, banner: Banner, state: State, pulls: int) -> bool:
        return bool(sum(state) <= self.exchanges(banner, pulls))

    def has_maximum(self, banner: Banner) -> bool:
        return True


class PityModel(GachaModel[PitySpec]):
    """A state is (copies missing, pulls since the last rare item, guaranteed)."""

    def start(self, banner: Banner) -> State:
        self.require("banner", banner["copies"] > 0)
        self.require("pity", 0 <= banner["pity"] < self.spec.certain)
        self.require("guaranteed", self.spec.guarantee or not banner["guaranteed"])
        return banner["copies"], banner["pity"], banner["guaranteed"]

    def raised_pulls(self, pull: int) -> int:
        return max(0, pull - self.spec.first_raised + 1)

    def certain(self) -> int:
        return self.spec.certain

    def wanted(self, pull: int, guaranteed: bool) -> Fraction:
        return Fraction(1) if guaranteed else self.spec.wanted

    def after_hit(self, banner: Banner, state: State) -> State:
        return state[0] - 1, 0, False

    def after_miss(self, state: State) -> State:
        return state[0], 0, self.spec.guarantee

    def moves(self, banner: Banner, state: State) -> Moves:
        copies, pull, guaranteed = state[0], state[1] + 1, state[2]
        raised = self.spec.base + self.spec.step * self.raised_pulls(pull)
        rare = Fraction(1) if pull >= self.certain() else min(raised, Fraction(1))
        hit = rare * self.wanted(pull, guaranteed)
        rares = self.stretches(
            (hit, self.after_hit(banner, state)), (rare - hit, self.after_miss(state))
        )
        return [*rares, (1 - rare, (copies, pull, guaranteed))]

    def is_done(self, banner: Banner, state: State, pulls: int) -> bool:
        return bool(state[0] == 0)

    def has_maximum(self, banner: Banner) -> bool:
        sure = banner["guaranteed"] and banner["copies"] == 1
        return bool(self.spec.guarantee or self.spec.wanted == 1 or sure)


def model_class(spec: GachaSpec) -> type[GachaModel[Any]]:
    return ExchangeModel if isinstance(spec, ExchangeSpec) else PityModel
