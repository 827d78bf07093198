"""Where a witness can be asked to land. A goal is about the first 8 bytes of one digest."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Any, Protocol

from oracle._core.errors import OracleError, quote, suggest
from oracle._rules.source import seeds
from oracle._rules.source.seeds import Round
from oracle._rules.spec import Spec
from oracle._specs.load import load_relative
from oracle._toolkit import toolkit_of

PREFIX_BITS = 64
UNLIKE = "unlike:"
COMMON = Fraction(1, 20_000)
"""`generate` finds a goal by itself if more than this share of nonces hit it."""


class Filter(Protocol):
    """Says where a goal's hits lie, if they are too scattered to list."""

    def might_hit(self, alike: Sequence[Any], first: Any, last: Any) -> Any:
        """For each stretch of prefixes, whether any of these filters of one type might pass it."""


@dataclass(frozen=True)
class Goal:
    name: str
    summary: str
    flag: str
    holds: Callable[[Round, int], bool]
    """The exact test, given the round and its digest's prefix."""
    where: Sequence[range] | Filter | None
    """The prefixes worth testing; None for all of them."""
    share: Callable[[], Fraction]
    """The share of nonces that hit, exact or estimated; 0 where that is unknown."""
    cursor: int = 0
    is_common: bool = False
    """Whether `generate` finds it by itself, in a short scan."""
    identity: Callable[[int], object] = lambda prefix: prefix
    """Two hits with one identity prove the same thing."""
    might_hold: Callable[[int], bool] = lambda _: True
    """A quick test of the prefix alone, which spares making the round."""

    def is_hit(self, spec: Spec, round: Round) -> bool:
        return self.holds(round, prefix_of(spec, round, self.cursor))


def prefix_of(spec: Spec, round: Round, cursor: int) -> int:
    return int.from_bytes(seeds.digest(spec.seeds, round, cursor)[: PREFIX_BITS // 8], "big")


@lru_cache(maxsize=32)
def goals_of(spec: Spec) -> dict[str, Goal]:
    """The goals that some digest can reach under this spec."""
    found = toolkit_of(spec.family).goals(spec)
    return {goal.name: goal for goal in found if goal.where != []}


def goal_named(spec: Spec, name: str) -> Goal:
    if name.startswith(UNLIKE):
        other = load_relative(name.removeprefix(UNLIKE), spec.lineage[0].parent)
        unlike = toolkit_of(spec.family).unlike
        if unlike is None or other.game != spec.game:
            raise OracleError("--against takes two specs of one game whose outcome is a curve")
        return unlike(spec, other, name)
    goals = goals_of(spec)
    if name not in goals:
        raise OracleError(f"{spec.id} has no goal {quote(name)}; {suggest(name, goals)}")
    return goals[name]


def within(name: str, summary: str, flag: str, spans: Iterable[range], cursor: int = 0) -> Goal:
    """A goal that is a set of prefixes. The spans may not overlap."""
    ordered = sorted((span for span in spans if span), key=lambda span: span.start)
    edges = [edge for span in ordered for edge in (span.start, span.stop)]
    share = Fraction(sum(span.stop - span.start for span in ordered), 1 << PREFIX_BITS)

    def is_inside(prefix: int) -> bool:
        return bisect_right(edges, prefix) % 2 == 1

    return Goal(
        name,
        summary,
        flag,
        lambda _, prefix: is_inside(prefix),
        ordered,
        lambda: share,
        cursor,
        is_common=share > COMMON,
        might_hold=is_inside,
    )


def prefixes(words: range, bits: int) -> range:
    return range(words.start << PREFIX_BITS - bits, words.stop << PREFIX_BITS - bits)
