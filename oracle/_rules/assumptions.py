"""What a spec's sources leave open or only state, and which answers rest on it."""

from collections.abc import Callable, Mapping
from decimal import Decimal
from fractions import Fraction
from math import floor
from typing import NamedTuple

from oracle._rules.compare import Json, as_number

AMOUNTS = ("multiplier", "payout", "profit")
"""What a condition may name beside the inputs. The profit is the payout less the stake."""


class ValueTest(NamedTuple):
    """What one value must be. All of the parts that are given must hold."""

    one_of: tuple[str, ...] = ()
    above: Decimal | None = None
    below: Decimal | None = None
    starts_with: str = ""

    def holds(self, value: Json) -> bool:
        """A list passes if any of its items does, and a missing value never passes."""
        if isinstance(value, list | tuple):
            return any(map(self.holds, value))
        if value is None:
            return False
        text, number = str(value).casefold(), as_number(value)
        is_listed = any(
            text == each.casefold() if number is None else number == as_number(each)
            for each in self.one_of
        )
        return (
            (is_listed or not self.one_of)
            and (self.above is None or (number is not None and number > self.above))
            and (self.below is None or (number is not None and number < self.below))
            and text.startswith(self.starts_with.casefold())
        )


class Leeway(NamedTuple):
    """What else an honest house may give, where a spec is unsure."""

    multiplier: Fraction | None = None
    places: int | None = None
    """The multiplier may be cut or rounded to so many."""
    lower_by: Fraction | None = None
    """The share of the multiplier that a higher edge may take."""
    any_win: bool = False
    after_draw: int | None = None
    """The outcome may differ after so many draws."""

    def spans(self, right: Fraction) -> list[tuple[Fraction, Fraction]]:
        """The least and the most of each run of multipliers that may stand for this one."""
        others = [] if self.multiplier is None else [self.multiplier]
        if self.places is not None:
            unit = 10**self.places
            others += (Fraction(floor(right * unit + up), unit) for up in (0, Fraction(1, 2)))
        lowered = [] if self.lower_by is None else [(right * (1 - self.lower_by), right)]
        return [*((each, each) for each in others), *lowered]


class Assumption(NamedTuple):
    text: str
    applies_to: tuple[str, ...]
    """Operations and flags; empty means every case."""
    when: tuple[Mapping[str, ValueTest], ...] = ()
    """Narrows it to the cases that meet one of these. Those have its name as a flag."""
    is_tested: bool = True
    """Whether anybody is asked the cases that meet it."""
    unsure_of: str | None = None
    """`outcome` or `payout`, where it is a guess by which an honest house's may differ."""
    leeway: Leeway | None = None
    """Narrows how it may differ."""

    def is_unsure(self, about: set[str], value_of: Callable[[str], Json]) -> bool:
        """Whether it covers a bet with these operations, flags and values."""
        return self.is_met(about, value_of) if self.when else not about.isdisjoint(self.applies_to)

    def is_met(self, about: set[str], value_of: Callable[[str], Json]) -> bool:
        """Whether `when` holds of a case with this operation, these flags and these values."""
        if self.applies_to and about.isdisjoint(self.applies_to):
            return False
        return any(
            all(test.holds(value_of(name)) for name, test in tests.items()) for tests in self.when
        )

    def may_cap(self, stake: Fraction, paid: Fraction) -> bool:
        """Whether it is about all wins above some amount, and this payout reaches that amount."""
        amounts = {"payout": paid, "profit": paid - stake}
        return any(
            name in amounts and test.above is not None and amounts[name] >= Fraction(test.above)
            for tests in self.when
            if len(tests) == 1
            for name, test in tests.items()
        )
