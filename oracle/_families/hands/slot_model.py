"""A line slot once more, step by step, and the mistakes that are made in one."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import takewhile
from typing import Any, cast

from oracle._families.draws.round_model import Input
from oracle._families.hands.second_model import Cards, HandModel
from oracle._faults.fault import faults_in, unchecked
from oracle._faults.second_model import Garbage
from oracle._rules.hands.slot import MOST_SPINS, Slot
from oracle._rules.hands.slot_machine import SCATTER, WILD, FreeSpins, Machine

Line = Sequence[str]
_ZERO = Fraction(0)
_OTHER = ""
"""Stands for every symbol that ends a run."""


class SlotModel(HandModel):
    @cached_property
    def machine(self) -> Machine:
        return cast(Slot, self.spec.rules).machine

    @cached_property
    def free(self) -> FreeSpins:
        return self.machine.free_spins or FreeSpins(1, 0, Fraction(1), None, None)

    def supplied(self, given: Input) -> Cards:
        for spin in given["stops"]:
            self.require("stop", len(spin) == len(self.machine.reels))
        for spin in given["stops"]:
            for stop, strip in zip(spin, self.machine.reels, strict=True):
                self.require("stop", stop in range(len(strip)))
                yield stop
        self.require("spins", False)

    def places(self, stop: int) -> Sequence[int]:
        """The places on the strip that the window shows, from the top."""
        top = stop - self.machine.stop_row
        return range(top, top + self.machine.rows)

    def symbol_at(self, strip: Line, place: int) -> str:
        return strip[place % len(strip)]

    def column(self, strip: Line, stop: int) -> list[str]:
        return [self.symbol_at(strip, place) for place in self.places(int(stop))]

    def scatters_in(self, column: Line) -> int:
        return column.count(SCATTER)

    def scatters(self, stops: Sequence[int]) -> int:
        return sum(map(self.scatters_in, map(self.column, self.machine.reels, stops)))

    def awards(self, scatters: int) -> bool:
        return scatters >= self.free.scatters

    def cap(self) -> int | None:
        return self.free.at_most

    def after_award(self, awarded: int, played: int) -> int:
        """The free spins of the round, when so many have been awarded and so many played."""
        more, cap = awarded + self.free.spins, self.cap()
        return more if cap is None or more < cap else cap

    def is_bought(self, given: Input) -> bool:
        bought = bool(given.get("bought"))
        self.require("choice", not bought or self.free.buy is not None)
        return bought

    def lines(self, given: Input) -> int:
        lines: int = given.get("lines", len(self.machine.lines))
        self.require("choice", 1 <= lines <= len(self.machine.lines))
        return lines

    def spin(self, cards: Cards) -> list[int]:
        return [int(next(cards)) for _ in self.machine.reels]

    def before_bought_spins(self, cards: Cards) -> None:
        """Nothing is drawn before them."""

    def spins(self, cards: Cards, given: Input) -> Iterator[tuple[list[int], bool]]:
        """Each spin's stops, and whether it is free."""
        self.lines(given)
        if self.is_bought(given):
            self.before_bought_spins(cards)
        else:
            yield (stops := self.spin(cards)), False
            if not self.awards(self.scatters(stops)):
                return
        played, awarded = 0, self.free.spins
        while played < awarded:
            self.require("length", played < MOST_SPINS)
            yield (stops := self.spin(cards)), True
            played += 1
            if self.awards(self.scatters(stops)):
                awarded = self.after_award(awarded, played)

    def shown(self, cards: Cards, given: Input) -> Any:
        return [stops for stops, _ in self.spins(cards, given)]

    def cell(self, symbol: str, length: int) -> Fraction:
        return self.machine.line_pays.get(symbol, {}).get(length, _ZERO)

    def run(self, line: Line, symbol: str) -> Line:
        return list(takewhile({symbol, WILD}.__contains__, line))

    def wild_factor(self, run: Line, line: Line) -> Fraction:
        return self.machine.wild_multiplier if WILD in run else Fraction(1)

    def symbols_pay(self, line: Line) -> Fraction:
        for symbol in line:
            if symbol != WILD:
                run = self.run(line, symbol)
                cell = self.cell(symbol, len(run))
                return cell and cell * self.wild_factor(run, line)
        return _ZERO

    def wilds_pay(self, line: Line) -> Fraction:
        return self.cell(WILD, len(self.run(line, WILD)))

    def line_pay(self, line: Line) -> Fraction:
        return max(self.symbols_pay(line), self.wilds_pay(line))

    def shapes(self, lines: int) -> Sequence[Sequence[int]]:
        return self.machine.lines[:lines]

    def line_stake(self, lines: int) -> Fraction:
        return Fraction(1, lines)

    def together(self, pays: Sequence[Fraction]) -> Fraction:
        return sum(filter(None, pays), _ZERO)

    def scatter_pay(self, scatters: int, lines: int) -> Fraction:
        return self.machine.scatter_pays.get(scatters, _ZERO)

    def free_pay(self, on_lines: Fraction, by_scatters: Fraction) -> Fraction:
        return self.free.multiplier * (on_lines + by_scatters)

    def in_free_spin(self, line: Line) -> Fraction:
        return self.line_pay(line)

    def bonus_price(self) -> Fraction:
        assert self.free.buy
        return self.free.buy

    def price(self, cards: Cards, given: Input) -> Fraction:
        lines, total = self.lines(given), _ZERO
        spins = Counter((tuple(stops), is_free) for stops, is_free in self.spins(cards, given))
        for (stops, is_free), times in spins.items():
            window = list(map(self.column, self.machine.reels, stops))
            read = [list(map(list.__getitem__, window, shape)) for shape in self.shapes(lines)]
            pays = list(map(self.in_free_spin if is_free else self.line_pay, read))
            on_lines = self.together(pays) * self.line_stake(lines)
            by_scatters = self.scatter_pay(self.scatters(stops), lines)
            won = self.free_pay(on_lines, by_scatters) if is_free else on_lines + by_scatters
            total += times * won
        return total / self.bonus_price() if self.is_bought(given) else total

    def readings(self, start: Line = (), ways: int = 1) -> Iterator[tuple[Line, int]]:
        """Each way that a line can read as far as its run goes, and the spins that give it."""
        if len(start) == len(self.machine.reels):
            yield start, ways
            return
        strip, named = self.machine.reels[len(start)], set(start) - {WILD}
        going_on = set() if _OTHER in named else {*named, WILD}
        shown = Counter(each if not named or each in going_on else _OTHER for each in strip)
        for symbol, stops in shown.items():
            yield from self.readings((*start, symbol), ways * stops)

    def scatter_chances(self) -> dict[int, Fraction]:
        chances = {0: Fraction(1)}
        for strip in self.machine.reels:
            stops = Counter(self.scatters_in(self.column(strip, at)) for at in range(len(strip)))
            before, chances = chances, {}
            for so_far, chance in before.items():
                for more, number in stops.items():
                    share = chance * number / len(strip)
                    chances[so_far + more] = chances.get(so_far + more, 0) + share
        return chances

    def mean_spins(self, chance: Fraction) -> Fraction:
        """Adds up the chance that each free spin is played."""
        if self.cap() is None:
            if self.free.spins * chance >= 1:
                raise Garbage
            return self.free.spins / (1 - self.free.spins * chance)
        hits, whole = chance.numerator, chance.denominator
        going, played, total = Counter({self.free.spins: 1}), 0, 0
        while going:
            total, played = total * whole + going.total(), played + 1
            before, going = going, Counter()
            for awarded, ways in before.items():
                going[awarded] += ways * (whole - hits)
                going[self.after_award(awarded, played)] += ways * hits
            del going[played]
        return Fraction(total, whole ** (played - 1))

    def mean(self, given: Input) -> Fraction:
        is_bought, lines = self.is_bought(given), len(self.machine.lines)
        readings, chances = list(self.readings()), self.scatter_chances()
        share = lines * self.line_stake(lines) / sum(ways for _, ways in readings)
        on_lines, on_free_lines = (
            share * sum(ways * won for line, ways in readings if (won := pay(line)))
            for pay in (self.line_pay, self.in_free_spin)
        )
        by_scatters = sum((p * self.scatter_pay(n, lines) for n, p in chances.items()), _ZERO)
        award = sum((p for n, p in chances.items() if self.awards(n)), _ZERO)
        bonus = self.mean_spins(award) * self.free_pay(on_free_lines, by_scatters)
        return bonus / self.bonus_price() if is_bought else on_lines + by_scatters + award * bonus


