"""Commitments and digests."""

import hashlib
import hmac
import re
from codecs import BOM_UTF8
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from oracle._core.errors import InvalidInput, quote
from oracle._rules.source.scheme import MAX_TIMES, HashStep, Seeds
from oracle._rules.source.template import CLIENT, SERVER, CountPart, SeedPart, Template

NONCE_LIMIT = 2**64
_HEX = re.compile(r"(?:[0-9a-fA-F]{2})+")


class Round(NamedTuple):
    """What fixes one round, or one seeded trial. A shared round has its secret, its salt and 0."""

    server_seed: str
    client_seed: str
    nonce: int
    secrets: tuple[str, ...] = ()
    """The further secrets, in the spec's order. A made-up round may leave them to `seeds_of`."""


class Hashed(NamedTuple):
    """What one step took, the last time that it ran, and what it gave."""

    key: bytes | None
    message: bytes
    digest: bytes


def seeds_of(scheme: Seeds, round: Round) -> dict[str, str]:
    """The round's seeds by name. Where it has no further secrets, its server seed fixes them."""
    named = {SERVER: round.server_seed, CLIENT: round.client_seed}
    if round.secrets:
        named.update(zip(scheme.secrets, round.secrets, strict=True))
    else:
        for name in scheme.secrets:
            named[name] = hashlib.sha256(f"{name} {round.server_seed}".encode()).hexdigest()
    return named


def digest(scheme: Seeds, round: Round, cursor: int = 0) -> bytes:
    if scheme.is_usual:  # as below, in a third of the time
        text = message(scheme, round.client_seed, round.nonce, cursor)
        return hmac.digest(key(scheme, round.server_seed), text.encode(), scheme.steps[0].algorithm)
    return hashed(scheme, scheme.steps, round, cursor)[-1].digest


def commitment_of(scheme: Seeds, round: Round) -> bytes:
    key(scheme, round.server_seed)  # a seed that no round can use commits to nothing
    return hashed(scheme, scheme.commitment, round)[-1].digest


def commitment(scheme: Seeds, server_seed: str, *secrets: str) -> bytes:
    """`secrets` are the further ones, in the spec's order."""
    if scheme.commits_to_seed_alone:  # as below, in a third of the time
        key(scheme, server_seed)
        seed = decoded(server_seed, scheme.committed[SERVER], SERVER)
        return hashlib.new(scheme.commitment[0].algorithm, seed).digest()
    return commitment_of(scheme, Round(server_seed, "", 0, secrets))


def hashed(scheme: Seeds, steps: Sequence[HashStep], round: Round, cursor: int = 0) -> list[Hashed]:
    """Runs the steps in order."""
    named, done = seeds_of(scheme, round), list[Hashed]()
    for step in steps:
        times = step.times.value(round.nonce, cursor)
        if times > MAX_TIMES:
            raise InvalidInput(f"a step is repeated at most {MAX_TIMES:,} times, not {times:,}")
        earlier = [each.digest for each in done]
        last = Hashed(None, b"", earlier[-1] if earlier else b"")
        for _ in range(times):
            given = scheme, named, round.nonce, cursor, [*earlier, last.digest]
            text = b"".join(_filled(step.message, *given))
            if step.key is None:
                last = Hashed(None, text, hashlib.new(step.algorithm, text).digest())
            else:
                secret = b"".join(_filled(step.key, *given))
                last = Hashed(secret, text, hmac.digest(secret, text, step.algorithm))
        done.append(last)
    return done


def _filled(
    template: Template,
    scheme: Seeds,
    named: Mapping[str, str],
    nonce: int,
    cursor: int,
    earlier: Sequence[bytes],
) -> Iterator[bytes]:
    for part in template.parts:
        if isinstance(part, bytes):
            yield part
        elif isinstance(part, SeedPart):
            data = decoded(named[part.name], part.encoding, input_name(scheme, part.name))
            drops_mark = scheme.shared and scheme.shared.drops_byte_order_mark
            is_read = part.encoding == "hex-then-utf8"
            yield data.removeprefix(BOM_UTF8) if drops_mark and is_read else data
        elif isinstance(part, CountPart):
            yield part.written(nonce, cursor)
        else:
            yield part.written(earlier[part.step])


def input_name(scheme: Seeds, seed: str) -> str:
    """The field that gives this seed, which a shared round names for itself."""
    if scheme.shared and seed in (SERVER, CLIENT):
        return scheme.shared.secret if seed == SERVER else scheme.shared.salt
    return seed


def key(scheme: Seeds, server_seed: str) -> bytes:
    """The bytes of the server seed, or of a shared round's secret."""
    return decoded(server_seed, scheme.key, scheme.shared.secret if scheme.shared else SERVER)


def message(scheme: Seeds, client_seed: str, nonce: int, cursor: int = 0) -> str:
    """The message of a usual scheme."""
    assert scheme.is_usual
    return scheme.message.format(client_seed=client_seed, nonce=nonce, cursor=cursor)


def key_and_message(scheme: Seeds, round: Round, cursor: int = 0) -> tuple[bytes, bytes]:
    """Those of the last step. A plain hash has an empty key."""
    last = hashed(scheme, scheme.steps, round, cursor)[-1]
    return last.key or b"", last.message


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


def signer(key: bytes, hash: str = "sha256") -> Callable[[bytes], bytes]:
    """HMAC for many messages under one key, whose two blocks are hashed only once."""
    name = hash.replace("-", "_")
    first = hashlib.new(name)
    second, size = first.copy(), first.block_size
    block = (hashlib.new(name, key).digest() if len(key) > size else key).ljust(size, b"\0")
    first.update(block.translate(hmac.trans_36))
    second.update(block.translate(hmac.trans_5C))
    new_inner, new_outer = first.copy, second.copy

    def sign(message: bytes) -> bytes:
        inner, outer = new_inner(), new_outer()
        inner.update(message)
        outer.update(inner.digest())
        return outer.digest()

    return sign
