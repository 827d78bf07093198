"""Reading a Mines spec."""

from typing import Any

from oracle._core.document import Entry
from oracle._core.numbers import read_count, read_share
from oracle._rules.draws import picker
from oracle._rules.draws.urn import Urn
from oracle._rules.mines.formulas import is_formula, read_formulas
from oracle._rules.mines.spec import MinesSpec
from oracle._rules.money import Amount
from oracle._specs import keys, money, picking
from oracle._specs.common import PUBLISHED_SEEDS, spec_keys
from oracle._specs.source import require_cursor

MAX_TILES = 144
_OWN_FORMULA = {
    "formula": keys.text("The amount before its bounds and rounding."),
    "scaling": keys.choice("binary64", "exact", description="How a double meets its rounding."),
}
SCHEMAS = [
    spec_keys(
        "rtp",
        "boards",
        "draw",
        rtp=keys.number(),
        boards=keys.listed(keys.number(), 8, least=1),
        outcome=keys.section(first=keys.number("The number of the first tile: 0 or 1.")),
        draw=keys.section(
            "words",
            "index",
            "selection",
            **picking.KEYS | {"selection": keys.choice(*picker.WITHOUT_REPLACEMENT, picker.REDRAW)},
        ),
        multiplier=keys.section(
            per_pick=keys.section(
                chance=money.ROUNDING,
                running=money.ROUNDING,
                start=keys.number("What the running value starts from; 1 by default."),
                formula=keys.text("The next running value, from running, safe, left and chance."),
            ),
            **money.AMOUNT,
            **_OWN_FORMULA,
        ),
        payout=keys.section(**money.PAYOUT, **_OWN_FORMULA),
        arithmetic=keys.choice("exact", "binary64"),
        publish=keys.section(
            **PUBLISHED_SEEDS, rtps=keys.listed(keys.number(), 10), stakes=money.STAKES
        ),
    )
]


def schema_of(_: Entry) -> keys.Schema:
    return SCHEMAS[0]


def build(document: Entry, common: dict[str, Any]) -> MinesSpec:
    boards = tuple(dict.fromkeys(b.read(read_count, 2, MAX_TILES) for b in document["boards"]))
    if not boards:
        raise document["boards"].error("boards is missing")
    require_cursor(document, common["seeds"])
    for key in ("words", "selection"):
        document["draw"][key].text()  # Mines has no default for these
    layout = picking.read_picker(document)
    picking.check_picker(document, layout, [Urn(n, n - 1) for n in boards], common["seeds"])
    per_pick = document["multiplier"]["per_pick"]
    first_tile = document["outcome"]["first"]
    return MinesSpec(
        **common,
        rtp=document["rtp"].read(read_share),
        boards=boards,
        first_tile=first_tile.read(read_count, 0, 1) if first_tile else 0,
        picker=layout,
        chance_rounding=money.read_rounding(per_pick["chance"]),
        running_rounding=money.read_rounding(per_pick["running"]),
        multiplier=_rule(document["multiplier"]),
        payout=_rule(document["payout"]),
        pays_rounded_multiplier=document["payout"]["multiplier"].choice("unrounded") == "rounded",
        formulas=read_formulas(document),
    )


def _rule(entry: Entry) -> Amount:
    return money.read_rule(entry, with_max=not is_formula(entry["max"]))
