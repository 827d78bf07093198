"""What a bet on a draw pays.

The bet's fields choose a row of rules. A measure of the outcome is held against their conditions
in order, and the first that holds gives the price. A paytable and every other way to pay are read
into this one form.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from functools import cached_property
from typing import Any, TypeAlias

from oracle._core.arithmetics import LOGIC
from oracle._core.errors import InvalidInput, quote
from oracle._core.formula import Formula
from oracle._rules.choices import Option
from oracle._rules.draws.counting import Uncountable
from oracle._rules.draws.draw import Draw
from oracle._rules.draws.measures import SINGLE, Measure, measured
from oracle._rules.draws.odds import Odds
from oracle._rules.draws.terms import Grid, PickList
from oracle._rules.draws.urn import Urn
from oracle._rules.fields import Field, Json, Values
from oracle._rules.money import Money, MoneyRules, Survival, Variables

CONDITION_NAMES = ("result", "target", "lower", "upper", "steps", "picks", "needed")
"""What a condition may use: the measure's result, and the bet's numbers in the same unit."""
MOST_PICKS_ONE_BY_ONE = 1_000
_REMEMBERED_BETS = 1 << 12
_BETS_IN_A_TABLE = 60
_MOST_ARITHMETIC = 2 * 10**11
"""The number of chances, times the square of their length in bits."""

RowKey: TypeAlias = tuple[Any, ...]


class Backing(Enum):
    """What a player backs."""

    NOTHING = "nothing"
    """A paytable decides."""
    SIDE = "side"
    BAND = "band"
    STEPS = "steps"
    ONE = "one"
    NUMBERS = "numbers"
    PICKS = "picks"
    CALLS = "calls"


@dataclass(frozen=True, eq=False)
class PayRule:
    """A condition on the measure, and the price that it pays."""

    label: Json
    """What has to happen, as a table shows it."""
    condition: Formula | tuple[Any, ...]
    """A formula, or the results for which it holds."""
    price: Fraction | None
    """None for the RTP divided by the rule's chance."""

    @property
    def results(self) -> tuple[Any, ...]:
        """The results that a paytable lists for this rule."""
        return self.condition if isinstance(self.condition, tuple) else ()

    @cached_property
    def holds(self) -> Callable[[Sequence[Any]], object]:
        """The formula, as a function of the values of `CONDITION_NAMES`."""
        assert isinstance(self.condition, Formula)
        return self.condition.compile(LOGIC, CONDITION_NAMES, {})


@dataclass(frozen=True, eq=False)
class PayRow:
    """The rules of one bet, of which the first that holds pays."""

    rules: tuple[PayRule, ...]

    def rule_for(self, result: Any, numbers: Sequence[Any]) -> PayRule | None:
        if self._listed:
            return self._listed.get(result)
        return next((rule for rule in self.rules if rule.holds((result, *numbers))), None)

    @cached_property
    def _listed(self) -> dict[Any, PayRule]:
        """A paytable's rules, by result."""
        return {result: rule for rule in reversed(self.rules) for result in rule.results}


