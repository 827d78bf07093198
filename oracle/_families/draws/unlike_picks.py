"""One list of picks for each set of odds that a bet on picks can have."""

import math
from collections import Counter
from collections.abc import Hashable, Iterator
from fractions import Fraction
from functools import cache
from operator import add

from oracle._core.errors import TooLarge
from oracle._rules.choices import Value
from oracle._rules.draws.measures import SINGLE
from oracle._rules.draws.odds import Odds
from oracle._rules.draws.terms import PickList
from oracle._rules.fields import Values

Picked = tuple[Value, ...]

_MOST_STEPS = 2_000_000
_STEPS_OF_A_CHANCE, _STEPS_OF_A_CALL = 20, 4


class UnlikePicks:
    """For picks whose values matter. The work is bounded over all the rounds that it is asked."""

    def __init__(self, picks: PickList) -> None:
        self._picks, self._steps = picks, 0

    def of_round(self, values: Values) -> Iterator[list[Picked]]:
        """The lists of each size that is offered."""
        odds, sizes = self._picks.draw.odds(values), self._picks.sizes(values)
        grown = self._in_order if self._picks.is_ordered else self._in_any_order
        for size, lists in enumerate(grown(values, odds, max(sizes, default=0)), 1):
            if size in sizes:
                yield lists

    def _in_any_order(self, values: Values, odds: Odds, longest: int) -> Iterator[list[Picked]]:
        """Hits depend only on the picks' total weight, at each step where the steps differ."""
        choices = self._picks.choices(values)
        steps = [odds.step(at) for at in range(odds.urn.count if odds.urn.reels else 1)]
        self._spend(_STEPS_OF_A_CHANCE * len(choices) * len(steps))
        if odds.outcomes.kind in SINGLE:
            shares = [[odds.among([value])] for value in choices]
        else:
            shares = [[_held(step, value) for step in steps] for value in choices]
        scale = math.lcm(*(share.denominator for each in shares for share in each))
        weights = [[int(share * scale) for share in each] for each in shares]
        # Each total keeps the list that ends earliest, as that one can grow in the most ways.
        places: dict[tuple[int, ...], tuple[int, ...]] = {(0,) * len(weights[0]): ()}
        for size in range(1, longest + 1):
            shorter, places = places, {}
            for at, weight in enumerate(weights):
                self._spend(len(shorter) * (1 + len(weight) // 4 + size // 50))
                for total, taken in shorter.items():
                    if not taken or taken[-1] < at:
                        places.setdefault(tuple(map(add, total, weight)), (*taken, at))
            yield [tuple(sorted(choices[at] for at in taken)) for taken in places.values()]

    def _in_order(self, values: Values, odds: Odds, longest: int) -> Iterator[list[Picked]]:
        """Matches depend on the calls' chances in any order, and in a deal on which are equal."""
        is_dealt = not (odds.urn.rows or odds.picker.repeats)

        @cache
        def chance(place: int, value: Value) -> Fraction:
            return _held(odds if odds.urn.rows else odds.step(place), value)

        def kind_of(calls: Picked) -> Hashable:
            if is_dealt:
                return tuple(sorted((chance(0, v), times) for v, times in Counter(calls).items()))
            return tuple(sorted(chance(at, value) for at, value in enumerate(calls)))

        lists: list[Picked] = [()]
        for place in range(longest):
            choices = self._picks.choices(values, place)
            self._spend(_STEPS_OF_A_CHANCE * len(choices))
            if not is_dealt:
                choices = list({chance(place, value): value for value in choices}.values())
            self._spend(len(lists) * len(choices) * (place + 1) * _STEPS_OF_A_CALL)
            longer = ((*calls, value) for calls in lists for value in choices)
            lists = list({kind_of(calls): calls for calls in longer}.values())
            yield lists

    def _spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > _MOST_STEPS:
            raise TooLarge(f"its {self._picks.name} have too many different chances to list")


def _held(odds: Odds, value: Value) -> Fraction:
    """The chance that the value is drawn."""
    return 1 - odds.hits([value]).get(0, Fraction(0))
