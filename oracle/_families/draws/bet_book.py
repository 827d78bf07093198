"""The bets of a declared draw, for the par sheet."""

import math
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property, partial
from itertools import chain, filterfalse, product

from oracle._core.arithmetics import Undecided
from oracle._core.errors import InvalidInput
from oracle._core.numbers import input_text, places_of
from oracle._families.draws.bet_plans import plan_of
from oracle._families.draws.bets import each_published_bet
from oracle._families.draws.unlike_picks import UnlikePicks
from oracle._par.book import BetBook, Ladder, bet_name
from oracle._par.figures import Bounds
from oracle._rules.draws.bias import unevenness
from oracle._rules.draws.measures import Measure
from oracle._rules.draws.pay import MOST_PICKS_ONE_BY_ONE, Backing
from oracle._rules.draws.play import DrawPlay
from oracle._rules.draws.spec import DrawSpec
from oracle._rules.draws.terms import Grid, PickList, most_steps
from oracle._rules.enclosure import Enclosure, enclosed_pay
from oracle._rules.fields import Values
from oracle._rules.hands.spec import Payoff
from oracle._rules.money import Amount

_NEGLIGIBLE_BIAS = Fraction(1, 10**7)


class DrawBook(BetBook):
    play: DrawPlay

    def __init__(self, spec: DrawSpec, stake: Fraction | None) -> None:
        super().__init__(spec, stake)
        self.pay, self.draw = self.play.pay, spec.draw

    def published(self) -> Iterator[Values]:
        bets = (bet.values for bet in each_published_bet(self.play, for_table=True))
        return filterfalse(plan_of(self.pay).is_float_trap, bets)

    def ladders(self) -> Iterator[Ladder]:
        pay, names = self.pay, [option.name for option in self.pay.options]
        if pay.picks and not pay.picks_are_alike and self._has_one_return:
            yield from super().ladders()
            return
        unlike = UnlikePicks(pay.picks) if pay.picks else None
        for chosen in product(*(option.values for option in pay.options)):
            values = dict(zip(names, chosen, strict=True))
            if pay.picks and unlike:
                yield from self._of_picks(values, pay.picks, unlike)
            elif pay.grid:
                of_grid = self._of_sides if pay.backs is Backing.SIDE else self._of_bands
                yield from of_grid(values, pay.grid)
            elif pay.backs is Backing.STEPS:
                steps = range(1, most_steps(self.draw, values) + 1)
                yield self._ladder(values, pay.fields[0].name, steps, 1)
            else:
                yield Ladder.of([values], self.cost(values, 0))

    @property
    def _has_one_return(self) -> bool:
        """Whether every price is the RTP over the chance, with nothing to change it."""
        money = self.pay.money
        is_by_chance = all(r.price is None for row in self.pay.rows.values() for r in row.rules)
        is_paid_in_full = self.stake is None or money.payout == Amount()
        is_plain = money.multiplier == Amount() and not (money.per_pick or self.pay.out_of)
        return is_by_chance and is_plain and is_paid_in_full

    def _of_picks(self, values: Values, picks: PickList, unlike: UnlikePicks) -> Iterator[Ladder]:
        if picks.is_single:
            choices = picks.choices(values)
            if self.pay.picks_are_alike and picks.name not in self.pay.by:
                choices = choices[:1]
            cost = self.cost(values, 1)
            yield Ladder(len(choices), lambda at: {**values, picks.name: choices[at]}, cost=cost)
        elif self.pay.picks_are_alike:
            choices, sizes = picks.choices(values), picks.sizes(values)

            def bet_at(at: int) -> Values:
                size = sizes[at]
                chosen = [choices[0]] * size if picks.is_ordered else sorted(choices[:size])
                return {**values, picks.name: tuple(chosen)}

            if not picks.is_ordered:
                sizes = [size for size in sizes if size <= len(choices)]
            yield Ladder(len(sizes), bet_at, cost=self.cost(values, max(sizes, default=0)))
        else:
            for lists in filter(None, unlike.of_round(values)):
                bets = [{**values, picks.name: each} for each in lists]
                yield Ladder.of(bets, self.cost(values, len(lists[0])))

    def _of_sides(self, values: Values, grid: Grid) -> Iterator[Ladder]:
        for (side,) in self.pay.rows:
            yield self._ladder({**values, "side": side}, "target", grid.counts, grid.step)

    def _of_bands(self, values: Values, grid: Grid) -> Iterator[Ladder]:
        counts, urn, outcomes = grid.counts, self.draw.urn(values), self.draw.outcomes
        is_even = outcomes.kind is Measure.ONE and not urn.strips
        may_slide = is_even and self.pay.money.names().isdisjoint(("lower", "upper"))
        lowers = counts[1:-1]
        if may_slide:
            # Only the number of outcomes inside matters, so a band can slide down by whole
            # outcomes, unless it reaches beyond the first outcome or the last.
            in_units = grid.step * 10**outcomes.decimals
            inside = max(math.ceil(outcomes.first / in_units), counts[0])
            lowers = range(
                max(inside, lowers.start), min(inside + in_units.denominator, counts[-1])
            )
        for outside in (False, True):
            band = {**values, "lower": None, "upper": counts[-1] * grid.step, "outside": outside}
            for lower in chain(counts[:1], lowers):
                uppers = range(lower + 1, counts.stop)
                yield self._ladder(band | {"lower": lower * grid.step}, "upper", uppers, grid.step)
            if may_slide:
                yield self._ladder(band, "lower", range(lowers.stop, counts[-1]), grid.step)

    def _ladder(self, others: Values, name: str, counts: range, step: Fraction | int) -> Ladder:
        """A number that moves the chance of a win one way."""

        def bet_at(at: int) -> Values:
            return {**others, name: counts[at] * step}

        is_fixed = name in self.pay.by
        bounds = None if is_fixed or self.pay.money.per_pick else partial(self._bounds, bet_at)
        size = max(counts.stop - counts.start, 0)
        picks = min(size, MOST_PICKS_ONE_BY_ONE) if self.pay.money.per_pick else 0
        return Ladder(size, bet_at, bounds, self.cost(others, picks))

    def _bounds(self, bet_at: Callable[[int], Values], first: int, last: int) -> Bounds:
        pay, ends = self.pay, (bet_at(first), bet_at(last))
        odds = self.draw.odds(ends[0])
        (one,), (other,) = (pay.chances(bet, odds) for bet in ends)
        if not (0 < one < 1 and 0 < other < 1):
            raise Undecided
        true_odds = Enclosure.rising(1 / one, 1 / other)
        fair = true_odds.scaled(Fraction(pay.out_of, odds.urn.size) if pay.out_of else 1)
        at_first, at_last = map(pay.variables, ends)
        variables = {name: Enclosure.between(at_first[name], at_last[name]) for name in at_first}
        variables |= {"fair": fair, "chance": Enclosure.constant(1).over(fair)}
        paid = enclosed_pay(pay.money, fair.times(variables["rtp"]), variables, self.stake)
        return paid.ratio_to(true_odds)

    def cost(self, values: Values, picks: int) -> int:
        """The work of pricing a bet with so many picks or steps."""
        pay, urn = self.pay, self.draw.urn(values)
        if pay.picks is None and (pay.measure is not Measure.ONE or urn.strips):
            results = len(self.draw.odds(values).tally(pay.measure))
        elif pay.backs is Backing.NOTHING:
            results = urn.count if pay.picks else urn.size
        else:
            results = 0
        is_pick_by_pick = pay.money.per_pick or pay.measure is Measure.MATCHES
        of_picks = picks // 8 + picks**2 // 2_000 if is_pick_by_pick else picks // 100
        of_reels = len(urn.reels) * (urn.count + picks) // 100
        of_table = results // 8 + self._most_rules // 3
        return 1 + of_table + of_picks + of_reels + (picks * urn.count) ** 2 // 10**8

    def cost_of_row(self, bet: Values) -> int:
        return self.cost(bet, 0)

    @cached_property
    def _most_rules(self) -> int:
        return max(len(row.rules) for row in self.pay.rows.values())

    def is_offered(self, bet: Values) -> bool:
        try:
            self.pay.prices(bet)
        except InvalidInput:
            return False
        return True

    def notes(self) -> Iterator[str]:
        picks = self.pay.picks
        if picks and not picks.is_single and not self.pay.picks_are_alike:
            yield f"Other {picks.name} than those shown can have other figures."

    def payoffs(self, bet: Values) -> Sequence[Payoff]:
        chances = self.pay.chances(bet, self.draw.odds(bet))
        return [
            Payoff(chance, self.pays(prize, bet), name=str(rule.label))
            for chance, (rule, prize) in zip(chances, self.pay.prices(bet).items(), strict=True)
        ]

    def terms(self, bet: Values) -> Values:
        places = places_of(self.pay.grid.step) if self.pay.grid else 0
        terms = {}
        for field in self.play.priced_fields:
            value = bet[field.name]
            if self.pay.picks and field.name == self.pay.picks.name:
                value = self.play.show(value)
            terms[field.name] = input_text(value, places or 0) if type(value) is Fraction else value
        return terms

    def name(self, bet: Values) -> str:
        """Where only the number of picks matters, even to the true return, it gives that."""
        terms, picks = self.terms(bet), self.pay.picks
        if picks and self._bias_of_any_numbers(bet):
            del terms[picks.name]
            any_numbers = f"any {len(picks.of(bet))} of the {picks.name}"
            return f"{bet_name(terms)}, {any_numbers}" if terms else any_numbers
        if picks and self.pay.picks_are_alike and not (picks.is_single or self.draw.picker.repeats):
            terms[picks.name] = len(picks.of(bet))
        return bet_name(terms)

    def true_return(self, bet: Values) -> Bounds:
        if bias := self._bias_of_any_numbers(bet):
            ideal = self.return_of(bet)
            return bias[0] * ideal, bias[1] * ideal
        return super().true_return(bet)

    def _bias_of_any_numbers(self, bet: Values) -> Bounds | None:
        """The draw's unevenness, where it is so slight that one row serves any numbers backed."""
        if self.pay.backs is not Backing.NUMBERS or not self.pay.picks_are_alike:
            return None
        try:
            low, high = unevenness(self.draw.picker, self.draw.urn(bet))
        except InvalidInput:
            return None
        return (low, high) if high - low < _NEGLIGIBLE_BIAS else None
