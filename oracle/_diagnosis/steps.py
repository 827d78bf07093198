"""The work that a diagnosis may do. It is counted in steps, so no report depends on the clock.

A step is about a microsecond of one core. Work is priced by its size, and a price never depends on
what this process has computed for another spec.
"""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any

LEVELS = {"quick": 1, "thorough": 10}
"""The multiple of the allowances below that each level has."""
SEARCH_STEPS = 2_400_000
ALL_STEPS = 6_000_000
"""For the search and the proof together. Only a search that finds something leads to a proof."""
FREQUENCY_STEPS = 500_000

NEW_RIVAL, NEW_MODEL, NEW_SPEC, SPEC_VALUE = 25, 50, 900, 10
PROPOSING, COMPARING, LOADING_YAML = 3_000, 10, 50_000
SPECS_IN_LISTING_SLIPS, FURTHER_DIGEST = 5, 12
_ANSWER, _LISTED_VALUE, _FIRST_ANSWER = 45, 12, 80
_SHOWN_EVERY = 50_000


class OutOfSteps(BaseException):
    """The end of an allowance. It is no Exception, so it passes the handlers of rivals' errors."""


class StepMeter:
    """The steps taken for one spec, and the count at which the present stage must stop."""

    def __init__(self, advance: Callable[[int], None] = lambda _: None) -> None:
        self.taken = self.limit = self.shown = 0
        self._advance = advance

    def spend(self, steps: int) -> None:
        self.taken += steps
        if self.taken > self.shown + _SHOWN_EVERY:
            self._advance(self.taken - self.shown)
            self.shown = self.taken
        if self.taken > self.limit:
            raise OutOfSteps


@dataclass(frozen=True)
class Effort:
    """The steps that one answer took."""

    own: int
    shared: Mapping[Hashable, int] = field(default_factory=dict)
    """The steps so far of each piece of work that one rival does once for all its answers."""


def usual_effort(op: str, output: Any, hashings: int) -> Effort:
    """The effort of a round or a price, which grows with the values drawn.

    `hashings` is the work of one digest, as a multiple of a plain HMAC's.
    """
    rows = output if isinstance(output, list) else []
    values = sum(len(row) if isinstance(row, list) else 1 for row in rows)
    return Effort((_ANSWER + _LISTED_VALUE * values) * hashings, {op: _FIRST_ANSWER})


def most_steps(level: str) -> int:
    return LEVELS[level] * (ALL_STEPS + FREQUENCY_STEPS)
