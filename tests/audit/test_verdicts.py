"""No forged bet passes, no honest one is accused, and the verdict claims only what was checked."""

import json
import struct

import pytest

from oracle.api import evaluate
from support.rounds import SAMPLES, as_csv, as_lines, audit, limbo_rounds, report_of, tally, without

ROWS = limbo_rounds()
WIN = next(row for row in ROWS if row["payout"] != "0")
LOSS = next(row for row in ROWS if row["payout"] == "0")
FORGED = limbo_rounds(nonces=[6])[0] | {"outcome": "77.70"}
BOARD = {"server_seed": "ab", "client_seed": "c", "nonce": 1, "mines": 3}
MINES = evaluate("mines/stake", "mines.layout", BOARD)
SAFE = sorted(set(range(25)) - set(MINES))


@pytest.mark.parametrize(
    "content",
    [
        json.dumps([{"server_seed": "c0ffee", "bets": without([*ROWS, FORGED], "server_seed")}]),
        json.dumps({"bets": ROWS, "pages": [{"bets": [FORGED]}]}),
        json.dumps({"bets": ROWS, "last": FORGED}),
        json.dumps([ROWS, [FORGED]]),
        as_lines([*ROWS[:5], ROWS[5] | {"more": [FORGED]}]),
        as_csv(without([FORGED], "server_seed_hash", "target", "stake", "payout")) + as_csv(ROWS),
        as_csv([*ROWS, FORGED]).replace("outcome", "result"),
        as_csv([*ROWS, FORGED]).replace("nonce", "round"),
    ],
    ids=lambda _: "",
)
def test_a_forged_bet_is_found_wherever_it_stands(tmp_path, content):
    assert tally(report_of(tmp_path, content)) == (1, 6, 1, 0)


@pytest.mark.parametrize(
    "content",
    [
        "c0ffee,luck,6,77.70\n" + as_csv(ROWS),
        json.dumps({"bets": [*ROWS, {"n": 6, "rolled": "77.70"}]}),
    ],
    ids=["above the header", "of another shape"],
)
def test_a_bet_that_cannot_be_read_is_no_pass(tmp_path, content):
    assert tally(report_of(tmp_path, content)) == (2, 6, 0, 1)


def test_without_a_seed_the_verdict_says_that_no_outcome_was_checked(tmp_path):
    report = report_of(tmp_path, without([*ROWS, FORGED | {"payout": "3.375"}], "server_seed"))
    assert tally(report) == (0, 0, 0, 7)
    assert report["summary"].endswith(
        "7 of 7 bets not checked; no outcome was checked against its seeds"
    )


@pytest.mark.parametrize(
    "content",
    [
        as_csv([*ROWS, WIN | {"payout": "-"}]),
        as_csv([*ROWS, WIN]).rpartition(",")[0],
        as_csv([*ROWS, WIN | {"server_seed_hash": ""}]),
        [*ROWS, *without([WIN], "payout")],
        [*ROWS, WIN | {"target": None}],
    ],
    ids=lambda _: "",
)
def test_a_blank_fails_where_everything_is_required(tmp_path, content):
    assert "not checked" in report_of(tmp_path, content)["summary"]
    assert report_of(tmp_path, content, "--require")["exit_status"] == 1


def test_an_outcome_under_an_unknown_name_is_in_the_verdict_with_a_mapping_for_it(tmp_path):
    report = report_of(tmp_path, as_csv(ROWS).replace("outcome", "Rolled"))
    assert report["summary"].endswith(
        "no outcome was checked, but the amounts follow from the seeds"
    )
    assert "--map outcome=Rolled" in report["unread"][-1]


def test_a_result_that_is_0_on_a_loss_is_not_taken_for_the_outcome(tmp_path):
    rows = [row | {"result": "1.5" if row is WIN else "0"} for row in (WIN, LOSS, LOSS)]
    assert tally(report_of(tmp_path, without(rows, "outcome"))) == (0, 3, 0, 0)


