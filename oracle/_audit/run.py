"""One pass over a file, under one spec or under every built-in spec of its game."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Any, TextIO

from oracle._audit.auditor import Auditor
from oracle._audit.columns import FIELDS, GAME_FIELDS, MONEY_FIELDS, Columns
from oracle._audit.findings import Findings
from oracle._audit.limbo import LimboAuditor
from oracle._audit.mines import MinesAuditor
from oracle._audit.rows import read_table
from oracle._audit.values import Numbers
from oracle._core.errors import OracleError, quote
from oracle._specs.load import built_in_specs
from oracle._specs.model import Spec

_AUDITORS: dict[str, type[Auditor[Any]]] = {"limbo": LimboAuditor, "mines": MinesAuditor}
_TELLING_FIELDS = {"limbo": {"outcome", "target"}, "mines": {"mines", "mine_positions", "picks"}}
_DECIMALS = [FIELDS.index(name) for name in (*MONEY_FIELDS, *GAME_FIELDS["limbo"], "multiplier")]
_SAMPLE_ROWS = 2_000
"""These settle whether the file has decimal commas."""
_BATCH_ROWS = 250
"""Small enough to stay in the processor's cache, and to give the garbage collector no work."""
_HOPELESS_LEAD = 200
_MOST_HELD = 1_000


@dataclass
class Candidate:
    auditor: Auditor[Any]
    held: list[str] = field(default_factory=list)
    """Its findings, kept back while it is one of several."""


def audit_file(
    file: TextIO,
    spec: Spec | None,
    columns: Columns,
    server_seeds: Sequence[str],
    most_told: int,
    tell: Callable[[str], None],
    advance: Callable[[], None],
) -> list[Candidate]:
    """Without a spec, those that fall far behind the best are dropped on the way."""
    table = read_table(file, columns)
    first = list(islice(table.rows, _SAMPLE_ROWS))
    batches = iter(lambda: list(islice(table.rows, _BATCH_ROWS)), [])
    if not first:
        raise OracleError(f"{file.name} has no rows, so nothing was checked")
    readable = (cells for _, cells in first if not isinstance(cells, str))
    numbers = Numbers((cells[at] for cells in readable for at in _DECIMALS), table.delimiter)

    def candidate(each: Spec) -> Candidate:
        held: list[str] = []
        told = (most_told, tell) if spec else (min(most_told, _MOST_HELD), held.append)
        findings = Findings(table.unit, *told)
        return Candidate(_AUDITORS[each.game](each, numbers, server_seeds, findings), held)

    candidates = list(map(candidate, _specs(spec, columns, file.name)))
    for batch in chain([first], batches):
        for each in candidates:
            check = each.auditor.check
            for number, cells in batch:
                check(number, cells)
        fewest = min(each.auditor.findings.faults for each in candidates)
        candidates = [c for c in candidates if c.auditor.findings.faults < fewest + _HOPELESS_LEAD]
        advance()
    return candidates


def refuse_unused_map(*read: Columns) -> None:
    for name, column in read[0].mapped.items():
        if not any(name in columns.found for columns in read):
            others = ", ".join(map(quote, read[0].ignored)) or "none"
            raise OracleError(f"--map: no row has {quote(column)}; other columns: {others}")


def _specs(spec: Spec | None, columns: Columns, name: str) -> list[Spec]:
    games = [game for game, telling in _TELLING_FIELDS.items() if telling & columns.found]
    if spec is None:
        # Beside a board, an `outcome` is likely to be "won" or "lost".
        return [each for each in built_in_specs() if each.game in (games[-1:] or _AUDITORS)]
    if spec.game not in _AUDITORS:
        raise OracleError(f"audit checks Limbo and Mines rounds, and {spec.id} is neither")
    if games and spec.game not in games:
        raise OracleError(f"{name} holds {games[0]} rounds, and {spec.id} is a {spec.game} spec")
    return [spec]