@dataclass(frozen=True, eq=False, kw_only=True)
class Pay:
    """The pay of a game of draws. A bet is the values of `options` and `fields`, as they read."""

    draw: Draw
    backs: Backing
    measure: Measure
    by: tuple[str, ...]
    """The fields that choose a row. A list chooses by its length."""
    rows: Mapping[RowKey, PayRow]
    money: MoneyRules
    options: tuple[Option, ...]
    """The declared fields that a bet has, the round's included."""
    fields: tuple[Field, ...] = ()
    """The fields that the backing adds."""
    picks: PickList | None = None
    grid: Grid | None = None
    at_least: Formula | None = None
    """How many picks must be right, where that is not all of them."""
    drawn_are_safe: bool = True
    rtp: Fraction | None = None
    out_of: int | None = None
    """Where a house prices the winning candidates against another total than the true one."""

    def row(self, bet: Values) -> PayRow:
        key = tuple([_counted(bet[name]) for name in self.by])
        if key not in self.rows:
            if self.backs is not Backing.NOTHING:
                raise InvalidInput("the spec's pay.table has no price for this bet")
            named = ", ".join(f"{name} {value}" for name, value in zip(self.by, key, strict=True))
            raise InvalidInput(f"no bet is offered with {named}")
        return self.rows[key]

    def rule_for(self, outcome: Any, bet: Values) -> PayRule | None:
        """The first of the bet's rules that holds for this outcome."""
        return self.row(bet).rule_for(self._result(outcome, bet), self._numbers(bet))

    def multiplier(self, outcome: Any, bet: Values) -> Money:
        prices = self.prices(bet)  # a bet that is not offered is rejected, even if it loses
        rule = self.rule_for(outcome, bet)
        if rule is None and self.backs is Backing.NOTHING:
            shown = self.draw.outcomes.show(outcome)
            raise InvalidInput(f"no round has the outcome {quote(shown)}")
        return prices[rule] if rule else self.loss

    @cached_property
    def loss(self) -> Money:
        return Money(self.money.multiplier, Fraction(0), capped=False)

    def prices(self, bet: Values) -> Mapping[PayRule, Money]:
        """The multiplier of each of the bet's rules. It rejects a bet that is not offered."""
        key = self.odds_key(bet)
        if (known := self._prices.get(key)) is None:
            if len(self._prices) >= _REMEMBERED_BETS:
                self._prices.clear()
            known = self._prices[key] = {r: self._price(r, bet) for r in self.row(bet).rules}
        return known

    def chances(self, bet: Values, odds: Odds) -> list[Fraction]:
        """The chance of each of the bet's rules."""
        row, numbers = self.row(bet), self._numbers(bet)
        if odds.counts_words and self.is_too_long(odds.urn, odds.picker.bits):
            raise Uncountable("the counts of so many words have too many digits to work with")
        shares: dict[PayRule | None, Fraction | int] = defaultdict(int)
        for result, share in self._results(bet, odds, numbers).items():
            shares[row.rule_for(result, numbers)] += share
        total = sum(shares.values())
        return [Fraction(shares[rule], total) for rule in row.rules]

    def is_too_long(self, urn: Urn, bits_a_step: int) -> bool:
        """Whether a table's exact chances would have too many digits to add in a few seconds."""
        return self._cells * (urn.count * (urn.rows or 1) * bits_a_step) ** 2 > _MOST_ARITHMETIC

    @cached_property
    def _cells(self) -> int:
        """How many chances a table has."""
        if self.backs is Backing.NOTHING:
            return sum(len(row.rules) for row in self.rows.values())
        return _BETS_IN_A_TABLE

    def variables(self, bet: Values) -> Variables:
        """What the bet gives to the spec's formulas. A list gives its length."""
        numbers: dict[str, Fraction | int] = {}
        for option in self.options:
            numbers |= option.numbers(bet[option.name])
        if self.rtp is not None:
            numbers["rtp"] = self.rtp
        return numbers | {
            name: _counted(bet[name]) for name in numeric_fields(self.fields, self.picks)
        }

    def odds_key(self, bet: Values) -> tuple[Any, ...]:
        """What bets with the same prices and the same ideal chances have in common."""
        values = [bet[name] for name in self._names]
        return tuple(map(_counted, values)) if self.picks_are_alike else tuple(values)

    def _result(self, outcome: Any, bet: Values) -> Any:
        if self.picks:
            shown = outcome if isinstance(outcome, tuple) else (outcome,)
            return measured(self.measure, shown, self.picks.of(bet))
        is_shown = self.measure is self.draw.outcomes.kind
        return outcome if is_shown else measured(self.measure, outcome)

    def _results(
        self, bet: Values, odds: Odds, numbers: Sequence[Any]
    ) -> Mapping[Any, Fraction | int]:
        """The relative chance of each result, or of one that stands for all that fare alike."""
        if self.picks and self.measure is Measure.MATCHES:
            return dict(enumerate(odds.ways_to_match(self.picks.of(bet))))
        if self.picks and self.draw.outcomes.kind in SINGLE:
            hit = odds.among(self.picks.of(bet))
            return {0: 1 - hit, 1: hit}
        if self.picks:
            return dict(enumerate(odds.ways_to_hit(self.picks.of(bet))))
        if (
            self.measure is Measure.ONE
            and self.backs is not Backing.NOTHING
            and not odds.urn.strips
        ):
            # A condition only compares, so it can change only beside one of the bet's numbers.
            return odds.stretches(math.floor(each) + step for each in numbers for step in (0, 1))
        return {result: each.chance for result, each in odds.tally(self.measure).items()}

    def _numbers(self, bet: Values) -> tuple[Any, ...]:
        """The values of `CONDITION_NAMES`, but for the result. One that a bet lacks is 0."""
        if self.grid:
            scale = 10**self.draw.outcomes.decimals
            if self.backs is Backing.SIDE:
                return bet["target"] * scale, 0, 0, 0, 0, 0
            return 0, bet["lower"] * scale, bet["upper"] * scale, 0, 0, 0
        if self.backs is Backing.STEPS:
            return 0, 0, 0, bet[self.fields[0].name], 0, 0
        picks = len(self.picks.of(bet)) if self.picks else 0
        return 0, 0, 0, 0, picks, self.needed(bet) if self.at_least else picks

    def needed(self, bet: Values) -> int:
        """How many of the bet's picks must be right."""
        assert self.picks
        if self.at_least is None:
            return len(self.picks.of(bet))
        variables = self.variables(bet)
        try:
            return int(self.at_least.compile(LOGIC, list(variables), {})(list(variables.values())))
        except ZeroDivisionError:
            raise InvalidInput("pay.at_least divides by zero for this bet") from None

    def _price(self, rule: PayRule, bet: Values) -> Money:
        if self.backs is not Backing.NOTHING:
            (chance,) = self.chances(bet, self.draw.odds(bet))
            if not 0 < chance < 1:
                fate = "always" if chance else "never"
                raise InvalidInput(f"this bet would {fate} win, so it is not offered")
        variables = self.variables(bet)
        if rule.price is not None:
            return self.money.multiplier_of(rule.price, {**variables, "cell": rule.price})
        if self.out_of:
            chance *= Fraction(self.draw.urn(bet).size, self.out_of)
        fair = 1 / chance
        if self.money.per_pick:
            fair = self.money.fair_by_picks(self._survivals(bet), variables)
        priced = {**variables, "fair": fair, "chance": chance}
        return self.money.multiplier_of(variables["rtp"] * fair, priced)

    def _survivals(self, bet: Values) -> Iterator[Survival]:
        """Each pick or step of the bet, given that those before it were safe."""
        odds, urn = self.draw.odds(bet), self.draw.urn(bet)
        if self.picks is None:
            name, before = self.fields[0].name, Fraction(1)
            if bet[name] > MOST_PICKS_ONE_BY_ONE:
                raise InvalidInput(
                    f"multiplier.per_pick prices at most {MOST_PICKS_ONE_BY_ONE:,} {name}"
                )
            for step in range(bet[name]):
                after = before - odds.among([step])
                left = urn.size if self.draw.picker.repeats else max(urn.size - step, 1)
                yield Survival(after / before * left, left)
                before = after
        elif urn.rows:
            for pick in self.picks.of(bet):
                missed = odds.hits([pick]).get(0, Fraction(0))
                yield Survival((1 - missed if self.drawn_are_safe else missed) * urn.size, urn.size)
        else:
            safe = urn.count if self.drawn_are_safe else urn.size - urn.count
            yield from (Survival(safe - k, urn.size - k) for k in range(len(self.picks.of(bet))))

    @cached_property
    def picks_are_alike(self) -> bool:
        """Whether only the number of a bet's picks matters to its ideal odds, and not which."""
        outcomes = self.draw.outcomes
        if outcomes.kind in SINGLE and outcomes.kind is not Measure.ONE:
            return False
        if self.measure is Measure.MATCHES and not (outcomes.repeats or outcomes.has_rows):
            return False
        return all(urn.is_plain for urn in self.draw.urns.values())

    @cached_property
    def _names(self) -> list[str]:
        return [*(each.name for each in self.options), *(each.name for each in self.fields)]

    @cached_property
    def _prices(self) -> dict[tuple[Any, ...], Mapping[PayRule, Money]]:
        return {}


def numeric_fields(fields: Sequence[Field], picks: PickList | None) -> list[str]:
    """The backing's fields that formulas may use."""
    one_value = picks.name if picks and picks.is_single else None
    numeric = (
        each for each in fields if each.form.depth or each.form.values in ("number", "count")
    )
    return [each.name for each in numeric if each.name != one_value]


def _counted(value: Any) -> Any:
    return len(value) if type(value) is tuple else value
