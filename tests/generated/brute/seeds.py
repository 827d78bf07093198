"""From a round's inputs to its digests and its commitment (docs/seeds.md)."""

import hashlib
import hmac
import re
from string import Formatter


class Source:
    def __init__(self, seeds):
        self.seeds = seeds
        self.is_shared = "secret" in seeds or "salt" in seeds
        self.secret_field = seeds.get("secret", {}).get("field", "game_hash")
        self.salt_field = seeds.get("salt", {}).get("field", "salt")
        self.secrets = ["server_seed", *seeds.get("secrets", [])]
        self.steps = seeds.get("steps") or [{"key": self._key(), "message": seeds["message"]}]
        self.has_cursor = "cursor" in str(self.steps)

    def _key(self):
        if self.is_shared:
            return "{salt}" if self.seeds.get("key") == "salt" else "{secret}"
        return "{server_seed:bytes}" if self.seeds.get("key") == "hex" else "{server_seed}"

    def some_inputs(self, random):
        """The inputs of a round. Each seed is hex, so it suits any way of reading it."""
        if self.is_shared:
            salt = random.randbytes(5).hex()
            return {self.secret_field: random.randbytes(32).hex(), self.salt_field: salt}
        inputs = {name: random.randbytes(16).hex() for name in self.secrets}
        if "client_seed" in str(self.steps):
            inputs["client_seed"] = random.choice(["lucky", "007", "glück"])
        return inputs | {"nonce": str(random.choice([1, 2**32 + 5, random.randint(1, 9999)]))}

    def digest(self, inputs, cursor):
        """The digest at a cursor, in hex."""
        return self._run(self.steps, self.seeds.get("hash", "sha256"), inputs, cursor)

    def commitment(self, inputs):
        commitment = self.seeds.get("commitment")
        if isinstance(commitment, list):
            return self._run(commitment, "sha256", inputs, 0)
        secret = inputs[self.secret_field if self.is_shared else "server_seed"]
        is_hex = "{server_seed:bytes}" in str(self.steps) or self._reading("secret") == "hex"
        is_hex = commitment == "hex" if commitment else is_hex
        algorithm = self.seeds.get("commitment_hash", "sha256").replace("-", "_")
        return hashlib.new(
            algorithm, bytes.fromhex(secret) if is_hex else secret.encode()
        ).hexdigest()

    def _reading(self, name):
        return self.seeds.get(name, {}).get("as", "text")

    def _run(self, steps, default_hash, inputs, cursor):
        digests = {}
        numbers = {"cursor": cursor, "nonce": int(inputs.get("nonce", 0))}
        for step in steps:
            algorithm = step.get("hash", default_hash).replace("-", "_")
            for _ in range(eval(step.get("times", "1"), {}, numbers)):
                message = self._filled(step["message"], inputs, numbers, digests)
                if "key" in step:
                    key = self._filled(step["key"], inputs, numbers, digests)
                    digests["digest"] = hmac.new(key, message, algorithm).hexdigest()
                else:
                    digests["digest"] = hashlib.new(algorithm, message).hexdigest()
            digests[step.get("name")] = digests["digest"]
        return digests["digest"]

    def _filled(self, template, inputs, numbers, digests):
        filled = b""
        for literal, name, form, _ in Formatter().parse(template):
            filled += literal.encode()
            if name and re.match("nonce|cursor", name):
                filled += _number_bytes(eval(name, {}, numbers), form)
            elif name in ("secret", "salt"):
                field = self.secret_field if name == "secret" else self.salt_field
                filled += _text_bytes(inputs[field], form or self._reading(name))
            elif name:
                filled += _text_bytes((inputs | digests)[name], form)
        return filled


def _number_bytes(number, form):
    if not form:
        return str(number).encode()
    size = 4 if "32" in form else 8
    return (number % 256**size).to_bytes(size, "little" if form.endswith("le") else "big")


def _text_bytes(text, form):
    if form == "hex-then-utf8":
        return bytes.fromhex(text).decode("utf-8", "replace").encode()
    if form in ("hex", "bytes"):
        return bytes.fromhex(text)
    return (text.upper() if form == "upper" else text).encode()