def test_a_lost_bet_may_leave_its_payout_blank_and_still_counts(tmp_path):
    report = report_of(tmp_path, as_csv([WIN, LOSS | {"payout": "-"}]), "--require")
    assert (tally(report), report["totals"][0]["staked"]) == ((0, 2, 0, 0), "4.5")


def test_a_row_that_sets_its_own_rtp_is_in_the_verdict(tmp_path):
    row = BOARD | {"picks": SAFE[:1], "stake": "10", "payout": "5.625", "rtp": "0.495"}
    report = report_of(tmp_path, [row], spec="mines/stake")
    assert "rtp is not the spec's in 1 row" in report["summary"]
    assert report["notes"] == ["row 1: rtp is 0.495 here, and 0.99 in the spec"]


def test_a_lost_bet_that_paid_nothing_may_show_the_multiplier_that_it_had_reached(tmp_path):
    lost = BOARD | {"picks": [SAFE[0], MINES[0]], "stake": "1", "multiplier": "1.125"}
    rows = [lost | {"payout": "0"}, lost | {"payout": "0", "multiplier": "5"}, lost]
    report = report_of(tmp_path, rows, spec="mines/stake")
    assert [bet["number"] for bet in report["wrong_bets"]] == [2, 3]


def test_single_numbers_under_picks_are_counts_or_called_ambiguous(tmp_path):
    counts = report_of(tmp_path, (SAMPLES / "picks-as-count.csv").read_text(), spec="mines/stake")
    assert tally(counts) == (0, 3, 0, 0)
    assert "how many were made" in counts["readings"][0]

    def said(*options):
        table = "mines,picks,stake,payout\n3,5,10,11.25\n"
        result = audit(tmp_path, table, *options, spec="mines/stake")
        return result.exit_code, result.stdout

    assert (said()[0], "picks is ambiguous" in said()[1]) == (2, True)
    assert "line 2: payout: recorded 11.25, right 19.97" in said("--map", "pick_count=picks")[1]
    assert said("--map", "picks=picks")[0] == 0


def paid(*pairs):
    """Wins at ×1.50, from their stakes and recorded payouts."""
    return [WIN | {"stake": stake, "payout": payout} for stake, payout in pairs]


@pytest.mark.parametrize(
    ("rows", "wrong", "stated"),
    [
        (paid(("2.55", "3.83"), ("1.6", "2.4")), 0, "to 2 places, rounded"),
        (paid(("0.01000311", "0.01500466"), ("2", "3")), 0, "to 8 places"),
        (paid(("1.6", "2")), 1, "to 2 places"),
        (paid(("2.55", "3.83"), ("1.6", "2.39")), 1, "to 2 places, rounded"),
        (paid(("2.55", "3.825"), ("2.55", "3.83")), 1, "to 3 places"),
        (paid(("0.00001", "0"), ("0.00002", "0")), 2, "to 5 places"),
        (paid(("1.6", "2.4000000000000004")), 0, "to 12 significant digits, as a double"),
    ],
)
def test_a_payout_is_held_to_the_precision_of_its_column(tmp_path, rows, wrong, stated):
    report = report_of(tmp_path, rows)
    assert report["bets"]["wrong"] == wrong
    assert f"payout is compared {stated}." in report["readings"]


def test_each_currency_has_its_own_precision(tmp_path):
    rows = paid(("$2.55", "$3.83"), ("0.01000311 BTC", "0.01500467 BTC"))
    report = report_of(tmp_path, rows)
    assert (tally(report), [t["currency"] for t in report["totals"]]) == (
        (0, 2, 0, 0),
        ["$", "btc"],
    )


