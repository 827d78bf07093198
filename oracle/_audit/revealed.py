"""Server seeds that were revealed apart from the rounds."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

from oracle._audit.values import read_commitment, text_of
from oracle._core.errors import InvalidInput
from oracle._rules.source import seeds
from oracle._rules.source.scheme import Seeds

NOT_REVEALED = "no revealed seed has this commitment"
_MOST_TRIED_WITH_ANY = 16
"""So few further secrets are tried with every server seed, as one may serve for many."""

Further: TypeAlias = tuple[str | None, ...]
"""A spec's further secrets, in its order; None for one that is not known."""


class Secrets(NamedTuple):
    server_seed: str
    further: Further


class SeedEntry(NamedTuple):
    """What one entry of a file says of a server seed, each cell as it was written."""

    reveal: str | None
    commitment: str | None = None
    next_commitment: str | None = None
    """The one that is promised for the next seed."""
    client_seed: str | None = None
    """The one that was set for the bets under `commitment`."""
    reveals_previous: bool = False
    """Whether `reveal` is the seed of the entry before, and not that of `commitment`."""
    skips_none: bool = False
    """Whether the file has every rotation, so that the entry before is the one that it closes."""


class Revealed:
    """The revealed seeds of one audit, by their commitments."""

    def __init__(self, given: Sequence[str], records: Iterable[Mapping[str, Any]] = ()) -> None:
        self.given = list(dict.fromkeys(given))
        """The seeds from the options, as against those that files of bets hold."""
        self._all = list(self.given)
        self._records = list(records)
        """The rows and objects in which seeds were revealed, which may hold further secrets."""
        self._used: set[str] = set()
        self._claimed: dict[bytes, str] = {}
        self._indexes: dict[object, tuple[int, dict[bytes, Secrets]]] = {}
        self._beside = lru_cache(maxsize=8)(self._further_by_seed)

    def add(self, entries: Iterable[SeedEntry], records: Sequence[Mapping[str, Any]] = ()) -> None:
        for entry in entries:
            with suppress(InvalidInput):
                self._all.append(seed := text_of(entry.reveal, "server_seed"))
                if not entry.reveals_previous:
                    self._claimed[read_commitment(entry.commitment)] = seed
        self._records += records
        self._beside.cache_clear()

    def secrets_for(self, commitment: bytes | None, scheme: Seeds, own: Further) -> Secrets | None:
        """The revealed secrets that a row commits to, given the further ones that it holds itself.

        A row without a commitment can only mean the one seed, if just one was given.
        """
        if commitment is None:
            found = None if self.only is None else Secrets(self.only, own)
        elif self._all and (found := self._index(scheme, _committed(scheme, own)).get(commitment)):
            found = Secrets(found.server_seed, _merged(own, found.further))
        else:
            found = None
        if found:
            self._used.update(filter(None, (found.server_seed, *found.further)))
        return found

    def completed(
        self, seed: str, commitment: bytes | None, scheme: Seeds, own: Further
    ) -> Further:
        """A row's further secrets, with those that its commitment or a revealed record adds."""
        if commitment is not None:
            for further in self._candidates(seed, scheme, own):
                if commitment_if_known(scheme, seed, further) == commitment:
                    own = further
                    break
        by_seed = self._beside(scheme.secrets)
        beside = by_seed.get(seed) or by_seed.get(None, {})
        return _merged(own, next(iter(beside))) if len(beside) == 1 else own

    def opens(self, commitment: bytes | None, scheme: Seeds) -> bool:
        """Whether a revealed seed gives this commitment by itself."""
        return commitment in self._index(scheme, ())

    def claimed_for(self, commitment: bytes | None) -> str | None:
        return self._claimed.get(commitment or b"")

    def _index(self, scheme: Seeds, own: Further) -> dict[bytes, Secrets]:
        way = scheme.commitment_key, own
        count, index = self._indexes.get(way) or (0, {})
        for seed in self._all[count:]:
            for further in self._candidates(seed, scheme, own):
                if commitment := commitment_if_known(scheme, seed, further):
                    index[commitment] = Secrets(seed, further)
        self._indexes[way] = len(self._all), index
        return index

    def _candidates(self, seed: str, scheme: Seeds, own: Further) -> Iterator[Further]:
        """The row's own further secrets, then those with each revealed one that it lacks."""
        yield own
        if None not in own:
            return
        by_seed = self._beside(scheme.secrets)
        others = list(by_seed.get(seed, ()))
        if len(by_seed) <= _MOST_TRIED_WITH_ANY:
            others += (further for each in by_seed.values() for further in each)
        if len(own) == 1 and len(self.given) <= _MOST_TRIED_WITH_ANY:
            others += ((each,) for each in self.given)
        for other in others:
            yield _merged(own, _committed(scheme, other))

    def _further_by_seed(self, names: tuple[str, ...]) -> dict[str | None, dict[Further, None]]:
        """The further secrets that were revealed beside each server seed, or beside none."""
        found: dict[str | None, dict[Further, None]] = {}
        for record in self._records:
            texts = {name: cell for name, cell in record.items() if cell and isinstance(cell, str)}
            if any(further := tuple(map(texts.get, names))):
                found.setdefault(texts.get("server_seed"), {})[further] = None
        return found

    def may_hold(self, names: tuple[str, ...]) -> bool:
        """Whether these further secrets may be among what was revealed."""
        return bool(self._beside(names)) or (len(names) == 1 and len(self.given) > 1)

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


def _committed(scheme: Seeds, further: Further) -> Further:
    """Only the secrets that the commitment depends on. The others may differ in every row."""
    pairs = zip(scheme.secrets, further, strict=True)
    return tuple(value if name in scheme.committed else None for name, value in pairs)


def _merged(own: Further, other: Further) -> Further:
    return tuple(mine or theirs for mine, theirs in zip(own, other, strict=True))


def commitment_if_known(scheme: Seeds, seed: str, further: Further) -> bytes | None:
    """None where a secret that it needs is unknown, or cannot be read: that seed stays unused."""
    with suppress(InvalidInput):
        return commitment_from(scheme, seed, further)
    return None


def commitment_from(scheme: Seeds, seed: str, further: Further) -> bytes | None:
    """None where a further secret that it needs is unknown."""
    if not further:
        return seeds.commitment(scheme, seed)
    pairs = zip(scheme.secrets, further, strict=True)
    if any(value is None and name in scheme.committed for name, value in pairs):
        return None
    return seeds.commitment(scheme, seed, *(value or "" for value in further))
