"""The money: what was staked, paid and expected, by game and currency."""

import math
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from oracle._audit.luck.bias import Bias, allowing_for
from oracle._audit.luck.chance import chance_of_at_most
from oracle._audit.luck.wagers import Bounds, Floats, Prizes, Sum, Wager
from oracle._audit.values import Ratio
from oracle._core.errors import InvalidInput

UNPRICED = "some bets lack what their odds depend on"
_EFFORT = 10**7
_BETS_AT_FULL_EFFORT = 10_000


@dataclass(frozen=True, eq=False)
class Payouts:
    """What a bet pays under an ideal draw."""

    per_unit: Prizes
    at_stake: Callable[[Fraction], Prizes] | None
    """The amounts paid on a stake; None where they are the stake times `per_unit`."""

    def wager(self, stake: Fraction, times: int) -> Wager:
        if self.at_stake is None:
            return Wager(self.per_unit, stake, times)
        return Wager(self.at_stake(stake), Fraction(1), times)


@dataclass(frozen=True, eq=False)
class BetOdds:
    """A bet's payouts, which others may share, and how far its true chances are from theirs."""

    payouts: Payouts
    bias: Callable[[], Bias]


@dataclass
class Account:
    bets: int = 0
    staked: Sum = field(default_factory=Sum)
    paid: Sum = field(default_factory=Sum)
    short: Sum = field(default_factory=Sum)
    exactly_paid: Sum = field(default_factory=Sum)
    """As `paid`, but with the spec's exact amount for each payout that is right."""
    stakes: dict[tuple[BetOdds, int, int], int] = field(default_factory=lambda: defaultdict(int))
    """How often each bet was made at each stake, as a ratio: a Fraction is slow to hash."""
    why_no_chance: str | None = None
    is_priced: bool = True
    steps: "array[float]" = field(default_factory=lambda: array("d"))
    """For the chart alone: each bet's time, its gain and its expected gain."""

    def add(
        self, odds: BetOdds | None, stake: Ratio, paid: Ratio, exactly_paid: Ratio, time: float
    ) -> None:
        self.bets += 1
        numerator, denominator = stake
        self.staked.add_ratio(numerator, denominator)
        if paid[0] or exactly_paid[0]:
            self.paid.add_ratio(*paid)
            self.exactly_paid.add_ratio(*exactly_paid)
        staked = numerator / denominator
        if odds is None or (expected := _roughly_expected(odds.payouts, stake, staked)) is None:
            self.is_priced, self.why_no_chance = False, UNPRICED
            return
        common = math.gcd(numerator, denominator)
        self.stakes[odds, numerator // common, denominator // common] += 1
        self.steps.fromlist([time, paid[0] / paid[1] - staked, expected - staked])

    def absorb(self, other: "Account") -> None:
        self.bets += other.bets
        for name in ("staked", "paid", "short", "exactly_paid"):
            getattr(self, name).absorb(getattr(other, name))
        for key, times in other.stakes.items():
            self.stakes[key] += times
        self.why_no_chance = self.why_no_chance or other.why_no_chance
        self.is_priced &= other.is_priced
        self.steps += other.steps

    def wagers(self) -> list[Wager]:
        """In an order that does not depend on the rows', so that the rounding does not either."""
        alike: dict[tuple[Payouts, int, int], int] = defaultdict(int)
        for (odds, numerator, denominator), times in self.stakes.items():
            alike[odds.payouts, numerator, denominator] += times
        wagers = [key[0].wager(Fraction(key[1], key[2]), times) for key, times in alike.items()]
        return wagers if self.why_no_chance else sorted(wagers, key=_rank)


def _rank(wager: Wager) -> tuple[Floats, tuple[int, int], int]:
    return wager.prizes.floats, wager.stake.as_integer_ratio(), wager.times


def _roughly_expected(payouts: Payouts, stake: Ratio, staked: float) -> float | None:
    """None where the spec's formula gives no payout for one of the prizes at this stake."""
    if payouts.at_stake is None:
        return staked * payouts.per_unit.float_mean
    with suppress(InvalidInput):
        return payouts.at_stake(Fraction(*stake)).float_mean
    return None


class Total(NamedTuple):
    game: str
    currency: str | None
    bets: int
    staked: Fraction
    paid: Fraction
    expected: Fraction | None
    short: Fraction
    chance: Bounds | None
    why_no_chance: str | None


class Luck(NamedTuple):
    """The chance for all the games of one currency that allow one."""

    currency: str | None
    games: list[str]
    bets: int
    chance: Bounds


class Ledger:
    def __init__(self) -> None:
        self.accounts: dict[tuple[str, str | None], Account] = defaultdict(Account)
        """By game and currency."""

    def absorb(self, other: "Ledger") -> None:
        for key, account in other.accounts.items():
            self.accounts[key].absorb(account)

    def by_currency(self) -> Iterator[tuple[str | None, dict[str, Account]]]:
        for currency in sorted({each for _, each in self.accounts}, key=lambda each: each or ""):
            games = sorted(game for game, each in self.accounts if each == currency)
            yield currency, {game: self.accounts[game, currency] for game in games}

    def totals(self) -> tuple[list[Total], list[Luck]]:
        everything = max(sum(each.bets for each in self.accounts.values()), _BETS_AT_FULL_EFFORT)

        def chance(wagers: list[Wager], accounts: Sequence[Account]) -> Bounds:
            bets = min(sum(each.bets for each in accounts), _BETS_AT_FULL_EFFORT)
            paid = sum((each.exactly_paid.value for each in accounts), Fraction(0))
            ideal = chance_of_at_most(wagers, paid, _EFFORT * bets // everything + 10**5)
            made: dict[BetOdds, int] = defaultdict(int)
            for each in accounts:
                for key, times in each.stakes.items():
                    made[key[0]] += times
            return allowing_for([(odds.bias(), times) for odds, times in made.items()], ideal)

        totals: list[Total] = []
        luck = []
        for currency, accounts in self.by_currency():
            pooled: list[Wager] = []
            for game, account in accounts.items():
                wagers, why_not = account.wagers(), account.why_no_chance
                bounds = None if why_not else chance(wagers, [account])
                pooled += [] if why_not else wagers
                expected = _expected(wagers) if account.is_priced else None
                amounts = account.staked.value, account.paid.value, expected, account.short.value
                totals.append(Total(game, currency, account.bets, *amounts, bounds, why_not))
            if fit := {game: each for game, each in accounts.items() if not each.why_no_chance}:
                alone = next(each.chance for each in reversed(totals) if each.chance)
                bounds = alone if len(fit) == 1 else chance(pooled, list(fit.values()))
                luck.append(Luck(currency, list(fit), sum(a.bets for a in fit.values()), bounds))
        return totals, luck


def _expected(wagers: list[Wager]) -> Fraction:
    total = Sum()
    for prizes, stake, times in wagers:
        total.add_product(prizes.mean, stake, times)
    return total.value
