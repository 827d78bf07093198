"""The steps that every game has: seeds, nonces, digests and money."""

import hashlib
import hmac
import math
import re
from collections.abc import Mapping
from decimal import Context, Decimal
from fractions import Fraction
from typing import Any, Generic, TypeVar

from oracle._core.rounding import Rounding
from oracle._specs.model import Amount, Spec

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


class Model(Generic[S]):
    def __init__(self, spec: S) -> None:
        self.spec = spec

    def answer(self, op: str, input: Mapping[str, Any]) -> Any:
        try:
            return getattr(self, op.replace(".", "_"))(**input)
        except (ArithmeticError, IndexError):  # only a fault leads here
            raise Garbage from None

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
        return hmac.digest(key, message, "sha256")

    def digest(self, server_seed: str, client_seed: str, nonce: str, cursor: int) -> bytes:
        self.require("nonce", nonce.isdecimal() and int(nonce) < 2**64)
        message = self.template().format(
            client_seed=self.client_text(client_seed),
            nonce=self.nonce_text(nonce),
            cursor=self.cursor_text(cursor),
        )
        return self.mac(self.key(server_seed), self.encode(message))

    def word(self, digest: bytes, position: int, bits: int) -> int:
        return int.from_bytes(digest, "big") >> 256 - bits * (position + 1) & (1 << bits) - 1

    def seed_commit(self, server_seed: str) -> str:
        return hashlib.sha256(self.committed(server_seed)).hexdigest()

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
        return value if rule.max is None else min(value, rule.max)

    def paid(self, stake: Fraction, factor: Fraction, rule: Amount) -> Fraction:
        return self.rounded(self.capped(stake * factor, rule), rule.round)
