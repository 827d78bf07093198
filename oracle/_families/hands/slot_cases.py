"""The cases of a line slot: every cell, line and stop, and every turn that free spins can take."""

import re
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from typing import cast

from oracle._diagnosis.steps import Effort
from oracle._families.draws.allowance import affordable
from oracle._families.draws.word_goals import first_words, is_in_prefix
from oracle._families.hands import slot_parameters, slot_tables
from oracle._families.hands.cases import named
from oracle._families.hands.plan import HandPlan, Stacked
from oracle._families.hands.slot_stacking import Stacker, is_whole_shape
from oracle._fitting.constants import Clues
from oracle._fitting.suspects import Suspect
from oracle._rules.draws.picker import WordSource
from oracle._rules.fields import Choose, Values
from oracle._rules.hands.deal import Deal
from oracle._rules.hands.slot import Slot, Spins
from oracle._rules.hands.slot_machine import SCATTER, WILD, Stops
from oracle._rules.hands.spec import HandSpec
from oracle._rules.source.operations import round_input
from oracle._tables.model import Table
from oracle._vectors.drafts import Draft, core, invalid, ordinary_round, scramble
from oracle._vectors.gaps import Gap, unasked
from oracle._vectors.model import Case
from oracle._witness.goals import PREFIX_BITS, Goal, prefixes

_SPINS_SEARCHED = 25_000
_LONG_ROUND = 200
_MOST_STOPS_IN_LONG_ROUNDS = 50_000
_ONE_BOUGHT_IN = 8
_ANSWER, _DRAWN_STOP, _MODEL_STOP, _LINE_PATTERN = 60, 7, 28, 30
"""Steps, as measured on a slot of five reels."""
_WILD_LINE = "line-of-wilds"


