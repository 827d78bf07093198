"""The operations of a declared draw."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from oracle._rules import compare
from oracle._rules.draws import picking
from oracle._rules.draws.pay import Backing
from oracle._rules.draws.play import DrawPlay
from oracle._rules.draws.spec import DrawSpec
from oracle._rules.fields import STAKE, Values
from oracle._rules.operation import Answer, Operation, rational
from oracle._rules.source import operations as source


def operations(spec: DrawSpec) -> Iterator[Operation]:
    play = DrawPlay(spec)
    yield from source.source_operations(spec)
    yield from _rounds(spec, play)
    if spec.pay:
        yield from _bets(spec, play)


def _answer(play: DrawPlay, digests: picking.Digests, values: Values, **trace: str) -> Answer:
    picks = play.picks(digests, values)
    outcome = play.draw.outcomes.made_of(picks.rows, play.draw.urn(values))
    return Answer(play.show(outcome), {**trace, **picks.trace()}, picks.flags)


def round_answer(play: DrawPlay, values: Values) -> Answer:
    """The outcome of the round that these seeds and fields give."""
    scheme = play.spec.seeds
    round = source.round_of(scheme, values)
    message = source.message_shown(scheme, round)
    return _answer(play, picking.digests_of(scheme, round), values, first_message=message)


def _rounds(spec: DrawSpec, play: DrawPlay) -> Iterator[Operation]:
    shape = play.outcome.form
    yield Operation(
        f"{spec.game}.round",
        f"The outcome{', in any order' * shape.any_order}.",
        (*play.seed_fields, *play.round_fields),
        shape,
        lambda _, /, **values: round_answer(play, values),
        usual=lambda: play.usual,
    )
    if spec.has_from_digest:
        yield Operation(
            f"{spec.game}.from_digest",
            "The outcome for a given digest.",
            (source.DIGEST, *play.round_fields),
            shape,
            lambda _, /, digest, **values: _answer(play, {0: digest}.get, values),
        )


def _bets(spec: DrawSpec, play: DrawPlay) -> Iterator[Operation]:
    game, bet = spec.game, (*play.round_fields, *play.bet_fields)
    has_one_price = play.pay.backs is not Backing.NOTHING

    def multiplier(_: DrawSpec, /, **values: Any) -> Answer:
        if not has_one_price:
            return play.multiplier(values["outcome"], values).answer()
        (won,) = play.pay.prices(values).values()
        return won.answer()

    def win_chance(_: DrawSpec, /, **values: Any) -> Answer:
        play.pay.prices(values)  # rejects a bet that is not offered
        return rational(play.pay.chances(values, play.draw.odds(values))[0])

    def payout(_: DrawSpec, /, outcome: Any, stake: Fraction, **values: Any) -> Answer:
        return play.payout(outcome, values, stake).answer()

    yield Operation(
        f"{game}.multiplier",
        "The multiplier of a win."
        if has_one_price
        else "The paytable's multiplier for this outcome.",
        bet if has_one_price else (*bet, play.outcome),
        compare.NUMBER,
        multiplier,
        spec.multiplier.tolerance,
    )
    yield Operation(
        f"{game}.payout",
        "The amount returned; 0 on a loss.",
        (*bet, play.outcome, STAKE),
        compare.NUMBER,
        payout,
        spec.payout.tolerance,
    )
    # A house that prices against another total shows another chance than the true one.
    if has_one_price and not play.pay.out_of:
        yield Operation(
            f"{game}.win_chance",
            "The chance that the bet wins.",
            bet,
            compare.NUMBER,
            win_chance,
            compare.DIRECT,
        )
    yield Operation(
        f"{game}.rtp",
        "The return per unit staked, before the payout is rounded.",
        bet,
        compare.NUMBER,
        lambda _, /, **values: rational(play.expected(values)),
        compare.DIRECT,
    )
