"""The forward recursion: the chance of every state, carried on one pull at a time."""

from collections import defaultdict
from functools import lru_cache
from itertools import accumulate
from math import lcm
from typing import TypeAlias

from oracle._core.errors import OracleError
from oracle._rules.gacha.bonuses import BonusSchedule, Held
from oracle._rules.gacha.graph import StateGraph
from oracle._rules.gacha.solving.bounds import Bounds
from oracle._rules.gacha.work import dividing, multiplying, spend

_STEPS_A_PULL = 11
_MOST_OWED = 1_000
"""The steps that are paid for together, as paying takes time too."""

Masses: TypeAlias = dict[int, int]


@lru_cache(maxsize=64)
def _hundredths(mass_bits: int, weight_bits: int) -> int:
    """What one product of a mass and a weight costs, in hundredths of a step."""
    return multiplying(100 * mass_bits, weight_bits)


class ForwardRecursion:
    """The chances of the states in which a player is not yet done, after the pulls so far.

    They are exact until their scale passes 2**bits, and from there on they are rounded down. A
    state stays listed while it can occur at all, even when its mass has been rounded to 0.
    """

    def __init__(self, graph: StateGraph, bonuses: BonusSchedule, bits: int) -> None:
        self._graph, self._bonuses, self._bits = graph, bonuses, bits
        self._next_bonus = bonuses.next_after(0)
        self._denominator = 1
        self.scale, self.lost = 1, 0
        """Each mass is a chance × `scale`, and together they fall short by at most `lost`."""
        self._rows_listed = self._moves_listed = 1
        self._owed = 0
        self._rows: dict[Held, dict[int, list[tuple[int, int]]]] = {}
        self._can_finish: dict[Held, set[int]] = defaultdict(set)
        is_done = self.is_done(0, bonuses.held_at_start)
        self.alive: dict[Held, Masses] = {} if is_done else {bonuses.held_at_start: {0: 1}}
        self.possible = [0] if is_done else []
        """The numbers of pulls so far at which a player can finish."""
        self._left = [(int(not is_done), 1)]

    @property
    def pulls(self) -> int:
        return len(self._left) - 1

    @property
    def left(self) -> int:
        """The mass of the states that are not yet done."""
        return self._left[-1][0]

    def is_done(self, state: int, held: Held) -> bool:
        return self._bonuses.covers(self._graph.states[state][0], held)

    def go_to(self, horizon: int) -> None:
        while self.alive and self.pulls < horizon:
            before = self.alive, self.scale, self.lost
            try:
                can_finish = self._pull()
                if self.pulls + 1 == self._next_bonus[0]:
                    for bonus in self._next_bonus[1]:
                        can_finish |= self._give(bonus)
                    self._next_bonus = self._bonuses.next_after(self.pulls + 1)
            except OracleError:  # a later question may go on from here
                self.alive, self.scale, self.lost = before
                self._rows.clear()
                self._owed = 0
                raise
            self._left.append((sum(sum(each.values()) for each in self.alive.values()), self.scale))
            if can_finish:
                self.possible.append(self.pulls)

    def bounds(self, horizon: int) -> Bounds:
        self.go_to(horizon)
        scale, lost = self.scale, self.lost
        rescaling = 0 if self.lost else dividing(scale.bit_length()) // 2
        spend(max(horizon, self.pulls) * (1 + rescaling), "summing its chances")
        lower = [scale - left * (scale // unit) - lost for left, unit in self._left]
        lower += [scale - lost] * (horizon + 1 - len(lower))
        return Bounds(list(accumulate(lower, max, initial=0))[1:], lost, scale)

    def _pay(self, denominator: int, moves: int, among: int = 1) -> None:
        """Pays for moving every live state on, where there are so many moves among so many."""
        states = sum(map(len, self.alive.values()))
        big = _hundredths(self.scale.bit_length(), denominator.bit_length())
        self._owed += _STEPS_A_PULL + states * ((18 + big) * moves // among + 25 + 2 * big) // 100
        if self._owed > _MOST_OWED:
            spend(self._owed, f"following {states:,} states beyond {self.pulls:,} pulls")
            self._owed = 0

    def _pull(self) -> bool:
        self._pay(self._denominator, self._moves_listed, self._rows_listed)
        while not all(map(self._list_rows, self.alive)):
            self._rows.clear()
        after, can_finish = {}, False
        for held, masses in self.alive.items():
            rows = self._rows[held]
            moved: Masses = {}
            mass_of = moved.get
            for state, mass in masses.items():
                for weight, target in rows[state]:
                    moved[target] = mass_of(target, 0) + mass * weight
            can_finish = can_finish or not self._can_finish[held].isdisjoint(masses)
            after[held] = moved
        self._keep(after, self._denominator)
        return can_finish

    def _list_rows(self, held: Held) -> bool:
        """Lists the moves of new states. False if the common denominator had to grow."""
        rows = self._rows.setdefault(held, {})
        if self.alive[held].keys() <= rows.keys():
            return True
        new = {state: self._graph.moves(state) for state in self.alive[held] if state not in rows}
        listed = sum(len(moves.targets) for moves in new.values())
        spend(listed * (2 + self._denominator.bit_length() // 1_000), "listing its states")
        self._rows_listed += len(new)
        self._moves_listed += listed
        common = lcm(self._denominator, *(moves.denominator for moves in new.values()))
        if common != self._denominator:
            self._denominator = common
            return False
        for state, (weights, targets, denominator) in new.items():
            row: Masses = defaultdict(int)
            for weight, target in zip(weights, targets, strict=True):
                if target not in rows and self.is_done(target, held):
                    self._can_finish[held].add(state)
                else:
                    row[target] += weight * (common // denominator)
            rows[state] = [(weight, target) for target, weight in row.items()]
        return True

    def _give(self, bonus: int) -> bool:
        bonuses, wins = self._bonuses, self._bonuses.wins(bonus)
        denominator = lcm(*(chance.denominator for chance in wins.values()))
        self._pay(denominator, 12 * len(wins))
        after: dict[Held, Masses] = defaultdict(lambda: defaultdict(int))
        can_finish = False
        for won, chance in wins.items():
            weight = int(chance * denominator)
            for held, masses in self.alive.items():
                for state, mass in masses.items():
                    target, now_held = receive(self._graph, bonuses, state, held, bonus, won)
                    if self.is_done(target, now_held):
                        can_finish = True
                    else:
                        after[now_held][target] += mass * weight
        self._rows = {held: rows for held, rows in self._rows.items() if held in after}
        self._keep(after, denominator)
        return can_finish

    def _keep(self, after: dict[Held, Masses], denominator: int) -> None:
        self.alive = {held: masses for held, masses in after.items() if masses}
        if self.scale.bit_length() <= self._bits:
            self.scale *= denominator
        elif denominator > 1:
            for held, masses in self.alive.items():
                self.alive[held] = {state: mass // denominator for state, mass in masses.items()}
                self.lost += len(masses)


def receive(
    graph: StateGraph, bonuses: BonusSchedule, state: int, held: Held, bonus: int, count: int
) -> tuple[int, Held]:
    """The state and what is held after a bonus: an exchange is kept, an item is got at once."""
    if bonuses.listed[bonus].is_exchange:
        return state, bonuses.add(held, bonus, count)
    return graph.given(state, next(iter(bonuses.buys[bonus]), None), count), held
