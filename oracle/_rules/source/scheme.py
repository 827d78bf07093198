"""How a round's digests and its commitment are made: each is a few steps of hashing."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from oracle._rules.source.template import (
    CLIENT,
    CURSOR_PART,
    NONCE_PART,
    SERVER,
    CountPart,
    Part,
    SeedPart,
    Template,
)

HASH_BITS = {
    "sha256": 256,
    "sha512": 512,
    "md5": 128,
    "sha1": 160,
    "sha224": 224,
    "sha384": 384,
    "sha3-256": 256,
    "sha3-512": 512,
}
MAX_TIMES = 10_000
ONCE = CountPart(plus=1)
_REHASHES = 20
"""So many repeats of a step take as long as one plain round."""


@dataclass(frozen=True)
class HashStep:
    """An HMAC of the message or, where there is no key, a plain hash of it."""

    hash: str
    key: Template | None
    message: Template
    times: CountPart = ONCE
    """Each repeat takes the step's own last digest in place of that of the step before."""
    name: str = field(default="", compare=False)

    @property
    def parts(self) -> tuple[Part, ...]:
        return (*(self.key.parts if self.key else ()), *self.message.parts)

    @cached_property
    def algorithm(self) -> str:
        """The hash, as hashlib names it."""
        return self.hash.replace("-", "_")


class ChainGap(NamedTuple):
    """A stretch of numbered games for which the spec's rules do not hold."""

    first: int
    last: int | None
    reason: str
    is_of_salt: bool
    """Whether only the default salt is wrong for them, so that they are covered with another."""
    salt: str | None = None
    """That other salt, where it is known."""

    def __str__(self) -> str:
        upto = "and later" if self.last is None else f"to {self.last:,}"
        return f"games {self.first:,} {upto}: {self.reason}"


@dataclass(frozen=True)
class Shared:
    """A round that all players share: a secret and a salt take the place of seeds and nonce."""

    secret: str
    salt: str
    """Both are the names of input fields."""
    secret_as: str
    salt_as: str
    default_salt: str | None
    keyed_by: str | None
    """Secret or salt, where the round is one HMAC under one of them."""
    link: str | None
    """What a link of the chain hashes; None where there is no chain."""
    end: str | None
    drops_byte_order_mark: bool = False
    """Whether a salt that is read as UTF-8 loses one at its start."""
    first_game: int = field(default=1, compare=False)
    """The number of the game that is one link from the end."""
    uncovered: tuple[ChainGap, ...] = field(default=(), compare=False)


@dataclass(frozen=True)
class Seeds:
    """The source of a spec's randomness. The last step of each list gives its result."""

    steps: tuple[HashStep, ...]
    commitment: tuple[HashStep, ...]
    secrets: tuple[str, ...] = ()
    """The names of the house's further secrets, beyond the server seed."""
    shared: Shared | None = None
    first_nonce: int = 0
    is_ascii_only: bool = False
    """Whether the source leaves open how other characters are hashed."""

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        """Caches look a scheme up for every round, so this is worked out once."""
        return hash((self.steps, self.commitment))

    def hashes_like(self, other: "Seeds") -> bool:
        """Whether the same seeds give the same digests. The commitment has no part in that."""
        return self == replace(
            other,
            commitment=self.commitment,
            first_nonce=self.first_nonce,
            is_ascii_only=self.is_ascii_only,
        )

    @cached_property
    def encodings(self) -> dict[str, str]:
        """Each seed that a round hashes, and the strictest way in which a step reads it."""
        return _encodings(self.steps)

    @cached_property
    def committed(self) -> dict[str, str]:
        """The same for the commitment."""
        return _encodings(self.commitment)

    @cached_property
    def key(self) -> str:
        """How the server seed, or a shared round's secret, becomes bytes."""
        return self.encodings[SERVER]

    @cached_property
    def hash(self) -> str:
        """The last step's."""
        return self.steps[-1].hash

    @cached_property
    def message(self) -> str:
        """The first step's, as the spec spells it."""
        return self.steps[0].message.text

    @cached_property
    def last_hmac(self) -> int | None:
        """The place of the last step that has a key."""
        return max((at for at, step in enumerate(self.steps) if step.key), default=None)

    @cached_property
    def bits(self) -> int:
        """The width of a digest."""
        return HASH_BITS[self.hash]

    @property
    def commitment_bits(self) -> int:
        return HASH_BITS[self.commitment[-1].hash]

    @cached_property
    def commits_to_seed_alone(self) -> bool:
        """Whether the commitment is a plain hash of the server seed and nothing else."""
        step, *later = self.commitment
        return not later and step.key is None and len(step.parts) == 1

    @cached_property
    def commitment_key(self) -> str:
        """Two schemes with the same key give the same commitments. It is quick to look up."""
        return repr((self.key, self.commitment, self.secrets))

    @property
    def has_client_seed(self) -> bool:
        return CLIENT in self.encodings

    @cached_property
    def has_nonce(self) -> bool:
        return any(count.has_nonce for count in self._counts)

    @cached_property
    def has_cursor(self) -> bool:
        return any(count.has_cursor for count in self._counts)

    @cached_property
    def is_usual(self) -> bool:
        """Whether a round is one HMAC, keyed with the server seed, of a message that holds the
        client seed, the nonce and perhaps the cursor, each once and as plain text.
        """
        step, *later = self.steps
        if later or self.shared or self.secrets or step.key is None:
            return False
        fields = [part for part in step.message.parts if not isinstance(part, bytes)]
        needed: set[Part] = {SeedPart(CLIENT, "text"), NONCE_PART}
        return (
            step.key.parts == (SeedPart(SERVER, self.key),)
            and len(fields) == len(set(fields))
            and set(fields) - {CURSOR_PART} == needed
            and "{{" not in self.message
            and "}}" not in self.message
        )

    @cached_property
    def hashings(self) -> int:
        """The work of one digest, as a multiple of a plain HMAC's."""
        if self.is_usual:
            return 1
        return 1 + len(self.steps) + sum(step.times.plus for step in self.steps) // _REHASHES

    @property
    def link(self) -> str | None:
        return self.shared.link if self.shared else None

    @property
    def _counts(self) -> list[CountPart]:
        parts = (part for step in self.steps for part in (*step.parts, step.times))
        return [part for part in parts if isinstance(part, CountPart)]


NO_SEEDS = Seeds((), ())
"""The source of a banner's spec that is for odds only."""


def _encodings(steps: Iterable[HashStep]) -> dict[str, str]:
    found: dict[str, str] = {}
    for step in steps:
        for part in step.parts:
            if isinstance(part, SeedPart) and found.get(part.name, "text") == "text":
                found[part.name] = part.encoding
    return found
