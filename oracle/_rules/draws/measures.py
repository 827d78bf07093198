"""The measures of a draw: what is shown of it, and what a bet on it is paid by."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from enum import Enum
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


def measured(measure: Measure, values: Sequence[Any], picks: Sequence[Value] = ()) -> Any:
    """The measure of these values. For matches, a place is a value or a row of values."""
    match measure:
        case Measure.ONE:
            return values[0]
        case Measure.LIST:
            return tuple(values)
        case Measure.SET:
            return tuple(sorted(values))
        case Measure.SUM:
            return sum(values)
        case Measure.LEAST:
            return min(values)
        case Measure.GREATEST:
            return max(values)
        case Measure.PATTERN:
            return tuple(sorted(Counter(values).values(), reverse=True))
        case Measure.RUN:
            return next((at for at, value in enumerate(values) if value != values[0]), len(values))
        case Measure.HITS:
            return sum(map(picks.__contains__, values))
        case Measure.MATCHES:
            rows = (place if isinstance(place, tuple) else (place,) for place in values)
            return sum(pick in row for pick, row in zip(picks, rows, strict=False))
