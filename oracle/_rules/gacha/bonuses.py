"""When a banner's bonuses come, and what they buy."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import combinations
from math import comb
from operator import mul
from typing import TypeAlias

from oracle._rules.gacha.one_pull import Missing
from oracle._rules.gacha.rulebook import Bonus
from oracle._rules.gacha.solving.support import ENDLESS
from oracle._rules.gacha.work import spend

_WEIGHING = "weighing what its bonuses can buy"

Held: TypeAlias = tuple[int, ...]
"""For each bonus, how many of it are held and not yet spent."""


@lru_cache(maxsize=64)
def _wins(chance: Fraction, tries: int, enough: int) -> dict[int, Fraction]:
    fewer = {
        won: comb(tries, won) * chance**won * (1 - chance) ** (tries - won)
        for won in range(min(tries, enough))
    }
    chances = fewer | {min(tries, enough): 1 - sum(fewer.values(), Fraction(0))}
    return {won: share for won, share in chances.items() if share}


class BonusSchedule:
    """The bonuses that lie ahead of one player.

    Pulls are counted from now, after the `made` that already count towards a bonus. The player is
    done with all the wanted items, or with `any_of` them.
    """

    def __init__(
        self,
        bonuses: Sequence[Bonus],
        items: Sequence[str],
        wanted: Missing,
        made: int,
        any_of: int | None = None,
    ) -> None:
        self.listed, self._wanted, self.made = bonuses, wanted, made
        self._items = [k for k, count in enumerate(wanted) if count]
        self.items_needed = any_of or len(self._items)
        self.needs_all = self.items_needed == len(self._items)
        self.buys = [
            {k for k, item in enumerate(items) if item in bonus.items and wanted[k]}
            for bonus in bonuses
        ]
        """For each bonus, the positions of the wanted items that it can give."""
        self._enough = [sum(wanted[k] for k in buys) for buys in self.buys]
        self.held_at_start: Held = tuple(
            min(bonus.times_by(made), enough) if bonus.is_exchange and bonus.chance is None else 0
            for bonus, enough in zip(bonuses, self._enough, strict=True)
        )
        """The exchanges already earned, which are spent last. Other bonuses are past."""

    def _next(self, bonus: Bonus, pulls: int) -> int | None:
        past = bonus.times_by(self.made + pulls)
        if past and not bonus.every:
            return None
        return bonus.at + past * (bonus.every or 0) - self.made

    def next_after(self, pulls: int) -> tuple[int, list[int]]:
        """The next pull after which bonuses come, and their positions. `ENDLESS` if none does."""
        coming = [self._next(bonus, pulls) for bonus in self.listed]
        first = min(filter(None, coming), default=ENDLESS)
        return first, [k for k, when in enumerate(coming) if when == first]

    def schedule(self) -> Iterator[tuple[int, list[int]]]:
        pulls, due = self.next_after(0)
        while due:
            yield pulls, due
            pulls, due = self.next_after(pulls)

    @cached_property
    def settled(self) -> int:
        """The pull after which only tries that come again and again can change anything."""
        lasts = [0]
        for bonus, enough in zip(self.listed, self._enough, strict=True):
            if enough and (first := self._next(bonus, 0)):
                repeats = enough - 1 if bonus.is_sure else 0
                lasts.append(first + repeats * (bonus.every or 0))
        return max(lasts)

    @cached_property
    def endless_tries(self) -> list[int]:
        return [k for k, b in enumerate(self.listed) if self.buys[k] and b.every and not b.is_sure]

    def wins(self, position: int) -> dict[int, Fraction]:
        """The chance of each number of useful items that this bonus gives at one time."""
        bonus = self.listed[position]
        return _wins(bonus.chance or Fraction(1), bonus.tries, self._enough[position])

    def add(self, held: Held, position: int, count: int) -> Held:
        total = min(held[position] + count, self._enough[position])
        return (*held[:position], total, *held[position + 1 :])

    def is_complete(self, missing: Missing) -> bool:
        """Whether the player is done without spending anything."""
        return sum(not missing[k] for k in self._items) >= self.items_needed

    def covers(self, missing: Missing, held: Held) -> bool:
        """Whether what is held completes as many items as are needed."""
        if self.needs_all:
            return sum(missing) <= sum(held) and self._buys_all(missing, held)
        spend(2, _WEIGHING)
        in_reach = [k for k in self._items if missing[k] <= sum(held)]
        for chosen in combinations(in_reach, self.items_needed):
            spend(2, _WEIGHING)
            part = tuple(count if k in chosen else 0 for k, count in enumerate(missing))
            if sum(part) <= sum(held) and self._buys_all(part, held):
                return True
        return False

    def _buys_all(self, missing: Missing, held: Held) -> bool:
        """Whether what is held buys all that is missing, by Hall's marriage theorem."""
        spend(2 + len(self._groups), _WEIGHING)
        return all(
            sum(missing[k] for k in group) <= sum(map(mul, held, serving))
            for group, serving in self._groups
        )

    @cached_property
    def _groups(self) -> list[tuple[tuple[int, ...], list[bool]]]:
        """For each set of bonuses, the largest group of items that no other bonus buys."""
        items = self._items
        groups = (g for size in range(len(items)) for g in combinations(items, size + 1))
        largest = {tuple(not buys.isdisjoint(g) for buys in self.buys): g for g in groups}
        return [(group, list(serving)) for serving, group in largest.items()]
