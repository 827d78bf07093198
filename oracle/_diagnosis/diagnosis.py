"""Why a run failed, as far as the observed answers prove it."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

from oracle._diagnosis.observation import Match, Observation
from oracle._specs.model import Spec
from oracle._vectors.model import TIERS, Case, is_statistical


@dataclass(frozen=True)
class Diagnosis:
    simplest: Case
    """The failing case with the simplest input."""
    frequency: str | None
    """What the run itself shows about how often the difference appears."""
    matches: tuple[Match, ...]


def diagnose(spec: Spec | None, observations: Sequence[Observation]) -> Diagnosis | None:
    """None where no answer was wrong."""
    failed = [seen.case for seen in observations if not seen.passed]
    if not failed:
        return None
    simplest = min(failed, key=lambda case: (TIERS.index(case.tier), len(json.dumps(case.input))))
    matches: tuple[Match, ...] = ()
    # A sample agrees or not only by degree, so it can neither prove a match nor be ignored.
    if spec is not None and not any(map(is_statistical, failed)):
        from oracle._diagnosis.matching import (
            find_matches,  # a passing run never needs the catalogue
        )

        matches = tuple(find_matches(spec, observations))
    return Diagnosis(simplest, _observed_frequency(observations), matches)


def _observed_frequency(observations: Sequence[Observation]) -> str | None:
    """Of the ordinary cases of the operations that failed."""
    ops = {seen.case.op for seen in observations if not seen.passed}
    ordinary = [s for s in observations if s.case.op in ops and "ordinary" in s.case.flags]
    wrong = sum(not seen.passed for seen in ordinary)
    if not ordinary:
        return None
    if wrong:
        return f"{wrong:,} of {len(ordinary):,} ordinary cases failed, so real play would show it."
    return f"None of {len(ordinary):,} ordinary cases failed: it takes rare or unusual input."
