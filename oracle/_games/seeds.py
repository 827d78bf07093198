"""Commitments and digests: the provably-fair part that every game shares."""

import hashlib
import hmac
import re
from collections.abc import Callable
from dataclasses import dataclass

from oracle._core.errors import InvalidInput, quote
from oracle._specs.model import Seeds

NONCE_LIMIT = 2**64
_HEX = re.compile(r"(?:[0-9a-fA-F]{2})+")
_BLOCK_BYTES = 64


@dataclass(frozen=True)
class Round:
    """What fixes one round, or one seeded trial."""

    server_seed: str
    client_seed: str
    nonce: int


def key(seeds: Seeds, server_seed: str) -> bytes:
    return _seed_bytes(server_seed, seeds.key)


def commitment(seeds: Seeds, server_seed: str) -> bytes:
    key(seeds, server_seed)  # a seed that cannot be a key commits to nothing
    return hashlib.sha256(_seed_bytes(server_seed, seeds.commitment)).digest()


def message(seeds: Seeds, client_seed: str, nonce: int, cursor: int = 0) -> str:
    return seeds.message.format(client_seed=client_seed, nonce=nonce, cursor=cursor)


def digest(seeds: Seeds, round: Round, cursor: int = 0) -> bytes:
    text = message(seeds, round.client_seed, round.nonce, cursor)
    return hmac.digest(key(seeds, round.server_seed), text.encode(), "sha256")


def words(digest: bytes, bits: int) -> list[int]:
    """The digest cut into as many big-endian words as fit, from its start."""
    value = int.from_bytes(digest, "big")
    return [value >> shift & (1 << bits) - 1 for shift in range(256 - bits, -1, -bits)]


def around_nonce(seeds: Seeds, client_seed: str, cursor: int = 0) -> tuple[bytes, bytes]:
    """The message's bytes before and after the nonce."""
    before, after = (
        part.format(client_seed=client_seed, cursor=cursor).encode()
        for part in seeds.message.split("{nonce}")
    )
    return before, after


def signer(key: bytes) -> Callable[[bytes], bytes]:
    """HMAC-SHA256 for many messages under one key, whose two blocks are hashed only once."""
    if len(key) > _BLOCK_BYTES:
        key = hashlib.sha256(key).digest()
    block = key.ljust(_BLOCK_BYTES, b"\0")
    new_inner = hashlib.sha256(block.translate(hmac.trans_36)).copy
    new_outer = hashlib.sha256(block.translate(hmac.trans_5C)).copy

    def sign(message: bytes) -> bytes:
        inner, outer = new_inner(), new_outer()
        inner.update(message)
        outer.update(inner.digest())
        return outer.digest()

    return sign


def _seed_bytes(seed: str, encoding: str) -> bytes:
    if encoding == "text":
        return seed.encode()
    if not _HEX.fullmatch(seed):
        raise InvalidInput(
            f"server_seed must be hex under this spec, with an even number of digits and "
            f"nothing else, not {quote(seed)}"
        )
    return bytes.fromhex(seed)
