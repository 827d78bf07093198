"""What a round draws from."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from oracle._rules.choices import Value


@dataclass(frozen=True)
class Strip:
    """The labels of a step's candidates, in order. A weight is a number of candidates in a row."""

    labels: tuple[Value, ...]
    weights: tuple[int, ...]

    @property
    def size(self) -> int:
        return self._ends[-1]

    def label(self, candidate: int) -> Value:
        return self.labels[bisect_right(self._ends, candidate)]

    def runs(self) -> Iterator[tuple[Value, range]]:
        """Each label, with a run of the candidates that have it."""
        return zip(self.labels, map(range, (0, *self._ends), self._ends), strict=False)

    @cached_property
    def runs_of(self) -> dict[Value, list[range]]:
        """The runs of the candidates that have each label."""
        runs: dict[Value, list[range]] = {}
        for label, run in self.runs():
            runs.setdefault(label, []).append(run)
        return runs

    @cached_property
    def supply(self) -> Counter[Value]:
        """How many candidates have each label, for the labels that some have."""
        supply: Counter[Value] = Counter()
        for label, weight in zip(self.labels, self.weights, strict=True):
            supply[label] += weight
        return +supply

    @cached_property
    def _ends(self) -> list[int]:
        return list(accumulate(self.weights))


@dataclass(frozen=True)
class Urn:
    """`count` picks among `size` candidates, afresh for each of `rows` where there are rows."""

    size: int
    count: int
    rows: int | None = None
    reels: tuple[int, ...] = ()
    """How many candidates each step has, where the steps differ; `size` is then the most."""
    strips: tuple[Strip, ...] = ()
    """The candidates' labels, if they have any: one strip, or one for each of the reels."""

    @property
    def ranges(self) -> tuple[int, ...]:
        """How many candidates each step of one row has, where picks may repeat."""
        return self.reels or (self.size,) * self.count

    @property
    def is_plain(self) -> bool:
        """Whether every candidate has a value of its own, and every step the same candidates."""
        return not self.reels and all(len(each.supply) == self.size for each in self.strips)

    def step(self, at: int) -> "Urn":
        """The urn of that one step, taken by itself."""
        if not self.reels:
            return Urn(self.size, 1, strips=self.strips)
        return Urn(self.reels[at], 1, strips=self.strips[at : at + 1])
