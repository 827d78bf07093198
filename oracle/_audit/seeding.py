"""From a row's seeds to its outcome. Rows with the same seeds tend to come together."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

from oracle._audit.game import Game
from oracle._audit.revealed import Revealed
from oracle._audit.values import is_blank, read_commitment, refuse_exponential, text_of
from oracle._core.errors import InvalidInput, quote
from oracle._rules.fields import Values
from oracle._rules.source import bulk, seeds
from oracle._rules.source.seeds import Round


class Seeding:
    """It holds what follows from the cells that it last read."""

    def __init__(self, game: Game, revealed: Revealed) -> None:
        self._play, self._scheme, self._revealed = game.play, game.spec.seeds, revealed
        self.secret_field, self.salt_field = game.play.seed_fields[:2]
        self.is_shared = self._scheme.shared is not None
        self._quick = game.play.from_digest if self._scheme.is_usual else None
        self._around = lru_cache(1 << 12)(partial(bulk.around_nonce, self._scheme))
        self._sign: Callable[[bytes], bytes] = bytes
        self.cells: tuple[Any, ...] = ()
        self.secret = self.salt = ""
        self.lacking: str | None = None
        """Why rounds cannot be recomputed."""
        self.commitment: bytes | None = None
        self.right_commitment: bytes | None = None
        self.is_wrongly_paired = False

    def read(self, cells: tuple[Any, ...]) -> None:
        """The secret, its commitment and the salt: a server seed, its hash and a client seed."""
        self.cells = ()
        secret, hashed, salt = cells
        secret = text_of(secret, self.secret_field.name) if secret else None
        if self.is_shared and is_blank(salt):
            salt = self.salt_field.default
        salt = None if salt is None else text_of(salt, self.salt_field.name)
        self.commitment = self.right_commitment = None
        self.is_wrongly_paired = False
        if not self._scheme.link and (secret is None or hashed is not None):
            secret = self._with_commitment(secret, hashed)
        self.lacking = None if salt is not None else f"no {self.salt_field.name}"
        if secret is not None:
            self._take(secret, salt)
        elif self._scheme.link:
            self.lacking = f"no {self.secret_field.name}"
        else:
            self.lacking = self._revealed.why_none(self.commitment)
        self.secret, self.salt, self.cells = secret or "", salt or "", cells

    def _with_commitment(self, secret: str | None, hashed: Any) -> str | None:
        self.commitment = None if is_blank(hashed) else read_commitment(hashed)
        if secret is not None and self.commitment is None:
            return secret
        revealed = self._revealed.seed_for(self.commitment, self._scheme)
        self.is_wrongly_paired = None not in (secret, revealed) and secret != revealed
        return revealed or secret or self._revealed.claimed_for(self.commitment)

    def _take(self, secret: str, salt: str | None) -> None:
        try:
            key = seeds.key(self._scheme, secret)
            if self._quick:
                self._sign = seeds.signer(key, self._scheme.hash)
            elif self.is_shared:
                self.secret_field.read(self._play.spec, secret, {})
                self.salt_field.read(self._play.spec, salt or "00", {})
            if self.commitment is not None:
                self.right_commitment = seeds.commitment(self._scheme, secret)
        except InvalidInput:
            refuse_exponential(secret, self.secret_field.name)
            raise

    def outcome(self, nonce: int, values: Values) -> Any:
        if self._quick:
            before, after = self._around(self.salt)
            return self._quick(self._sign(b"%b%d%b" % (before, nonce, after)))
        return self._play.outcome_of(Round(self.secret, self.salt, nonce), values)

    def hint(self) -> str:
        """What in the seeds may be the cause of a mismatch."""
        secret, _, salt = self.cells
        hint = ""
        for field, seed in ((self.secret_field, secret), (self.salt_field, salt)):
            refuse_exponential(seed, field.name)
            if seed and (seed != seed.strip() or not seed.isprintable()):
                hint = f"{field.name} is {quote(seed)}, and seeds are never trimmed"
        if self._scheme.link == "text" and self.secret != self.secret.lower():
            hint = f"{self.secret_field.name} has capitals, and this chain's hashes have none"
        return f"{self.salt_field.name} is empty" if salt == "" and not self.is_shared else hint
