"""What lies between the bets: reveals, promises, client seeds, nonces and copies."""

import hashlib
import json
import random

import pytest

from oracle._audit.nonces import Nonces
from support import invoke
from support.histories import MAKERS
from support.rounds import SAMPLES, limbo_rounds, report_of, report_on

HISTORIES = SAMPLES / "histories"
SEED = ("--server-seed", "5e" * 32)
OTHER_SEED = ("--seeds", SAMPLES / "stake-seed.txt")
VERDICTS = {
    "duel-limbo.json": ((), 0, "PASSED"),
    "duel-mines.json": ((), 0, "PASSED"),
    "housebets-limbo.json": ((), 0, "PASSED"),
    "housebets-mines.json": ((), 0, "PASSED"),
    "liqd-limbo.json": ((), 0, "PASSED"),
    "liqd-mines.ndjson": ((), 0, "PASSED"),
    "picks-as-count.csv": ((), 0, "UNPROVED"),
    "stake-flat.json": (OTHER_SEED, 0, "PARTIAL"),
    "stake-limbo.csv": (OTHER_SEED, 0, "PASSED"),
    "stake-wrapped.json": (OTHER_SEED, 0, "PASSED"),
    "histories/crash-earlier-salt.csv": (("--spec", "crash/bcgame"), 0, "PASSED"),
    "histories/crash-honest-1-in-20.csv": ((), 2, "NO KNOWN SCHEME"),
    "histories/crash-one-hash.csv": (("--spec", "crash/stake"), 0, "PASSED"),
    "histories/crash-own-chain.csv": (("--spec", "crash/bustabit-2018"), 0, "UNCONFIRMED"),
    "histories/crash-wins-removed.csv": (("--spec", "crash/stake"), 0, "UNCONFIRMED"),
    "histories/duel-crash-forged.json": ((), 1, "FAILED"),
    "histories/duel-dice-honest.json": ((), 0, "PASSED"),
    "histories/duel-plinko-honest.json": ((), 0, "PASSED"),
    "histories/housebets-keno-honest.json": ((), 0, "PASSED"),
    "histories/duel-limbo-false-reveal.json": ((), 1, "FAILED"),
    "histories/duel-limbo-honest.json": ((), 0, "PASSED"),
    "histories/duel-limbo-next-hash.json": ((), 1, "FAILED"),
    "histories/duel-limbo-request.json": ((), 1, "FAILED"),
    "histories/keno-one-bet.json": ((), 2, "NOTHING CHECKED"),
    "histories/stake-head-dropped.json": (SEED, 0, "PASSED"),
    "histories/stake-honest.json": (SEED, 0, "PASSED"),
    "histories/stake-mines-step.json": (SEED, 1, "FAILED"),
    "histories/stake-no-seed-forged.json": ((), 0, "UNPROVED"),
    "histories/stake-nonce-reused.json": (SEED, 1, "FAILED"),
    "histories/stake-short-paid.json": (SEED, 1, "FAILED"),
}


def loaded(name):
    return json.loads((HISTORIES / name).read_bytes())


def on(folder, *documents, options=()):
    paths = [folder / f"{at}.json" for at in range(len(documents))]
    for path, document in zip(paths, documents, strict=True):
        path.write_text(json.dumps(document))
    return report_on(folder, *paths, *options)


def kinds(report):
    return [(each["kind"], each["severity"]) for each in report["history"]]


def test_every_sample_of_bets_has_a_verdict():
    names = {path.relative_to(SAMPLES).as_posix() for path in SAMPLES.rglob("*.*")}
    assert names - VERDICTS.keys() == {"stake-seed.txt", "wishes.csv", "wishes-uigf.json"}


@pytest.mark.parametrize("name", VERDICTS)
def test_each_sample_gets_its_verdict(tmp_path, name):
    options, *verdict = VERDICTS[name]
    report = report_on(tmp_path, SAMPLES / name, *options)
    assert [report["exit_status"], report["word"]] == verdict
    assert report["summary"].startswith(f"{report['word']}: ")
    assert sum(report["proof"].values()) == report["bets"]["total"]