def _has_wild(spec: Any) -> bool:
    return any(WILD in strip for strip in spec.rules.machine.reels)


def _wild_multiplies(spec: Any) -> bool:
    return bool(spec.rules.machine.wild_multiplier != 1)


def _has_free_spins(spec: Any) -> bool:
    return spec.rules.machine.free_spins is not None


def _has_cap(spec: Any) -> bool:
    return _has_free_spins(spec) and spec.rules.machine.free_spins.at_most is not None


def _sells(spec: Any) -> bool:
    return _has_free_spins(spec) and spec.rules.machine.free_spins.buy is not None


def _wild_line_not_multiplied(model: SlotModel, line: Line) -> Fraction:
    return model.line_pay(line) / (model.free.multiplier if {*line} == {WILD} else 1)


Right = SlotModel
showing = faults_in("slot.round", "slot.payout")
counting = faults_in("slot.round", "slot.payout", "slot.rtp")
pricing = faults_in("slot.payout", "slot.rtp")
paying = faults_in("slot.payout")
_WINDOW = "Put the stop in the spec's stop_row, and wrap the strip; verify --explain shows it."
_WILD = "Pay the better of the symbol's run, with wild_multiplier once, and the wilds' own."
_FREE = "Follow the spec's free_spins; verify --explain counts them spin by spin."

