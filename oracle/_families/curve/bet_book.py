"""The bets of a curve, for the par sheet: a ladder of targets for each setting of its fields."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from fractions import Fraction
from functools import partial
from itertools import product
from math import ceil

from oracle._core.numbers import input_text, places_of
from oracle._families.curve.published import published_settings, published_targets
from oracle._families.curve.tables import true_chances
from oracle._par.book import BetBook, Ladder
from oracle._par.figures import Bounds
from oracle._rules.curve import bets, counting, odds
from oracle._rules.curve.play import CurvePlay
from oracle._rules.curve.spec import CurveSpec
from oracle._rules.enclosure import Enclosure, enclosed_pay
from oracle._rules.fields import Values


class CurveBook(BetBook):
    play: CurvePlay

    def __init__(self, spec: CurveSpec, stake: Fraction | None) -> None:
        super().__init__(spec, stake)
        self.spec = spec

    def published(self) -> Iterator[Values]:
        for values in published_settings(self.spec):
            yield from ({**values, "target": each} for each in published_targets(self.spec))

    def ladders(self) -> Iterator[Ladder]:
        options, targets = self.spec.options, self.spec.targets
        least = ceil(targets.min / targets.step)
        size = targets.max // targets.step - least + 1
        for chosen in product(*(option.values for option in options)):
            values = {option.name: each for option, each in zip(options, chosen, strict=True)}

            def bet_at(at: int, values: Values = values) -> Values:
                return {**values, "target": (least + at) * targets.step}

            yield Ladder(size, bet_at, partial(self._bounds, bet_at))

    def notes(self) -> list[str]:
        _, (_, *on_odd_rounds) = true_chances(self.spec, ())
        return on_odd_rounds

    def bounded_work(self) -> AbstractContextManager[None]:
        return counting.bounded_work()

    def terms(self, bet: Values) -> Values:
        return {**bet, "target": input_text(bet["target"], places_of(self.spec.targets.step) or 0)}

    def _bounds(self, bet_at: Callable[[int], Values], first: int, last: int) -> Bounds:
        ends = bet_at(first), bet_at(last)
        spec, (lowest, highest) = self.spec.at(ends[0]), (each["target"] for each in ends)
        target = Enclosure.rising(lowest, highest, spec.targets.step.denominator)
        if spec.targets.cash_out is not None and highest > spec.targets.cash_out:
            target = target.at_most(Enclosure.constant(spec.targets.cash_out))
        variables = {
            name: Enclosure.constant(n) for name, n in self.play.variables(ends[0]).items()
        }
        paid = enclosed_pay(spec.money, target, variables | {"target": target}, self.stake)
        is_unclamped = spec.min < bets.least_winning(spec, lowest) and (
            spec.max is None or bets.least_winning(spec, highest) <= spec.max
        )
        if is_unclamped and odds.ideal_shape(spec):
            return paid.ratio_to(self.play.enclosed_odds(spec, target))
        # A higher target is never likelier to win.
        least, most = paid.interval
        return least * self.play.win_chance(ends[1]), most * self.play.win_chance(ends[0])