@pytest.mark.parametrize(
    ("name", "kind", "where"),
    [
        ("false-reveal", "false-reveal", "seed entry 3"),
        ("next-hash", "broken-promise", "seed entry 2"),
    ],
)
def test_a_link_that_holds_one_way_must_hold_the_other(tmp_path, name, kind, where):
    (finding,) = report_on(tmp_path, HISTORIES / f"duel-limbo-{name}.json")["history"]
    assert (finding["kind"], finding["severity"], finding["where"]) == (kind, "wrong", where)


def test_a_capture_may_skip_rotations_and_open_with_any_seed(tmp_path):
    capture = loaded("duel-limbo-honest.json")
    capture["seeds"][0]["seed"]["serverSeed"] = "b2" * 32
    assert (on(tmp_path, capture)["word"], on(tmp_path, capture)["history"]) == ("PASSED", [])
    del capture["seeds"][1]
    report = on(tmp_path, capture)
    assert (report["exit_status"], report["word"], report["history"]) == (0, "PARTIAL", [])
    assert report["to_get"][0]["commitments"] == [capture["seeds"][0]["seed"]["serverSeedHashed"]]


def test_a_reveal_that_cannot_be_read_accuses_nobody(tmp_path):
    capture = loaded("duel-limbo-honest.json")
    capture["seeds"][2]["seed"]["serverSeed"] = "(hidden)"
    assert (on(tmp_path, capture)["word"], on(tmp_path, capture)["history"]) == ("PARTIAL", [])


def test_a_false_reveal_fails_even_where_no_bet_used_it(tmp_path):
    capture = json.loads((SAMPLES / "housebets-limbo.json").read_bytes())
    capture["seeds"].append({"hashedServerSeed": "ab" * 32, "revealedServerSeed": "cd" * 32})
    assert kinds(on(tmp_path, capture)) == [("false-reveal", "wrong")]


def test_a_journal_must_reveal_the_seed_that_it_closes(tmp_path):
    journal = MAKERS["liqd-mines"](random.Random(1)).journal
    journal[4]["state"]["revealedServerSeed"] = "ab" * 16
    assert kinds(report_of(tmp_path, journal, spec=None)) == [("false-reveal", "wrong")]


def test_bets_must_have_the_client_seed_that_was_set(tmp_path):
    capture = loaded("duel-limbo-honest.json")
    capture["seeds"][1]["seed"]["clientSeed"] = "mine"
    report = on(tmp_path, capture)
    assert (report["word"], kinds(report)) == ("FAILED", [("client-seed", "wrong")])
    assert report["history"][0]["where"] == "row 4"


def test_a_given_seed_that_fits_nothing_accuses_nobody(tmp_path):
    report = report_on(tmp_path, HISTORIES / "stake-honest.json", "--server-seed", "ab")
    assert (report["word"], report["history"], report["bets"]["wrong"]) == ("INCOMPLETE", [], 0)


def test_a_reused_nonce_fails_without_the_seed_and_across_files(tmp_path):
    bets = loaded("stake-nonce-reused.json")
    report = on(tmp_path, bets[:2], bets[2:3])
    assert (report["word"], kinds(report)) == ("FAILED", [("nonce-reused", "wrong")])


def test_a_repeated_nonce_in_a_plain_file_is_only_suspicious(tmp_path):
    report = report_of(tmp_path, limbo_rounds(nonces=[1, 2, 2]))
    assert (report["exit_status"], report["word"]) == (0, "UNCONFIRMED")
    assert kinds(report) == [("nonce-repeated", "suspicious")]


