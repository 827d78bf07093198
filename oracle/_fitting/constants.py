"""Reading a spec's constants off wrong answers: what each family's `parameters` is built from.

A guess costs only time, as the search holds each one against the answers.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Context
from fractions import Fraction
from functools import cache, reduce
from typing import Any, Generic, TypeVar, cast

from oracle._core.data import data_path
from oracle._core.document import Entry, read_document
from oracle._core.errors import InvalidInput
from oracle._core.numbers import input_text, places_of, read_number
from oracle._fitting.observation import Observation, number
from oracle._fitting.rivals import Rival, RivalPool
from oracle._fitting.suspects import (
    PARAMETER_WEIGHT,
    Hypothesis,
    Input,
    Path,
    Settings,
    Suspect,
    adding,
)
from oracle._rules.spec import Spec

FIX = "Use the spec's value, or check against the YAML shown if yours is meant."
_SECANT_STEPS = 5
_MOST_DIGITS = 5
_WORKING_DIGITS = 9
_MOST_FREE_DIGITS = 300

Maker = Callable[[Fraction], Suspect]
S_co = TypeVar("S_co", bound=Spec, covariant=True)


@dataclass(frozen=True)
class Clues(Generic[S_co]):
    """Answers to one operation, and a hypothesis that does not explain them all."""

    pool: RivalPool[Rival]
    hypothesis: Hypothesis
    seen: Sequence[Observation]
    missed: Sequence[Observation]

    @property
    def rival(self) -> Rival:
        return self.pool.rival(self.hypothesis)

    @property
    def spec(self) -> S_co:
        """The spec with the constants that have been found so far."""
        return cast(S_co, self.rival.spec or self.rival.base)  # a rival keeps to the family

    @property
    def op(self) -> str:
        """The operation's name, without the game's."""
        return self.seen[0].case.op.rpartition(".")[2]

    @property
    def is_seeded(self) -> bool:
        return self.pool.is_seeded(self.seen[0].case.op)

    def parameter(
        self,
        settings: Settings,
        rewrite: Callable[[str, Input], Input] | None = None,
        *,
        key: Path = (),
        found: str = "",
        stated: str = "",
    ) -> Suspect:
        """The suspect that makes these settings. By default it is worded from the first one."""
        base, (path, value) = self.rival.base, next(iter(settings.items()))
        name, found = dotted(key or path), found or str(value or "none")
        name, label = ("rtp", "RTP") if name.endswith("rtp") else (name, name)
        stated = stated or entry_at(base, path).plain()
        cause = f"They have {label} {found}, where {base.id} "
        cause += f"has {stated}." if stated else "does not set it."
        return Suspect(
            "parameter",
            name,
            cause,
            FIX,
            PARAMETER_WEIGHT,
            found,
            settings=settings,
            rewrite=rewrite,
            freedom=freedom_of(settings),
        )

    def share(self, path: Path) -> Maker:
        return lambda value: self.parameter({path: percent(value)})


@cache
def known_values() -> Entry:
    return read_document(data_path("spec", "fitting.yaml"))


def freedom_of(settings: Settings) -> float:
    """The number of settings that have as many significant digits as these."""
    texts = (value for value in settings.values() if isinstance(value, str))
    numeric = (text for text in texts if re.fullmatch(r"[0-9./%]+", text))
    digits = sum(len(re.sub(r"[./%]", "", text).strip("0")) for text in numeric)
    return 10.0 ** min(digits, _MOST_FREE_DIGITS)


def percent(share: Fraction) -> str:
    return str(share) if places_of(share) is None else f"{input_text(share * 100)}%"


def to_digits(value: Fraction, digits: int) -> Fraction:
    return Fraction(Context(prec=digits).divide(value.numerator, value.denominator))


def dotted(path: Path) -> str:
    """A key as reports spell it. A position in a list is counted from 1."""
    return ".".join(str(key + 1) if isinstance(key, int) else key for key in path)


def entry_at(spec: Spec, path: Path) -> Entry:
    return reduce(
        lambda e, key: list(e)[key] if isinstance(key, int) else e[key], path, spec.document
    )


def leaves(entry: Entry, path: Path) -> Iterator[tuple[Path, str]]:
    if isinstance(entry.value, str):
        yield path, entry.value
    children: dict[Any, Entry] = entry.mapping() or dict(enumerate(entry))
    for key, child in children.items():
        yield from leaves(child, (*path, key))


def value_at(spec: Spec, path: Path) -> Fraction | None:
    try:
        return read_number(entry_at(spec, path).plain(), "a constant")
    except InvalidInput:
        return None


def choices(clues: Clues[Spec], path: Path, values: Iterable[str | None]) -> Iterator[Suspect]:
    stated = entry_at(clues.spec, path).plain()
    return (clues.parameter({path: value}) for value in dict.fromkeys(values) if value != stated)


def borrowed(clues: Clues[Spec], *paths: Path) -> Iterator[Suspect]:
    """The values that the game's other specs give these keys."""
    others = [each.spec for each in clues.pool.specs if each.spec]
    for path in paths:
        values = (entry_at(other, path).value for other in others)
        yield from choices(clues, path, (v for v in values if not isinstance(v, list | dict)))


