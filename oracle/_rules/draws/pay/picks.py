"""Backing values by name: one, several, or picks that must all be safe."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import islice
from typing import Any

from oracle._core.document import Entry
from oracle._rules.choices import Value
from oracle._rules.draws.draw import Draw
from oracle._rules.draws.odds import Odds
from oracle._rules.draws.outcomes import SINGLE
from oracle._rules.draws.pay.base import Picked, picked_faces, read_sizes
from oracle._rules.draws.pay.chance import ChancePay
from oracle._rules.fields import Field, Values, any_of, schema_of

_MOST_PUBLISHED = 60
_MOST_BACKED = 1_000


class NumbersPay(ChancePay):
    """It wins when the outcome is among the values listed."""

    keys: tuple[str, ...] = ("field", "sizes")

    def __init__(self, entry: Entry, draw: Draw) -> None:
        super().__init__(entry, draw)
        self.require_single(entry, numeric=False)
        self.name = name = self.field_name(entry, "numbers" if self.backs == "numbers" else "pick")
        self.sizes = read_sizes(entry["sizes"]) if entry["sizes"] else None
        self.picked = Picked(
            name,
            lambda values: (
                self.sizes or range(1, min(len(self.choices(values)), _MOST_BACKED + 1)) or [1]
            ),
            self.choices,
            lambda given, values: self.outcomes.read_single(given, name, draw.urn(values)),
            draw,
        )
        self.fields = (self.picked.field,)

    def choices(self, values: Values) -> Sequence[Value]:
        if self.outcomes.kind == "one":
            return self.outcomes.faces(self.draw.urn(values).size)
        return list(self.draw.odds(values).tally(self.outcomes.kind))

    def backed(self, bet: Values) -> Sequence[Value]:
        return tuple(bet[self.name])

    def wins(self, outcome: Any, bet: Values) -> bool:
        return outcome in self.backed(bet)

    def chance(self, bet: Values, odds: Odds) -> Fraction:
        return odds.among(self.backed(bet))

    def singles(self, values: Values) -> list[Any]:
        choices = self.choices(values)
        spread = choices[:: -(-len(choices) // _MOST_PUBLISHED)]
        return [self.outcomes.show(value) for value in dict.fromkeys((*spread, choices[-1]))]

    def levels(self, values: Values) -> Mapping[Any, str]:
        return {size: str(size) for size in self.picked.sizes(values)}

    def level(self, bet: Values) -> Any:
        return len(bet[self.name])

    def published_bets(self, values: Values) -> Iterator[Values]:
        sizes = self.picked.sizes(values)
        yield from ({self.name: [value]} for value in self.singles(values) if 1 in sizes)
        for size in dict.fromkeys((*sizes[:_MOST_PUBLISHED], sizes[-1])):
            yield {self.name: self.picked.spread(values, size, size)}

    def telling_outcomes(self, bet: Values) -> Iterator[tuple[Any, str]]:
        backed, choices = self.backed(bet), self.choices(bet)
        misses = (value for value in choices if value not in backed)
        return ((value, "ordinary") for value in (backed[0], backed[-1], *islice(misses, 1)))

    def unoffered(self, values: Values) -> Iterator[tuple[str, Values]]:
        return self.picked.unoffered(values)


class OnePay(NumbersPay):
    """It wins when the outcome is the one value named."""

    keys = ("field",)

    def __init__(self, entry: Entry, draw: Draw) -> None:
        super().__init__(entry, draw)
        form = self.outcomes.value_shape
        self.fields = (
            Field(
                self.name,
                schema_of(form),
                lambda _, given, values: self.picked.read_one(given, values),
                lambda choose, _, made: self.outcomes.show(any_of(choose, self.choices(made))),
                form,
                about="It is the outcome that the bet is on.",
            ),
        )

    def backed(self, bet: Values) -> Sequence[Value]:
        return (bet[self.name],)

    def levels(self, values: Values) -> Mapping[Any, str]:
        return {value: str(self.outcomes.show(value)) for value in self.choices(values)}

    def level(self, bet: Values) -> Any:
        return bet[self.name]

    def published_bets(self, values: Values) -> Iterator[Values]:
        return ({self.name: value} for value in self.singles(values))

    def unoffered(self, values: Values) -> Iterator[tuple[str, Values]]:
        lists = super().unoffered(values)
        return (
            (name, {self.name: bet[self.name][0]})
            for name, bet in lists
            if len(bet[self.name]) == 1
        )


class PicksPay(ChancePay):
    """It wins when every pick is safe: one pick a row or, without rows, several in the one draw."""

    keys = ("field", "drawn")
    hides_cash_out = True

    def __init__(self, entry: Entry, draw: Draw) -> None:
        super().__init__(entry, draw)
        outcomes = self.outcomes
        is_plain = not outcomes.repeats and len(set(outcomes.labels)) == sum(outcomes.weights)
        if outcomes.kind in SINGLE or not (outcomes.has_rows or is_plain):
            raise entry["backs"].error(
                "backing picks needs draw.rows, or a list or set of different values drawn "
                "without replacement"
            )
        self.name = self.field_name(entry, "picks")
        self.drawn_are_safe = entry["drawn"].choice("safe") == "safe"
        self.picked = picked_faces(self.name, self._sizes, draw, is_ordered=outcomes.has_rows)
        self.fields = (self.picked.field,)

    def _sizes(self, values: Values) -> range:
        urn = self.draw.urn(values)
        safe = urn.count if self.drawn_are_safe else urn.size - urn.count
        return range(1, max(urn.rows or safe, 1) + 1)

    def wins(self, outcome: Any, bet: Values) -> bool:
        picks = bet[self.name]
        rows = outcome if self.outcomes.has_rows else [outcome] * len(picks)
        return all(
            (pick in row) == self.drawn_are_safe for pick, row in zip(picks, rows, strict=False)
        )

    def chance(self, bet: Values, odds: Odds) -> Fraction:
        picks = bet[self.name]
        if not self.outcomes.has_rows:
            return odds.hits(picks).get(len(picks) * self.drawn_are_safe, Fraction(0))
        chance = Fraction(1)
        for pick in picks:
            missed = odds.hits([pick]).get(0, Fraction(0))
            chance *= 1 - missed if self.drawn_are_safe else missed
        return chance

    def levels(self, values: Values) -> Mapping[Any, str]:
        return {size: str(size) for size in self.picked.sizes(values)}

    def level(self, bet: Values) -> Any:
        return len(bet[self.name])

    def published_bets(self, values: Values) -> Iterator[Values]:
        return (
            {self.name: self.picked.spread(values, n, n)}
            for n in self._sizes(values)[:_MOST_PUBLISHED]
        )

    def telling_outcomes(self, bet: Values) -> Iterator[tuple[Any, str]]:
        """A win, and losses at the first pick and at the last."""
        picks, urn = bet[self.name], self.draw.urn(bet)
        for lost in (None, 0, len(picks) - 1):
            holds = [self.drawn_are_safe != (at == lost) for at in range(len(picks))]
            if urn.rows:
                rows = [
                    self._row(bet, [pick], [held]) for pick, held in zip(picks, holds, strict=True)
                ]
                # Later rows would lose, had the player gone on with the same pick.
                rest = [self._row(bet, picks[-1:], [not self.drawn_are_safe])] * (
                    urn.rows - len(rows)
                )
                outcome = (*rows, *rest)
            else:
                outcome = self._row(bet, picks, holds)
            yield outcome, "ordinary" if lost is None else "win-boundary"

    def _row(self, bet: Values, picks: Sequence[Value], holds: Sequence[bool]) -> tuple[Any, ...]:
        urn = self.draw.urn(bet)
        held = [pick for pick, is_held in zip(picks, holds, strict=True) if is_held]
        others = (value for value in self.outcomes.faces(urn.size) if value not in picks)
        times = urn.count if self.outcomes.repeats else 1
        filler = (value for value in others for _ in range(times))
        return tuple(self.outcomes.joined([*islice(filler, max(urn.count - len(held), 0)), *held]))

    def unoffered(self, values: Values) -> Iterator[tuple[str, Values]]:
        return self.picked.unoffered(values)
