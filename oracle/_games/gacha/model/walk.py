"""Carrying the chance of every state forward, pull by pull, in 38-digit decimals."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from decimal import Context, Decimal, localcontext
from fractions import Fraction
from functools import cache
from itertools import accumulate
from typing import Any, Protocol, TypeAlias

from oracle._faults.model import Garbage

Banner: TypeAlias = Mapping[str, Any]
State: TypeAlias = tuple[Any, ...]
Moves: TypeAlias = list[tuple[Fraction, State]]
"""(width, next state) for each stretch of u, from 0 up to 1."""

MAX_PULLS = 30_000
PULL = None
"""The event of a pull. Any other event is the position of a bonus."""
_NEGLIGIBLE = Decimal("1e-17")
_CONTEXT = Context(prec=38)
_ZERO = Decimal(0)


class Chain(Protocol):
    def start(self, banner: Banner) -> State: ...

    def moves(self, banner: Banner, state: State) -> Moves: ...

    def bonuses(self, banner: Banner, pulls: int) -> Sequence[int]: ...

    def bonus_moves(self, banner: Banner, state: State, bonus: int) -> Moves: ...

    def stage(self, banner: Banner, pulls: int) -> Hashable: ...

    def is_done(self, banner: Banner, state: State, stage: Any) -> bool: ...


class Walk:
    """One banner's chain, followed only as far as the questions need. States go by number."""

    def __init__(self, chain: Chain, banner: Banner) -> None:
        self._chain, self.banner = chain, banner
        self._states = [chain.start(banner)]
        self._numbers = {self._states[0]: 0}
        self._moves = cache(self._numbered_moves)
        self.bands = cache(self._bands)
        self.bonuses = cache(lambda pulls: chain.bonuses(banner, pulls))
        self.stage = cache(lambda pulls: chain.stage(banner, pulls))
        self.is_done = cache(lambda state, stage: chain.is_done(banner, self._states[state], stage))
        self._weights: dict[int | None, dict[int, list[tuple[Decimal, int]]]] = defaultdict(dict)
        self._judged: dict[Hashable, tuple[set[int], set[int]]] = defaultdict(
            lambda: (set(), set())
        )
        self.alive = {0: Decimal(1)}
        self.cdf = [self._finish(0)]

    def _numbered_moves(self, state: int, event: int | None) -> list[tuple[Fraction, int]]:
        chain, here = self._chain, self._states[state]
        if event is PULL:
            moves = chain.moves(self.banner, here)
        else:
            moves = chain.bonus_moves(self.banner, here, event)
        for width, target in moves:
            if width and target not in self._numbers:
                self._numbers[target] = len(self._states)
                self._states.append(target)
        return [(width, self._numbers[target]) for width, target in moves if width]

    def _bands(self, state: int, event: int | None) -> tuple[list[int], list[int]]:
        widths, targets = zip(*self._moves(state, event), strict=True)
        bounds = map(Fraction.as_integer_ratio, accumulate(widths))
        return [-(-share * 2**64 // whole) for share, whole in bounds], list(targets)

    def advance_while(self, wanted: Callable[[], bool]) -> None:
        with localcontext(_CONTEXT):
            while self.alive and wanted():
                pulls = len(self.cdf)
                if pulls > MAX_PULLS:
                    raise Garbage
                for event in (PULL, *self.bonuses(pulls)):
                    self._move(event)
                self.cdf.append(self.cdf[-1] + self._finish(pulls))

    def _move(self, event: int | None) -> None:
        weights = self._weights[event]
        for state in self.alive.keys() - weights.keys():
            moves = self._moves(state, event)
            weights[state] = [(Decimal(w.numerator) / w.denominator, to) for w, to in moves]
        after: dict[int, Decimal] = {}
        for state, mass in self.alive.items():
            for weight, target in weights[state]:
                after[target] = after[target] + mass * weight if target in after else mass * weight
        self.alive = after

    def _finish(self, pulls: int) -> Decimal:
        stage = self.stage(pulls)
        judged, done = self._judged[stage]
        new = self.alive.keys() - judged
        judged |= new
        done.update(state for state in new if self.is_done(state, stage))
        return sum(map(self.alive.pop, sorted(done.intersection(self.alive))), _ZERO)

    def is_open(self) -> bool:
        return 1 - self.cdf[-1] > _NEGLIGIBLE
