"""What a diagnosis finds, and the order in which it takes observations."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from oracle._fitting.observation import Observation
from oracle._fitting.suspects import Hypothesis
from oracle._vectors.model import Case


@dataclass(frozen=True)
class Match:
    """A fault or another spec that is proved to give every observed answer."""

    kind: str
    """`fault` or `spec`; a cause may also be a `parameter`, a `pattern` or a `domain`."""
    name: str
    cause: str
    fix: str
    frequency: str | None
    """How often the difference shows in real play, as a sentence, where it can be measured."""


@dataclass(frozen=True)
class Cause(Match):
    """Something that is proved to explain wrong answers, alone or with other causes."""

    explains: int
    ops: tuple[str, ...]
    """The operations in which it is proved."""
    yaml: str | None = None
    """A spec that was loaded from this text and gave every answer."""
    alternatives: tuple[str, ...] = ()
    """The names of causes that would give the same answers in its place."""
    options: tuple[str, ...] = ()
    """The arguments of `check` that excuse the cases which it explains."""
    bound: str | None = None
    """For a cause that rests on a simulator's samples, a sentence on how sure it is."""


@dataclass(frozen=True)
class Hint:
    """A guess, and what keeps it from being a cause."""

    kind: str
    name: str
    guess: str
    doubt: str
    yaml: str | None = None
    options: tuple[str, ...] = ()


@dataclass(frozen=True)
class Diagnosis:
    matches: tuple[Match, ...] = ()
    causes: tuple[Cause, ...] = ()
    hints: tuple[Hint, ...] = ()
    unexplained: tuple[Observation, ...] = ()
    notes: tuple[str, ...] = ()
    rules: Mapping[str, Hypothesis] = field(default_factory=dict)
    """The causes of each operation, in the form in which anyone can run them again."""
    noise: frozenset[Observation] = frozenset()
    """The wrong answers that are only imprecise."""


def perhaps(sentence: str) -> str:
    """The sentence as a guess. A first word that is a name, such as RTP, keeps its capitals."""
    first, _, rest = sentence.partition(" ")
    is_name = first[1:] != first[1:].lower() or first.endswith("'s")
    return f"Perhaps {first if is_name else first.lower()} {rest}"


def count_flags(cases: Iterable[Case]) -> dict[str, int]:
    return dict(Counter(flag for case in cases for flag in case.flags).most_common())


def spread(observations: Iterable[Observation]) -> list[Observation]:
    """The kinds of case in turn, ordinary ones first, so that any few stand for them all."""
    met: Counter[tuple[object, ...]] = Counter()

    def turn(seen: Observation) -> tuple[int, bool]:
        kind = seen.case.op, *seen.case.flags
        met[kind] += 1
        return met[kind], "ordinary" not in seen.case.flags

    return sorted(observations, key=turn)
