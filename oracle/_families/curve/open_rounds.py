"""Rounds in which doubles could show another number, so that no case may ask for them."""

from collections.abc import Iterator
from contextlib import suppress

from oracle._core.errors import InvalidInput
from oracle._rules.curve import rounds
from oracle._rules.curve.fields import round_fields
from oracle._rules.curve.spec import CurveSpec
from oracle._rules.fields import Values, read_fields
from oracle._rules.source import seeds
from oracle._rules.source.operations import round_input
from oracle._vectors.drafts import ordinary_round

_SCANNED_ROUNDS = 2_000
_MOST_OUTCOMES = 60


def open_rounds(spec: CurveSpec, setting: Values) -> Iterator[tuple[Values, str, str]]:
    """(input, answer, how far a right answer may lie from it), for outcomes from end to end."""
    spec, found = spec.at(read_fields(spec, round_fields(spec), setting, "a round")), {}
    for number in range(_SCANNED_ROUNDS // spec.seeds.hashings if spec.admits_doubles else 0):
        round = ordinary_round(spec.seeds, number)
        with suppress(InvalidInput):
            played = rounds.play_round(spec, seeds.digest(spec.seeds, round))
            if played.shown not in found and not played.is_instant:
                others = rounds.shown_in_doubles(spec, played.draw)
                distances = [abs(each - played.shown) for each in others if each is not None]
                if None not in others and any(distances):
                    found[played.shown] = round, max(distances)
    outcomes = sorted(found)
    for shown in (*outcomes[: -1 : len(found) // _MOST_OUTCOMES + 1], *outcomes[-1:]):
        round, leeway = found[shown]
        input = round_input(spec.seeds, round) | setting
        yield input, rounds.shown_text(spec, shown), rounds.shown_text(spec, leeway)
