"""The states that a player can be in between pulls, numbered as they are met."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, TypeAlias

from oracle._rules.gacha.one_pull import Counters, Missing, OnePull, less_one
from oracle._rules.gacha.work import spend

MAX_STATES = 100_000

State: TypeAlias = tuple[Missing, Counters]


class Moves(NamedTuple):
    """One pull's outcomes, in the order of their bands from 0."""

    weights: list[int]
    targets: list[int]
    denominator: int


class StateGraph:
    """A banner's Markov chain, built as far as it is asked for. State 0 is the start."""

    def __init__(self, pull: OnePull, start: Counters) -> None:
        self.pull = pull
        self.states: list[State] = []
        self._numbers: dict[State, int] = {}
        self._moves: dict[int, Moves] = {}
        self.number((pull.wanted, start))

    def number(self, state: State) -> int:
        number = self._numbers.setdefault(state, len(self.states))
        if number == len(self.states):
            self.states.append(state)
        return number

    def given(self, state: int, item: int | None, count: int = 1) -> int:
        """The state after a bonus."""
        missing, counters = self.states[state]
        for _ in range(count):
            missing = less_one(missing, item)
        return self.number((missing, counters))

    def moves(self, state: int) -> Moves:
        if state not in self._moves:
            self._moves[state] = self._moves_from(*self.states[state])
        return self._moves[state]

    def _moves_from(self, missing: Missing, counters: Counters) -> Moves:
        unit = self.pull.book.rare_unit
        rare, during = self.pull.begin(missing, counters)
        shares, denominator = self.pull.bands(missing, during) if rare else ([], 1)
        spend(6 + 2 * len(shares), "listing its states")
        outcomes = [(rare * weight, (less_one(missing, k), after)) for weight, k, after in shares]
        if rare < unit:
            outcomes.append(((unit - rare) * denominator, (missing, during)))
        weights: list[int] = []
        targets: list[int] = []
        for weight, state in outcomes:
            target = self.number(state)
            if targets and targets[-1] == target:
                weights[-1] += weight
            else:
                weights.append(weight)
                targets.append(target)
        return Moves(weights, targets, unit * denominator)


def reachable(starts: Iterable[int], following: Callable[[int], Iterable[int]]) -> Iterator[int]:
    """Each state once, the nearest first."""
    queue = list(starts)
    seen = set(queue)
    for state in queue:
        yield state
        for target in following(state):
            if target not in seen:
                seen.add(target)
                queue.append(target)
