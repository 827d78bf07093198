"""From the hypothesis found for each operation to the causes that are put to the proof."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, islice, product

from oracle._diagnosis.evidence import explained
from oracle._diagnosis.operation_search import OperationSearch
from oracle._fitting.observation import Observation
from oracle._fitting.suspects import (
    KINDS,
    Hypothesis,
    Suspect,
    adding,
    without,
)
from oracle._vectors.model import is_statistical

_CHECKED_ELSEWHERE = {False: 40, True: 4}
"""How many cases are checked of an operation that shows no cause, by whether models are slow."""
_FEW_ANSWERS = 20
_AS_LIKELY = 4.0
"""A difference of deviance that means little."""


@dataclass(frozen=True)
class FoundCause:
    """A suspect that the searches of some operations ended with."""

    suspects: Sequence[Suspect]
    """The suspect that is named, then those that would give the same answers."""
    placeholder: Suspect
    """The one of those suspects that the hypotheses hold."""
    searches: Sequence[OperationSearch]


def named(searches: Sequence[OperationSearch]) -> list[Suspect]:
    return list(dict.fromkeys(suspect for each in searches for suspect in each.found))


def merge(searches: Sequence[OperationSearch]) -> None:
    """Drops each cause whose answers are also given by one or two that are named anyway."""
    for suspect in sorted(named(searches), key=lambda each: -each.weight):
        shown_in = [each for each in searches if suspect in each.found]
        others = [each for each in named(searches) if each != suspect and not each.fits]
        groups = [*combinations(others, 1), *combinations(others, 2)]
        for group in islice(_standing_in(suspect, shown_in, groups), 1):
            for each in shown_in:
                each.found = adding(without(each.found, suspect), *group)


def prefer_a_spec(searches: Sequence[OperationSearch]) -> None:
    """Puts another spec in the place of two causes, if it gives the same answers."""
    for spec, pair in product(searches[0].pool.specs, combinations(named(searches), 2)):
        changed = {
            each: adding(without(without(each.found, pair[0]), pair[1]), spec) for each in searches
        }
        if all(
            each.pool.rival(hypothesis).agrees(seen) or not each.pool.rival(each.found).agrees(seen)
            for each, hypothesis in changed.items()
            for seen in each.seen
        ):
            for each, hypothesis in changed.items():
                each.found = each.pruned(hypothesis)
            return


def found_causes(searches: Sequence[OperationSearch]) -> list[FoundCause]:
    return [
        FoundCause([suspect], suspect, [each for each in searches if suspect in each.found])
        for suspect in named(searches)
    ]


def with_alternatives(finding: FoundCause) -> FoundCause:
    suspect, first = finding.placeholder, finding.searches[0]
    if suspect.fits:
        return finding
    rest = without(first.found, suspect)
    shown = sum(len(explained(s.pool, s.found, suspect, s.focus)) for s in finding.searches)
    # Slips are slow to build, and many answers leave few of them alike by accident.
    slips = first.slips(rest) if shown < _FEW_ANSWERS and not suspect.restates else []
    rivals = dict.fromkeys((*first.suspects(rest), *slips))
    others = [(each,) for each in rivals if each != suspect and not _is_alike(each, suspect)]
    equals = [suspect, *(each for (each,) in _standing_in(suspect, finding.searches, others))]
    samples = [seen for seen in first.seen if is_statistical(seen.case)]
    if samples and len(equals) > 1:
        equals = _likeliest(first, suspect, equals, samples)
    return replace(finding, suspects=sorted(equals, key=lambda each: KINDS.index(each.kind)))


def _is_alike(one: Suspect, other: Suspect) -> bool:
    """Whether two suspects make the same settings, however they are worded."""
    return bool(one.settings) and (one.settings, one.rewrite) == (other.settings, other.rewrite)


def _likeliest(
    search: OperationSearch,
    suspect: Suspect,
    equals: Sequence[Suspect],
    samples: Sequence[Observation],
) -> list[Suspect]:
    """Those of some suspects, which all pass the samples, that fit them about as well as any."""
    rest = without(search.found, suspect)
    misfit = {s: search.pool.rival(adding(rest, s)).deviance(samples)[0] for s in equals}
    return [each for each in equals if misfit[each] <= min(misfit.values()) + _AS_LIKELY]


def best_first(
    finding: FoundCause,
    searches: Sequence[OperationSearch],
    by_op: Mapping[str, Sequence[Observation]],
) -> FoundCause:
    """The cause with that alternative first which spoils the fewest other operations."""
    pool, found = searches[0].pool, {each.op: each.found for each in searches}

    def spared(suspect: Suspect) -> Iterator[str]:
        for op in sorted(by_op.keys() - {each.op for each in finding.searches}):
            own = pool.rival(found.get(op, ()))
            changed = pool.rival(adding(own.hypothesis, suspect))
            quick = sorted(by_op[op], key=pool.cost)[: _CHECKED_ELSEWHERE[pool.has_slow_models]]
            if any(not changed.agrees(s) and own.agrees(s) for s in quick if not pool.is_slow(s)):
                yield op

    if len(finding.suspects) == 1:
        return finding
    ops = {each: list(spared(each)) for each in finding.suspects}
    return replace(finding, suspects=sorted(ops, key=lambda each: len(ops[each])))


def _standing_in(
    suspect: Suspect, searches: Sequence[OperationSearch], groups: Iterable[Hypothesis]
) -> Iterator[Hypothesis]:
    """The groups that give the same answers in the suspect's place."""
    agreed = {
        each: [
            *explained(each.pool, each.found, suspect, each.focus),  # these rule out most
            *filter(each.pool.rival(each.found).agrees, each.seen),
        ]
        for each in searches
    }
    for group in groups:
        rivals = {e: e.pool.rival(adding(without(e.found, suspect), *group)) for e in searches}
        if all(rivals[each].agrees(seen) for each in searches for seen in agreed[each]):
            yield group
