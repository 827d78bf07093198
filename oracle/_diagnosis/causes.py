"""From the hypothesis found for each operation to the causes that a report names."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, islice

from oracle._diagnosis.evidence import explained
from oracle._diagnosis.observation import Cause
from oracle._diagnosis.operation_search import OperationSearch
from oracle._diagnosis.rival_code import RivalCodePool
from oracle._fitting.observation import Observation
from oracle._fitting.suspects import (
    KINDS,
    Hypothesis,
    Suspect,
    adding,
    changes,
    settings_of,
    without,
)
from oracle._specs.variant import variant_yaml

_CHECKED_ELSEWHERE = {False: 40, True: 4}
"""How many cases are checked of an operation that shows no cause, by whether models are slow."""


@dataclass(frozen=True)
class FoundCause:
    """A suspect that the searches of some operations ended with."""

    suspects: Sequence[Suspect]
    """The suspect that is named, then those that would give the same answers."""
    placeholder: Suspect
    """The one of those suspects that the hypotheses hold."""
    searches: Sequence[OperationSearch]
    spared: Sequence[str] = ()
    """Operations that it would change too, but whose answers do not have it."""

    @property
    def explains(self) -> list[Observation]:
        return [
            seen
            for each in self.searches
            if self.placeholder in each.found
            for seen in explained(each.pool, each.found, self.placeholder, each.seen)
        ]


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


def found_causes(searches: Sequence[OperationSearch]) -> list[FoundCause]:
    return [
        FoundCause([suspect], suspect, [each for each in searches if suspect in each.found])
        for suspect in named(searches)
    ]


def with_alternatives(finding: FoundCause) -> FoundCause:
    suspect, first = finding.placeholder, finding.searches[0]
    if suspect.fits:
        return finding
    others = [(each,) for each in first.suspects(without(first.found, suspect)) if each != suspect]
    equals = [suspect, *(each for (each,) in _standing_in(suspect, finding.searches, others))]
    return replace(finding, suspects=sorted(equals, key=lambda each: KINDS.index(each.kind)))


def with_spared(
    finding: FoundCause,
    searches: Sequence[OperationSearch],
    by_op: Mapping[str, Sequence[Observation]],
) -> FoundCause:
    """The cause with its spared operations. The alternative that spares fewest comes first."""
    pool, found = searches[0].pool, {each.op: each.found for each in searches}

    def spared(suspect: Suspect) -> Iterator[str]:
        for op in sorted(by_op.keys() - {each.op for each in finding.searches}):
            own = pool.rival(found.get(op, ()))
            changed = pool.rival(adding(own.hypothesis, suspect))
            quick = sorted(by_op[op], key=pool.cost)[: _CHECKED_ELSEWHERE[pool.has_slow_models]]
            if any(not changed.agrees(s) and own.agrees(s) for s in quick if not pool.is_slow(s)):
                yield op

    if finding.placeholder.fits:
        return finding
    ops = {each: list(spared(each)) for each in finding.suspects}
    ranked = sorted(ops, key=lambda each: len(ops[each]))
    return replace(finding, suspects=ranked, spared=ops[ranked[0]])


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


def worded(pool: RivalCodePool, found: Sequence[FoundCause]) -> Iterator[tuple[Suspect, Cause]]:
    """The causes as a report gives them. Those that explain most come first."""
    counts = [(finding, len(finding.explains)) for finding in found]
    standing = [(finding, count) for finding, count in counts if count]
    yaml = _yaml(pool, [finding for finding, _ in standing])
    for finding, count in sorted(standing, key=lambda pair: -pair[1]):
        first, *others = finding.suspects
        text, constant = first.cause, _constant(finding)
        if finding.spared:
            ops = ", ".join(each.op for each in finding.searches)
            text += f" This holds for {ops}, but not for {', '.join(finding.spared)}."
        names = tuple(dict.fromkeys(_label(each, first) for each in others))
        written = yaml if constant else None
        yield first, Cause(first.kind, first.name, text, first.fix, None, count, written, names)


def _label(alternative: Suspect, first: Suspect) -> str:
    """An alternative's name, with its value where the name alone is that of the first."""
    return (
        f"{first.name} {alternative.value}" if alternative.name == first.name else alternative.name
    )


def _constant(finding: FoundCause) -> Suspect | None:
    if finding.suspects[0].spec:
        return None
    return next((each for each in finding.suspects if each.settings), None)


def _yaml(pool: RivalCodePool, found: Sequence[FoundCause]) -> str | None:
    base = next((spec for each in found if (spec := each.suspects[0].spec)), pool.spec)
    constants = adding((), *filter(None, map(_constant, reversed(found))))
    if not constants or pool.variant(base, constants) is None:
        return None
    return variant_yaml(base, changes(base, settings_of(constants)))
