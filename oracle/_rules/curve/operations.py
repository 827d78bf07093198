"""The operations of a game on a curve."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from oracle._rules import compare
from oracle._rules.curve import rounds
from oracle._rules.curve.fields import TARGET, shown_field
from oracle._rules.curve.play import CurvePlay
from oracle._rules.curve.spec import CurveSpec, usual_values
from oracle._rules.fields import STAKE, Json
from oracle._rules.operation import Answer, Operation, flags_where, rational
from oracle._rules.source import operations as source
from oracle._rules.source import seeds


def operations(spec: CurveSpec) -> Iterator[Operation]:
    play = CurvePlay(spec)
    yield from round_operations(play)
    if not spec.has_bets:
        return
    yield payout_operation(play, shown="outcome")
    yield Operation(
        f"{spec.game}.win_chance",
        "The chance that the outcome reaches the target.",
        (*play.round_fields, TARGET),
        compare.NUMBER,
        lambda _, /, **bet: rational(play.win_chance(bet)),
        compare.DIRECT,
    )
    yield Operation(
        f"{spec.game}.rtp",
        "The return per unit staked, before the payout is rounded.",
        (*play.round_fields, TARGET),
        compare.NUMBER,
        lambda _, /, **bet: rational(play.expected(bet)),
        compare.DIRECT,
    )


def round_operations(play: CurvePlay) -> Iterator[Operation]:
    spec = play.spec
    yield from source.source_operations(spec)
    yield Operation(
        f"{spec.game}.round",
        "The multiplier shown.",
        (*play.seed_fields, *play.round_fields),
        compare.NUMBER,
        _round,
        usual=lambda: usual_values(spec.options),
    )
    yield Operation(
        f"{spec.game}.from_digest",
        "The multiplier shown for a given digest.",
        (source.DIGEST, *play.round_fields),
        compare.NUMBER,
        _from_digest,
    )


def payout_operation(play: CurvePlay, shown: str) -> Operation:
    """The operation that settles a bet. It takes the number shown under the name `shown`."""

    def payout(_: CurveSpec, /, stake: Fraction, **bet: Any) -> Answer:
        return play.payout(bet[shown], bet, stake).answer()

    return Operation(
        f"{play.spec.game}.payout",
        "The amount returned; 0 on a loss.",
        (*play.round_fields, shown_field(shown), TARGET, STAKE),
        compare.NUMBER,
        payout,
        play.spec.payout.tolerance,
    )


def _round(spec: CurveSpec, /, **values: Any) -> Answer:
    round = source.round_of(spec.seeds, values)
    digest = seeds.digest(spec.seeds, round)
    shown = _from_digest(spec, digest, **values)
    hashed = {"message": source.message_shown(spec.seeds, round), "digest": digest.hex()}
    return Answer(shown.output, {**hashed, **shown.trace}, shown.flags)


def _from_digest(spec: CurveSpec, /, digest: bytes, **values: Any) -> Answer:
    spec = spec.at(values)
    played = rounds.play_round(spec, digest)
    shown, unclamped = rounds.shown_text(spec, played.shown), played.unclamped
    if played.is_instant:
        return Answer(shown, {"instant": f"divisible by {spec.instant}"}, ("instant",))
    trace: dict[str, Json] = {"skipped_words": played.skipped} if played.skipped else {}
    trace["draw"] = str(played.draw)
    if spec.options:
        trace["fields"] = {option.name: values[option.name] for option in spec.options}
    trace["unclamped"] = (
        "division by zero" if unclamped is None else rounds.shown_text(spec, unclamped)
    )
    flags = flags_where(
        skipped_word=played.skipped > 0,
        zero_division=unclamped is None,
        lower_clamp=unclamped is not None and unclamped < played.shown,
        upper_clamp=unclamped is None or unclamped > played.shown,
        open=rounds.is_open(spec, played.draw),
    )
    return Answer(shown, trace, flags)
