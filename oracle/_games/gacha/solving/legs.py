"""A banner cut into legs, each from one wanted item to the next.

The nodes of a leg are the counters just after a rare item. Most rules do not ask what is missing,
and then one leg serves for every copy.
"""

from collections.abc import Callable, Container
from typing import Generic, TypeVar

from oracle._games.gacha.pulls import Counters, Missing, less_one
from oracle._games.gacha.solving.algebra import Algebra, T, Wait, repeated
from oracle._games.gacha.solving.hops import Arrival, Hops, Tangled

_MAX_JOINS = 5_000
_MAX_DETOURS = 1_000

K = TypeVar("K")


class Legs(Generic[T]):
    """Joins hops into legs, and legs into the whole way, in one algebra."""

    def __init__(self, hops: Hops, algebra: Algebra[T], lift: Callable[[Counters, Wait], T]):
        """`lift` gives the algebra's view of a hop from these counters."""
        self._hops, self._algebra, self._lift = hops, algebra, lift
        self._reads_missing = hops.pulls.book.reads_missing
        self.known: dict[object, dict[Arrival, T]] = {}
        self.has_loops = False

    def whole_way(self, wanted: Missing, start: Counters, goal: Container[Missing]) -> T | None:
        """From the start until what is missing is in the goal. None if that never happens."""
        algebra, joins = self._algebra, 0
        ends: dict[None, T] = {}
        level: dict[tuple[Missing, Counters], T | None] = {(wanted, start): None}
        while level:
            after: dict[tuple[Missing, Counters], T] = {}
            for (missing, node), so_far in level.items():
                last: dict[None, T] = {}
                ahead = []
                for (item, target), leg in self._from(missing, node).items():
                    left = less_one(missing, item)
                    if len(level) == 1 and target == node and self._repeats(missing, node):
                        leg, left = self._to_the_goal(leg, item, left, goal)
                    if left in goal:
                        self._add(last, None, leg)
                    else:
                        ahead.append(((left, target), leg))
                for key, leg in ahead:
                    self._add(after, key, leg if so_far is None else algebra.then(so_far, leg))
                for leg in last.values():
                    self._add(ends, None, leg if so_far is None else algebra.then(so_far, leg))
                joins += len(ahead)
                if joins > _MAX_JOINS:
                    raise Tangled
            level = dict(after)
        return ends.get(None)

    def _repeats(self, missing: Missing, node: Counters) -> bool:
        return not self._reads_missing and len(self._from(missing, node)) == 1

    def _to_the_goal(
        self, leg: T, item: int | None, left: Missing, goal: Container[Missing]
    ) -> tuple[T, Missing]:
        times = 1
        while left not in goal and (fewer := less_one(left, item)) != left:
            left, times = fewer, times + 1
        return repeated(self._algebra, leg, times), left

    def _add(self, ways: dict[K, T], key: K, way: T) -> None:
        ways[key] = self._algebra.either(ways[key], way) if key in ways else way

    def _from(self, missing: Missing, entry: Counters) -> dict[Arrival, T]:
        key = self._hops.seen(missing, entry)
        if key not in self.known:
            self.known[key] = self._eliminate(missing, entry)
        return self.known[key]

    def _eliminate(self, missing: Missing, entry: Counters) -> dict[Arrival, T]:
        """Takes out the nodes one by one, each time joining the ways in to the ways out."""
        algebra = self._algebra
        rows = {
            node: {arrival: self._lift(node, wait) for arrival, wait in hops.items()}
            for node, hops in self._hops.nodes_from(missing, entry).items()
        }
        source, detours = rows.pop(entry), 0
        for node in list(rows):
            ways_out = self._without_loop(rows.pop(node), node)
            for row in (source, *rows.values()):
                if (None, node) in row:
                    way_in = row.pop((None, node))
                    for arrival, way in ways_out.items():
                        self._add(row, arrival, algebra.then(way_in, way))
                    detours += (row is not source) * len(ways_out)
            if detours > _MAX_DETOURS:
                raise Tangled
        return self._without_loop(source, entry)

    def _without_loop(self, row: dict[Arrival, T], node: Counters) -> dict[Arrival, T]:
        if (None, node) not in row:
            return row
        self.has_loops = True
        loop = row.pop((None, node))
        ways_out = self._algebra.after_loops(loop, list(row.values())) if row else []
        return dict(zip(row, ways_out, strict=True))
