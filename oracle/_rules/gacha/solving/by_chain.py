"""The general solver: it steps the whole chain of states, and so suits any banner."""

from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction
from functools import cached_property, partial
from graphlib import CycleError, TopologicalSorter
from itertools import islice

from oracle._core.errors import InvalidInput, quote
from oracle._rules.gacha.bonuses import BonusSchedule, Held
from oracle._rules.gacha.graph import MAX_STATES, StateGraph, reachable
from oracle._rules.gacha.solving.bounds import EXACT, Bounds, Tail
from oracle._rules.gacha.solving.forward import ForwardRecursion
from oracle._rules.gacha.solving.support import ENDLESS
from oracle._rules.gacha.work import MAX_STEPS, Allowance, spend, too_large

FIRST_BITS = 255
"""The least precision: Python's integers cost about the same up to this size."""
_CHANCE_BITS = 512
_HOPELESS = 80_000_000
"""The states × pulls from which a banner is refused without a try."""


class ChainSolver:
    """The solver of any banner, by the forward recursion over its Markov chain."""

    usual_horizon = 128

    def __init__(self, graph: StateGraph, bonuses: BonusSchedule) -> None:
        self._graph, self._bonuses = graph, bonuses
        self._recursions: dict[int, ForwardRecursion] = {}
        self._longest_mean_wait: Fraction | None = None
        """Where there is no maximum: at least the mean pulls still needed, from any late state."""

    def check(self) -> None:
        """Refuses a banner that is too large, or that a player may never finish."""
        bonuses = self._bonuses
        states = self.count_states(up_to=MAX_STATES + 1)
        if states > MAX_STATES:
            raise too_large(f"it has more than {MAX_STATES:,} states")
        sure = (
            buys
            for b, buys in zip(bonuses.listed, bonuses.buys, strict=True)
            if b.every and b.is_sure
        )
        if len(set().union(*sure)) < bonuses.items_needed:
            self._longest_mean_wait = self._bound_mean_wait()
        # Before the mean is certain, a tail must fall through some 40 digits.
        if self._longest_mean_wait and states * _shortest_tail(self._graph) > _HOPELESS:
            raise too_large(f"following its {states:,} states to the end takes too long")

    def count_states(self, up_to: int) -> int:
        bonuses = self._bonuses
        following = partial(self._following, range(len(bonuses.buys)), bonuses.held_at_start)
        return sum(1 for _ in islice(reachable([0], following), up_to))

    def _following(self, coming: Iterable[int], held: Held, state: int) -> list[int]:
        graph, bonuses = self._graph, self._bonuses
        if bonuses.covers(graph.states[state][0], held):
            return []
        spend(5 + len(bonuses.buys), "listing its states")
        items = (k for b in coming if not bonuses.listed[b].is_exchange for k in bonuses.buys[b])
        return [*graph.moves(state).targets, *(graph.given(state, item) for item in items)]

    def _forward(self, bits: int = FIRST_BITS) -> ForwardRecursion:
        bits = max(bits, FIRST_BITS)
        if bits not in self._recursions:
            self._recursions[bits] = ForwardRecursion(self._graph, self._bonuses, bits)
        return self._recursions[bits]

    def bounds(self, horizon: int, bits: int) -> Bounds:
        return self._forward(bits).bounds(horizon)

    def exact(self, horizon: int) -> Bounds:
        with Allowance(MAX_STEPS // 2):
            return ForwardRecursion(self._graph, self._bonuses, EXACT).bounds(horizon)

    def exact_moments(self) -> None:
        return None

    def possible(self, horizon: int) -> list[int]:
        self._forward().go_to(horizon)
        return [pulls for pulls in self._forward().possible if pulls <= horizon]

    @cached_property
    def least(self) -> int:
        forward = self._forward()
        while not forward.possible:
            forward.go_to(forward.pulls + 1)
        return forward.possible[0]

    @cached_property
    def most(self) -> int | None:
        if self._longest_mean_wait:
            return None
        with Allowance():
            self._forward().go_to(ENDLESS)
        return self._forward().pulls

    def tail(self, horizon: int, bits: int) -> Tail:
        assert self._longest_mean_wait
        bounds = self.bounds(max(horizon, self._bonuses.settled), bits)
        # If no state needs over h more pulls on average, none has a mean square above 2h².
        longest = self._bonuses.settled + self._longest_mean_wait
        excess = bounds.left(horizon) * ((2 * horizon + 1) * longest + 2 * longest**2)
        return Tail.up_to(excess, bounds.is_spent(horizon))

    def _bound_mean_wait(self) -> Fraction | None:
        """A bound on the mean pulls from any state that outlasts the bonuses.

        None if those states hold no loop.
        """
        bonuses, forward = self._bonuses, self._forward()
        forward.go_to(bonuses.settled)
        waits, has_loop = [Fraction(0)], False
        for held, masses in forward.alive.items():
            late = reachable(masses, partial(self._following, bonuses.endless_tries, held))
            states = [state for state in late if not forward.is_done(state, held)]
            waits.append(self._wait_for_progress(states, held))
            has_loop = has_loop or self._has_loop(masses, held)
        tries = (bonuses.listed[k] for k in bonuses.endless_tries)
        by_tries = sum((b.at + (b.every or 0)) / (b.chance or Fraction(1)) for b in tries)
        return sum(self._graph.pull.wanted) * (max(waits) + by_tries) if has_loop else None

    def _has_loop(self, starts: Iterable[int], held: Held) -> bool:
        following = partial(self._following, (), held)
        try:
            TopologicalSorter({s: following(s) for s in reachable(starts, following)}).prepare()
        except CycleError:
            return True
        return False

    def _wait_for_progress(self, states: list[int], held: Held) -> Fraction:
        """At least the mean pulls from any of these states to the next missing item.

        If each has a chance p of one within n pulls, that is n ÷ p.
        """
        graph = self._graph
        sources: dict[int, list[int]] = defaultdict(list)
        nearest: list[int] = []
        for state in states:
            for target in graph.moves(state).targets:
                is_progress = graph.states[target][0] != graph.states[state][0]
                (nearest if is_progress else sources[target]).append(state)
        soon: dict[int, tuple[int, int]] = {}
        for state in reachable(dict.fromkeys(nearest), sources.__getitem__):
            weights, targets, denominator = graph.moves(state)
            spend(4 + 2 * len(targets), "listing its states")
            missing = graph.states[state][0]
            ahead = [
                soon.get(to, (0, 0)) if graph.states[to][0] == missing else (1 << _CHANCE_BITS, 0)
                for to in targets
            ]
            chance = sum(w * p for w, (p, _) in zip(weights, ahead, strict=True)) // denominator
            soon[state] = chance, 1 + max(pulls for _, pulls in ahead)
        self._refuse_stuck([state for state in states if state not in soon], held)
        if not soon:
            return Fraction(0)
        chances, pulls = zip(*soon.values(), strict=True)
        if not min(chances):
            raise too_large("a missing item is too unlikely")
        return Fraction(max(pulls) << _CHANCE_BITS, min(chances))

    def _refuse_stuck(self, states: list[int], held: Held) -> None:
        """Refuses if bonuses cannot finish one of these states, from which no pull brings more."""
        book, bonuses = self._graph.pull.book, self._bonuses
        won = {k for bonus in bonuses.endless_tries for k in bonuses.buys[bonus]}
        for state in states:
            missing, counters = self._graph.states[state]
            left = tuple(0 if k in won else count for k, count in enumerate(missing))
            if bonuses.covers(left, held):
                continue
            bought = set().union(*(b for b, n in zip(bonuses.buys, held, strict=True) if n))
            lacking = [k for k, count in enumerate(left) if count]
            item = book.items[min(lacking, key=lambda k: k in bought)]
            place = next((f" ({r.place})" for r in book.rules if r.item == item), "")
            named = zip(book.counters, counters[1:], strict=True)
            when = " and ".join(f"{name} is {value}" for name, value in named)
            raise InvalidInput(
                f"the banner may never be finished: {quote(item)}{place} can never be got"
                + (f" once {when}" if when else " that often")
            )


def _shortest_tail(graph: StateGraph) -> int:
    return 40 * len(graph.pull.book.rare_chances)
