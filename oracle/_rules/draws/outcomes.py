"""What a round shows: the value of each candidate, and how the picks are put together."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, islice
from typing import Any

from oracle._core.document import Entry
from oracle._core.errors import InvalidInput, quote, suggest
from oracle._core.numbers import fixed_text, read_amount, read_count
from oracle._rules.choices import Value
from oracle._rules.compare import Shape
from oracle._rules.draws.urn import Urn
from oracle._rules.fields import Json, read_list
from oracle._specs import keys

SINGLE = ("one", "sum", "least")
"""The kinds that show a single value."""
KEYS = keys.section(
    "kind",
    kind=keys.choice(*SINGLE, "list", "set", "curve"),
    first=keys.number("The value of the first candidate; 0 by default."),
    decimals=keys.number("Each candidate is one unit of this many places above the last."),
    labels=keys.listed(keys.number(), 1_000, least=1),
    weights=keys.listed(keys.number("How many candidates in a row have each label."), 1_000),
)


@dataclass(frozen=True, eq=False)
class Outcomes:
    """A value is a label, or a number held as a count of the smallest unit."""

    kind: str
    first: int
    decimals: int
    labels: tuple[Value, ...]
    weights: tuple[int, ...]
    repeats: bool
    has_rows: bool

    @property
    def is_numeric(self) -> bool:
        return not self.labels or isinstance(self.labels[0], int)

    @property
    def value_shape(self) -> Shape:
        return Shape("text" if not self.is_numeric else "number" if self.decimals else "count")

    @property
    def shape(self) -> Shape:
        depth = (self.kind not in SINGLE) + self.has_rows
        return Shape(self.value_shape.values, depth, self.kind == "set")

    def value(self, candidate: int) -> Value:
        if not self.labels:
            return self.first + candidate
        return self.labels[bisect_right(self._ends, candidate)]

    def runs(self, size: int) -> Iterator[tuple[Value, range]]:
        """Each value, with a run of the candidates that have it."""
        if not self.labels:
            return ((self.first + at, range(at, at + 1)) for at in range(size))
        return zip(self.labels, map(range, (0, *self._ends), self._ends), strict=False)

    def faces(self, size: int) -> Sequence[Value]:
        """The different values, in the candidates' order."""
        return list(self._supply) if self.labels else range(self.first, self.first + size)

    def supply(self, value: Value) -> int:
        """How many candidates have this value."""
        return self._supply[value] if self.labels else 1

    def made_of(self, rows: list[list[int]]) -> Any:
        """The outcome, from the candidates picked."""
        value = self.value if self.labels else self.first.__add__
        made = [self.joined(list(map(value, row))) for row in rows]
        return tuple(made) if self.has_rows else made[0]

    def joined(self, values: Sequence[Any]) -> Any:
        if self.kind in ("list", "set"):
            return tuple(sorted(values) if self.kind == "set" else values)
        return sum(values) if self.kind == "sum" else min(values)

    def ends(self, urn: Urn) -> tuple[int, int]:
        """The lowest and the highest outcome that is a single number."""
        numbers: Any = sorted(self._supply) if self.labels else self.faces(urn.size)

        def joined(ordered: Any) -> int:
            supplies = (range(urn.count if self.repeats else self.supply(v)) for v in ordered)
            pool = (v for v, supply in zip(ordered, supplies, strict=True) for _ in supply)
            return int(self.joined(list(islice(pool, urn.count))))

        return joined(numbers), joined(numbers[::-1])

    def show(self, outcome: Any) -> Json:
        if isinstance(outcome, tuple):
            is_plain = not (self.decimals or (outcome and isinstance(outcome[0], tuple)))
            return list(outcome if is_plain else map(self.show, outcome))
        return (
            fixed_text(Fraction(outcome, 10**self.decimals), self.decimals)
            if self.decimals
            else outcome
        )

    def read(self, given: object, urn: Urn) -> Any:
        if not self.has_rows:
            return self._read_row(given, urn)
        rows = read_list(given, "outcome", urn.rows or 1, urn.rows or 1)
        return tuple(self._read_row(row, urn) for row in rows)

    def read_single(self, given: object, name: str, urn: Urn) -> Value:
        """An outcome of one of the kinds that show a single value."""
        if self.kind == "one":
            return self.read_face(given, name, urn.size)
        return self._read_units(given, name, *self.ends(urn))

    def read_face(self, given: object, name: str, size: int) -> Value:
        if not self.labels:
            return self._read_units(given, name, self.first, self.first + size - 1)
        text = str(read_count(given, name) if self.is_numeric else given)
        if text.casefold() not in self._by_text:
            names = list(map(str, self._supply))
            raise InvalidInput(f"{name} cannot hold {quote(given)}; {suggest(text, names)}")
        return self._by_text[text.casefold()]

    def _read_units(self, given: object, name: str, low: int, high: int) -> int:
        if type(given) is int and not self.decimals and 0 <= low <= given <= high:
            return given
        units = read_amount(given, name) * 10**self.decimals
        if units.denominator != 1 or not low <= units <= high:
            step = f" in steps of {self.show(1)}" if self.decimals else ""
            raise InvalidInput(
                f"{name} must be from {self.show(low)} to {self.show(high)}{step}, "
                f"not {quote(given)}"
            )
        return int(units)

    def _read_row(self, given: object, urn: Urn) -> Any:
        if self.kind in SINGLE:
            return self.read_single(given, "outcome", urn)
        listed = read_list(given, "outcome", urn.count, urn.count)
        values = [self.read_face(each, "outcome", urn.size) for each in listed]
        if not self.repeats and len(set(values)) < len(values):
            for value, times in Counter(values).items():
                if times > self.supply(value):
                    raise InvalidInput(
                        f"outcome cannot hold {quote(self.show(value))} {times} times"
                    )
        return self.joined(values)

    @cached_property
    def _ends(self) -> list[int]:
        return list(accumulate(self.weights))

    @cached_property
    def _supply(self) -> Counter[Value]:
        supply: Counter[Value] = Counter()
        for label, weight in zip(self.labels, self.weights, strict=True):
            supply[label] += weight
        return supply

    @cached_property
    def _by_text(self) -> dict[str, Value]:
        return {str(label).casefold(): label for label in self.labels}