FAULTS = [
    showing(
        "stop-is-top-row",
        "A reel's stop is shown in the top row of the window.",
        _WINDOW,
        only=lambda s: s.rules.machine.stop_row,
        places=lambda m, stop: range(stop, stop + m.machine.rows),
    ),
    showing(
        "stop-is-bottom-row",
        "A reel's stop is shown in the bottom row of the window.",
        _WINDOW,
        only=lambda s: s.rules.machine.stop_row < s.rules.machine.rows - 1,
        places=lambda m, stop: range(stop + 1 - m.machine.rows, stop + 1),
    ),
    paying(
        "window-upside-down",
        "The rows of the window, or of the lines, count from the bottom.",
        "Count rows from 0 at the top, where the strip's earlier symbols are.",
        places=lambda m, stop: Right.places(m, stop)[::-1],
    ),
    paying(
        "strips-do-not-wrap",
        "The window is empty beyond either end of a strip.",
        _WINDOW,
        symbol_at=lambda _, strip, place: strip[place] if 0 <= place < len(strip) else _OTHER,
    ),
    paying(
        "strip-ends-repeated",
        "Beyond an end of a strip, the window repeats the symbol at that end.",
        _WINDOW,
        symbol_at=lambda _, strip, place: strip[min(max(place, 0), len(strip) - 1)],
    ),
    pricing(
        "wild-does-not-multiply",
        "A win in which a wild stands for a symbol pays only its cell.",
        _WILD,
        only=_wild_multiplies,
        wild_factor=lambda *_: Fraction(1),
    ),
    pricing(
        "each-wild-multiplies",
        "A win is multiplied once for each wild in it.",
        _WILD,
        only=_wild_multiplies,
        wild_factor=lambda m, run, _: m.machine.wild_multiplier ** run.count(WILD),
    ),
    paying(
        "wild-beyond-run-multiplies",
        "A win is multiplied by a wild that lies on its line after the run has ended.",
        _WILD,
        only=_wild_multiplies,
        wild_factor=lambda m, _, line: Right.wild_factor(m, line, line),
    ),
    pricing(
        "wild-does-not-substitute",
        "A wild stands for no other symbol.",
        _WILD,
        only=_has_wild,
        run=lambda _, line, symbol: list(takewhile(symbol.__eq__, line)),
    ),
    pricing(
        "leading-wild-does-not-substitute",
        "A line that starts with a wild pays only as a run of wilds.",
        _WILD,
        only=_has_wild,
        symbols_pay=lambda m, line: _ZERO if line[0] == WILD else Right.symbols_pay(m, line),
    ),
    counting(
        "wild-stands-for-scatter",
        "Wilds in the window are counted as scatters.",
        "Count only the scatters themselves.",
        only=_has_wild,
        scatters_in=lambda _, column: column.count(SCATTER) + column.count(WILD),
    ),
    pricing(
        "wilds-own-run-unpaid",
        "A run of wilds never pays its own cell.",
        _WILD,
        only=_has_wild,
        wilds_pay=lambda *_: _ZERO,
    ),
    pricing(
        "wilds-own-run-multiplied",
        "A run of wilds has its own cell multiplied by wild_multiplier.",
        _WILD,
        only=_wild_multiplies,
        wilds_pay=lambda m, line: Right.wilds_pay(m, line) * m.machine.wild_multiplier,
    ),
    pricing(
        "wilds-own-run-comes-first",
        "A run of wilds pays its own cell even where the symbol's run pays more.",
        _WILD,
        only=_has_wild,
        line_pay=lambda m, line: m.wilds_pay(line) or m.symbols_pay(line),
    ),
    pricing(
        "wilds-own-run-comes-last",
        "The symbol's run is paid even where the wilds' own run pays more.",
        _WILD,
        only=_has_wild,
        line_pay=lambda m, line: m.symbols_pay(line) or m.wilds_pay(line),
    ),
    pricing(
        "both-runs-paid",
        "A line pays both the wilds' own run and the symbol's.",
        _WILD,
        only=_has_wild,
        line_pay=lambda m, line: m.symbols_pay(line) + m.wilds_pay(line),
    ),
    paying(
        "run-skips-gaps",
        "A run counts its symbol anywhere on the line, across other symbols.",
        "End a run at the first symbol that is neither its own nor a wild.",
        run=lambda _, line, symbol: [each for each in line if each in (symbol, WILD)],
    ),
    paying(
        "lines-pay-both-ways",
        "A line also pays a run from the right.",
        "Read each line from the left only.",
        line_pay=lambda m, line: max(Right.line_pay(m, line), Right.line_pay(m, line[::-1])),
    ),
    paying(
        "only-best-line-paid",
        "Of several lines that win, only the best is paid.",
        "Add up the wins of all the lines that are played.",
        together=lambda _, pays: max(pays),
    ),
    paying(
        "all-lines-always-played",
        "All the lines are played, however many the player chose.",
        "Play the first so many lines, and split the stake between them.",
        lines=lambda m, given: Right.lines(m, given) and len(m.machine.lines),
    ),
    paying(
        "stake-split-over-all-lines",
        "The stake is split between all the slot's lines, even where fewer are played.",
        "Split the stake between the lines that are played.",
        line_stake=lambda m, _: Fraction(1, len(m.machine.lines)),
    ),
    pricing(
        "stake-not-split",
        "Each line pays on the whole stake.",
        "Split the stake between the lines that are played.",
        line_stake=lambda *_: Fraction(1),
    ),
    pricing(
        "scatters-in-line-stakes",
        "Scatters pay on one line's stake.",
        "Pay scatters on the whole stake.",
        scatter_pay=lambda m, scatters, lines: Right.scatter_pay(m, scatters, lines) / lines,
    ),
    counting(
        "scatters-in-one-row",
        "Scatters count only in the row of the stop.",
        "Count scatters anywhere in the window.",
        scatters_in=lambda m, column: int(column[m.machine.stop_row] == SCATTER),
    ),
    counting(
        "one-scatter-a-reel",
        "Several scatters on one reel count as one.",
        "Count every scatter in the window.",
        only=lambda s: any(c.count(SCATTER) > 1 for reel in s.rules.machine.columns for c in reel),
        scatters_in=lambda _, column: int(SCATTER in column),
    ),
    pricing(
        "awarding-scatters-unpaid",
        "Scatters that award free spins pay nothing themselves.",
        "Pay the scatters' cell as well as awarding the spins.",
        only=_has_free_spins,
        scatter_pay=lambda m, n, lines: _ZERO if m.awards(n) else Right.scatter_pay(m, n, lines),
    ),
    pricing(
        "award-needs-exact-scatters",
        "More scatters than are needed award no free spins.",
        _FREE,
        only=_has_free_spins,
        awards=lambda m, scatters: scatters == m.free.scatters,
    ),
    counting(
        "no-free-spins",
        "Scatters award no free spins.",
        _FREE,
        only=_has_free_spins,
        awards=lambda *_: False,
    ),
    pricing(
        "free-spins-not-multiplied",
        "A free spin pays as a paid spin does.",
        _FREE,
        only=_has_free_spins,
        free_pay=lambda _, on_lines, by_scatters: on_lines + by_scatters,
    ),
    pricing(
        "free-scatters-not-multiplied",
        "In a free spin the lines are multiplied, but the scatters are not.",
        _FREE,
        only=_has_free_spins,
        free_pay=lambda m, on_lines, by_scatters: m.free.multiplier * on_lines + by_scatters,
    ),
    pricing(
        "free-wild-line-not-multiplied",
        "A whole line of wilds is not multiplied in a free spin.",
        _FREE,
        only=lambda s: _has_free_spins(s) and _has_wild(s),
        in_free_spin=_wild_line_not_multiplied,
    ),
    counting(
        "no-retrigger",
        "Scatters in a free spin award no more.",
        _FREE,
        only=_has_free_spins,
        cap=lambda m: m.free.spins,
    ),
    showing(
        "retrigger-restarts-count",
        "A further award replaces the free spins that are left, in place of adding to them.",
        _FREE,
        only=_has_free_spins,
        after_award=lambda m, _, played: Right.after_award(m, played, played),
    ),
    counting(
        "free-spins-not-capped",
        "Free spins go on past the most that a round can have.",
        _FREE,
        only=_has_cap,
        cap=lambda _: None,
    ),
    showing(
        "cap-leaves-out-first-award",
        "The cap on free spins counts only those of further awards.",
        _FREE,
        only=_has_cap,
        cap=lambda m: m.free.at_most + m.free.spins,
    ),
    showing(
        "bought-spins-start-late",
        "One spin's stops are passed over before bought free spins.",
        "Start bought free spins at the round's first word.",
        only=_sells,
        before_bought_spins=Right.spin,
    ),
    pricing(
        "bought-stake-is-not-price",
        "Bought free spins are each played for the whole price.",
        "Divide the stake by free_spins.buy to get the stake of a spin.",
        only=_sells,
        bonus_price=lambda _: Fraction(1),
    ),
    paying(
        "stop-not-checked",
        "A stop that is not on its strip, or a spin without one stop a reel, gets an answer.",
        "Reject a spin unless it has, for each reel, a stop from 0 to below the strip's length.",
        require=unchecked("stop"),
    ),
    paying(
        "too-few-spins-accepted",
        "A round that runs out of stops gets an answer.",
        "Reject a list that ends before the last free spin.",
        require=unchecked("spins"),
    ),
]
