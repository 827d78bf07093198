"""Limbo's operations: those of any curve, and its prices."""

from collections.abc import Callable, Iterator
from decimal import Decimal
from fractions import Fraction
from typing import Any

from oracle._core.numbers import decimal_text
from oracle._rules.compare import DIRECT, NUMBER, Tolerance
from oracle._rules.curve.fields import LOW, TARGET
from oracle._rules.curve.operations import round_operations
from oracle._rules.curve.spec import CurveSpec
from oracle._rules.fields import Field
from oracle._rules.limbo import prices
from oracle._rules.limbo.fields import HIGH, ROUNDS
from oracle._rules.operation import Answer, Operation, rational

# 1 - p, raised to millions of rounds, or two nearly equal chances subtracted.
_CANCELLING = Tolerance("1e-9")


def _priced(
    price: Callable[..., Fraction | Decimal], summary: str, tolerance: Tolerance, *fields: Field
) -> Operation:
    def compute(spec: CurveSpec, **values: Any) -> Answer:
        value = price(spec, **values)
        return rational(value) if isinstance(value, Fraction) else Answer(decimal_text(value))

    return Operation(f"limbo.{price.__name__}", summary, fields, NUMBER, compute, tolerance)


_PRICES = (
    _priced(prices.win_chance, "RTP ÷ target.", DIRECT, TARGET),
    _priced(prices.swing, "The standard deviation per unit staked.", DIRECT, TARGET),
    _priced(
        prices.bucket, "P(low ≤ shown < high); a null high has no end.", _CANCELLING, LOW, HIGH
    ),
    _priced(prices.chase, "P(at least one win in that many rounds).", _CANCELLING, TARGET, ROUNDS),
    _priced(prices.losing_run, "P(no win in that many rounds).", _CANCELLING, TARGET, ROUNDS),
)


def operations(spec: CurveSpec) -> Iterator[Operation]:
    yield from round_operations(spec, shown="multiplier")
    yield from _PRICES
