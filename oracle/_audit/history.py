"""The seeds' history as files record it: reveals, promises, and the client seeds that were set."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from oracle._audit.findings import HistoryFinding, Place, Severity
from oracle._audit.revealed import Revealed, SeedEntry
from oracle._audit.values import read_commitment
from oracle._core.errors import InvalidInput, quote
from oracle._rules.source import seeds
from oracle._rules.source.scheme import Seeds


@dataclass(eq=False)
class Rotation:
    """A seed entry as far as it can be read. What cannot be read is None, and is never wrong."""

    place: Place
    entry: SeedEntry
    commitment: bytes | None
    promise: bytes | None
    opens: set[bytes]
    """What its reveal hashes to, under each scheme that may be meant."""
    is_kept: bool
    """Whether some revealed seed, from anywhere, gives its commitment."""
    is_first: bool
    """Whether it opens its file, where it may reveal any seed."""


class SeedHistory:
    """The seed entries of one format's files, and the pairs of seeds that their bets used."""

    def __init__(self) -> None:
        self.schemes: list[Seeds] = []
        self._files: dict[str, Sequence[SeedEntry]] = {}
        self._pairs: dict[tuple[str, str], Place] = {}

    def add_entries(self, file: str, entries: Sequence[SeedEntry]) -> None:
        self._files[file] = entries

    def add_pair(self, commitment: Any, client_seed: Any, place: Place) -> None:
        if isinstance(commitment, str) and isinstance(client_seed, str):
            self._pairs.setdefault((commitment, client_seed), place)

    def findings(self, revealed: Revealed) -> Iterator[HistoryFinding]:
        files = [list(self._rotations(name, revealed)) for name in self._files]
        every = [each for file in files for each in file]
        known = {each.commitment for each in every}
        found = [
            *_false_reveals(every),
            *(each for file in files for each in _false_closings(file, known)),
            *_broken_links([each for each in every if each.entry.reveals_previous]),
            *self._other_client_seeds(every),
        ]
        yield from {each.text: each for each in reversed(found)}.values()  # files may overlap

    def _rotations(self, file: str, revealed: Revealed) -> Iterator[Rotation]:
        # A commitment that takes in further secrets is left to the bets, which may hold them.
        schemes, is_first = [each for each in self.schemes if not each.secrets], True
        for number, entry in enumerate(self._files[file], 1):
            commitment, promise = _hash(entry.commitment), _hash(entry.next_commitment)
            is_kept = any(revealed.opens(commitment, each) for each in schemes)
            place, opens = Place(file, "seed entry", number), _hashes_of(entry.reveal, schemes)
            yield Rotation(place, entry, commitment, promise, opens, is_kept, is_first)
            is_first = is_first and not (entry.reveal or entry.next_commitment)

    def _other_client_seeds(self, rotations: Iterable[Rotation]) -> Iterator[HistoryFinding]:
        were_set: dict[bytes | None, list[str]] = defaultdict(list)
        for each in rotations:
            if each.commitment and each.entry.client_seed:
                were_set[each.commitment].append(each.entry.client_seed)
        for (commitment, used), place in self._pairs.items():
            if used and (chosen := were_set.get(_hash(commitment))) and used not in chosen:
                text = (
                    f"bets under the commitment {commitment} have the client seed {quote(used)}, "
                    f"where {quote(chosen[-1])} was set"
                )
                yield HistoryFinding("client-seed", Severity.WRONG, text, place)


def _hash(cell: str | None) -> bytes | None:
    with suppress(InvalidInput):
        return read_commitment(cell)
    return None


def _hashes_of(seed: str | None, schemes: Iterable[Seeds]) -> set[bytes]:
    found = set()
    for scheme in schemes:
        with suppress(InvalidInput, UnicodeError):
            if seed and seed == seed.strip():
                found.add(seeds.commitment(scheme, seed))
    return found


def _false_reveal(committed: Rotation, revealing: Rotation, severity: Severity) -> HistoryFinding:
    assert committed.commitment
    text = (
        f"the seed {quote(revealing.entry.reveal)} is revealed for the commitment "
        f"{committed.commitment.hex()}, and it hashes to {min(revealing.opens).hex()}"
    )
    return HistoryFinding("false-reveal", severity, text, revealing.place)


def _false_reveals(rotations: Iterable[Rotation]) -> Iterator[HistoryFinding]:
    """The seeds that do not give the commitment beside them. One in the wrong place is no fault."""
    for each in rotations:
        if each.commitment and each.opens and not (each.entry.reveals_previous or each.is_kept):
            yield _false_reveal(each, each, Severity.WRONG)


def _false_closings(file: Sequence[Rotation], known: set[bytes | None]) -> Iterator[HistoryFinding]:
    """The seeds of a journal that give neither the commitment which they close nor any other."""
    for before, after in pairwise(file):
        is_open = before.commitment not in (None, after.commitment) and not before.is_kept
        if after.entry.skips_none and is_open and after.opens and not after.opens & known:
            yield _false_reveal(before, after, Severity.WRONG)


def _broken_links(rotations: Sequence[Rotation]) -> Iterator[HistoryFinding]:
    """Two entries are neighbours if the promise or the reveal holds between them; then both must.

    Their order shows nothing, as a file may skip rotations.
    """
    by_promise, by_commitment = defaultdict(list), defaultdict(list)
    for each in rotations:
        if each.commitment and each.promise:
            by_promise[each.promise].append(each)
            by_commitment[each.commitment].append(each)
    for after in rotations:
        if not (after.commitment and after.opens) or after.commitment in after.opens:
            continue
        promising = by_promise.get(after.commitment, [])
        opened = [each for hashed in after.opens for each in by_commitment.get(hashed, ())]
        if not set(promising).isdisjoint(opened):
            continue
        severity = Severity.SUSPICIOUS if after.is_first else Severity.WRONG
        for before in [*promising[:1], *opened[:1]]:
            if after.is_first and before.place.file == after.place.file:
                continue
            if before in promising:
                if not (after.is_first and before.is_kept):
                    yield _false_reveal(before, after, severity)
            else:
                assert before.promise
                text = (
                    f"the commitment {before.promise.hex()} was promised for the next seed, and "
                    f"{after.commitment.hex()} was used"
                )
                yield HistoryFinding("broken-promise", severity, text, after.place)
