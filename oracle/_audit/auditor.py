"""Checking a row's seeds, commitment and nonce, whatever its game."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from fractions import Fraction
from typing import Any, Generic, TypeVar

from oracle._audit.findings import Findings
from oracle._audit.nonces import Nonces
from oracle._audit.revealed import Revealed
from oracle._audit.rows import Cells
from oracle._audit.values import Numbers, is_blank, read_commitment, refuse_exponential, text_of
from oracle._core.errors import InvalidInput, printable, quote
from oracle._core.numbers import published
from oracle._hashing import seeds
from oracle._operations.money import Money
from oracle._operations.operation import operations_of
from oracle._specs.model import Spec

S = TypeVar("S", bound=Spec)

_SAFE_DIGITS = 20
"""Fewer digits than this are always below 2**64."""


class Auditor(ABC, Generic[S]):
    def __init__(
        self, spec: S, numbers: Numbers, server_seeds: Sequence[str], findings: Findings
    ) -> None:
        self.spec, self.numbers, self.findings = spec, numbers, findings
        self.revealed = Revealed(spec, server_seeds)
        self.nonces = Nonces()
        # What follows is about the latest seeds; rows with the same ones tend to come together.
        self._seed_cells: Cells = ()
        self.server_seed = self.client_seed = ""
        self.sign = seeds.signer(b"")
        self.lacking: str | None = None
        """Why rounds cannot be recomputed from these seeds."""
        self._commitment: bytes | None = None
        self._right_commitment: bytes | None = None
        self._is_wrongly_paired = False
        self._pair: int | None = None

    def check(self, number: int, cells: Cells | str) -> None:
        findings = self.findings
        findings.rows += 1
        try:
            if isinstance(cells, str):
                raise InvalidInput(cells)
            if cells[:3] != self._seed_cells:
                self._read_seeds(number, cells[:3])
            if self._commitment is not None:
                self._check_commitment(number)
            nonce = cells[3]
            if (
                type(nonce) is str
                and nonce.isascii()
                and nonce.isdigit()
                and len(nonce) < _SAFE_DIGITS
            ):
                nonce = int(nonce)
            else:
                nonce = None if is_blank(nonce) else self.numbers.count(nonce, "nonce")
            if nonce is not None and self._pair is not None:
                self.nonces.add(self._pair, nonce, number)
            self.check_round(number, nonce, cells)
        except InvalidInput as error:
            findings.cannot_read(number, str(error))

    @abstractmethod
    def check_round(self, number: int, nonce: int | None, cells: Cells) -> None: ...

    def seeded_mismatch(self, number: int, name: str, recorded: Any, right: str) -> None:
        """A mismatch that the row's seeds may be the cause of."""
        server_seed, _, client_seed = self._seed_cells
        hint = ""
        for field, seed in (("server_seed", server_seed), ("client_seed", client_seed)):
            refuse_exponential(seed, field)
            if seed is not None and (seed != seed.strip() or not seed.isprintable()):
                hint = f" ({field} is {quote(seed)}, and seeds are never trimmed)"
        if client_seed == "":
            hint = " (client_seed is empty)"
        self.findings.mismatch(number, name, shown(recorded), right, hint)

    def is_right_amount(self, op: str, recorded: Fraction, right: Money | None) -> bool:
        """Exactly where the spec rounds it, and within the operation's tolerance where not."""
        value = right.value if right else Fraction(0)
        if recorded == value:
            return True
        tolerance = operations_of(self.spec)[op].tolerance
        return tolerance is not None and tolerance.admits(published(value), published(recorded))

    def _read_seeds(self, number: int, cells: Cells) -> None:
        self._seed_cells = ()
        server, hashed, client = cells
        server = None if server is None or server == "" else text_of(server, "server_seed")
        client = None if client is None else text_of(client, "client_seed")
        commitment = None if is_blank(hashed) else read_commitment(hashed)
        self._is_wrongly_paired = False
        if server is None or commitment is not None:
            revealed = self.revealed.seed_for(commitment)
            self._is_wrongly_paired = None not in (server, revealed) and server != revealed
            server = server if revealed is None else revealed

        self._commitment, self._right_commitment = commitment, None
        self.lacking = None if client is not None else "no client_seed"
        if server is None:
            self.lacking = self.revealed.why_none(commitment)
        else:
            try:
                self.sign = seeds.signer(seeds.key(self.spec.seeds, server))
                if commitment is not None:
                    self._right_commitment = seeds.commitment(self.spec.seeds, server)
            except InvalidInput:
                refuse_exponential(server, "server_seed")
                raise
        self.server_seed, self.client_seed = server or "", client or ""
        identity = server or commitment
        self._pair = None if identity is None else self.nonces.pair(identity, client, number)
        self._seed_cells = cells

    def _check_commitment(self, number: int) -> None:
        name, right = "server_seed_hash", self._right_commitment
        if self._is_wrongly_paired:
            self.findings.wrongly_paired.add(number)
        if right is None:
            self.findings.cannot_check(number, name, self.revealed.why_none(self._commitment))
        elif right == self._commitment:
            self.findings.right[name] += 1
        else:
            self.seeded_mismatch(number, name, self._seed_cells[1], right.hex())


def shown(cell: Any) -> str:
    text = f"[{', '.join(map(str, cell))}]" if isinstance(cell, list) else str(cell).strip()
    return printable(text) if len(text) <= 300 else quote(text)
