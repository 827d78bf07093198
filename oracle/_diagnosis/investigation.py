"""The stages of a diagnosis. Each gives a fuller result, as time may run out at any of them."""

import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import product

from oracle._core.errors import counted
from oracle._diagnosis.causes import (
    Finding,
    causes,
    findings,
    merge,
    named,
    with_alternatives,
    with_spared,
)
from oracle._diagnosis.evidence import borne_out
from oracle._diagnosis.frequency import in_real_play
from oracle._diagnosis.inquiry import Inquiry, Ways
from oracle._diagnosis.matching import matching
from oracle._diagnosis.observation import Cause, Diagnosis, Match, Observation, count_flags, spread
from oracle._diagnosis.rivals import Lineup, OutOfTime
from oracle._diagnosis.suspects import Suspect
from oracle._operations.operation import operations_of
from oracle._specs.model import Spec

_STAGES = (
    Inquiry.one_by_one,
    Inquiry.patiently,
    Inquiry.by_exchange,
    Inquiry.in_pairs,
    Inquiry.adopted,
)
_SHARE_FOR_SEARCH = 0.65
"""The rest of the time checks and measures what the search has found."""
_MOST_MEASURED = 5
_UNRIVALLED = "There was no time to look for other causes that would give the same answers."
_CUT_SHORT = "The search for causes ran out of time. A run of fewer operations may name more."


def investigate(
    spec: Spec, observations: Sequence[Observation], bare: Diagnosis, deadline: float
) -> Iterator[Diagnosis]:
    started = time.monotonic()
    lineup = Lineup(spec, started + (deadline - started) * _SHARE_FOR_SEARCH)
    by_op: dict[str, list[Observation]] = {}
    for seen in spread(observations):
        by_op.setdefault(seen.case.op, []).append(seen)
    failed = [op for op in operations_of(spec) if not all(s.passed for s in by_op.get(op, ()))]
    # The parts of a round come before the whole, whose causes they give away one at a time.
    failed.sort(key=lambda op: operations_of(spec)[op].usual is not None or "sample" in op)
    inquiries = [Inquiry(lineup, by_op[op]) for op in failed]
    is_finished = _search(inquiries, _STAGES)
    if not is_finished:  # operations that never had their turn may still share what was found
        lineup.deadline = (lineup.deadline + deadline) / 2
        _search(inquiries, [Inquiry.adopted])
    lineup.deadline = deadline
    bare = replace(bare, notes=() if is_finished else (_CUT_SHORT,))
    with suppress(OutOfTime):
        merge(inquiries)
        found = findings(inquiries)
        yield _concluded(lineup, inquiries, found, replace(bare, notes=(*bare.notes, _UNRIVALLED)))
        found = list(map(with_alternatives, found))
        yield _concluded(lineup, inquiries, found, bare)
        found = [with_spared(each, inquiries, by_op) for each in found]
        yield (result := _concluded(lineup, inquiries, found, bare))
        for _ in _check_postponed(inquiries):
            yield (result := _concluded(lineup, inquiries, found, bare))
        yield from _completed(lineup, observations, found, result)


def _search(inquiries: Sequence[Inquiry], stages: Sequence[Ways]) -> bool:
    """Whether it came to its end in time."""
    try:
        for stage, inquiry in product(stages, inquiries):
            inquiry.known = named([each for each in inquiries if each is not inquiry])
            inquiry.search(Inquiry.adopted)
            if not inquiry.is_settled:
                inquiry.search(stage)
    except OutOfTime:
        return False
    return True


def _check_postponed(inquiries: Sequence[Inquiry]) -> Iterator[None]:
    """Holds what was found against the answers that are slow to predict, an operation at a time."""
    for inquiry in inquiries:
        if inquiry.postponed:
            seen = inquiry.seen + inquiry.postponed
            inquiry.found = borne_out(inquiry.lineup, inquiry.found, seen)
            inquiry.seen, inquiry.postponed = seen, []
            yield None


def _concluded(
    lineup: Lineup, inquiries: Sequence[Inquiry], found: Sequence[Finding], bare: Diagnosis
) -> Diagnosis:
    left = [seen for each in inquiries for seen in each.missed(each.found, each.seen)]
    postponed = [seen for each in inquiries for seen in each.postponed]
    unexplained = [seen for seen in left + postponed if not seen.passed]
    notes = bare.notes
    if postponed:
        count = counted(len(postponed), "answer")
        notes += (f"There was no time to hold these causes against {count} to long cases.",)
    return replace(
        bare,
        causes=tuple(cause for _, cause in causes(lineup, found)),
        unexplained=len(unexplained),
        unexplained_flags=count_flags(unexplained),
        notes=notes,
    )


def _completed(
    lineup: Lineup, observations: Sequence[Observation], found: Sequence[Finding], so_far: Diagnosis
) -> Iterator[Diagnosis]:
    """Adds the whole matches, and then how often each cause shows."""
    wrong = [seen for seen in observations if not seen.passed]
    listed = {finding.suspects[0]: cause for finding, cause in causes(lineup, found)}
    explains = {finding.suspects[0]: finding.explains for finding in found}
    whole: list[Suspect] = []

    def result() -> Diagnosis:
        matches = (Match(s.kind, s.name, s.cause, s.fix, listed[s].frequency) for s in whole)
        return replace(so_far, matches=tuple(matches), causes=tuple(listed.values()))

    for suspect in matching(lineup, observations):
        rivals = tuple(each.name for each in listed)
        alone = Cause(suspect.kind, suspect.name, suspect.cause, suspect.fix, None, len(wrong))
        listed.setdefault(suspect, replace(alone, alternatives=rivals))
        whole.append(suspect)
        so_far = replace(so_far, unexplained=0, unexplained_flags={})
        yield result()
    for suspect in list(listed)[:_MOST_MEASURED]:
        frequency = in_real_play(lineup, suspect, explains.get(suspect, wrong))
        listed[suspect] = replace(listed[suspect], frequency=frequency)
        yield result()
