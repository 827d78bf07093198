"""What becomes of a spec's mutants."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from oracle._faults.coverage import catches
from oracle._faults.fault import faultless
from oracle._faults.mutants import Mutation, mutations
from oracle._faults.probes import made_up
from oracle._faults.rivals import MutantOracle, TriedRival, mutant_rival
from oracle._faults.settings import is_money
from oracle._faults.trial import Finding, Trials, naming_first
from oracle._rules.games import operations_of
from oracle._rules.spec import Spec
from oracle._toolkit import toolkit_of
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


def fates(trials: Trials, sample: int | None = None) -> Iterator[Fate]:
    """Of every mutant, or of so many, which the spec's id chooses."""
    spec, listed = trials.spec, list(mutations(trials.spec))
    if sample is not None:
        random.Random(spec.id).shuffle(listed)
    mutants = ((each, mutant) for each in listed if (mutant := each.applied_to(spec)))
    for mutation, mutant in islice(mutants, sample):
        yield fate_of(trials, mutation, mutant)


def fate_of(trials: Trials, mutation: Mutation, mutant: Spec) -> Fate:
    finding = _finding(trials, mutation, mutant)
    if finding and finding.catchers:
        finding = _missed_elsewhere(trials, mutant_rival(trials.spec, mutation, mutant)) or finding
    return Fate(trials.spec, mutation, finding)


def _missed_elsewhere(trials: Trials, rival: TriedRival) -> Finding | None:
    """Code may offer any one operation, so each in which a mutant shows must catch it."""
    if toolkit_of(trials.spec.family).cost:  # a banner's answers are too slow for that
        return None
    for op in (op for op in rival.ops if op != trials.seeded):
        valid = (each for each in made_up(trials.spec, op, trials.spec) if each.case.reject is None)
        missed = trials.first_missed(valid, rival.answerer)
        if missed and not trials.catchers(trials.cases_of(op), rival.answerer):
            return Finding(op, missed=missed)
    return None


def _finding(trials: Trials, mutation: Mutation, mutant: Spec) -> Finding | None:
    spec, rival = trials.spec, MutantOracle(mutant)
    ops, effort = list(operations_of(spec)), 1
    if is_money(spec, mutation.path[0]):
        ops = [op for op in ops if op != trials.seeded and not op.startswith("seed.")]
        # Each level of a paytable leaves fewer inputs that reach a cell.
        effort = _PER_LEVEL ** max(len(mutation.path) - 3, 0)
    elif toolkit_of(spec.family).keeps_rounds(spec, mutant):
        ops = [op for op in ops if op != trials.seeded and not op.startswith("seed.")]
    elif found := trials.in_rounds(rival, faultless(mutant)):
        return found if found.catchers else _in_samples(trials, rival) or found
    for case in _untried(trials, ops, mutation):
        if catches(case, rival):
            return Finding(case.op, [case.id])
    for op in ops:
        tried = (each for maker in (spec, mutant) for each in made_up(spec, op, maker, effort))
        if missed := trials.first_missed(tried, rival):
            return Finding(op, missed=missed)
    return None


def _in_samples(trials: Trials, rival: MutantOracle) -> Finding | None:
    """A case that plays many seeded trials has real seeds too."""
    for case in trials.cases:
        if {"server_seed", "trials"} <= case.input.keys() and catches(case, rival):
            return Finding(case.op, [case.id])
    return None


def _untried(trials: Trials, ops: list[str], mutation: Mutation) -> Sequence[Case]:
    cases = (case for case in trials.cases if case.op in ops and not is_statistical(case))
    untried = [case for case in cases if case.op != trials.seeded or case.reject is not None]
    return naming_first(mutation.path[2:], untried)
