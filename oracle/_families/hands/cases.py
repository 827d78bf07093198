"""The cases of any game of hands or reels, from its plan."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import islice
from typing import Any, NamedTuple

from oracle._core.errors import InvalidInput
from oracle._core.numbers import input_text
from oracle._families.draws.rarity import unlisted_picks
from oracle._families.hands.plan import HandPlan
from oracle._families.money.cases import awkward_stakes, float_traps, stake_showing
from oracle._families.source.cases import seed_drafts, seeded_drafts
from oracle._rules.fields import Values, read_fields
from oracle._rules.games import seeded_operation
from oracle._rules.hands.cards import DECK
from oracle._rules.hands.deal import Deal, given_deal
from oracle._rules.hands.play import HandPlay
from oracle._rules.hands.spec import HandSpec
from oracle._rules.source.operations import round_input, round_of, seed_fields
from oracle._rules.source.seeds import Round
from oracle._specs import published
from oracle._vectors.drafts import (
    Draft,
    core,
    edge,
    invalid,
    named_witnesses,
    ordinary_round,
    scramble,
)
from oracle._vectors.gaps import Gap, unasked
from oracle._witness.space import Space

_ORDINARY_ROUNDS = 60
_AWKWARD_PRICES = 3
_LONG_PRICES = 20
_LARGE_STAKE = Fraction(123_456_789_012, 100)
_ROUNDS_FOR_REFUSALS = 100
_MOST_PICKS_SEARCHED = 2_000_000


class _Settled(NamedTuple):
    """A stacked round and a bet on it, as the input of `payout` less the stake."""

    cell: str
    input: Values
    price: Fraction
    used: int


def drafts(plan: HandPlan[Any]) -> Iterator[Draft | Gap]:
    spec = plan.spec
    settled, branches = _stacked(plan)
    yield from seed_drafts(spec)
    yield from _rounds(plan, branches)
    yield from _refused_rounds(plan)
    yield from _payouts(plan, settled)
    yield from _stakes(plan, settled)
    yield from _refused_payouts(plan, settled)
    if spec.rules.has_rtp:
        yield from _returns(plan)
    yield from plan.other_drafts()


def named(name: str, input: Values) -> str:
    """The end of a case's id: why it is there, and a fingerprint of its input."""
    return f"{name}-{scramble(repr(sorted(input.items())))[:6]}".replace("+", "-plus-")


def _rounds(plan: HandPlan[Any], branches: set[str]) -> Iterator[Draft | Gap]:
    spec, op = plan.spec, f"{plan.spec.game}.round"
    wanted, goals = set(branches), {goal.name for goal in plan.goals()}

    def ordinary(round: Round, number: int = 0) -> Values | None:
        return next((each.choices for each in plan.tried(plan.deal(round), number)), None)

    def reaching(round: Round, number: int) -> Iterator[Draft]:
        deal = plan.deal(round)
        if not plan.might_reach(deal.again(), wanted):
            return
        for choices, played in plan.tried(deal, number):
            if new := sorted(wanted.intersection(plan.branches(played))):
                wanted.difference_update(new)
                input = round_input(spec.seeds, round) | choices
                # The id says that a goal is met in the way that a witness's does.
                met = [f"{each}-{scramble(repr(round))[:8]}" for each in new if each in goals]
                yield edge(op, named([*met, *new][0], input), "branch", **input)

    for number in range(_ORDINARY_ROUNDS):
        round = ordinary_round(spec.seeds, number)
        if (choices := ordinary(round, number)) is not None:
            input = round_input(spec.seeds, round) | choices
            yield core(op, named("seed", input), **input)

    usual = seeded_operation(spec).usual
    assert usual
    for draft in seeded_drafts(spec, op):
        choices = None
        with suppress(InvalidInput):
            seeds = read_fields(spec, seed_fields(spec.seeds), draft.input, op)
            choices = ordinary(round_of(spec.seeds, seeds))
        yield replace(draft, input={**draft.input, **(usual() if choices is None else choices)})

    for name, witness in named_witnesses(spec):
        if witness.goal.flag == "branch":
            yield from reaching(witness.round, 0)
        elif (choices := plan.longest_choices or ordinary(witness.round)) is not None:
            given = round_input(spec.seeds, witness.round)
            yield edge(op, name, witness.goal.flag, **given, **choices)
            if kept := plan.keeping_the_deal(plan.deal(witness.round)):
                yield edge(op, f"{name}-kept", witness.goal.flag, **given, **kept)

    space = Space(spec.seeds, published.server_seed(spec), published.client_seed(spec))
    too_rare = plan.too_rare()
    for number in range(min(plan.most_rounds, _affordable_rounds(spec))):
        if wanted <= too_rare:
            break
        yield from reaching(space.round_at(spec.seeds.first_nonce + number), number)
    what = f"branches with real seeds ({', '.join(sorted(wanted)[:5])})"
    yield unasked(op, what, left=len(wanted), of=len(branches))


def _affordable_rounds(spec: HandSpec) -> int:
    """A round that shuffles more than one deck takes that much longer."""
    return _MOST_PICKS_SEARCHED // max(unlisted_picks(spec) - len(DECK), 1)


