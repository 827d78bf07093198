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
from oracle._rules.source.explanation import message_shown as message_shown
from oracle._rules.source.scheme import Seeds
from oracle._rules.source.seeds import NONCE_LIMIT, Round
from oracle._rules.source.template import CLIENT, SERVER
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


def _any_seed(choose: Choose, scheme: Seeds, encoding: str) -> str:
    if encoding == "text":
        text = _any_text(choose)
        return text.encode("ascii", "ignore").decode() if scheme.is_ascii_only else text
    return f.any_of(choose, (str.lower, str.upper))(_any_hex(choose, choose(1, 140)))


def _any_nonce(choose: Choose, spec: Spec, _: Values) -> str:
    bits = choose(0, 64)
    return str(max(choose(1 << bits >> 1, (1 << bits) - 1), spec.seeds.first_nonce))


def _read_nonce(spec: Spec, value: object, _: Values) -> int:
    nonce, first = f.read_nonce(value), spec.seeds.first_nonce
    if nonce < first:
        raise InvalidInput(f"nonces start at {first} under {spec.id}, so none is {nonce}")
    return nonce


def _read_secret(spec: Spec, value: object, name: str) -> str:
    seed = f.read_seed(value, name)
    if spec.seeds.link:
        f.read_hash(seed, name)
    seeds.key(spec.seeds, seed)
    return seed


def _secret(name: str) -> Field:
    def make(choose: Choose, spec: Spec, _: Values) -> str:
        scheme = spec.seeds
        return _any_hex(choose, 32) if scheme.link else _any_seed(choose, scheme, scheme.key)

    return Field(name, f.TEXT, lambda spec, v, _: _read_secret(spec, v, name), make, compare.TEXT)


def _seed(name: str, encoding: str, default: str | None = None) -> Field:
    def read(_: Spec, value: object, __: Values) -> str:
        seed = f.read_seed(value, name)
        seeds.decoded(seed, encoding, name)
        return seed

    def make(choose: Choose, spec: Spec, _: Values) -> Json:
        is_left_out = default and not choose(0, 1)
        return f.LEFT_OUT if is_left_out else _any_seed(choose, spec.seeds, encoding)

    usual = "" if default is None else "; by default, the spec's"
    about = f"The round's {name}{usual}."
    return Field(name, f.TEXT, read, make, compare.TEXT, default is not None, default, about)


def _cursor(spec: Spec, value: object, _: Values) -> int:
    cursor = read_count(value, "cursor", 0, NONCE_LIMIT - 1)
    if cursor and not spec.seeds.has_cursor:
        raise InvalidInput(f"the message of {spec.id} has no cursor")
    return cursor


SERVER_SEED = _secret("server_seed")
CLIENT_SEED = _seed("client_seed", "text")
NONCE = Field(
    "nonce",
    {"type": "string", "pattern": "^[0-9]+$"},
    _read_nonce,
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
    """The server seed, client seed and nonce, or a shared round's secret and salt, so far as the
    steps use them; then the further secrets.
    """
    shared, salt_as = scheme.shared, scheme.encodings.get(CLIENT)
    fields = [_secret(shared.secret) if shared else SERVER_SEED]
    if salt_as and shared:
        fields.append(_seed(shared.salt, salt_as, shared.default_salt))
    elif salt_as:
        fields.append(CLIENT_SEED if salt_as == "text" else _seed(CLIENT, salt_as))
    if scheme.has_nonce:
        fields.append(NONCE)
    return *fields, *(_further(scheme, name) for name in scheme.secrets)


def _further(scheme: Seeds, name: str) -> Field:
    is_hex = "hex" in (scheme.encodings.get(name), scheme.committed.get(name))
    return _seed(name, "hex" if is_hex else "text")


def round_of(scheme: Seeds, values: Mapping[str, Any]) -> Round:
    """From values that the seed fields have read."""
    return Round(
        values[seeds.input_name(scheme, SERVER)],
        values[seeds.input_name(scheme, CLIENT)] if scheme.has_client_seed else "",
        values["nonce"] if scheme.has_nonce else 0,
        tuple(map(values.__getitem__, scheme.secrets)),
    )


def round_input(scheme: Seeds, round: Round) -> dict[str, str]:
    """The round as JSON, without a salt that is the spec's own."""
    named = seeds.seeds_of(scheme, round).items()
    spelt = {"nonce": str(round.nonce)} | {seeds.input_name(scheme, k): v for k, v in named}
    fields = seed_fields(scheme)
    return {each.name: spelt[each.name] for each in fields if spelt[each.name] != each.default}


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
        further = (_further(scheme, name) for name in scheme.secrets if name in scheme.committed)
        yield Operation("seed.commit", summary, (SERVER_SEED, *further), compare.HEX, _commit)
    if not scheme.shared:
        summary = "The HMAC digest of a round's message."
        summary = summary if scheme.is_usual else "The digest that a round's steps give."
        yield Operation(
            "seed.digest", summary, (*seed_fields(scheme), CURSOR), compare.HEX, _digest
        )


def _commit(spec: Spec, server_seed: str, **further: str) -> Answer:
    secrets = (further.get(name, "") for name in spec.seeds.secrets)
    return Answer(seeds.commitment(spec.seeds, server_seed, *secrets).hex())


def _digest(spec: Spec, cursor: int, **values: Any) -> Answer:
    round = round_of(spec.seeds, values)
    digest = seeds.digest(spec.seeds, round, cursor)
    return Answer(digest.hex(), {"message": message_shown(spec.seeds, round, cursor)})
