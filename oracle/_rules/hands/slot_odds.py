"""A line slot's exact return and variance, without going through its spins one by one."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from math import comb, prod
from typing import NamedTuple, TypeAlias

from oracle._rules.hands.slot_machine import SCATTER, WILD, LineWin, Machine

_ZERO = Fraction(0)

SpinCounts: TypeAlias = Counter[tuple[Fraction, bool]]
"""How many spins pay each amount of whole stakes, and award free spins or do not."""


class LinePattern(NamedTuple):
    """Some of the ways in which a line can read, which all pay the same."""

    allowed: Sequence[Collection[str]]
    """The symbols that each reel may show."""
    example: Sequence[str]
    """The run from the left, in one of them."""


class ReturnParts(NamedTuple):
    """A return per unit staked, by where it is won. The first two are of the paid spin."""

    lines: Fraction
    scatters: Fraction
    free_spins: Fraction


def line_patterns(machine: Machine) -> Iterator[LinePattern]:
    """Patterns such that every reading of a line fits exactly one."""
    reels = len(machine.reels)
    symbols = dict.fromkeys(symbol for strip in machine.reels for symbol in strip)
    yield LinePattern([{WILD}] * reels, [WILD] * reels)
    for symbol in (each for each in symbols if each != WILD):
        either = {symbol, WILD}
        for length in range(1, reels + 1):
            # A run is the symbol alone, or is free from where it has had both that and a wild.
            starts = [[symbol] * length]
            starts += [[symbol] * before + [WILD] for before in range(1, length)]
            starts += [[WILD] * before + [symbol] for before in range(1, length)]
            after = [symbols.keys() - either, *[symbols.keys()] * reels][: reels - length]
            for start in starts:
                free = length - len(start)
                allowed = [*({each} for each in start), *[either] * free, *after]
                yield LinePattern(allowed, start + [symbol] * free)


def _convolved(reels: Iterable[Counter[int]]) -> Counter[int]:
    """The spins with each number of scatters, from each reel's stops with each number."""
    spins = Counter({0: 1})
    for reel in reels:
        before, spins = spins, Counter()
        for scatters, ways in before.items():
            for more, stops in reel.items():
                spins[scatters + more] += ways * stops
    return spins