class SlotPlan(HandPlan[Slot]):
    table_names = (("wins", "Show each cell of the paytable, with its chance and its return."),)

    def __init__(self, spec: HandSpec) -> None:
        super().__init__(spec)
        self.machine, self.free = self.rules.machine, self.rules.machine.free_spins
        self.is_sold = bool(self.free and self.free.buy)
        odds = self.rules.odds
        awards = odds.award_chance + Fraction(self.is_sold, _ONE_BOUGHT_IN)
        self.most_rounds = _SPINS_SEARCHED // (3 + awards * odds.mean_free_spins)

    def ways(self, deal: Deal, choose: Choose) -> Iterator[Values]:
        every = len(self.machine.lines)
        lines = every if choose(0, 3) else choose(1, every)
        if self.is_sold and choose(1, _ONE_BOUGHT_IN) == 1:
            yield {"lines": lines, "bought": True}
        yield {"lines": lines, "bought": False}

    def branches(self, played: Spins) -> Iterator[str]:
        machine, free, awarded = self.machine, self.free, 0
        if played.is_bought and free:
            awarded = free.spins
            yield "bought"
        for stops in played.shown:
            window = machine.window(stops)
            if all(WILD in column for column in window) and any(
                all(column[row] == WILD for column, row in zip(window, line, strict=True))
                for line in machine.lines
            ):
                yield _WILD_LINE
            scatters = machine.scatters(stops)
            if not (free and machine.awards_spins(scatters)):
                continue
            yield f"{'bought-' if played.is_bought else ''}{'retrigger' if awarded else 'award'}"
            if free.after_award(awarded) < awarded + free.spins:
                yield "spin-cap"
            elif scatters == free.scatters:
                yield from (f"award-by-{place}" for place in _scatter_places(window))
            elif scatters == free.scatters + 1:
                yield "award-with-scatter-to-spare"
            awarded = free.after_award(awarded)

    @cached_property
    def _wanted_rounds(self) -> list[Stacked]:
        return list(Stacker(self.machine).rounds())

    @cached_property
    def _rounds(self) -> list[Stacked]:
        """Where many rounds have hundreds of spins, a spread of those is asked, and another of
        their lengths, bought and not."""
        wanted, reels = self._wanted_rounds, len(self.machine.reels)
        long = [each for each in wanted if len(each.drawn) > _LONG_ROUND]
        kinds = {(len(each.drawn), each.choices["bought"]): each for each in reversed(long)}

        def stops_in(each: Stacked) -> int:
            return reels * len(each.drawn)

        kept = affordable(long, stops_in, _MOST_STOPS_IN_LONG_ROUNDS)
        kept += affordable(list(kinds.values()), stops_in, _MOST_STOPS_IN_LONG_ROUNDS)
        left_out = {*map(id, long)} - {*map(id, kept)}
        return [each for each in wanted if id(each) not in left_out]

    def stacked(self) -> Sequence[Stacked]:
        return self._rounds

    def cells(self, played: Spins, bet: Values) -> Iterator[str]:
        machine, lines, first = self.machine, bet["lines"], played.shown[0]
        extent = "all-lines" if lines == len(machine.lines) else "fewer-lines"
        if not played.is_bought:
            yield from self._cells_of_line(first, lines)
            scatters, window = machine.scatters(first), machine.window(first)
            yield f"scatters-{scatters}-{extent}"
            if machine.scatter_pay(scatters) != machine.scatter_pay(scatters - 1):
                yield from (f"scatter-on-{place}" for place in _scatter_places(window))
            if any(WILD in column for column in window):
                yield f"scatters-{scatters}-and-wild"
            yield f"wins-{len(machine.wins(first, lines))}-{extent}"
        kind = "bought" if played.is_bought else "free"
        yield from self.branches(played)
        if free_spins := played.shown[not played.is_bought :]:
            yield f"{kind}-spins-{len(free_spins)}-{extent}"
        for number, stops in enumerate(free_spins, 1):
            scatters = machine.scatters(stops)
            yield f"{kind}-scatters-{scatters}"
            if self.free and number == self.free.spins and machine.awards_spins(scatters):
                yield f"{kind}-retrigger-on-last-spin"
        yield from (f"{kind}-{flag}" for flag in self.rules.pay_flags(played, bet) if free_spins)

    def _cells_of_line(self, stops: Stops, number: int) -> Iterator[str]:
        """What the last line that is played tests."""
        machine, line = self.machine, self.machine.lines[number - 1]
        symbols = [column[row] for column, row in zip(machine.window(stops), line, strict=True)]
        win = machine.line_win(symbols)
        if win:
            yield _cell(win.symbol, win.length) + ("-with-wild" if win.is_helped else "")
        if win and win.length == len(line) and is_whole_shape(machine, stops, number):
            yield f"line-{number}"
        if number == 1:
            yield from _readings(symbols, is_won=bool(win))
        for reel, (symbol, strip) in enumerate(zip(symbols, machine.reels, strict=True)):
            if (win and reel < win.length) or not self._can_pay(symbol, reel):
                place = stops[reel] + line[reel] - machine.stop_row
                if number == 1:
                    yield _stop(reel, place % len(strip))
                if win and place not in range(len(strip)):
                    yield f"reel-{reel + 1}-wraps-in-row-{line[reel]}"

    def _can_pay(self, symbol: str, reel: int) -> bool:
        """Whether the symbol on this reel can be part of a win on a line."""
        return reel < self._longest_wins.get(symbol, 0)

    @cached_property
    def _longest_wins(self) -> dict[str, int]:
        wins = sorted(self.rules.odds.win_chances, key=lambda win: win.length)
        longest = {win.symbol: win.length for win in wins}
        return longest | {WILD: max(longest.values(), default=0)}

    def _refused_stops(self) -> Iterator[tuple[str, Stacked]]:
        by_length = {len(each.drawn): each for each in self._rounds}
        first, choices = by_length[min(by_length)]
        yield "no-spins", Stacked([], choices)
        for length in sorted(by_length)[1:3]:
            spins, its_choices = by_length[length]
            yield "too-few-spins", Stacked(spins[:-1], its_choices)
        yield "too-few-stops", Stacked([first[0][:-1], *first[1:]], choices)
        yield "too-many-stops", Stacked([[*first[0], 0], *first[1:]], choices)
        yield "stop-negative", Stacked([[-1, *first[0][1:]], *first[1:]], choices)
        for reel, strip in enumerate(self.machine.reels):
            past = [*first[0][:reel], len(strip), *first[0][reel + 1 :]]
            yield "stop-past-strip", Stacked([past, *first[1:]], choices)

    def refused(self) -> Iterator[tuple[str, Stacked]]:
        shortest, *_, longest = sorted((each.drawn for each in self._rounds), key=len)
        for name, choices in self._refused_choices():
            yield name, Stacked(longest if choices["bought"] else shortest, choices)

    def refused_ways(self, deal: Deal) -> Iterator[tuple[str, Values]]:
        return self._refused_choices()

    def _refused_choices(self) -> Iterator[tuple[str, Values]]:
        yield "no-lines", {"lines": 0, "bought": False}
        yield "too-many-lines", {"lines": len(self.machine.lines) + 1, "bought": False}
        if not self.is_sold:
            yield "not-for-sale", {"lines": 1, "bought": True}

    def priced(self) -> Sequence[Values]:
        return [{"bought": False}, {"bought": True}] if self.is_sold else [{"bought": False}]

    def _gaps(self) -> Iterator[Gap]:
        machine, game = self.machine, self.spec.game
        met: set[str] = set()
        for spins, choices in self._rounds:
            if not choices["bought"]:
                met.update(self._cells_of_line(tuple(spins[0]), choices["lines"]))
        wanted = {
            "cells of the paytable": {
                _cell(win.symbol, win.length) + ("-with-wild" if win.is_helped else "")
                for win in self.rules.odds.win_chances
            },
            "lines in a win that shows their whole shape": {
                f"line-{number + 1}" for number in range(len(machine.lines))
            },
            "stops in a win": {
                _stop(reel, stop)
                for reel, strip in enumerate(machine.reels)
                for stop in range(len(strip))
            },
        }
        for what, cells in wanted.items():
            yield unasked(f"{game}.payout", what, left=len(cells - met), of=len(cells))
        made = sum(len(each.drawn) > _LONG_ROUND for each in self._wanted_rounds)
        left = len(self._wanted_rounds) - len(self._rounds)
        what = f"planned rounds of over {_LONG_ROUND} spins"
        yield unasked(f"{game}.payout", what, left=left, of=made)

    def other_drafts(self) -> Iterator[Draft | Gap]:
        machine, game = self.machine, self.spec.game
        yield from self._gaps()
        for name, (drawn, choices) in self._refused_stops():
            bad = {"stops": drawn, **choices, "stake": "1"}
            yield invalid(f"{game}.payout", named(name, bad), **bad)
        whole = [each for each in self._rounds if each.choices["lines"] == len(machine.lines)]
        paid = [each.drawn for each in whole if not each.choices["bought"]]
        spins = max(paid, key=lambda each: len(machine.wins(tuple(each[0]), len(machine.lines))))
        given: Values = {"stops": spins, "stake": "1"}
        yield core(f"{game}.payout", named("defaults", given), "default", **given)
        given = {"stops": [*spins, spins[0]], "lines": 1, "bought": False, "stake": "1"}
        yield core(f"{game}.payout", named("spin-left-over", given), "branch", **given)
        seeds = round_input(self.spec.seeds, ordinary_round(self.spec.seeds, 0))
        yield core(f"{game}.round", named("defaults", seeds), "default", **seeds)
        yield core(f"{game}.rtp", "defaults", "default")
        if not self.is_sold:
            yield invalid(f"{game}.rtp", "not-for-sale", bought=True)

    def too_rare(self) -> set[str]:
        is_in_reach = self.rules.odds.cap_chance * self.most_rounds >= 1
        return super().too_rare() | (set() if is_in_reach else {"spin-cap"})

    def goals(self) -> Iterator[Goal]:
        machine = self.machine
        if all(WILD in strip for strip in machine.reels):
            yield self._wild_line_goal()

    def _wild_line_goal(self) -> Goal:
        machine, picker = self.machine, self.spec.picker
        sizes, share = list(map(len, machine.reels)), Fraction(len({*machine.lines}))
        for strip in machine.reels:
            share *= Fraction(strip.count(WILD), len(strip))
        summary = "A line of the first spin holds only wilds."
        goal = self.goal(_WILD_LINE, summary, min(share, Fraction(1)))
        edges = [0, *first_words(picker, sizes[0], sizes[0]), picker.limit(sizes[0])]
        if not is_in_prefix(picker) or picker.modulo or len(edges) <= sizes[0]:
            return goal

        def shows_wild(reel: int, word: int) -> bool:
            if word >= picker.limit(sizes[reel]):
                return True  # a word that is skipped tells nothing
            return WILD in machine.columns[reel][picker.index_of(word, sizes[reel])]

        spans = (range(*edges[stop : stop + 2]) for stop in range(sizes[0]))
        where = [prefixes(span, picker.bits) for span in spans if shows_wild(0, span.start)]
        goal = self.goal(_WILD_LINE, summary, goal.share(), where)
        is_stream = picker.words is WordSource.STREAM and picker.cut.is_plain
        if not is_stream or len(sizes) < 2 or 2 * picker.bits > PREFIX_BITS:
            return goal
        # The prefix holds the second reel's word too, which spares playing most rounds.
        shift, words = PREFIX_BITS - 2 * picker.bits, 1 << picker.bits
        return replace(goal, might_hold=lambda prefix: shows_wild(1, (prefix >> shift) % words))

    @staticmethod
    def trial_effort(spec: HandSpec, case: Case, is_model: bool) -> Effort | None:
        machine = cast(Slot, spec.rules).machine
        reels, stops = len(machine.reels), sum(map(len, machine.reels))
        windows: dict[Hashable, int] = {"windows": stops * machine.rows}
        if case.op.startswith("seed.") or case.reject is not None:
            return None
        if "stops" in case.input:
            places = reels * (len(machine.lines) + machine.rows) * len(case.input["stops"])
            return Effort(_ANSWER + places // 2, windows)
        if isinstance(case.output, list):
            stop = (_MODEL_STOP if is_model else _DRAWN_STOP) * spec.seeds.hashings
            return Effort(_ANSWER + stop * reels * len(case.output), windows)
        patterns = len(machine.line_pays) * reels**2
        return Effort(_LINE_PATTERN * reels**2, {**windows, "odds": _LINE_PATTERN * patterns})

    def keeps_rounds(self, mutant: HandSpec) -> bool:
        return _deciding_rounds(mutant) == _deciding_rounds(self.spec)

    def returns_table(self, bets: Sequence[Values]) -> Table:
        return slot_tables.returns_table(self.spec, self.rules, bets)

    def tables(self) -> Iterator[tuple[str, Table]]:
        yield "wins", slot_tables.wins_table(self.spec, self.rules)

    def parameters(self, clues: Clues[HandSpec]) -> Iterator[Suspect]:
        return slot_parameters.parameters(clues, self.rules)


def _deciding_rounds(spec: HandSpec) -> tuple[object, ...]:
    """All that `round` depends on. Of the symbols, that is only where the scatters are."""
    machine = cast(Slot, spec.rules).machine
    free, source = machine.free_spins, [spec.document[key].plain() for key in ("seeds", "draw")]
    scatters = [[column.count(SCATTER) for column in reel] for reel in machine.columns]
    awards = free and (free.scatters, free.spins, free.at_most, free.buy is None)
    return source, scatters, awards, len(machine.lines)


def _readings(symbols: Sequence[str], *, is_won: bool) -> Iterator[str]:
    """How a line starts: a run that is one short of paying, or one that wilds lead or join."""
    symbol = next((each for each in symbols if each != WILD), WILD)
    ends = (at for at, each in enumerate(symbols) if each not in (symbol, WILD))
    run = symbols[: next(ends, len(symbols))]
    if not is_won and WILD not in run:
        yield f"{_cell(symbol, len(run))}-loses"
    if WILD in run and symbol != WILD:
        wilds = run.index(symbol)
        yield f"wilds-{wilds}-then-{_cell(symbol, len(run))}" if wilds > 1 else f"wilds-{wilds}"
        yield f"run-{len(run)}-with-{run.count(WILD)}-wilds"
    if is_won and WILD not in run and WILD in symbols:
        yield "wild-after-run"
    if symbol in symbols[len(run) :]:
        yield f"run-{len(run)}-and-gap"


def _cell(symbol: str, length: int) -> str:
    return (
        f"{symbol if re.fullmatch('[a-z0-9_]{1,30}', symbol) else scramble(symbol)[:8]}-x{length}"
    )


def _stop(reel: int, stop: int) -> str:
    return f"reel-{reel + 1}-stop-{stop}"


def _scatter_places(window: Sequence[Sequence[str]]) -> Iterator[str]:
    for reel, column in enumerate(window, 1):
        yield from (f"reel-{reel}-row-{row}" for row, each in enumerate(column) if each == SCATTER)
