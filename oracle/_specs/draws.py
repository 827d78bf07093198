"""Reading the spec of a game of draws."""

from typing import Any

from oracle._core.document import Entry
from oracle._rules.choices import Option
from oracle._rules.draws.spec import DrawSpec
from oracle._rules.source.operations import seed_fields
from oracle._specs import candidates, fields, keys, money, pay
from oracle._specs.common import PUBLISHED_SEEDS, spec_keys
from oracle._specs.source import SHARED_SEED_KEYS

SCHEMAS = [
    spec_keys(
        "draw",
        "outcome",
        seeds=SHARED_SEED_KEYS,
        fields=fields.KEYS,
        draw=candidates.DRAW_KEYS,
        outcome=candidates.OUTCOME_KEYS,
        pay=pay.KEYS,
        rtp=keys.number(),
        targets=keys.section(min=keys.number(), max=keys.number(), step=keys.number()),
        arithmetic=keys.choice("exact", "binary64"),
        **money.KEYS,
        publish=keys.section(**PUBLISHED_SEEDS, stakes=money.STAKES),
    )
]


def schema_of(_: Entry) -> keys.Schema:
    return SCHEMAS[0]


def build(document: Entry, common: dict[str, Any]) -> DrawSpec:
    declared = fields.read_options(document["fields"])
    draw = candidates.read_draw(document, declared, common["seeds"])
    spec = DrawSpec(
        **common, draw=draw, pay=pay.read_pay(document, draw, declared) if document["pay"] else None
    )
    if spec.pay is None:
        for key in ("rtp", "targets", "multiplier", "payout"):
            document[key].has_no_effect("the game has no pay")
    _check_fields(spec, document["fields"], declared)
    return spec


def _check_fields(spec: DrawSpec, entry: Entry, declared: tuple[Option, ...]) -> None:
    brought = (*seed_fields(spec.seeds), *(spec.pay.fields if spec.pay else ()))
    for option in declared:
        field = entry[option.name]
        if option.name in (each.name for each in brought):
            raise field.error(f"the field {option.name} is already brought by pay or by seeds")
        is_used = option in (spec.pay.options if spec.pay else spec.draw.options)
        # A spec may inherit a field that only its parent's paytable needed.
        if not is_used and field.file == spec.document.file:
            raise field.error(f"neither the draw nor the pay uses the field {option.name}")
