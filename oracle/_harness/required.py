"""Which cases `--require` asks for."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase

from oracle._core.data import data_path
from oracle._core.document import read_document
from oracle._core.errors import OracleError, quote, suggest
from oracle._specs.load import built_in_paths
from oracle._vectors.model import Case, Suite

EVERYTHING = "all"
ADDED_OPERATIONS_FILE = data_path("spec", "added-operations.yaml")


@dataclass(frozen=True)
class Requirement:
    """The cases that fail a run if they go untested."""

    names: Collection[str] = ()
    """Operations and tiers, or EVERYTHING."""
    spared: Mapping[str, Collection[str]] = field(default_factory=dict)
    """By spec, the operations that neither a tier nor EVERYTHING asks for."""

    def asks_for(self, case: Case, *, is_tier_on: bool) -> bool:
        """Whether it covers the case. Naming an operation does not switch on its invalid tier."""
        if case.op in self.names and is_tier_on:
            return True
        if case.op in self.spared.get(case.spec, ()):
            return False
        return case.tier in self.names or EVERYTHING in self.names


def read_requirement(
    names: Sequence[str], suites: Iterable[Suite], cases: Sequence[Case], chosen_ops: Sequence[str]
) -> Requirement:
    """What --require asks of the cases selected. `chosen_ops` are those named with --op."""
    if not names:
        return Requirement()
    known = dict.fromkeys(name for case in cases for name in (case.op, case.tier))
    for name in names:
        if name not in known and name != EVERYTHING:
            raise OracleError(
                f"--require {quote(name)} is no operation or tier of the cases selected; "
                f"{suggest(name, known)}"
            )
    named = {*names, *chosen_ops}
    return Requirement(names, {suite.spec_id: added_operations(suite) - named for suite in suites})


def added_operations(suite: Suite) -> set[str]:
    """The operations that a suite's spec gained after it was released."""
    ids = [suite.spec_id]
    if suite.spec:
        ids += (name for name, path in built_in_paths().items() if path in suite.spec.lineage)
    ops = {case.op for case in suite.cases}
    added: set[str] = set()
    for op_pattern, specs in (
        read_document(ADDED_OPERATIONS_FILE)["added_operations"].mapping().items()
    ):
        if any(fnmatchcase(name, pattern.text()) for name in ids for pattern in specs):
            added.update(op for op in ops if fnmatchcase(op, op_pattern))
    return added
