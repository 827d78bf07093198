"""What the answers to one operation say for and against one suspect of a hypothesis."""

from collections.abc import Sequence
from dataclasses import dataclass

from oracle._diagnosis.luck import is_beyond_luck, luck_of_hits
from oracle._diagnosis.rival_code import RivalCodePool
from oracle._fitting.observation import Observation
from oracle._fitting.suspects import Hypothesis, Suspect, without
from oracle._vectors.model import is_statistical

_LEAST_SHARE_FORESEEN = 3 / 4
"""The share of the answers that a suspect changes which it must give for the search to keep it."""
_EXPLAINED_FOR_EACH_MASKED = 20
_LUCK_WORTH_A_LOOK = 1e-5
_LUCK_OF_A_CLEAN_FIT = 1e-3
_STEPS_FOR_AN_ANSWER = 8


@dataclass(frozen=True)
class Evidence:
    hits: Sequence[Observation]
    """The wrong answers that the hypothesis gives, and would not give without the suspect."""
    misses: Sequence[Observation]
    """The answers that the suspect changes, and that the hypothesis does not give."""
    luck: float
    """The logarithm of the chance of such hits by luck. A simulator's samples count for nothing."""

    @property
    def spoilt(self) -> list[Observation]:
        return [each for each in self.misses if each.passed]


def explained(
    pool: RivalCodePool, hypothesis: Hypothesis, suspect: Suspect, seen: Sequence[Observation]
) -> list[Observation]:
    """The wrong answers that the hypothesis gives, and would not give without the suspect."""
    whole, rest = pool.rival(hypothesis), pool.rival(without(hypothesis, suspect))
    return [
        each for each in seen if not each.passed and whole.agrees(each) and not rest.agrees(each)
    ]


def evidence_for(
    pool: RivalCodePool, hypothesis: Hypothesis, suspect: Suspect, seen: Sequence[Observation]
) -> Evidence:
    whole, rest = pool.rival(hypothesis), pool.rival(without(hypothesis, suspect))
    missed = [each for each in seen if not whole.agrees(each)]
    misses = [each for each in missed if rest.agrees(each) or whole.differs(rest, each)]
    hits = explained(pool, hypothesis, suspect, seen)
    pool.spend(_STEPS_FOR_AN_ANSWER * (len(seen) + 4 * len(hits)))
    exact = [each for each in hits if not is_statistical(each.case)]
    wrong = [*hits, *missed]
    luck = luck_of_hits(exact, len(exact) + len(misses), wrong, seen, rest.predict) if exact else 0
    return Evidence(hits, misses, luck)


def borne_out(
    pool: RivalCodePool, hypothesis: Hypothesis, seen: Sequence[Observation]
) -> Hypothesis:
    """The hypothesis, less each suspect that is not worth building on. This proves nothing."""
    while not all(map(pool.rival(hypothesis).agrees, seen)):
        support = {each: evidence_for(pool, hypothesis, each, seen) for each in hypothesis}
        doubtful = [each for each in hypothesis if not _is_promising(support[each])]
        if not doubtful:
            break
        hypothesis = without(hypothesis, min(doubtful, key=lambda each: len(support[each].hits)))
    return hypothesis


def _is_promising(evidence: Evidence) -> bool:
    hits, misses, spoilt = len(evidence.hits), len(evidence.misses), len(evidence.spoilt)
    # An unknown cause can turn a wrong answer into the right one, but far more often it does not.
    is_masked = 2 * spoilt < misses and spoilt * _EXPLAINED_FOR_EACH_MASKED <= hits
    if not hits or hits < _LEAST_SHARE_FORESEEN * (hits + misses) or (spoilt and not is_masked):
        return False
    return is_beyond_luck(evidence.luck, 1, _LUCK_WORTH_A_LOOK if misses else _LUCK_OF_A_CLEAN_FIT)
