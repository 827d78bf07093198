"""From the hypothesis found for each operation to the causes that a report names."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, islice

from oracle._diagnosis.evidence import explained
from oracle._diagnosis.inquiry import Inquiry
from oracle._diagnosis.observation import Cause, Observation
from oracle._diagnosis.rivals import Lineup
from oracle._diagnosis.suspects import (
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
"""Of each operation that does not show a cause, by whether the game's models are slow."""


@dataclass(frozen=True)
class Finding:
    suspects: Sequence[Suspect]
    """The one that is named, then those that would give the same answers."""
    placeholder: Suspect
    """The one of them that the hypotheses hold."""
    inquiries: Sequence[Inquiry]
    spared: Sequence[str] = ()
    """Operations that it would change too, but whose answers do not have it."""

    @property
    def explains(self) -> list[Observation]:
        return [
            seen
            for each in self.inquiries
            if self.placeholder in each.found
            for seen in explained(each.lineup, each.found, self.placeholder, each.seen)
        ]


def named(inquiries: Sequence[Inquiry]) -> list[Suspect]:
    return list(dict.fromkeys(suspect for each in inquiries for suspect in each.found))


def merge(inquiries: Sequence[Inquiry]) -> None:
    """Drops each cause whose answers are also given by one or two that are named anyway."""
    for suspect in sorted(named(inquiries), key=lambda each: -each.weight):
        shown_in = [each for each in inquiries if suspect in each.found]
        others = [each for each in named(inquiries) if each != suspect and not each.fits]
        groups = [*combinations(others, 1), *combinations(others, 2)]
        for group in islice(_standing_in(suspect, shown_in, groups), 1):
            for each in shown_in:
                each.found = adding(without(each.found, suspect), *group)


def findings(inquiries: Sequence[Inquiry]) -> list[Finding]:
    return [
        Finding([suspect], suspect, [each for each in inquiries if suspect in each.found])
        for suspect in named(inquiries)
    ]


def with_alternatives(finding: Finding) -> Finding:
    suspect, first = finding.placeholder, finding.inquiries[0]
    if suspect.fits:
        return finding
    others = [(each,) for each in first.suspects(without(first.found, suspect)) if each != suspect]
    equals = [suspect, *(each for (each,) in _standing_in(suspect, finding.inquiries, others))]
    return replace(finding, suspects=sorted(equals, key=lambda each: KINDS.index(each.kind)))


def with_spared(
    finding: Finding, inquiries: Sequence[Inquiry], by_op: Mapping[str, Sequence[Observation]]
) -> Finding:
    """The alternative that the other operations speak least against comes first."""
    lineup, found = inquiries[0].lineup, {each.op: each.found for each in inquiries}

    def spared(suspect: Suspect) -> Iterator[str]:
        for op in sorted(by_op.keys() - {each.op for each in finding.inquiries}):
            own = lineup.rival(found.get(op, ()))
            changed = lineup.rival(adding(own.hypothesis, suspect))
            quick = sorted(by_op[op], key=lineup.cost)[: _CHECKED_ELSEWHERE[lineup.has_slow_models]]
            if any(not changed.agrees(s) and own.agrees(s) for s in quick if not lineup.is_slow(s)):
                yield op

    if finding.placeholder.fits:
        return finding
    ops = {each: list(spared(each)) for each in finding.suspects}
    ranked = sorted(ops, key=lambda each: len(ops[each]))
    return replace(finding, suspects=ranked, spared=ops[ranked[0]])


def _standing_in(
    suspect: Suspect, inquiries: Sequence[Inquiry], groups: Iterable[Hypothesis]
) -> Iterator[Hypothesis]:
    """The groups that give the same answers in the suspect's place."""
    agreed = {
        each: [
            *explained(each.lineup, each.found, suspect, each.focus),  # these rule out most
            *filter(each.lineup.rival(each.found).agrees, each.seen),
        ]
        for each in inquiries
    }
    for group in groups:
        rivals = {e: e.lineup.rival(adding(without(e.found, suspect), *group)) for e in inquiries}
        if all(rivals[each].agrees(seen) for each in inquiries for seen in agreed[each]):
            yield group


def worded(lineup: Lineup, found: Sequence[Finding]) -> Iterator[tuple[Suspect, Cause]]:
    """Those that explain most come first."""
    counts = [(finding, len(finding.explains)) for finding in found]
    standing = [(finding, count) for finding, count in counts if count]
    yaml = _yaml(lineup, [finding for finding, _ in standing])
    for finding, count in sorted(standing, key=lambda pair: -pair[1]):
        first, *others = finding.suspects
        text, constant = first.cause, _constant(finding)
        if finding.spared:
            ops = ", ".join(each.op for each in finding.inquiries)
            text += f" This holds for {ops}, but not for {', '.join(finding.spared)}."
        names = tuple(dict.fromkeys(_label(each, first) for each in others))
        written = yaml if constant else None
        yield first, Cause(first.kind, first.name, text, first.fix, None, count, written, names)


def _label(alternative: Suspect, first: Suspect) -> str:
    """A parameter's name alone would not say which value is meant."""
    return (
        f"{first.name} {alternative.value}" if alternative.name == first.name else alternative.name
    )


def _constant(finding: Finding) -> Suspect | None:
    if finding.suspects[0].spec:
        return None
    return next((each for each in finding.suspects if each.settings), None)


def _yaml(lineup: Lineup, found: Sequence[Finding]) -> str | None:
    base = next((spec for each in found if (spec := each.suspects[0].spec)), lineup.spec)
    constants = adding((), *filter(None, map(_constant, reversed(found))))
    if not constants or lineup.variant(base, constants) is None:
        return None
    return variant_yaml(base, changes(base, settings_of(constants)))
