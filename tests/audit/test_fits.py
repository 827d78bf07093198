"""Rounds that no built-in spec gives: an unknown house is not accused, nor a cheat excused."""

import hashlib
import hmac
import math
import random
from fractions import Fraction
from itertools import product

import pytest

from oracle._audit.judging import is_accused
from oracle._rules.fields import read_fields
from oracle._rules.games import play_of
from oracle._rules.source.seeds import Round
from oracle._specs.variant import variant, variant_yaml
from oracle.api import evaluate, load_spec
from support import write_spec
from support.rounds import SAMPLES, audit, limbo_rounds, report_of, report_on, tally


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
        assert "fit an RTP of 97%, where limbo/betkyo states 99%" in report["fits"][0]["finding"]


def test_another_rtp_and_rounding_are_found_from_payouts(tmp_path):
    rules = "extends: mines/stake\nrtp: 96%\npayout: {round: {mode: floor, places: 2}}"
    report = report_of(tmp_path, mines_wins(write_spec(tmp_path, rules)), spec="mines/stake")
    assert (report["exit_status"], report["fits"][0]["changes"]["rtp"]) == (1, "96%")
    assert report["fits"][0]["finding"].startswith("FINDING: These rounds fit an RTP of 96%")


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


BETS = {
    "dice": lambda at: {"side": "under", "target": f"{61 + at}.37"},
    "tower": lambda at: {"difficulty": "easy", "picks": [0, 1, 2][: 1 + at % 3]},
    "roulette": lambda at: {"numbers": list(range(1, 20 + at % 12))},
    "limbo": lambda at: {"target": f"1.{11 + at}"},
    "mines": lambda at: {"mines": 3, "picks": list(range(1 + at % 3))},
    "plinko": lambda at: {"rows": 8, "risk": "low"},
}
FLOORED = {"payout": {"round": {"mode": "floor", "places": "2"}}}
HASHED = {"seeds": {"message": "{client_seed}|{nonce}|{cursor}", "hash": "sha512"}}


def played(game, changes, count=24):
    """Rows of a house that follows the game's Stake spec but for these changes."""
    spec, rows = variant(load_spec(f"{game}/stake"), changes), []
    play = play_of(spec)
    for nonce in range(count):
        bet, stake = BETS[game](nonce % 24), f"{7 + nonce}.77713"
        values = read_fields(spec, (*play.round_fields, *play.bet_fields), bet, "a bet")
        outcome = play.outcome_of(Round("seed", "luck", nonce), values)
        seeds = {"server_seed": "seed", "client_seed": "luck", "nonce": nonce}
        paid = play.payout(outcome, values, Fraction(stake)).text
        rows.append(
            seeds | bet | {play.outcome.name: play.show(outcome), "stake": stake, "payout": paid}
        )
    return rows


def fit_of(folder, game, changes):
    """The one fit, whose file must then pass."""
    rows, path = played(game, changes), folder / "house.yaml"
    report = report_of(folder, rows, "--write-spec", path, spec=f"{game}/stake")
    (fit,) = report["fits"]
    assert report["exit_status"] == 1
    assert tally(report_of(folder, rows, spec=path)) == (0, len(rows), 0, 0)
    return fit


PRICED = ["dice", "tower", "roulette", "limbo", "mines"]


@pytest.mark.parametrize("game", PRICED)
def test_a_lowered_rtp_is_a_finding_in_every_family(tmp_path, game):
    fit = fit_of(tmp_path, game, {"rtp": "97%"})
    assert fit["changes"] == {"rtp": "97%"}
    assert fit["finding"].startswith(f"FINDING: These rounds fit an RTP of 97%, where {game}/")


def test_an_rtp_that_only_comes_near_the_houses_is_not_stated_as_a_fact(tmp_path):
    rows = [row for row in played("tower", {"rtp": "96.99%"}) if Fraction(row["payout"])][:4]
    rows = [row | {"stake": "1", "payout": f"{paid_for_one(row):.2f}"} for row in rows]
    (fit,) = report_of(tmp_path, rows, spec="tower/stake")["fits"]
    assert fit["finding"].startswith("FINDING: These rounds fit an RTP of 97%")
    assert "Other rules may fit them too." in fit["finding"]


def paid_for_one(row):
    return float(row["payout"]) / float(row["stake"])


@pytest.mark.parametrize("game", PRICED)
def test_another_rounding_is_a_finding_in_every_family(tmp_path, game):
    fit = fit_of(tmp_path, game, FLOORED)
    assert fit["changes"] == {"payout.round.mode": "floor", "payout.round.places": "2"}
    assert fit["finding"].startswith("FINDING: These rounds fit another rounding")


@pytest.mark.parametrize("game", PRICED)
def test_another_seed_scheme_is_named_in_every_family_and_is_no_finding(tmp_path, game):
    fit = fit_of(tmp_path, game, HASHED)
    assert fit["changes"] == {f"seeds.{key}": value for key, value in HASHED["seeds"].items()}
    assert fit["finding"] is None


