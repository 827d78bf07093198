"""A key or a message: fixed text, with places for a round's inputs and for earlier digests."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

SERVER, CLIENT = "server_seed", "client_seed"
"""A shared round's secret and salt take these two places."""

LATEST = -1
"""The place of the digest that was made last, by the step before or by this one's last run."""

BINARY_COUNTS: dict[str, tuple[int, Literal["big", "little"]]] = {
    "uint32": (4, "big"),
    "uint64": (8, "big"),
    "uint32le": (4, "little"),
    "uint64le": (8, "little"),
}


@dataclass(frozen=True)
class SeedPart:
    """The server seed, the client seed or a further secret."""

    name: str
    encoding: str
    """How its text becomes bytes: text, hex or hex-then-utf8."""


@dataclass(frozen=True)
class CountPart:
    """A whole number: the sum of a constant and, if they are named, the nonce and the cursor."""

    has_nonce: bool = False
    has_cursor: bool = False
    plus: int = 0
    form: str = "text"

    def value(self, nonce: int, cursor: int) -> int:
        return self.plus + (nonce if self.has_nonce else 0) + (cursor if self.has_cursor else 0)

    def written(self, nonce: int, cursor: int) -> bytes:
        if self.form == "text":
            return b"%d" % self.value(nonce, cursor)
        size, order = BINARY_COUNTS[self.form]
        return (self.value(nonce, cursor) % (1 << 8 * size)).to_bytes(size, order)


@dataclass(frozen=True)
class DigestPart:
    """The digest of the step at a place, or the `LATEST`."""

    step: int
    form: str = "text"

    def written(self, digest: bytes) -> bytes:
        if self.form == "bytes":
            return digest
        return (digest.hex().upper() if self.form == "upper" else digest.hex()).encode()


Part: TypeAlias = bytes | SeedPart | CountPart | DigestPart

NONCE_PART = CountPart(has_nonce=True)
CURSOR_PART = CountPart(has_cursor=True)


@dataclass(frozen=True)
class Template:
    """The parts that are joined into a key or a message."""

    parts: tuple[Part, ...]
    text: str = field(compare=False)
    """As a spec spells it."""
