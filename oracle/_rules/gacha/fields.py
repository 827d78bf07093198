"""The inputs of gacha's operations."""

from fractions import Fraction
from typing import cast

from oracle._core.errors import InvalidInput
from oracle._core.numbers import read_count, read_share
from oracle._rules.compare import WHOLE, Shape
from oracle._rules.fields import COUNT, NUMBER, TEXT, Choose, Field, Values, any_of, any_step
from oracle._rules.gacha.copies import read_counted_banner
from oracle._rules.gacha.plans import MAX_ENTRIES, read_plan
from oracle._rules.gacha.reach import reach
from oracle._rules.gacha.spec import (
    ANY,
    EXCHANGE,
    MADE,
    MAX_COPIES,
    PLAYER,
    START,
    WANT,
    Fields,
    GachaSpec,
)
from oracle._rules.gacha.starts import read_whole_banner
from oracle._rules.gacha.trials import MAX_TRIALS
from oracle._rules.spec import Spec

MAX_QUANTILES = 1_000
_MOST_MADE_ITEMS = 2
_MOST_MADE_ENTRIES = 3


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


def _any_banner_of_one_item(choose: Choose, spec: GachaSpec, given: Values) -> Values:
    banner, items = _any_banner(choose, spec, given), spec.book.items
    want = {any_of(choose, items): 1}
    return banner | (dict.fromkeys(items, 0) | want if spec.form.is_flat else {WANT: want})


def _any_plan(choose: Choose, spec: GachaSpec, given: Values) -> list[Values]:
    """Its entries are all under the spec itself, which may be the only one that some code knows."""
    plan = []
    for _ in range(choose(1, _MOST_MADE_ENTRIES)):
        banner = _any_banner(choose, spec, given)
        if (items := sum(map(bool, banner.get(WANT, {}).values()))) > 1 and choose(0, 1):
            banner[ANY] = choose(1, items - 1)
        income = {"income": choose(1, 200)} if choose(0, 1) else {}
        plan.append({"spec": spec.id, "banner": banner, **income})
    return plan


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
BANNER_OF_ONE_ITEM = BANNER._replace(
    read=lambda spec, v, _: read_counted_banner(spec, v), make=_any_banner_of_one_item
)
_ENTRY = {
    "type": "object",
    "required": ["spec"],
    "properties": {"spec": TEXT, "banner": BANNER.schema, "income": COUNT},
    "additionalProperties": False,
}
PLAN = Field(
    "plan",
    {"type": "array", "items": _ENTRY, "minItems": 1, "maxItems": MAX_ENTRIES},
    lambda spec, v, _: read_plan(spec, v),
    _any_plan,
)
COPIES = Field(
    "copies",
    COUNT,
    lambda _, v, __: read_count(v, "copies", 0, MAX_COPIES),
    lambda choose, *_: choose(0, 7),
    WHOLE,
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
