"""`audit`, as the command and the Python API both call it."""

import gc
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeAlias

from oracle._audit.chain_walks import Walks, read_given_hash
from oracle._audit.document import document_of
from oracle._audit.game import game_of
from oracle._audit.ledger import Ledger
from oracle._audit.reading.columns import Columns, names_under, read_mapping
from oracle._audit.reading.folders import files_in
from oracle._audit.reading.formats import built_in_formats, load_format
from oracle._audit.reading.seeds import read_seeds_file
from oracle._audit.results import Results
from oracle._audit.revealed import Revealed
from oracle._audit.run import Run
from oracle._audit.values import refuse_exponential
from oracle._audit.verdict import verdict_of
from oracle._core.errors import OracleError, counted
from oracle._rules.fields import read_seed
from oracle._rules.spec import Spec
from oracle._specs.load import load_spec

Location: TypeAlias = str | os.PathLike[str]
Progress: TypeAlias = Callable[[int | None], AbstractContextManager[Callable[[int], None]]]

MOST_KEPT = 10_000


@dataclass(frozen=True)
class AuditReport:
    """What `audit` found."""

    verdict: str
    """One of passed, failed, incomplete, nothing-checked and no-known-scheme."""
    exit_status: int
    summary: str
    data: dict[str, Any] = field(repr=False)
    """The whole report, as `audit --json` writes it."""
    _ledger: Ledger = field(repr=False)

    def html(self) -> str:
        """The page that `audit --html` writes."""
        from oracle._audit.reports.page import html_report

        return html_report(self.data, self._ledger).decode()


@dataclass(frozen=True)
class Request:
    paths: Sequence[Path]
    specs: Sequence[Spec] = ()
    server_seeds: Sequence[str] = ()
    seed_files: Sequence[Path] = ()
    format: str | None = None
    pairs: Sequence[str] = ()
    """FIELD=COLUMN"""
    require: bool = False
    strict_nonces: bool = False
    most_kept: int = MOST_KEPT
    outputs: Sequence[Path] = ()
    game_hash: str | None = None
    """[NUMBER:]HASH"""

    def files(self) -> tuple[list[Path], list[Path]]:
        """Those to read, and those in folders that are passed over."""
        own = [*self.seed_files, *self.outputs, *(p for each in self.specs for p in each.lineage)]
        return files_in(self.paths, [*own, *map(Path, filter(None, [self.format]))])


def audit(
    files: Location | Iterable[Location],
    *,
    spec: Spec | Location | Iterable[Spec | Location] = (),
    server_seeds: str | Iterable[str] = (),
    format: Location | None = None,
    columns: Mapping[str, str] | None = None,
    require: bool = False,
    strict_nonces: bool = False,
    game_hash: str | None = None,
) -> AuditReport:
    """Checks the recorded bets in files or folders, as `odds-oracle audit` does.

    Wrong bets are in the report. OracleError is raised only where the command prints an error.
    """
    request = Request(
        [Path(each) for each in _listed(files)],
        [each if isinstance(each, Spec) else load_spec(each) for each in _listed(spec or ())],
        _listed(server_seeds),
        format=None if format is None else os.fspath(format),
        pairs=[f"{name}={column}" for name, column in (columns or {}).items()],
        require=require,
        strict_nonces=strict_nonces,
        game_hash=game_hash,
    )
    try:
        return run_audit(request, lambda _: nullcontext(lambda _: None))
    except OSError as error:
        raise OracleError(f"{error.filename}: {error.strerror}") from None


def _listed(given: Any) -> list[Any]:
    return [given] if isinstance(given, str | os.PathLike | Spec) else list(given)


def run_audit(request: Request, progress: Progress) -> AuditReport:
    declared = sorted({name for spec in request.specs for name in game_of(spec).names})
    fields = list(dict.fromkeys([*names_under("names"), *declared]))
    mapped = read_mapping(request.pairs, fields)
    format = None if request.format is None else load_format(request.format, declared)
    if format and mapped.keys() - {"server_seed"}:
        raise OracleError("--format and --map both say where the fields are; give only one")
    seeds = [read_seed(seed, "--server-seed") for seed in request.server_seeds]
    for seed in seeds:
        refuse_exponential(seed, "--server-seed")
    records = [
        record
        for path in request.seed_files
        for record in read_seeds_file(path, Columns(fields, mapped))
    ]
    seeds += filter(None, (record.get("server_seed") for record in records))
    given = None if request.game_hash is None else read_given_hash(request.game_hash)
    revealed, walks = Revealed(seeds, records), Walks(given, request.require)

    files, passed_over = request.files()
    results = Results(request.most_kept)
    results.inputs += [("bets", path) for path in files]
    results.inputs += [("seeds", path) for path in request.seed_files]
    own_specs = (spec for spec in request.specs if not spec.built_in)
    results.inputs += [("spec", Path(spec.lineage[0])) for spec in own_specs]
    if request.format and format not in built_in_formats():
        results.inputs.append(("format", Path(request.format)))
    if passed_over:
        others = counted(len(passed_over), "file")
        results.unread[f"{others} of other kinds, such as {passed_over[0]}"] = None
    size = sum(each.stat().st_size for each in files) if all(map(Path.is_file, files)) else None
    with progress(size) as advance, _without_collector():
        specs = list(dict.fromkeys(request.specs))
        Run(specs, format, fields, mapped, revealed, walks, results, advance).read_all(files)
        verdict = verdict_of(results, request.require, request.strict_nonces)
        data = document_of(results, verdict)
        return AuditReport(
            verdict.name, verdict.exit_status, verdict.sentence, data, results.ledger
        )


@contextmanager
def _without_collector() -> Iterator[None]:
    """It would walk each file's rows, and the growing ledger, many times and free nothing."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
