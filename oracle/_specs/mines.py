"""Reading a Mines spec: a draw of hazards from a board, and a bet on picks that miss them all."""

from dataclasses import replace
from typing import Any

from oracle._core.document import Entry
from oracle._core.numbers import read_count, read_share
from oracle._rules.choices import Option
from oracle._rules.draws.draw import Draw
from oracle._rules.draws.measures import Measure
from oracle._rules.draws.outcomes import Outcomes
from oracle._rules.draws.pay import Backing
from oracle._rules.draws.terms import PickList
from oracle._rules.draws.urn import Urn
from oracle._rules.mines.fields import rtp_field
from oracle._rules.mines.spec import MinesSpec
from oracle._specs import keys, money, picking
from oracle._specs.backings import all_safe
from oracle._specs.common import PUBLISHED_SEEDS, spec_keys
from oracle._specs.pay import priced_by_chance
from oracle._specs.source import SHARED_SEED_KEYS

MAX_TILES = 144
SCHEMAS = [
    spec_keys(
        "rtp",
        "boards",
        "draw",
        seeds=SHARED_SEED_KEYS,
        rtp=keys.number(),
        boards=keys.listed(keys.number(), 8, least=1),
        outcome=keys.section(first=keys.number("The number of the first tile: 0 or 1.")),
        draw=keys.section("selection", **picking.KEYS),
        arithmetic=keys.choice("exact", "binary64"),
        **money.KEYS,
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
    picker = picking.read_picker(document, common["seeds"].bits)
    first = document["outcome"]["first"]
    if picker.repeats:
        raise document["draw"]["selection"].error(
            "mines are different tiles, so draw.selection must not repeat; use remove, say"
        )
    picker = picking.fitted_picker(
        document, picker, [Urn(n, n - 1) for n in boards], common["seeds"]
    )
    draw = Draw(
        (Option("tiles", boards, {}), Option("mines", range(1, max(boards)), {})),
        {(tiles, mines): Urn(tiles, mines) for tiles in boards for mines in range(1, tiles)},
        picker,
        Outcomes(Measure.SET, first.read(read_count, 0, 1) if first else 0, 0, (), False, False),
    )
    rules = money.read_money(
        document,
        "rtp * fair",
        ("tiles", "mines", "picks", "rtp"),
        of_price=("fair", "chance"),
        in_doubles=document["arithmetic"].choice("exact") == "binary64",
        by_picks=True,
    )
    picks = PickList("picks", draw, lambda board: range(1, board["tiles"] - board["mines"] + 1))
    backed, rtp = all_safe(picks, drawn_are_safe=False), document["rtp"].read(read_share)
    pay = priced_by_chance(draw, Backing.PICKS, backed, rules, draw.options)
    pay = replace(pay, rtp=rtp, fields=(*pay.fields, rtp_field(rtp)))
    return MinesSpec(**common, draw=draw, pay=pay, rtp=rtp, boards=boards)
