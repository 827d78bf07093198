"""Server seeds that were revealed apart from the rounds."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from oracle._audit.values import read_commitment, text_of
from oracle._core.errors import InvalidInput
from oracle._rules.source import seeds
from oracle._rules.source.scheme import Seeds

NOT_REVEALED = "no revealed seed has this commitment"


class Revealed:
    def __init__(self, given: Sequence[str]) -> None:
        self.given = list(dict.fromkeys(given))
        """The seeds from the options, as against those that files of bets hold."""
        self._all = list(self.given)
        self._used: set[str] = set()
        self._claimed: dict[bytes, str] = {}
        self._indexes: dict[object, tuple[int, dict[bytes, str]]] = {}

    def add(self, found: Iterable[tuple[str, str | None]]) -> None:
        """Each comes with the commitment that its file says it belongs to, if it says."""
        for seed, commitment in found:
            with suppress(InvalidInput):
                self._all.append(text_of(seed, "server_seed"))
                self._claimed[read_commitment(commitment)] = seed

    def seed_for(self, commitment: bytes | None, scheme: Seeds) -> str | None:
        """A row without a commitment can only mean the one seed, if just one was given."""
        if commitment is None:
            seed = self.only
        else:
            seed = self._index(scheme).get(commitment) if self._all else None
        if seed is not None:
            self._used.add(seed)
        return seed

    def claimed_for(self, commitment: bytes | None) -> str | None:
        return self._claimed.get(commitment or b"")

    def _index(self, scheme: Seeds) -> dict[bytes, str]:
        way = scheme.key, scheme.commitment, scheme.commitment_hash
        count, index = self._indexes.get(way) or (0, {})
        for seed in self._all[count:]:
            with suppress(InvalidInput):  # it stays unused, and is reported as that
                index[seeds.commitment(scheme, seed)] = seed
        self._indexes[way] = len(self._all), index
        return index

    def why_none(self, commitment: bytes | None) -> str:
        if not (self._all if commitment else self.given):
            return "no server_seed; give it with --server-seed or --seeds"
        if commitment is None:
            return "no server_seed_hash, by which to choose among the revealed seeds"
        return NOT_REVEALED

    @property
    def only(self) -> str | None:
        return self.given[0] if len(self.given) == 1 else None

    @property
    def unused(self) -> list[str]:
        return [seed for seed in dict.fromkeys(self._all) if seed not in self._used]

    @property
    def are_all_unused(self) -> bool:
        return bool(self._all) and not self._used
