"""The exact mean and variance of any banner, by state elimination over its whole chain.

Bounds cannot round a figure that lies exactly between two 30-digit numbers, and a banner without a
maximum cannot be followed to its end. But once its bonuses have settled it repeats, so its states
with their places in that period form a finite chain.
"""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from math import lcm
from typing import TypeAlias

from oracle._rules.gacha.bonuses import BonusSchedule, Held
from oracle._rules.gacha.graph import StateGraph
from oracle._rules.gacha.solving.algebra import Wait
from oracle._rules.gacha.solving.forward import receive
from oracle._rules.gacha.solving.moments import MomentAlgebra, Sums, as_fractions, reduced, spread
from oracle._rules.gacha.work import spend

Node: TypeAlias = tuple[int, tuple[int, ...], int, Held] | str
"""The pulls made, the bonuses still due after the last, the state, and the exchanges held."""

_START, _END = "start", "end"
_ALGEBRA = MomentAlgebra()


def moments_by_elimination(graph: StateGraph, bonuses: BonusSchedule) -> tuple[Fraction, Fraction]:
    rows = _rows(graph, bonuses)
    sources: dict[Node, set[Node]] = defaultdict(set)
    for node, row in rows.items():
        for target in row:
            sources[target].add(node)
    for node in list(rows)[1:]:
        row = rows.pop(node)
        if loop := row.pop(node, None):
            row = dict(zip(row, _ALGEBRA.after_loops(loop, list(row.values())), strict=True))
        for source in sources.pop(node) & rows.keys():
            spend(6 * len(row), "eliminating its states for an exact mean")
            way_in = rows[source].pop(node)
            for target, way in row.items():
                _add(rows[source], target, _ALGEBRA.then(way_in, way))
                sources[target].add(source)
    return as_fractions(spread(rows[_START][_END]))


def _add(row: dict[Node, Sums], target: Node, way: Sums) -> None:
    row[target] = reduced(_ALGEBRA.either(row[target], way) if target in row else way)


def _rows(graph: StateGraph, bonuses: BonusSchedule) -> dict[Node, dict[Node, Sums]]:
    batch = graph.pull.book.batch
    period = lcm(batch, *(bonuses.listed[k].every or 1 for k in bonuses.endless_tries))

    def steps(node: Node) -> Iterator[tuple[Node, int, Fraction]]:
        """Each next node, with the pulls on the way there and its chance."""
        if isinstance(node, str):
            yield (0, (), 0, bonuses.held_at_start), 0, Fraction(1)
            return
        pulls, due, state, held = node
        if bonuses.covers(graph.states[state][0], held):
            yield _END, -pulls % batch, Fraction(1)
        elif due:
            for won, chance in bonuses.wins(due[0]).items():
                after = receive(graph, bonuses, state, held, due[0], won)
                yield (pulls, due[1:], *after), 0, chance
        else:
            when, coming = bonuses.next_after(pulls)
            due = tuple(coming) if when == pulls + 1 else ()
            pulls = pulls + 1 if pulls + 1 < bonuses.settled + period else bonuses.settled
            weights, targets, denominator = graph.moves(state)
            for weight, target in zip(weights, targets, strict=True):
                yield (pulls, due, target, held), 1, Fraction(weight, denominator)

    rows: dict[Node, dict[Node, Sums]] = {_START: {}}
    queue: list[Node] = [_START]
    for node in queue:
        for target, pulls, chance in steps(node):
            spend(15, "listing its states for an exact mean")
            wait = Wait({pulls: chance.numerator}, chance.denominator)
            _add(rows[node], target, _ALGEBRA.wait(wait))
            if target != _END and target not in rows:
                rows[target] = {}
                queue.append(target)
    return rows
