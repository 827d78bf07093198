"""A second implementation of the steps that every game has: seeds, nonces, digests and money.

Each game's model adds its own, small enough for a fault to replace one. The models share only the
specs with the oracle. With no step replaced, they must pass every vector.
"""

import hashlib
import hmac
import math
import re
import struct
from collections.abc import Mapping
from decimal import Context, Decimal
from fractions import Fraction
from typing import Any, Generic, TypeVar

from oracle._core.rounding import Rounding
from oracle._rules.money import Amount
from oracle._rules.spec import Spec

S = TypeVar("S", bound=Spec)

WIDE = Context(prec=80)
HALF = Fraction(1, 2)


class Rejected(Exception):
    """The implementation refuses the input."""


class Garbage(Exception):
    """The implementation answers, but with nothing that can be foreseen, such as NaN."""


def text(value: Fraction | Decimal | float) -> str:
    if isinstance(value, Fraction):
        value = WIDE.divide(Decimal(value.numerator), Decimal(value.denominator))
    return str(value)


def signed(value: int, bits: int) -> int:
    return (value + (1 << bits - 1)) % (1 << bits) - (1 << bits - 1)


def as_float32(value: float) -> float:
    return float(struct.unpack("f", struct.pack("f", value))[0])


class Model(Generic[S]):
    replaced: tuple[str, ...] = ()
    """The steps that faults have replaced."""

    def __init__(self, spec: S) -> None:
        self.spec = spec

    def answer(self, op: str, input: Mapping[str, Any]) -> Any:
        owner, _, name = op.rpartition(".")
        method = getattr(self, f"seed_{name}" if owner == "seed" else f"answer_{name}")
        try:
            return method(**self.with_seeds(name, input))
        except (ArithmeticError, IndexError):  # only a fault leads here
            raise Garbage from None

    def with_seeds(self, op: str, input: Mapping[str, Any]) -> Mapping[str, Any]:
        """A shared round's secret and salt stand in for the server seed and the client seed."""
        shared = self.spec.seeds.shared
        if shared is None or shared.secret not in input:
            return input
        rest = dict(input)
        seeds = {"server_seed": rest.pop(shared.secret)}
        if op == "round":
            seeds |= {"client_seed": rest.pop(shared.salt, self.default_salt()), "nonce": "0"}
        return rest | seeds

    def default_salt(self) -> str | None:
        assert self.spec.seeds.shared
        return self.spec.seeds.shared.default_salt

    def require(self, rule: str, holds: bool) -> None:
        if not holds:
            raise Rejected(rule)

    def server_text(self, seed: str) -> str:
        return seed

    def client_text(self, seed: str) -> str:
        return seed

    def encode(self, text: str) -> bytes:
        return text.encode("utf-8")

    def decode_hex(self, seed: str) -> bytes:
        self.require("hex", re.fullmatch("([0-9a-fA-F]{2})+", seed) is not None)
        return bytes.fromhex(seed)

    def seed_bytes(self, seed: str, encoding: str) -> bytes:
        seed = self.server_text(seed)
        return self.decode_hex(seed) if encoding == "hex" else self.encode(seed)

    def key(self, seed: str) -> bytes:
        return self.seed_bytes(seed, self.spec.seeds.key)

    def committed(self, seed: str) -> bytes:
        return self.seed_bytes(seed, self.spec.seeds.commitment)

    def nonce_text(self, nonce: str) -> str:
        return str(int(nonce))

    def cursor_text(self, cursor: int) -> str:
        return str(cursor)

    def template(self) -> str:
        return self.spec.seeds.message

    def mac(self, key: bytes, message: bytes) -> bytes:
        return hmac.digest(key, message, self.spec.seeds.hash)

    def digest(self, server_seed: str, client_seed: str, nonce: str, cursor: int) -> bytes:
        if self.spec.seeds.shared:
            return self.shared_digest(server_seed, client_seed, cursor)
        self.require("nonce", nonce.isdecimal() and int(nonce) < 2**64)
        message = self.template().format(
            client_seed=self.client_text(client_seed),
            nonce=self.nonce_text(nonce),
            cursor=self.cursor_text(cursor),
        )
        return self.mac(self.key(server_seed), self.encode(message))

    def salt_bytes(self, salt: str) -> bytes:
        assert self.spec.seeds.shared
        salt, encoding = self.client_text(salt), self.spec.seeds.shared.salt_as
        if encoding == "text":
            return self.encode(salt)
        return self.decode_hex(salt) if encoding == "hex" else self.as_utf8(self.decode_hex(salt))

    def as_utf8(self, raw: bytes) -> bytes:
        return str(raw, "utf-8", "replace").encode("utf-8")

    def check_hash(self, game_hash: str) -> None:
        if self.spec.seeds.link:
            self.require("game-hash", re.fullmatch("[0-9a-fA-F]{64}", game_hash) is not None)

    def shared_digest(self, secret: str, salt: str, cursor: int) -> bytes:
        assert self.spec.seeds.shared
        self.check_hash(secret)
        parts = {"secret": self.key(secret), "salt": self.salt_bytes(salt)}
        # Latin-1 carries any bytes through the template unchanged.
        spelt = {name: part.decode("latin-1") for name, part in parts.items()}
        template = self.template().encode().decode("latin-1")
        message = template.format(**spelt, cursor=self.cursor_text(cursor)).encode("latin-1")
        return self.mac(parts[self.spec.seeds.shared.keyed_by], message)

    def link(self, game_hash: str) -> str:
        is_text = self.spec.seeds.link == "text"
        return hashlib.sha256(
            game_hash.encode() if is_text else bytes.fromhex(game_hash)
        ).hexdigest()

    def links(self, steps: int) -> int:
        return steps

    def answer_previous(self, server_seed: str, steps: int) -> str:
        self.check_hash(server_seed)
        self.require("steps-back", 0 <= steps <= 10**7)
        for _ in range(self.links(steps)):
            server_seed = self.link(server_seed)
        return server_seed

    def word(self, digest: bytes, position: int, bits: int) -> int:
        rest = 8 * len(digest) - bits * (position + 1)
        return int.from_bytes(digest, "big") >> rest & (1 << bits) - 1

    def seed_commit(self, server_seed: str) -> str:
        return hashlib.new(self.spec.seeds.commitment_hash, self.committed(server_seed)).hexdigest()

    def seed_digest(self, server_seed: str, client_seed: str, nonce: str, cursor: int = 0) -> str:
        self.require("cursor", cursor >= 0)
        return self.digest(server_seed, client_seed, nonce, cursor).hex()

    def stake(self, stake: str) -> Fraction:
        self.require("stake", Fraction(stake) >= 0)
        return Fraction(stake)

    def to_whole(self, units: Fraction, mode: str) -> int:
        below: int = math.floor(units)
        part = units - below
        goes_up: dict[str, bool] = {
            "floor": False,
            "ceiling": part > 0,
            "half-up": part >= HALF,
            "half-down": part > HALF,
            "half-even": part > HALF or (part == HALF and below % 2 == 1),
        }
        return below + goes_up[mode]

    def rounded(self, value: Fraction, rule: Rounding | None) -> Fraction:
        if rule is None:
            return value
        scale = Fraction(10) ** rule.places_for(value)
        return self.to_whole(value * scale, rule.mode) / scale

    def capped(self, value: Fraction, rule: Amount) -> Fraction:
        value = rule.min if rule.min and 0 < value < rule.min else value
        return value if rule.max is None else min(value, rule.max)

    def payout_rule(self, rule: Amount) -> Amount:
        return rule

    def pays(self, stake: Fraction, factor: Fraction, rule: Amount) -> str:
        return text(self.paid(stake, factor, self.payout_rule(rule)))

    def paid(self, stake: Fraction, factor: Fraction, rule: Amount) -> Fraction:
        return self.rounded(self.capped(stake * factor, rule), rule.round)
