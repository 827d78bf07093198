"""The rounds that a search runs through, one for each number."""

import hashlib
import hmac
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from oracle._rules.source import seeds
from oracle._rules.source.scheme import Seeds
from oracle._rules.source.seeds import Round

_FIRST_OF_20_DIGITS = 10**19
_TAG_LETTERS = 12


@dataclass(frozen=True)
class Batch:
    """Number n has the digest of `before`, the digits of n + `offset`, and `after`, under `key`."""

    key: bytes
    before: bytes
    after: bytes
    offset: int = 0


@dataclass(frozen=True)
class Space:
    """The number is the nonce. In a shared round it goes into the secret or, if free, the salt."""

    scheme: Seeds
    server_seed: str
    client_seed: str

    def round_at(self, number: int) -> Round:
        shared = self.scheme.shared
        if shared is None:
            return Round(self.server_seed, self.client_seed, number)
        salt = (
            self.client_seed.encode().hex() if shared.default_salt is None else shared.default_salt
        )
        if self._varied == "salt":
            return Round(self.server_seed, self._spelt(number, shared.salt_as), 0)
        if self._varied == "secret":
            return Round(self._spelt(number, self.scheme.key), salt, 0)
        return Round(self._secret(number), salt, 0)

    def digests(self, numbers: range, cursor: int) -> Iterator[bytes]:
        scheme = self.scheme
        if batch := self.batch(cursor):
            sign, before, after = seeds.signer(batch.key, scheme.hash), batch.before, batch.after
            return (sign(b"%b%d%b" % (before, n + batch.offset, after)) for n in numbers)
        if "{secret}" in scheme.message:
            return (seeds.digest(scheme, self.round_at(n), cursor) for n in numbers)
        message = seeds.key_and_message(scheme, self.round_at(0), cursor)[1]
        as_key: Callable[[str], bytes] = str.encode if scheme.key == "text" else bytes.fromhex
        return (hmac.digest(as_key(self._secret(n)), message, scheme.hash) for n in numbers)

    def batch(self, cursor: int) -> Batch | None:
        """None where the key changes from round to round, which the fast path cannot hash."""
        if self.scheme.shared is None:
            key = seeds.key(self.scheme, self.server_seed)
            return Batch(key, *seeds.around_nonce(self.scheme, self.client_seed, cursor))
        if self._varied is None:
            return None
        key, message = seeds.key_and_message(self.scheme, self.round_at(0), cursor)
        before, _, after = message.partition(b"%d" % _FIRST_OF_20_DIGITS)
        return Batch(key, before, after, _FIRST_OF_20_DIGITS)

    @property
    def is_fast(self) -> bool:
        return self.scheme.hash == "sha256" and self.batch(0) is not None

    @property
    def _varied(self) -> str | None:
        """The part of a shared round's message that holds the number, if any does."""
        shared = self.scheme.shared
        assert shared
        if shared.keyed_by == "salt":
            return "secret"
        return "salt" if shared.default_salt is None else None

    def _secret(self, number: int) -> str:
        return hashlib.sha256(f"{self.client_seed} {number}".encode()).hexdigest()

    def _spelt(self, number: int, encoding: str) -> str:
        """64 hex digits whose bytes, as the spec reads them, end in the number's digits."""
        tag = hashlib.sha256(self.client_seed.encode()).hexdigest()
        digits = str(_FIRST_OF_20_DIGITS + number)
        if encoding == "text":
            return tag[: -len(digits)] + digits
        return (tag[:_TAG_LETTERS] + digits).encode().hex()
