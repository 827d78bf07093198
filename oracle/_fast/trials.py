"""Seeded gacha trials, many at a time."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from oracle._fast.draws import fill_draws
from oracle._fast.jit import kernel
from oracle._fast.messages import (
    check_nonces,
    equal_width_runs,
    make_columns,
    make_keys,
    make_template,
    offset_after,
    whole_vectors,
    write_decimal,
)
from oracle._fast.parallel import core_count, run_on_all_cores
from oracle._fast.sha256 import BLOCK_WORDS
from oracle._fast.transitions import Transitions, flatten

_BATCH_TRIALS = 8192
# Some tens of milliseconds: how long a worker goes without noticing Ctrl-C.
_BLOCKS_PER_CALL = 2**20
_MOST_PULLS = 2**32 - 1


def run_trials(
    key: bytes,
    head: bytes,
    middle: bytes,
    tail: bytes,
    nonces: range,
    limits: Sequence[Sequence[int]],
    targets: Sequence[Sequence[int]],
    done_from: Sequence[int],
    advance: Callable[[int], None] | None = None,
) -> NDArray[np.uint32]:
    """The number of pulls in each nonce's trial, computed on all cores. A trial is::

        state = pulls = 0
        while pulls < done_from[state]:
            digest = HMAC-SHA256(key, head + decimal nonce + middle + decimal pulls + tail)
            draw = the first 8 bytes of digest, big-endian
            state = targets[state][bisect_right(limits[state], draw)]
            pulls += 1

    Each state's limits ascend to 2**64. `advance(n)` is called on the calling thread as `n` more
    trials finish.
    """
    if nonces.step != 1:
        raise ValueError(f"nonces must be consecutive, not {nonces}")
    start, stop = nonces.start, max(nonces.start, nonces.stop)
    check_nonces(start, stop)
    transitions = flatten(limits, targets, done_from)
    results = np.zeros(stop - start, np.uint32)
    if not nonces or done_from[0] <= 0:
        if nonces and advance is not None:
            advance(len(results))
        return results

    sample = _Sample(make_keys(key, head), head, middle, tail, transitions)
    batch_size = min(_BATCH_TRIALS, whole_vectors(-(-len(results) // core_count())))
    batches = (
        sample.play(first, width, results[first - start : run.stop - start][:batch_size])
        for run, width in equal_width_runs(start, stop)
        for first in run[::batch_size]
    )
    # An empty batch compiles the kernel on this thread, where Ctrl-C can stop the compiler.
    next(sample.play(0, 1, results[:0]))
    run_on_all_cores(batches, advance)
    return results


@dataclass(frozen=True)
class _Sample:
    """What all the trials have in common."""

    keys: NDArray[np.uint32]
    head: bytes
    middle: bytes
    tail: bytes
    transitions: Transitions

    def play(self, first_nonce: int, width: int, results: NDArray[np.uint32]) -> Iterator[int]:
        """Fill `results` for nonces of one width, yielding how many more trials have finished.

        The trials pull in step, so that their messages differ in the nonce alone.
        """
        active = len(results)
        nonces = np.arange(active, dtype=np.uint64) + np.uint64(first_nonce)
        nonce_offset = offset_after(self.head)
        columns = make_columns(nonces, nonce_offset, width)
        draws = np.empty(columns.shape[1], np.uint64)
        states = np.full(active, self.transitions.first_state, np.uint32)
        trials = np.arange(active, dtype=np.uint32)
        before_pulls = bytes(width) + self.middle
        for run, pulls_width in equal_width_runs(0, _MOST_PULLS):
            template = make_template(self.head, before_pulls + bytes(pulls_width) + self.tail)
            pulls = run.start
            while pulls < run.stop:
                blocks_per_pull = whole_vectors(max(1, active)) * len(template) // BLOCK_WORDS
                stop = min(run.stop, pulls + max(1, _BLOCKS_PER_CALL // blocks_per_pull))
                still_active = _pull(
                    self.keys,
                    template,
                    columns,
                    draws,
                    nonce_offset // 4,
                    (nonce_offset + len(before_pulls), pulls_width),
                    (pulls, stop),
                    self.transitions,
                    states[:active],
                    trials,
                    results,
                )
                yield active - still_active
                if not still_active:
                    return
                active, pulls = still_active, stop
        raise OverflowError(f"a trial took more than {_MOST_PULLS} pulls")


@kernel
def _pull(
    keys: NDArray[np.uint32],
    template: NDArray[np.uint32],
    columns: NDArray[np.uint32],
    draws: NDArray[np.uint64],
    nonce_word: int,
    pulls_field: tuple[int, int],
    pulls_span: tuple[int, int],
    transitions: Transitions,
    states: NDArray[np.uint32],
    trials: NDArray[np.uint32],
    results: NDArray[np.uint32],
) -> int:
    """Make a span of pulls in each trial that has a state, and return how many are unfinished.

    Those stay packed at the front of `columns`, `states` and `trials`, so that no lane idles.
    """
    lowest_draw, next_state, next_done_from, _ = transitions
    offset, width = pulls_field
    active = len(states)
    for pull in range(pulls_span[0], pulls_span[1]):
        if not active:
            break
        write_decimal(template, offset, width, pull)
        fill_draws(keys, template, columns, draws, nonce_word, active)
        # Backwards, so that the trial moved into a finished one's place has had its turn.
        for position in range(active - 1, -1, -1):
            # Unsigned indices spare numba's test for negative ones.
            column = np.uint64(position)
            band = np.uint64(states[column])
            while draws[column] < lowest_draw[band]:
                band -= np.uint64(1)
            states[column] = next_state[band]
            if pull + 1 >= next_done_from[band]:
                results[trials[column]] = pull + 1
                active -= 1
                states[column] = states[active]
                trials[column] = trials[active]
                for row in range(len(columns)):
                    columns[row, column] = columns[row, active]
    return active
