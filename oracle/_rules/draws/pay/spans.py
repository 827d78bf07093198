"""Backing a stretch of numbers: a side of a target, a band, or a number of safe steps."""

import math
from abc import abstractmethod
from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import islice
from typing import Any

from oracle._core.document import Entry
from oracle._core.errors import InvalidInput, quote
from oracle._core.numbers import (
    input_text,
    places_of,
    read_amount,
    read_count,
    read_flag,
    read_number,
)
from oracle._rules import compare
from oracle._rules.choices import Option
from oracle._rules.draws.draw import Draw
from oracle._rules.draws.odds import Odds
from oracle._rules.draws.pay.chance import ChancePay
from oracle._rules.fields import COUNT, DECIMAL, Field, Values, any_step

_SHARES = [Fraction(n, 200) for n in (2, 4, 20, 50, 99, 100, 101, 150, 180, 196)]
_FLOAT_TRAPS = 5


class SpanPay(ChancePay):
    def __init__(self, entry: Entry, draw: Draw) -> None:
        super().__init__(entry, draw)
        self.require_single(entry)
        self.scale: int = 10**self.outcomes.decimals

    @abstractmethod
    def spans(self, bet: Values, low: int, stop: int) -> list[range]:
        """The outcomes that win, of those from `low` to under `stop`."""

    def winning(self, bet: Values) -> list[range]:
        low, high = self.outcomes.ends(self.draw.urn(bet))
        return self.spans(bet, low, high + 1)

    def wins(self, outcome: Any, bet: Values) -> bool:
        return any(outcome in span for span in self.winning(bet))

    def chance(self, bet: Values, odds: Odds) -> Fraction:
        return odds.within(self.winning(bet))

    def telling_outcomes(self, bet: Values) -> Iterator[tuple[Any, str]]:
        ends = self.outcomes.ends(self.draw.urn(bet))
        edges = (end for span in self.winning(bet) for end in (span.start, span.stop))
        for edge in (edge for edge in edges if ends[0] < edge <= ends[1]):
            yield from ((edge + step, "win-boundary") for step in (-1, 0))
        yield from ((end, "ordinary") for end in ends)


