"""A number with more digits than Python will print gets a message, wherever it is given."""

import json
from fractions import Fraction

import pytest

from oracle import api
from support import invoke, write_spec

pytestmark = pytest.mark.portable
HUGE = {"long": "9" * 4390, "large": "9" * 3990 + "e400", "fine": "0." + "0" * 3980 + "1e-400"}
each_number = pytest.mark.parametrize("number", HUGE.values(), ids=list(HUGE))
TOO_LONG = "more than 4,000 digits"


@each_number
@pytest.mark.parametrize(
    "line",
    [
        "verify limbo a a 1 --target 2 --stake",
        "table limbo chase --target 2 --rounds",
        "table keno --picks",
        "table gacha --identities",
        "witness --spec limbo/stake --goal at-min --start",
    ],
)
def test_in_an_option(line, number):
    result = invoke(*line.split(), number)
    assert (result.exit_code, TOO_LONG in result.stderr) == (2, True)


@each_number
@pytest.mark.parametrize("field", ["nonce", "outcome"])
def test_in_a_record(tmp_path, field, number):
    row = {"server_seed": "a", "client_seed": "a", "nonce": 0, "outcome": "1.99", field: number}
    (tmp_path / "bets.jsonl").write_text(json.dumps(row))
    result = invoke("audit", tmp_path / "bets.jsonl", "--spec", "limbo/stake")
    assert (result.exit_code, TOO_LONG in result.output) == (2, True)


@each_number
def test_in_a_spec(tmp_path, number):
    result = invoke(
        "specs", write_spec(tmp_path, f"extends: limbo/stake\ndraw: {{bits: {number}}}")
    )
    assert (result.exit_code, TOO_LONG in result.stderr) == (2, True)


@pytest.mark.parametrize(
    "value", [10**4400, Fraction(1, 10**4400), [10**4400]], ids=["whole", "fraction", "list"]
)
def test_in_a_call(value):
    with pytest.raises(api.InvalidInput):
        api.evaluate("mines/duel", "mines.survival", {"mines": value, "picks": 1})
