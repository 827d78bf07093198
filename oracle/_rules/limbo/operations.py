"""Limbo's operations: those of any curve, and its prices."""

from collections.abc import Callable, Iterator
from decimal import Decimal
from fractions import Fraction
from typing import Any

from oracle._core.numbers import decimal_text
from oracle._rules.compare import DIRECT, NUMBER, Tolerance
from oracle._rules.curve.fields import LOW, TARGET, round_fields
from oracle._rules.curve.operations import payout_operation, round_operations
from oracle._rules.curve.spec import CurveSpec
from oracle._rules.fields import Field
from oracle._rules.limbo import prices
from oracle._rules.limbo.fields import HIGH, ROUNDS
from oracle._rules.limbo.play import LimboPlay
from oracle._rules.operation import Answer, Operation, rational

# 1 - p, raised to millions of rounds, or two nearly equal chances subtracted.
_CANCELLING = Tolerance("1e-9")


def operations(spec: CurveSpec) -> Iterator[Operation]:
    play = LimboPlay(spec)
    yield from round_operations(play)
    if spec.has_bets:
        yield payout_operation(play, shown="multiplier")
        yield from _prices(spec)


def _prices(spec: CurveSpec) -> Iterator[Operation]:
    def priced(
        price: Callable[..., Fraction | Decimal], summary: str, tolerance: Tolerance, *own: Field
    ) -> Operation:
        def compute(_: CurveSpec, /, **values: Any) -> Answer:
            value = price(spec.at(values), *(values[field.name] for field in own))
            return rational(value) if isinstance(value, Fraction) else Answer(decimal_text(value))

        fields = (*round_fields(spec), *own)
        return Operation(f"limbo.{price.__name__}", summary, fields, NUMBER, compute, tolerance)

    chance = "The chance of reaching the target, which is usually RTP ÷ target."
    yield priced(prices.win_chance, chance, DIRECT, TARGET)
    yield priced(prices.swing, "The standard deviation per unit staked.", DIRECT, TARGET)
    bucket = "P(low ≤ shown < high); a null high has no end."
    yield priced(prices.bucket, bucket, _CANCELLING, LOW, HIGH)
    chase = "P(at least one win in that many rounds)."
    yield priced(prices.chase, chase, _CANCELLING, TARGET, ROUNDS)
    yield priced(prices.losing_run, "P(no win in that many rounds).", _CANCELLING, TARGET, ROUNDS)