class GridPay(SpanPay):
    """The bet's numbers lie on a grid: by default, every outcome and one unit above the last."""

    def __init__(self, entry: Entry, draw: Draw) -> None:
        super().__init__(entry, draw)
        ends = [self.outcomes.ends(urn) for urn in draw.urns.values()]
        usual = {"min": min(ends)[0], "max": max(high for _, high in ends) + 1, "step": 1}
        given = entry["targets"]
        self.least, self.most, self.step = (
            given[key].read(read_amount) if given[key] else Fraction(units, self.scale)
            for key, units in usual.items()
        )
        if (
            not self.step
            or places_of(self.step) is None
            or self.least % self.step
            or self.least > self.most
        ):
            raise given.error(
                "pay.targets needs a decimal step above 0, a min on it, and a max above that"
            )
        self._steps = range(int(self.least / self.step), self.most // self.step + 1)

    def grid_field(self, name: str, about: str) -> Field:
        def read(_: object, given: object, __: Values) -> Fraction:
            number = read_number(given, name)
            if not self.least <= number <= self.most or number % self.step:
                low, high, step = map(input_text, (self.least, self.most, self.step))
                raise InvalidInput(
                    f"{name} must be from {low} to {high} in steps of {step}, not {quote(given)}"
                )
            return number

        steps = self._steps
        return Field(
            name,
            DECIMAL,
            read,
            lambda choose, *_: any_step(choose, steps[0], steps[-1], self.step),
            about=about,
        )

    def grid(self) -> Iterator[str]:
        return (self.spelt(count * self.step) for count in self._steps)

    def spelt(self, number: Fraction) -> str:
        return input_text(number, places_of(self.step) or 0)

    def telling_numbers(self) -> list[str]:
        """The ends, round numbers, and some whose double times the scale is not whole."""
        steps, top = self._steps, self._steps[-1] + self._steps[0]
        later = (count * self.step for count in steps[len(steps) // 100 :][:10_000])
        traps = (n for n in later if float(n) * self.scale < n * self.scale == int(n * self.scale))
        counts = {*steps[:2], *steps[-2:], *(round(top * share) for share in _SHARES)}
        numbers = {count * self.step for count in counts if count in steps}
        return list(map(self.spelt, sorted({*numbers, *islice(traps, _FLOAT_TRAPS)})))

    def off_grid(self) -> dict[str, str]:
        middle = self._steps[len(self._steps) // 2] * self.step
        numbers = {
            "too-low": self.least - self.step,
            "too-high": self.most + self.step,
            "off-grid": middle + self.step / 2,
        }
        return {name: input_text(number) for name, number in numbers.items()}


class SidePay(GridPay):
    keys = ("targets", "ties", "sides")

    def __init__(self, entry: Entry, draw: Draw) -> None:
        super().__init__(entry, draw)
        self.tie_wins = entry["ties"].choice("lose") == "win"
        self.sides = tuple(dict.fromkeys(each.choice() for each in entry["sides"])) or (
            "over",
            "under",
        )
        target = self.grid_field(
            "target", "It is the number that the outcome must be over or under."
        )
        self.fields = (Option("side", self.sides, {}).field, target)

    def spans(self, bet: Values, low: int, stop: int) -> list[range]:
        units = bet["target"] * self.scale
        is_over = bet["side"] == "over"
        edge = math.ceil(units) if is_over == self.tie_wins else math.floor(units) + 1
        return [range(edge, stop) if is_over else range(low, edge)]

    def published_bets(self, values: Values) -> Iterator[Values]:
        return ({"side": side, "target": t} for side in self.sides for t in self.telling_numbers())

    def ladder(self, values: Values) -> Iterator[Values]:
        return ({"side": self.sides[-1], "target": target} for target in self.grid())

    def unoffered(self, values: Values) -> Iterator[tuple[str, Values]]:
        for side in self.sides:
            for name, target in self.off_grid().items():
                yield f"{side}-target-{name}", {"side": side, "target": target}
        for side in ("over", "under", "unheard-of"):
            yield (
                f"side-{side}",
                {
                    "side": side,
                    "target": self.spelt(self._steps[len(self._steps) // 2] * self.step),
                },
            )


class BandPay(GridPay):
    """A band holds its lower end but not its upper."""

    keys = ("targets",)

    def __init__(self, entry: Entry, draw: Draw) -> None:
        super().__init__(entry, draw)
        outside = Field(
            "outside",
            {"type": "boolean"},
            lambda _, given, __: read_flag(given, "outside"),
            lambda choose, *_: bool(choose(0, 1)),
            compare.FLAG,
            optional=True,
            default=False,
            about="If true, the bet wins outside the band.",
        )
        self.fields = (
            self.grid_field("lower", "It is the lowest outcome in the band."),
            self.grid_field("upper", "It is the first outcome above the band."),
            outside,
        )

    def spans(self, bet: Values, low: int, stop: int) -> list[range]:
        if bet["lower"] >= bet["upper"]:
            raise InvalidInput("upper must be above lower")
        lower, upper = (math.ceil(bet[end] * self.scale) for end in ("lower", "upper"))
        return [range(low, lower), range(upper, stop)] if bet["outside"] else [range(lower, upper)]

    def published_bets(self, values: Values) -> Iterator[Values]:
        numbers = self.telling_numbers()
        first, last = numbers[0], numbers[-1]
        bands = [*((first, n) for n in numbers[1::2]), *((n, last) for n in numbers[::2])]
        bands += zip(numbers[1::2], numbers[4::2], strict=False)
        for lower, upper in bands:
            yield from ({"lower": lower, "upper": upper, "outside": way} for way in (False, True))
        yield {"lower": first, "upper": numbers[len(numbers) // 2]}

    def ladder(self, values: Values) -> Iterator[Values]:
        lower = self.spelt(self.least)
        return ({"lower": lower, "upper": upper, "outside": False} for upper in self.grid())

    def unoffered(self, values: Values) -> Iterator[tuple[str, Values]]:
        numbers, bad = self.telling_numbers(), self.off_grid()
        middle = numbers[len(numbers) // 2]
        for name, lower, upper in (
            ("band-empty", middle, middle),
            ("band-reversed", numbers[-1], middle),
            ("lower-too-low", bad["too-low"], middle),
            ("upper-too-high", middle, bad["too-high"]),
            ("lower-off-grid", bad["off-grid"], numbers[-1]),
        ):
            yield name, {"lower": lower, "upper": upper, "outside": False}


class StepsPay(SpanPay):
    """It wins when the outcome is at least the number of steps taken."""

    keys = ("field",)
    hides_cash_out = True

    def __init__(self, entry: Entry, draw: Draw) -> None:
        super().__init__(entry, draw)
        if self.outcomes.decimals:
            raise entry["backs"].error("backing steps needs an outcome that is a whole number")
        self.name = name = self.field_name(entry, "steps")
        self.fields = (
            Field(
                name,
                COUNT,
                lambda _, given, values: read_count(given, name, 1, self._most(values)),
                lambda choose, _, made: choose(1, self._most(made)),
                compare.WHOLE,
                about="It is how many steps the player took.",
            ),
        )

    def _most(self, values: Values) -> int:
        return max(self.outcomes.ends(self.draw.urn(values))[1], 1)

    def spans(self, bet: Values, low: int, stop: int) -> list[range]:
        return [range(bet[self.name], stop)]

    def levels(self, values: Values) -> Mapping[Any, str]:
        return {steps: str(steps) for steps in range(1, self._most(values) + 1)}

    def level(self, bet: Values) -> Any:
        return bet[self.name]

    def published_bets(self, values: Values) -> Iterator[Values]:
        most = self._most(values)
        return ({self.name: n} for n in sorted({*range(1, most + 1, -(-most // 50)), most}))

    def unoffered(self, values: Values) -> Iterator[tuple[str, Values]]:
        for name, steps in (("none", 0), ("negative", -1), ("too-many", self._most(values) + 1)):
            yield f"{self.name}-{name}", {self.name: steps}
