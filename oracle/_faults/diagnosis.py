"""Why a run failed, as far as the observed answers prove it."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from oracle._specs.model import Spec
from oracle._vectors.model import TIERS, Case


@dataclass(frozen=True)
class Observation:
    """A case that the implementation answered, with an output or by rejecting it."""

    case: Case
    passed: bool
    rejected: bool
    output: Any


@dataclass(frozen=True)
class Match:
    """A fault or another spec that every observed answer agrees with."""

    kind: str
    """`fault` or `spec`."""
    name: str
    cause: str
    fix: str
    frequency: str | None
    """How often the difference shows in real play, as a sentence, where it can be measured."""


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
    return Diagnosis(simplest, None, ())
