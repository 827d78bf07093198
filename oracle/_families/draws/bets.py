"""The bets of a declared draw that are published, in cases and in tables."""

import math
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain

from oracle._core.errors import InvalidInput, InvalidSpec
from oracle._families.draws.bet_plans import plan_of
from oracle._rules.choices import combinations
from oracle._rules.draws.pay import Backing
from oracle._rules.draws.play import DrawPlay
from oracle._rules.fields import Values, read_fields

_MOST_ROUNDS_IN_A_TABLE = 80
_STEPS_THAT_DOUBLE_THE_WORK = 50


@dataclass(frozen=True)
class OfferedBet:
    """A bet that the rules offer: as JSON spells it, and as its fields read it."""

    spelt: Values
    values: Values


def read_bet(play: DrawPlay, spelt: Values) -> OfferedBet:
    values = read_fields(play.spec, (*play.round_fields, *play.bet_fields), spelt, "a bet")
    play.pay.prices(values)  # rejects one that the rules do not offer
    return OfferedBet(spelt, values)


def offered(play: DrawPlay, candidates: Iterable[Values]) -> Iterator[OfferedBet]:
    for spelt in candidates:
        with suppress(InvalidInput):
            yield read_bet(play, spelt)


def published_bets(play: DrawPlay, *, for_table: bool = False) -> list[OfferedBet]:
    return list(each_published_bet(play, for_table=for_table))


def each_published_bet(play: DrawPlay, *, for_table: bool) -> Iterator[OfferedBet]:
    """Every row of a paytable; of bets that are priced by their chance, a varied choice.

    A table works out more for each bet than a case does, so it may take fewer of the latter.
    """
    pay = play.pay
    declared = combinations(pay.options, sampled=pay.backs is not Backing.NOTHING)
    if for_table and pay.backs is not Backing.NOTHING:
        steps = max(urn.count for urn in play.draw.urns.values())
        work = len(declared) * (1 + steps // _STEPS_THAT_DOUBLE_THE_WORK)
        declared = declared[:: math.ceil(work / _MOST_ROUNDS_IN_A_TABLE)]
    bets = chain.from_iterable(usual_bets(play, values) for values in declared)
    if (first := next(bets, None)) is None:
        raise no_bet_error(play)
    return chain([first], bets)


def usual_bets(play: DrawPlay, values: Values) -> Iterator[OfferedBet]:
    """Those that the plan lists for one combination of the fields."""
    plan = plan_of(play.pay)
    for listing in (plan.bets, plan.stand_ins):
        listed = ({**values, **own} for own in listing(values))
        bets = offered(play, {repr(spelt): spelt for spelt in listed}.values())
        if first := next(bets, None):
            return chain([first], bets)
    return iter(())


def no_bet_error(play: DrawPlay) -> InvalidSpec:
    return play.spec.document["pay"].error("pay offers no bet that can both win and lose")
