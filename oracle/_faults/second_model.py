"""The base of every second model: seeds, nonces, digests and rounding, implemented once more.

Each family's model adds its own steps, small enough for a fault to replace one. The models share
only the specs with the oracle. With no step replaced, they must pass every vector.
"""

import hashlib
import hmac
import json
import math
import re
import struct
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import Any, Generic, TypeVar

from oracle._core.rounding import Rounding
from oracle._faults.numbers import HALF
from oracle._rules.source.scheme import HashStep
from oracle._rules.spec import Spec

S = TypeVar("S", bound=Spec)
Answerers = dict[str, Callable[..., Any]]
"""The methods that answer operations, each under the part of its operation's name after the dot."""

_PIECE = re.compile(r"((?:[^{}]|\{\{|\}\})+)|\{([^:}]+):?(\w*)\}")
"""Fixed text, or a field and its form."""


class Rejected(Exception):
    """The implementation refuses the input."""


class Garbage(Exception):
    """The implementation answers, but with nothing that can be foreseen, such as NaN."""


class SecondModel(Generic[S]):
    replaced: tuple[str, ...] = ()
    """The steps that faults have replaced."""

    def __init__(self, spec: S) -> None:
        self.spec = spec

    def answerers(self) -> Answerers:
        return {
            "commit": self.seed_commit,
            "digest": self.seed_digest,
            "previous": self.answer_previous,
        }

    def answer(self, op: str, input: Mapping[str, Any]) -> Any:
        name = op.rpartition(".")[2]
        method = self.answerers()[name]
        try:
            return method(**self.with_seeds(name, input))
        except (ArithmeticError, IndexError):  # only a fault leads here
            raise Garbage from None

    def with_seeds(self, op: str, input: Mapping[str, Any]) -> Mapping[str, Any]:
        """The input with the three seeds that every game's model takes, whatever the source has.

        A shared round's secret and salt stand in for the server seed and the client seed. Further
        secrets travel with the server seed, as one JSON object.
        """
        seeds, shared = self.spec.seeds, self.spec.seeds.shared
        secret = shared.secret if shared and op != "commit" else "server_seed"
        if secret not in input or seeds.is_usual:
            return input
        rest = dict(input)
        given = {"server_seed": rest.pop(secret)}
        if seeds.secrets and op != "previous":
            further = {name: rest.pop(name) for name in seeds.secrets if name in rest}
            given = {"server_seed": json.dumps(given | further)}
        if op not in ("commit", "previous"):
            salt, usual = (shared.salt, self.default_salt()) if shared else ("client_seed", "")
            given["client_seed"] = rest.pop(salt, usual)
            if "trials" not in rest:
                given["nonce"] = rest.pop("nonce", "0")
        return rest | given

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
        return self.seed_bytes(seed, self.spec.seeds.committed["server_seed"])

    def nonce_text(self, nonce: str) -> str:
        return str(int(nonce))

    def cursor_text(self, cursor: int) -> str:
        return str(cursor)

    def template(self) -> str:
        """The message of the round's first step."""
        return self.spec.seeds.message

    def mac(self, key: bytes, message: bytes) -> bytes:
        """The last of the round's steps that has a key."""
        seeds = self.spec.seeds
        return hmac.digest(key, message, seeds.steps[seeds.last_hmac or 0].algorithm)

    def digest(self, server_seed: str, client_seed: str, nonce: str, cursor: int) -> bytes:
        seeds = self.spec.seeds
        if seeds.has_nonce:
            self.require("nonce", nonce.isdecimal() and int(nonce) < 2**64)
        if not seeds.is_usual:
            given = self.secrets(server_seed) | {"client_seed": client_seed, "nonce": nonce}
            self.check_hash(given["server_seed"])
            return self.stepped(self.round_steps(), given, cursor, is_round=True)
        message = self.template().format(
            client_seed=self.client_text(client_seed),
            nonce=self.nonce_text(nonce),
            cursor=self.cursor_text(cursor),
        )
        return self.mac(self.key(server_seed), self.encode(message))

    def secrets(self, server_seed: str) -> dict[str, str]:
        """The server seed and the further secrets, as `with_seeds` packed them."""
        return json.loads(server_seed) if self.spec.seeds.secrets else {"server_seed": server_seed}

    def round_steps(self) -> Sequence[HashStep]:
        return self.spec.seeds.steps

    def stepped(
        self, steps: Sequence[HashStep], given: Mapping[str, str], cursor: int, *, is_round: bool
    ) -> bytes:
        """The last digest of some steps, worked out from the text of their templates."""
        digest, named = b"", dict[str, bytes]()
        for at, step in enumerate(steps):
            text = self.template() if is_round and at == 0 else step.message.text
            for _ in range(self.repeats(step, cursor)):
                digests = named | {"digest": digest}
                message = self.filled_in(text, given, cursor, digests)
                if step.key is None:
                    digest = hashlib.new(step.algorithm, message).digest()
                    continue
                key = self.filled_in(step.key.text, given, cursor, digests)
                if is_round and at == self.spec.seeds.last_hmac:
                    digest = self.mac(key, message)
                else:
                    digest = hmac.digest(key, message, step.algorithm)
            named[step.name] = digest
        return digest

    def repeats(self, step: HashStep, cursor: int) -> int:
        return step.times.plus + (cursor if step.times.has_cursor else 0)

    def filled_in(
        self, template: str, given: Mapping[str, str], cursor: int, digests: Mapping[str, bytes]
    ) -> bytes:
        filled = b""
        for literal, name, form in re.findall(_PIECE, template):
            if literal:
                filled += literal.replace("{{", "{").replace("}}", "}").encode()
            elif name in digests:
                filled += self.digest_bytes(digests[name], form)
            elif re.search(r"\b(nonce|cursor)\b", name):
                filled += self.count_bytes(name, form, given.get("nonce", ""), cursor)
            else:
                filled += self.input_bytes(name, form, given)
        return filled

    def digest_bytes(self, digest: bytes, form: str) -> bytes:
        digits = digest.hex().encode()
        return {"": digits, "upper": digits.upper(), "bytes": digest}[form]

    def count_bytes(self, spelt: str, form: str, nonce: str, cursor: int) -> bytes:
        terms = re.findall(r"-?\w+", spelt)
        offset = self.offset(sum(int(term) for term in terms if not term.isalpha()))
        if "cursor" in terms:
            offset += cursor
        if "nonce" in terms and offset:
            nonce = str(int(nonce) + offset)
        digits = str(self.nonce_text(nonce) if "nonce" in terms else self.cursor_text(offset))
        if not form:
            return digits.encode()
        if not re.fullmatch("-?[0-9]+", digits):
            raise Garbage
        layout = ("<" if form.endswith("le") else ">") + ("I" if "32" in form else "Q")
        return struct.pack(layout, int(digits) % 256 ** struct.calcsize(layout))

    def offset(self, number: int) -> int:
        """What a template adds to the nonce or the cursor."""
        return number

    def input_bytes(self, name: str, form: str, given: Mapping[str, str]) -> bytes:
        seeds = self.spec.seeds
        if name in ("client_seed", "salt"):
            if form:
                return self.decode_hex(self.client_text(given["client_seed"]))
            return self.salt_bytes(given["client_seed"])
        if name not in ("server_seed", "secret"):
            return self.seed_bytes(given[name], "hex" if form else "text")
        is_hex = form or (seeds.shared and seeds.shared.secret_as == "hex")
        encoding, seed = "hex" if is_hex else "text", given["server_seed"]
        is_key = encoding == seeds.key and "nonce" in given  # a commitment has no nonce
        return self.key(seed) if is_key else self.seed_bytes(seed, encoding)

    def salt_bytes(self, salt: str) -> bytes:
        shared = self.spec.seeds.shared
        salt, encoding = self.client_text(salt), shared.salt_as if shared else "text"
        if encoding == "text":
            return self.encode(salt)
        return self.decode_hex(salt) if encoding == "hex" else self.as_utf8(self.decode_hex(salt))

    def as_utf8(self, raw: bytes) -> bytes:
        shared = self.spec.seeds.shared
        codec = "utf-8-sig" if shared and shared.drops_byte_order_mark else "utf-8"
        return str(raw, codec, "replace").encode("utf-8")

    def check_hash(self, game_hash: str) -> None:
        if self.spec.seeds.link:
            self.require("game-hash", re.fullmatch("[0-9a-fA-F]{64}", game_hash) is not None)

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
        steps, secrets = self.spec.seeds.commitment, self.secrets(server_seed)
        if self.spec.seeds.commits_to_seed_alone:
            seed = self.committed(secrets["server_seed"])
            return hashlib.new(steps[0].algorithm, seed).hexdigest()
        return self.stepped(steps, secrets, 0, is_round=False).hex()

    def seed_digest(self, server_seed: str, client_seed: str, nonce: str, cursor: int = 0) -> str:
        self.require("cursor", cursor >= 0)
        return self.digest(server_seed, client_seed, nonce, cursor).hex()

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
        scale = self.scale_of(value, rule)
        return self.to_whole(value * scale, rule.mode) / scale

    def scale_of(self, value: Fraction, rule: Rounding) -> Fraction:
        """One over the unit to which the rule rounds this value."""
        if rule.digits is None:
            return Fraction(10) ** (rule.places or 0)
        scale = Fraction(10) ** (rule.digits - 1)
        while abs(value) * scale >= 10**rule.digits:
            scale /= 10
        while 0 < abs(value) * scale < 10 ** (rule.digits - 1):
            scale *= 10
        return scale if rule.places is None else min(scale, Fraction(10) ** rule.places)
