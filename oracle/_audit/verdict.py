"""The verdict of an audit: how much was proved, and what it would take to prove the rest."""

from collections.abc import Iterator
from typing import NamedTuple

from oracle._audit.findings import Findings, Severity
from oracle._audit.results import Results
from oracle._core.errors import counted

PASSED = "PASSED"
_MOST_SPECS_NAMED = 3


class Verdict(NamedTuple):
    name: str
    exit_status: int
    word: str
    reason: str

    @property
    def sentence(self) -> str:
        return f"{self.word}: {self.reason}"


class Need(NamedTuple):
    """Something that the user must get for the audit to be finished."""

    what: str
    commitments: tuple[str, ...] = ()


def verdict_of(results: Results, is_all_required: bool, are_nonces_strict: bool) -> Verdict:
    findings = results.overall()
    specs = [spec.id for spec, _ in results.of_specs()]
    under = ", ".join(specs) if len(specs) <= _MOST_SPECS_NAMED else counted(len(specs), "spec")
    scope = counted(findings.bets, "row") + (f" under {under}" if specs else "")
    gaps = list(_gaps(results, findings))
    faults = [counted(findings.wrong.total(), "wrong value")] if findings.wrong else []
    if broken := _history(findings, Severity.WRONG):
        faults.append(f"{counted(len(broken), 'fault')} in the history")
    if faults:
        return _failed(", and ".join([f"{' and '.join(faults)} in {scope}", *gaps[:1]]))
    if are_nonces_strict and (nonces := results.nonces.faults()):
        return _failed(f"{nonces} in {scope}")
    if results.of_no_scheme:
        reason = (
            f"no built-in spec accounts for {counted(results.of_no_scheme, 'row')}, and that says "
            "nothing against the house; --spec names the rules to hold it to"
        )
        return Verdict("no-known-scheme", 2, "NO KNOWN SCHEME", reason)
    if not findings.right:
        reason = f"no value could be checked in {scope}"
        return Verdict("nothing-checked", 2, "NOTHING CHECKED", reason)
    if gaps:
        return Verdict("incomplete", 2, "INCOMPLETE", f"no wrong value in {scope}, but {gaps[0]}")
    values = sum(rows.count for rows in findings.unchecked.values())
    bets = f"{findings.not_checked:,} of {counted(findings.bets, 'bet')}"
    if is_all_required and (values or findings.not_checked):
        return _failed(f"{counted(values, 'value') if values else bets} not checked in {scope}")
    if is_all_required and (unsettled := _history(findings, Severity.OPEN)):
        return _failed(f"no wrong value in {scope}, but {unsettled[0]}")
    parts = [f"{counted(findings.right.total(), 'right value')} in {scope}"]
    if findings.not_checked or values:
        parts.append(f"{bets if findings.not_checked else counted(values, 'value')} not checked")
    doubts = list(_doubts(findings))
    return Verdict("passed", 0, _word(findings, bool(doubts)), "; ".join([*parts, *doubts]))


def _failed(reason: str) -> Verdict:
    return Verdict("failed", 1, "FAILED", reason)


def _word(findings: Findings, has_doubts: bool) -> str:
    """How much was proved, where nothing is wrong."""
    if not findings.compared:
        return "UNPROVED"
    if findings.proved + findings.seedless < findings.bets:
        return "PARTIAL"
    return "UNCONFIRMED" if has_doubts else PASSED


def _history(findings: Findings, *severities: Severity) -> list[str]:
    return [each.text for each in findings.history if each.severity in severities]


def _gaps(results: Results, findings: Findings) -> Iterator[str]:
    if findings.unreadable_count:
        yield f"{counted(findings.unreadable_count, 'row')} could not be read"
    if lost := sum(each.is_lost for each in results.files):
        yield f"{counted(lost, 'file')} could not be read"
    yield from results.doubts
    yield from _history(findings, Severity.INCOMPLETE)


def _doubts(findings: Findings) -> Iterator[str]:
    for name, count in findings.overrides.items():
        yield f"{name} is not the spec's in {counted(count, 'row')}"
    doubts = _history(findings, Severity.OPEN, Severity.SUSPICIOUS)
    yield from doubts[:1]
    if len(doubts) > 1:
        yield f"the history has {counted(len(doubts) - 1, 'more doubt')}"
    if not findings.recomputed:
        yield "no outcome was checked against its seeds"
    elif not findings.compared:
        yield "no outcome was checked, but the amounts follow from the seeds"


def is_complete(results: Results, findings: Findings) -> bool:
    """Whether every bet's outcome and payout were checked."""
    return 0 < findings.whole == findings.bets and not any(each.is_lost for each in results.files)


def needs_of(findings: Findings) -> Iterator[Need]:
    if unrevealed := findings.unrevealed:
        seeds = counted(len(unrevealed), "server seed")
        yield Need(
            f"{seeds}, for {counted(unrevealed.total(), 'bet')}: change your seeds at the site so "
            "that it reveals the old ones, and give them with --server-seed or --seeds",
            tuple(each.hex() for each in unrevealed),
        )
    yield from map(Need, dict.fromkeys(each.to_get for each in findings.history if each.to_get))
