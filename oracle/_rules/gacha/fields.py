"""The inputs of gacha's operations."""

from fractions import Fraction
from typing import cast

from oracle._core.errors import InvalidInput
from oracle._core.numbers import read_count, read_share
from oracle._rules.compare import WHOLE, Shape
from oracle._rules.fields import COUNT, NUMBER, Choose, Field, Values, any_of, any_step
from oracle._rules.gacha.reach import reach
from oracle._rules.gacha.spec import EXCHANGE, MADE, PLAYER, START, WANT, Fields, GachaSpec
from oracle._rules.gacha.starts import read_whole_banner
from oracle._rules.gacha.trials import MAX_TRIALS
from oracle._rules.spec import Spec

MAX_QUANTILES = 1_000
_MOST_MADE_ITEMS = 2


def _quantiles(_: Spec, value: object, __: Values) -> list[Fraction]:
    if not isinstance(value, list | tuple) or not 1 <= len(value) <= MAX_QUANTILES:
        raise InvalidInput(f"qs must be a list of 1 to {MAX_QUANTILES:,} quantiles")
    return [read_share(q, "q") for q in value]


def _any_banner(choose: Choose, spec: Spec, _: Values) -> Values:
    spec = cast(GachaSpec, spec)
    book, form = spec.book, spec.form
    if not form.is_flat:
        start = {name: any_of(choose, sorted(each)) for name, each in reach(book).values.items()}
        if book.bonuses:
            start[MADE] = choose(0, max(bonus.at for bonus in book.bonuses))
        want = {item: choose(0, 1) for item in book.items[1:]}
        return {WANT: {book.items[0]: choose(1, _MOST_MADE_ITEMS), **want}, START: start}
    fewest = {item: form.usual_want.get(item, 0) for item in book.items}
    banner: Fields = {item: choose(n, n + _MOST_MADE_ITEMS) for item, n in fewest.items()}
    banner |= {name: choose(0, highest) for name, highest in form.counts.items()}
    banner |= {name: bool(choose(0, int(can_be))) for name, can_be in form.switches.items()}
    if form.players:
        banner[PLAYER] = any_of(choose, list(form.players))
    if form.exchange:
        banner[EXCHANGE] = choose(1, form.exchange) if choose(0, 1) else form.exchange
    return banner


def _any_share(choose: Choose, *_: object) -> str:
    return any_step(choose, 1, 1_000, Fraction(1, 1_000))


_GROUP = {"type": "object", "additionalProperties": {"type": "integer"}}
_VALUE = {"anyOf": [*({"type": name} for name in ("integer", "string", "boolean")), _GROUP]}
BANNER = Field(
    "banner",
    {"type": "object", "additionalProperties": _VALUE},
    lambda spec, v, _: read_whole_banner(spec, v),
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
