"""From a row's seeds to its outcome. Rows with the same seeds tend to come together."""

from typing import Any

from oracle._audit.bet import Bet
from oracle._audit.game import Game
from oracle._audit.reading.plain import Cells
from oracle._audit.revealed import NOT_REVEALED, Further, commitment_from, commitment_if_known
from oracle._audit.setting import Setting
from oracle._audit.values import is_blank, read_commitment, refuse_exponential, text_of
from oracle._core.errors import InvalidInput, quote
from oracle._rules.fields import Values
from oracle._rules.source import bulk, seeds
from oracle._rules.source.explanation import why_open
from oracle._rules.source.operations import CLIENT_SEED, NONCE
from oracle._rules.source.seeds import Round

HASH = "server_seed_hash"


class Seeding:
    """The secrets, the salt and the commitment that follow from the cells that it last read."""

    def __init__(self, game: Game, setting: Setting) -> None:
        self._play, self._revealed = game.play, setting.revealed
        self._scheme = scheme = game.spec.seeds
        self.secret_field = game.play.seed_fields[0]
        self.has_salt, self.has_nonce = scheme.has_client_seed, scheme.has_nonce
        self.salt_field = game.play.seed_fields[1] if self.has_salt else CLIENT_SEED
        self.further_names = scheme.secrets
        self._names = (self.secret_field.name, HASH, self.salt_field.name, *scheme.secrets)
        self._has_hashes = setting.has(HASH) and not scheme.link
        self.is_shared = scheme.shared is not None
        self.is_plain = scheme.is_usual and not (scheme.first_nonce or scheme.is_ascii_only)
        """Whether every server seed that is a key, client seed and nonce make a round."""
        self._quick = game.play.from_digest if self.is_plain else None
        self._first_digest = bulk.first_digests(scheme)
        self.cells: tuple[Any, ...] = ()
        self.secret = self.salt = ""
        self.further: Further = ()
        self.lacking: str | None = None
        """Why rounds cannot be recomputed."""
        self.commitment: bytes | None = None
        self.right_commitment: bytes | None = None
        self.is_wrongly_paired = False

    def seeds_in(self, cells: Cells) -> tuple[Any, ...]:
        return tuple(map(cells.get, self._names))

    def are_sound(self, seeds: tuple[Any, ...]) -> bool:
        """Takes up these seeds, and says whether they give rounds and leave nothing to report."""
        if seeds != self.cells:
            self._read(seeds)
        if self.lacking or self.is_wrongly_paired:
            return False
        return self.right_commitment == self.commitment if self.commitment else not self._has_hashes

    def join(self, bet: Bet) -> None:
        """Takes up the bet's seeds, and checks its commitment."""
        cells, findings = self.seeds_in(bet.cells), bet.findings
        if cells != self.cells:
            self._read(cells)
        if self.is_wrongly_paired:
            findings.remark(
                bet.number,
                "the server_seed belongs to another commitment, so the revealed seed that has "
                "this one was used",
            )
        if self.commitment is None:
            if self._has_hashes:
                findings.cannot_check(bet.number, HASH, "it is blank")
        elif self.right_commitment == self.commitment:
            findings.right[HASH] += 1
        elif self.right_commitment is None:
            bet.cannot_check(HASH, self._why_no_commitment())
            if not self.secret:
                findings.unrevealed[self.commitment] += 1
        else:
            bet.mismatch(HASH, cells[1], self.right_commitment.hex(), self.hint())

    def _read(self, cells: tuple[Any, ...]) -> None:
        """A server seed, its hash and a client seed, or their likes; then any further secrets."""
        self.cells = ()
        secret, hashed, salt = cells[:3]
        secret = text_of(secret, self.secret_field.name) if secret else None
        if not self.has_salt:
            salt = ""
        elif self.is_shared and is_blank(salt):
            salt = self.salt_field.default
        salt = None if salt is None else text_of(salt, self.salt_field.name)
        if self.further_names:
            pairs = zip(cells[3:], self.further_names, strict=True)
            self.further = tuple(text_of(cell, name) if cell else None for cell, name in pairs)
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
            self.lacking = self._why_no_secret()
        self.secret, self.salt, self.cells = secret or "", salt or "", cells

    def _with_commitment(self, secret: str | None, hashed: Any) -> str | None:
        scheme = self._scheme
        self.commitment = (
            None if is_blank(hashed) else read_commitment(hashed, scheme.commitment_bits)
        )
        if secret is not None and self.commitment is None:
            return secret
        if secret and is_blank(secret):  # such as N/A, unless that is what was committed to
            is_seed = commitment_if_known(scheme, secret, self.further) == self.commitment
            secret = secret if is_seed else None
        found = self._revealed.secrets_for(self.commitment, scheme, self.further)
        if found is None:
            return secret or self._revealed.claimed_for(self.commitment)
        self.is_wrongly_paired = secret not in (None, found.server_seed)
        self.further = found.further
        return found.server_seed or secret

    def _take(self, secret: str, salt: str | None) -> None:
        scheme = self._scheme
        try:
            seeds.key(scheme, secret)
            if not self.is_plain:
                self._take_others(secret, salt)
            if self.commitment is not None:
                self.right_commitment = commitment_from(scheme, secret, self.further)
        except InvalidInput:
            refuse_exponential(secret, self.secret_field.name)
            raise
        if scheme.is_ascii_only and (why := why_open(scheme, self._round(secret, salt or "", 0))):
            self.lacking, self.right_commitment = why, self._if_ascii(secret)

    def _take_others(self, secret: str, salt: str | None) -> None:
        spec = self._play.spec
        if self.is_shared:
            self.secret_field.read(spec, secret, {})
            self.salt_field.read(spec, salt or "00", {})
        if None in self.further:
            self.further = self._revealed.completed(
                secret, self.commitment, spec.seeds, self.further
            )
        for name, value in zip(self.further_names, self.further, strict=True):
            if value is None and name in spec.seeds.encodings:
                self.lacking = self.lacking or self._why_no(name)

    def _if_ascii(self, secret: str) -> bytes | None:
        """The right commitment, unless it is as open as the round."""
        is_ascii = "".join([secret, *filter(None, self.further)]).isascii()
        return self.right_commitment if is_ascii else None

    def _why_no(self, name: str) -> str:
        return f"no {name}; give it in a column of that name, here or in the file of --seeds"

    def _why_no_secret(self) -> str:
        """Why no revealed server seed serves the row. Its commitment may need a further secret."""
        why = self._revealed.why_none(self.commitment)
        if why == NOT_REVEALED and not self._revealed.may_hold(self.further_names):
            for name, value in zip(self.further_names, self.further, strict=True):
                if value is None and name in self._scheme.committed:
                    return self._why_no(name)
        return why

    def _why_no_commitment(self) -> str:
        """Why the row's commitment cannot be checked."""
        if self.secret and None in self.further:
            return self._why_no(self.further_names[self.further.index(None)])
        if self.secret and self.lacking:
            return self.lacking
        return self._why_no_secret()

    def _round(self, secret: str, salt: str, nonce: int) -> Round:
        return Round(secret, salt, nonce, tuple(value or "" for value in self.further))

    def outcome(self, nonce: int, values: Values) -> Any:
        if self._quick:
            return self._quick(self._first_digest(self.secret, self.salt, nonce))
        if self.is_plain:
            return self._play.outcome_of(Round(self.secret, self.salt, nonce), values)
        if self.has_nonce:
            NONCE.read(self._play.spec, nonce, {})
        return self._play.outcome_of(self._round(self.secret, self.salt, nonce), values)

    def first_draws(self, nonce: int, count: int) -> list[Any] | None:
        return self._play.first_draws(self._round(self.secret, self.salt, nonce), count)

    def digest(self, nonce: int) -> bytes | None:
        round = self._round(self.secret, self.salt, nonce)
        return None if self.lacking else seeds.digest(self._scheme, round)

    def hint(self) -> str:
        """What in the seeds may be the cause of a mismatch."""
        secret, _, salt, *further = self.cells
        if secret and secret.strip() and secret == self.secret and is_blank(secret):
            raise InvalidInput(f"{self.secret_field.name} is {quote(secret)}, which is no seed")
        hint = ""
        salt = salt if self.has_salt else None
        names = self.secret_field.name, self.salt_field.name, *self.further_names
        for name, seed in zip(names, (secret, salt, *further), strict=True):
            refuse_exponential(seed, name)
            if seed and (seed != seed.strip() or not seed.isprintable()):
                hint = f"{name} is {quote(seed)}, and seeds are never trimmed"
        if self._scheme.link == "text" and self.secret != self.secret.lower():
            hint = f"{self.secret_field.name} has capitals, and this chain's hashes have none"
        return f"{self.salt_field.name} is empty" if salt == "" and not self.is_shared else hint
