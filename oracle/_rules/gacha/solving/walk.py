"""Carrying the chance of every state forward, one pull at a time."""

from collections import defaultdict
from itertools import accumulate
from math import lcm
from typing import TypeAlias

from oracle._rules.gacha.gifts import Gifts, Purse
from oracle._rules.gacha.graph import Graph
from oracle._rules.gacha.solving.bounds import Bounds, TooLarge

MAX_WORK = 20_000_000
"""States × pulls, which is some twenty seconds."""
_PULL_COST = 30
_BITS_A_STEP = 1_500
"""A number of this size doubles what a state costs."""

Masses: TypeAlias = dict[int, int]


class Walk:
    """It is exact until its scale passes 2**bits, and from there on it rounds down.

    A state stays listed while it can occur at all, even when its mass has been rounded to 0.
    """

    def __init__(self, graph: Graph, gifts: Gifts, bits: int, most_work: int = MAX_WORK) -> None:
        self._graph, self._gifts, self._bits, self._work_left = graph, gifts, bits, most_work
        self._next_gift = gifts.next_after(0)
        self._denominator = self._scale = 1
        self._lost = 0
        self._rows: dict[Purse, dict[int, list[tuple[int, int]]]] = {}
        self._can_finish: dict[Purse, set[int]] = defaultdict(set)
        is_done = self.is_done(0, gifts.opening)
        self.alive: dict[Purse, Masses] = {} if is_done else {gifts.opening: {0: 1}}
        self.possible = [0] * is_done
        """The numbers of pulls so far at which a player can finish."""
        self._left = [(int(not is_done), 1)]

    @property
    def pulls(self) -> int:
        return len(self._left) - 1

    def is_done(self, state: int, purse: Purse) -> bool:
        return self._gifts.covers(self._graph.states[state][0], purse)

    def go_to(self, horizon: int) -> None:
        while self.alive and self.pulls < horizon:
            can_finish = self._pull()
            if self.pulls + 1 == self._next_gift[0]:
                for bonus in self._next_gift[1]:
                    can_finish |= self._give(bonus)
                self._next_gift = self._gifts.next_after(self.pulls + 1)
            self._left.append(
                (sum(sum(each.values()) for each in self.alive.values()), self._scale)
            )
            if can_finish:
                self.possible.append(self.pulls)

    def bounds(self, horizon: int) -> Bounds:
        self.go_to(horizon)
        scale, lost = self._scale, self._lost
        lower = [scale - left * (scale // unit) - lost for left, unit in self._left]
        lower += [scale - lost] * (horizon + 1 - len(lower))
        return Bounds(list(accumulate(lower, max, initial=0))[1:], lost, scale)

    def _pull(self) -> bool:
        states = sum(map(len, self.alive.values()))
        self._work_left -= _PULL_COST + states * (1 + self._scale.bit_length() // _BITS_A_STEP)
        if self._work_left < 0:
            raise TooLarge(
                f"following {states:,} states beyond {self.pulls:,} pulls takes too long"
            )
        while not all(map(self._has_rows, self.alive)):
            self._rows.clear()
        after, can_finish = {}, False
        for purse, masses in self.alive.items():
            rows = self._rows[purse]
            moved: Masses = {}
            held = moved.get
            for state, mass in masses.items():
                for weight, target in rows[state]:
                    moved[target] = held(target, 0) + mass * weight
            can_finish = can_finish or not self._can_finish[purse].isdisjoint(masses)
            after[purse] = moved
        self._keep(after, self._denominator)
        return can_finish

    def _has_rows(self, purse: Purse) -> bool:
        """Lists the moves of new states. False if the common denominator had to grow."""
        rows = self._rows.setdefault(purse, {})
        if self.alive[purse].keys() <= rows.keys():
            return True
        new = {state: self._graph.moves(state) for state in self.alive[purse] if state not in rows}
        common = lcm(self._denominator, *(moves.denominator for moves in new.values()))
        if common != self._denominator:
            self._denominator = common
            return False
        for state, (weights, targets, denominator) in new.items():
            row: Masses = defaultdict(int)
            for weight, target in zip(weights, targets, strict=True):
                if target not in rows and self.is_done(target, purse):
                    self._can_finish[purse].add(state)
                else:
                    row[target] += weight * (common // denominator)
            rows[state] = [(weight, target) for target, weight in row.items()]
        return True

    def _give(self, bonus: int) -> bool:
        gifts, wins = self._gifts, self._gifts.wins(bonus)
        denominator = lcm(*(chance.denominator for chance in wins.values()))
        after: dict[Purse, Masses] = defaultdict(lambda: defaultdict(int))
        can_finish = False
        for won, chance in wins.items():
            weight = int(chance * denominator)
            for purse, masses in self.alive.items():
                self._work_left -= 4 * len(masses)
                for state, mass in masses.items():
                    target, held = receive(self._graph, gifts, state, purse, bonus, won)
                    if self.is_done(target, held):
                        can_finish = True
                    else:
                        after[held][target] += mass * weight
        self._rows = {purse: rows for purse, rows in self._rows.items() if purse in after}
        self._keep(after, denominator)
        return can_finish

    def _keep(self, after: dict[Purse, Masses], denominator: int) -> None:
        self.alive = {purse: masses for purse, masses in after.items() if masses}
        if self._scale.bit_length() <= self._bits:
            self._scale *= denominator
        elif denominator > 1:
            for purse, masses in self.alive.items():
                self.alive[purse] = {state: mass // denominator for state, mass in masses.items()}
                self._lost += len(masses)


def receive(
    graph: Graph, gifts: Gifts, state: int, purse: Purse, bonus: int, count: int
) -> tuple[int, Purse]:
    """An exchange goes into the purse, and an item is no longer missing."""
    if gifts.bonuses[bonus].is_exchange:
        return state, gifts.add(purse, bonus, count)
    return graph.given(state, next(iter(gifts.buys[bonus]), None), count), purse
