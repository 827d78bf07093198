"""What every way of paying offers."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from oracle._core.document import Entry
from oracle._core.errors import InvalidInput, quote
from oracle._rules.choices import Option, Value, offered
from oracle._rules.compare import Shape
from oracle._rules.draws.draw import Draw
from oracle._rules.draws.odds import Odds
from oracle._rules.fields import Choose, Field, Json, Values, read_list, schema_of
from oracle._specs.fields import read_values


@dataclass(frozen=True)
class Prize:
    label: Json
    """What has to happen, as a table shows it."""
    multiplier: Fraction
    """Before the spec's cap and rounding."""
    chance: Callable[[Odds], Fraction]


class Pay(ABC):
    """A bet is the values of the game's fields and of `fields`, as they were read."""

    fields: tuple[Field, ...] = ()
    """Those that this way of paying adds to the declared ones."""
    options: tuple[Option, ...]
    """The declared fields that a bet has."""
    hides_cash_out = False
    counted_field: str | None = None
    """A list whose length, not its values, chooses the prices."""

    def __init__(self, draw: Draw) -> None:
        self.draw, self.outcomes, self.options = draw, draw.outcomes, draw.options

    @abstractmethod
    def multiplier(self, outcome: Any, bet: Values) -> Fraction: ...

    @abstractmethod
    def prizes(self, bet: Values) -> list[Prize]:
        """Raises InvalidInput for a bet that the rules do not offer."""

    @abstractmethod
    def published_bets(self, values: Values) -> Iterator[Values]:
        """JSON for this pay's own fields, beside these declared ones. Some may not be offered."""

    @abstractmethod
    def telling_outcomes(self, bet: Values) -> Iterator[tuple[Any, str]]:
        """(outcome, flag) for the cases of this bet's payout. Some may be impossible."""

    def ladder(self, values: Values) -> Iterator[Values]:
        """JSON for a bet at each price, where there are too many to publish."""
        return iter(())

    def unoffered(self, values: Values) -> Iterator[tuple[str, Values]]:
        """(name, JSON) for bets that must be rejected."""
        return iter(())


@dataclass(frozen=True)
class Picked:
    """A field that lists values which the player chose."""

    name: str
    sizes: Callable[[Values], Sequence[int]]
    choices: Callable[[Values], Sequence[Value]]
    read_one: Callable[[object, Values], Value]
    draw: Draw
    is_ordered: bool = False
    """An ordered list has a value for each row, so its values may repeat."""

    @property
    def field(self) -> Field:
        form = Shape(self.draw.outcomes.value_shape.values, 1, not self.is_ordered)
        about = "It lists the values chosen, joined by commas."
        return Field(self.name, schema_of(form), self._read, self._make, form, about=about)

    def spread(self, values: Values, size: int, salt: int = 0) -> list[Json]:
        """Some list of that size, which is not simply the first values."""
        choices = self.choices(values)
        stride = next(s for s in (7, 11, 13, 1) if len(choices) % s or s == 1)
        chosen = [choices[(salt + stride * at) % len(choices)] for at in range(size)]
        return list(map(self.draw.outcomes.show, chosen))

    def unoffered(self, values: Values) -> Iterator[tuple[str, Values]]:
        sizes, choices, show = self.sizes(values), self.choices(values), self.draw.outcomes.show
        lists = {"none": [], "too-many": self.spread(values, max(sizes) + 1)}
        rest = self.spread(values, min(sizes))[1:]
        numbers: Any = choices if not self.draw.outcomes.labels else None
        if numbers:
            lists |= {
                "too-low": [show(numbers[0] - 1), *rest],
                "too-high": [show(numbers[-1] + 1), *rest],
            }
        else:
            lists["unknown"] = ["unheard-of", *rest]
        if not self.is_ordered and (size := next((n for n in sizes if n > 1), None)):
            distinct = self.spread(values, size - 1)
            lists["repeated"] = [*distinct, distinct[0]]
        return ((f"{self.name}-{name}", {self.name: listed}) for name, listed in lists.items())

    def _read(self, _: object, given: object, values: Values) -> tuple[Value, ...]:
        sizes = self.sizes(values)
        listed = read_list(given, self.name, min(sizes), max(sizes))
        if len(listed) not in sizes:
            raise InvalidInput(f"{self.name} must list {offered(sizes)} values, not {len(listed)}")
        chosen = [self.read_one(each, values) for each in listed]
        if not self.is_ordered and len(set(chosen)) < len(chosen):
            raise InvalidInput(f"{self.name} must all be different, not {quote(given)}")
        return tuple(chosen if self.is_ordered else sorted(chosen))

    def _make(self, choose: Choose, _: object, made: Values) -> list[Json]:
        sizes, choices = self.sizes(made), self.choices(made)
        size, places = sizes[choose(0, len(sizes) - 1)], list[int]()
        for _pick in range(size if self.is_ordered else min(size, len(choices))):
            place = choose(0, len(choices) - 1)
            while not self.is_ordered and place in places:
                place = (place + 1) % len(choices)
            places.append(place)
        return [self.draw.outcomes.show(choices[place]) for place in places]


def picked_faces(
    name: str, sizes: Callable[[Values], Sequence[int]], draw: Draw, *, is_ordered: bool = False
) -> Picked:
    """A list of values that candidates have."""
    outcomes = draw.outcomes
    return Picked(
        name,
        sizes,
        lambda values: outcomes.faces(draw.urn(values).size),
        lambda given, values: outcomes.read_face(given, name, draw.urn(values).size),
        draw,
        is_ordered,
    )


def read_sizes(entry: Entry) -> Sequence[int]:
    entry.read(lambda *_: None)  # complains if it is missing
    sizes: Any = read_values(entry, least=1)
    if not isinstance(sizes[0], int):
        raise entry.error(f"{entry.name} must list whole numbers")
    return sizes  # type: ignore[no-any-return]
