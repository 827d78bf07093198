"""Repeated and missing nonces, for each pair of seeds, in whatever order the rows come."""

from collections.abc import Iterator
from itertools import chain, islice

from oracle._audit.findings import HistoryFinding, Place, Severity
from oracle._core.errors import counted

_CHUNK_BITS = 6
_CHUNK_MASK = (1 << _CHUNK_BITS) - 1
_PAIR_SHIFT = 64 - _CHUNK_BITS
_ROW_BITS = 40
_MOST_NAMED_PAIRS = 10_000
_MOST_LISTED = 5


def is_same_file(row: int, other: int) -> bool:
    return row >> _ROW_BITS == other >> _ROW_BITS


class Nonces:
    """The nonces seen under each pair of seeds. A row's number also says which file it is in."""

    def __init__(self) -> None:
        # One bit a nonce, in chunks keyed by pair and place: a run of rounds costs 2 bytes a row.
        self._chunks: dict[int, int] = {}
        # A pair's first nonce waits here for a second, as some sites change seeds every round.
        self._waiting: dict[int, int | None] = {}
        self._first_rows: dict[int, int] = {}
        self._starts: dict[int, int] = {}
        self._repeats: list[tuple[int, int]] = []
        self._files: list[tuple[str, str]] = []
        self.repeated = 0

    def pair(
        self, server: object, client_seed: str | None, row: int, start: int | None = None
    ) -> int:
        """What `add` knows these seeds by. Their nonces begin with `start`, or else 0 or 1."""
        pair = hash((server, client_seed))
        if len(self._first_rows) < _MOST_NAMED_PAIRS:
            self._first_rows.setdefault(pair, row)
            self._starts[pair] = 1 if start is None else start
        return pair

    def add(self, pair: int, nonce: int, row: int) -> None:
        if pair not in self._waiting:
            self._waiting[pair] = nonce
            return
        if (first := self._waiting[pair]) is not None:
            self._waiting[pair] = None
            self.add(pair, first, row)
        key, bit = pair << _PAIR_SHIFT | nonce >> _CHUNK_BITS, 1 << (nonce & _CHUNK_MASK)
        seen = self._chunks.get(key, 0)
        self._chunks[key] = seen | bit
        if seen & bit:
            self.repeated += 1
            if len(self._repeats) < _MOST_LISTED:
                self._repeats.append((nonce, row))

    def begin(self, file: str, unit: str) -> int:
        """What to add to the numbers of this file's rows."""
        self._files.append((file, unit))
        return len(self._files) - 1 << _ROW_BITS

    def place(self, row: int) -> Place:
        return Place(*self._files[row >> _ROW_BITS], row % (1 << _ROW_BITS))

    def repeats(self, severity: Severity) -> Iterator[HistoryFinding]:
        if self._repeats:
            text = f"{counted(self.repeated, 'repeated nonce')} under the same seeds"
            place = self.place(self._repeats[0][1])
            yield HistoryFinding("nonce-repeated", severity, text, place)

    def gaps(self, most: int) -> Iterator[HistoryFinding]:
        """The missing starts and the gaps, up to `most` of them. None accuses."""
        stretches = chain(
            (("missing-start", *each) for each in self._missing_starts()),
            (("nonce-gap", *each) for each in self._stretches_between()),
        )
        found = [(self._first_rows.get(e[1], 0), *e[2:], e[0]) for e in islice(stretches, most)]
        for row, first, last, kind in sorted(found):
            which = f"nonces {first} to {last} are" if last > first else f"nonce {first} is"
            text = f"{which} missing under one pair of seeds"
            yield HistoryFinding(kind, Severity.NOTE, text, self.place(row) if row else None)
        if more := sum(1 for _ in stretches):
            text = f"nonces are missing in {counted(more, 'more place')}; --show all lists each"
            yield HistoryFinding("nonce-gap", Severity.NOTE, text)

    def _missing_starts(self) -> Iterator[tuple[int, int, int]]:
        least = {pair: self._waiting.get(pair) for pair in self._starts}
        for key in sorted(self._chunks, reverse=True):
            pair, bits = key >> _PAIR_SHIFT, self._chunks[key]
            base = key - (pair << _PAIR_SHIFT) << _CHUNK_BITS
            least[pair] = base + (bits & -bits).bit_length() - 1
        for pair, start in self._starts.items():
            if (nonce := least[pair]) is not None and nonce > start:
                yield pair, start, nonce - 1

    @property
    def missing(self) -> int:
        return sum(last - first + 1 for _, first, last in self._stretches_between())

    def faults(self) -> str:
        counts = {"repeated nonce": self.repeated, "missing nonce": self.missing}
        return " and ".join(counted(count, noun) for noun, count in counts.items() if count)

    def notes(self, with_file: bool) -> Iterator[str]:
        def place(row: int) -> str:
            return self.place(row).describe(with_file)

        if self._repeats:
            listed = [f"{nonce} ({place(row)})" for nonce, row in self._repeats]
            count = counted(self.repeated, "repeated nonce")
            yield f"{count} under the same seeds: {_some(listed, self.repeated)}"
        gaps, listed = 0, []
        for pair, first, last in self._stretches_between():
            gaps += 1
            if gaps <= _MOST_LISTED:
                row = self._first_rows.get(pair)
                whose = f" (seeds of {place(row)})" if row else ""
                listed.append(f"{first}{f' to {last}' if last > first else ''}{whose}")
        if gaps:
            count = f"{counted(gaps, 'gap')}, {counted(self.missing, 'nonce')} missing"
            yield f"{count}: {_some(listed, gaps)}"

    def _stretches_between(self) -> Iterator[tuple[int, int, int]]:
        """(pair, first missing, last missing), between nonces that were seen."""
        last_pair, expected = None, 0
        # A pair's hash differs from run to run, so the pairs are taken in the order of the rows.
        with_chunks = (pair for pair, first in self._waiting.items() if first is None)
        places = {pair: at for at, pair in enumerate(with_chunks)}
        for key in sorted(sorted(self._chunks), key=lambda key: places[key >> _PAIR_SHIFT]):
            pair, bits = key >> _PAIR_SHIFT, self._chunks[key]
            base = key - (pair << _PAIR_SHIFT) << _CHUNK_BITS
            while bits:
                lowest = bits & -bits
                past_run = bits + lowest
                start = base + lowest.bit_length() - 1
                if pair == last_pair and start > expected:
                    yield pair, expected, start - 1
                last_pair, expected = pair, base + (past_run & -past_run).bit_length() - 1
                bits &= past_run


def _some(listed: list[str], count: int) -> str:
    return ", ".join(listed) + (", ..." if count > len(listed) else "")