def read_outcomes(entry: Entry, *, repeats: bool, has_rows: bool) -> Outcomes:
    kind, labels = entry["kind"].choice(), _labels(entry["labels"])
    for key in ("first", "decimals") if labels else ("weights",):
        if entry[key]:
            needs = "does not go with" if labels else "needs"
            raise entry[key].error(f"outcome.{key} {needs} outcome.labels")
    for each in entry["weights"]:
        if each.read(read_amount).denominator != 1:
            raise each.error("a weight counts candidates, so scale them all to whole numbers")
    weights = tuple(each.read(read_count, 1, 10**9) for each in entry["weights"])
    if entry["weights"] and len(weights) != len(labels):
        raise entry["weights"].error(
            f"outcome.weights must have {len(labels)} entries, one a label"
        )
    decimals = entry["decimals"].read(read_count, 0, 8) if entry["decimals"] else 0
    first = Fraction(entry["first"].read(read_amount) * 10**decimals if entry["first"] else 0)
    if first.denominator != 1 or first > 10**12:
        raise entry["first"].error(f"outcome.first must be small, with at most {decimals} decimals")
    outcomes = Outcomes(
        kind, int(first), decimals, labels, weights or (1,) * len(labels), repeats, has_rows
    )
    if kind in ("sum", "least") and not outcomes.is_numeric:
        raise entry["kind"].error(f"an outcome of the kind {kind} needs numbers, not these labels")
    if has_rows and kind in SINGLE:
        raise entry["kind"].error("with draw.rows, outcome.kind must be list or set")
    return outcomes


def _labels(entry: Entry) -> tuple[Value, ...]:
    for each in entry:
        if not each or not each.text().isprintable() or len(each.text()) > 60:
            raise each.error("a label is at most 60 printable characters; quote one such as 'none'")
    texts = [str(each.text()) for each in entry]
    if len({text.casefold() for text in texts}) < len(set(texts)):
        raise entry.error("two labels differ only in their letter case")
    is_numeric = all(re.fullmatch("0|[1-9][0-9]{0,11}", text) for text in texts)
    return tuple(map(int, texts)) if is_numeric else tuple(texts)
