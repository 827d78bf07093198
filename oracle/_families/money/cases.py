"""Stakes that show a price's last digit, a bound, a rounding, or the error of a double."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from itertools import product
from typing import TypeAlias

from oracle._core.errors import InvalidInput
from oracle._core.numbers import places_of
from oracle._core.rounding import MODES, Rounding
from oracle._rules.money import Amount, Money
from oracle._vectors.drafts import LARGE_PAYOUT, SMALL_STAKE, size_flags

_NEAR_PLACES = (4, 10)
_LEAST_PRICE_PLACES = 2
_MOST_PRICE_PLACES = 6
_FACTORS_TRIED = 10
_TIES_TRIED = 200
_TRAPS_OF_A_WAY = 2
_SIMPLE_DENOMINATOR = 10**6
_JUST_BELOW = Fraction(80, 81)
_SMALLER_UNITS = 3

_Way: TypeAlias = Callable[[float, float, int], float | Fraction]
"""From a stake, a multiplier and the units in 1, the payout in units, ready to be rounded."""

_WAYS: tuple[_Way, ...] = (
    lambda stake, factor, scale: stake * factor * scale,
    lambda stake, factor, scale: stake * scale * factor,
    lambda stake, factor, scale: stake * (factor * scale),
    lambda stake, factor, scale: stake * factor / (1 / scale),
    # The stake in whole units; the multiplier in whole hundredths.
    lambda stake, factor, scale: round(stake * scale) * factor,
    lambda stake, factor, scale: stake * (factor * 100) / 100 * scale,
    # Number.EPSILON, before and after the scaling.
    lambda stake, factor, scale: (stake * factor + 2**-52) * scale,
    lambda stake, factor, scale: stake * factor * scale + 2**-52,
    # The double's exact value, as in toFixed and round(x, 2); its shortest digits, as in str(x).
    lambda stake, factor, scale: Fraction(stake * factor) * scale,
    lambda stake, factor, scale: Fraction(repr(stake * factor)) * scale,
)
_SLIPS = (0, -1, 1)
"""A multiplier that was itself computed in doubles may be so many last places off."""


def awkward_stakes(rule: Amount, factor: Fraction) -> Iterator[tuple[Fraction, str]]:
    """(stake, flag) pairs for a payout of stake × factor."""
    yield Fraction(0), "small-amount"
    yield SMALL_STAKE, "small-amount"
    yield Fraction(123_456_789_012, 100), "large-amount"
    if rule.round:
        places = rule.round.places_for(factor)
        unit = Fraction(10) ** -places
        boundary = (factor // unit + Fraction(rule.round.mode.startswith("half"), 2)) * unit
        # Stakes that give an exact tie, above an odd and above an even unit.
        twos = factor.numerator & -factor.numerator
        for odd in (1, 3):
            yield odd * unit / 2 * factor.denominator / twos, "near-tie"
        for extra in _NEAR_PLACES:
            grid = unit / 10**extra / 10 ** len(str(math.floor(factor)))
            yield from ((stake, "near-tie") for stake in _around(boundary / factor, grid))
        if rule.round.digits and rule.round.places is not None:
            # The places decide below this amount, and the digits from ten times as much.
            parting = Fraction(10) ** (rule.round.digits - 1 - rule.round.places)
            for amount in (parting * _JUST_BELOW, 10 * parting / _JUST_BELOW):
                stake = Rounding("floor", digits=rule.round.digits + 3)(amount / factor)
                yield stake, next(size_flags(stake, amount), "near-tie")
    if rule.min is not None:
        yield from ((stake, "cap") for stake in _around(rule.min / factor, Fraction(1, 10**8)))
    if rule.max is not None:
        yield from ((stake, "cap") for stake in _around(rule.max / factor, Fraction(1, 100)))
        yield Fraction(math.ceil(10 * rule.max / factor)), "cap"


def _around(value: Fraction, grid: Fraction) -> list[Fraction]:
    """The nearest stakes on the grid below, at and above the value."""
    steps = range(math.ceil(value / grid) - 1, math.floor(value / grid) + 2)
    return [step * grid for step in steps if step > 0]


def shows_price(rule: Amount, factor: Fraction, stake: Fraction) -> bool:
    """Whether the payout of this stake would change with the last digit of the multiplier."""
    amount = stake * factor
    if (rule.max is not None and amount >= rule.max) or (rule.min and 0 < amount <= rule.min):
        return False
    change = stake * _last_digit(factor)
    return change >= Fraction(10) ** -rule.round.places_for(amount) if rule.round else stake > 0


def stake_showing(rule: Amount, factor: Fraction) -> Fraction:
    """A power of ten that shows the multiplier's last digit or, under a cap, the most of it."""
    ceiling = min(rule.max or LARGE_PAYOUT, LARGE_PAYOUT)
    stake = Fraction(1)
    while stake * factor >= ceiling:
        stake /= 10
    while not shows_price(rule, factor, stake) and 10 * stake * max(factor, Fraction(1)) < ceiling:
        stake *= 10
    return stake


