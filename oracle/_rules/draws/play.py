"""Rounds and bets of a declared draw."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import cached_property, partial
from typing import Any

from oracle._core.errors import InvalidInput
from oracle._rules.choices import combinations
from oracle._rules.draws import picking
from oracle._rules.draws.counting import Uncountable
from oracle._rules.draws.measures import Measure
from oracle._rules.draws.pay import Backing, Pay
from oracle._rules.draws.spec import DrawSpec
from oracle._rules.draws.urn import Urn
from oracle._rules.fields import Choose, Field, Json, Values, schema_of
from oracle._rules.money import Money, Variables
from oracle._rules.play import Play
from oracle._rules.source.seeds import Round

_PROBES = 60
_FEW = 1_000


class DrawPlay(Play):
    """An outcome is a value, a tuple of values, or a tuple of those."""

    spec: DrawSpec

    def __init__(self, spec: DrawSpec) -> None:
        super().__init__(spec, spec.money)
        self.draw, outcomes = spec.draw, spec.draw.outcomes
        self.outcome = Field(
            "outcome",
            schema_of(outcomes.shape),
            lambda _, given, values: outcomes.read(given, self.draw.urn(values)),
            self._any_outcome,
            outcomes.shape,
        )
        self.round_fields = tuple(option.field for option in self.draw.options)
        self._round_names = [option.name for option in self.draw.options]
        self._pickers: dict[Hashable, tuple[Urn, Callable[[picking.Digests], list[list[int]]]]] = {}
        self.has_bets = spec.pay is not None
        if spec.pay:
            others = (each.field for each in spec.pay.options if each not in self.draw.options)
            self.bet_fields = (*others, *spec.pay.fields)
            self.multiplier_op = f"{spec.game}.multiplier"
            is_stepwise = spec.pay.backs in (Backing.STEPS, Backing.PICKS)
            self.hides_cash_out = is_stepwise and spec.pay.at_least is None

    @property
    def pay(self) -> Pay:
        assert self.spec.pay
        return self.spec.pay

    def picks(self, digests: picking.Digests, values: Values) -> picking.Picks:
        return picking.pick(self.draw.picker, self.draw.urn(values), digests)

    def outcome_of(self, round: Round, values: Values) -> Any:
        key = tuple(map(values.__getitem__, self._round_names))
        if key not in self._pickers:
            urn = self.draw.urn(values)
            self._pickers[key] = urn, picking.row_picker(self.draw.picker, urn)
        urn, pick_rows = self._pickers[key]
        rows = pick_rows(picking.digests_of(self.spec.seeds, round))
        return self.draw.outcomes.made_of(rows, urn)

    def show(self, outcome: Any) -> Json:
        return self.draw.outcomes.show(outcome)

    def odds_keys(self, bet: Values) -> tuple[Hashable, Hashable]:
        ideal = self.pay.odds_key(bet)
        # Without replacement the true chances are bounds, which hold whichever values are picked.
        return ideal, tuple(bet.values()) if self.draw.picker.repeats else ideal

    def outcomes(self, values: Values, *, true: bool = False) -> dict[Any, Fraction] | None:
        odds = replace(self.draw.odds(values), counts_words=true)
        if odds.outcomes.kind is not Measure.ONE or len(odds.outcomes.faces(odds.urn)) > _FEW:
            return None
        with suppress(Uncountable):
            return {outcome: each.chance for outcome, each in odds.tally(Measure.ONE).items()}
        return None

    def first_steps(self, count: int, values: Values) -> Any:
        if self.pay.picks is None:
            return count
        if not self.pay.picks_are_alike:
            return None
        urn = self.draw.urn(values)
        faces = self.draw.outcomes.faces(urn)
        if count > (urn.rows or len(faces)):
            raise InvalidInput(f"a bet has at most {urn.rows or len(faces)} picks, not {count}")
        return (faces[0],) * count if urn.rows else tuple(faces[:count])

    def implied(self, outcome: Json) -> Values:
        if not self.outcome.form.depth or not isinstance(outcome, list):
            return {}
        row = outcome[0] if self.draw.outcomes.has_rows and outcome else outcome
        count = len(row) if isinstance(row, list) else None
        fitting = [values for values, urn in self.draw.urns.items() if urn.count == count]
        names = [option.name for option in self.draw.options]
        return dict(zip(names, fitting[0], strict=True)) if len(fitting) == 1 else {}

    def explain(self, round: Round, values: Values) -> Iterator[tuple[str, object]]:
        digests = picking.digests_of(self.spec.seeds, round)
        picks, outcomes = self.picks(digests, values), self.draw.outcomes
        yield "digest", (digests(0) or b"").hex()
        yield from picks.explained(self.draw.picker)
        for row in picks.rows:
            yield (
                "picked",
                " ".join(
                    str(outcomes.show(each)) for each in outcomes.values(row, self.draw.urn(values))
                ),
            )
        yield "outcome", f"of the kind {outcomes.kind}"

    def multiplier(self, outcome: Any, bet: Values) -> Money:
        return self.pay.multiplier(outcome, bet)

    def variables(self, bet: Values) -> Variables:
        return self.pay.variables(bet)

    def prizes(self, bet: Values) -> list[tuple[Fraction, Money]]:
        prices = self.pay.prices(bet).values()
        pairs = zip(self.pay.chances(bet, self.draw.odds(bet)), prices, strict=True)
        return [(chance, price) for chance, price in pairs if price.unrounded]

    def true_chances(self, bet: Values) -> list[tuple[Fraction, Fraction]]:
        bounds = self.draw.odds(bet).true(partial(self.pay.chances, bet))
        pairs = zip(bounds, self.pay.prices(bet).values(), strict=True)
        return [each for each, price in pairs if price.unrounded]

    @cached_property
    def usual(self) -> Values:
        """The round's fields under which outcomes vary most, for the fewest steps."""
        sampled = combinations(self.draw.options, sampled=True)
        best, most = sampled[0], 0
        secret = "ab" * 32
        for values in sorted(sampled, key=lambda each: self.draw.steps(self.draw.urn(each)))[
            :_PROBES
        ]:
            if len(sampled) > 1 and most < _PROBES:
                rounds = (Round(f"{n:02x}{secret[2:]}", secret, 0) for n in range(_PROBES))
                seen = len({self.outcome_of(round, values) for round in rounds})
                best, most = (values, seen) if seen > most else (best, most)
        return best

    def _any_outcome(self, choose: Choose, _: object, made: Values) -> Json:
        urn, outcomes = self.draw.urn(made), self.draw.outcomes

        def row() -> list[int]:
            if outcomes.repeats:
                return [choose(0, size - 1) for size in urn.ranges]
            left = list(range(urn.size))
            return [left.pop(choose(0, len(left) - 1)) for _ in range(urn.count)]

        return outcomes.show(outcomes.made_of([row() for _ in range(urn.rows or 1)], urn))
