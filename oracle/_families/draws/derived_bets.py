"""A bet and an outcome for each part of the pay: each price, condition, number, pick and row."""

import math
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from oracle._core.errors import InvalidInput
from oracle._families.draws.allowance import affordable, allowance, evenly
from oracle._families.draws.bet_plans import plan_of
from oracle._families.draws.bets import OfferedBet
from oracle._rules.draws.measures import SINGLE, Measure
from oracle._rules.draws.pay import Backing
from oracle._rules.draws.play import DrawPlay
from oracle._rules.fields import Values
from oracle._vectors.gaps import Gap, unasked

_MOST_PLACED_VALUES = 200_000


class SettledBet(NamedTuple):
    """A bet and an outcome, which may be one that no round has."""

    bet: OfferedBet
    outcome: Any
    flag: str


def settled_bets(play: DrawPlay, bets: list[OfferedBet]) -> Iterator[SettledBet | Gap]:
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
