"""SHA-256 (FIPS 180-4) in pieces, written once for plain integers and for vectors of them."""

import hashlib
import struct
from collections.abc import Sequence
from functools import singledispatch
from typing import Any, TypeAlias

# A 32-bit `int`, or anything with the same operators, such as `lanes.Lanes`.
Word: TypeAlias = Any

WORD_MASK = 0xFFFF_FFFF
BLOCK_BYTES = 64
BLOCK_WORDS = 16
STATE_WORDS = 8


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


@singledispatch
def rotate(word: Word, bits: int) -> Word:
    """Rotate to the right."""
    return (word >> bits | word << 32 - bits) & WORD_MASK


@singledispatch
def majority(a: Word, b: Word, c: Word) -> Word:
    return b ^ ((a ^ b) & (b ^ c))


def compress(state: Sequence[Word], block: Sequence[Word]) -> list[Word]:
    """The state after one more block."""
    schedule = list(block)
    a, b, c, d, e, f, g, h = state
    for step, constant in enumerate(ROUND_CONSTANTS):
        if step >= BLOCK_WORDS:
            old, recent = schedule[-15], schedule[-2]
            sigma0 = rotate(old, 7) ^ rotate(old, 18) ^ old >> 3
            sigma1 = rotate(recent, 17) ^ rotate(recent, 19) ^ recent >> 10
            schedule.append((schedule[-16] + sigma0 + schedule[-7] + sigma1) & WORD_MASK)
        choice = g ^ (e & (f ^ g))
        t1 = constant + schedule[step] + h + choice + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25))
        t2 = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + majority(a, b, c)
        a, b, c, d, e, f, g, h = (t1 + t2) & WORD_MASK, a, b, c, (d + t1) & WORD_MASK, e, f, g
    mixed = a, b, c, d, e, f, g, h
    return [(before + after) & WORD_MASK for before, after in zip(state, mixed, strict=True)]


def key_states(key: bytes) -> list[int]:
    """HMAC's inner state and then its outer state, each after the block that holds the key."""
    if len(key) > BLOCK_BYTES:
        key = hashlib.sha256(key).digest()
    block = _words(key.ljust(BLOCK_BYTES, b"\0"))
    inner = compress(INITIAL_STATE, [word ^ 0x3636_3636 for word in block])
    outer = compress(INITIAL_STATE, [word ^ 0x5C5C_5C5C for word in block])
    return inner + outer


def padded_words(message: bytes) -> list[int]:
    """The blocks of a message that follows the key's block."""
    zeros = bytes(-(len(message) + 9) % BLOCK_BYTES)
    bit_length = 8 * (BLOCK_BYTES + len(message))
    return _words(message + b"\x80" + zeros + bit_length.to_bytes(8, "big"))


def _words(data: bytes) -> list[int]:
    return list(struct.unpack(f">{len(data) // 4}I", data))
