"""A shortcut for files of millions of rounds that have nothing but seeds and an outcome."""

import hmac
from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from operator import itemgetter
from typing import Any

from oracle._audit.reading.plain import Cells
from oracle._rules.source import seeds
from oracle._rules.source.scheme import Seeds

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
        last, key, sign = "", b"", None
        for row in rows:
            try:
                secret, salt, nonce, outcome = _cells_of(cells := row[1])
                before, after = around(salt)
                message = b"%b%d%b" % (before, nonce, after)
                if secret != last:
                    last, key, sign = secret, seeds.decoded(secret, scheme.key, ""), None
                    digest = hmac.digest(key, message, scheme.hash)
                else:  # a signer repays its making only if the seed is used again
                    sign = sign or seeds.signer(key, scheme.hash)
                    digest = sign(message)
                if (
                    from_digest(digest) == read(outcome)
                    and secret
                    and type(salt) is str
                    and (len(cells) == len(BARE) or cells.keys() <= _ALLOWED)
                ):
                    continue
            except (LookupError, TypeError, ValueError, AttributeError):
                pass  # the full check says what is amiss
            others.append(row)
        return others
