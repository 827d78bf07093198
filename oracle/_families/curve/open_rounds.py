"""Rounds in which doubles could show another number, so that no case may ask for them."""

from collections.abc import Iterator
from contextlib import suppress
from operator import attrgetter
from typing import NamedTuple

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
_MOST_FURTHER = 600


class _Open(NamedTuple):
    round: seeds.Round
    shown: int
    leeway: int


def open_rounds(spec: CurveSpec, setting: Values) -> Iterator[tuple[Values, str, str]]:
    """(input, answer, how far a right answer may lie from it).

    Outcomes from end to end come first. Further rounds show what does not depend on the outcome.
    """
    spec = spec.at(read_fields(spec, round_fields(spec), setting, "a round"))
    found = list(_scanned(spec))
    distinct = sorted(
        {each.shown: each for each in reversed(found)}.values(), key=attrgetter("shown")
    )
    spread = *distinct[: -1 : len(distinct) // _MOST_OUTCOMES + 1], *distinct[-1:]
    for round, shown, leeway in dict.fromkeys((*spread, *found[:_MOST_FURTHER])):
        input = round_input(spec.seeds, round) | setting
        yield input, rounds.shown_text(spec, shown), rounds.shown_text(spec, leeway)


def _scanned(spec: CurveSpec) -> Iterator[_Open]:
    for number in range(_SCANNED_ROUNDS // spec.seeds.hashings if spec.admits_doubles else 0):
        round = ordinary_round(spec.seeds, number)
        with suppress(InvalidInput):
            played = rounds.play_round(spec, seeds.digest(spec.seeds, round))
            others = () if played.is_instant else rounds.shown_in_doubles(spec, played.draw)
            distances = [abs(each - played.shown) for each in others if each is not None]
            if None not in others and any(distances):
                yield _Open(round, played.shown, max(distances))
