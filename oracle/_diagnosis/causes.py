"""From the hypothesis found for each operation to the causes that a report names."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from oracle._diagnosis.evidence import explained
from oracle._diagnosis.inquiry import Inquiry
from oracle._diagnosis.observation import Cause, Observation
from oracle._diagnosis.rivals import Lineup
from oracle._diagnosis.suspects import KINDS, Suspect, adding, changes, settings_of, without
from oracle._specs.variant import variant_yaml

_CHECKED_ELSEWHERE = 40
"""Of an operation that does not show a cause, this many answers are asked whether it should."""


@dataclass(frozen=True)
class Finding:
    suspects: Sequence[Suspect]
    """The one that is named, then those that would give the same answers."""
    placeholder: Suspect
    """The one of them that the hypotheses hold."""
    inquiries: Sequence[Inquiry]
    spared: Sequence[str]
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


def findings(
    lineup: Lineup, inquiries: Sequence[Inquiry], by_op: dict[str, list[Observation]]
) -> Iterator[Finding]:
    _merge(inquiries)
    found = {each.op: each.found for each in inquiries}

    def spared(suspect: Suspect, shown_in: Sequence[Inquiry]) -> Iterator[str]:
        for op in sorted(by_op.keys() - {each.op for each in shown_in}):
            own = lineup.rival(found.get(op, ()))
            changed = lineup.rival(adding(own.hypothesis, suspect))
            quick = [each for each in by_op[op] if not lineup.is_slow(each)][:_CHECKED_ELSEWHERE]
            if any(not changed.agrees(each) and own.agrees(each) for each in quick):
                yield op

    for suspect in named(inquiries):
        shown_in = [each for each in inquiries if suspect in each.found]
        if suspect.fits:
            yield Finding([suspect], suspect, shown_in, [])
            continue
        others = shown_in[0].suspects(without(shown_in[0].found, suspect))
        equals = {s: list(spared(s, shown_in)) for s in _equals(suspect, shown_in, others)}
        ranked = sorted(equals, key=lambda each: (len(equals[each]), KINDS.index(each.kind)))
        yield Finding(ranked, suspect, shown_in, equals[ranked[0]])


def _merge(inquiries: Sequence[Inquiry]) -> None:
    """Drops each cause whose answers another cause, which is named anyway, gives as well."""
    for suspect in named(inquiries):
        shown_in = [each for each in inquiries if suspect in each.found]
        others = [each for each in named(inquiries) if not each.fits]
        for other in _equals(suspect, shown_in, others)[1:2]:
            for each in shown_in:
                each.found = adding(without(each.found, suspect), other)


def _equals(
    suspect: Suspect, inquiries: Sequence[Inquiry], others: Sequence[Suspect]
) -> list[Suspect]:
    """The suspect, and each of the others that gives the same answers in its place."""
    equals = [each for each in others if each != suspect]
    for inquiry in inquiries:
        lineup, found = inquiry.lineup, inquiry.found
        telling = explained(lineup, found, suspect, inquiry.seen)
        agreed = [*telling, *filter(lineup.rival(found).agrees, inquiry.seen)]
        in_its_place = ((each, adding(without(found, suspect), each)) for each in equals)
        equals = [each for each, h in in_its_place if all(map(lineup.rival(h).agrees, agreed))]
    return [suspect, *equals]


def causes(lineup: Lineup, found: Sequence[Finding]) -> Iterator[tuple[Finding, Cause]]:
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
        yield finding, Cause(first.kind, first.name, text, first.fix, None, count, written, names)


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
