"""The candidates on both sides of each edge between labels, and the words that pick them."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

from oracle._rules.choices import combinations
from oracle._rules.draws.counting import Uncountable, listed_below, values_below
from oracle._rules.draws.measures import Measure
from oracle._rules.draws.outcomes import Outcomes
from oracle._rules.draws.picker import REMAINDER, Picker
from oracle._rules.draws.spec import DrawSpec
from oracle._rules.draws.urn import Urn
from oracle._rules.fields import Values

_MOST_UNLABELLED = 500
"""Up to so many, each plain number counts as a label. More are a scale, which goals cover."""


@dataclass(frozen=True, eq=False)
class EdgeCandidate:
    """The first or the last of a run of candidates that share a label."""

    values: Values
    """The round's fields."""
    urn: Urn
    reel: int | None
    """None where all steps pick among the same candidates."""
    index: int
    across: tuple[int, ...]
    """Its neighbours that have another label."""

    @property
    def among(self) -> int:
        return self.urn.ranges[self.reel or 0]

    @property
    def name(self) -> str:
        return f"candidate-{self.index}" + ("" if self.reel is None else f"-of-reel-{self.reel}")

    def shows_in(self, spec: DrawSpec, rows: list[list[int]]) -> bool:
        """Whether these picks have it, where a neighbour would give another outcome."""

        def outcome(row: list[int]) -> object:
            return spec.draw.outcomes.made_of([row], self.urn)

        return any(
            all(
                outcome([*row[:at], other, *row[at + 1 :]]) != outcome(row) for other in self.across
            )
            for row in rows
            for at, picked in enumerate(row)
            if picked == self.index and self.reel in (None, at)
        )


@lru_cache(maxsize=4)
def edge_candidates(spec: DrawSpec) -> list[EdgeCandidate]:
    """Of rounds that differ only in how many picks they make, the shortest stands for all."""
    rounds = [(values, spec.draw.urn(values)) for values in combinations(spec.draw.options)]
    shortest: dict[object, Urn] = {}
    found: list[EdgeCandidate] = []
    for values, urn in sorted(rounds, key=lambda each: each[1].count):
        if shortest.setdefault((urn.size, urn.reels, urn.strips), urn) == urn:
            for reel in range(urn.count) if urn.reels else [None]:
                edges = _edges(urn.step(reel or 0), _edge_test(spec.draw.outcomes, urn, reel))
                found += (EdgeCandidate(values, urn, reel, *edge) for edge in edges)
    return found


def _edge_test(outcomes: Outcomes, urn: Urn, reel: int | None) -> Callable[[int], bool]:
    """Whether the edge below a candidate can show. The least of many picks hides the highest."""
    if outcomes.kind not in (Measure.LEAST, Measure.GREATEST):
        return lambda _: True
    (lowest, highest), step = outcomes.ends(urn), urn.step(reel or 0)

    def can_show(start: int) -> bool:
        low, high = sorted(map(int, outcomes.values([start - 1, start], step)))
        return low < highest if outcomes.kind is Measure.LEAST else high > lowest

    return can_show


def _edges(urn: Urn, can_show: Callable[[int], bool]) -> Iterator[tuple[int, tuple[int, ...]]]:
    """(candidate, its neighbours across an edge), for one step."""
    if urn.strips:
        filled = (run for run in urn.strips[0].runs() if run[1])
        starts = [next(runs)[1].start for _, runs in groupby(filled, lambda run: run[0])]
    else:
        starts = list(range(urn.size if urn.size <= _MOST_UNLABELLED else 0))
    across: dict[int, list[int]] = {}
    for start in filter(can_show, starts[1:]):
        across.setdefault(start - 1, []).append(start)
        across.setdefault(start, []).append(start - 1)
    return ((index, tuple(others)) for index, others in across.items())


def words_picking(picker: Picker, candidate: EdgeCandidate) -> tuple[range, int] | None:
    """The first run of words that pick it, and the distance to the next; None if unknown."""
    if not (picker.repeats and picker.index):
        return None
    n, index = candidate.among, candidate.index
    period = picker.modulo or picker.limit(n)
    if picker.index.term == REMAINDER:
        return range(index, index + 1), picker.modulo or n
    if not picker.scales:
        return None
    with suppress(Uncountable):
        below = values_below(picker, n, period) if picker.modulo else listed_below(picker, n)
        low, high = below(index), below(index + 1)
        # The second is for an index that falls as the word rises.
        for start, stop in ((low, high), (period - high, period - low)):
            ends = {picker.unchecked_index(word, n) for word in (start, stop - 1) if start < stop}
            if ends == {index}:
                return range(start, stop), period
    return None
