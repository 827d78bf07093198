"""The operations of a declared draw."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from oracle._rules import compare
from oracle._rules.draws import picking
from oracle._rules.draws.pay.chance import ChancePay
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


def _rounds(spec: DrawSpec, play: DrawPlay) -> Iterator[Operation]:
    def answer(digests: picking.Digests, values: Values, **trace: str) -> Answer:
        picks = play.picks(digests, values)
        return Answer(
            play.show(spec.draw.outcomes.made_of(picks.rows)),
            {**trace, **picks.trace()},
            picks.flags,
        )

    def from_seeds(_: DrawSpec, /, **values: Any) -> Answer:
        round = source.round_of(spec.seeds, values)
        message = source.message_shown(spec.seeds, round)
        return answer(picking.digests_of(spec.seeds, round), values, first_message=message)

    shape = play.outcome.form
    yield Operation(
        f"{spec.game}.round",
        f"The outcome{', in any order' * shape.any_order}.",
        (*play.seed_fields, *play.round_fields),
        shape,
        from_seeds,
        usual=lambda: play.usual,
    )
    if spec.has_from_digest:
        yield Operation(
            f"{spec.game}.from_digest",
            "The outcome for a given digest.",
            (source.DIGEST, *play.round_fields),
            shape,
            lambda _, /, digest, **values: answer({0: digest}.get, values),
        )


def _bets(spec: DrawSpec, play: DrawPlay) -> Iterator[Operation]:
    game, bet = spec.game, (*play.round_fields, *play.bet_fields)
    by_chance = isinstance(spec.pay, ChancePay)

    def multiplier(_: DrawSpec, /, **values: Any) -> Answer:
        won = play.prizes(values)[0][1] if by_chance else play.multiplier(values["outcome"], values)
        return won.answer()

    def payout(_: DrawSpec, /, outcome: Any, stake: Fraction, **values: Any) -> Answer:
        return play.payout(outcome, values, stake).answer()

    yield Operation(
        f"{game}.multiplier",
        "The multiplier of a win." if by_chance else "The paytable's multiplier for this outcome.",
        bet if by_chance else (*bet, play.outcome),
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
    if isinstance(spec.pay, ChancePay) and not spec.pay.out_of:
        yield Operation(
            f"{game}.win_chance",
            "The chance that the bet wins.",
            bet,
            compare.NUMBER,
            lambda _, /, **values: rational(play.prizes(values)[0][0]),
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
