"""A batch of messages of one length: a shared template, and each message's own digits."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from oracle._fast.jit import subroutine
from oracle._fast.lanes import LANES
from oracle._fast.sha256 import BLOCK_BYTES, BLOCK_WORDS, hmac_states, padded_words

NONCE_LIMIT = 2**64


def check_nonces(start: int, stop: int) -> None:
    if not 0 <= start <= stop <= NONCE_LIMIT:
        raise ValueError(f"nonces need 0 <= start <= stop <= 2**64, not {start} and {stop}")


def equal_width_runs(start: int, stop: int) -> Iterator[tuple[range, int]]:
    """Split a range where its numbers gain a digit, giving each part with its digit count."""
    while start < stop:
        width = len(str(start))
        end = min(stop, 10**width)
        yield range(start, end), width
        start = end


def make_keys(key: bytes, prefix: bytes) -> NDArray[np.uint32]:
    """HMAC's inner and outer states, with the prefix's whole blocks already hashed."""
    inner, outer = hmac_states(key, prefix)
    return np.array(inner + outer, np.uint32)


def make_template(prefix: bytes, rest: bytes) -> NDArray[np.uint32]:
    """The padded words that `make_keys` leaves to hash. `rest` has zero bytes where digits go."""
    hashed_words = len(prefix) // BLOCK_BYTES * BLOCK_WORDS
    return np.array(padded_words(prefix + rest)[hashed_words:], np.uint32)


def offset_after(prefix: bytes) -> int:
    """The byte of the template at which the prefix ends."""
    return len(prefix) % BLOCK_BYTES


def whole_vectors(count: int) -> int:
    """Round up, since the kernel reads and writes every lane of the last vector."""
    return count + -count % LANES


def make_columns(numbers: NDArray[np.uint64], offset: int, width: int) -> NDArray[np.uint32]:
    """Each number's last `width` digits, as they fall into words at byte `offset` of a template.

    There is a column for each number, and row 0 belongs to word `offset // 4`.
    """
    first = offset % 4
    columns = np.zeros(((first + width + 3) // 4, whole_vectors(len(numbers))), np.uint32)
    for position in reversed(range(first, first + width)):
        rest = numbers // 10
        characters = (numbers - rest * 10).astype(np.uint32) + ord("0")
        columns[position // 4, : len(numbers)] |= characters << 24 - 8 * (position % 4)
        numbers = rest
    return columns


@subroutine
def write_decimal(template: NDArray[np.uint32], offset: int, width: int, number: int) -> None:
    """Replace `width` bytes of the template with the digits of a number below 2**63."""
    for position in range(offset + width - 1, offset - 1, -1):
        shift = 24 - 8 * (position % 4)
        others = template[position // 4] & ~(0xFF << shift)
        template[position // 4] = others | (0x30 + number % 10) << shift
        number //= 10
