"""Rules that real games have: no lower clamp, binary64, a least multiplier, a cap by formula."""

import math
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

import pytest

from oracle._rules.mines.prices import all_cells
from oracle.api import evaluate, load_spec
from support import write_spec

pytestmark = pytest.mark.portable


def test_limbo_can_have_no_lower_clamp(tmp_path):
    spec = load_spec(write_spec(tmp_path, "extends: limbo/stake\nmin: none"))
    assert (
        evaluate(spec, "limbo.round", {"server_seed": "a", "client_seed": "a", "nonce": 87})
        == "0.99"
    )
    assert evaluate(spec, "limbo.bucket", {"low": "0.99", "high": "1"}) == "0.01"
    assert evaluate(spec, "limbo.payout", {"multiplier": "0.99", "target": "2", "stake": 1}) == "0"


def running(cell):
    chance = 1.0
    for pick in range(cell.picks):
        chance *= (25 - cell.mines - pick) / (25 - pick)
    return 0.99 / chance


def to_fixed(value):
    return Decimal(value).quantize(Decimal("0.01"), ROUND_HALF_UP)


@pytest.mark.parametrize(
    ("payout", "pays"),
    [
        ("{round: {mode: floor}}", lambda x: Fraction(math.floor(3 * x * 100), 100)),
        ("{scaling: exact}", lambda x: to_fixed(3 * x)),
        (
            "{formula: stake + stake * (multiplier - 1), scaling: exact}",
            lambda x: to_fixed(3 + 3 * (x - 1)),
        ),
    ],
)
def test_mines_in_binary64_pays_what_code_in_doubles_does(payout, pays, tmp_path):
    rules = f"""
        extends: mines/duel
        rtp: 99%
        arithmetic: binary64
        multiplier:
          per_pick: {{formula: running * (safe / left)}}
          formula: rtp / fair
        payout: {payout}
    """
    spec, exact = load_spec(write_spec(tmp_path, rules)), load_spec("mines/duel")
    differing = 0
    for cell in all_cells(25):
        bet = {"mines": cell.mines, "picks": cell.picks, "stake": 3, "rtp": "0.99"}
        paid = evaluate(spec, "mines.payout", bet)
        assert Fraction(paid) == Fraction(pays(running(cell)))
        differing += paid != evaluate(exact, "mines.payout", bet)
    assert differing


def test_mines_can_have_a_least_multiplier_and_a_cap_by_formula(tmp_path):
    rules = "extends: mines/duel\nrtp: 95%\nmultiplier: {min: 1.01, max: 2.3 + mines / 10}"
    spec = load_spec(write_spec(tmp_path, rules))
    assert evaluate(spec, "mines.multiplier", {"mines": 1, "picks": 1}) == "1.01"
    assert evaluate(spec, "mines.payout", {"mines": 24, "picks": 1, "stake": 1}) == "4.70"
    assert evaluate(spec, "mines.multiplier", {"mines": 5, "picks": 1}) == "1.1875"


def test_an_instant_crash_without_a_lower_clamp_shows_the_least_of_the_formula(tmp_path):
    rules = "formula: floor(100 / (1 - u))\ndraw: {bits: 32}\noutcome: {instant: 2}\nmin: none"
    spec = load_spec(write_spec(tmp_path, f"extends: crash/stake\n{rules}"))
    assert evaluate(spec, "crash.from_digest", {"digest": "8" + "0" * 62 + "1"}) == "2.00"
    assert evaluate(spec, "crash.from_digest", {"digest": "8" + "0" * 63}) == "1.00"
