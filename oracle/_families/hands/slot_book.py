"""The bets of a slot, for the par sheet: a round on all lines and on one, paid or bought."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import cached_property

from oracle._core.errors import InvalidInput
from oracle._families.hands.bet_book import HandBook
from oracle._par.figures import Bounds, Figures, Prize, figures_of
from oracle._rules.draws.bias import unevenness
from oracle._rules.fields import Values
from oracle._rules.hands.slot import Slot
from oracle._rules.hands.slot_machine import SCATTER, LineWin
from oracle._rules.hands.slot_odds import SpinCounts
from oracle._rules.hands.slot_rounds import RoundOdds, spin_counts
from oracle._rules.hands.spec import Payoff
from oracle._rules.money import Amount


class SlotBook(HandBook):
    @property
    def _slot(self) -> Slot:
        assert isinstance(self.spec.rules, Slot)
        return self.spec.rules

    @property
    def _is_paid_as_priced(self) -> bool:
        return self.stake is None or self.spec.payout == Amount()

    def published(self) -> Iterator[Values]:
        for bet in super().published():
            for lines in dict.fromkeys((len(self._slot.machine.lines), 1)):
                yield {"lines": lines, **bet}

    def other_bets(self) -> Iterator[str]:
        if not self._is_paid_as_priced and len(self._slot.machine.lines) > 2:
            yield "other numbers of lines, whose payouts are bounded or rounded otherwise"

    def notes(self) -> Iterator[str]:
        yield "Each bet is a whole round, with any free spins."
        if self._is_paid_as_priced:
            yield (
                "The return is the same for any number of lines. Among the prizes, a run pays in "
                "line stakes, and its chance is that of any one line in one spin."
            )

    def return_of(self, bet: Values) -> Fraction:
        if self._is_paid_as_priced:
            return self.play.expected(bet)
        return self.ideal_figures(bet).exact["return"]

    def ideal_figures(self, bet: Values) -> Figures:
        odds, bought = self._slot.odds, bet["bought"]
        if not self._is_paid_as_priced:
            return self._at_stake(bet)
        exact, unknown = {"return": self.return_of(bet)}, {}

        def work_out(names: list[str], figures: Callable[[], Iterable[Fraction]]) -> None:
            try:
                exact.update(zip(names, figures(), strict=True))
            except InvalidInput as reason:
                unknown.update(dict.fromkeys(names, str(reason)))

        def rounds() -> RoundOdds:
            return RoundOdds(self._slot.machine, self._spins(bet), bought=bought)

        work_out(["variance"], lambda: [odds.variance(self._spins(bet), bought=bought)])
        work_out(["payout_chance"], lambda: [rounds().chance_above(0)])
        work_out(["profit_chance"], lambda: [rounds().chance_above(1)])
        work_out(["top_multiplier", "top_chance"], lambda: rounds().top())
        return Figures(exact, unknown, prizes=list(self._prizes(bought)))

    def _at_stake(self, bet: Values) -> Figures:
        if self._slot.machine.free_spins:
            raise InvalidInput("free spins can pay too many amounts to bound or round each")
        spins = self._spins(bet)
        return figures_of(
            Payoff(Fraction(ways, spins.total()), self.pays(self.play.priced_at(pay), bet))
            for (pay, _), ways in spins.items()
        )

    def _spins(self, bet: Values) -> SpinCounts:
        if bet["lines"] == 1:
            return self._slot.odds.spins_of_one_line
        if isinstance(self._spins_of_all_lines, InvalidInput):
            raise self._spins_of_all_lines
        return self._spins_of_all_lines

    @cached_property
    def _spins_of_all_lines(self) -> SpinCounts | InvalidInput:
        try:
            return spin_counts(self._slot.machine, len(self._slot.machine.lines))
        except InvalidInput as refusal:
            return refusal

    def _prizes(self, bought: bool) -> Iterator[Prize]:
        machine, odds = self._slot.machine, self._slot.odds
        if free_spins := odds.parts(bought=bought).free_spins:
            yield Prize(
                "free spins", None, Fraction(1) if bought else odds.award_chance, free_spins
            )
        cells = [(machine.line_pay(win), _named(win), p) for win, p in odds.win_chances.items()]
        cells += [
            (machine.scatter_pay(count), f"{count} of {SCATTER}", p)
            for count, p in odds.scatter_chances.items()
        ]
        for pay, name, chance in sorted(cells, key=lambda cell: (-cell[0], cell[1])):
            if pay and not bought:
                yield Prize(name, pay, chance, pay * chance)

    def true_return(self, bet: Values) -> Bounds:
        free, urn = self._slot.machine.free_spins, self.spec.largest_urn
        low, high = unevenness(self.spec.picker, urn)
        if free and low != high:
            if free.at_most is None:
                raise InvalidInput("the draw is not quite even, and free spins have no cap")
            low, high = unevenness(self.spec.picker, replace(urn, rows=1 + free.at_most))
        ideal = self.return_of(bet)
        return low * ideal, high * ideal


def _named(win: LineWin) -> str:
    run = f"{win.length} of {win.symbol}"
    return f"{run}, with a wild" if win.is_helped else run
