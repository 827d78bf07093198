"""First passages from one wanted item to the next, found by state elimination.

Most rules do not ask what is missing, and then one passage serves for every copy.
"""

from collections import defaultdict
from collections.abc import Callable, Container, Iterator
from typing import Generic, TypeVar

from oracle._rules.gacha.one_pull import Counters, Missing, less_one
from oracle._rules.gacha.solving.algebra import Algebra, T, Wait, repeated
from oracle._rules.gacha.solving.renewal import Arrival, RenewalKernel, UnsuitedToRenewal
from oracle._rules.gacha.work import spend

_MAX_JOINS = 5_000
_MAX_FILL_IN = 1_000
_MAX_SWEPT = 250_000
_FEW_ENTRIES = 8

K = TypeVar("K")


class FirstPassages(Generic[T]):
    """The kernel's transitions joined into passages, and those into the whole way."""

    def __init__(
        self, kernel: RenewalKernel, algebra: Algebra[T], lift: Callable[[Counters, Wait], T]
    ):
        """`lift` gives the algebra's view of a transition from these counters."""
        self._kernel, self._algebra, self._lift = kernel, algebra, lift
        self._reads_missing = kernel.pull.book.reads_missing
        self._lifted: dict[object, dict[Arrival, T]] = {}
        self.known: dict[object, dict[Arrival, T]] = {}
        self.has_loops = False
        self._joins = self._swept = 0

    @property
    def size(self) -> int:
        """The joins and the transitions that the latest whole way took."""
        return self._joins + self._swept

    def whole_way(self, wanted: Missing, start: Counters, goal: Container[Missing]) -> T | None:
        """The stretch until what is missing is in the goal. None if that never happens."""
        self._joins = self._swept = 0
        ends: dict[None, T] = {}
        level = [self._from_one_entry(wanted, start, None, goal, is_alone=True)]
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
                    level.append(self._from_all_entries(missing, entries))
                    continue
                is_alone = len(after) == len(entries) == 1
                level += [
                    self._from_one_entry(missing, *each, goal, is_alone) for each in entries.items()
                ]
        return ends.get(None)

    def _from_one_entry(
        self,
        missing: Missing,
        entry: Counters,
        so_far: T | None,
        goal: Container[Missing],
        is_alone: bool,
    ) -> Iterator[tuple[Missing, Counters, T]]:
        """Each way on to the next item. The ways that end in the goal are taken as one."""
        passages, ahead = self._from(missing, entry), dict[tuple[Missing, Counters], T]()
        for (item, node), passage in passages.items():
            left = less_one(missing, item)
            if is_alone and node == entry and len(passages) == 1 and not self._reads_missing:
                times = 1
                while left not in goal and (fewer := less_one(left, item)) != left:
                    left, times = fewer, times + 1
                passage = repeated(self._algebra, passage, times)
            self._add(ahead, (left, () if left in goal else node), passage)
        self._joins += len(ahead)
        if self._joins > _MAX_JOINS:
            raise UnsuitedToRenewal
        for (left, node), passage in ahead.items():
            yield left, node, passage if so_far is None else self._algebra.then(so_far, passage)

    def _from_all_entries(
        self, missing: Missing, entries: dict[Counters, T]
    ) -> Iterator[tuple[Missing, Counters, T]]:
        """Each way on to the next item, in one elimination, for when the entries are many."""
        rows = self._rows(missing, tuple(entries))
        self._swept += sum(map(len, rows.values()))
        if self._swept > _MAX_SWEPT:
            raise UnsuitedToRenewal
        source: dict[Arrival, T] = {(None, node): way for node, way in entries.items()}
        for (item, node), way in self._eliminate(source, rows).items():
            yield less_one(missing, item), node, way

    def _add(self, ways: dict[K, T], key: K, way: T) -> None:
        ways[key] = self._algebra.either(ways[key], way) if key in ways else way

    def _from(self, missing: Missing, entry: Counters) -> dict[Arrival, T]:
        key = self._kernel.seen(missing), entry
        if key not in self.known:
            rows = self._rows(missing, (entry,))
            source = rows.pop(entry)
            self.known[key] = self._without_loop(self._eliminate(source, rows), entry)
        return self.known[key]

    def _rows(
        self, missing: Missing, entries: tuple[Counters, ...]
    ) -> dict[Counters, dict[Arrival, T]]:
        rows, seen = {}, self._kernel.seen(missing)
        for node, transitions in self._kernel.nodes_from(missing, entries).items():
            if (seen, node) not in self._lifted:
                self._lifted[seen, node] = {
                    to: self._lift(node, wait) for to, wait in transitions.items()
                }
            rows[node] = dict(self._lifted[seen, node])
        return rows

    def _eliminate(
        self, source: dict[Arrival, T], rows: dict[Counters, dict[Arrival, T]]
    ) -> dict[Arrival, T]:
        """The source's ways once each node is eliminated: its ways in joined to its ways out."""
        spend(len(rows) * (len(rows) + 200) // 16, "eliminating its states")
        fill_in = 0
        for node in list(rows):
            ways_out = self._without_loop(rows.pop(node), node)
            for row in (source, *rows.values()):
                if (None, node) in row:
                    way_in = row.pop((None, node))
                    for arrival, way in ways_out.items():
                        self._add(row, arrival, self._algebra.then(way_in, way))
                    if row is not source:
                        fill_in += len(ways_out)
            if fill_in > _MAX_FILL_IN:
                raise UnsuitedToRenewal
        return source

    def _without_loop(self, row: dict[Arrival, T], node: Counters) -> dict[Arrival, T]:
        if (None, node) not in row:
            return row
        self.has_loops = True
        loop = row.pop((None, node))
        ways_out = self._algebra.after_loops(loop, list(row.values())) if row else []
        return dict(zip(row, ways_out, strict=True))
