"""A shortcut for files of millions of rounds that have nothing but seeds and an outcome."""

from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from operator import itemgetter
from typing import Any

from oracle._audit.reading.plain import Cells
from oracle._hashing import seeds
from oracle._specs.source import Seeds

BARE = ("server_seed", "client_seed", "nonce", "outcome")
_ALLOWED = {*BARE, "", "id", "time"}
_cells_of = itemgetter(*BARE)


class QuickPass:
    """It only ever finds a row right. Every other row is left to the full check."""

    def __init__(
        self, scheme: Seeds, from_digest: Callable[[bytes], Any], read: Callable[[str], Any]
    ) -> None:
        self._scheme, self._from_digest, self._read = scheme, from_digest, read
        self._around = lru_cache(1 << 12)(partial(seeds.around_nonce, scheme))

    def others(self, rows: Iterable[tuple[int, Cells]]) -> list[tuple[int, Cells]]:
        scheme, from_digest, read = self._scheme, self._from_digest, self._read
        others, around = [], self._around
        last, sign = "", seeds.signer(b"")
        for row in rows:
            try:
                secret, salt, nonce, outcome = _cells_of(cells := row[1])
                if secret != last:
                    sign = seeds.signer(seeds.decoded(secret, scheme.key, ""), scheme.hash)
                    last = secret
                before, after = around(salt)
                drawn = from_digest(sign(b"%b%d%b" % (before, nonce, after)))
                if (
                    drawn == read(outcome)
                    and secret
                    and type(salt) is str
                    and (len(cells) == len(BARE) or cells.keys() <= _ALLOWED)
                ):
                    continue
            except (LookupError, TypeError, ValueError, AttributeError):
                pass  # the full check says what is amiss
            others.append(row)
        return others
