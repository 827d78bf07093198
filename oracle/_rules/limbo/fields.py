"""The inputs of Limbo's prices."""

from fractions import Fraction

from oracle._core.errors import InvalidInput, quote
from oracle._core.numbers import read_count
from oracle._rules import compare
from oracle._rules.curve.fields import highest_made_up, on_grid
from oracle._rules.curve.spec import CurveSpec
from oracle._rules.fields import COUNT, DECIMAL, Choose, Field, Values, any_step

MAX_ROUNDS = 10**15
_MOST_MADE_ROUNDS = 10**6
_EXPECTED_WINS = 10
_NARROWEST_BUCKET = 1_000


def _high(spec: CurveSpec, value: object, values: Values) -> Fraction | None:
    high = None if value is None else on_grid(spec, value, "high")
    if high is not None and high <= values["low"]:
        raise InvalidInput(f"high must be above low, not {quote(value)}")
    return high


def _any_high(choose: Choose, spec: CurveSpec, made: Values) -> str | None:
    low = int(Fraction(made["low"]) * spec.scale)
    least = low + 1 + low // _NARROWEST_BUCKET
    if not choose(0, 1):
        return None
    return any_step(choose, least, least + highest_made_up(spec), Fraction(1, spec.scale))


def _any_rounds(choose: Choose, _: CurveSpec, made: Values) -> int:
    return choose(0, min(_MOST_MADE_ROUNDS, int(_EXPECTED_WINS * Fraction(made["target"]))))


HIGH = Field("high", {"anyOf": [DECIMAL, {"type": "null"}]}, _high, _any_high, optional=True)
ROUNDS = Field(
    "rounds",
    COUNT,
    lambda _, v, __: read_count(v, "rounds", 0, MAX_ROUNDS),
    _any_rounds,
    compare.WHOLE,
)
