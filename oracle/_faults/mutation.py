"""What becomes of a spec's mutants."""

import random
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Any

from oracle._core.errors import InvalidInput, InvalidSpec
from oracle._faults.coverage import catches
from oracle._faults.fault import faultless
from oracle._faults.mutants import Mutation, mutations
from oracle._faults.probes import made_up
from oracle._faults.second_model import Rejected
from oracle._faults.settings import is_money
from oracle._faults.trial import Finding, Trials, first_missed
from oracle._rules.games import operation_named, operations_of
from oracle._rules.spec import Spec
from oracle._vectors.model import Case, is_statistical

CAUGHT, ALIKE, RARE, SURVIVES = "caught", "alike", "rare", "survives"
_PER_LEVEL = 8


@dataclass(frozen=True)
class Fate:
    spec: Spec
    mutation: Mutation
    finding: Finding | None

    @property
    def name(self) -> str:
        if self.finding is None:
            return ALIKE
        if self.finding.catchers:
            return CAUGHT
        return RARE if self.finding.is_beyond_search else SURVIVES


@dataclass(frozen=True)
class _Oracle:
    """The oracle under a mutant, as the implementation being tested."""

    spec: Spec

    def answer(self, op: str, input: Mapping[str, Any]) -> Any:
        try:
            return operation_named(self.spec, op).answer(self.spec, input).output
        except (InvalidInput, InvalidSpec) as reason:  # some rules fail only from some starts
            raise Rejected(str(reason)) from None


def fates(trials: Trials, sample: int | None = None) -> Iterator[Fate]:
    """Of every mutant, or of so many, which the spec's id chooses."""
    spec, listed = trials.spec, list(mutations(trials.spec))
    if sample is not None:
        random.Random(spec.id).shuffle(listed)
    mutants = ((each, mutant) for each in listed if (mutant := each.applied_to(spec)))
    for mutation, mutant in islice(mutants, sample):
        yield fate_of(trials, mutation, mutant)


def fate_of(trials: Trials, mutation: Mutation, mutant: Spec) -> Fate:
    return Fate(trials.spec, mutation, _finding(trials, mutation, mutant))


def _finding(trials: Trials, mutation: Mutation, mutant: Spec) -> Finding | None:
    spec, rival = trials.spec, _Oracle(mutant)
    ops, effort = list(operations_of(spec)), 1
    if is_money(spec, mutation.path[0]):
        ops = [op for op in ops if op != trials.seeded and not op.startswith("seed.")]
        # Each level of a paytable leaves fewer inputs that reach a cell.
        effort = _PER_LEVEL ** max(len(mutation.path) - 3, 0)
    elif found := trials.in_rounds(rival, faultless(mutant)):
        return found if found.catchers else _in_samples(trials, rival) or found
    for case in _untried(trials, ops, mutation):
        if catches(case, rival):
            return Finding(case.op, [case.id])
    for op in ops:
        tried = (each for maker in (spec, mutant) for each in made_up(spec, op, maker, effort))
        if missed := first_missed(tried, rival):
            return Finding(op, missed=missed)
    return None


def _in_samples(trials: Trials, rival: _Oracle) -> Finding | None:
    """A case that plays many seeded trials has real seeds too."""
    for case in trials.cases:
        if {"server_seed", "trials"} <= case.input.keys() and catches(case, rival):
            return Finding(case.op, [case.id])
    return None


def _untried(trials: Trials, ops: list[str], mutation: Mutation) -> list[Case]:
    """A paytable's cell is likeliest to show where the input names its row, so those come first."""
    row = {part for part in mutation.path[2:] if not part.startswith("#")}
    cases = (case for case in trials.cases if case.op in ops and not is_statistical(case))
    untried = (case for case in cases if case.op != trials.seeded or case.reject is not None)
    return sorted(untried, key=lambda case: not row.issubset(map(_key, case.input.values())))


def _key(value: Any) -> str:
    return str(len(value) if isinstance(value, list) else value)
