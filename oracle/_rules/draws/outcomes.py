"""What a round shows: the value of each candidate, and how the picks are put together."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import islice
from typing import Any

from oracle._core.errors import InvalidInput, quote, suggest
from oracle._core.numbers import fixed_text, read_amount, read_count
from oracle._rules.choices import Value
from oracle._rules.compare import Shape
from oracle._rules.draws.measures import OF_VALUES, SINGLE, Measure, measured
from oracle._rules.draws.urn import Urn
from oracle._rules.fields import Json, read_list


@dataclass(frozen=True, eq=False)
class Outcomes:
    """The form of a game's outcomes. A value is a label, or a count of the smallest unit."""

    kind: Measure
    first: int
    decimals: int
    labels: tuple[Value, ...]
    """Every label of the game, once. Each urn says which candidates have which."""
    repeats: bool
    has_rows: bool
    spellings: tuple[tuple[str, str], ...] = ()
    """Each other spelling of a label, with that label. They are read, and never shown."""

    @property
    def is_numeric(self) -> bool:
        return not self.labels or isinstance(self.labels[0], int)

    @property
    def value_shape(self) -> Shape:
        values = "text" if not self.is_numeric else "number" if self.decimals else "count"
        return Shape(values, spellings=self.spellings)

    @property
    def shape(self) -> Shape:
        depth = (self.kind not in SINGLE) + self.has_rows
        return Shape(self.value_shape.values, depth, self.kind is Measure.SET, self.spellings)

    def values(self, row: Sequence[int], urn: Urn) -> list[Value]:
        """The values of the candidates picked for one row."""
        if not urn.strips:
            return [self.first + candidate for candidate in row]
        strips = urn.strips if urn.reels else urn.strips * len(row)
        return [strip.label(candidate) for strip, candidate in zip(strips, row, strict=True)]

    def made_of(self, rows: list[list[int]], urn: Urn) -> Any:
        """The outcome, from the candidates picked."""
        are_values = not (self.first or urn.strips)
        values = rows if are_values else [self.values(row, urn) for row in rows]
        measure = OF_VALUES[self.kind]
        return tuple(map(measure, values)) if self.has_rows else measure(values[0])

    def faces(self, urn: Urn) -> Sequence[Value]:
        """The different values that can be drawn, in the candidates' order."""
        if not urn.strips:
            return range(self.first, self.first + urn.size)
        return list(dict.fromkeys(label for strip in urn.strips for label in strip.supply))

    def most_times(self, value: Value, urn: Urn) -> int:
        """How often one row can hold this value."""
        if self.repeats:
            return urn.count
        return urn.strips[0].supply[value] if urn.strips else 1

    def ends(self, urn: Urn) -> tuple[int, int]:
        """The lowest and the highest outcome, where that is a single number."""

        def ascending(urn: Urn) -> Sequence[Any]:
            return sorted(self.faces(urn)) if urn.strips else self.faces(urn)

        def first_drawn(ordered: Sequence[Value]) -> list[Value]:
            pool = (value for value in ordered for _ in range(self.most_times(value, urn)))
            return list(islice(pool, urn.count))

        if urn.reels:
            reels = [ascending(urn.step(at)) for at in range(urn.count)]
            lowest, highest = [reel[0] for reel in reels], [reel[-1] for reel in reels]
        else:
            lowest, highest = first_drawn(ascending(urn)), first_drawn(ascending(urn)[::-1])
        return measured(self.kind, lowest), measured(self.kind, highest)

    def show(self, outcome: Any) -> Json:
        if isinstance(outcome, tuple):
            if self.decimals:
                return list(map(self.show, outcome))
            return list(map(list, outcome) if outcome and type(outcome[0]) is tuple else outcome)
        if self.decimals:
            return fixed_text(Fraction(outcome, 10**self.decimals), self.decimals)
        return outcome

    def read(self, given: object, urn: Urn) -> Any:
        if not self.has_rows:
            return self._read_row(given, urn)
        rows = read_list(given, "outcome", urn.rows or 1, urn.rows or 1)
        return tuple(self._read_row(row, urn) for row in rows)

    def read_single(self, given: object, name: str, urn: Urn) -> Value:
        """An outcome of one of the kinds that show a single value."""
        if self.kind is Measure.ONE:
            return self.read_face(given, name, urn)
        return self._read_units(given, name, *self.ends(urn))

    def read_face(self, given: object, name: str, urn: Urn) -> Value:
        if not urn.strips:
            return self._read_units(given, name, self.first, self.first + urn.size - 1)
        text = str(read_count(given, name) if self.is_numeric else given)
        label = self._by_text.get(text.casefold())
        if label is None or not any(label in strip.supply for strip in urn.strips):
            names = list(map(str, self.faces(urn)))
            raise InvalidInput(f"{name} cannot hold {quote(given)}; {suggest(text, names)}")
        return label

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
        by_reel = urn.reels and self.kind is Measure.LIST
        values = [
            self.read_face(each, "outcome", urn.step(at) if by_reel else urn)
            for at, each in enumerate(listed)
        ]
        if not self.repeats and len(set(values)) < len(values):
            for value, times in Counter(values).items():
                if times > self.most_times(value, urn):
                    raise InvalidInput(
                        f"outcome cannot hold {quote(self.show(value))} {times} times"
                    )
        return measured(self.kind, values)

    @cached_property
    def _by_text(self) -> dict[str, Value]:
        own = {str(label).casefold(): label for label in self.labels}
        return own | {other.casefold(): label for other, label in self.spellings}
