"""A trial's state machine, flattened into arrays for compiled code."""

from collections.abc import Sequence
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray


class Transitions(NamedTuple):
    """One entry for each band of draws in each state, a state's bands adjacent and ascending.

    A state is known by the index of its last band, where most draws fall and the search begins.
    """

    lowest_draw: NDArray[np.uint64]
    next_state: NDArray[np.uint32]
    next_done_from: NDArray[np.int64]
    first_state: int


def flatten(
    limits: Sequence[Sequence[int]], targets: Sequence[Sequence[int]], done_from: Sequence[int]
) -> Transitions:
    """Check the tables, since compiled code checks no index, and flatten them."""
    if not len(limits) == len(targets) == len(done_from) > 0:
        raise ValueError("limits, targets and done_from need an entry for each state, from state 0")
    for state, (row, row_targets) in enumerate(zip(limits, targets, strict=True)):
        if not row or row[-1] != 2**64 or any(low >= high for low, high in pairwise((0, *row))):
            raise ValueError(f"the limits of state {state} must ascend from above 0 to 2**64")
        if len(row_targets) != len(row) or min(row_targets) < 0 or max(row_targets) >= len(limits):
            raise ValueError(f"state {state} needs a known state as the target of each limit")
    last_band = np.cumsum([len(row) for row in limits]) - 1
    band_targets = np.fromiter(chain.from_iterable(targets), np.int64)
    return Transitions(
        np.fromiter(chain.from_iterable((0, *row[:-1]) for row in limits), np.uint64),
        last_band[band_targets].astype(np.uint32),
        np.array(done_from, np.int64)[band_targets],
        int(last_band[0]),
    )
