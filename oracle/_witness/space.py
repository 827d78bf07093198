"""The rounds that a search runs through, one for each number."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from oracle._rules.source import bulk, seeds
from oracle._rules.source.scheme import Seeds
from oracle._rules.source.seeds import Round
from oracle._rules.source.template import CLIENT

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
    """The number is the nonce. Where there is none it goes into the secret or a free salt."""

    scheme: Seeds
    server_seed: str
    client_seed: str

    def round_at(self, number: int) -> Round:
        scheme = self.scheme
        if scheme.has_nonce:
            return Round(self.server_seed, self._salt, number)
        if self._varied == "salt":
            return Round(self.server_seed, self._spelt(number, scheme.encodings[CLIENT]), 0)
        if self._varied == "secret":
            return Round(self._spelt(number, scheme.key), self._salt, 0)
        return Round(self._secret(number), self._salt, 0)

    def digests(self, numbers: range, cursor: int) -> Iterator[bytes]:
        scheme = self.scheme
        if batch := self.batch(cursor):
            sign, before, after = seeds.signer(batch.key, scheme.hash), batch.before, batch.after
            return (sign(b"%b%d%b" % (before, n + batch.offset, after)) for n in numbers)
        if scheme.has_nonce:
            return (seeds.digest(scheme, self.round_at(n), cursor) for n in numbers)
        return bulk.by_secret(scheme, self.round_at(0), map(self._secret, numbers), cursor)

    def batch(self, cursor: int) -> Batch | None:
        """None unless each round is one HMAC under one key, which is all the kernel can hash."""
        if self.scheme.is_usual:
            key = seeds.key(self.scheme, self.server_seed)
            return Batch(key, *bulk.around_nonce(self.scheme, self.client_seed, cursor))
        if self._varied is None:
            return None
        key, message = seeds.key_and_message(self.scheme, self.round_at(0), cursor)
        before, _, after = message.partition(b"%d" % _FIRST_OF_20_DIGITS)
        return Batch(key, before, after, _FIRST_OF_20_DIGITS)

    @property
    def is_fast(self) -> bool:
        return self.scheme.hash == "sha256" and self.batch(0) is not None

    @cached_property
    def _varied(self) -> str | None:
        """The part of a shared round's one message that holds the number, if any does."""
        shared = self.scheme.shared
        if shared is None or shared.keyed_by is None or self.scheme.secrets:
            return None
        if shared.keyed_by == "salt":
            return "secret"
        return "salt" if shared.default_salt is None else None

    @cached_property
    def _salt(self) -> str:
        return usable_salt(self.scheme, self.client_seed)

    def _secret(self, number: int) -> str:
        return hashlib.sha256(f"{self.client_seed} {number}".encode()).hexdigest()

    def _spelt(self, number: int, encoding: str) -> str:
        """64 hex digits whose bytes, as the spec reads them, end in the number's digits."""
        tag = hashlib.sha256(self.client_seed.encode()).hexdigest()
        digits = str(_FIRST_OF_20_DIGITS + number)
        if encoding == "text":
            return tag[: -len(digits)] + digits
        return (tag[:_TAG_LETTERS] + digits).encode().hex()


def usable_salt(scheme: Seeds, client_seed: str) -> str:
    """A client seed or salt that the scheme can read, made from any text."""
    if shared := scheme.shared:
        return client_seed.encode().hex() if shared.default_salt is None else shared.default_salt
    if scheme.encodings.get(CLIENT) == "hex" and not re.fullmatch("([0-9a-fA-F]{2})+", client_seed):
        return client_seed.encode().hex()
    return client_seed
