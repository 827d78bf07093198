"""A round of a line slot: a paid spin or a bought award, and then the free spins."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import ClassVar

from oracle._core.errors import InvalidInput, counted
from oracle._core.numbers import input_text, read_count, read_flag
from oracle._rules import compare
from oracle._rules.compare import Shape
from oracle._rules.fields import COUNT, Choose, Field, Values, read_list, schema_of
from oracle._rules.hands.deal import Deal
from oracle._rules.hands.slot_machine import WILD, Machine, Stops
from oracle._rules.hands.slot_odds import SlotOdds
from oracle._rules.hands.spec import HandRules, Payoff, Played

MOST_SPINS = 20_000
_SPINS = Shape("count", 2)
_LONGEST_MADE_UP = 400


@dataclass(frozen=True, eq=False)
class Spins(Played):
    """`shown` holds the stops of each spin."""

    is_bought: bool


@dataclass(frozen=True, eq=False)
class Slot(HandRules[Spins]):
    machine: Machine

    shape: ClassVar[Shape] = _SPINS
    shows: ClassVar[str] = "the stops of each spin"

    @cached_property
    def odds(self) -> SlotOdds:
        return SlotOdds(self.machine)

    def play(self, deal: Deal, choices: Values) -> Spins:
        machine, free, is_bought = self.machine, self.machine.free_spins, choices["bought"]
        paid, awarded = (0, free.spins) if free and is_bought else (1, 0)
        spins: list[Stops] = []
        while len(spins) < paid + awarded:
            if len(spins) == MOST_SPINS:
                raise InvalidInput(f"a round is followed for at most {MOST_SPINS:,} spins")
            steps = (f"reel {at + 1} of spin {len(spins) + 1}" for at in range(len(machine.reels)))
            spins.append(tuple(map(deal.take, steps)))
            if free and machine.awards_spins(machine.scatters(spins[-1])):
                deal.flag("retrigger" if awarded else "free-spins")
                if free.after_award(awarded) < awarded + free.spins:
                    deal.flag("spin-cap")
                awarded = free.after_award(awarded)
        if is_bought:
            deal.flag("bought")
        return Spins(tuple(spins), is_bought)

    def weights(self, played: Spins) -> list[Fraction]:
        """For each spin, what one whole stake that it wins adds to the round's price."""
        free = self.machine.free_spins
        if free is None:
            return [Fraction(1)]
        if played.is_bought and free.buy:
            return [free.multiplier / free.buy] * len(played.shown)
        return [Fraction(1), *[free.multiplier] * (len(played.shown) - 1)]

    def price(self, played: Spins, bet: Values) -> Fraction:
        pays = (self.machine.spin_pay(stops, bet["lines"]) for stops in played.shown)
        spins = zip(pays, self.weights(played), strict=True)
        return sum((pay * weight for pay, weight in spins if pay), Fraction(0))

    def payoffs(self, bet: Values) -> Sequence[Payoff]:
        raise InvalidInput(
            "a slot's rounds can pay too many amounts to list; table --wins shows each win's chance"
        )

    def rtp(self, bet: Values, factor: Callable[[Fraction], Fraction]) -> Fraction:
        """A slot's spec has no rule for the multiplier, so `factor` changes nothing."""
        return sum(self.odds.parts(bought=bet["bought"]), Fraction(0))

    def pay_flags(self, played: Spins, bet: Values) -> Iterator[str]:
        machine = self.machine
        for number, stops in enumerate(played.shown):
            if machine.scatter_pay(machine.scatters(stops)):
                yield "scatter-win"
            for win in machine.wins(stops, bet["lines"]).values():
                yield "wild-run" if win.symbol == WILD else "line-win"
                is_free = played.is_bought or number > 0
                if is_free and win.symbol == WILD and win.length == len(stops):
                    yield "free-wild-line"

    def explained(self, played: Spins, choices: Values, deal: Deal) -> Iterator[tuple[str, str]]:
        machine, free, lines = self.machine, self.machine.free_spins, choices["lines"]
        paid, awarded = (0, free.spins) if free and played.is_bought else (1, 0)
        if free and free.buy and played.is_bought:
            yield "bought", f"{counted(awarded, 'free spin')} for {input_text(free.buy)} stakes"
        total = Fraction(0)
        for number, stops in enumerate(played.shown, 1):
            times = free.multiplier if free and number > paid else 1
            kind = f"free spin {number - paid} of {awarded}" if number > paid else "paid"
            yield f"spin {number}", f"{kind}, stops {' '.join(map(str, stops))}"
            yield from self._wins_explained(stops, lines)
            if free and machine.awards_spins(machine.scatters(stops)):
                before, awarded = awarded, free.after_award(awarded)
                yield "awards", f"{counted(awarded - before, 'free spin')}, {awarded} in all"
            pay = machine.spin_pay(stops, lines)
            total += times * pay
            product = f"{input_text(pay)} × {input_text(Fraction(times))} = " if times != 1 else ""
            so_far = f"; {input_text(total)} so far" if number > 1 else ""
            yield "pays", f"{product}{input_text(times * pay)} of the stake{so_far}" if pay else "0"

    def _wins_explained(self, stops: Stops, lines: int) -> Iterator[tuple[str, str]]:
        machine, window = self.machine, self.machine.window(stops)
        width = max(len(symbol) for strip in machine.reels for symbol in strip)
        for row in zip(*window, strict=True):
            yield "", " ".join(symbol.ljust(width) for symbol in row).rstrip()
        for number, win in machine.wins(stops, lines).items():
            pay = input_text(win.cell)
            if win.is_helped and machine.wild_multiplier != 1:
                pay += f" × {input_text(machine.wild_multiplier)} for the wild"
            yield (
                f"line {number}",
                f"{win.length} of {win.symbol}: {pay} ÷ {counted(lines, 'line')}",
            )
        if won := machine.scatter_pay(scatters := machine.scatters(stops)):
            yield "scatters", f"{scatters}: {input_text(won)}"

    @cached_property
    def supply(self) -> Field:
        reels = len(self.machine.reels)

        def read(_: object, value: object, __: Values) -> tuple[object, ...]:
            spins = enumerate(read_list(value, "stops", 0, MOST_SPINS), 1)
            return tuple(
                stop
                for number, spin in spins
                for stop in read_list(spin, f"spin {number} of stops", reels, reels)
            )

        return Field("stops", schema_of(_SPINS), read, self._any_stops, _SPINS)

    def _any_stops(self, choose: Choose, *_: object) -> list[list[int]]:
        """Enough spins for the round, whether it is bought or not."""
        machine, free = self.machine, self.machine.free_spins
        spins: list[list[int]] = []
        awarded = free.spins if free and free.buy else 0
        while len(spins) <= min(awarded, _LONGEST_MADE_UP):
            spins.append([choose(0, len(strip) - 1) for strip in machine.reels])
            if free and machine.awards_spins(machine.scatters(tuple(spins[-1]))):
                awarded = free.after_award(awarded)
        return spins

    @cached_property
    def choices(self) -> tuple[Field, ...]:
        most = len(self.machine.lines)
        lines = Field(
            "lines",
            COUNT,
            lambda _, value, __: read_count(value, "lines", 1, most),
            lambda choose, *_: choose(1, most),
            Shape("count"),
            optional=True,
            default=most,
            about="How many lines are played, from the first; all by default.",
        )
        return lines, *self.rtp_fields

    @cached_property
    def rtp_fields(self) -> tuple[Field, ...]:
        is_sold = bool(self.machine.free_spins and self.machine.free_spins.buy)

        def read(_: object, value: object, __: Values) -> bool:
            if (is_bought := read_flag(value, "bought")) and not is_sold:
                raise InvalidInput("this slot sells no free spins: its spec has no free_spins.buy")
            return is_bought

        bought = Field(
            "bought",
            {"type": "boolean"},
            read,
            lambda choose, *_: is_sold and choose(0, 3) == 3,
            compare.FLAG,
            optional=True,
            default=False,
            about="If true, the round is bought free spins, and the stake is their price.",
        )
        return (bought,)