@pytest.mark.parametrize("game", ["dice", "limbo"])
def test_a_scheme_an_rtp_and_a_rounding_are_found_together(tmp_path, game):
    changes = fit_of(tmp_path, game, HASHED | FLOORED | {"rtp": "96.5%"})["changes"]
    assert (changes["rtp"], changes["seeds.hash"]) == ("96.5%", "sha512")
    assert changes["payout.round.mode"] == "floor"


@pytest.mark.parametrize("changes", [{"rtp": "96%"}, {"seeds": {"hash": "sha512"}}])
def test_other_rules_are_found_in_shared_rounds(tmp_path, changes):
    spec, link, rows = variant(load_spec("crash/stake"), changes), "ab" * 32, []
    for _ in range(20):
        link = hashlib.sha256(link.encode()).hexdigest()
        rows.append(
            {"game_hash": link, "outcome": evaluate(spec, "crash.round", {"game_hash": link})}
        )
    (fit,) = report_of(tmp_path, rows, spec="crash/stake")["fits"]
    assert fit["yaml"] == variant_yaml(load_spec("crash/stake"), changes)


def test_a_paytable_cell_is_read_off_the_payouts(tmp_path):
    row = load_spec("plinko/stake").document["pay"]["table"]["8"]["low"].plain()
    row[4] = "0.4"
    fit = fit_of(tmp_path, "plinko", {"pay": {"table": {"8": {"low": row}}}})
    assert fit["changes"] == {"pay.table.8.low.5": "0.4"}
    assert fit["finding"].startswith("FINDING: These rounds fit another paytable than plinko/stake")


def test_a_cap_that_only_one_bet_needs_is_no_fit(tmp_path):
    rows = played("dice", FLOORED)
    paid = sorted(Fraction(row["payout"]) for row in rows)
    cap = math.ceil(paid[-2])
    assert cap < paid[-1]
    rows = played("dice", {"payout": FLOORED["payout"] | {"max": str(cap)}})
    assert report_of(tmp_path, rows, spec="dice/stake")["fits"] == []


@pytest.mark.parametrize(
    "changes", [HASHED, FLOORED, {"rtp": "97%"}], ids=["seeds", "rounding", "rtp"]
)
def test_an_honest_house_with_rules_of_its_own_is_not_accused(tmp_path, changes):
    report = report_of(tmp_path, played("dice", changes), spec=None)
    assert (report["verdict"], report["wrong_bets"]) == ("no-known-scheme", [])
    assert len(report["fits"]) == 1


def test_a_house_is_accused_only_under_a_stated_spec_or_its_own_that_nothing_else_fits():
    for has_fit, is_own in product((False, True), repeat=2):
        assert is_accused(is_stated=True, is_own=is_own, has_fit=has_fit)
        assert not is_accused(is_stated=False, is_own=False, has_fit=has_fit)
    assert is_accused(is_stated=False, is_own=True, has_fit=False)
    assert not is_accused(is_stated=False, is_own=True, has_fit=True)


@pytest.mark.parametrize("targets", [["49.5"], ["25", "60", "70"]])
def test_dice_that_pays_97_percent_is_a_finding_of_that_rtp(tmp_path, targets):
    rows = []
    for nonce in range(18):
        round = {"server_seed": "ab", "client_seed": "c", "nonce": nonce}
        roll, target = evaluate("dice/stake", "dice.round", round), targets[nonce % len(targets)]
        paid = f"{97 / float(target):.8f}" if float(roll) < float(target) else "0"
        bet = {"side": "under", "target": target, "stake": "1", "payout": paid}
        rows.append(round | {"outcome": roll} | bet)
    (fit,) = report_of(tmp_path, rows, spec="dice/stake")["fits"]
    assert fit["changes"] == {"rtp": "97%"}
    assert fit["finding"].startswith("FINDING: These rounds fit an RTP of 97%")


def test_another_share_of_instant_crashes_is_named_and_accuses_nobody(tmp_path):
    report = report_on(tmp_path, SAMPLES / "histories" / "crash-honest-1-in-20.csv")
    assert (report["verdict"], report["bets"]["wrong"]) == ("no-known-scheme", 0)
    assert [fit["changes"] for fit in report["fits"]] == [{"outcome.instant": "20"}]


def test_a_rule_that_changed_along_a_chain_is_named_with_its_stretch(tmp_path):
    link, rows = "ab" * 32, []
    for spec in ["crash/roobet-25"] * 150 + ["crash/roobet-33"] * 300:
        link = hashlib.sha256(link.encode()).hexdigest()
        outcome = evaluate(spec, "crash.round", {"game_hash": link})
        rows.append({"game_hash": link, "outcome": outcome})
    report = report_of(tmp_path, rows, spec=None)
    assert (report["verdict"], report["bets"]["wrong"]) == ("no-known-scheme", 0)
    (fit,) = report["fits"]
    assert (fit["spec"], fit["changes"]) == ("crash/roobet-33", {"outcome.instant": "25"})
    assert "may have changed along the chain" in report["identification"][0]
