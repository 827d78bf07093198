"""The forward recursion over the second model's chain, in doubles, as calculators do it."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from decimal import Decimal
from fractions import Fraction
from functools import cache
from itertools import accumulate
from operator import mul

from oracle._families.gacha.second_model.chain import BannerChain
from oracle._families.gacha.second_model.states import BannerInput, ChainState, Stage
from oracle._faults.second_model import Garbage

MAX_PULLS = 30_000
PULL = None
"""The event of a pull. Any other event is the position of a bonus."""
_NEGLIGIBLE = 1e-16
_DIGITS = 13
"""The digits of a CDF. Rounding to them restores the short decimals at which quantiles tie."""


class DoubleRecursion:
    """One banner's chain, followed as far as the questions need. States and stages have numbers."""

    def __init__(self, chain: BannerChain, banner: BannerInput) -> None:
        self._chain, self.banner = chain, banner
        self._states = [chain.start(banner)]
        self._numbers = {self._states[0]: 0}
        self._moves = cache(self._numbered_moves)
        self.bands = cache(self._bands)
        self.bonuses = cache(lambda pulls: chain.bonuses(banner, pulls))
        self._stages: list[Stage] = []
        self.stage = cache(self._stage_number)
        self.after_pull = cache(lambda pulls: (self.bonuses(pulls), self.stage(pulls)))
        self.is_done = cache(
            lambda state, stage: chain.is_done(banner, self._states[state], self._stages[stage])
        )
        self._weights: dict[int | None, dict[int, list[tuple[float, int]]]] = defaultdict(dict)
        self._steady: _SteadyPull | None = None
        self._last: list[int] = []
        self._judged: dict[int, tuple[set[int], set[int]]] = defaultdict(lambda: (set(), set()))
        self.alive = {0: 1.0}
        self.chances = [self._finish(0)]
        """The chance of finishing on each pull."""
        self._sums = [*self.chances]
        self.states_by = [1]
        """How many states had been met by each pull."""

    def _numbered_moves(self, state: int, event: int | None) -> list[tuple[Fraction, int]]:
        chain, here = self._chain, self._states[state]
        if event is PULL:
            moves = chain.branches(self.banner, here)
        else:
            moves = chain.bonus_branches(self.banner, here, event)
        return [(width, self._number(target)) for width, target in moves if width]

    def _number(self, state: ChainState) -> int:
        number = self._numbers.setdefault(state, len(self._states))
        if number == len(self._states):
            self._states.append(state)
        return number

    def _stage_number(self, pulls: int) -> int:
        stage = self._chain.stage(self.banner, pulls)
        if stage not in self._stages:
            self._stages.append(stage)
        return self._stages.index(stage)

    def _bands(self, state: int, event: int | None = PULL) -> tuple[list[int], list[int]]:
        widths, targets = zip(*self._moves(state, event), strict=True)
        bounds = map(Fraction.as_integer_ratio, accumulate(widths))
        return [-(-share * 2**64 // whole) for share, whole in bounds], list(targets)

    @property
    def pulls(self) -> int:
        return len(self.chances) - 1

    @property
    def states_met(self) -> int:
        return len(self._states)

    def cdf(self, pulls: int) -> Decimal:
        return Decimal(f"{self._sums[min(pulls, self.pulls)]:.{_DIGITS}g}")

    def advance_to(self, pulls: int) -> None:
        self.advance_while(lambda: self.pulls < pulls)

    def advance_while(self, goes_on: Callable[[], bool]) -> None:
        while self.alive and goes_on():
            pulls = self.pulls + 1
            if pulls > MAX_PULLS:
                raise Garbage
            self._pull()
            for event in self.bonuses(pulls):
                self._move(event)
            self.chances.append(self._finish(pulls))
            self.states_by.append(self.states_met)
            self._sums.append(self._sums[-1] + self.chances[-1])

    def _pull(self) -> None:
        live = list(self.alive)
        if self._steady and self._steady.live == live:
            self.alive = self._steady.step(list(self.alive.values()))
        elif self._last == live:
            self._steady = _SteadyPull(live, self._weights[PULL])
            self.alive = self._steady.step([self.alive[state] for state in self._steady.live])
        else:
            self._last = live
            self._move(PULL)

    def _move(self, event: int | None) -> None:
        weights = self._weights[event]
        for state in self.alive.keys() - weights.keys():
            weights[state] = [
                (width.numerator / width.denominator, to) for width, to in self._moves(state, event)
            ]
        after: dict[int, float] = {}
        for state, mass in self.alive.items():
            for weight, target in weights[state]:
                after[target] = after.get(target, 0.0) + mass * weight
        self.alive = after

    def _finish(self, pulls: int) -> float:
        stage = self.stage(pulls)
        judged, done = self._judged[stage]
        if not judged.issuperset(self.alive):
            done.update(s for s in self.alive.keys() - judged if self.is_done(s, stage))
            judged.update(self.alive)
        return sum(map(self.alive.pop, sorted(self.alive.keys() & done)), 0.0)

    def is_open(self) -> bool:
        return self._sums[-1] < 0.999 or sum(self.alive.values()) > _NEGLIGIBLE


class _SteadyPull:
    """A pull from the same live states as the last, without a loop over each of their moves."""

    def __init__(self, live: list[int], weights: Mapping[int, list[tuple[float, int]]]) -> None:
        sources: dict[int, list[tuple[float, int]]] = defaultdict(list)
        for state in live:
            for weight, target in weights[state]:
                sources[target].append((weight, state))
        # The states with one source come first, in the step's result and so in the next step.
        self._targets = sorted(sources, key=lambda target: len(sources[target]) > 1)
        order = {target: k for k, target in enumerate(self._targets)}
        self.live = sorted(live, key=lambda state: order.get(state, -1))
        place = {state: k for k, state in enumerate(self.live)}
        ways = [[(weight, place[state]) for weight, state in sources[to]] for to in self._targets]
        singles = [way[0] for way in ways if len(way) == 1]
        groups = [singles, *(way for way in ways if len(way) > 1)]
        self._groups = [([weight for weight, _ in g], [k for _, k in g]) for g in groups]

    def step(self, masses: list[float]) -> dict[int, float]:
        singles, *others = (map(mul, w, map(masses.__getitem__, at)) for w, at in self._groups)
        return dict(zip(self._targets, [*singles, *map(sum, others)], strict=True))
