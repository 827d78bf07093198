"""The measures of a draw: what is shown of it, and what a bet on it is paid by."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from enum import Enum
from itertools import takewhile
from operator import itemgetter
from typing import Any, NamedTuple

from oracle._rules.choices import Value


class Measure(str, Enum):
    ONE = "one"
    """The only value drawn."""
    LIST = "list"
    SET = "set"
    """The values in ascending order, repeats included."""
    SUM = "sum"
    LEAST = "least"
    GREATEST = "greatest"
    PATTERN = "pattern"
    """The sizes of the groups of equal values, largest first."""
    RUN = "run"
    """How many values from the left equal the first."""
    HITS = "hits"
    """How many of the values shown are among the player's picks."""
    MATCHES = "matches"
    """How many places hold the player's pick for that place."""

    def __str__(self) -> str:
        return self.value


NUMERIC = (Measure.SUM, Measure.LEAST, Measure.GREATEST)
"""The measures that need numbers."""
SINGLE = (Measure.ONE, *NUMERIC)
"""The kinds of outcome that show a single value."""


class Fold(NamedTuple):
    """A measure as a running result: its start, and what a value drawn so many times does."""

    start: Any
    add: Callable[[Any, Any, int], Any]


FOLDS = {
    Measure.SUM: Fold(0, lambda total, value, times: total + value * times),
    Measure.LEAST: Fold(math.inf, lambda least, value, _: min(least, value)),
    Measure.GREATEST: Fold(-math.inf, lambda greatest, value, _: max(greatest, value)),
    Measure.SET: Fold((), lambda drawn, value, times: tuple(sorted((*drawn, *[value] * times)))),
    # This one must meet each value only once.
    Measure.PATTERN: Fold((), lambda sizes, _, times: tuple(sorted((*sizes, times), reverse=True))),
}
"""The measures that the order of the values does not change."""


OF_VALUES: dict[Measure, Callable[[Sequence[Any]], Any]] = {
    Measure.ONE: itemgetter(0),
    Measure.LIST: tuple,
    Measure.SET: lambda values: tuple(sorted(values)),
    Measure.SUM: sum,
    Measure.LEAST: min,
    Measure.GREATEST: max,
    Measure.PATTERN: lambda values: tuple(sorted(Counter(values).values(), reverse=True)),
    Measure.RUN: lambda values: len(list(takewhile(lambda each: each == values[0], values))),
}
"""The measures that need no picks."""


def measured(measure: Measure, values: Sequence[Any], picks: Sequence[Value] = ()) -> Any:
    """The measure of these values. For matches, a place is a value or a row of values."""
    if measure in OF_VALUES:
        return OF_VALUES[measure](values)
    if measure is Measure.HITS:
        return sum(map(set(picks).__contains__, values))
    assert measure is Measure.MATCHES
    rows = (place if isinstance(place, tuple) else (place,) for place in values)
    return sum(pick in row for pick, row in zip(picks, rows, strict=False))
