"""The fast path's filter: which prefixes might hit a goal. It may pass too many, never too few."""

from collections.abc import Sequence
from functools import cached_property
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from oracle._witness.goals import PREFIX_BITS, Filter, Goal

SIEVE_BITS = 16

Prefixes: TypeAlias = NDArray[np.uint64]
Mask: TypeAlias = NDArray[np.bool_]


class Sieve:
    """The filter for some goals. It is made once, as a goal may list thousands of spans."""

    def __init__(self, goals: Sequence[Goal]) -> None:
        self._passes_all = any(goal.where is None for goal in goals)
        self._filters: dict[type, list[Filter]] = {}
        spans: list[range] = []
        for goal in goals:
            if isinstance(goal.where, Sequence):
                spans += goal.where
            elif goal.where is not None:
                self._filters.setdefault(type(goal.where), []).append(goal.where)
        self._starts = np.sort(np.array([span.start for span in spans], dtype=np.uint64))
        self._ends = np.sort(np.array([span.stop - 1 for span in spans], dtype=np.uint64))

    @cached_property
    def heads(self) -> Mask:
        """For each value of a prefix's top 16 bits, whether it might hit any of the goals."""
        shift = np.uint64(PREFIX_BITS - SIEVE_BITS)
        first = np.arange(1 << SIEVE_BITS, dtype=np.uint64) << shift
        return self.might_hit(first, first | np.uint64((1 << int(shift)) - 1))

    def might_hit(self, first: Prefixes, last: Prefixes) -> Mask:
        """For each stretch of prefixes from `first` to `last`."""
        # A span meets the stretch if more spans have begun by its end than are over at its start.
        begun = np.searchsorted(self._starts, last, "right")
        passed: Mask = (begun > np.searchsorted(self._ends, first, "left")) | self._passes_all
        for alike in self._filters.values():
            passed |= alike[0].might_hit(alike, first, last)
        return passed
