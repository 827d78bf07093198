"""All that an audit found, and the verdict that it comes to."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from oracle._audit.findings import Findings
from oracle._audit.ledger import Ledger
from oracle._audit.nonces import Nonces
from oracle._core.errors import counted
from oracle._rules.spec import Spec

_MOST_SPECS_NAMED = 3


class FileRead(NamedTuple):
    name: str
    format: str | None
    bets: int
    problem: str | None = None
    is_lost: bool = False
    """Whether it may hold bets that went unread."""


class Fit(NamedTuple):
    """A spec that reproduces rounds which the one they were held to does not."""

    spec: str
    """A built-in id: the spec itself, or the one that `changes` apply to."""
    changes: dict[str, str]
    supported_by: int
    yaml: str | None
    finding: str | None
    """Set where a constant is not the stated one, so that the fit excuses nothing."""


class Verdict(NamedTuple):
    name: str
    exit_status: int
    sentence: str


@dataclass
class Results:
    most_kept: int
    files: list[FileRead] = field(default_factory=list)
    by_spec: dict[Spec | None, Findings] = field(default_factory=dict)
    ledger: Ledger = field(default_factory=Ledger)
    nonces: Nonces = field(default_factory=Nonces)
    duplicates: int = 0
    of_no_scheme: int = 0
    """How many bets no known spec accounts for, where nothing says whose they are."""
    searches: int = 0
    fits: list[Fit] = field(default_factory=list)
    precisions: dict[tuple[str, str], set[str]] = field(default_factory=dict)
    """The games in which each field is compared in each way."""
    # Each of these is a set of sentences, in the order in which they came.
    identification: dict[str, None] = field(default_factory=dict)
    readings: dict[str, None] = field(default_factory=dict)
    unread: dict[str, None] = field(default_factory=dict)
    notes: dict[str, None] = field(default_factory=dict)
    doubts: dict[str, None] = field(default_factory=dict)
    """Why the audit is incomplete, even if no value is wrong."""

    def add(self, spec: Spec | None, findings: Findings) -> None:
        if findings.bets or findings.remarks:
            self.by_spec.setdefault(spec, Findings(self.most_kept)).absorb(findings)

    def add_fit(self, fit: Fit | None) -> None:
        """One that several files share is listed once, with all their rounds."""
        for at, known in enumerate(self.fits if fit else ()):
            if fit and (known.spec, known.changes) == (fit.spec, fit.changes):
                self.fits[at] = known._replace(supported_by=known.supported_by + fit.supported_by)
                return
        self.fits += [fit] if fit else []

    def of_specs(self) -> list[tuple[Spec, Findings]]:
        found = ((spec, findings) for spec, findings in self.by_spec.items() if spec)
        return sorted(found, key=lambda each: each[0].id)

    def overall(self) -> Findings:
        findings = Findings(self.most_kept)
        for each in self.by_spec.values():
            findings.absorb(each)
        order = {each.name: at for at, each in enumerate(self.files)}
        for kept in (findings.kept, findings.unreadable):
            kept.sort(key=lambda each: (order.get(each[0].file, 0), each[0].number))
        return findings


def verdict_of(results: Results, is_all_required: bool, are_nonces_strict: bool) -> Verdict:
    findings = results.overall()
    specs = [spec.id for spec, _ in results.of_specs()]
    under = ", ".join(specs) if len(specs) <= _MOST_SPECS_NAMED else counted(len(specs), "spec")
    scope = counted(findings.bets, "row") + f" under {under}" * bool(specs)
    gaps = list(_gaps(results, findings))
    if findings.wrong:
        wrong = counted(findings.wrong.total(), "wrong value")
        return Verdict("failed", 1, ", and ".join([f"FAILED: {wrong} in {scope}", *gaps[:1]]))
    if are_nonces_strict and (faults := results.nonces.faults()):
        return Verdict("failed", 1, f"FAILED: {faults} in {scope}")
    if results.of_no_scheme:
        return Verdict(
            "no-known-scheme",
            2,
            f"NO KNOWN SCHEME: no built-in spec accounts for {counted(results.of_no_scheme, 'row')}"
            ", and that says nothing against the house; --spec names the rules to hold it to",
        )
    if not findings.right:
        sentence = f"NOTHING CHECKED: no value could be checked in {scope}"
        return Verdict("nothing-checked", 2, sentence)
    if gaps:
        return Verdict("incomplete", 2, f"INCOMPLETE: no wrong value in {scope}, but {gaps[0]}")
    return _without_fault(findings, scope, is_all_required)


def _gaps(results: Results, findings: Findings) -> Iterator[str]:
    if findings.unreadable_count:
        yield f"{counted(findings.unreadable_count, 'row')} could not be read"
    if lost := sum(each.is_lost for each in results.files):
        yield f"{counted(lost, 'file')} could not be read"
    yield from results.doubts


def _without_fault(findings: Findings, scope: str, is_all_required: bool) -> Verdict:
    values = sum(rows.count for rows in findings.unchecked.values())
    bets = f"{findings.not_checked:,} of {counted(findings.bets, 'bet')}"
    if is_all_required and (values or findings.not_checked):
        what = counted(values, "value") if values else bets
        return Verdict("failed", 1, f"FAILED: {what} not checked in {scope}")
    parts = [f"PASSED: {counted(findings.right.total(), 'right value')} in {scope}"]
    if findings.not_checked:
        parts.append(f"{bets} not checked")
    elif values:
        parts.append(f"{counted(values, 'value')} not checked")
    for name, count in findings.overrides.items():
        parts.append(f"{name} is not the spec's in {counted(count, 'row')}")
    if not findings.recomputed:
        parts.append("no outcome was checked against its seeds")
    elif not findings.compared:
        parts.append("no outcome was checked, but the amounts follow from the seeds")
    return Verdict("passed", 0, "; ".join(parts))
