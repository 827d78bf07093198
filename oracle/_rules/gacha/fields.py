"""The inputs of gacha's operations."""

from fractions import Fraction

from oracle._core.errors import InvalidInput
from oracle._core.numbers import read_count, read_share
from oracle._rules.compare import WHOLE, Shape
from oracle._rules.fields import COUNT, NUMBER, Choose, Field, Values, any_of, any_step
from oracle._rules.gacha.banner import START, WANT, read_banner
from oracle._rules.gacha.reach import reach
from oracle._rules.gacha.spec import ExchangeSpec, PitySpec, RulesSpec
from oracle._rules.gacha.trials import MAX_TRIALS
from oracle._rules.spec import Spec
from oracle._specs.gacha.rulebook import MADE

MAX_QUANTILES = 1_000
_MOST_MADE_ITEMS = 2


def _quantiles(_: Spec, value: object, __: Values) -> list[Fraction]:
    if not isinstance(value, list | tuple) or not 1 <= len(value) <= MAX_QUANTILES:
        raise InvalidInput(f"qs must be a list of 1 to {MAX_QUANTILES:,} quantiles")
    return [read_share(q, "q") for q in value]


def _any_banner(choose: Choose, spec: Spec, _: Values) -> Values:
    if isinstance(spec, ExchangeSpec):
        return {
            **{item: choose(0, _MOST_MADE_ITEMS) for item in spec.items},
            "player": any_of(choose, list(spec.players)),
            "exchange": choose(1, spec.exchange) if choose(0, 1) else spec.exchange,
        }
    if isinstance(spec, RulesSpec):
        book = spec.book
        start = {name: any_of(choose, sorted(each)) for name, each in reach(book).values.items()}
        if book.bonuses:
            start[MADE] = choose(0, max(bonus.at for bonus in book.bonuses))
        want = {item: choose(0, 1) for item in book.items[1:]}
        return {WANT: {book.items[0]: choose(1, _MOST_MADE_ITEMS), **want}, START: start}
    assert isinstance(spec, PitySpec)
    return {
        "copies": choose(1, _MOST_MADE_ITEMS + 1),
        "pity": choose(0, spec.certain - 1),
        "guaranteed": bool(choose(0, int(spec.guarantee))),
    }


def _any_share(choose: Choose, *_: object) -> str:
    return any_step(choose, 1, 1_000, Fraction(1, 1_000))


_GROUP = {"type": "object", "additionalProperties": {"type": "integer"}}
_VALUE = {"anyOf": [*({"type": name} for name in ("integer", "string", "boolean")), _GROUP]}
BANNER = Field(
    "banner",
    {"type": "object", "additionalProperties": _VALUE},
    lambda spec, v, _: read_banner(spec, v),
    _any_banner,
)
PULLS = Field(
    "pulls",
    COUNT,
    lambda _, v, __: read_count(v, "pulls"),
    lambda choose, *_: choose(0, 1_000),
    WHOLE,
)
Q = Field("q", NUMBER, lambda _, v, __: read_share(v, "q"), _any_share)
QS = Field(
    "qs",
    {"type": "array", "items": NUMBER},
    _quantiles,
    lambda choose, *_: [_any_share(choose) for _ in range(choose(1, 4))],
    Shape("number", 1),
)
TRIALS = Field(
    "trials",
    COUNT,
    lambda _, v, __: read_count(v, "trials", 1, MAX_TRIALS),
    lambda choose, *_: choose(1, 30),
    WHOLE,
)
