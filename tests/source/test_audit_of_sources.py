"""Audits of rounds whose source is more than one HMAC."""

import hashlib
import json

import pytest

from oracle.api import audit, evaluate
from support import invoke, published_cases, write_spec

# Made by Pasino's verifier, PasinoCom/pasino-verify at f3a8d66.
PASINO = [
    (
        "3faa087711dd4c5d6eaec71acd90ea8155f4e3c17ec69d9a385d6d3b78548a3e",
        "Aw7WTcRSrsTQEb6U",
        "4850",
        2031,
    ),
    (
        "3685d47315027a9032216a5ec956f0305fed77c4e3860688d766328af9b3fa7e",
        "QrO4MMM0mSFvRJ9",
        "74",
        347,
    ),
]
NAMES = ("server_seed", "client_seed", "nonce", "outcome")
TWO_SECRETS = """
    extends: dice/stake
    seeds:
      secrets: [house_seed]
      steps:
        - {key: "{house_seed}", message: "{nonce}"}
        - {key: "{server_seed}|{client_seed}", message: "{digest}"}
      commitment:
        - {hash: sha1, message: "{server_seed}{house_seed}"}
"""


def written(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def without(row, *names):
    return {name: value for name, value in row.items() if name not in names}


def pasino_rows():
    return [dict(zip(NAMES, each, strict=True)) for each in PASINO]


def test_pasino_gives_its_verifiers_rolls():
    for row in pasino_rows():
        roll = evaluate("dice/pasino", "dice.round", without(row, "outcome"))
        assert int(roll) == row["outcome"]


def test_pasino_takes_the_last_three_digits_when_every_word_is_skipped():
    assert int(evaluate("dice/pasino", "dice.from_digest", {"digest": "f" * 125 + "abc"})) == 0xABC


def test_seeds_that_the_source_leaves_open_accuse_nobody(tmp_path):
    rows = [*pasino_rows(), pasino_rows()[0] | {"client_seed": "é"}]
    result = invoke("audit", written(tmp_path / "bets.jsonl", rows), "--spec", "dice/pasino")
    assert result.exit_code == 0
    assert "client_seed has characters beyond ASCII" in " ".join(result.output.split())


@pytest.mark.parametrize(
    "spec",
    ["dice/pasino", "diamonds/daintree", "keno/bcgame", "roulette/bcgame", "tower/bcgame"],
)
def test_the_verifiers_rounds_pass_under_their_spec_and_find_it_unasked(spec):
    path = published_cases() / "schemes" / f"{spec.replace('/', '-')}.jsonl"
    assert audit(path, spec=spec, require=True).verdict == "passed"
    assert f"One built-in spec reproduces this file: {spec}." in json.dumps(audit(path).data)


def test_a_spec_without_payouts_does_not_take_over_a_file_of_wrong_payouts(tmp_path):
    commitment = hashlib.sha256(b"s").hexdigest()
    bet = {"game": "dice", "server_seed": "s", "server_seed_hash": commitment, "outcome": "60"}
    bet |= {"side": "over", "target": "50", "stake": "1"}
    rows = [bet | {"payout": f"{7 + number}"} for number in range(5)]
    assert "pasino" not in json.dumps(audit(written(tmp_path / "bets.jsonl", rows)).data)


@pytest.fixture
def house(tmp_path):
    spec, rows = write_spec(tmp_path, TWO_SECRETS), []
    for number in range(6):
        secrets = {"server_seed": f"server{number // 2}", "house_seed": f"house{number // 2}"}
        round = secrets | {"client_seed": "c", "nonce": str(number)}
        commitment = hashlib.sha1("".join(secrets.values()).encode()).hexdigest()
        outcome = evaluate(spec, "dice.round", round)
        rows.append(round | {"server_seed_hash": commitment, "outcome": outcome})
    return spec, rows


@pytest.mark.parametrize(
    "apart", [(), ("server_seed",), ("house_seed",), ("server_seed", "house_seed")]
)
def test_a_secret_is_in_the_rows_or_is_joined_by_the_commitment(apart, house, tmp_path):
    spec, rows = house
    bets = written(tmp_path / "bets.jsonl", [without(row, *apart) for row in rows])
    seeds = tmp_path / "seeds.csv"
    lines = (f"{row['server_seed']},{row['house_seed']}\n" for row in rows[::2])
    seeds.write_text("Server Seed,House Seed\n" + "".join(lines))
    result = invoke("audit", bets, "--spec", spec, "--seeds", seeds, "--require")
    assert result.exit_code == 0, result.output


def test_rounds_without_their_further_secret_are_left_unchecked(house, tmp_path):
    spec, rows = house
    bets = written(tmp_path / "bets.jsonl", [without(row, "house_seed") for row in rows])
    report = audit(bets, spec=spec)
    assert report.verdict == "nothing-checked"
    assert "no house_seed" in json.dumps(report.data)


def test_a_revealed_seed_without_its_further_secret_asks_for_that(house, tmp_path):
    spec, rows = house
    bare = [without(row, "server_seed", "house_seed") for row in rows]
    bets = written(tmp_path / "bets.jsonl", bare)
    result = invoke("audit", bets, "--spec", spec, "--server-seed", "server0")
    assert "no house_seed; give it" in " ".join(result.output.split())


def test_a_changed_further_secret_fails_and_the_command_shown_holds_it(house, tmp_path):
    spec, rows = house
    rows[3]["house_seed"] = "other"
    report = audit(written(tmp_path / "bets.jsonl", rows), spec=spec)
    assert report.verdict == "failed"
    assert "--house-seed other" in json.dumps(report.data)


def test_rounds_need_no_client_seed_or_nonce_where_the_house_has_none(tmp_path):
    source = 'seeds: {steps: [{message: "{server_seed}!"}]}'
    spec = write_spec(tmp_path, f"extends: dice/stake\n{source}")
    rounds = [{"server_seed": f"s{number}"} for number in range(4)]
    rows = [each | {"outcome": evaluate(spec, "dice.round", each)} for each in rounds]
    report = audit(written(tmp_path / "bets.jsonl", rows), spec=spec, require=True)
    assert report.verdict == "passed"
