"""What a diagnosis finds, and the order in which it takes observations."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from oracle._fitting.observation import Observation
from oracle._vectors.model import Case


@dataclass(frozen=True)
class Match:
    """A fault or another spec that every observed answer agrees with."""

    kind: str
    """`fault` or `spec`; a cause may also be a `parameter` or a `pattern`."""
    name: str
    cause: str
    fix: str
    frequency: str | None
    """How often the difference shows in real play, as a sentence, where it can be measured."""


@dataclass(frozen=True)
class Cause(Match):
    """Something that explains wrong answers, alone or with other causes."""

    explains: int
    yaml: str | None = None
    """A spec that has all the constants found."""
    alternatives: tuple[str, ...] = ()
    """The names of causes that would give the same answers in its place."""


@dataclass(frozen=True)
class Diagnosis:
    simplest: Case
    """The failing case with the simplest input."""
    frequency: str | None
    """What the run itself shows about how often the difference appears."""
    matches: tuple[Match, ...] = ()
    causes: tuple[Cause, ...] = ()
    unexplained: int = 0
    unexplained_flags: Mapping[str, int] = field(default_factory=dict)
    notes: tuple[str, ...] = ()


def count_flags(observations: Iterable[Observation]) -> dict[str, int]:
    return dict(Counter(flag for seen in observations for flag in seen.case.flags).most_common())


def spread(observations: Iterable[Observation]) -> list[Observation]:
    """The kinds of case in turn, ordinary ones first, so that any few stand for them all."""
    met: Counter[tuple[object, ...]] = Counter()

    def turn(seen: Observation) -> tuple[int, bool]:
        kind = seen.case.op, *seen.case.flags
        met[kind] += 1
        return met[kind], "ordinary" not in seen.case.flags

    return sorted(observations, key=turn)
