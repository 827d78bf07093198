"""All that an audit found, and the verdict that it comes to."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from oracle._audit.activity import Activity
from oracle._audit.findings import Findings, HistoryFinding
from oracle._audit.ledger import Ledger
from oracle._audit.nonces import Nonces
from oracle._rules.spec import Spec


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


@dataclass
class Results:
    most_kept: int
    files: list[FileRead] = field(default_factory=list)
    by_spec: dict[Spec | None, Findings] = field(default_factory=dict)
    ledger: Ledger = field(default_factory=Ledger)
    nonces: Nonces = field(default_factory=Nonces)
    activity: Activity = field(default_factory=Activity)
    history: list[HistoryFinding] = field(default_factory=list)
    """The findings on seeds and nonces. Those on a chain are with its spec's."""
    inputs: list[tuple[str, Path]] = field(default_factory=list)
    """Each file that the audit rests on, after what it holds."""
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
        if findings.bets or findings.remarks or findings.history:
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
        findings.history += self.history
        order = {each.name: at for at, each in enumerate(self.files)}
        for kept in (findings.kept, findings.unreadable):
            kept.sort(key=lambda each: (order.get(each[0].file, 0), each[0].number))
        return findings