def solved(
    clues: Clues[Spec], make: Maker, start: Fraction, *, whole: bool = False
) -> Iterator[Suspect]:
    """Round values of a constant, near those that would give a few of the wrong answers."""
    roots = (_root(clues, make, start, seen, whole) for seen in _informative(clues))
    values: dict[Fraction, None] = {}
    for root in filter(None, roots):
        values |= dict.fromkeys([root] if whole else _round_values(root))
    if clues.op == "payout":
        usual = known_values()["usual"][make(start).name]
        values |= dict.fromkeys(each.read(read_number) for each in usual)
    return (make(value) for value in values if value != start and value > 0)


def _informative(clues: Clues[Spec]) -> list[Observation]:
    """Two answers to solve from: a large one has the most digits, a middling one no cap."""
    sized = {
        given: seen
        for seen in clues.missed
        if (given := number(seen.output)) and number(clues.rival.predict(seen))
    }
    ordered = [sized[size] for size in sorted(sized)]
    middle, high = len(ordered) // 2, len(ordered) * 7 // 8
    return list(dict.fromkeys(ordered[middle : middle + 1] + ordered[high : high + 1]))


def _root(
    clues: Clues[Spec], make: Maker, start: Fraction, seen: Observation, whole: bool
) -> Fraction | None:
    """The constant that gives this answer, by the secant method; None if it has no effect."""
    goal, first = number(seen.output), number(clues.rival.predict(seen))
    if not goal or not first:
        return None
    before, before_gap = start, first - goal
    value = start - 1 if whole else to_digits(start * Fraction(9, 10), _MOST_DIGITS)
    for _ in range(_SECANT_STEPS):
        rival = clues.pool.rival(adding(clues.hypothesis, make(value)))
        if (predicted := number(rival.predict(seen))) is None:
            return None if before == start else value
        if (gap := predicted - goal) == before_gap or abs(gap) <= abs(goal) / 10**7:
            return None if gap == first - goal else value
        exact = value - gap * (value - before) / (gap - before_gap)
        before, before_gap = value, gap
        value = Fraction(round(exact)) if whole else to_digits(exact, _WORKING_DIGITS)
        if not start / 200 < value < start * 200:
            return None
    return value


def _round_values(root: Fraction) -> Iterator[Fraction]:
    shorter = (to_digits(root, digits) for digits in range(1, _MOST_DIGITS + 1))
    yield from (value for value in shorter if abs(value - root) <= root / 200)
    if abs((ratio := root.limit_denominator(100)) - root) < root / 10**6:
        yield ratio