def test_a_column_is_cut_or_rounded_but_not_whichever_suits_each_cell(tmp_path):
    def wrong_lines(*payouts):  # each is owed 1.2857...
        rows = [BOARD | {"picks": SAFE[:2], "stake": "1", "payout": each} for each in payouts]
        return [b["number"] for b in report_of(tmp_path, rows, spec="mines/stake")["wrong_bets"]]

    assert wrong_lines("1.28", "1.28") == wrong_lines("1.29", "1.29") == []
    assert wrong_lines("1.28", "1.29", "1.29") == [1]


@pytest.mark.parametrize("short", ["0.01500465", "0.0150046"])
def test_where_the_spec_rounds_a_payout_its_last_digit_counts(tmp_path, short):
    bets = limbo_rounds("limbo/housebets")
    win = next(row for row in bets if row["payout"] != "0") | {"stake": "0.01000311"}
    assert (
        tally(report_of(tmp_path, [win | {"payout": "0.01500466"}], spec="limbo/housebets"))[0] == 0
    )
    report = report_of(tmp_path, [win | {"payout": short}], spec="limbo/housebets")
    assert report["wrong_bets"][0]["values"][0]["right"] == "0.01500466"


def test_a_column_of_32_bit_floats_is_right_to_the_last_bit(tmp_path):
    def wrong(*multipliers):
        pairs = zip((2, 20), multipliers, strict=True)
        rows = [BOARD | {"picks": SAFE[:count], "multiplier": each} for count, each in pairs]
        return report_of(tmp_path, rows, spec="mines/stake")["bets"]["wrong"]

    widened = [repr(struct.unpack("f", struct.pack("f", each))[0]) for each in (9 / 7, 227.7)]
    assert wrong("1.2857143", "227.7") == wrong(*widened) == 0
    assert wrong("1.2857141", "227.7") == 1


def test_an_uncut_outcome_is_right_only_in_a_column_of_them(tmp_path):
    uncut = [row | {"outcome": row["outcome"] + "9123"} for row in ROWS]
    assert tally(report_of(tmp_path, uncut)) == (0, 6, 0, 0)
    assert tally(report_of(tmp_path, [*ROWS[:5], uncut[5]])) == (1, 5, 1, 0)
    assert tally(report_of(tmp_path, [*uncut, FORGED])) == (1, 6, 1, 0)


@pytest.mark.parametrize("labels", [False, True])
def test_another_games_rows_are_left_out_by_name_or_checked(tmp_path, labels):
    limbo = [row | {"game": "Limbo"} if labels else row for row in limbo_rounds("limbo/stake")]
    mines = BOARD | {"mine_positions": MINES} | ({"game": "Mines"} if labels else {})
    report = report_of(tmp_path, [*limbo, mines], spec="limbo/stake")
    assert tally(report) == (0, 6, 0, 1)
    assert "a bet on mines" in report["bets_not_checked"][0]["reason"]
    both = report_of(tmp_path, [*limbo, mines], "--spec", "mines/stake", spec="limbo/stake")
    assert tally(both) == tally(report_of(tmp_path, [*limbo, mines], spec=None)) == (0, 7, 0, 0)


def test_a_row_of_totals_is_named_and_is_no_bet(tmp_path):
    report = report_of(tmp_path, as_csv(ROWS) + "Total,,,,,,13.5,10.125\n")
    assert (tally(report), report["notes"]) == (
        (0, 6, 0, 0),
        ["line 8: left out, as it adds up other rows"],
    )


@pytest.mark.parametrize(
    ("nonces", "said"), [([1, 2, 2], "1 repeated nonce"), ([1, 4], "2 missing nonces")]
)
def test_a_repeated_or_skipped_nonce_fails_on_request(tmp_path, nonces, said):
    rows = limbo_rounds(nonces=nonces)
    assert report_of(tmp_path, rows)["exit_status"] == 0
    assert report_of(tmp_path, rows, "--strict-nonces")["summary"].startswith(f"FAILED: {said} in")
    assert report_of(tmp_path, ROWS, "--strict-nonces")["exit_status"] == 0
