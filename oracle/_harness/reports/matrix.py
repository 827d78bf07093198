"""The verdicts of a run as specs by operations."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from oracle._harness.reports import wording
from oracle._harness.reports.document import Report
from oracle._harness.reports.wording import ReportEntry

_SHARED = "seed."
_WORST_FIRST = ("failed", "not-run", "known-failure", "passed", "incomplete", "not-tested")


@dataclass(frozen=True)
class MatrixCell:
    op: str
    verdict: str
    text: str


def matrix_of(report: Report) -> tuple[list[str], dict[str, dict[str, MatrixCell]]]:
    """The columns, most tested first, and each spec's cells. Every game's `round` is one column."""
    rows = {
        part["spec"]: {
            op if op.startswith(_SHARED) else op.partition(".")[2]: _cell(op, list(tiers.values()))
            for op, tiers in wording.verdict_rows(part).items()
        }
        for part in report["reports"]
    }
    tested: Counter[str] = Counter()
    for cells in rows.values():
        tested.update({column: cell.verdict != "not-tested" for column, cell in cells.items()})
    return [column for column, _ in tested.most_common()], rows


def _cell(op: str, tiers: Sequence[ReportEntry]) -> MatrixCell:
    """One verdict for all tiers. An invalid tier that was never switched on is left out."""
    ran = [t for t in tiers if (t["tier"], t["verdict"]) != ("invalid", "not-tested")] or tiers
    counts: Counter[str] = Counter()
    for tier in ran:
        counts.update(tier["counts"])
    verdicts = {tier["verdict"] for tier in ran}
    verdict = min(verdicts, key=_WORST_FIRST.index)
    if verdict in ("passed", "not-run") and len(verdicts) > 1:
        verdict = "incomplete"
    return MatrixCell(op, verdict, wording.verdict_cell({"verdict": verdict, "counts": counts}))
