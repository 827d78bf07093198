"""The general solver: it steps the whole chain of states, and so suits any banner."""

from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction
from functools import cached_property, partial
from graphlib import CycleError, TopologicalSorter
from itertools import islice

from oracle._core.errors import InvalidInput, quote
from oracle._rules.gacha.gifts import Gifts, Purse
from oracle._rules.gacha.graph import MAX_STATES, Graph, reachable
from oracle._rules.gacha.solving.bounds import EXACT, Bounds, Tail, TooLarge
from oracle._rules.gacha.solving.runs import ENDLESS
from oracle._rules.gacha.solving.walk import MAX_WORK, Walk

_FIRST_BITS = 255
"""Python's integers cost about the same up to this size."""
_CHANCE_BITS = 512


class BySteps:
    usual_horizon = 128

    def __init__(self, graph: Graph, gifts: Gifts) -> None:
        self._graph, self._gifts = graph, gifts
        self._walks: dict[int, Walk] = {}
        self._patience: Fraction | None = None
        """Where there is no maximum: at least the mean pulls still needed, from any late state."""

    def check(self) -> None:
        """Refuses a banner that is too large, or that a player may never finish."""
        gifts = self._gifts
        following = partial(self._following, range(len(gifts.buys)), gifts.opening)
        states = sum(1 for _ in islice(reachable([0], following), MAX_STATES + 1))
        if states > MAX_STATES:
            raise TooLarge(f"it has more than {MAX_STATES:,} states")
        sure = (
            buys for b, buys in zip(gifts.bonuses, gifts.buys, strict=True) if b.every and b.is_sure
        )
        if len(set().union(*sure)) < sum(map(bool, self._graph.pulls.wanted)):
            self._patience = self._find_patience()
        # Before the mean is certain, a tail must fall through some 40 digits.
        if self._patience and states * _shortest_tail(self._graph) > 4 * MAX_WORK:
            raise TooLarge(f"following its {states:,} states to the end takes too long")

    def _following(self, bonuses: Iterable[int], purse: Purse, state: int) -> list[int]:
        graph, gifts = self._graph, self._gifts
        if gifts.covers(graph.states[state][0], purse):
            return []
        items = (k for b in bonuses if not gifts.bonuses[b].is_exchange for k in gifts.buys[b])
        return [*graph.moves(state).targets, *(graph.given(state, item) for item in items)]

    def _walk(self, bits: int = _FIRST_BITS) -> Walk:
        bits = max(bits, _FIRST_BITS)
        if bits not in self._walks:
            self._walks[bits] = Walk(self._graph, self._gifts, bits)
        return self._walks[bits]

    def bounds(self, horizon: int, bits: int) -> Bounds:
        return self._walk(bits).bounds(horizon)

    def exact(self, horizon: int) -> Bounds:
        return Walk(self._graph, self._gifts, EXACT, MAX_WORK // 4).bounds(horizon)

    def exact_moments(self) -> None:
        return None

    def possible(self, horizon: int) -> list[int]:
        self._walk().go_to(horizon)
        return [pulls for pulls in self._walk().possible if pulls <= horizon]

    @cached_property
    def least(self) -> int:
        walk = self._walk()
        while not walk.possible:
            walk.go_to(walk.pulls + 1)
        return walk.possible[0]

    @cached_property
    def most(self) -> int | None:
        if self._patience:
            return None
        self._walk().go_to(ENDLESS)
        return self._walk().pulls

    def tail(self, horizon: int, bits: int) -> Tail:
        assert self._patience
        bounds = self.bounds(max(horizon, self._gifts.settled), bits)
        # If no state needs over h more pulls on average, none has a mean square above 2h².
        longest = self._gifts.settled + self._patience
        excess = bounds.left(horizon) * ((2 * horizon + 1) * longest + 2 * longest**2)
        return Tail.up_to(excess, bounds.is_spent(horizon))

    def _find_patience(self) -> Fraction | None:
        """Looks at the states that outlast the bonuses. None if they hold no loop."""
        gifts, walk = self._gifts, self._walk()
        walk.go_to(gifts.settled)
        waits, has_loop = [Fraction(0)], False
        for purse, masses in walk.alive.items():
            late = reachable(masses, partial(self._following, gifts.endless_tries, purse))
            states = [state for state in late if not walk.is_done(state, purse)]
            waits.append(self._wait_for_progress(states))
            has_loop = has_loop or self._has_loop(masses, purse)
        tries = (gifts.bonuses[k] for k in gifts.endless_tries)
        by_tries = sum((b.at + (b.every or 0)) / (b.chance or Fraction(1)) for b in tries)
        return sum(self._graph.pulls.wanted) * (max(waits) + by_tries) if has_loop else None

    def _has_loop(self, starts: Iterable[int], purse: Purse) -> bool:
        following = partial(self._following, (), purse)
        try:
            TopologicalSorter({s: following(s) for s in reachable(starts, following)}).prepare()
        except CycleError:
            return True
        return False

    def _wait_for_progress(self, states: list[int]) -> Fraction:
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
            missing = graph.states[state][0]
            ahead = [
                soon.get(to, (0, 0)) if graph.states[to][0] == missing else (1 << _CHANCE_BITS, 0)
                for to in targets
            ]
            chance = sum(w * p for w, (p, _) in zip(weights, ahead, strict=True)) // denominator
            soon[state] = chance, 1 + max(pulls for _, pulls in ahead)
        self._refuse_stuck([state for state in states if state not in soon])
        if not soon:
            return Fraction(0)
        chances, pulls = zip(*soon.values(), strict=True)
        if not min(chances):
            raise TooLarge("a missing item is too unlikely")
        return Fraction(max(pulls) << _CHANCE_BITS, min(chances))

    def _refuse_stuck(self, states: list[int]) -> None:
        book, gifts = self._graph.pulls.book, self._gifts
        bought = {
            k
            for bonus, buys in zip(gifts.bonuses, gifts.buys, strict=True)
            if bonus.every
            for k in buys
        }
        for state in states:
            missing, counters = self._graph.states[state]
            for k, item in enumerate(book.items):
                if missing[k] and k not in bought:
                    place = next((f" ({r.place})" for r in book.rules if r.item == item), "")
                    named = zip(book.counters, counters[1:], strict=True)
                    when = " and ".join(f"{name} is {value}" for name, value in named)
                    raise InvalidInput(
                        f"the banner may never be finished: {quote(item)}{place} can never be got"
                        + (f" once {when}" if when else " that often")
                    )


def _shortest_tail(graph: Graph) -> int:
    return 40 * len(graph.pulls.book.rare_chances)
