"""What a slot's spins pay on several lines at once, and the chances of a whole round's total."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from itertools import count
from typing import TypeAlias

from oracle._core.errors import TooLarge
from oracle._rules.hands.slot_machine import SCATTER, WILD, Machine
from oracle._rules.hands.slot_odds import SpinCounts

_MOST_LINE_STEPS = 4_000_000
_MOST_PRODUCTS = 2_500_000
_BITS_IN_A_PRODUCT = 2_000

_Run: TypeAlias = tuple[str, ...]
"""A line's symbols so far, which are all one symbol or wilds."""
_Open: TypeAlias = tuple[tuple[int, _Run], ...]
"""Each line whose run has not ended, by its place among the lines."""


def spin_counts(machine: Machine, lines: int) -> SpinCounts:
    """Reel by reel. Spins that leave the same runs open go on alike, so they are taken together."""
    cells = [cell for row in machine.line_pays.values() for cell in row.values()]
    unit = math.lcm(*(c.denominator for c in cells)) * machine.wild_multiplier.denominator

    @cache
    def extended(run: _Run, symbol: str) -> tuple[_Run | None, int]:
        """The longer run or, if it ends here, what the line wins in units."""
        longer = (*run, symbol)
        if len(longer) < len(machine.reels) and len({*longer} - {WILD}) <= 1:
            return _plainest(longer), 0
        win = machine.line_win(longer)
        return None, int(machine.line_pay(win) * unit) if win else 0

    start: _Open = tuple((line, ()) for line in range(lines))
    states, steps = {start: Counter({(0, 0): 1})}, 0
    for at, reel in enumerate(machine.columns):
        columns, rows = Counter(reel), [line[at] for line in machine.lines]
        steps += len(columns) * sum(len(runs) + len(sums) for runs, sums in states.items())
        if steps > _MOST_LINE_STEPS:
            raise TooLarge(f"{lines} lines can win together in too many ways to count")
        earlier, states = states, defaultdict(Counter)
        for runs, sums in earlier.items():
            moves: dict[tuple[_Open, int, int], int] = defaultdict(int)
            for column, stops in columns.items():
                still_open, won = [], 0
                for line, run in runs:
                    longer, pay = extended(run, column[rows[line]])
                    won += pay
                    if longer:
                        still_open.append((line, longer))
                moves[tuple(still_open), won, column.count(SCATTER)] += stops
            for (after, won, more), stops in moves.items():
                later = states[after]
                for (paid, scatters), ways in sums.items():
                    later[paid + won, scatters + more] += ways * stops
    spins = SpinCounts()
    for (paid, scatters), ways in states[()].items():
        stakes = Fraction(paid, unit * lines) + machine.scatter_pay(scatters)
        spins[stakes, machine.awards_spins(scatters)] += ways
    return spins


def _plainest(run: _Run) -> _Run:
    """A run that fares alike. After the first symbol, it matters only whether a wild helped."""
    start = next((at for at, symbol in enumerate(run) if symbol != WILD), len(run))
    if start == len(run) or (start == 0 and WILD not in run):
        return run
    return (*run[: start + 1], *[WILD] * (len(run) - start - 1))


class RoundOdds:
    """A whole round, spin by spin, with its totals counted in units of a common fraction."""

    def __init__(self, machine: Machine, spins: SpinCounts, *, bought: bool) -> None:
        self._free, self._combinations = machine.free_spins, spins.total()
        self._paid_spins = 0 if bought else 1
        free = self._free
        self._first_award = free.spins if free and bought else 0
        of_free = (
            free.multiplier / (free.buy if bought and free.buy else 1) if free else Fraction(1)
        )
        weighted = [
            sorted((pay * weight, awards, ways) for (pay, awards), ways in spins.items())
            for weight in (Fraction(1), of_free)
        ]
        self._unit = math.lcm(*(pay.denominator for each in weighted for pay, _, _ in each))
        self._of_paid, self._of_free = (
            [(int(pay * self._unit), awards, ways) for pay, awards, ways in each]
            for each in weighted
        )

    def chance_above(self, bound: int) -> Fraction:
        """That the round pays more than so many stakes. Only totals up to that are followed."""
        most, within = bound * self._unit, Fraction(0)
        if self._is_endless and any(awards and not pay for pay, awards, _ in self._of_free):
            raise TooLarge("free spins that win nothing can go on without end")
        states, products = {self._first_award: {0: 1}}, 0
        for played, pays in self._spins():
            earlier, states = states, defaultdict(lambda: defaultdict(int))
            length = self._length(played)
            for awarded, totals in earlier.items():
                for pay, awards, stops in pays:
                    if pay > most:
                        break
                    if (products := products + len(totals) * length) > _MOST_PRODUCTS:
                        raise TooLarge("a round's free spins can add up in too many ways to count")
                    later = states[self._after(awarded, awards)]
                    for total, ways in totals.items():
                        if total + pay <= most:
                            later[total + pay] += ways * stops
            ended = states.pop(played - self._paid_spins, {})
            within += Fraction(sum(ended.values()), self._combinations**played)
            if not (states := {awarded: totals for awarded, totals in states.items() if totals}):
                break
        return 1 - within

    def top(self) -> tuple[Fraction, Fraction]:
        """The most that a round can pay, and its chance. Only a spin's best wins can be in it."""
        if self._is_endless:
            raise TooLarge("free spins have no cap, so no prize is the highest")
        states, products = {self._first_award: (0, 1)}, 0
        chances: dict[int, Fraction] = defaultdict(Fraction)
        for played, pays in self._spins():
            best = {awards: (pay, stops) for pay, awards, stops in pays}
            length = self._length(played)
            if (products := products + 4 * len(states) * length) > _MOST_PRODUCTS:
                raise TooLarge("a round can have too many free spins to follow")
            earlier, states = states, {}
            for awarded, (total, ways) in earlier.items():
                for awards, (pay, stops) in best.items():
                    after = self._after(awarded, awards)
                    known, known_ways = states.get(after, (-1, 0))
                    if total + pay >= known:
                        tied = known_ways if total + pay == known else 0
                        states[after] = total + pay, tied + ways * stops
            if ended := states.pop(played - self._paid_spins, None):
                chances[ended[0]] += Fraction(ended[1], self._combinations**played)
            if not states:
                break
        return Fraction(max(chances), self._unit), chances[max(chances)]

    @property
    def _is_endless(self) -> bool:
        can_award = any(awards for _, awards, _ in self._of_free)
        return self._free is not None and self._free.at_most is None and can_award

    def _spins(self) -> Iterator[tuple[int, list[tuple[int, bool, int]]]]:
        """Each spin's number, and its (pay, whether it awards, ways) in ascending order."""
        for played in count(1):
            yield played, self._of_paid if played <= self._paid_spins else self._of_free

    def _length(self, played: int) -> int:
        """How many short products one step is worth, as the counts and the totals can be long."""
        bits = played * self._combinations.bit_length() + self._unit.bit_length()
        return 1 + bits // _BITS_IN_A_PRODUCT

    def _after(self, awarded: int, awards: bool) -> int:
        return self._free.after_award(awarded) if self._free and awards else awarded
