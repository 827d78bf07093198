"""Crash: shared rounds, chains, instant crashes and the return at a target."""

import hashlib
import hmac
import json
import math
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from oracle._rules.curve import counting, odds
from oracle._toolkit import toolkit_of
from oracle._vectors.drafts import Draft
from oracle.api import InvalidInput, cases, evaluate, load_spec, spec_ids
from support import invoke, write_spec

CRASH = [name for name in spec_ids() if name.startswith("crash/")]
HASH = hashlib.sha256(b"game").hexdigest()


def in_doubles(name, digest):
    """Each operator's point in hundredths, as code that follows its description computes it."""
    w, h, e = int(digest[:8], 16), int(digest[:13], 16), 2.0**52
    if name in ("crash/stake", "crash/duel"):
        return max(
            100, math.floor(2**32 / (w + 1) * (1 - (0.01 if "stake" in name else 0.001)) * 100)
        )
    if "roobet" in name:
        return 100 if int(digest, 16) % int(name[-2:]) == 0 else math.floor((100 * e - h) / (e - h))
    return max(100, math.floor(99 / (1 - (float(f"{h / e:.9g}") if "bcgame" in name else h / e))))


@pytest.mark.parametrize("name", CRASH)
def test_honest_doubles_pass_every_case_although_the_oracle_is_exact(name):
    for case in cases(name):
        if case.op in ("crash.round", "crash.from_digest") and case.reject is None:
            digest = case.input.get("digest") or case.trace["digest"]
            assert in_doubles(name, digest) == Fraction(case.output) * 100, case.id


@given(st.binary(min_size=32, max_size=32), st.binary(min_size=1, max_size=96))
def test_key_and_message_are_each_operators(secret, beacon):
    def point(name, key, message):
        return evaluate(
            name, "crash.from_digest", {"digest": hmac.digest(key, message, "sha256").hex()}
        )

    round = {"game_hash": secret.hex(), "salt": "é"}
    assert evaluate("crash/stake", "crash.round", round) == point(
        "crash/stake", secret.hex().encode(), "é".encode()
    )
    assert evaluate("crash/bustabit", "crash.round", round) == point(
        "crash/bustabit", "é".encode(), secret
    )
    text = beacon.decode(errors="replace") + ":0"
    round = {"server_seed": secret.hex(), "beacon": beacon.hex()}
    assert evaluate("crash/duel", "crash.round", round) == point(
        "crash/duel", secret, text.encode()
    )


@pytest.mark.parametrize(
    ("name", "stated"),
    [
        ("stake", "99"),
        ("bustabit", "99"),
        ("bcgame", "99"),
        ("duel", "99.9"),
        ("roobet-33", "96.48"),
        ("roobet-25", "95.52"),
    ],
)
def test_the_return_at_two_is_the_stated_one_and_the_true_one_is_beside_it(name, stated):
    (row,) = json.loads(
        invoke(
            "table", "crash", "--spec", f"crash/{name}", "--target", 2, "--format", "json"
        ).stdout
    )["rows"]
    assert row["return"] == evaluate(f"crash/{name}", "crash.rtp", {"target": 2})
    assert round(100 * Fraction(row["return"]), 2) == Fraction(stated)
    assert abs(Fraction(row["true_return"]) - Fraction(row["return"])) < Fraction(1, 10**8)


def test_true_odds_count_the_digests_that_end_at_once(tmp_path):
    spec = load_spec(write_spec(tmp_path, "extends: crash/roobet-33\ndraw: {bits: 8}"))
    reaching = sum((100 * 256 - w) // (256 - w) >= 300 for w in range(256))
    gap = counting.true_win_chance(spec, Fraction(3)) - Fraction(reaching, 256) * Fraction(32, 33)
    assert abs(gap) < Fraction(1, 2**250)


def test_a_formula_that_is_no_hyperbola_is_priced_by_its_draws(tmp_path):
    rules = "extends: crash/stake\ndraw: {bits: 8}\nformula: 100 + w\nmax: 3"
    assert odds.win_chance(load_spec(write_spec(tmp_path, rules)), Fraction(2)) == Fraction(
        156, 256
    )


@pytest.mark.parametrize(
    ("name", "as_bytes"), [("crash/stake", str.encode), ("crash/bustabit", bytes.fromhex)]
)
def test_a_walk_says_how_many_links_it_took_or_exits_1(name, as_bytes):
    end = HASH
    for _ in range(100_003):
        end = hashlib.sha256(as_bytes(end)).hexdigest()
    assert evaluate(name, "crash.previous", {"game_hash": HASH, "steps": 100_003}) == end
    command = ("verify", "crash", HASH, "--spec", name, "--end", end.upper())
    arrived, short = invoke(*command), invoke(*command, "--max-links", 100_002)
    assert (arrived.exit_code, short.exit_code) == (0, 1)
    assert "after 100,003 links" in arrived.stdout
    assert "does not reach" in short.stdout


def test_a_chain_that_was_not_walked_is_not_claimed():
    result = invoke("verify", "crash", HASH, "--spec", "crash/roobet-25")
    assert (result.exit_code, "chain" in result.stdout) == (0, False)
    assert "the chain was not checked" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["zz"], "game_hash must be 64 hex digits"),
        ([HASH.upper()], "write it in lower case"),
        ([HASH, "--end", "abc"], "--end must be 64 hex digits"),
        ([HASH, "--max-links", 10**10], "--max-links must be from 0 to 1,000,000,000"),
        ([HASH, "--max-links", ""], "--max-links must be"),
        (["00", "xyz", "--spec", "crash/duel"], "beacon must be hex"),
    ],
)
def test_bad_input_is_rejected_with_the_cause(arguments, message):
    result = invoke("verify", "crash", *arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_a_walk_past_the_limit_is_rejected():
    with pytest.raises(InvalidInput, match="steps must be from 0 to 10,000,000"):
        evaluate("crash/stake", "crash.previous", {"game_hash": HASH, "steps": 10**7 + 1})


def test_a_table_says_when_its_true_figures_count_open_rounds_as_losses():
    assert (
        "divides by zero in 1 in 2.0e9 rounds"
        in invoke("table", "crash", "--spec", "crash/bcgame", "--target", 2).stdout
    )
    assert "divides by zero" not in invoke("table", "crash", "--target", 2).stdout


@pytest.mark.parametrize(("name", "odd"), [("crash/stake", "salt"), ("crash/duel", "server_seed")])
def test_the_plan_of_a_shared_round_gives_the_published_odd_seeds(name, odd):
    spec = load_spec(name)
    drafts = [each for each in toolkit_of(spec.family).drafts(spec) if isinstance(each, Draft)]
    planned = {each.input.get(odd) for each in drafts if each.op == "crash.round"}
    published = {case.input.get(odd) for case in cases(name) if case.op == "crash.round"}
    assert len(planned) > 5
    assert planned <= published
