"""Search a range of nonces for draws that pass a sieve."""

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
    write_decimal,
)

SIEVE_BITS = 16

# Every group of nonces runs through the same last digits, so those are formatted once, and the
# leading digits once a group.
_LOW_DIGITS = 4
_GROUP = 10**_LOW_DIGITS


def scan(
    key: bytes, prefix: bytes, suffix: bytes, start: int, stop: int, sieve: NDArray[np.bool_]
) -> tuple[NDArray[np.uint64], NDArray[np.uint64]]:
    """The nonces in `range(start, stop)` whose draws pass the sieve, in order, and those draws.

    A draw is the first 8 bytes, big-endian, of HMAC-SHA256(key, prefix + decimal nonce + suffix),
    and its top 16 bits index the sieve. Runs on one thread without the GIL. It reserves 16 bytes
    a nonce and cannot be interrupted, so pass a long range in chunks.
    """
    check_nonces(start, stop)
    if sieve.shape != (2**SIEVE_BITS,):
        raise ValueError(f"a sieve needs {2**SIEVE_BITS} entries, not the shape {sieve.shape}")
    sieve = np.ascontiguousarray(sieve, np.bool_)
    keys = make_keys(key, prefix)
    offset = offset_after(prefix)
    nonces = np.empty(stop - start, np.uint64)
    draws = np.empty(stop - start, np.uint64)
    found = 0
    for run, width in equal_width_runs(start, stop):
        high_width = max(0, width - _LOW_DIGITS)
        template = make_template(prefix, bytes(width) + suffix)
        endings = np.arange(_GROUP, dtype=np.uint64)
        columns = make_columns(endings, offset + high_width, width - high_width)
        found += _scan_run(
            keys,
            template,
            columns,
            np.empty(columns.shape[1], np.uint64),
            (offset, high_width),
            divmod(run.start, _GROUP),
            len(run),
            sieve,
            nonces[found:],
            draws[found:],
        )
    return nonces[:found], draws[:found]


@kernel
def _scan_run(
    keys: NDArray[np.uint32],
    template: NDArray[np.uint32],
    columns: NDArray[np.uint32],
    group_draws: NDArray[np.uint64],
    high_field: tuple[int, int],
    start: tuple[int, int],
    remaining: int,
    sieve: NDArray[np.bool_],
    nonces: NDArray[np.uint64],
    draws: NDArray[np.uint64],
) -> int:
    """Scan nonces of one width, filling `nonces` and `draws`, and return how many passed."""
    offset, high_width = high_field
    high, low = start
    # Unsigned indices spare numba's test for negative ones.
    found = np.uint64(0)
    while remaining:
        end = min(_GROUP, low + remaining)
        write_decimal(template, offset, high_width, high)
        fill_draws(keys, template, columns, group_draws, (offset + high_width) // 4, end)
        group_start = np.uint64(high) * np.uint64(_GROUP)
        for column in range(np.uint64(low), np.uint64(end)):
            # Writing every nonce and keeping some is cheaper than a mispredicted branch.
            draw = group_draws[column]
            nonces[found] = group_start + np.uint64(column)
            draws[found] = draw
            found += np.uint64(sieve[draw >> np.uint64(64 - SIEVE_BITS)])
        remaining -= end - low
        high, low = high + 1, 0
    return int(found)
