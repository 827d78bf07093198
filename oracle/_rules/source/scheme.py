"""How a round's digests are made."""

from dataclasses import dataclass

HASH_BITS = {"sha256": 256, "sha512": 512}


@dataclass(frozen=True)
class Shared:
    """A round that all players share: a secret and a salt take the place of seeds and nonce."""

    secret: str
    salt: str
    """Both are the names of input fields."""
    salt_as: str
    default_salt: str | None
    keyed_by: str
    link: str | None
    """What a link of the chain hashes; None where there is no chain."""
    end: str | None


@dataclass(frozen=True)
class Seeds:
    key: str
    """How the server seed, or a shared round's secret, becomes bytes."""
    commitment: str
    message: str
    hash: str = "sha256"
    commitment_hash: str = "sha256"
    shared: Shared | None = None

    @property
    def has_cursor(self) -> bool:
        return "{cursor}" in self.message

    @property
    def bits(self) -> int:
        """The width of a digest."""
        return HASH_BITS[self.hash]

    @property
    def link(self) -> str | None:
        return self.shared.link if self.shared else None
