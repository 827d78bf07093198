"""Going over every bet of a game: for its extreme returns, and for those outside a range.

A stretch of a ladder is settled by certain bounds where they decide it, and is halved where they
do not. Work is counted, never timed.
"""

import heapq
import math
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from oracle._core.errors import InvalidInput
from oracle._par.book import BetBook, Ladder
from oracle._par.figures import Bounds
from oracle._par.ranges import ReturnRange
from oracle._rules.fields import Values

_ALLOWANCE = 30_000
_ALLOWANCE_FOR_A_SEARCH = 6_000
"""For the extremes, where the bets are too many to price one by one."""
_COST_OF_BOUNDS = 6
_TAKEN_ONE_BY_ONE = 48
_TOO_MANY = "they are too many to price one by one"


class Priced(NamedTuple):
    bet: Values
    value: Fraction


@dataclass
class SurveyResult:
    """How far one pass over the bets came."""

    settled: int = 0
    left: Counter[str] = field(default_factory=Counter)
    """How many bets were not settled, for each reason."""
    outside: int = 0
    """How many of the settled bets are outside the range."""
    found: list[Priced] = field(default_factory=list)
    """The bets that were priced outside the range, as it stood at the time."""


class _Stretch(NamedTuple):
    ladder: Ladder
    first: int
    last: int

    @property
    def size(self) -> int:
        return self.last - self.first + 1


class Survey:
    def __init__(self, book: BetBook) -> None:
        self._book, self._ladders = book, list[Ladder]()
        self._returns: dict[tuple[Ladder, int], Priced | str | None] = {}
        self.unlisted: str | None = None
        """Why some bets are not even counted, if any are not."""
        try:
            self._list()
        except InvalidInput as reason:
            self.unlisted = str(reason)
        self.size = sum(ladder.size for ladder in self._ladders)

    def _list(self) -> None:
        work = 0
        for ladder in self._book.ladders():
            self._ladders += [ladder] if ladder.size else []
            if (
                work := work + ladder.cost * max(min(ladder.size, 2 + _COST_OF_BOUNDS), 1)
            ) > _ALLOWANCE:
                raise InvalidInput("its fields combine in too many ways to list")

    def bets(self) -> Iterator[Values]:
        every = (ladder.bet_at(at) for ladder in self._ladders for at in range(ladder.size))
        return filter(self._book.is_offered, every)

    def outside(self, allowed: ReturnRange) -> SurveyResult:
        return self._search(lambda _: allowed, allowed, _ALLOWANCE, counts_outside=True)

    def extremes(self, known: list[Priced]) -> tuple[list[Priced], bool]:
        """The bets of the lowest and the highest return, and whether that was proved of them."""
        span: ReturnRange | None = None

        def widened(value: Fraction) -> ReturnRange:
            nonlocal span
            span = span.holding(value) if span else ReturnRange(value, value)
            return span

        for each in known:
            widened(each.value)
        can_price_all = sum(each.size * each.cost for each in self._ladders) <= _ALLOWANCE
        allowance = 2 * _ALLOWANCE if can_price_all else _ALLOWANCE_FOR_A_SEARCH
        result = self._search(widened, span, allowance, counts_outside=False)
        priced = [*known, *result.found]
        ends = [end(priced, key=lambda each: each.value) for end in (min, max)] if priced else []
        return ends, not (result.left or self.unlisted)

    def _search(
        self,
        range_after: Callable[[Fraction], ReturnRange],
        allowed: ReturnRange | None,
        allowance: int,
        *,
        counts_outside: bool,
    ) -> SurveyResult:
        """Takes first the stretch that may lie furthest outside, and of equals the shortest."""
        result, number = SurveyResult(), 0
        pending: list[tuple[Fraction | float, int, int, _Stretch, Bounds | None]] = []

        def price(ladder: Ladder, at: int) -> None:
            nonlocal allowance, allowed
            allowance -= ladder.cost
            priced = self._priced(ladder, at)
            if isinstance(priced, str):
                result.left[priced] += 1
            elif priced:
                result.settled += 1
                if allowed is None or allowed.excess(priced.value, priced.value) > 0:
                    result.outside += 1
                    result.found.append(priced)
                    allowed = range_after(priced.value)

        def add(ladder: Ladder, first: int, last: int) -> None:
            nonlocal allowance, number
            stretch, bounds = _Stretch(ladder, first, last), None
            if ladder.bounds and stretch.size > _TAKEN_ONE_BY_ONE and allowance > 0:
                allowance -= _COST_OF_BOUNDS * ladder.cost
                with suppress(ArithmeticError, InvalidInput):
                    bounds = ladder.bounds(first, last)
            excess = allowed.excess(*bounds) if allowed and bounds else math.inf
            heapq.heappush(pending, (-excess, stretch.size, number := number + 1, stretch, bounds))

        with self._book.bounded_work():
            for ladder in self._ladders:
                ends = {0, ladder.size - 1} if allowance > 0 else set()
                for at in sorted(ends):
                    price(ladder, at)
                if ladder.size > len(ends):
                    add(ladder, *((1, ladder.size - 2) if ends else (0, ladder.size - 1)))
            while pending:
                *_, stretch, bounds = heapq.heappop(pending)
                ladder, first, last = stretch
                if allowed and bounds and allowed.excess(*bounds) <= 0:
                    result.settled += stretch.size
                elif allowed and bounds and counts_outside and allowed.excludes(*bounds):
                    result.settled += stretch.size - 1
                    result.outside += stretch.size - 1
                    price(ladder, first)  # so that one of them can be shown
                elif allowance <= 0:
                    result.left[_TOO_MANY] += stretch.size
                elif stretch.size <= _TAKEN_ONE_BY_ONE:
                    for at in range(first, last + 1):
                        if allowance > 0:
                            price(ladder, at)
                        else:
                            result.left[_TOO_MANY] += 1
                else:
                    add(ladder, first, (first + last) // 2)
                    add(ladder, (first + last) // 2 + 1, last)
        return result

    def _priced(self, ladder: Ladder, at: int) -> Priced | str | None:
        """The bet and its return, or why that is not known; None where it is not offered."""
        if (ladder, at) not in self._returns:
            bet = ladder.bet_at(at)
            try:
                is_offered = self._book.is_offered(bet)
                priced = Priced(bet, self._book.return_of(bet)) if is_offered else None
            except InvalidInput as reason:
                return str(reason)
            self._returns[ladder, at] = priced
        return self._returns[ladder, at]
