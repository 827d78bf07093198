"""A shortcut for files of millions of rounds that have nothing but seeds and an outcome."""

from collections.abc import Callable, Iterable
from operator import itemgetter
from typing import Any

from oracle._audit.reading.plain import Cells
from oracle._rules.source import bulk
from oracle._rules.source.scheme import Seeds

BARE = ("server_seed", "client_seed", "nonce", "outcome")
_ALLOWED = {*BARE, "", "id", "time"}
_cells_of = itemgetter(*BARE)


class QuickPass:
    """It only ever finds a row right. Every other row is left to the full check."""

    def __init__(
        self, scheme: Seeds, from_digest: Callable[[bytes], Any], read: Callable[[str], Any]
    ) -> None:
        self._digest, self._from_digest, self._read = bulk.first_digests(scheme), from_digest, read

    def others(self, rows: Iterable[tuple[int, Cells]]) -> list[tuple[int, Cells]]:
        digest, from_digest, read = self._digest, self._from_digest, self._read
        others = []
        for row in rows:
            try:
                secret, salt, nonce, outcome = _cells_of(cells := row[1])
                if (
                    from_digest(digest(secret, salt, nonce)) == read(outcome)
                    and secret
                    and type(salt) is str
                    and (len(cells) == len(BARE) or cells.keys() <= _ALLOWED)
                ):
                    continue
            except (LookupError, TypeError, ValueError, AttributeError):
                pass  # the full check says what is amiss
            others.append(row)
        return others
