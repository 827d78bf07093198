"""The faults that are JavaScript's, held against Node itself."""

import json
import math
import random
import subprocess
from fractions import Fraction

import pytest

from oracle._families.source import odd_seeds
from oracle._faults.fault import catalogue
from oracle._faults.javascript import hex_buffer
from oracle.api import cases, load_spec
from support import need_program

SEEDS = [
    *(seed for group in odd_seeds.TEXTS.values() for seed in group.values()),
    *(f"{chr(point)}1{chr(point)}" for point in (*range(0x100), 0x180E, *range(0x1FFF, 0x2060))),
    *("\u1680\u3000a\ufeff", "0b101", "0O17", "0X1F", "-0x1f", "0x", "1_000", "٣", "1e", "e1", "."),
    *("-0", "+.5", "5.", "1e21", "1e20", "1.5e-7", "0.000001", "1e400", "-Infinity", "infinity"),
    *("nan", "NaN", "123456789012345678901", "0x" + "f" * 300, "4.9e-324", "!'()*~-_."),
]
NONCES = [str(n) for group in odd_seeds.NONCES.values() for n in group.values()]


def in_node(expression, values):
    """The expression's value for each `x`."""
    script = f"""
        const values = JSON.parse(require("fs").readFileSync(0, "utf8"));
        process.stdout.write(JSON.stringify(values.map(x => {expression})));"""
    command = [need_program("node"), "-e", script]
    done = subprocess.run(command, input=json.dumps(values).encode(), capture_output=True)
    assert not done.returncode, done.stderr
    return json.loads(done.stdout)


def model(fault, spec):
    return catalogue()[fault].model(load_spec(spec))


@pytest.mark.parametrize(
    ("name", "expression"),
    [
        ("trimmed-by-javascript", "x.trim()"),
        ("uri-component", "encodeURIComponent(x)"),
        ("stringified", "JSON.stringify(x)"),
        ("stringified-unquoted", "JSON.stringify(x).slice(1, -1)"),
        ("through-number", "`${Number(x)}`"),
        ("number-if-numeric", "`${isNaN(x) ? x : Number(x)}`"),
    ],
)
def test_a_seed_is_mangled_as_node_does(name, expression):
    expected = in_node(expression, SEEDS)
    client, server = (model(f"{who}-seed-{name}", "limbo/stake") for who in ("client", "server"))
    assert list(map(client.client_text, SEEDS)) == expected
    assert list(map(server.server_text, SEEDS)) == expected


def test_both_seeds_are_trimmed_as_node_does():
    given = {"server_seed": "\ufeffa\x1f", "client_seed": "\x85b\u00a0", "nonce": "1"}
    expected = in_node(
        "require('crypto').createHmac('sha256', x.server_seed.trim())"
        ".update(`${x.client_seed.trim()}:1:0`).digest('hex')",
        [given],
    )
    wrong = model("both-seeds-trimmed-by-javascript", "limbo/stake")
    assert [wrong.answer("seed.digest", given)] == expected


@pytest.mark.parametrize(
    ("name", "expression"), [("or-zero", "`${x | 0}`"), ("through-js-number", "`${Number(x)}`")]
)
def test_a_nonce_is_written_as_node_does(name, expression):
    wrong = model(f"nonce-{name}", "limbo/stake")
    assert [str(wrong.nonce_text(nonce)) for nonce in NONCES] == in_node(expression, NONCES)


@pytest.mark.parametrize(("name", "floor"), [("or-zero", "| 0"), ("unsigned-shift", ">>> 0")])
def test_a_floor_wraps_as_in_node(name, floor):
    generator = random.Random(0)
    draws = [2**64 - 1 - generator.getrandbits(bits) for bits in range(1, 64) for _ in range(5)]
    value = f"0.99 / (1 - Number(BigInt(x)) / 2 ** 64) * 100 {floor}"
    expected = in_node(f"Math.min(Math.max({value}, 100), 1e6)", list(map(str, draws)))
    assert list(map(model(f"floor-by-{name}", "limbo/betkyo").shown, draws)) == expected


@pytest.mark.parametrize("places", [2, 8])
def test_a_payout_is_fixed_as_node_does(places):
    wins = [c.input for c in cases("limbo/stake") if c.op == "limbo.payout" and not c.reject]
    wins = [bet for bet in wins if Fraction(bet["multiplier"]) >= Fraction(bet["target"])]
    stakes = ("0.5025", "0.5625", "1.3375", "0.0000000025", str(math.factorial(25)))
    wins += [{"multiplier": "2", "target": "2", "stake": stake} for stake in stakes]
    expected = in_node(f"(x.stake * x.target).toFixed({places})", wins)
    wrong = model(f"payout-to-fixed-{places}", "limbo/stake")
    assert [Fraction(wrong.answer("limbo.payout", bet)) for bet in wins] == [
        *map(Fraction, expected)
    ]


def test_bad_hex_is_decoded_as_far_as_node_goes():
    texts = list(odd_seeds.BAD_HEX.values())
    expected = in_node("Buffer.from(x, 'hex').toString('hex')", texts)
    assert [hex_buffer(text).hex() for text in texts] == expected
