"""The way into the oracle: a spec's operations, and its rounds and bets.

A family's code is imported only when a spec needs it, which keeps every command's start quick.
"""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import TYPE_CHECKING, cast

from oracle._core.data import data_path
from oracle._core.errors import InvalidInput, quote, suggest
from oracle._rules.conditions import with_conditions
from oracle._rules.operation import Operation
from oracle._rules.play import Play
from oracle._rules.spec import NAMED_FAMILIES, Family, Spec

if TYPE_CHECKING:
    from oracle._rules.curve.spec import CurveSpec
    from oracle._rules.draws.spec import DrawSpec
    from oracle._rules.gacha.spec import GachaSpec
    from oracle._rules.hands.spec import HandSpec
    from oracle._rules.mines.spec import MinesSpec


@cache
def built_in_games() -> list[str]:
    declared = (path.parent.name for path in data_path("spec").glob("*/game.yaml"))
    return sorted({*NAMED_FAMILIES, *declared})


@lru_cache(maxsize=128)
def operations_of(spec: Spec) -> dict[str, Operation]:
    return with_conditions(spec, {each.name: each for each in _operations(spec)})


def _operations(spec: Spec) -> Iterable[Operation]:
    match spec.family:
        case Family.CURVE:
            from oracle._rules.curve import operations as curve

            return curve.operations(cast("CurveSpec", spec))
        case Family.LIMBO:
            from oracle._rules.limbo import operations as limbo

            return limbo.operations(cast("CurveSpec", spec))
        case Family.DRAWS:
            from oracle._rules.draws import operations as draws

            return draws.operations(cast("DrawSpec", spec))
        case Family.MINES:
            from oracle._rules.mines import operations as mines

            return mines.operations(cast("MinesSpec", spec))
        case Family.HANDS:
            from oracle._rules.hands import play as hands

            return hands.operations(cast("HandSpec", spec))
        case Family.GACHA:
            from oracle._rules.gacha import operations as gacha

            return gacha.operations(cast("GachaSpec", spec))


@lru_cache(maxsize=128)
def play_of(spec: Spec) -> Play | None:
    """The spec's rounds and bets; None for a banner, which has neither."""
    match spec.family:
        case Family.CURVE:
            from oracle._rules.curve.play import CurvePlay

            return CurvePlay(cast("CurveSpec", spec))
        case Family.LIMBO:
            from oracle._rules.limbo.play import LimboPlay

            return LimboPlay(cast("CurveSpec", spec))
        case Family.DRAWS:
            from oracle._rules.draws.play import DrawPlay

            return DrawPlay(cast("DrawSpec", spec))
        case Family.MINES:
            from oracle._rules.mines.play import MinesPlay

            return MinesPlay(cast("MinesSpec", spec))
        case Family.HANDS:
            from oracle._rules.hands.play import HandPlay

            return HandPlay(cast("HandSpec", spec))
        case Family.GACHA:
            return None


def operation_named(spec: Spec, name: str) -> Operation:
    operations = operations_of(spec)
    if name in operations:
        return operations[name]
    game = name.partition(".")[0]
    if game != spec.game and game in built_in_games():
        raise InvalidInput(f"{name} does not apply to {spec.id}, a {spec.game} spec")
    if reason := spec.why_without(name):
        raise InvalidInput(reason)
    if spec.family is Family.HANDS and name == f"{spec.game}.rtp":
        raise InvalidInput(f"{spec.id} has no bet with one return, as its shoe is finite")
    raise InvalidInput(f"unknown operation {quote(name)}; {suggest(name, operations)}")


def seeded_operation(spec: Spec) -> Operation:
    """The operation from real seeds to an outcome."""
    return next(each for each in operations_of(spec).values() if each.usual)


def seeded_name(spec: Spec) -> str:
    """The name of that operation. It is empty for a spec without seeds, which has none."""
    return seeded_operation(spec).name if spec.has_seeds else ""
