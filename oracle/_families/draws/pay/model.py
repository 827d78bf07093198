"""What the models of both ways of paying share: reading a bet, and counting draws."""

import math
import re
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement, product
from typing import Any

from oracle._families.draws.round_model import Input, RoundModel
from oracle._rules.draws.spec import DrawSpec
from oracle._rules.draws.urn import Urn


@lru_cache(maxsize=8)
def _spreads_of(_: DrawSpec) -> dict[tuple[Urn, str], Mapping[Any, Fraction]]:
    """No fault changes these, so a spec's models share them."""
    return {}


class BetModel(RoundModel, ABC):
    def __init__(self, spec: DrawSpec) -> None:
        super().__init__(spec)
        self.pay: Any = spec.pay
        self._spreads = _spreads_of(spec)

    def value(self, given: Any) -> Any:
        if isinstance(given, list):
            return list(map(self.value, given))
        if not self.spec.draw.outcomes.is_numeric:
            return given
        self.require("number", re.fullmatch(r"-?[0-9.]+", str(given)) is not None)
        return Fraction(given)

    def supply(self, urn: Urn) -> Mapping[Any, Fraction]:
        """How many candidates have each value."""
        outcomes = self.spec.draw.outcomes
        if (urn, "") not in self._spreads:
            supply: Any = Counter()
            numbers = (
                Fraction(outcomes.first + at, 10**outcomes.decimals) for at in range(urn.size)
            )
            pairs = zip(outcomes.labels, outcomes.weights, strict=True)
            for value, weight in pairs if outcomes.labels else ((each, 1) for each in numbers):
                supply[value] += weight
            self._spreads[urn, ""] = supply
        return self._spreads[urn, ""]

    def ways(self, urn: Urn, classes: Sequence[tuple[Any, int]]) -> Fraction:
        """The chance of drawing, for each (candidates, times), so many times from those."""
        if self.picker.repeats:
            each = (Fraction(size, urn.size) ** k / math.factorial(k) for size, k in classes)
            return math.factorial(urn.count) * math.prod(each, start=Fraction(1))
        ways = math.prod(math.comb(size, times) for size, times in classes)
        return Fraction(ways, math.comb(urn.size, urn.count))

    def hit_chance(self, urn: Urn, picks: Sequence[Any], hits: int) -> Fraction:
        picked = sum(self.supply(urn)[pick] for pick in picks)
        return self.ways(urn, [(picked, hits), (urn.size - picked, urn.count - hits)])

    def spread(self, urn: Urn, measure: str) -> Mapping[Any, Fraction]:
        """The chance of each result, by listing every way to draw."""
        if (urn, measure) not in self._spreads:
            supply = self.supply(urn)
            spread: Any = Counter()
            if measure in ("one", "least"):
                left = urn.size
                for value in sorted(supply):
                    spread[value] = self.ways(urn, [(left, urn.count)])
                    left -= int(supply[value])
                    spread[value] -= self.ways(urn, [(left, urn.count)])
            elif measure == "list":
                for listed in product(supply, repeat=urn.count):
                    spread[listed] = self.in_order(urn, listed)
            else:
                for drawn in combinations_with_replacement(supply, urn.count):
                    classes = [(supply[value], k) for value, k in Counter(drawn).items()]
                    spread[self.measure(measure, drawn)] += self.ways(urn, classes)
            self._spreads[urn, measure] = {key: chance for key, chance in spread.items() if chance}
        return self._spreads[urn, measure]

    def in_order(self, urn: Urn, drawn: Sequence[Any]) -> Fraction:
        chance = Fraction(1)
        for at, value in enumerate(drawn):
            gone = () if self.picker.repeats else drawn[:at]
            chance *= Fraction(self.supply(urn)[value] - gone.count(value), urn.size - len(gone))
        return chance

    def measure(self, measure: str, values: Sequence[Any]) -> Any:
        if measure == "pattern":
            return tuple(sorted(Counter(values).values(), reverse=True))
        if measure in ("list", "set"):
            return tuple(sorted(values) if measure == "set" else values)
        return sum(values) if measure == "sum" else min(values)

    def shown_multiplier(self, raw: Fraction) -> Fraction:
        return self.rounded(self.capped(raw, self.spec.multiplier), self.spec.multiplier.round)

    def factor(self, raw: Fraction) -> Fraction:
        if self.spec.pays_rounded_multiplier:
            return self.shown_multiplier(raw)
        return self.capped(raw, self.spec.multiplier)

    def read_outcome(self, given: Input) -> Any:
        urn, outcome, kind = (
            self.urn(given),
            self.value(given["outcome"]),
            self.spec.draw.outcomes.kind,
        )
        if isinstance(outcome, list):
            self.require("outcome", len(outcome) == (urn.rows or urn.count))
        else:
            self.require(
                "outcome",
                outcome in (self.supply(urn) if kind == "one" else self.spread(urn, kind)),
            )
        return outcome

    def chosen(
        self, given: Input, name: str, sizes: Sequence[int], valid: Any, *, distinct: bool = True
    ) -> Any:
        picks = self.value(given[name])
        self.require("bet", len(picks) in sizes and all(pick in valid for pick in picks))
        self.require("bet", not distinct or len(set(picks)) == len(picks))
        return picks

    @abstractmethod
    def won(self, outcome: Any, given: Input) -> Fraction:
        """The multiplier before its cap and rounding."""

    def answer_payout(self, stake: str, **given: Any) -> str:
        factor = self.factor(self.won(self.read_outcome(given), given))
        return self.pays(self.stake(stake), factor, self.spec.payout)
