"""The fast path's filter: which prefixes might hit a goal. It may pass too many, never too few."""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from oracle._witness.goals import PREFIX_BITS, Filter, Goal

SIEVE_BITS = 16

Prefixes: TypeAlias = NDArray[np.uint64]
Mask: TypeAlias = NDArray[np.bool_]


def sieve_for(goals: Sequence[Goal]) -> Mask:
    """For each value of a prefix's top 16 bits, whether it might hit any of the goals."""
    shift = np.uint64(PREFIX_BITS - SIEVE_BITS)
    first = np.arange(1 << SIEVE_BITS, dtype=np.uint64) << shift
    return might_hit(goals, first, first | np.uint64((1 << int(shift)) - 1))


def might_hit(goals: Sequence[Goal], first: Prefixes, last: Prefixes) -> Mask:
    """For each stretch of prefixes from `first` to `last`."""
    passed = np.zeros(len(first), dtype=np.bool_)
    filters: dict[type, list[Filter]] = {}
    for goal in goals:
        if goal.where is None:
            passed[:] = True
        elif isinstance(goal.where, Sequence):
            starts = np.array([span.start for span in goal.where], dtype=np.uint64)
            ends = np.array([span.stop - 1 for span in goal.where], dtype=np.uint64)
            passed |= np.searchsorted(starts, last, "right") > np.searchsorted(ends, first, "left")
        else:
            filters.setdefault(type(goal.where), []).append(goal.where)
    for alike in filters.values():
        passed |= alike[0].might_hit(alike, first, last)
    return passed
