"""One player, who follows a banner draw by draw."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate, islice, takewhile
from typing import NamedTuple, TypeVar

from oracle._rules.gacha.banner import Banner
from oracle._rules.gacha.bonuses import Held
from oracle._rules.gacha.graph import StateGraph, reachable
from oracle._rules.gacha.one_pull import Missing
from oracle._rules.gacha.solving.forward import receive
from oracle._rules.gacha.solving.support import ENDLESS

DRAWS = 2**64
_MAX_TABLE_STATES = 500_000

K = TypeVar("K")
V = TypeVar("V")


class TransitionTable(NamedTuple):
    """A banner as tables, for the fast path.

    A draw below `limits[state][k]`, and no earlier limit, leads to `targets[state][k]`. The player
    starts in state 0, and is done once the pulls made reach `done_from[state]`.
    """

    limits: Sequence[Sequence[int]]
    targets: Sequence[Sequence[int]]
    done_from: Sequence[int]


class _Lazy(dict[K, V]):
    """A mapping that computes each value once. It is quicker than a cached function."""

    def __init__(self, compute: Callable[[K], V]) -> None:
        self._compute = compute

    def __missing__(self, key: K) -> V:
        self[key] = value = self._compute(key)
        return value


class SeededPlayer:
    """A player of one banner, whose luck is a stream of 64-bit draws."""

    def __init__(self, banner: Banner) -> None:
        self._banner, self._bonuses = banner, banner.bonuses
        # The fast path lists more states than play meets, which must not cheapen later questions.
        self._graph = StateGraph(banner.graph.pull, banner.start)
        self.bands = _Lazy(self._bands)
        """For each state, the limits of its bands of draws, and the states that they lead to."""
        self._empty_bands: dict[int, tuple[int, int]] = {}
        self._next_bonus = _Lazy(self._bonuses.next_after)
        self._is_done = _Lazy(self._covers)

    def _covers(self, holding: tuple[int, Held]) -> bool:
        return self._bonuses.covers(self._graph.states[holding[0]][0], holding[1])

    def _bands(self, state: int) -> tuple[list[int], list[int]]:
        weights, targets, denominator = self._graph.moves(state)
        # draw ÷ 2**64 is below a bound exactly when the draw is below its ceiling.
        limits = [-(-bound * DRAWS // denominator) for bound in accumulate(weights)]
        kept = [k for k, limit in enumerate(limits) if not k or limit > limits[k - 1]]
        return [limits[k] for k in kept], [targets[k] for k in kept]

    def play(self, draws: Iterator[int]) -> int:
        """The pulls needed. Each takes the next draw, and so does each free try after it."""
        state, held, pulls, empty_bands = 0, self._bonuses.held_at_start, 0, self._empty_bands
        while not self._is_done[state, held]:
            bonus_at, due = self._next_bonus[pulls]
            for pulls, draw in zip(range(pulls + 1, bonus_at + 1), draws, strict=False):  # noqa: B020
                lowest, after = empty_bands.get(state) or self._empty_band(state)
                if draw >= lowest:
                    state = after
                    continue
                limits, targets = self.bands[state]
                state = targets[bisect_right(limits, draw)]
                if self._is_done[state, held]:
                    return self._banner.in_batches(pulls)
            for bonus in due:
                won = self._won(bonus, draws)
                state, held = receive(self._graph, self._bonuses, state, held, bonus, won)
        return self._banner.in_batches(pulls)

    def _empty_band(self, state: int) -> tuple[int, int]:
        """The lowest draw of the last band, if that brings no item, and the state after it.

        Most draws fall there, and then need no search or check.
        """
        (limits, targets), states = self.bands[state], self._graph.states
        is_empty = states[targets[-1]][0] == states[state][0]
        self._empty_bands[state] = ([0, *limits][-2] if is_empty else DRAWS), targets[-1]
        return self._empty_bands[state]

    def _won(self, position: int, draws: Iterator[int]) -> int:
        bonus = self._bonuses.listed[position]
        if bonus.chance is None:
            return 1
        share, whole = bonus.chance.as_integer_ratio()
        return sum(draw * whole < share * DRAWS for draw in islice(draws, bonus.tries))

    def why_no_table(self) -> str | None:
        if any(bonus.chance for bonus in self._bonuses.listed) or self._banner.bonuses_change_rules:
            return "the fast path needs one draw to decide a pull, and no bonus to change a chance"
        if len(self._states) > _MAX_TABLE_STATES:
            return f"the fast path takes at most {_MAX_TABLE_STATES:,} states"
        return None

    def _row(self, state: int) -> tuple[list[int], list[int]]:
        is_complete = self._bonuses.is_complete(self._graph.states[state][0])
        return ([DRAWS], [state]) if is_complete else self.bands[state]

    @cached_property
    def _states(self) -> list[int]:
        return list(islice(reachable([0], lambda s: self._row(s)[1]), _MAX_TABLE_STATES + 1))

    def table(self) -> TransitionTable:
        """The whole banner as tables, in which the bonuses decide only the time to stop."""
        numbers, done_from = {s: k for k, s in enumerate(self._states)}, _Lazy(self._done_from)
        return TransitionTable(
            [self._row(state)[0] for state in numbers],
            [[numbers[target] for target in self._row(state)[1]] for state in numbers],
            [done_from[self._graph.states[state][0]] for state in numbers],
        )

    def _done_from(self, missing: Missing) -> int:
        bonuses, held = self._bonuses, self._bonuses.held_at_start
        for pulls, due in (
            (0, []),
            *takewhile(lambda g: g[0] <= bonuses.settled, bonuses.schedule()),
        ):
            for bonus in due:
                held = bonuses.add(held, bonus, 1)
            if bonuses.covers(missing, held):
                return pulls
        return ENDLESS
