"""The operations of a game on a curve."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from oracle._rules import compare
from oracle._rules.curve import odds, rounds
from oracle._rules.curve.fields import TARGET, shown_field
from oracle._rules.curve.play import CurvePlay
from oracle._rules.curve.spec import CurveSpec
from oracle._rules.fields import STAKE, Json
from oracle._rules.operation import Answer, Operation, flags_where, rational
from oracle._rules.source import operations as source
from oracle._rules.source import seeds


def operations(spec: CurveSpec) -> Iterator[Operation]:
    yield from round_operations(spec, shown="outcome")
    yield Operation(
        f"{spec.game}.win_chance",
        "The chance that the outcome reaches the target.",
        (TARGET,),
        compare.NUMBER,
        lambda _, target: rational(odds.win_chance(spec, target)),
        compare.DIRECT,
    )
    yield Operation(
        f"{spec.game}.rtp",
        "The return per unit staked, before the payout is rounded.",
        (TARGET,),
        compare.NUMBER,
        lambda _, **bet: rational(CurvePlay(spec).expected(bet)),
        compare.DIRECT,
    )


def round_operations(spec: CurveSpec, shown: str) -> Iterator[Operation]:
    """`shown` is the name under which a payout takes the number shown."""
    game, play = spec.game, CurvePlay(spec)

    def payout(_: CurveSpec, stake: Fraction, **bet: Any) -> Answer:
        return play.payout(bet[shown], bet, stake).answer()

    yield from source.source_operations(spec)
    yield Operation(
        f"{game}.round",
        "The multiplier shown.",
        source.seed_fields(spec.seeds),
        compare.NUMBER,
        _round,
        usual=dict,
    )
    yield Operation(
        f"{game}.from_digest",
        "The multiplier shown for a given digest.",
        (source.DIGEST,),
        compare.NUMBER,
        _from_digest,
    )
    yield Operation(
        f"{game}.payout",
        "The amount returned; 0 on a loss.",
        (shown_field(shown), TARGET, STAKE),
        compare.NUMBER,
        payout,
        spec.payout.tolerance,
    )


def _from_digest(spec: CurveSpec, digest: bytes) -> Answer:
    outcome = rounds.outcome(spec, digest)
    shown, unclamped = rounds.shown_text(spec, outcome.shown), outcome.unclamped
    if outcome.is_instant:
        return Answer(shown, {"instant": f"divisible by {spec.instant}"}, ("instant",))
    trace: dict[str, Json] = {"skipped_words": outcome.skipped} if outcome.skipped else {}
    trace["draw"] = str(outcome.draw)
    is_undefined = unclamped is None
    trace["unclamped"] = (
        "division by zero" if unclamped is None else rounds.shown_text(spec, unclamped)
    )
    flags = flags_where(
        skipped_word=outcome.skipped > 0,
        zero_division=is_undefined,
        lower_clamp=unclamped is not None and unclamped < outcome.shown,
        upper_clamp=unclamped is None or unclamped > outcome.shown,
        open=rounds.is_open(spec, outcome.draw),
    )
    return Answer(shown, trace, flags)


def _round(spec: CurveSpec, **values: Any) -> Answer:
    round = source.round_of(spec.seeds, values)
    digest = seeds.digest(spec.seeds, round)
    shown = _from_digest(spec, digest)
    hashed = {"message": source.message_shown(spec.seeds, round), "digest": digest.hex()}
    return Answer(shown.output, {**hashed, **shown.trace}, shown.flags)
