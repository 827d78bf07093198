"""A banner cut into legs, each from one wanted item to the next.

The nodes of a leg are the counters just after a rare item. Most rules do not ask what is missing,
and then one leg serves for every copy.
"""

from collections import defaultdict
from collections.abc import Callable, Container, Iterator
from typing import Generic, TypeVar

from oracle._rules.gacha.pulls import Counters, Missing, less_one
from oracle._rules.gacha.solving.algebra import Algebra, T, Wait, repeated
from oracle._rules.gacha.solving.hops import Arrival, Hops, Tangled

_MAX_JOINS = 5_000
_MAX_DETOURS = 1_000
_MAX_SWEPT = 250_000
_FEW_ENTRIES = 8

K = TypeVar("K")


class Legs(Generic[T]):
    """Joins hops into legs, and legs into the whole way, in one algebra."""

    def __init__(self, hops: Hops, algebra: Algebra[T], lift: Callable[[Counters, Wait], T]):
        """`lift` gives the algebra's view of a hop from these counters."""
        self._hops, self._algebra, self._lift = hops, algebra, lift
        self._reads_missing = hops.pulls.book.reads_missing
        self._lifted: dict[object, dict[Arrival, T]] = {}
        self.known: dict[object, dict[Arrival, T]] = {}
        self.has_loops = False
        self._joins = self._swept = 0

    def whole_way(self, wanted: Missing, start: Counters, goal: Container[Missing]) -> T | None:
        """From the start until what is missing is in the goal. None if that never happens."""
        self._joins = self._swept = 0
        ends: dict[None, T] = {}
        level = [self._by_legs(wanted, start, None, goal, is_alone=True)]
        while level:
            after: dict[Missing, dict[Counters, T]] = defaultdict(dict)
            for ways in level:
                for missing, node, way in ways:
                    if missing in goal:
                        self._add(ends, None, way)
                    else:
                        self._add(after[missing], node, way)
            level = []
            for missing, entries in after.items():
                if len(entries) > _FEW_ENTRIES:
                    level.append(self._by_sweep(missing, entries))
                    continue
                is_alone = len(after) == len(entries) == 1
                level += [self._by_legs(missing, *each, goal, is_alone) for each in entries.items()]
        return ends.get(None)

    def _by_legs(
        self,
        missing: Missing,
        entry: Counters,
        so_far: T | None,
        goal: Container[Missing],
        is_alone: bool,
    ) -> Iterator[tuple[Missing, Counters, T]]:
        """Each way on to the next item. The ways that end in the goal are taken as one."""
        legs, ahead = self._from(missing, entry), dict[tuple[Missing, Counters], T]()
        for (item, node), leg in legs.items():
            left = less_one(missing, item)
            if is_alone and node == entry and len(legs) == 1 and not self._reads_missing:
                times = 1
                while left not in goal and (fewer := less_one(left, item)) != left:
                    left, times = fewer, times + 1
                leg = repeated(self._algebra, leg, times)
            self._add(ahead, (left, () if left in goal else node), leg)
        self._joins += len(ahead)
        if self._joins > _MAX_JOINS:
            raise Tangled
        for (left, node), leg in ahead.items():
            yield left, node, leg if so_far is None else self._algebra.then(so_far, leg)

    def _by_sweep(
        self, missing: Missing, entries: dict[Counters, T]
    ) -> Iterator[tuple[Missing, Counters, T]]:
        """Where an item can leave many counters, one pass from all is cheaper than a leg each."""
        rows = self._rows(missing, tuple(entries))
        self._swept += sum(map(len, rows.values()))
        if self._swept > _MAX_SWEPT:
            raise Tangled
        source: dict[Arrival, T] = {(None, node): way for node, way in entries.items()}
        for (item, node), way in self._eliminate(source, rows).items():
            yield less_one(missing, item), node, way

    def _add(self, ways: dict[K, T], key: K, way: T) -> None:
        ways[key] = self._algebra.either(ways[key], way) if key in ways else way

    def _from(self, missing: Missing, entry: Counters) -> dict[Arrival, T]:
        key = self._hops.seen(missing), entry
        if key not in self.known:
            rows = self._rows(missing, (entry,))
            source = rows.pop(entry)
            self.known[key] = self._without_loop(self._eliminate(source, rows), entry)
        return self.known[key]

    def _rows(
        self, missing: Missing, entries: tuple[Counters, ...]
    ) -> dict[Counters, dict[Arrival, T]]:
        rows, seen = {}, self._hops.seen(missing)
        for node, hops in self._hops.nodes_from(missing, entries).items():
            if (seen, node) not in self._lifted:
                self._lifted[seen, node] = {to: self._lift(node, wait) for to, wait in hops.items()}
            rows[node] = dict(self._lifted[seen, node])
        return rows

    def _eliminate(
        self, source: dict[Arrival, T], rows: dict[Counters, dict[Arrival, T]]
    ) -> dict[Arrival, T]:
        """Takes out the nodes one by one, each time joining the ways in to the ways out."""
        detours = 0
        for node in list(rows):
            ways_out = self._without_loop(rows.pop(node), node)
            for row in (source, *rows.values()):
                if (None, node) in row:
                    way_in = row.pop((None, node))
                    for arrival, way in ways_out.items():
                        self._add(row, arrival, self._algebra.then(way_in, way))
                    detours += (row is not source) * len(ways_out)
            if detours > _MAX_DETOURS:
                raise Tangled
        return source

    def _without_loop(self, row: dict[Arrival, T], node: Counters) -> dict[Arrival, T]:
        if (None, node) not in row:
            return row
        self.has_loops = True
        loop = row.pop((None, node))
        ways_out = self._algebra.after_loops(loop, list(row.values())) if row else []
        return dict(zip(row, ways_out, strict=True))
