"""One audit: each file is read, and each of its rows goes to the specs that may judge it."""

import gc
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from decimal import Decimal
from hashlib import blake2b
from pathlib import Path
from typing import Any

from oracle._audit.findings import Findings
from oracle._audit.judging import GameAudit
from oracle._audit.notes import note_columns, note_seeds
from oracle._audit.reading.columns import Columns
from oracle._audit.reading.formats import Format, built_in_formats
from oracle._audit.reading.plain import Cells
from oracle._audit.reading.source import NoBets, Source, open_source
from oracle._audit.results import FileRead, Results
from oracle._audit.revealed import Revealed
from oracle._audit.routing import Route, Router, game_label
from oracle._audit.setting import Setting, numbers_of
from oracle._audit.values import Numbers, is_blank
from oracle._core.errors import InvalidInput, OracleError, quote
from oracle._rules.spec import Spec

_SAFE_DIGITS = 20
"""Fewer digits than this are always below 2**64."""
_AMOUNTS = ("stake", "payout", "booked", "multiplier", "outcome", "target")
_HAS_A_PLAINER_SPELLING = re.compile(
    r"[0-9]+(?:\.[0-9]*0|(?:\.[0-9]+)?[eE][-+]?[0-9]{1,2})"
).fullmatch


@dataclass
class Run:
    specs: Sequence[Spec]
    format: Format | None
    fields: Sequence[str]
    mapped: dict[str, str]
    revealed: Revealed
    results: Results
    advance: Callable[[int], None]

    def __post_init__(self) -> None:
        self._seen: dict[int, int] = {}
        """A fingerprint of each bet, and the file that it was first in."""
        self._is_alone = True

    def read_all(self, paths: Sequence[Path]) -> None:
        self._is_alone = len(paths) == 1
        later = []
        for path in paths:
            source = self._open(path, self.advance)
            has_seeds = source and (source.seeds or (source.format and source.format.seed))
            if has_seeds and not self._is_alone and path.is_file():
                later.append(path)  # a later file of the kind may reveal its last seed
            elif source:
                self._read(source)
            source = None
            gc.collect(0)  # the collector is off, and what is older than this file is all kept
        for path in later:
            if source := self._open(path, lambda _: None):
                self._read(source)
            source = None
            gc.collect(0)
        self._seen.clear()
        note_seeds(self.results, self.revealed)

    def _open(self, path: Path, advance: Callable[[int], None]) -> Source | None:
        # Whoever maps a file's columns by hand has said how it is to be read.
        is_mapped = bool(self.mapped.keys() - {"server_seed"})
        formats = [self.format] if self.format else [] if is_mapped else built_in_formats()
        with self._one_of_many(str(path)):
            columns = Columns(self.fields, self.mapped)
            source = open_source(path, columns, formats, bool(self.format), advance)
            self.revealed.add(source.seeds, source.seed_records)
            return source
        return None

    @contextmanager
    def _one_of_many(self, name: str) -> Iterator[None]:
        """One bad file among several does not stop the audit of the others."""
        try:
            yield
        except (OracleError, OSError) as error:
            if self._is_alone:
                raise
            problem = f"{name}: {error.strerror}" if isinstance(error, OSError) else str(error)
            is_lost = not isinstance(error, NoBets)
            self.results.files.append(FileRead(name, None, 0, problem, is_lost))

    def _read(self, source: Source) -> None:
        results, loose = self.results, Findings(self.results.most_kept, source.name, source.unit)
        audits: dict[Route, GameAudit] = {}
        with self._one_of_many(source.name):
            self._refuse_unused_map(source)
            if source.format:
                results.readings[f"The format is {source.format.title}."] = None
            self._route_rows(source, loose, audits)
            judged = [each.finish(results, self._is_alone) for each in audits.values()]
            results.add(None, loose)
            title = source.format.title if source.format else None
            bets = loose.bets + sum(each.bets for each in judged)
            results.files.append(FileRead(source.name, title, bets))
            read = {name for each in audits.values() for name in each.names}
            note_columns(results, source, judged, read, self._is_alone)

    def _route_rows(self, source: Source, loose: Findings, audits: dict[Route, GameAudit]) -> None:
        numbers, router = numbers_of(source), Router(source, self.specs)
        nonces, only = self.results.nonces, self.revealed.only
        offset, known = nonces.begin(source.name, source.unit), source.found | {""}
        may_repeat = not self._is_alone or (source.format is not None and "id" in source.found)
        last_server = last_client = last_route = add = None
        pair, times = 0, set[str]()
        for number, cells in source.rows:
            try:
                if isinstance(cells, str):
                    raise InvalidInput(cells)
                nonce = cells.get("nonce")
                if type(nonce) is str and len(nonce) < _SAFE_DIGITS and nonce.isdecimal():
                    nonce = cells["nonce"] = int(nonce)
                elif nonce is not None:
                    nonce = cells["nonce"] = _nonce(nonce, numbers)
            except InvalidInput as error:
                loose.cannot_read(number, str(error))
                continue
            if may_repeat and self._is_repeated(cells, offset, source):
                continue
            if type(time := cells.get("time")) is str:
                times.add(time)
            if nonce is not None:
                server = cells.get("server_seed") or cells.get("server_seed_hash") or only
                client = cells.get("client_seed")
                if server != last_server or client != last_client:
                    last_server, last_client = server, client
                    pair = nonces.pair(str(server), str(client), offset + number)
                if server:
                    nonces.add(pair, nonce, offset + number)
            route = (cells.keys() <= known and router.common) or router.route(cells)
            if isinstance(route, str):
                loose.leave_out(number, route)
                self.results.activity.add_other(cells, numbers, game_label(cells))
                continue
            if route is not last_route or add is None:
                if route not in audits:
                    setting = Setting(source, route.rule, numbers, self.revealed, loose.most_kept)
                    audits[route] = GameAudit(route, setting)
                last_route, add = route, audits[route].add
            add((number, cells))
        self.results.activity.add_times(times)

    def _is_repeated(self, cells: Cells, file: int, source: Source) -> bool:
        """Only a copy that agrees is passed over. One that differs is checked like any bet."""
        has_id = source.format is not None and not is_blank(cells.get("id"))
        if not has_id and cells.get("nonce") is None and not cells.get("game_hash"):
            return False
        names = cells if source.format else sorted(filter(None, cells))
        # Programs write a count as 2 or as 2.0, and an amount in more ways still.
        values = map((cells | _respelt_amounts(cells)).get, names)
        text = ascii(list(values)).replace(".0'", "'")
        key = int.from_bytes(blake2b(text.encode(), digest_size=11).digest(), "big")
        is_repeated = key in self._seen and (has_id or self._seen[key] != file)
        self._seen.setdefault(key, file)
        self.results.duplicates += is_repeated
        return is_repeated

    def _refuse_unused_map(self, source: Source) -> None:
        for name, column in self.mapped.items():
            is_for_seeds_file = name == "server_seed" and self.revealed.given
            if name not in source.found and not is_for_seeds_file:
                others = ", ".join(map(quote, source.paths)) or "none"
                raise OracleError(f"--map: no row has {quote(column)}; {source.name} has {others}")


def _respelt_amounts(cells: Cells) -> Cells:
    """2.2e-7, 2.2E-07 and 0.000000220 are one amount."""
    respelt: Cells = {}
    for name in _AMOUNTS:
        if type(cell := cells.get(name)) is str and _HAS_A_PLAINER_SPELLING(cell):
            whole, _, places = f"{Decimal(cell):f}".partition(".")
            respelt[name] = f"{whole}.{places}".rstrip("0").rstrip(".")
    if type(parts := cells.get("parts")) is list:
        respelt["parts"] = [p | _respelt_amounts(p) if type(p) is dict else p for p in parts]
    return respelt


def _nonce(cell: Any, numbers: Numbers) -> int | None:
    return None if is_blank(cell) else numbers.count(cell, "nonce")
