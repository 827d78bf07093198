"""The fields that fix a round, and the operations that need nothing else."""

import string
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

from oracle._core.errors import InvalidInput
from oracle._core.numbers import read_count
from oracle._rules import compare
from oracle._rules import fields as f
from oracle._rules.fields import Choose, Field, Json, Values
from oracle._rules.operation import Answer, Operation
from oracle._rules.source import chain, seeds
from oracle._rules.source.scheme import Seeds
from oracle._rules.source.seeds import NONCE_LIMIT, Round
from oracle._rules.spec import Spec

MAX_STEPS_BACK = 10_000_000

_ALPHABETS = ((string.ascii_lowercase + string.digits, 1, 70), (string.printable, 0, 20))
_SURROGATES = range(0xD800, 0xE000)


def _any_text(choose: Choose, *_: object) -> str:
    if (kind := choose(0, len(_ALPHABETS))) < len(_ALPHABETS):
        letters, least, most = _ALPHABETS[kind]
        return "".join(f.any_of(choose, letters) for _ in range(choose(least, most)))
    top = f.any_of(choose, (0xFF, 0xFFFF, 0x10FFFF))
    points = (choose(1, top) for _ in range(choose(0, 40)))
    return "".join(chr(point) for point in points if point not in _SURROGATES)


def _any_hex(choose: Choose, size: int) -> str:
    return bytes(choose(0, 255) for _ in range(size)).hex()


def _any_seed(choose: Choose, encoding: str) -> str:
    if encoding == "text":
        return _any_text(choose)
    return f.any_of(choose, (str.lower, str.upper))(_any_hex(choose, choose(1, 140)))


def _any_nonce(choose: Choose, *_: object) -> str:
    bits = choose(0, 64)
    return str(choose(1 << bits >> 1, (1 << bits) - 1))


def _read_secret(spec: Spec, value: object, name: str) -> str:
    seed = f.read_seed(value, name)
    if spec.seeds.link:
        f.read_hash(seed, name)
    seeds.key(spec.seeds, seed)
    return seed


def _secret(name: str) -> Field:
    def make(choose: Choose, spec: Spec, _: Values) -> str:
        return _any_hex(choose, 32) if spec.seeds.link else _any_seed(choose, spec.seeds.key)

    return Field(name, f.TEXT, lambda spec, v, _: _read_secret(spec, v, name), make, compare.TEXT)


def _salt(name: str, encoding: str, default: str | None) -> Field:
    def read(_: Spec, value: object, __: Values) -> str:
        salt = f.read_seed(value, name)
        seeds.decoded(salt, encoding, name)
        return salt

    def make(choose: Choose, *_: object) -> Json:
        return f.LEFT_OUT if default and not choose(0, 1) else _any_seed(choose, encoding)

    about = f"The round's {name}; by default, the spec's."
    return Field(name, f.TEXT, read, make, compare.TEXT, default is not None, default, about)


def _cursor(spec: Spec, value: object, _: Values) -> int:
    cursor = read_count(value, "cursor", 0, NONCE_LIMIT - 1)
    if cursor and not spec.seeds.has_cursor:
        raise InvalidInput(f"the message of {spec.id} has no cursor")
    return cursor


SERVER_SEED = _secret("server_seed")
CLIENT_SEED = _salt("client_seed", "text", None)
NONCE = Field(
    "nonce",
    {"type": "string", "pattern": "^[0-9]+$"},
    lambda _, v, __: f.read_nonce(v),
    _any_nonce,
    compare.WHOLE,
)
CURSOR = Field(
    "cursor",
    f.COUNT,
    _cursor,
    lambda choose, spec, _: choose(0, 1_000) if spec.seeds.has_cursor else f.LEFT_OUT,
    compare.WHOLE,
    optional=True,
    default=0,
)
DIGEST = Field(
    "digest",
    f.ANY_HASH,
    lambda spec, v, _: f.read_hash(v, "digest", spec.seeds.bits),
    lambda choose, spec, _: _any_hex(choose, spec.seeds.bits // 8),
    compare.HEX,
)
_STEPS = Field(
    "steps",
    f.COUNT,
    lambda _, v, __: read_count(v, "steps", 0, MAX_STEPS_BACK),
    lambda choose, *_: choose(0, 300),
    compare.WHOLE,
)


@lru_cache(maxsize=64)
def seed_fields(scheme: Seeds) -> tuple[Field, ...]:
    """The server seed, client seed and nonce; or a shared round's secret and salt."""
    if (shared := scheme.shared) is None:
        return SERVER_SEED, CLIENT_SEED, NONCE
    return _secret(shared.secret), _salt(shared.salt, shared.salt_as, shared.default_salt)


def round_of(scheme: Seeds, values: Mapping[str, Any]) -> Round:
    """From values that the seed fields have read."""
    secret, salt, *nonce = (values[field.name] for field in seed_fields(scheme))
    return Round(secret, salt, nonce[0] if nonce else 0)


def round_input(scheme: Seeds, round: Round) -> dict[str, str]:
    """The round as JSON, without a salt that is the spec's own."""
    spelt = round.server_seed, round.client_seed, str(round.nonce)
    pairs = zip(seed_fields(scheme), spelt, strict=False)
    return {field.name: value for field, value in pairs if value != field.default}


def message_shown(scheme: Seeds, round: Round, cursor: int = 0) -> str:
    """The message as text or, where a shared round's is no text, as hex."""
    signed = seeds.key_and_message(scheme, round, cursor)[1]
    if scheme.shared and not (signed.isascii() and signed.decode().isprintable()):
        return f"hex {signed.hex()}"
    return signed.decode()


def source_operations(spec: Spec) -> Iterator[Operation]:
    scheme = spec.seeds
    secret = seed_fields(scheme)[0]
    if link := scheme.link:
        yield Operation(
            f"{spec.game}.previous",
            "The hash of the game that many steps earlier on the chain.",
            (secret, _STEPS),
            compare.HEX,
            lambda _, **given: Answer(chain.walk(link, given[secret.name], given["steps"])[0]),
        )
    else:
        summary = "The commitment to a server seed."
        yield Operation("seed.commit", summary, (SERVER_SEED,), compare.HEX, _commit)
    if not scheme.shared:
        summary = "The HMAC digest of a round's message."
        yield Operation(
            "seed.digest", summary, (*seed_fields(scheme), CURSOR), compare.HEX, _digest
        )


def _commit(spec: Spec, server_seed: str) -> Answer:
    return Answer(seeds.commitment(spec.seeds, server_seed).hex())


def _digest(spec: Spec, cursor: int, **values: Any) -> Answer:
    round = Round(**values)
    digest = seeds.digest(spec.seeds, round, cursor)
    return Answer(digest.hex(), {"message": message_shown(spec.seeds, round, cursor)})
