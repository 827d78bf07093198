"""Choosing specs and cases. A filter that matches nothing is an error, never an empty green run."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

from oracle._core.errors import OracleError, quote, suggest
from oracle._specs.load import built_in_paths
from oracle._specs.patterns import expand_specs
from oracle._suites.read import load_suite
from oracle._vectors.manifest import parse_manifest
from oracle._vectors.model import MANIFEST, TIERS, Case, Suite


@dataclass(frozen=True)
class ChosenSpec:
    """A spec of a run."""

    reference: str
    suite: Suite
    is_named: bool
    """Whether the user named it. One that only matched a pattern for ids may go untested."""


def _ids(vectors: Path | None) -> list[str]:
    if vectors is None:
        return list(built_in_paths())
    path = vectors / MANIFEST
    return list(parse_manifest(path.read_bytes(), path)["specs"])


def choose_specs(references: Iterable[str], vectors: Path | None) -> list[ChosenSpec]:
    chosen: dict[str, ChosenSpec] = {}
    for reference, is_named in expand_specs(references, lambda: _ids(vectors)).items():
        suite = load_suite(reference, vectors)
        first = chosen.setdefault(suite.spec_id, ChosenSpec(reference, suite, is_named))
        if first.suite.cases != suite.cases:
            raise OracleError(
                f"{first.reference} and {reference} both have the id {suite.spec_id}; "
                "set 'id' in one of them"
            )
    return list(chosen.values())


@dataclass(frozen=True)
class CaseFilters:
    """The filters of a run. A case must match one value of every filter that has any."""

    ops: Sequence[str] = ()
    tiers: Sequence[str] = ()
    flags: Sequence[str] = ()
    ids: Sequence[str] = ()

    def apply(self, *suites: Suite) -> list[Case]:
        """The cases selected, core ones first, so that a run cut short has the main verdicts."""
        every = [case for suite in suites for case in suite.cases]
        owner = suites[0].spec_id if len(suites) == 1 else "these specs"
        chosen = _keep(owner, every, every, "operation", self.ops, lambda case: [case.op])
        chosen = _keep(owner, every, chosen, "tier", self.tiers, lambda case: [case.tier])
        chosen = _keep(owner, every, chosen, "flag", self.flags, lambda case: list(case.flags))
        if self.ids:
            matching = {c.id for pattern in self.ids for c in _matching(owner, every, pattern)}
            chosen = [case for case in chosen if case.id in matching]
        if not chosen:
            raise OracleError(f"no case of {owner} matches all of the filters together")
        places = {suite.spec_id: place for place, suite in enumerate(suites)}
        return sorted(chosen, key=lambda case: (places[case.spec], TIERS.index(case.tier)))


def _keep(
    owner: str,
    every: Sequence[Case],
    cases: Sequence[Case],
    noun: str,
    wanted: Sequence[str],
    names_of: Callable[[Case], list[str]],
) -> list[Case]:
    if not wanted:
        return list(cases)
    known = dict.fromkeys(name for case in every for name in names_of(case))
    for name in wanted:
        if name not in known:
            raise OracleError(
                f"no case of {owner} has the {noun} {quote(name)}; {suggest(name, known)}"
            )
    return [case for case in cases if any(name in wanted for name in names_of(case))]


def _matching(owner: str, every: Sequence[Case], pattern: str) -> list[Case]:
    """The cases of an id or a pattern, which may leave out the spec, or the spec and operation."""
    cases = [case for case in every if case.id == pattern] or [
        case
        for case in every
        if fnmatchcase(case.id, pattern) or fnmatchcase(case.id, f"*/{pattern}")
    ]
    if not cases:
        raise OracleError(
            f"no case of {owner} has an id like {quote(pattern)}; * stands for any text, "
            f"and ids look like {every[-1].id}"
        )
    return cases
