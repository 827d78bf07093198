"""What an audit comes to, in words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from oracle._audit.auditor import Auditor
from oracle._audit.columns import FIELDS, GAME_FIELDS, Columns
from oracle._audit.findings import CHECKED_FIELDS
from oracle._audit.run import Candidate
from oracle._core.errors import counted, quote

_MOST_LISTED = 10


@dataclass(frozen=True)
class Verdict:
    exit_status: int
    sentence: str


def verdict_of(auditor: Auditor[Any], columns: Columns, required: bool) -> Verdict:
    findings = auditor.findings
    right, wrong = sum(findings.right.values()), findings.wrong.total()
    scope = f"{counted(findings.rows, 'row')} under {auditor.spec.id}"
    unreadable = f"{counted(findings.unreadable.count, 'row')} could not be read"
    if wrong:
        also = f", and {unreadable}" if findings.unreadable.count else ""
        return Verdict(1, f"FAILED: {counted(wrong, 'wrong value')} in {scope}{also}")
    if not right:
        return Verdict(2, f"NOTHING CHECKED: no value could be checked in {scope}")
    if findings.unreadable.count:
        return Verdict(2, f"INCOMPLETE: no wrong value in {scope}, but {unreadable}")
    if auditor.revealed.are_all_unused and any("revealed" in why for _, why in findings.unchecked):
        return Verdict(2, f"INCOMPLETE: none of the revealed seeds belongs to any of {scope}")
    if _has_only_commitments(auditor) and "nonce" in columns.found and _unread(auditor, columns):
        return Verdict(
            2,
            f"INCOMPLETE: only commitments were checked in {scope}; if another column holds the "
            "result, name it with --map",
        )
    unchecked = sum(rows.count for rows in findings.unchecked.values())
    if unchecked and required:
        return Verdict(1, f"FAILED: {counted(unchecked, 'value')} not checked in {scope}")
    rest = f"; {unchecked:,} not checked" if unchecked else ""
    return Verdict(0, f"PASSED: {counted(right, 'right value')} in {scope}{rest}")


def _has_only_commitments(auditor: Auditor[Any]) -> bool:
    return [name for name, count in auditor.findings.right.items() if count] == ["server_seed_hash"]


def _unread(auditor: Auditor[Any], columns: Columns) -> list[str]:
    of_other_games = {
        n for g, names in GAME_FIELDS.items() if g != auditor.spec.game for n in names
    }
    return [*(name for name in FIELDS if name in columns.found & of_other_games), *columns.ignored]


def choose(candidates: Sequence[Candidate]) -> tuple[Candidate, list[str]]:
    """The spec to report on, and the ids of all that reproduce the file."""

    def merit(candidate: Candidate) -> tuple[int, int]:
        findings = candidate.auditor.findings
        return sum(findings.right.values()), -findings.faults

    best = max(candidates, key=merit)
    equals = [each.auditor for each in candidates if merit(each) == merit(best)]
    return best, [each.spec.id for each in equals if not each.findings.wrong and merit(best)[0]]


def identification(best: Candidate, reproducing: Sequence[str]) -> str:
    if not reproducing:
        return f"No built-in spec reproduces this file. The closest is {best.auditor.spec.id}."
    what = "the rows that can be read" if best.auditor.findings.unreadable.count else "this file"
    if _has_only_commitments(best.auditor):
        what = f"only the commitments in {what}"
    if len(reproducing) == 1:
        return f"One built-in spec reproduces {what}: {reproducing[0]}."
    return (
        f"Several built-in specs reproduce {what}, and these rounds cannot tell them apart: "
        f"{', '.join(reproducing)}. What follows is for the first."
    )


def summary_lines(auditor: Auditor[Any], columns: Columns) -> Iterator[str]:
    findings = auditor.findings
    for count, noun in (
        (findings.wrong.total(), "wrong value"),
        (findings.unreadable.count, "unreadable row"),
    ):
        if count > findings.most_told:
            more = counted(count - findings.most_told, f"more {noun}")
            yield f"... and {more}; --spec with --show all prints each."
    checked = [name for name in CHECKED_FIELDS if findings.right[name] or findings.wrong[name]]
    sections = {
        "Checked": [
            f"{name}: {findings.right[name]:,} right, {findings.wrong[name]:,} wrong"
            for name in checked
        ],
        "Not checked": list(_unchecked(auditor, columns)),
        "Assumptions relied on": _assumptions(auditor, checked),
        "Notes": list(_notes(auditor)),
    }
    for heading, lines in sections.items():
        if lines:
            yield heading
            yield from (f"  {line}" for line in lines)


def _unchecked(auditor: Auditor[Any], columns: Columns) -> Iterator[str]:
    findings = auditor.findings
    for (name, reason), rows in findings.unchecked.items():
        yield f"{name} ({rows.describe(findings.unit)}): {reason}"
    if "server_seed_hash" not in columns.found:
        yield "server_seed_hash: none is recorded, so the seed may not have been fixed before play"
    if names := _unread(auditor, columns):
        listed = ", ".join(map(quote, names[:_MOST_LISTED])) + ", ..." * (len(names) > _MOST_LISTED)
        yield f"other columns (--map FIELD=COLUMN reads one): {listed}"


def _assumptions(auditor: Auditor[Any], checked: Sequence[str]) -> list[str]:
    ops = [CHECKED_FIELDS[name].format(game=auditor.spec.game) for name in checked]
    behind = {
        n: text for op in ops for n, text in auditor.spec.assumptions_behind(op, {op}).items()
    }
    return [f"{name}: {text}" for name, text in behind.items()]


def _notes(auditor: Auditor[Any]) -> Iterator[str]:
    findings = auditor.findings
    yield from auditor.nonces.notes(findings.unit)
    if findings.wrongly_paired.count:
        yield (
            f"{findings.wrongly_paired.describe(findings.unit)}: the server_seed belongs to "
            "another commitment, so the revealed seed that has this one was used"
        )
    if unused := auditor.revealed.unused:
        seeds = counted(len(unused), "revealed seed")
        yield f"{seeds} matched no row's commitment, such as {quote(unused[0])}"