def _refused_rounds(plan: HandPlan[Any]) -> Iterator[Draft]:
    spec, met = plan.spec, set()
    for number in range(_ROUNDS_FOR_REFUSALS):
        round = ordinary_round(spec.seeds, number)
        deal = plan.deal(round)
        with suppress(InvalidInput):
            for name, choices in plan.refused_ways(deal.again()):
                if name not in met and _is_refused(plan, deal, choices):
                    met.add(name)
                    input = round_input(spec.seeds, round) | choices
                    yield invalid(
                        f"{spec.game}.round", named(name, input), "choice-refused", **input
                    )


def _is_refused(plan: HandPlan[Any], deal: Deal, choices: Values) -> bool:
    with suppress(InvalidInput):
        plan.rules.play(deal.again(), plan.read(choices))
        return False
    return True


def _stacked(plan: HandPlan[Any]) -> tuple[list[_Settled], set[str]]:
    """The first bet to reach each cell, and every branch that the stacked rounds take."""
    spec, rules, supply = plan.spec, plan.rules, plan.rules.supply
    bets = [(bet, read_fields(spec, rules.bet_fields, bet, "a bet")) for bet in plan.bets()]
    settled, branches, met = [], set[str](), set[str]()
    for drawn, choices in plan.stacked():
        try:
            deal = given_deal(spec.draw, supply.read(spec, drawn, {}), supply.name)
            values = plan.read(choices)
            played = rules.play(deal, values)
        except InvalidInput:
            continue
        branches.update(plan.branches(played))
        for spelt, bet in bets:
            if new := [cell for cell in plan.cells(played, values | bet) if cell not in met]:
                met.update(new)
                input = {supply.name: list(drawn), **choices, **spelt}
                price = rules.price(played, values | bet)
                settled.append(_Settled(new[0], input, price, len(deal.drawn)))
    return settled, branches


def _factor(play: HandPlay, price: Fraction) -> Fraction:
    return play.factor(play.priced_at(price))


def _payouts(plan: HandPlan[Any], settled: list[_Settled]) -> Iterator[Draft]:
    play, op = HandPlay(plan.spec), f"{plan.spec.game}.payout"
    for each in settled:
        stake = stake_showing(plan.spec.payout, _factor(play, each.price) or Fraction(1))
        input = each.input | {"stake": input_text(stake)}
        yield core(op, named(each.cell, input), "branch", **input)


def _stakes(plan: HandPlan[Any], settled: list[_Settled]) -> Iterator[Draft]:
    spec, play, op = plan.spec, HandPlay(plan.spec), f"{plan.spec.game}.payout"
    by_factor = {_factor(play, each.price): each for each in reversed(settled)}
    by_factor.pop(Fraction(0), None)

    def paid(factor: Fraction, stake: Fraction) -> Any:
        return play.paid(play.priced_at(by_factor[factor].price), stake, {})

    ragged = sorted(by_factor, key=lambda factor: (factor.denominator, factor), reverse=True)
    chosen = dict.fromkeys([*ragged[:_AWKWARD_PRICES], *sorted(by_factor)[-1:]])
    stakes = [(f, stake, "ordinary") for f in chosen for stake in published.stakes(spec)]
    stakes += [(f, stake, flag) for f in chosen for stake, flag in awkward_stakes(spec.payout, f)]
    # The last digits of a long fraction show only at a large stake.
    long = [f for f in ragged if spec.payout.round and f.denominator > 10**9][:_LONG_PRICES]
    stakes += [(f, _LARGE_STAKE, "large-amount") for f in long]
    stakes += [(f, stake, "near-tie") for f, stake in float_traps(spec.payout, by_factor, paid)]
    for factor, stake, flag in stakes:
        input = by_factor[factor].input | {"stake": input_text(stake)}
        yield (core if flag == "ordinary" else edge)(op, named("stake", input), flag, **input)


def _refused_payouts(plan: HandPlan[Any], settled: list[_Settled]) -> Iterator[Draft]:
    op, supply = f"{plan.spec.game}.payout", plan.rules.supply

    def refused(name: str, input: Values, *flags: str) -> Draft:
        return invalid(op, named(name, input), *flags, **{"stake": "1"} | input)

    for name, (drawn, choices) in plan.refused():
        yield refused(
            name, {supply.name: list(drawn), **choices, **plan.bets()[0]}, "choice-refused"
        )
    for each in settled[:1]:
        yield refused("stake-negative", each.input | {"stake": "-1"})
        for field in (field for field in plan.rules.bet_fields if "enum" in field.schema):
            yield refused(f"{field.name}-unknown", each.input | {field.name: "unheard-of"})
    if supply.form.depth > 1:
        return
    for each in islice({each.used: each for each in reversed(settled)}.values(), 8):
        cards = each.input[supply.name]
        yield refused("too-few-cards", each.input | {supply.name: cards[: each.used - 1]})
        unknown = [*cards[: each.used - 1], "1X", *cards[each.used :]]
        yield refused("no-such-card", each.input | {supply.name: unknown})
        twice = [cards[0], cards[0], *cards[2:]]
        yield refused("card-twice", each.input | {supply.name: twice})


def _returns(plan: HandPlan[Any]) -> Iterator[Draft]:
    op = f"{plan.spec.game}.rtp"
    for bet in plan.priced():
        yield core(op, named("bet", bet), **bet)
    for field in plan.rules.rtp_fields:
        if "enum" in field.schema:
            bet = plan.priced()[0] | {field.name: "unheard-of"}
            yield invalid(op, named(f"{field.name}-unknown", bet), **bet)
