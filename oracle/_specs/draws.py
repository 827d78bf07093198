"""Reading the spec of a game of draws."""

from dataclasses import replace
from typing import Any

from oracle._core.document import Entry
from oracle._rules.choices import Option
from oracle._rules.draws import draw as draws
from oracle._rules.draws import outcomes
from oracle._rules.draws.draw import Draw
from oracle._rules.draws.pay.base import Pay
from oracle._rules.draws.pay.chance import ChancePay
from oracle._rules.draws.pay.picks import NumbersPay, OnePay, PicksPay
from oracle._rules.draws.pay.spans import BandPay, SidePay, StepsPay
from oracle._rules.draws.pay.table import MEASURES, TablePay
from oracle._rules.draws.spec import DrawSpec
from oracle._specs import fields, keys, money
from oracle._specs.common import PUBLISHED_SEEDS, spec_keys
from oracle._specs.source import SHARED_SEED_KEYS

_BACKINGS: dict[str, type[ChancePay]] = {
    "side": SidePay,
    "band": BandPay,
    "steps": StepsPay,
    "one": OnePay,
    "numbers": NumbersPay,
    "picks": PicksPay,
}
_TABLE_KEYS = ("of", "by", "table")
_PAY = keys.section(
    "kind",
    kind=keys.choice("table", "chance", "fixed"),
    of=keys.choice(*MEASURES, description="What chooses a table's cell."),
    by=keys.listed(keys.text("A field that chooses a table's row."), 7),
    table={"type": ["object", "array"]},
    backs=keys.choice(*_BACKINGS, description="What a bet that is priced by its chance is on."),
    out_of=keys.number("The total against which the winning candidates are priced."),
    ties=keys.choice("lose", "win"),
    sides=keys.listed(keys.choice("over", "under"), 2),
    drawn=keys.choice("safe", "hazards"),
    field=keys.text("Another name for the field that holds what the player chose."),
    sizes=fields.SIZES,
)
SCHEMAS = [
    spec_keys(
        "draw",
        "outcome",
        seeds=SHARED_SEED_KEYS,
        fields=fields.KEYS,
        draw=draws.KEYS,
        outcome=outcomes.KEYS,
        pay=_PAY,
        arithmetic=keys.choice("exact", "binary64"),
        rtp=keys.number(),
        targets=keys.section(min=keys.number(), max=keys.number(), step=keys.number()),
        multiplier=keys.section(**money.AMOUNT),
        payout=keys.section(**money.PAYOUT),
        publish=keys.section(**PUBLISHED_SEEDS, stakes=money.STAKES),
    )
]


def schema_of(_: Entry) -> keys.Schema:
    return SCHEMAS[0]


def build(document: Entry, common: dict[str, Any]) -> DrawSpec:
    declared = fields.read_options(document["fields"])
    draw = draws.read_draw(document, declared, common["seeds"])
    pay = _pay(document, draw, declared) if document["pay"] else None
    shared = common["seeds"].shared
    taken = [field.name for field in pay.fields] if pay else []
    taken += [shared.secret, shared.salt] if shared else []
    for option in declared:
        entry = document["fields"][option.name]
        if option.name in taken:
            raise entry.error(f"the field {option.name} is already brought by pay or by seeds")
        if option not in (pay.options if pay else draw.options):
            raise entry.error(f"neither the draw nor a paytable uses the field {option.name}")
    multiplier, which = money.read_rule(document["multiplier"]), document["payout"]["multiplier"]
    if multiplier.round and not which:
        raise document["multiplier"]["round"].error(
            "say which multiplier the stake meets: write payout.multiplier as rounded or unrounded"
        )
    return DrawSpec(
        **common,
        draw=draw,
        pay=pay,
        multiplier=multiplier,
        payout=money.read_rule(document["payout"]),
        pays_rounded_multiplier=which.choice("unrounded") == "rounded",
    )


def _pay(document: Entry, draw: Draw, declared: tuple[Option, ...]) -> Pay:
    moved = {key: document[key] for key in ("rtp", "targets")}
    entry = replace(document["pay"], value=document["pay"].mapping() | moved)
    if entry["kind"].choice() == "table":
        picks = ("sizes", "field") if entry["of"].choice("outcome") == "hits" else ()
        _refuse_others(document, "this table", (*_TABLE_KEYS, *picks))
        return TablePay(entry, draw, declared, document.file)
    backs, is_fixed = entry["backs"].choice(), entry["kind"].choice() == "fixed"
    prices = ("by", "table") if is_fixed else ("rtp", "out_of")
    _refuse_others(
        document, f"backing {backs} at these prices", ("backs", *prices, *_BACKINGS[backs].keys)
    )
    pay = _BACKINGS[backs](entry, draw)
    if is_fixed:
        pay.fix_prices(entry, declared, document.file)
    return pay


def _refuse_others(document: Entry, what: str, valid: tuple[str, ...]) -> None:
    """A key that would be ignored is a mistake, unless it is inherited."""
    for key, entry in document["pay"].mapping().items():
        if entry and key not in ("kind", *valid) and entry.file == document.file:
            raise entry.error(f"pay.{key} does not go with {what}, which takes {', '.join(valid)}")
