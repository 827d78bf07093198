"""Spins of a slot that are made to show something, and whole rounds built from them."""

import random
from collections.abc import Collection, Iterator, Sequence
from functools import cache, cached_property
from itertools import islice

from oracle._families.hands.plan import Stacked
from oracle._rules.hands.slot_machine import SCATTER, WILD, Machine, Stops
from oracle._rules.hands.slot_odds import line_patterns

_MOST_FOR_STOPS = 300
_MOST_FOR_SCATTERS = 60
_MIXED_SPINS = 60


class Stacker:
    """Whatever a spin leaves free is chosen at random, in the same way on every run."""

    def __init__(self, machine: Machine) -> None:
        self.machine, self.free = machine, machine.free_spins
        self.every_line = len(machine.lines)
        self._random = random.Random(0)
        self._stops_of = cache(self._find_stops)
        self._awards = cache(lambda stops: machine.awards_spins(machine.scatters(stops)))

    def rounds(self) -> Iterator[Stacked]:
        yield from self._shapes()
        yield from (self.round([stops], 1) for stops in self._runs())
        yield from (self.round([stops], 1) for stops in islice(self._stops(), _MOST_FOR_STOPS))
        yield from self._wraps()
        yield from self._scatters()
        yield from self._free_spins()
        yield from (self.round([self._any()], self.every_line) for _ in range(_MIXED_SPINS))

    def round(self, first: Sequence[Stops], lines: int, *, bought: bool = False) -> Stacked:
        """A round that starts with these spins. Those added pay, so that each of them counts."""
        spins, played = list(first), 0
        paid, awarded = (0, self.free.spins) if bought and self.free else (1, 0)
        while played < paid + awarded:
            if played == len(spins):
                spins.append(self.filler)
            if self.free and self._awards(spins[played]):
                awarded = self.free.after_award(awarded)
            played += 1
        return Stacked([list(each) for each in spins[:played]], {"lines": lines, "bought": bought})

    @cached_property
    def filler(self) -> Stops:
        """A spin that awards nothing and wins on the first line, as far as one can."""
        spins = [*self._runs(), *filter(None, [self.with_scatters(min(self._totals[0]))])]
        return min(spins, key=lambda s: (self._awards(s), not self.machine.spin_pay(s, 1)))

    def _any(self) -> Stops:
        return tuple(self._random.randrange(len(strip)) for strip in self.machine.reels)

    def showing(self, allowed: Sequence[Collection[str]], line: Sequence[int]) -> Stops | None:
        """A spin with these symbols on the line and, where it can be, no match beside them."""
        stops = []
        for number, (symbols, row) in enumerate(zip(allowed, line, strict=True)):
            reel, found = self.machine.columns[number], self._stops_of(number, frozenset(symbols))
            if not found:
                return None
            some = self._random.sample(found, min(len(found), 4))
            fitting = [(at + self.machine.stop_row - row) % len(reel) for at in some]
            unwanted = {*symbols, WILD, SCATTER} if len(symbols) < 3 else {SCATTER}
            stops.append(min(fitting, key=lambda at: sum(map(unwanted.__contains__, reel[at]))))
        return tuple(stops)

    def _find_stops(self, reel: int, symbols: frozenset[str]) -> list[int]:
        return sorted(at for symbol in symbols for at in self._places[reel].get(symbol, ()))

    @cached_property
    def _places(self) -> list[dict[str, list[int]]]:
        """For each reel, where each of its symbols is."""
        places: list[dict[str, list[int]]] = [{} for _ in self.machine.reels]
        for found, strip in zip(places, self.machine.reels, strict=True):
            for at, symbol in enumerate(strip):
                found.setdefault(symbol, []).append(at)
        return places

    def _runs(self) -> Iterator[Stops]:
        """On the first line, every run with and without wilds, and with a match beyond its end."""
        for allowed, run in line_patterns(self.machine):
            readings = [allowed]
            if len(run) + 1 < len(allowed) and WILD not in run:
                readings += [[*allowed[:-1], {last}] for last in (WILD, run[0])]
            yield from filter(
                None, (self.showing(each, self.machine.lines[0]) for each in readings)
            )

    def _longest_run(self, symbol: str) -> list[Collection[str]]:
        """The symbol on each reel; failing that a wild, and failing that anything."""
        return [{symbol} & each.keys() or {WILD} & each.keys() or each for each in self._places]

    def _stops(self) -> Iterator[Stops]:
        """Each stop of each strip on the first line, in as long a run of its symbol as can be."""
        machine, line = self.machine, self.machine.lines[0]
        symbols = dict.fromkeys(symbol for strip in machine.reels for symbol in strip)
        for symbol in symbols:
            for turn in range(max(len(each.get(symbol, ())) for each in self._places)):
                stops = list(self.showing(self._longest_run(symbol), line) or ())
                for reel, places in enumerate(each.get(symbol) for each in self._places):
                    if places:
                        stop = places[turn % len(places)] + machine.stop_row - line[reel]
                        stops[reel] = stop % len(machine.reels[reel])
                yield tuple(stops)

    def _shapes(self) -> Iterator[Stacked]:
        """Each line as the last one played, with a run over all its reels."""
        for number, line in enumerate(self.machine.lines, 1):
            for symbol in self._random.sample(
                [*self.machine.line_pays], len(self.machine.line_pays)
            ):
                stops = self.showing(self._longest_run(symbol), line)
                if stops and is_whole_shape(self.machine, stops, number):
                    yield self.round([stops], number)
                    break

    def _wraps(self) -> Iterator[Stacked]:
        """Wins with a symbol that the window takes from the other end of its strip."""
        machine = self.machine
        for reel, strip in enumerate(machine.reels):
            numbers = {line[reel]: at for at, line in reversed([*enumerate(machine.lines, 1)])}
            for row, number in numbers.items():
                stop = 0 if row < machine.stop_row else len(strip) - 1
                run = self._longest_run(machine.columns[reel][stop][row])
                if stops := self.showing(run, machine.lines[number - 1]):
                    yield self.round([(*stops[:reel], stop, *stops[reel + 1 :])], number)

    @cached_property
    def _totals(self) -> list[set[int]]:
        """For each reel, and the place after the last, the scatters that can show from there on."""
        totals = [{0}]
        for reel in reversed(self.machine.columns):
            own = {column.count(SCATTER) for column in reel}
            totals.insert(0, {here + later for here in own for later in totals[0]})
        return totals

    def with_scatters(self, wanted: int) -> Stops | None:
        stops: list[int] = []
        for reel, later in zip(self.machine.columns, self._totals[1:], strict=True):
            fitting = [at for at, c in enumerate(reel) if wanted - c.count(SCATTER) in later]
            if not fitting:
                return None
            stops.append(self._random.choice(fitting))
            wanted -= reel[stops[-1]].count(SCATTER)
        return tuple(stops)

    def _scatters(self) -> Iterator[Stacked]:
        totals = sorted(self._totals[0])
        for stops in filter(None, map(self.with_scatters, totals)):
            yield from (self.round([stops], lines) for lines in (self.every_line, 1))
        # The fewest that count for anything, so that the loss of any one of them shows.
        fewest = [n for n in totals if self.machine.scatter_pay(n)][:1]
        fewest += [n for n in totals if self.machine.awards_spins(n)][:1]
        for wanted in fewest:
            spins = filter(None, (self.with_scatters(wanted) for _ in range(_MOST_FOR_SCATTERS)))
            yield from (self.round([stops], self.every_line) for stops in spins)

    def _free_spins(self) -> Iterator[Stacked]:
        if self.free is None:
            return
        awarding = [n for n in sorted(self._totals[0]) if self.machine.awards_spins(n)]
        award = [*filter(None, map(self.with_scatters, awarding[:1]))]
        wilds = self.showing([{WILD}] * len(self.machine.reels), self.machine.lines[0])
        scatters = filter(None, map(self.with_scatters, sorted(self._totals[0])))
        endings = [
            [],
            award,
            [self.filler] * (self.free.spins - 1) + award,
            *([stops] for stops in (wilds, *scatters) if stops),
            award * ((self.free.at_most or 0) // self.free.spins + 1),
        ]
        for ending in endings:
            if award:
                yield self.round(award + ending, self.every_line)
        for ending in endings if self.free.buy else ():
            yield self.round(ending, self.every_line, bought=True)
        if self.free.buy:
            yield self.round([], 1, bought=True)


def is_whole_shape(machine: Machine, stops: Stops, number: int) -> bool:
    """Whether this line wins, and would pay otherwise if it took another row on any one reel."""
    window, line = machine.window(stops), machine.lines[number - 1]
    symbols = [column[row] for column, row in zip(window, line, strict=True)]
    if (win := machine.line_win(symbols)) is None:
        return False
    others = (
        machine.line_win([*symbols[:reel], other, *symbols[reel + 1 :]])
        for reel, column in enumerate(window)
        for row, other in enumerate(column)
        if row != line[reel]
    )
    return all(not other or machine.line_pay(other) != machine.line_pay(win) for other in others)
