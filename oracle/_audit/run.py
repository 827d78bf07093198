"""One audit: each file is read, and each of its rows goes to the specs that may judge it."""

import gc
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from oracle._audit.bet import Bet
from oracle._audit.chain_walks import Walks
from oracle._audit.copies import Copies, Sighting
from oracle._audit.findings import Findings, Place, Severity
from oracle._audit.history import SeedHistory
from oracle._audit.judging import GameAudit
from oracle._audit.notes import note_columns, note_seeds
from oracle._audit.reading.columns import Columns
from oracle._audit.reading.exports import RULE
from oracle._audit.reading.formats import Format, built_in_formats
from oracle._audit.reading.plain import NumberedRow
from oracle._audit.reading.source import NoBets, Source, open_source
from oracle._audit.repeats import compare_product
from oracle._audit.results import FileRead, Results
from oracle._audit.revealed import Revealed
from oracle._audit.routing import Route, Router, game_label
from oracle._audit.setting import Setting, numbers_of
from oracle._audit.values import Numbers, is_blank
from oracle._core.errors import InvalidInput, OracleError, quote
from oracle._rules.spec import Spec

_SAFE_DIGITS = 20
"""Fewer digits than this are always below 2**64."""
_MOST_TIMES_HELD = 10_000


@dataclass
class Run:
    """The reading of all the files of one audit into its results."""

    specs: Sequence[Spec]
    format: Format | None
    fields: Sequence[str]
    mapped: dict[str, str]
    revealed: Revealed
    walks: Walks
    results: Results
    advance: Callable[[int], None]

    def __post_init__(self) -> None:
        results = self.results
        self._copies = Copies(results.nonces, results.history, results.most_kept)
        self._histories: dict[Format, SeedHistory] = defaultdict(SeedHistory)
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
        del self._copies
        self._judge_history()
        note_seeds(self.results, self.revealed)
        if self.walks.given and not self.walks.is_given_used:
            unused = "--game-hash was not used, as no row is a numbered game of a hash chain"
            self.results.notes[f"{unused}; --map game_number=COLUMN names their numbers"] = None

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
            self._note_entries(source)
            judged = [each.finish(results, self._is_alone) for each in audits.values()]
            results.add(None, loose)
            title = source.format.title if source.format else None
            bets = loose.bets + sum(each.bets for each in judged)
            results.files.append(FileRead(source.name, title, bets))
            read = {name for each in audits.values() for name in each.names}
            note_columns(results, source, judged, read, self._is_alone)
        source.sample.clear()  # or its rows would wait for the collector, which is slower

    def _route_rows(self, source: Source, loose: Findings, audits: dict[Route, GameAudit]) -> None:
        numbers, router = (
            numbers_of(source),
            Router(source, self.specs, self.walks.given is not None),
        )
        known, common = source.found | {""}, router.common
        last_route = add = None
        for row in self._bets(source, numbers, loose):
            cells = row[1]
            route = common if common and cells.keys() <= known else router.route(cells)
            if isinstance(route, str):
                self._pass_over(Bet(loose, *row), numbers, route)
                continue
            if route is not last_route or add is None:
                if (audit := audits.get(route)) is None:
                    setting = Setting(
                        source, route.rule, numbers, self.revealed, loose.most_kept, self.walks
                    )
                    audit = audits[route] = GameAudit(route, setting)
                last_route, add = route, audit.add
            add(row)

    def _bets(self, source: Source, numbers: Numbers, loose: Findings) -> Iterator[NumberedRow]:
        """The rows that can be read and are no copies, once their seeds and times are noted."""
        results, format, only = self.results, source.format, self.revealed.only
        nonces, offset = results.nonces, results.nonces.begin(source.name, source.unit)
        start = format.first_nonce if format else None
        may_repeat = not self._is_alone or start is not None or (format and "id" in source.found)
        history = self._histories[format] if format and format.seed else None
        last_server = last_client = None
        pair, times, sighting = 0, set[str](), Sighting.NEW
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
            if may_repeat:
                sighting = self._copies.sight(cells, offset + number, format)
                if sighting is Sighting.COPY:
                    results.duplicates += 1
                    continue
                if sighting is Sighting.VARIANT:
                    nonce = None
            if "time" in cells and type(time := cells["time"]) is str:
                times.add(time)
                if len(times) > _MOST_TIMES_HELD:
                    results.activity.add_times(times)
                    times.clear()
            if nonce is not None:
                server = cells.get("server_seed") or cells.get("server_seed_hash") or only
                client = cells.get("client_seed")
                if server != last_server or client != last_client:
                    last_server, last_client = server, client
                    pair = nonces.pair(str(server), str(client), offset + number, start)
                    if history:
                        place = Place(source.name, source.unit, number)
                        history.add_pair(cells.get("server_seed_hash"), client, place)
                if server:
                    nonces.add(pair, nonce, offset + number)
            yield number, cells
        results.activity.add_times(times)

    def _pass_over(self, bet: Bet, numbers: Numbers, reason: str) -> None:
        """Counts a bet that no spec judges. What it records twice must still agree."""
        cells, rule = bet.cells, bet.cells.get(RULE)
        if rule is None or rule.is_finished:
            self.results.activity.add_other(cells, numbers, game_label(cells))
        if rule and rule.has_product:
            with suppress(InvalidInput):
                compare_product(bet, numbers, rule.precision)
        elif rule and rule.skip and cells.get("nonce") is None:
            bet.findings.seedless += 1
        if bet.wrong:
            bet.count("", "")
        else:
            bet.findings.leave_out(bet.number, reason)

    def _note_entries(self, source: Source) -> None:
        if format := source.format:
            history = self._histories[format]
            history.add_entries(source.name, source.seeds)
            if source.seeds and not history.schemes:
                specs = filter(None, [*(rule.spec() for rule in format.rules), *self.specs])
                history.schemes += (spec.seeds for spec in specs)

    def _judge_history(self) -> None:
        results = self.results
        for history in self._histories.values():
            results.history += history.findings(self.revealed)
        is_reused = any(each.kind == "nonce-reused" for each in results.history)
        # Rounds without stakes may be a calculator's readings of one nonce.
        of_repeats = Severity.SUSPICIOUS if results.ledger.accounts else Severity.NOTE
        results.history += () if is_reused else results.nonces.repeats(of_repeats)
        results.history += results.nonces.gaps(results.most_kept)

    def _refuse_unused_map(self, source: Source) -> None:
        for name, column in self.mapped.items():
            is_for_seeds_file = name == "server_seed" and self.revealed.given
            if name not in source.found and not is_for_seeds_file:
                others = ", ".join(map(quote, source.paths)) or "none"
                raise OracleError(f"--map: no row has {quote(column)}; {source.name} has {others}")


def _nonce(cell: Any, numbers: Numbers) -> int | None:
    return None if is_blank(cell) else numbers.count(cell, "nonce")
