"""The terms of a bet on a draw: the values that a player picks, and numbers on a grid."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from oracle._core.errors import InvalidInput, quote
from oracle._core.numbers import input_text, read_count, read_flag, read_number
from oracle._rules import compare
from oracle._rules.choices import Value, offered
from oracle._rules.compare import Shape
from oracle._rules.draws.draw import Draw
from oracle._rules.draws.measures import NUMERIC, SINGLE
from oracle._rules.draws.urn import Urn
from oracle._rules.fields import (
    COUNT,
    DECIMAL,
    Choose,
    Field,
    Json,
    Values,
    any_of,
    any_step,
    read_list,
    schema_of,
)


@dataclass(frozen=True, eq=False)
class PickList:
    """The values that a player picks, and the field that holds them."""

    name: str
    draw: Draw
    sizes: Callable[[Values], Sequence[int]]
    """How many may be picked, given the round's fields."""
    is_ordered: bool = False
    """An ordered list has a value for each place or row, so its values may repeat."""
    is_single: bool = False
    """Whether the field holds one value, and no list."""

    def of(self, bet: Values) -> Sequence[Value]:
        return (bet[self.name],) if self.is_single else tuple(bet[self.name])

    def choices(self, values: Values, place: int = 0) -> Sequence[Value]:
        outcomes = self.draw.outcomes
        if outcomes.kind in NUMERIC:
            return list(self.draw.odds(values).tally(outcomes.kind))
        return outcomes.faces(self._urn(values, place))

    @property
    def field(self) -> Field:
        outcomes = self.draw.outcomes
        if self.is_single:
            return Field(
                self.name,
                schema_of(outcomes.value_shape),
                lambda _, given, values: self._read_one(given, values, 0),
                lambda choose, _, made: outcomes.show(any_of(choose, self.choices(made))),
                outcomes.value_shape,
                about="It is the outcome that the bet is on.",
            )
        form = Shape(outcomes.value_shape.values, 1, not self.is_ordered)
        about = "It lists the values chosen, joined by commas."
        return Field(self.name, schema_of(form), self._read, self._make, form, about=about)

    def _urn(self, values: Values, place: int) -> Urn:
        urn = self.draw.urn(values)
        return urn.step(place % urn.count) if self.is_ordered and urn.reels else urn

    def _read_one(self, given: object, values: Values, place: int) -> Value:
        outcomes = self.draw.outcomes
        read = outcomes.read_single if outcomes.kind in SINGLE else outcomes.read_face
        by_reel = self.is_ordered and self.draw.urn(values).reels
        name = f"place {place + 1} of {self.name}" if by_reel else self.name
        return read(given, name, self._urn(values, place))

    def _read(self, _: object, given: object, values: Values) -> tuple[Value, ...]:
        sizes = self.sizes(values)
        if not sizes:
            raise InvalidInput(f"no number of {self.name} is offered in such a round")
        listed = read_list(given, self.name, min(sizes), max(sizes))
        if len(listed) not in sizes:
            raise InvalidInput(f"{self.name} must list {offered(sizes)} values, not {len(listed)}")
        urn, outcomes = self.draw.urn(values), self.draw.outcomes
        if urn.reels or outcomes.kind in NUMERIC:
            chosen = [self._read_one(each, values, place) for place, each in enumerate(listed)]
        else:
            chosen = [outcomes.read_face(each, self.name, urn) for each in listed]
        if not self.is_ordered and len(set(chosen)) < len(chosen):
            raise InvalidInput(f"{self.name} must all be different, not {quote(given)}")
        return tuple(chosen if self.is_ordered else sorted(chosen))

    def _make(self, choose: Choose, _: object, made: Values) -> list[Json]:
        size, show = any_of(choose, self.sizes(made) or [1]), self.draw.outcomes.show
        if self.is_ordered:
            return [show(any_of(choose, self.choices(made, place))) for place in range(size)]
        choices, places, last_given = self.choices(made), dict[int, None](), dict[int, int]()
        for _pick in range(min(size, len(choices))):
            wanted = choose(0, len(choices) - 1)
            place = last_given.get(wanted, wanted)  # the ends are wanted again and again
            while place in places:
                place = (place + 1) % len(choices)
            places[place], last_given[wanted] = None, place
        return [show(choices[place]) for place in places]


class Grid(NamedTuple):
    """The numbers that a target, or an end of a band, can be."""

    least: Fraction
    most: Fraction
    step: Fraction

    @property
    def counts(self) -> range:
        """Each number, as a count of steps."""
        return range(int(self.least / self.step), self.most // self.step + 1)

    def field(self, name: str, about: str, above: str | None = None) -> Field:
        """`above` names an earlier field that this one must exceed."""

        def read(_: object, given: object, earlier: Values) -> Fraction:
            number = read_number(given, name)
            if not self.least <= number <= self.most or number % self.step:
                low, high, step = map(input_text, (self.least, self.most, self.step))
                raise InvalidInput(
                    f"{name} must be from {low} to {high} in steps of {step}, not {quote(given)}"
                )
            if above in earlier and number <= earlier[above]:
                raise InvalidInput(f"{name} must be above {above}")
            return number

        def make(choose: Choose, *_: object) -> str:
            return any_step(choose, self.counts[0], self.counts[-1], self.step)

        return Field(name, DECIMAL, read, make, about=about)


OUTSIDE = Field(
    "outside",
    {"type": "boolean"},
    lambda _, given, __: read_flag(given, "outside"),
    lambda choose, *_: bool(choose(0, 1)),
    compare.FLAG,
    optional=True,
    default=False,
    about="If true, the bet wins outside the band.",
)


def most_steps(draw: Draw, values: Values) -> int:
    return max(draw.outcomes.ends(draw.urn(values))[1], 1)


def steps_field(name: str, draw: Draw) -> Field:
    return Field(
        name,
        COUNT,
        lambda _, given, values: read_count(given, name, 1, most_steps(draw, values)),
        lambda choose, _, made: choose(1, most_steps(draw, made)),
        compare.WHOLE,
        about="It is how many steps the player took.",
    )
