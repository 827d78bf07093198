"""Rounds that no built-in spec gives: an unknown house is not accused, nor a cheat excused."""

import hashlib
import hmac
import random

from oracle.api import evaluate
from support import write_spec
from support.rounds import audit, limbo_rounds, report_of, tally


def house(message, digest="sha256", rtp=0.99, rounds=30):
    """A Limbo that is written here, and not by the oracle."""
    rows = []
    for nonce in range(rounds):
        signed = hmac.digest(b"seed", message.format("luck", nonce).encode(), digest)
        u = int.from_bytes(signed[:8], "big") / 2**64
        outcome = f"{max(int(rtp / (1 - u) * 100), 100) / 100:.2f}"
        rows.append(
            {"server_seed": "seed", "client_seed": "luck", "nonce": nonce, "outcome": outcome}
        )
    return rows


def mines_wins(spec):
    bets = [{"mines": 3, "picks": count, "stake": "7.77"} for count in range(1, 7)]
    return [
        bet | {"picks": list(range(bet["picks"])), "payout": evaluate(spec, "mines.payout", bet)}
        for bet in bets
    ]


def test_chance_matches_do_not_make_an_unknown_house_the_closest(tmp_path):
    generator, rows = random.Random(1), limbo_rounds(nonces=range(200))
    for row in rows[2:]:
        row["outcome"] = f"{max(0.99 / generator.random(), 1):.2f}"
    commitment = hashlib.sha256(b"c0ffee").hexdigest()
    assert rows[0]["server_seed_hash"] == commitment
    report = report_of(tmp_path, rows, spec=None)
    assert (report["verdict"], tally(report)) == ("no-known-scheme", (2, 0, 0, 200))
    assert report["wrong_bets"] == report["fits"] == report["totals"] == []


def test_a_near_neighbour_is_offered_as_a_file_that_then_passes(tmp_path):
    rows, path = house("{}_{}", "sha512"), tmp_path / "house.yaml"
    report = report_of(tmp_path, rows, "--write-spec", path, spec=None)
    (fit,) = report["fits"]
    assert fit["changes"] == {"seeds.message": "{client_seed}_{nonce}", "seeds.hash": "sha512"}
    assert (report["verdict"], fit["supported_by"], fit["finding"]) == ("no-known-scheme", 30, None)
    assert tally(report_of(tmp_path, house("{}_{}", "sha512", rounds=99), spec=path)) == (
        0,
        99,
        0,
        0,
    )


def test_a_lower_rtp_than_the_stated_one_is_a_finding(tmp_path):
    rows = house("{}-{}-0", rtp=0.97)
    stated, unstated = (report_of(tmp_path, rows, spec=each) for each in ("limbo/betkyo", None))
    assert (stated["exit_status"], unstated["exit_status"]) == (1, 2)
    for report in (stated, unstated):
        assert report["fits"][0]["changes"] == {"rtp": "97%"}
        assert "The RTP is 97%, where limbo/betkyo states 99%" in report["fits"][0]["finding"]


def test_another_rtp_and_rounding_are_found_from_payouts(tmp_path):
    rules = "extends: mines/stake\nrtp: 96%\npayout: {round: {mode: floor, places: 2}}"
    report = report_of(tmp_path, mines_wins(write_spec(tmp_path, rules)), spec="mines/stake")
    assert (report["exit_status"], report["fits"][0]["changes"]["rtp"]) == (1, "96%")
    assert report["fits"][0]["finding"].startswith("FINDING: The RTP is 96%")


def test_one_wrong_bet_is_never_fitted(tmp_path):
    rows = limbo_rounds()
    rows = [*rows[:5], rows[5] | {"stake": "1.01", "payout": "1"}]
    report = report_of(tmp_path, rows, spec=None)
    assert (tally(report), report["fits"]) == ((1, 5, 1, 0), [])


def test_under_another_formula_of_the_same_house_the_one_that_fits_is_named(tmp_path):
    rows = limbo_rounds("limbo/stake-2026", [1, 383, 1631], "a", "a")
    result = audit(tmp_path, rows, spec="limbo/stake")
    assert "limbo/stake-2026 reproduces all that was tried, 3 rounds." in result.stdout
    assert result.exit_code == 1


def test_a_house_that_draws_as_a_known_one_but_pays_by_its_own_table_is_not_accused(tmp_path):
    rows = []
    for nonce in range(30):
        round = {"server_seed": "s", "client_seed": "c", "nonce": nonce, "rows": 16}
        slot = evaluate("plinko/stake", "plinko.round", round)
        paid = str(abs(slot - 8) * 0.75)
        rows.append(round | {"outcome": slot, "risk": "low", "stake": "1", "payout": paid})
    report = report_of(tmp_path, rows, spec=None)
    assert tally(report) == (2, 0, 0, 30)
    assert "plinko/stake gives its outcomes" in report["identification"][0]