def test_every_gap_and_a_missing_start_are_listed(tmp_path):
    report = report_of(tmp_path, limbo_rounds(nonces=range(4, 24, 2)))
    assert kinds(report) == [("missing-start", "note"), *[("nonce-gap", "note")] * 9]
    (start,) = report_on(tmp_path, HISTORIES / "stake-head-dropped.json", *SEED)["history"]
    assert start["text"].startswith("nonces 1 to 3 are missing")


def test_gaps_under_several_seeds_are_named_in_the_order_of_the_rows():
    nonces = Nonces()
    nonces.begin("bets.csv", "line")
    for row in range(1, 21):
        pair = nonces.pair(f"seed {row}", "client", row)
        nonces.add(pair, row - 1, row)
        nonces.add(pair, row + 1, row)
    first = ", ".join(f"{row} (seeds of line {row})" for row in range(1, 6))
    assert list(nonces.notes(with_file=False)) == [f"20 gaps, 20 nonces missing: {first}, ..."]


def test_the_gaps_of_seeds_that_are_used_again_later_keep_their_place():
    nonces = Nonces()
    nonces.begin("bets.csv", "line")
    rows = [("a", 1), ("b", 1), ("b", 3), ("a", 2), ("a", 100)]
    for row, (seed, nonce) in enumerate(rows, 1):
        nonces.add(nonces.pair(seed, "client", row), nonce, row)
    gaps = "3 to 99 (seeds of line 1), 2 (seeds of line 2)"
    assert list(nonces.notes(with_file=False)) == [f"2 gaps, 98 nonces missing: {gaps}"]


@pytest.mark.parametrize(
    ("change", "found"),
    [
        ({"currency": "btc"}, [("copies-differ", "wrong")]),
        ({"amount": 5}, [("copies-differ", "wrong")]),
        ({"active": True, "payout": 0, "amount": 0.5}, []),
        ({"createdAt": "2023-11-14"}, []),
    ],
)
def test_two_copies_of_a_bet_must_agree_once_it_is_finished(tmp_path, change, found):
    bets = loaded("stake-honest.json")
    assert kinds(on(tmp_path, [bets[0] | change], bets, options=SEED)) == found


def test_stake_times_multiplier_binds_only_the_houses_own_games(tmp_path):
    bet = {"id": "1", "gameName": "x", "amount": 3, "payout": 3.857142857142857}
    for kind, multiplier, wrong in [("slide", 1.2857143, 0), ("slide", 1.2858, 1), ("other", 9, 0)]:
        report = on(tmp_path, [bet | {"type": kind, "payoutMultiplier": multiplier}])
        assert report["bets"]["wrong"] == wrong


def test_without_the_seed_it_says_which_to_get_and_is_not_green(tmp_path):
    path = HISTORIES / "stake-no-seed-forged.json"
    report = report_on(tmp_path, path)
    assert (report["verdict"], report["complete"]) == ("passed", False)
    assert report["proof"] == {"proved": 0, "settled": 8, "wrong": 0, "unchecked": 0}
    assert report["to_get"][0]["commitments"] == [hashlib.sha256(b"5e" * 32).hexdigest()]
    assert "PASSED" not in invoke("audit", path).stdout
    assert report_on(tmp_path, path, *SEED)["word"] == "FAILED"


def test_the_report_has_the_whole_balance_the_dates_and_the_hash_of_its_input(tmp_path):
    path, bets = HISTORIES / "stake-honest.json", loaded("stake-honest.json")
    report = report_on(tmp_path, path, *SEED)
    assert sum(each["bets"] for each in report["balances"]) == len(bets)
    net = sum(float(each["net"]) for each in report["balances"])
    assert net == pytest.approx(sum(bet["payout"] - bet["amount"] for bet in bets))
    assert [each["bets"] for each in report["other_games"]] == [1]
    assert report["dates"]["first"] == "2023-11-14T22:13:21Z"
    assert report["inputs"][0]["sha256"] == hashlib.sha256(path.read_bytes()).hexdigest()
    assert not report["complete"]
    assert report_on(tmp_path, HISTORIES / "duel-limbo-honest.json")["complete"]
