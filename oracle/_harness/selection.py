"""Choosing cases. A filter that matches nothing is an error, never an empty green run."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase

from oracle._core.errors import OracleError, quote, suggest
from oracle._vectors.model import TIERS, Case, Suite


@dataclass(frozen=True)
class Selection:
    """A case must match one value of every filter that has any."""

    ops: Sequence[str] = ()
    tiers: Sequence[str] = ()
    flags: Sequence[str] = ()
    ids: Sequence[str] = ()

    def apply(self, suite: Suite) -> list[Case]:
        """Core cases come first, so that a run which gives up has the main verdicts."""
        chosen = _keep(suite, suite.cases, "operation", self.ops, lambda case: [case.op])
        chosen = _keep(suite, chosen, "tier", self.tiers, lambda case: [case.tier])
        chosen = _keep(suite, chosen, "flag", self.flags, lambda case: list(case.flags))
        if self.ids:
            matching = {case.id for pattern in self.ids for case in _matching(suite, pattern)}
            chosen = [case for case in chosen if case.id in matching]
        if not chosen:
            raise OracleError(f"no case of {suite.spec_id} matches all of the filters together")
        return sorted(chosen, key=lambda case: TIERS.index(case.tier))


def _keep(
    suite: Suite,
    cases: Sequence[Case],
    noun: str,
    wanted: Sequence[str],
    names_of: Callable[[Case], list[str]],
) -> list[Case]:
    if not wanted:
        return list(cases)
    known = dict.fromkeys(name for case in suite.cases for name in names_of(case))
    for name in wanted:
        if name not in known:
            raise OracleError(
                f"no case of {suite.spec_id} has the {noun} {quote(name)}; {suggest(name, known)}"
            )
    return [case for case in cases if any(name in wanted for name in names_of(case))]


def _matching(suite: Suite, pattern: str) -> list[Case]:
    """A whole id, or a pattern for one, which may leave out the spec or the spec and operation."""
    cases = [case for case in suite.cases if case.id == pattern] or [
        case
        for case in suite.cases
        if fnmatchcase(case.id, pattern) or fnmatchcase(case.id, f"*/{pattern}")
    ]
    if not cases:
        raise OracleError(
            f"no case of {suite.spec_id} has an id like {quote(pattern)}; * stands for any text, "
            f"and ids look like {suite.cases[-1].id}"
        )
    return cases
