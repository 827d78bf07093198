"""What becomes of the catalogue's faults under a spec."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from oracle._faults.fault import Fault
from oracle._faults.second_model import SecondModel
from oracle._faults.settings import settings
from oracle._faults.trial import Finding, Trials
from oracle._rules.games import operations_of
from oracle._rules.spec import Spec
from oracle._vectors.model import Case

_LIKELY_CASES = 12


@dataclass(frozen=True)
class Coverage:
    fault: Fault
    spec: Spec
    findings: list[Finding]
    """One for each operation that would expose the fault, and in which it can show."""

    @property
    def is_caught(self) -> bool:
        return all(map(self.accepts, self.findings))

    @property
    def lacks_witness(self) -> bool:
        """Whether it is a known gap: within a search's reach, but caught by no real seeds."""
        is_listed = self.fault.name in settings().get("without_witness", {}).get(self.spec.id, ())
        return is_listed and not all(each.catchers for each in self.findings)

    @property
    def is_uncaught_gap(self) -> bool:
        """Whether it is a known gap in a game that has no `from_digest` to catch it either."""
        takes_digests = f"{self.spec.game}.from_digest" in operations_of(self.spec)
        return self.lacks_witness and not takes_digests

    def accepts(self, finding: Finding) -> bool:
        is_excused = finding.is_beyond_search or self.lacks_witness
        return bool(finding.catchers or (is_excused and finding.digest_catchers))


def measure(trials: Trials, faults: Iterable[Fault], most: int | None = 1) -> Iterator[Coverage]:
    """Each fault that can show under the spec, with up to `most` cases for each operation."""
    for fault in faults:
        if findings := _findings(trials, fault, most):
            yield Coverage(fault, trials.spec, findings)


def _findings(trials: Trials, fault: Fault, most: int | None) -> list[Finding]:
    """What has caught a fault in one operation is tried first in the next, which saves time."""
    model, ops = fault.model(trials.spec), fault.operations(trials.spec)
    found: dict[str, Finding] = {}
    last: Case | None = None
    for op in sorted(ops, key=lambda op: not op.startswith("seed.")):
        ids = trials.catchers(trials.like(op, last)[:_LIKELY_CASES], model) if last else []
        if finding := Finding(op, ids) if ids else _finding(trials, fault, model, op, most):
            found[op] = finding
            if most == 1 and finding.catchers and not fault.is_about_rejecting:
                last = trials.by_id[finding.catchers[0]]
    return [found[op] for op in ops if op in found]


def _finding(
    trials: Trials, fault: Fault, model: SecondModel[Any], op: str, most: int | None
) -> Finding | None:
    if not fault.is_about_rejecting:
        if op == trials.seeded:
            return trials.in_rounds(model, model, most)
        return trials.in_operation(op, model, most)
    if ids := trials.catchers(trials.cases_of(op, valid=False), model, most):
        return Finding(op, ids)
    rule = trials.rule_let_through(op, model)
    return Finding(op, missed=f"any input that breaks the rule '{rule}'") if rule else None
