"""Which of a draw's bets get cases, and how many are left without one."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from oracle._families.draws.allowance import affordable, allowance, evenly
from oracle._families.draws.bet_plans import plan_of
from oracle._families.draws.bets import OfferedBet, offered, usual_bets
from oracle._families.draws.price_edges import bets_at_price_edges
from oracle._rules.choices import combinations
from oracle._rules.draws.pay import Backing
from oracle._rules.draws.play import DrawPlay
from oracle._rules.fields import Values
from oracle._vectors.gaps import Gap, unasked

_MOST_COMBINATIONS = 20_000
_MOST_BETS_LISTED = 30_000
_MOST_VALUES_IN_USUAL_CASES = 1_000_000
_MOST_VALUES_IN_FURTHER_CASES = 200_000


class ChosenBets(NamedTuple):
    usual: list[OfferedBet]
    """The published bets or, where their cases would be too long, a spread of them."""
    further: list[OfferedBet]
    """Those beyond the published bets, which only sample a field's values and a bet's sizes."""
    gaps: list[Gap]


def choose_bets(play: DrawPlay) -> ChosenBets:
    pay, plan, most = play.pay, plan_of(play.pay), allowance(play.spec) // 2

    def fitting(bets: list[OfferedBet], most_values: int) -> list[OfferedBet]:
        return affordable(bets, lambda bet: plan.values_in_cases(bet.values), most_values)

    sampled = _usual_fields(play)
    published = list(usual_bets(play, sampled))
    declared = {option.name: published[-1].spelt[option.name] for option in pay.options}
    known = {repr(bet.spelt) for bet in published}
    at_edges = _unlike(bets_at_price_edges(play, declared), known)
    known.update(repr(bet.spelt) for bet in at_edges)

    new: list[Values] = []
    if pay.backs is Backing.NOTHING and (pay.picks is None or pay.picks_are_alike):
        tried = sampled
    else:
        tried = _wider_fields(play, declared, most)
        spelt = (values | own for values in tried for own in plan.every_bet(values))
        new = [bet for text, bet in {repr(bet): bet for bet in spelt}.items() if text not in known]
    priced = evenly(new, 4 * most)
    others = list(offered(play, priced))
    usual = fitting(published, _MOST_VALUES_IN_USUAL_CASES)
    further = [*at_edges, *fitting(evenly(others, most), _MOST_VALUES_IN_FURTHER_CASES)]

    refused = {*map(id, priced)} - {id(bet.spelt) for bet in others}
    wanted = [bet.spelt for bet in (*published, *at_edges)]
    wanted += (bet for bet in new if id(bet) not in refused)
    asked = [bet.spelt for bet in (*usual, *further)]
    return ChosenBets(usual, further, _gaps(play, tried, wanted, asked))


def _unlike(bets: Iterable[OfferedBet], known: set[str]) -> list[OfferedBet]:
    return [bet for text, bet in {repr(b.spelt): b for b in bets}.items() if text not in known]


def _usual_fields(play: DrawPlay) -> list[Values]:
    """Every row of a paytable. Of other bets' fields a sample, and less if each has many bets."""
    pay = play.pay
    if pay.backs is Backing.NOTHING:
        return combinations(pay.options)
    sampled = combinations(pay.options, sampled=True)
    return evenly(sampled, _MOST_BETS_LISTED // _number_of_bets(play, sampled[-1]))


def _wider_fields(play: DrawPlay, declared: Values, most: int) -> list[Values]:
    """The sample of the fields' combinations, and as many others as give about `most` bets."""
    options, bets_of_each = play.pay.options, _number_of_bets(play, declared)
    if math.prod(len(option.values) for option in options) <= _MOST_COMBINATIONS:
        every = combinations(options)
    else:
        every = [declared | {each.name: value} for each in options for value in each.values]
    sampled = evenly(combinations(options, sampled=True), _MOST_BETS_LISTED // bets_of_each)
    sampled_texts = set(map(repr, sampled))
    others = [values for values in every if repr(values) not in sampled_texts]
    return [*sampled, *evenly(others, max(most // bets_of_each, most // 20))]


def _number_of_bets(play: DrawPlay, values: Values) -> int:
    return max(sum(1 for _ in plan_of(play.pay).every_bet(values)), 1)


def _gaps(
    play: DrawPlay, tried: list[Values], wanted: list[Values], asked: list[Values]
) -> list[Gap]:
    """A combination of the fields that was tried, and offers no bet, is no gap."""
    op, options = f"{play.spec.game}.payout", play.pay.options

    def fields_of(bets: list[Values]) -> set[tuple[object, ...]]:
        return {tuple(bet[option.name] for option in options) for bet in bets}

    combined = math.prod(len(option.values) for option in options)
    met = fields_of(asked) | (fields_of(tried) - fields_of(wanted))
    return [
        unasked(op, "combinations of the fields", left=combined - len(met), of=combined),
        unasked(op, "bets", left=len(wanted) - len(asked), of=len(wanted)),
    ]
