"""SHA-256 (FIPS 180-4) in pieces, written once for plain integers and for vectors of them."""

import hashlib
import struct
from collections.abc import Sequence
from typing import Any, TypeAlias

# A 32-bit `int`, or anything with the same operators, such as `lanes.Lanes`.
Word: TypeAlias = Any

WORD_MASK = 0xFFFF_FFFF
BLOCK_BYTES = 64
BLOCK_WORDS = 16
STATE_WORDS = 8
ROUNDS = 64


def _root_fraction(number: int, degree: int) -> int:
    """The first 32 bits after the point of a root of `number`."""
    scaled = number << 32 * degree
    root = 0
    for bit in reversed(range(scaled.bit_length() // degree + 1)):
        if (root | 1 << bit) ** degree <= scaled:
            root |= 1 << bit
    return root & WORD_MASK


_FIRST_64_PRIMES = [n for n in range(2, 312) if all(n % divisor for divisor in range(2, n))]
INITIAL_STATE = [_root_fraction(prime, 2) for prime in _FIRST_64_PRIMES[:STATE_WORDS]]
ROUND_CONSTANTS = [_root_fraction(prime, 3) for prime in _FIRST_64_PRIMES]


def _rotate(word: Word, bits: int) -> Word:
    return (word >> bits | word << 32 - bits) & WORD_MASK


def next_schedule_word(last_16: Any) -> Word:
    """The word that follows 16 others, given as a list or as `lanes.Vectors`."""
    old, recent = last_16[1], last_16[14]
    sigma0 = _rotate(old, 7) ^ _rotate(old, 18) ^ old >> 3
    sigma1 = _rotate(recent, 17) ^ _rotate(recent, 19) ^ recent >> 10
    return (last_16[0] + last_16[9] + sigma0 + sigma1) & WORD_MASK


def next_round(variables: Sequence[Word], word_plus_constant: Word) -> list[Word]:
    """The eight working variables after one more round."""
    a, b, c, d, e, f, g, h = variables
    choice = g ^ (e & (f ^ g))
    majority = b ^ ((a ^ b) & (b ^ c))
    t1 = word_plus_constant + h + choice + (_rotate(e, 6) ^ _rotate(e, 11) ^ _rotate(e, 25))
    t2 = majority + (_rotate(a, 2) ^ _rotate(a, 13) ^ _rotate(a, 22))
    return [(t1 + t2) & WORD_MASK, a, b, c, (d + t1) & WORD_MASK, e, f, g]


def compress(state: Sequence[int], block: Sequence[int]) -> list[int]:
    """The state after one more block."""
    schedule = list(block)
    while len(schedule) < ROUNDS:
        schedule.append(next_schedule_word(schedule[-BLOCK_WORDS:]))
    variables = state
    for word, constant in zip(schedule, ROUND_CONSTANTS, strict=True):
        variables = next_round(variables, word + constant)
    return [(before + after) & WORD_MASK for before, after in zip(state, variables, strict=True)]


def hmac_states(key: bytes, prefix: bytes) -> tuple[list[int], list[int]]:
    """The inner state after the key and the prefix's whole blocks, and the outer after the key."""
    if len(key) > BLOCK_BYTES:
        key = hashlib.sha256(key).digest()
    block = _words(key.ljust(BLOCK_BYTES, b"\0"))
    inner = compress(INITIAL_STATE, [word ^ 0x3636_3636 for word in block])
    outer = compress(INITIAL_STATE, [word ^ 0x5C5C_5C5C for word in block])
    for end in range(BLOCK_BYTES, len(prefix) + 1, BLOCK_BYTES):
        inner = compress(inner, _words(prefix[end - BLOCK_BYTES : end]))
    return inner, outer


def padded_words(message: bytes) -> list[int]:
    """The blocks of a message that follows the key's block."""
    zeros = bytes(-(len(message) + 9) % BLOCK_BYTES)
    bit_length = 8 * (BLOCK_BYTES + len(message))
    return _words(message + b"\x80" + zeros + bit_length.to_bytes(8, "big"))


def _words(data: bytes) -> list[int]:
    return list(struct.unpack(f">{len(data) // 4}I", data))
