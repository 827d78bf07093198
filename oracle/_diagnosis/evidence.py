"""Whether the answers bear a cause out."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache

from oracle._diagnosis.observation import spread
from oracle._diagnosis.rival_code import RivalCodePool
from oracle._fitting.observation import Observation
from oracle._fitting.suspects import Hypothesis, Suspect, without

_LEAST_SHARE_FORESEEN = 3 / 4
"""The share of the answers that a cause changes which it must give. The rest have more causes."""
_EXPLAINED_FOR_EACH_MASKED = 20
_COINCIDENCE = 1e-5
"""Some hundreds of suspects are tried, so one that fits by luck must be rarer than that."""


def matching(pool: RivalCodePool, observations: Sequence[Observation]) -> Iterator[Suspect]:
    """The faults and other specs that each agree with every answer."""
    # Quick failures first: they rule out most rivals at once.
    seen = sorted(
        spread(observations),
        key=lambda each: (pool.is_slow(each), each.passed, pool.cost(each)),
    )
    for suspect in (*pool.specs, *pool.faults(pool.spec)):
        if all(map(pool.rival((suspect,)).agrees, seen)):
            yield suspect


def explained(
    pool: RivalCodePool, hypothesis: Hypothesis, suspect: Suspect, seen: Sequence[Observation]
) -> list[Observation]:
    """The wrong answers that the hypothesis gives, and would not give without the suspect."""
    whole, rest = pool.rival(hypothesis), pool.rival(without(hypothesis, suspect))
    return [
        each for each in seen if not each.passed and whole.agrees(each) and not rest.agrees(each)
    ]


def borne_out(
    pool: RivalCodePool, hypothesis: Hypothesis, seen: Sequence[Observation]
) -> Hypothesis:
    """The hypothesis, less each suspect that these answers contradict or could fit by luck."""
    while missed := [each for each in seen if not pool.rival(hypothesis).agrees(each)]:
        support = {each: explained(pool, hypothesis, each, seen) for each in hypothesis}
        doubtful = [
            suspect
            for suspect, cases in support.items()
            if _is_contradicted(pool, hypothesis, suspect, len(cases), missed)
            or _luck(cases, missed, seen) > _COINCIDENCE
        ]
        if not doubtful:
            break
        hypothesis = without(hypothesis, min(doubtful, key=lambda each: len(support[each])))
    return hypothesis


def _is_contradicted(
    pool: RivalCodePool,
    hypothesis: Hypothesis,
    suspect: Suspect,
    explains: int,
    missed: Sequence[Observation],
) -> bool:
    whole, rest = pool.rival(hypothesis), pool.rival(without(hypothesis, suspect))
    changed = [each for each in missed if rest.agrees(each) or whole.differs(rest, each)]
    right = sum(each.passed for each in changed)
    # An unknown cause can turn a wrong answer into the right one, but far more often it does not.
    is_masked = 2 * right < len(changed) and right * _EXPLAINED_FOR_EACH_MASKED <= explains
    is_foreseen = explains >= _LEAST_SHARE_FORESEEN * (explains + len(changed))
    return not is_foreseen or (right > 0 and not is_masked)


def _luck(
    cases: Sequence[Observation], missed: Sequence[Observation], seen: Sequence[Observation]
) -> float:
    """The chance that whatever spoils the missed answers gave these ones too."""
    in_all, in_missed, in_cases = (Counter(map(_spelling, s)) for s in (seen, missed, cases))

    def chance(text: str) -> float:
        rightly = in_all[text] - in_missed[text] - in_cases[text]
        by_guessing = len(missed) * 0.1 ** min(len(text), 20)
        return max(in_missed[text], by_guessing) / (len(seen) - len(cases) - rightly)

    return math.prod(map(chance, map(_spelling, cases)))


@lru_cache(maxsize=10_000)
def _spelling(seen: Observation) -> str:
    return "rejected" if seen.rejected else str(seen.output)
