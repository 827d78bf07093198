"""What a slot's round can pay (docs/slots.md): every stop is listed, and free spins are a chain."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product, takewhile
from math import prod

from generated.brute.arithmetic import number

MOST_WINDOWS = 30_000
_MOST_STEPS = 20_000


class Slot:
    """`weights(n)` gives the weight of each of n stops. They are equal by default."""

    def __init__(self, spec, weights=lambda stops: [1] * stops):
        self.spec, self.weights = spec, weights
        self.lines = [tuple(map(int, line)) for line in spec["lines"]]
        self.cells = {symbol.lower(): row for symbol, row in spec["line_pays"].items()}
        self.free = {key: number(value) for key, value in spec.get("free_spins", {}).items()}
        self.line_pay, self.spin = cache(self._line_pay), cache(self._spin)

    def _line_pay(self, symbols):
        def cell(symbol, run):
            return number(self.cells.get(symbol, {}).get(str(len(run)), 0))

        wilds = list(takewhile("wild".__eq__, symbols))
        if len(wilds) == len(symbols):
            return cell("wild", wilds)
        first = symbols[len(wilds)]
        run = list(takewhile({first, "wild"}.__contains__, symbols))
        factor = number(self.spec.get("wild_multiplier", 1)) if "wild" in run else 1
        return max(cell(first, run) * factor, cell("wild", wilds))

    def _columns(self, reel, lines):
        """The weight of each thing that a reel can show: its symbol on each line, and scatters."""
        strip, rows = [each.lower() for each in self.spec["reels"][reel]], int(self.spec["rows"])
        stop_row, columns = int(self.spec.get("stop_row", rows // 2)), Counter()
        for stop, weight in enumerate(self.weights(len(strip))):
            shown = [strip[(stop + row - stop_row) % len(strip)] for row in range(rows)]
            columns[tuple(shown[line[reel]] for line in lines), shown.count("scatter")] += weight
        return columns

    def _spin(self, lines):
        """The chance of each pay of a spin and whether it awards, or None if they are too many."""
        reels = [self._columns(reel, lines) for reel in range(len(self.spec["reels"]))]
        if len(lines) > 1 and prod(map(len, reels)) > MOST_WINDOWS:
            return None
        ways = Counter()
        for window in product(*(reel.items() for reel in reels)):
            columns, weights = zip(*window, strict=True)
            symbols, scatters = zip(*columns, strict=True)
            pay = sum(map(self.line_pay, zip(*symbols, strict=True)))
            ways[pay, sum(scatters)] += prod(weights)
        spin, total = Counter(), ways.total()
        for (pay, scatters), count in ways.items():
            pay = pay / len(lines) + number(self.spec.get("scatter_pays", {}).get(str(scatters), 0))
            spin[pay, scatters >= self.free.get("scatters", 99)] += Fraction(count, total)
        return +spin

    def round(self, lines, bought):
        spin = self.spin(tuple(lines))
        return spin and Round(spin, self.free, bought)

    def mean(self, bought):
        """The return on all lines, each of which has an equal share of the stake."""
        means = [self.round([line], bought).moments()[0] for line in self.lines]
        return sum(means) / len(means)


class Round:
    """A chain whose state is the number of free spins that are left, and of those awarded."""

    def __init__(self, spin, free, bought):
        price = free["buy"] if bought else 1
        factor = free.get("multiplier", 1) / Fraction(price)
        self.award, self.cap = int(free.get("spins", 0)), free.get("at_most")
        self.first = {(0, True): 1} if bought else spin
        self.free = Counter()
        for (pay, awards), chance in spin.items():
            self.free[pay * factor, awards] += chance
        self.is_uncapped = self.cap is None and any(awards for _, awards in spin)

    def never_ends(self):
        return self.is_uncapped and self.award * _sums(self.free)[True][0] >= 1

    def _next(self, state, awards):
        """The state after a spin. The round starts as (1, 0), and ends with no spin left."""
        left, awarded = state
        more = self.award if awards else 0
        if self.cap is not None:
            more = min(more, int(self.cap) - awarded)
        return left - 1 + more, awarded + more

    def _spin_in(self, state):
        return self.free if state[1] else self.first

    def moments(self):
        """The mean of the round's multiplier, and of its square."""
        if self.is_uncapped:
            return self._moments_without_a_cap()
        sums = {id(spin): _sums(spin) for spin in (self.first, self.free)}

        @cache
        def rest(state):
            if not state[0]:
                return 0, 0
            mean = square = 0
            for awards, (chance, pay, squared) in sums[id(self._spin_in(state))].items():
                later, later_square = rest(self._next(state, awards))
                mean += pay + chance * later
                square += squared + 2 * pay * later + chance * later_square
            return mean, square

        return rest((1, 0))

    def _moments_without_a_cap(self):
        """A free spin and all that it leads to pay T = X + (if it awards) n copies of T."""
        n = self.award

        def moments(spin, mean, square):
            sums = _sums(spin)
            chance, pay, _ = sums[True]
            return (
                sum(each[1] for each in sums.values()) + chance * n * mean,
                sum(each[2] for each in sums.values())
                + 2 * pay * n * mean
                + chance * (n * square + n * (n - 1) * mean**2),
            )

        mean = _fixed_point(lambda mean: moments(self.free, mean, 0)[0])
        square = _fixed_point(lambda square: moments(self.free, mean, square)[1])
        return moments(self.first, mean, square)

    def top(self):
        """The most that a round with a cap can pay, and its chance."""

        @cache
        def rest(state):
            if not state[0]:
                return 0, 1
            tops = Counter()
            for (pay, awards), chance in self._spin_in(state).items():
                later, later_chance = rest(self._next(state, awards))
                tops[pay + later] += chance * later_chance
            return max(tops.items())

        return rest((1, 0))

    def chance_above(self, amount):
        """The chance that the round pays more than this, or None if that takes too long."""
        if self.is_uncapped and (0, True) in self.free:
            return None
        playing, within, steps = {((1, 0), 0): 1}, 0, 0
        while playing:
            following = Counter()
            for (state, paid), before in playing.items():
                if not state[0]:
                    within += before
                    continue
                steps += len(self._spin_in(state))
                if steps > _MOST_STEPS:
                    return None
                for (pay, awards), chance in self._spin_in(state).items():
                    if paid + pay <= amount:
                        following[self._next(state, awards), paid + pay] += before * chance
            playing = following
        return 1 - within


def _sums(spin):
    """For the spins that award and for the rest: the sums of chance × 1, × pay and × pay²."""
    return {
        awards: [
            sum(chance * pay**power for (pay, kind), chance in spin.items() if kind == awards)
            for power in range(3)
        ]
        for awards in (False, True)
    }


def _fixed_point(linear):
    return linear(0) / (1 - (linear(1) - linear(0)))
