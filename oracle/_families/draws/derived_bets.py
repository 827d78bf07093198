"""A bet and an outcome for each part of the pay: each price, condition, number, pick and row."""

import math
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from oracle._core.errors import InvalidInput
from oracle._families.draws.allowance import affordable, allowance, evenly
from oracle._families.draws.bet_plans import plan_of
from oracle._families.draws.bets import OfferedBet, fit_for_cases, offered
from oracle._families.draws.price_edges import bets_at_price_edges
from oracle._rules.choices import combinations
from oracle._rules.draws.measures import SINGLE, Measure
from oracle._rules.draws.pay import Backing
from oracle._rules.draws.play import DrawPlay
from oracle._rules.fields import Values
from oracle._vectors.gaps import Gap, unasked

_MOST_COMBINATIONS = 20_000
_MOST_PLACED_VALUES = 200_000


class SettledBet(NamedTuple):
    """A bet and an outcome, which may be one that no round has."""

    bet: OfferedBet
    outcome: Any
    flag: str


def settled_bets(play: DrawPlay, published: list[OfferedBet]) -> Iterator[SettledBet | Gap]:
    """Each kind of part has an allowance of its own, so that none crowds out another."""
    pay, plan = play.pay, plan_of(play.pay)
    longest = max(urn.count * (urn.rows or 1) for urn in pay.draw.urns.values())
    most = min(allowance(play.spec), _MOST_PLACED_VALUES // longest)
    op, seen = f"{play.spec.game}.payout", set[tuple[int, Any]]()

    def spread(what: str, wanted: Iterable[SettledBet]) -> Iterator[SettledBet | Gap]:
        every = {(id(each.bet), each.outcome): each for each in wanted}
        new = [key for key in every if key not in seen]
        seen.update(chosen := evenly(new, most))
        yield from (every[key] for key in chosen)
        yield unasked(op, what, left=len(new) - len(chosen), of=len(every))

    bets = list(published)
    for each in _further_bets(play, published):
        if isinstance(each, Gap):
            yield each
        else:
            bets.append(each)
    for settled in (SettledBet(b, *each) for b in bets for each in plan.outcomes_for(b.values)):
        seen.add((id(settled.bet), settled.outcome))
        yield settled

    # Of a table's bets that share their row and their draw, one stands for all.
    unlike = list({(pay.row(b.values), pay.draw.urn(b.values)): b for b in bets}.values())
    is_table = pay.backs is Backing.NOTHING
    flag = "paytable" if is_table else "win-boundary"
    varied = unlike if is_table else bets
    tried = _worth_varying(play, varied)
    left = len(varied) - sum(_has_each_pick_tried(play, bet.values) for bet in tried)
    yield unasked(op, "bets with each of their picks wrong alone", left=left, of=len(varied))
    deciding = (
        SettledBet(bet, outcome, flag)
        for bet in tried
        for outcome in plan.deciding_outcomes(bet.values)
    )
    yield from spread("outcomes that turn on one value, pick or row", deciding)

    if is_table and pay.measure is pay.draw.outcomes.kind:
        cells = ((bet, rule) for bet in unlike for rule in pay.row(bet.values).rules)
        results = (SettledBet(bet, each, flag) for bet, rule in cells for each in rule.results)
        yield from spread("results that the paytable prices", results)
    elif sum(_number_of_outcomes(play, bet.values) for bet in unlike) <= most:
        every = (SettledBet(b, each, "ordinary") for b in unlike for each in _outcomes(play, b))
        yield from spread("outcomes", every)


def _further_bets(play: DrawPlay, published: list[OfferedBet]) -> Iterator[OfferedBet | Gap]:
    """Those beyond the published bets, which sample a field's values and a bet's sizes."""
    pay, plan, most = play.pay, plan_of(play.pay), allowance(play.spec) // 2
    op, known = f"{play.spec.game}.payout", {repr(bet.spelt) for bet in published}
    declared = {option.name: published[-1].spelt[option.name] for option in pay.options}
    at_edges = {repr(bet.spelt): bet for bet in bets_at_price_edges(play, declared)}
    yield from (bet for text, bet in at_edges.items() if text not in known)
    combined = math.prod(len(option.values) for option in pay.options)

    def unasked_beyond(asked: Iterable[Values]) -> Gap:
        left = combined - len(set(map(repr, asked)))
        return unasked(op, "combinations of the fields", left=left, of=combined)

    if pay.backs is Backing.NOTHING and (pay.picks is None or pay.picks_are_alike):
        yield unasked_beyond(combinations(pay.options))
        return
    known.update(at_edges)

    if combined <= _MOST_COMBINATIONS:
        every = combinations(pay.options)
    else:
        every = [declared | {each.name: value} for each in pay.options for value in each.values]
    sampled = combinations(pay.options, sampled=True)
    sampled_texts = set(map(repr, sampled))
    others = [values for values in every if repr(values) not in sampled_texts]
    bets_of_each = max(sum(1 for _ in plan.every_bet(declared)), 1)
    chosen = evenly(others, max(most // bets_of_each, most // 20))
    yield unasked_beyond((*sampled, *chosen))

    spelt = (values | own for values in (*sampled, *chosen) for own in plan.every_bet(values))
    new = [bet for text, bet in {repr(bet): bet for bet in spelt}.items() if text not in known]
    priced = evenly(new, 4 * most)
    bets = list(offered(play, priced))
    asked = fit_for_cases(play, evenly(bets, most))
    yield from asked
    left = len(new) - len(priced) + len(bets) - len(asked)
    yield unasked(op, "bets", left=left, of=len(known) + left + len(asked))


def _worth_varying(play: DrawPlay, bets: list[OfferedBet]) -> list[OfferedBet]:
    """Those for which an outcome can be made for each pick, in about a second."""
    picks, draw = play.pay.picks, play.draw
    if picks is None or draw.outcomes.kind in SINGLE:
        return bets

    def work_of(bet: OfferedBet) -> int:
        size, urn = len(picks.of(bet.values)), draw.urn(bet.values)
        return size * (size + urn.count * (urn.rows or 1))

    return affordable(bets, work_of, _MOST_PLACED_VALUES)


def _has_each_pick_tried(play: DrawPlay, bet: Values) -> bool:
    picks = play.pay.picks
    return picks is None or len(plan_of(play.pay).deciding_picks(bet)) == len(picks.of(bet))


def _number_of_outcomes(play: DrawPlay, bet: Values) -> float:
    """At most so many. It is infinite where they cannot be listed."""
    outcomes, urn = play.draw.outcomes, play.draw.urn(bet)
    if outcomes.has_rows or outcomes.kind in SINGLE:
        return math.inf
    if outcomes.kind is Measure.SET:
        return math.comb(len(outcomes.faces(urn)) + urn.count - 1, urn.count)
    return math.prod(len(outcomes.faces(urn.step(at))) for at in range(urn.count))


def _outcomes(play: DrawPlay, bet: OfferedBet) -> Iterator[Any]:
    with suppress(InvalidInput):
        yield from play.draw.odds(bet.values).tally(play.draw.outcomes.kind)
