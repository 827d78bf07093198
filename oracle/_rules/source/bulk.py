"""Quick ways to many digests. Each gives what `seeds.digest` gives, under any scheme."""

import hmac
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial

from oracle._rules.source import seeds
from oracle._rules.source.scheme import Seeds
from oracle._rules.source.seeds import Round
from oracle._rules.source.template import SERVER, SeedPart


def first_digests(scheme: Seeds) -> Callable[[str, str, int], bytes]:
    """From a server seed, client seed and nonce to the round's first digest.

    It is quickest where rounds with one server seed come together. It takes no further secret.
    """
    if not scheme.is_usual:
        return lambda secret, salt, nonce: seeds.digest(scheme, Round(secret, salt, nonce))
    around = lru_cache(1 << 12)(partial(around_nonce, scheme))
    encoding, algorithm = scheme.key, scheme.steps[0].algorithm
    last: str | None = None
    last_salt: str | None = None
    key = before = after = b""
    sign: Callable[[bytes], bytes] | None = None

    def first_digest(secret: str, salt: str, nonce: int) -> bytes:
        nonlocal last, key, sign, last_salt, before, after
        if salt != last_salt or last_salt is None:
            last_salt, (before, after) = salt, around(salt)
        message = b"%b%d%b" % (before, nonce, after)
        if secret != last or last is None:
            last, key, sign = secret, seeds.decoded(secret, encoding, SERVER), None
            return hmac.digest(key, message, algorithm)
        if sign is None:  # a signer repays its making only if the seed is used again
            sign = seeds.signer(key, algorithm)
        return sign(message)

    return first_digest


def by_cursor(scheme: Seeds, round: Round) -> Callable[[int], bytes]:
    """From a cursor to that digest of this round."""
    if not (scheme.is_usual and scheme.has_cursor):
        return partial(seeds.digest, scheme, round)
    sign = _signer(round.server_seed, scheme.key, scheme.hash)
    template, nonce = _template(scheme.message, round.client_seed), round.nonce
    return lambda cursor: sign(template % {b"nonce": nonce, b"cursor": cursor})


@lru_cache(maxsize=64)
def _template(message: str, client_seed: str) -> bytes:
    """The message of a usual scheme, for the % operator to put the nonce and the cursor in."""
    message, text = (each.replace("%", "%%") for each in (message, client_seed))
    return message.format(client_seed=text, nonce="%(nonce)d", cursor="%(cursor)d").encode()


def by_secret(scheme: Seeds, round: Round, secrets: Iterable[str], cursor: int) -> Iterator[bytes]:
    """This round's digest with each of these in place of its server seed."""
    step, *later = scheme.steps
    seed = SeedPart(SERVER, scheme.key)
    in_message = any(isinstance(p, SeedPart) and p.name == SERVER for p in step.message.parts)
    if later or scheme.secrets or in_message or not step.key or step.key.parts != (seed,):
        rounds = (Round(secret, round.client_seed, round.nonce) for secret in secrets)
        return (seeds.digest(scheme, each, cursor) for each in rounds)
    message, algorithm = seeds.key_and_message(scheme, round, cursor)[1], step.algorithm
    as_key: Callable[[str], bytes] = str.encode if scheme.key == "text" else bytes.fromhex
    return (hmac.digest(as_key(secret), message, algorithm) for secret in secrets)


def around_nonce(scheme: Seeds, client_seed: str, cursor: int = 0) -> tuple[bytes, bytes]:
    """The bytes before and after the nonce, in the message of a usual scheme."""
    assert scheme.is_usual
    before, after = (
        part.format(client_seed=client_seed, cursor=cursor).encode()
        for part in scheme.message.split("{nonce}")
    )
    return before, after


def around_nonce_and_cursor(scheme: Seeds, client_seed: str) -> tuple[bytes, bytes, bytes] | None:
    """The message's bytes before the nonce, between it and the cursor, and after the cursor.

    None unless the kernel can hash this scheme: a usual one, of SHA-256, with the nonce first.
    """
    head, _, rest = scheme.message.partition("{nonce}")
    if not scheme.is_usual or scheme.hash != "sha256" or "{cursor}" not in rest:
        return None
    before, between, after = (
        part.format(client_seed=client_seed).encode() for part in (head, *rest.split("{cursor}"))
    )
    return before, between, after


@lru_cache(maxsize=8)
def _signer(server_seed: str, encoding: str, hash: str) -> Callable[[bytes], bytes]:
    """It is remembered by these, as whole schemes are slow to compare."""
    return seeds.signer(seeds.decoded(server_seed, encoding, SERVER), hash)
