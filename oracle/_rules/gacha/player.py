"""One player, who follows a banner draw by draw."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate, islice, takewhile
from typing import NamedTuple, TypeVar

from oracle._rules.gacha.banner import Banner
from oracle._rules.gacha.gifts import Purse
from oracle._rules.gacha.graph import reachable
from oracle._rules.gacha.pulls import Missing
from oracle._rules.gacha.solving.runs import ENDLESS
from oracle._rules.gacha.solving.walk import receive

DRAWS = 2**64
_MAX_MACHINE_STATES = 500_000

K = TypeVar("K")
V = TypeVar("V")


class Machine(NamedTuple):
    """A draw below `limits[state][k]`, and no earlier limit, leads to `targets[state][k]`.

    The player starts in state 0, and is done once the pulls made reach `done_from[state]`.
    """

    limits: Sequence[Sequence[int]]
    targets: Sequence[Sequence[int]]
    done_from: Sequence[int]


class _Lazy(dict[K, V]):
    """Quicker to look up than a cached function."""

    def __init__(self, compute: Callable[[K], V]) -> None:
        self._compute = compute

    def __missing__(self, key: K) -> V:
        self[key] = value = self._compute(key)
        return value


class Player:
    def __init__(self, banner: Banner) -> None:
        self._banner, self._graph, self._gifts = banner, banner.graph, banner.gifts
        self.bands = _Lazy(self._bands)
        """For each state, the limits of its bands of draws, and the states that they lead to."""
        self._quiet: dict[int, tuple[int, int]] = {}
        self._next_gift = _Lazy(self._gifts.next_after)
        self._is_done = _Lazy(self._covers)

    def _covers(self, holding: tuple[int, Purse]) -> bool:
        return self._gifts.covers(self._graph.states[holding[0]][0], holding[1])

    def _bands(self, state: int) -> tuple[list[int], list[int]]:
        weights, targets, denominator = self._graph.moves(state)
        # draw ÷ 2**64 is below a bound exactly when the draw is below its ceiling.
        limits = [-(-bound * DRAWS // denominator) for bound in accumulate(weights)]
        kept = [k for k, limit in enumerate(limits) if not k or limit > limits[k - 1]]
        return [limits[k] for k in kept], [targets[k] for k in kept]

    def play(self, draws: Iterator[int]) -> int:
        """Each pull takes the next draw, and so does each free try after it."""
        state, purse, pulls, quiet = 0, self._gifts.opening, 0, self._quiet
        while not self._is_done[state, purse]:
            gift_at, due = self._next_gift[pulls]
            for pulls, draw in zip(range(pulls + 1, gift_at + 1), draws, strict=False):  # noqa: B020
                lowest, after = quiet.get(state) or self._quiet_band(state)
                if draw >= lowest:
                    state = after
                    continue
                limits, targets = self.bands[state]
                state = targets[bisect_right(limits, draw)]
                if self._is_done[state, purse]:
                    return self._banner.in_batches(pulls)
            for bonus in due:
                won = self._won(bonus, draws)
                state, purse = receive(self._graph, self._gifts, state, purse, bonus, won)
        return self._banner.in_batches(pulls)

    def _quiet_band(self, state: int) -> tuple[int, int]:
        """Most draws fall in the last band. If that brings no item, it needs no search or check."""
        (limits, targets), states = self.bands[state], self._graph.states
        is_quiet = states[targets[-1]][0] == states[state][0]
        self._quiet[state] = [0, *limits][-2] if is_quiet else DRAWS, targets[-1]
        return self._quiet[state]

    def _won(self, position: int, draws: Iterator[int]) -> int:
        bonus = self._gifts.bonuses[position]
        if bonus.chance is None:
            return 1
        share, whole = bonus.chance.as_integer_ratio()
        return sum(draw * whole < share * DRAWS for draw in islice(draws, bonus.tries))

    def why_no_machine(self) -> str | None:
        if any(bonus.chance for bonus in self._gifts.bonuses) or self._banner.gifts_change_rules:
            return "the fast path needs one draw to decide a pull, and no gift to change a chance"
        if len(self._states) > _MAX_MACHINE_STATES:
            return f"the fast path takes at most {_MAX_MACHINE_STATES:,} states"
        return None

    def _row(self, state: int) -> tuple[list[int], list[int]]:
        return self.bands[state] if any(self._graph.states[state][0]) else ([DRAWS], [state])

    @cached_property
    def _states(self) -> list[int]:
        return list(islice(reachable([0], lambda s: self._row(s)[1]), _MAX_MACHINE_STATES + 1))

    def machine(self) -> Machine:
        """The whole banner as tables, in which the bonuses decide only the time to stop."""
        numbers, done_from = {s: k for k, s in enumerate(self._states)}, _Lazy(self._done_from)
        return Machine(
            [self._row(state)[0] for state in numbers],
            [[numbers[target] for target in self._row(state)[1]] for state in numbers],
            [done_from[self._graph.states[state][0]] for state in numbers],
        )

    def _done_from(self, missing: Missing) -> int:
        gifts, purse = self._gifts, self._gifts.opening
        for pulls, due in ((0, []), *takewhile(lambda g: g[0] <= gifts.settled, gifts.schedule())):
            for bonus in due:
                purse = gifts.add(purse, bonus, 1)
            if gifts.covers(missing, purse):
                return pulls
        return ENDLESS
