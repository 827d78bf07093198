"""A banner as a Markov renewal process, which renews at each rare item.

Its nodes are the counters just after a rare item: between two, nothing else is left to chance.
"""

from collections.abc import Iterator
from math import lcm
from typing import TypeAlias

from oracle._rules.gacha.graph import MAX_STATES
from oracle._rules.gacha.one_pull import Counters, Missing, OnePull
from oracle._rules.gacha.solving.algebra import Wait
from oracle._rules.gacha.work import multiplying, spend

_MAX_NODES = 1_000

Arrival: TypeAlias = tuple[int | None, Counters]
"""The position of the missing item that was got, if any, and the counters afterwards."""


class UnsuitedToRenewal(Exception):
    """The renewal solver cannot take the banner, or stepping its chain is cheaper."""


class RenewalKernel:
    """The transitions from one rare item to the next, each with its chances of every length.

    Where every wait for a rare item is alike, a transition counts as one step, not as its pulls.
    """

    def __init__(self, pull: OnePull) -> None:
        self.pull = pull
        self._known: dict[object, dict[Arrival, Wait]] = {}
        self._orders: dict[object, dict[Counters, dict[Arrival, Wait]]] = {}
        self.steps = 0
        """The pulls followed for the latest banner."""

    def seen(self, missing: Missing) -> object:
        """All that a transition depends on, beside the counters."""
        return missing if self.pull.book.reads_missing else tuple(map(bool, missing))

    def nodes_from(
        self, missing: Missing, entries: tuple[Counters, ...]
    ) -> dict[Counters, dict[Arrival, Wait]]:
        """The transitions until the next missing item, each node before those that it leads to.

        Only a loop breaks that order.
        """
        key = self.seen(missing), entries
        if key not in self._orders:
            order, met = [], dict[Counters, dict[Arrival, Wait]]()
            path: list[tuple[Counters, Iterator[Arrival]]] = [((), ((None, e) for e in entries))]
            while path:
                for item, node in path[-1][1]:
                    if item is None and node not in met:
                        met[node] = self._leaving(missing, node)
                        path.append((node, iter(met[node])))
                        break
                else:
                    order.append(path.pop()[0])
                if len(met) > _MAX_NODES:
                    raise UnsuitedToRenewal
            self._orders[key] = {node: met[node] for node in reversed(order[:-1])}
        return self._orders[key]

    def _leaving(self, missing: Missing, node: Counters) -> dict[Arrival, Wait]:
        book, key = self.pull.book, (self.seen(missing), node)
        if key not in self._known:
            transition = self._one_step if book.has_one_wait else self._pull_by_pull
            self._known[key] = transition(missing, node)
        return self._known[key]

    def _one_step(self, missing: Missing, node: Counters) -> dict[Arrival, Wait]:
        self._count_step()
        shares, denominator = self.pull.bands(missing, node)
        weights: dict[Arrival, int] = {}
        for weight, item, after in shares:
            arrival = item if item is not None and missing[item] else None, after
            weights[arrival] = weights.get(arrival, 0) + weight
        return {arrival: Wait({1: weight}, denominator) for arrival, weight in weights.items()}

    def _pull_by_pull(self, missing: Missing, node: Counters) -> dict[Arrival, Wait]:
        unit, steps = self.pull.book.rare_unit, []
        while True:
            self._count_step()
            rare, after = self.pull.begin(missing, node)
            steps.append((rare, self.pull.bands(missing, after) if rare else ([], 1)))
            has_stopped_rising, node = after[0] == node[0], after
            if rare == unit or has_stopped_rising:
                break
        left = whole = unit ** len(steps) * lcm(*(bands[1] for _, bands in steps))
        outcomes = sum(2 + len(bands[0]) for _, bands in steps)
        spend(outcomes * (1 + multiplying(whole.bit_length(), 200)), "listing its states")
        ways: dict[Arrival, dict[int, int]] = {}
        for pulls, (rare, (shares, denominator)) in enumerate(steps, 1):
            part = left * rare // (unit * denominator)
            left -= part * denominator
            for weight, item, after in shares:
                way = ways.setdefault(
                    (item if item is not None and missing[item] else None, after), {}
                )
                way[pulls] = way.get(pulls, 0) + part * weight
        if left:
            way = ways.setdefault((None, node), {})
            way[len(steps)] = way.get(len(steps), 0) + left
        return {arrival: Wait(chances, whole) for arrival, chances in ways.items()}

    def _count_step(self) -> None:
        spend(3, "listing its states")
        self.steps += 1
        if self.steps > MAX_STATES:
            raise UnsuitedToRenewal
