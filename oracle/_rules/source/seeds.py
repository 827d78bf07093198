"""Commitments and digests."""

import hashlib
import hmac
import re
import struct
from collections.abc import Callable
from dataclasses import dataclass

from oracle._core.errors import InvalidInput, quote
from oracle._rules.source.scheme import Seeds

NONCE_LIMIT = 2**64
_HEX = re.compile(r"(?:[0-9a-fA-F]{2})+")


@dataclass(frozen=True)
class Round:
    """What fixes one round, or one seeded trial. A shared round has its secret, its salt and 0."""

    server_seed: str
    client_seed: str
    nonce: int


def key(seeds: Seeds, server_seed: str) -> bytes:
    """The bytes of the server seed, or of a shared round's secret."""
    return decoded(server_seed, seeds.key, seeds.shared.secret if seeds.shared else "server_seed")


def commitment(seeds: Seeds, server_seed: str) -> bytes:
    key(seeds, server_seed)  # a seed that cannot be a key commits to nothing
    committed = decoded(server_seed, seeds.commitment, "server_seed")
    return hashlib.new(seeds.commitment_hash, committed).digest()


def message(seeds: Seeds, client_seed: str, nonce: int, cursor: int = 0) -> str:
    return seeds.message.format(client_seed=client_seed, nonce=nonce, cursor=cursor)


def key_and_message(seeds: Seeds, round: Round, cursor: int = 0) -> tuple[bytes, bytes]:
    secret, shared = key(seeds, round.server_seed), seeds.shared
    if shared is None:
        return secret, message(seeds, round.client_seed, round.nonce, cursor).encode()
    salt = decoded(round.client_seed, shared.salt_as, shared.salt)
    parts = {"secret": secret, "salt": salt, "cursor": b"%d" % cursor}
    pieces = enumerate(re.split("[{}]", seeds.message))
    signed = b"".join(parts[piece] if at % 2 else piece.encode() for at, piece in pieces)
    return parts[shared.keyed_by], signed


def digest(seeds: Seeds, round: Round, cursor: int = 0) -> bytes:
    return hmac.digest(*key_and_message(seeds, round, cursor), seeds.hash)


def words(digest: bytes, bits: int) -> list[int]:
    """The digest cut into as many big-endian words as fit, from its start."""
    if bits == 32:
        return list(struct.unpack(f">{len(digest) // 4}I", digest))
    value = int.from_bytes(digest, "big")
    return [value >> shift & (1 << bits) - 1 for shift in range(8 * len(digest) - bits, -1, -bits)]


def around_nonce(seeds: Seeds, client_seed: str, cursor: int = 0) -> tuple[bytes, bytes]:
    """The message's bytes before and after the nonce."""
    before, after = (
        part.format(client_seed=client_seed, cursor=cursor).encode()
        for part in seeds.message.split("{nonce}")
    )
    return before, after


def signer(key: bytes, hash: str = "sha256") -> Callable[[bytes], bytes]:
    """HMAC for many messages under one key, whose two blocks are hashed only once."""
    new = getattr(hashlib, hash)
    size = new().block_size
    block = (new(key).digest() if len(key) > size else key).ljust(size, b"\0")
    new_inner = new(block.translate(hmac.trans_36)).copy
    new_outer = new(block.translate(hmac.trans_5C)).copy

    def sign(message: bytes) -> bytes:
        inner, outer = new_inner(), new_outer()
        inner.update(message)
        outer.update(inner.digest())
        return outer.digest()  # type: ignore[no-any-return]

    return sign


def decoded(seed: str, encoding: str, name: str) -> bytes:
    if encoding == "text":
        return seed.encode()
    if not _HEX.fullmatch(seed):
        raise InvalidInput(
            f"{name} must be hex under this spec, with an even number of digits and "
            f"nothing else, not {quote(seed)}"
        )
    raw = bytes.fromhex(seed)
    return raw if encoding == "hex" else raw.decode(errors="replace").encode()
