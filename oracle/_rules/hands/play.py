"""Rounds and bets of any game of hands or reels, and its operations."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import Any

from oracle._core.errors import InvalidInput
from oracle._rules import compare
from oracle._rules.draws.bias import unevenness
from oracle._rules.draws.picking import first_cursor
from oracle._rules.fields import LEFT_OUT, STAKE, Field, Json, Values, schema_of
from oracle._rules.hands.deal import Deal, SeededSupply, given_deal
from oracle._rules.hands.spec import HandSpec, Played, read_card
from oracle._rules.money import Money
from oracle._rules.operation import Answer, Operation, rational
from oracle._rules.play import Play
from oracle._rules.source import operations as source
from oracle._rules.source.seeds import Round


class HandPlay(Play):
    """An outcome is a `Played`, and the round's fields are the player's choices."""

    spec: HandSpec

    def __init__(self, spec: HandSpec) -> None:
        super().__init__(spec, spec.money)
        self.rules = rules = spec.rules
        self.shape = replace(rules.shape, spellings=spec.draw.outcomes.spellings)
        self.outcome = Field(
            "outcome", schema_of(self.shape), self._recorded, lambda *_: LEFT_OUT, self.shape
        )
        # A record or a command line has no good way to write an empty list but to leave it out.
        self.round_fields = tuple(
            each._replace(optional=True, default=[]) if each.form.depth else each
            for each in rules.choices
        )
        self.bet_fields = rules.bet_fields
        self.printed_as = f"It prints {rules.shows}."
        self.hides_cash_out = rules.hides_cash_out

    @property
    def priced_fields(self) -> tuple[Field, ...]:
        return self.rules.rtp_fields

    def outcome_of(self, round: Round, values: Values) -> Any:
        return self.rules.play(Deal(SeededSupply(self.spec, round)), values)

    def first_draws(self, round: Round, count: int) -> list[Any]:
        return list(map(SeededSupply(self.spec, round), range(count)))

    def flags(self, outcome: Played, values: Values) -> set[str]:
        deal = given_deal(self.spec.draw, self.rules.order_drawn(outcome.shown, values), "outcome")
        self.rules.play(deal, values)
        has_bet = all(each.name in values for each in self.bet_fields)
        return {*deal.flags, *(self.rules.pay_flags(outcome, values) if has_bet else ())}

    def implied(self, outcome: Json) -> Values:
        """A choice that is true or false, where the rules give this outcome only if it is true."""
        usual = {each.name: each.default for each in self.round_fields}
        flags = [each.name for each in self.round_fields if each.form == compare.FLAG]
        for changed in ({}, *({name: True} for name in flags)) if flags else ():
            with suppress(InvalidInput):
                self._recorded(self.spec, outcome, usual | changed)
                return changed
        return {}

    def _recorded(self, _: object, shown: Json, choices: Values) -> Any:
        rows = shown if isinstance(shown, list | tuple) else None
        if rows is None or any(isinstance(r, list | tuple) != (self.shape.depth > 1) for r in rows):
            raise InvalidInput(f"outcome must list {self.rules.shows}")
        drawn = self.rules.order_drawn(rows, choices)
        played = self.rules.play(given_deal(self.spec.draw, drawn, "outcome"), choices)
        if not self.shape.matches(self.show(played), self._respelt(rows)):
            raise InvalidInput("the rules do not end a round with this outcome")
        return played

    def _respelt(self, shown: Json) -> Json:
        if isinstance(shown, list | tuple):
            return list(map(self._respelt, shown))
        return read_card(self.spec, shown, "outcome") if self.spec.draw.outcomes.labels else shown

    def show(self, outcome: Played) -> Json:
        return [list(each) if isinstance(each, tuple) else each for each in outcome.shown]

    def explain(self, round: Round, values: Values) -> Iterator[tuple[str, object]]:
        supply, picker = SeededSupply(self.spec, round), self.spec.picker
        deal = Deal(supply)
        played = self.rules.play(deal, values)
        cursor = first_cursor(picker, self.spec.largest_urn.size)
        digest = (supply.digests(cursor) or b"").hex()
        yield "digest", f"{digest} (at cursor {cursor})" if cursor else digest
        yield from supply.picks(len(deal.drawn)).explained(picker)
        yield from self.rules.explained(played, values, deal)

    def priced_at(self, price: Fraction) -> Money:
        return self.money.multiplier_of(price, {"price": price})

    def multiplier(self, outcome: Played, bet: Values) -> Money:
        return self.priced_at(self.rules.price(outcome, bet))

    def prizes(self, bet: Values) -> list[tuple[Fraction, Money]]:
        won = (each for each in self.rules.payoffs(bet) if each.returned and each.chance)
        return [(each.chance, self.priced_at(each.returned)) for each in won]

    def true_chances(self, bet: Values) -> list[tuple[Fraction, Fraction]]:
        low, high = unevenness(self.spec.picker, self.spec.largest_urn)
        return [(chance * low, chance * high) for chance, _ in self.prizes(bet)]

    def further_stakes(self, bet: Values) -> Fraction:
        return sum((p.chance * (p.staked - 1) for p in self.rules.payoffs(bet)), Fraction(0))

    def staked(self, outcome: Played) -> Fraction:
        return self.rules.staked(outcome)

    def step_prices(self, outcome: Played) -> Sequence[Money]:
        return list(map(self.priced_at, self.rules.step_prices(outcome)))

    def expected(self, bet: Values) -> Fraction:
        return self.rules.rtp(bet, lambda price: self.factor(self.priced_at(price)))


def _simplest_choices(spec: HandSpec) -> Values:
    """Choices that suit one round for certain, and every round where the cards do not matter."""
    made = source.round_input(spec.seeds, Round("ab" * 32, "ab" * 32, spec.seeds.first_nonce))
    for field in spec.rules.choices:
        if (value := field.make(lambda low, _: low, spec, made)) is not LEFT_OUT:
            made[field.name] = value
    return {field.name: made[field.name] for field in spec.rules.choices if field.name in made}


def operations(spec: HandSpec) -> Iterator[Operation]:
    play, rules, supply = HandPlay(spec), spec.rules, spec.rules.supply

    def round(_: HandSpec, /, **values: Any) -> Answer:
        seeds = source.round_of(spec.seeds, values)
        deal = Deal(seeded := SeededSupply(spec, seeds))
        shown = play.show(rules.play(deal, values))
        trace = {"drawn": " ".join(map(str, deal.drawn))}
        return Answer(shown, trace, (*seeded.picks(len(deal.drawn)).flags, *deal.flags))

    def payout(_: HandSpec, /, stake: Fraction, **values: Any) -> Answer:
        deal = given_deal(spec.draw, values[supply.name], supply.name)
        played = rules.play(deal, values)
        answer = play.payout(played, values, stake).answer()
        flags = dict.fromkeys((*answer.flags, *deal.flags, *rules.pay_flags(played, values)))
        return replace(answer, flags=tuple(flags))

    yield from source.source_operations(spec)
    yield Operation(
        f"{spec.game}.round",
        f"{rules.shows[0].upper()}{rules.shows[1:]}.",
        (*play.seed_fields, *rules.choices),
        play.shape,
        round,
        usual=lambda: _simplest_choices(spec),
    )
    yield Operation(
        f"{spec.game}.payout",
        f"The amount returned, for {supply.name} in the order drawn; any left over are ignored.",
        (supply, *rules.choices, *rules.bet_fields, STAKE),
        compare.NUMBER,
        payout,
        spec.payout.tolerance,
    )
    if rules.has_rtp:
        yield Operation(
            f"{spec.game}.rtp",
            rules.rtp_summary,
            rules.rtp_fields,
            compare.NUMBER,
            lambda _, /, **values: rational(play.expected(values)),
            rules.rtp_tolerance,
        )
    yield from rules.operations(spec.game)