def stakes_showing(rule: Amount, factor: Fraction) -> list[Fraction]:
    """That stake or, where the rounding is too coarse for it, those beside one of its steps."""
    stake = stake_showing(rule, factor)
    if not (rule.round and factor) or shows_price(rule, factor, stake):
        return [stake]
    unit = Fraction(10) ** -rule.round.places_for(stake * factor)
    step = (stake * factor // unit + Fraction(rule.round.mode.startswith("half"), 2) or 1) * unit
    # Moving the stake by one place of this grid changes the amount by less than that digit would.
    grid = stake * _last_digit(factor) / 10 ** len(str(math.ceil(10 * factor)))
    return _around(step / factor, grid)


def _last_digit(factor: Fraction) -> Fraction:
    places = places_of(factor)
    places = _MOST_PRICE_PLACES if places is None else min(places, _MOST_PRICE_PLACES)
    return Fraction(1, 10 ** max(places, _LEAST_PRICE_PLACES))


def float_traps(
    rule: Amount, factors: Iterable[Fraction], paid: Callable[[Fraction, Fraction], Money]
) -> Iterator[tuple[Fraction, Fraction]]:
    """(factor, stake) pairs that each common way of paying in doubles gets wrong, if it can.

    `paid(factor, stake)` is the spec's own payout. A double's error shows only at a tie, so the
    search goes through the ties of the simplest factors, from the least stake up.
    """
    if not rule.round:
        return
    mode, traps = MODES[rule.round.mode], Counter[tuple[_Way, int]]()
    rates = {factor: _rate(factor, paid) for factor in sorted(set(factors), reverse=True) if factor}
    for factor in _with_most_ties(rates, rule.round.mode.startswith("half")):
        rate = float(rates[factor])
        wanted = [each for each in product(_WAYS, _SLIPS) if traps[each] < _TRAPS_OF_A_WAY]
        for stake in _tied_stakes(rule, rates[factor]):
            with suppress(InvalidInput):
                money = paid(factor, stake)
                places = rule.round.places_for(money.unrounded)
                if money.capped or places < 0:
                    continue
                scale, given = 10**places, float(stake)
                units = int(money.value * scale)
                caught = [
                    (way, slip)
                    for way, slip in wanted
                    if _rounded(mode, way(given, rate + slip * math.ulp(rate), scale)) != units
                ]
                if caught:
                    traps.update(caught)
                    wanted = [each for each in wanted if each not in caught]
                    yield factor, stake
            if not wanted:
                break


def _with_most_ties(rates: Mapping[Fraction, Fraction], is_half: bool) -> list[Fraction]:
    """One factor for each of the least denominators. Only an even one can give half a unit."""
    by_denominator = {rate.denominator: factor for factor, rate in rates.items() if rate != 1}
    ranked = sorted(by_denominator, key=lambda each: (is_half and each % 2, each))
    return [by_denominator[each] for each in ranked[:_FACTORS_TRIED]] or list(rates)


def _rounded(mode: Callable[[Fraction], int], units: float | Fraction) -> int:
    return mode(units)  # type: ignore[arg-type]  # a mode rounds a double as code would


def _rate(factor: Fraction, paid: Callable[[Fraction, Fraction], Money]) -> Fraction:
    """What a unit staked returns, after a formula's fee and without a double's own error."""
    rate = factor
    with suppress(InvalidInput):
        money = paid(factor, Fraction(1))
        rate = factor if money.capped else money.unrounded or factor
    simple = rate.limit_denominator(_SIMPLE_DENOMINATOR)
    return simple if abs(simple - rate) < rate / 2**48 else rate


def _tied_stakes(rule: Amount, rate: Fraction) -> Iterator[Fraction]:
    """The least stakes, in the payout's own unit, whose payout lies just where it is rounded."""
    assert rule.round
    places = rule.round.places_for(rate)
    # Where significant digits are kept, smaller amounts have other units, and other errors.
    for further in range(_SMALLER_UNITS + 1 if rule.round.digits else 1):
        unit = Fraction(10) ** -(places + further)
        yield from _tied_in(unit, rate, rule.round.mode.startswith("half"))


def _tied_in(unit: Fraction, rate: Fraction, is_half: bool) -> Iterator[Fraction]:
    period = rate.denominator * unit
    if is_half and rate.denominator % 2:
        # No stake in that unit gives half a unit, but one with further places does.
        period /= rate.numerator & -rate.numerator
    first = period / 2 if is_half else period
    for stake in (first + count * period for count in range(_TIES_TRIED)):
        if stake * rate >= LARGE_PAYOUT:
            return
        yield stake