class SlotOdds:
    """Every stop is taken as equally likely. Then all lines have the same chances."""

    def __init__(self, machine: Machine) -> None:
        self.machine, self.free = machine, machine.free_spins
        self.combinations = prod(map(len, machine.reels))

    @cached_property
    def scatter_chances(self) -> dict[int, Fraction]:
        """For each number of scatters that the window can show."""
        reels = (Counter(c.count(SCATTER) for c in reel) for reel in self.machine.columns)
        spins = sorted(_convolved(reels).items())
        return {scatters: Fraction(ways, self.combinations) for scatters, ways in spins}

    @cached_property
    def award_chance(self) -> Fraction:
        """That one spin awards free spins."""
        awards = self.machine.awards_spins
        return sum((p for scatters, p in self.scatter_chances.items() if awards(scatters)), _ZERO)

    @cached_property
    def _first_line(self) -> Counter[tuple[LineWin | None, int]]:
        """The spins with each win on the first line and each number of scatters in the window."""
        machine, spins = self.machine, Counter[tuple[LineWin | None, int]]()
        reels = [
            Counter((column[row], column.count(SCATTER)) for column in reel)
            for reel, row in zip(machine.columns, machine.lines[0], strict=True)
        ]

        def showing(reel: Counter[tuple[str, int]], allowed: Collection[str]) -> Counter[int]:
            stops = Counter[int]()
            for (symbol, scatters), number in reel.items():
                if symbol in allowed:
                    stops[scatters] += number
            return stops

        for allowed, example in line_patterns(machine):
            win = machine.line_win(example)
            for scatters, ways in _convolved(map(showing, reels, allowed)).items():
                spins[win, scatters] += ways
        return spins

    @cached_property
    def win_chances(self) -> dict[LineWin, Fraction]:
        """On any one line."""
        reels, spins = list(map(Counter, self.machine.reels)), Counter[LineWin]()
        for allowed, example in line_patterns(self.machine):
            if win := self.machine.line_win(example):
                pairs = zip(reels, allowed, strict=True)
                spins[win] += prod(sum(reel[each] for each in symbols) for reel, symbols in pairs)
        return {win: Fraction(ways, self.combinations) for win, ways in spins.items() if ways}

    @cached_property
    def _early_ends(self) -> list[tuple[int, int, int]]:
        """(spins, further awards, ways) for each way in which free spins end short of the cap.

        Of the orders of k - 1 awards among k × n spins, one in k keeps play going to the last
        spin. That is the hitting time theorem. The ways are out of d ** spins, where d is the
        denominator of the chance of an award.
        """
        assert self.free
        assert self.free.at_most
        (awarding, out_of), ends = self.award_chance.as_integer_ratio(), []
        for further, spins in enumerate(range(self.free.spins, self.free.at_most, self.free.spins)):
            orders = comb(spins, further) // (further + 1)
            ways = orders * awarding**further * (out_of - awarding) ** (spins - further)
            ends.append((spins, further, ways))
        return ends

    def _over_early_ends(self, value: Callable[[int, int], int]) -> Fraction:
        """The sum of each early end's chance times `value(spins, further awards)`.

        It is kept in integers by Horner's rule, as reducing each long fraction would take seconds.
        """
        assert self.free
        step, total = self.award_chance.denominator**self.free.spins, 0
        for spins, further, ways in self._early_ends:
            total = total * step + ways * value(spins, further)
        return Fraction(total, step ** len(self._early_ends))

    @cached_property
    def cap_chance(self) -> Fraction:
        """That free spins, once they have been awarded, go on up to the cap."""
        if self.free is None or self.free.at_most is None:
            return _ZERO
        return 1 - self._over_early_ends(lambda *_: 1)

    @cached_property
    def mean_free_spins(self) -> Fraction:
        """Once they have been awarded."""
        if self.free is None:
            return _ZERO
        if (cap := self.free.at_most) is None:
            return self.free.spins / (1 - self.free.spins * self.award_chance)
        return cap - self._over_early_ends(lambda spins, _: cap - spins)

    def parts(self, *, bought: bool) -> ReturnParts:
        machine = self.machine
        lines = sum((p * machine.line_pay(win) for win, p in self.win_chances.items()), _ZERO)
        scatters = sum((p * machine.scatter_pay(n) for n, p in self.scatter_chances.items()), _ZERO)
        if self.free is None:
            return ReturnParts(lines, scatters, _ZERO)
        # Whether a spin is played depends only on those before it, so Wald's identity holds.
        bonus = self.mean_free_spins * self.free.multiplier * (lines + scatters)
        if bought:
            assert self.free.buy
            return ReturnParts(_ZERO, _ZERO, bonus / self.free.buy)
        return ReturnParts(lines, scatters, self.award_chance * bonus)

    def variance_of_one_line(self, *, bought: bool) -> Fraction:
        """Of what a whole round gives back per unit staked, when only the first line is played."""
        return self.variance(self.spins_of_one_line, bought=bought)

    @cached_property
    def spins_of_one_line(self) -> SpinCounts:
        machine, spins = self.machine, SpinCounts()
        for (win, scatters), ways in self._first_line.items():
            pay = machine.scatter_pay(scatters) + (machine.line_pay(win) if win else 0)
            spins[pay, machine.awards_spins(scatters)] += ways
        return +spins

    def variance(self, spins: SpinCounts, *, bought: bool) -> Fraction:
        """Of what a whole round gives back per unit staked, where each spin pays as these do."""
        mean = square = with_award = _ZERO
        for (pay, awards), ways in spins.items():
            share = pay * ways / self.combinations
            mean, square = mean + share, square + share * pay
            if awards:
                with_award += share
        if self.free is None:
            return square - mean**2
        bonus = self.free.multiplier * self.mean_free_spins * mean
        bonus_square = self.free.multiplier**2 * self._bonus_square(mean, square, with_award)
        if bought:
            assert self.free.buy
            return (bonus_square - bonus**2) / self.free.buy**2
        p = self.award_chance
        return square + 2 * with_award * bonus + p * bonus_square - (mean + p * bonus) ** 2

    def _bonus_square(self, mean: Fraction, square: Fraction, with_award: Fraction) -> Fraction:
        """The mean square of all free spins' pay, before their multiplier.

        The arguments are the means of one spin's pay, of its square, and of the pay if it awards.
        """
        assert self.free
        p, n, cap = self.award_chance, self.free.spins, self.free.at_most
        if cap is None:
            # Each of the first n spins brings its own pay and, if it awards, a whole bonus more.
            bonus = self.mean_free_spins * mean
            return (n * (square + 2 * with_award * bonus) + (n - 1) * bonus**2 / n) / (1 - n * p)

        # Take all the spins up to the cap, less those that an early end leaves unplayed: their
        # own square, and twice their product with the spins that were played.
        total = self.mean_free_spins * square
        pairs = self._over_early_ends(lambda spins, _: (cap - spins) * (cap - spins - 1))
        total += (cap * (cap - 1) - pairs) * mean**2
        if plain := self._over_early_ends(lambda spins, awards: (spins - awards) * (cap - spins)):
            total -= 2 * plain * mean * (mean - with_award) / (1 - p)
        if awarding := self._over_early_ends(lambda spins, awards: awards * (cap - spins)):
            total -= 2 * awarding * mean * with_award / p
        return total
