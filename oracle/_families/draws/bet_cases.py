"""The cases of a declared draw's multipliers, payouts and returns."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import islice
from typing import Any

from oracle._core.errors import InvalidInput
from oracle._core.numbers import input_text
from oracle._families.draws.bet_plans import plan_of
from oracle._families.draws.bets import OfferedBet, offered
from oracle._families.draws.chosen_bets import choose_bets, giving_defaults
from oracle._families.draws.derived_bets import settled_bets
from oracle._families.money.cases import awkward_stakes, float_traps, shows_price, stakes_showing
from oracle._rules.draws.play import DrawPlay
from oracle._rules.draws.spec import DrawSpec
from oracle._rules.fields import Json, Values
from oracle._rules.games import operations_of
from oracle._rules.money import Money
from oracle._specs import published
from oracle._vectors.drafts import SMALL_STAKE, Draft, invalid, name_of, ordinary_round, scramble
from oracle._vectors.gaps import Gap

_LONGEST_LADDER = 10_000
_TIES = 6
_AWKWARD_WINS = 4


def bet_drafts(spec: DrawSpec, play: DrawPlay) -> Iterator[Draft | Gap]:
    bets, further, gaps = choose_bets(play)
    yield from gaps
    sampled = list(_sampled(spec, play, bets))
    yield from sampled
    asked = {(draft.op, repr(draft.input)) for draft in sampled}
    for each in _derived(spec, play, [*bets, *further], sampled):
        if isinstance(each, Gap):
            yield each
        elif (each.op, text := repr(each.input)) not in asked:
            asked.add((each.op, text))
            # Among so many lists, the short fingerprints in their names could meet.
            has_list = any(isinstance(value, list) for value in each.input.values())
            yield replace(each, name=f"{each.name}-{scramble(text)[:6]}") if has_list else each
    yield from _invalid(spec, play, bets[len(bets) // 2])


def _derived(
    spec: DrawSpec, play: DrawPlay, bets: list[OfferedBet], sampled: list[Draft]
) -> Iterator[Draft | Gap]:
    """Each part of the pay, at a stake that shows its price, and stakes that doubles get wrong."""
    stakes: dict[str, list[str]] = {}
    for input in (dict(draft.input) for draft in sampled if "stake" in draft.input):
        text = input.pop("stake")
        stakes.setdefault(repr(input), []).append(text)
    wins: dict[Fraction, tuple[Values, Money, Values]] = {}
    priced: set[int] = set()
    for each in settled_bets(play, bets):
        if isinstance(each, Gap):
            yield each
            continue
        bet, outcome, flag = each
        if id(bet) not in priced:
            priced.add(id(bet))
            yield from _asked(spec, bet.spelt)
        settled = {**bet.spelt, "outcome": play.show(outcome)}
        try:
            outcome = play.outcome.read(spec, settled["outcome"], bet.values)
            won = play.multiplier(outcome, bet.values)
        except InvalidInput:
            continue
        factor, tried = play.factor(won), map(Fraction, stakes.get(repr(settled), ()))
        wins.setdefault(factor, (settled, won, bet.values))
        yield from _asked(spec, settled, flag)
        if not any(shows_price(spec.payout, factor, stake) for stake in tried):
            for stake in map(input_text, stakes_showing(spec.payout, factor)):
                yield from _asked(spec, {**settled, "stake": stake}, flag)

    def paid(factor: Fraction, stake: Fraction) -> Money:
        _, won, bet = wins[factor]
        return play.paid(won, stake, bet)

    for factor, trap in float_traps(spec.payout, wins, paid):
        yield from _asked(spec, {**wins[factor][0], "stake": input_text(trap)}, "rounding-tie")
    if wins and not (spec.built_in or spec.payout.round):
        # A rounding that the rules lack shows in the longest price, which no sample need have.
        settled, *_ = wins[max(wins, key=lambda factor: factor.denominator)]
        yield from _asked(spec, {**settled, "stake": input_text(SMALL_STAKE)}, "small-amount")


def _sampled(spec: DrawSpec, play: DrawPlay, bets: list[OfferedBet]) -> Iterator[Draft]:
    """The published bets at the published stakes, and some of their wins at awkward ones."""
    stakes = published.stakes(spec)
    wins: dict[Fraction, Values] = {}
    for bet in (*bets, *_tied(spec, play, bets[0]), *_with_defaults(play, bets)):
        left_out = ("default",) if len(bet.spelt) < len(bet.values) else ()
        yield from _asked(spec, bet.spelt, *left_out)
        for outcome, flag in _possible_outcomes(play, bet):
            settled = {**bet.spelt, "outcome": play.show(outcome)}
            yield from _asked(spec, settled, flag, *left_out)
            stake = stakes[int(scramble(name_of(settled)), 16) % len(stakes)]
            yield from _asked(spec, {**settled, "stake": input_text(stake)}, flag, *left_out)
            if factor := play.factor(play.multiplier(outcome, bet.values)):
                wins.setdefault(factor, settled)

    factors = sorted(wins)
    for factor in dict.fromkeys(
        (*factors[:: -(-len(factors) // _AWKWARD_WINS) or 1], *factors[-1:])
    ):
        awkward = [*((stake, "ordinary") for stake in stakes), *awkward_stakes(spec.payout, factor)]
        for stake, flag in awkward:
            yield from _asked(spec, {**wins[factor], "stake": input_text(stake)}, flag)


def _operations_taking(spec: DrawSpec, input: Values) -> Iterator[str]:
    for name, operation in operations_of(spec).items():
        needed = {field.name for field in operation.fields if not field.optional}
        if needed <= input.keys() <= {field.name for field in operation.fields}:
            yield name


def _asked(spec: DrawSpec, input: Values, *flags: str) -> Iterator[Draft]:
    """A case in each operation that takes just this input."""
    tier = "core" if {*flags} <= {"ordinary", "paytable", "default"} else "edge"
    flags = tuple(dict.fromkeys(("ordinary", *flags))) if tier == "core" else flags
    for op in _operations_taking(spec, input):
        yield Draft(op, name_of(input) or "only-bet", tier, flags, input)


def _possible_outcomes(play: DrawPlay, bet: OfferedBet) -> Iterator[tuple[Any, str]]:
    for outcome, flag in plan_of(play.pay).outcomes_for(bet.values):
        with suppress(InvalidInput):
            possible = play.outcome.read(play.spec, play.show(outcome), bet.values)
            play.multiplier(possible, bet.values)
            yield possible, flag


def _tied(spec: DrawSpec, play: DrawPlay, first: OfferedBet) -> Iterator[OfferedBet]:
    """Bets whose multiplier lies on a rounding tie."""
    pay, rounding = play.pay, spec.multiplier.round
    if not rounding:
        return iter(())
    declared = {option.name: first.spelt[option.name] for option in pay.options}
    ladder = (declared | own for own in islice(plan_of(pay).ladder(declared), _LONGEST_LADDER))
    return islice(
        (
            bet
            for bet in offered(play, ladder)
            if any(each.is_tie for each in pay.prices(bet.values).values())
        ),
        _TIES,
    )


def _with_defaults(play: DrawPlay, bets: list[OfferedBet]) -> Iterator[OfferedBet]:
    for name, bet in giving_defaults(play, bets):
        yield from offered(play, [{key: each for key, each in bet.spelt.items() if key != name}])


def _invalid(spec: DrawSpec, play: DrawPlay, bet: OfferedBet) -> Iterator[Draft]:
    planned = next(_possible_outcomes(play, bet), None)
    some = planned[0] if planned else play.outcome_of(ordinary_round(spec.seeds, 0), bet.values)
    outcome = play.show(some)
    changes = list(plan_of(play.pay).unoffered(bet.values))
    for option in play.pay.options:
        changes += ((f"{option.name}-{name}", {option.name: v}) for name, v in option.unoffered())
    changes += ((name, {"outcome": wrong}) for name, wrong in _impossible(play, bet, outcome))
    changes.append(("stake-negative", {"stake": "-1"}))
    for given in ({}, {"outcome": outcome}, {"outcome": outcome, "stake": "1"}):
        good = bet.spelt | given
        for name, change in changes:
            if change.keys() & {"outcome", "stake"} <= good.keys():
                for op in _operations_taking(spec, good):
                    yield invalid(op, name, "bet-range", **good | change)


def _impossible(play: DrawPlay, bet: OfferedBet, outcome: Json) -> Iterator[tuple[str, Json]]:
    outcomes = play.draw.outcomes
    if isinstance(outcome, list):
        yield "outcome-too-short", outcome[:-1]
    elif outcomes.is_numeric:
        low, high = outcomes.ends(play.draw.urn(bet.values))
        yield from (
            ("outcome-too-low", play.show(low - 1)),
            ("outcome-too-high", play.show(high + 1)),
        )
    else:
        yield "outcome-unknown", "unheard-of"
