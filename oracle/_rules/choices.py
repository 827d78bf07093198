"""The fields that a game declares, such as a number of rows or a risk level."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import cycle, islice, product

from oracle._core.errors import InvalidInput, is_long_list, quote, suggest
from oracle._core.numbers import read_count
from oracle._rules import compare
from oracle._rules.fields import COUNT, Field, Values, any_of

_MOST_SAMPLED = 20
_MOST_SAMPLED_WAYS = 2_000
_MOST_WAYS = 20_000
# Around the ends of a digest's eight or sixteen words, and of a deck.
_SAMPLED_COUNTS = (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 16, 17, 33, 52, 53)

Value = int | str


@dataclass(frozen=True, eq=False)
class Option:
    """A field of a round or a bet that takes one of a few values."""

    name: str
    values: Sequence[Value]
    constants: Mapping[Value, Mapping[str, int]]
    """For a named value, the numbers that it stands for in the draw's formulas."""
    default: Value | None = None

    @property
    def is_numeric(self) -> bool:
        return isinstance(self.values[0], int)

    @property
    def variables(self) -> list[str]:
        """The names that it gives to formulas."""
        return list(self.numbers(self.values[0]))

    def numbers(self, value: Value) -> Mapping[str, int]:
        return {
            **self.constants.get(value, {}),
            **({self.name: value} if isinstance(value, int) else {}),
        }

    @property
    def sampled(self) -> Sequence[Value]:
        """All of a few values; of many, both ends and some between."""
        if len(self.values) <= _MOST_SAMPLED or not self.is_numeric:
            return self.values
        wanted = {*self.values[:2], *self.values[-1:], *_SAMPLED_COUNTS}
        return [value for value in self.values if value in wanted]

    def read(self, value: object) -> Value:
        given: Value = read_count(value, self.name) if self.is_numeric else str(value).lower()
        if given not in self.values:
            if is_long_list(self.values) and not isinstance(self.values, range):
                hint = suggest(str(given), map(str, self.values))
                raise InvalidInput(f"{self.name} cannot be {quote(value)}; {hint}")
            raise InvalidInput(f"{self.name} must be {offered(self.values)}, not {quote(value)}")
        return given

    @property
    def field(self) -> Field:
        return Field(
            self.name,
            COUNT if self.is_numeric else {"enum": list(self.values)},
            lambda _, value, __: self.read(value),
            lambda choose, *_: any_of(choose, self.values),
            compare.WHOLE if self.is_numeric else compare.TEXT,
            self.default is not None,
            self.default,
            f"It is {offered(self.values)}.",
        )

    def unoffered(self) -> Iterator[tuple[str, Value]]:
        """(name, value) for values that must be rejected."""
        numbers = [value for value in self.values if isinstance(value, int)]
        if not numbers:
            yield "unknown", "unheard-of"
            return
        yield from (("too-low", min(numbers) - 1), ("too-high", max(numbers) + 1))
        if gap := next((n + 1 for n in sorted(numbers)[:-1] if n + 1 not in self.values), None):
            yield "between", gap


def offered(values: Sequence[Value]) -> str:
    if isinstance(values, range):
        return f"from {values[0]:,} to {values[-1]:,}"
    *others, last = map(str, values)
    return f"{', '.join(others)} or {last}" if others else last


def combinations(options: Sequence[Option], *, sampled: bool = False) -> list[Values]:
    """Every way to choose the values or, where those are more than any table has, some ways."""
    names = [option.name for option in options]
    choices = [option.sampled if sampled else option.values for option in options]
    if math.prod(map(len, choices)) > (_MOST_SAMPLED_WAYS if sampled else _MOST_WAYS):
        # Each sampled value of each field is still there, but beside only one value of every other.
        longest = max(len(option.sampled) for option in options)
        turns = (islice(cycle(option.sampled), longest) for option in options)
        return [dict(zip(names, values, strict=True)) for values in zip(*turns, strict=True)]
    return [dict(zip(names, values, strict=True)) for values in product(*choices)]
