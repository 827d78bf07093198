"""An accusation never rests on a guess: of the spec, of the user's seed or hash, or of a word."""

import json
import re
from contextlib import suppress
from hashlib import sha256

import pytest

from oracle._core.errors import OracleError
from oracle.api import audit, evaluate, load_spec
from support import write_spec
from support.rounds import SAMPLES, report_of, report_on, tally

HISTORIES = SAMPLES / "histories"
SEEDS = {"server_seed": "s", "client_seed": "c"}
LAST = "ab" * 32


def played(spec, count, **choices):
    """The first rounds that allow these choices."""
    rows, nonce = [], 0
    while len(rows) < count:
        nonce += 1
        with suppress(OracleError):
            row = SEEDS | {"nonce": nonce} | choices
            rows.append(row | {"outcome": evaluate(spec, f"{spec.split('/')[0]}.round", row)})
    return rows


def audited(folder, rows, spec, **options):
    (folder / "bets.json").write_text(json.dumps(rows))
    return audit(folder / "bets.json", spec=spec, **options).data


def reasons(report):
    return " ".join(each["reason"] for each in report["bets_not_checked"])


def test_a_split_that_was_dealt_in_another_order_is_not_checked(tmp_path):
    rows = played("blackjack/stake", 6, actions=["split", "stand", "stand"])
    assert tally(audited(tmp_path, rows, "blackjack/stake")) == (0, 6, 0, 0)
    _, first, second = rows[0]["outcome"]
    first[1], second[1] = second[1], first[1]
    rows[1]["nonce"] = 0  # these cards allow no split
    report = audited(tmp_path, rows, "blackjack/stake")
    assert (report["word"], tally(report)) == ("PARTIAL", (0, 4, 0, 2))
    assert "after-a-split" in reasons(report)
    rows[0] |= {"stake": 1, "payout": 0.5}
    assert tally(audited(tmp_path, rows, "blackjack/stake"))[::2] == (1, 1)


@pytest.mark.parametrize(("bought", "wrong"), [(True, 0), (False, 1)])
def test_only_the_stops_of_a_bought_bonus_may_differ(tmp_path, bought, wrong):
    rows = played("slot/stake", 2, bought=bought)
    rows[0]["nonce"] = 99
    assert tally(audited(tmp_path, rows, "slot/stake")) == (wrong, 1, wrong, 1 - wrong)


@pytest.mark.parametrize(("count", "wrong"), [(4, 0), (5, 1)])
def test_a_guess_behind_every_round_accuses_once_the_file_bears_it_out(tmp_path, count, wrong):
    rows = played("hilo/stake", count, start="8H", actions=["higher_or_same"])
    rows[0]["outcome"] = ["2D" if rows[0]["outcome"] != ["2D"] else "3D"]
    assert tally(audited(tmp_path, rows, "hilo/stake")) == (wrong, count - 1, wrong, 1 - wrong)


@pytest.mark.parametrize(("target", "wrong"), [("2", 0), ("1.99", 1)])
def test_a_tie_that_loses_is_not_checked_where_the_spec_guesses_it(tmp_path, target, wrong):
    rows = [{"outcome": "2", "target": t, "stake": 1, "payout": 0} for t in (target, "3")]
    assert audited(tmp_path, rows, "crash/stake")["bets"]["wrong"] == wrong


def test_a_guess_must_name_its_rounds(tmp_path):
    text = "extends: limbo/stake\nassumptions: {x: {text: y, unsure_of: outcome}}"
    with pytest.raises(OracleError, match="needs 'applies_to'"):
        load_spec(write_spec(tmp_path, text))


def test_a_given_seed_that_fits_nothing_accuses_nobody(tmp_path):
    rows = [row | {"server_seed": None} for row in played("limbo/stake", 4)]
    assert tally(audited(tmp_path, rows, "limbo/stake", server_seeds="t")) == (2, 0, 0, 4)
    rows[0]["outcome"] = "77.77"
    assert tally(audited(tmp_path, rows, "limbo/stake", server_seeds="s")) == (1, 3, 1, 0)


@pytest.mark.parametrize("cell", ["N/A", "-", "None"])
def test_a_placeholder_for_a_seed_is_no_reveal(tmp_path, cell):
    rows = played("limbo/stake", 2)
    rows[0]["server_seed"] = cell
    assert tally(audited(tmp_path, rows, "limbo/stake")) == (2, 1, 0, 1)
    commitment = evaluate("limbo/stake", "seed.commit", {"server_seed": "s"})
    rows = [row | {"server_seed_hash": commitment} for row in rows]
    assert tally(audited(tmp_path, rows, "limbo/stake")) == (0, 1, 0, 1)
    capture = json.loads((HISTORIES / "housebets-keno-honest.json").read_bytes())
    for entry in capture["seeds"]:
        entry["revealedServerSeed"] = cell
    assert audited(tmp_path, capture, ())["word"] == "UNPROVED"


@pytest.mark.parametrize(("ending", "wrong"), [("won", 0), ("", 0), ("autocashout", 1)])
def test_only_a_known_ending_rules_out_a_cash_out_by_hand(tmp_path, ending, wrong):
    row = {"outcome": "3", "target": "2", "stake": "2", "multiplier": "1.5", "payout": "3"}
    report = report_of(tmp_path, [row | {"ending": ending}], spec="crash/stake")
    assert report["bets"]["wrong"] == wrong


def bets_on_a_chain(target):
    rows, game_hash = [], LAST
    for number in range(60, 0, -1):
        point = evaluate("crash/bcgame", "crash.round", {"game_hash": game_hash})
        paid = target if float(point) >= target else 0
        rows.append({"game_number": number, "target": target, "stake": 1, "payout": paid})
        game_hash = sha256(game_hash.encode()).hexdigest()
    return rows


@pytest.mark.parametrize(("target", "status"), [(2, 1), (5000, 2)])
def test_a_hash_accuses_only_if_the_other_bets_show_it_to_be_theirs(tmp_path, target, status):
    rows = bets_on_a_chain(target)
    report = audited(tmp_path, rows, "crash/bcgame", game_hash=f"60:{LAST}")
    assert (tally(report), report["balances"][0]["staked"]) == ((0, 60, 0, 0), "60")
    next(row for row in rows if not row["payout"])["payout"] = target
    report = audited(tmp_path, rows, "crash/bcgame", game_hash=f"60:{LAST}")
    assert (report["exit_status"], report["balances"][0]["staked"]) == (status, "60")


def test_no_fit_is_claimed_from_no_rounds(tmp_path):
    report = report_on(tmp_path, HISTORIES / "stake-short-paid.json")
    assert (report["fits"], report["balances"][0]["staked"]) == ([], "3")


def test_a_later_game_does_not_take_over_rounds_that_it_cannot_give(tmp_path):
    report = report_on(tmp_path, HISTORIES / "keno-one-bet.json")
    assert [each["game"] for each in report["games"]] == ["keno"]


def test_a_stake_tier_that_the_spec_lacks_is_not_checked(tmp_path):
    capture = json.loads((HISTORIES / "duel-plinko-honest.json").read_bytes())
    lowered = {"effective_edge": 1, "payout_multiplier": "0.2", "win_amount": "0.002"}
    capture["bets"][0]["response"] |= lowered
    report = audited(tmp_path, capture, ())
    assert (report["word"], tally(report)) == ("PARTIAL", (0, 2, 0, 1))


def test_a_hand_that_cannot_be_priced_is_still_held_to_its_own_multiplier(tmp_path):
    report = report_on(tmp_path, HISTORIES / "stake-short-paid.json", "--server-seed", "5e" * 32)
    assert [each["field"] for each in report["wrong_bets"][1]["values"]] == ["outcome", "payout"]


def climb(**cells):
    row = played("tower/stake", 1, difficulty="medium")[0]
    return row | {"picks": [safe[0] for safe in row["outcome"][:8]], "stake": "100"} | cells


@pytest.mark.parametrize(
    ("cells", "counts"),
    [
        ({"payout": "2512"}, (1, 0, 0)),
        ({"payout": "2511"}, (0, 0, 1)),
        ({"payout": "2511", "multiplier": "25.11"}, (0, 0, 1)),
        ({"payout": "2510"}, (0, 1, 0)),
        (
            {"payout": "2512", "step_multipliers": "1.47 2.21 3.31 4.96 7.44 11.16 16.74 25.11"},
            (0, 0, 1),
        ),
        (
            {"payout": "2512", "step_multipliers": "1.47 2.21 3.31 4.96 7.44 11.15 16.74 25.11"},
            (0, 1, 0),
        ),
    ],
)
def test_the_eighth_row_of_a_medium_tower_may_pay_either_price(tmp_path, cells, counts):
    assert tally(audited(tmp_path, [climb(**cells)], "tower/stake"))[1:] == counts


@pytest.mark.parametrize(("at", "wrong"), [(52, 0), (51, 1)])
def test_only_hilos_cards_past_the_52nd_are_open(tmp_path, at, wrong):
    rows = played("hilo/stake", 5, start="8H", actions=["higher_or_same"])
    rows += played("hilo/stake", 1, start="8H", actions=["skip"] * 53 + ["higher_or_same"])
    cards = rows[-1]["outcome"]
    cards[at] = "2D" if cards[at] != "2D" else "3D"
    assert tally(audited(tmp_path, rows, "hilo/stake")) == (wrong, 5, wrong, 1 - wrong)


CHICKEN = {"outcome": 5, "hazards": 3, "steps": 1}  # it pays 1.15294…
DICE = {"outcome": "60.00", "side": "over", "target": "50"}  # it pays 1.9981998
CRASH = {"outcome": "3", "target": "2"}
EXPERT = {"outcome": 0, "rows": 8, "risk": "expert"}


@pytest.mark.parametrize(
    ("spec", "row", "wrong"),
    [
        ("chicken/stake", CHICKEN | {"payout": "115.00"}, 0),
        ("chicken/stake", CHICKEN | {"payout": "115.00", "multiplier": "1.15"}, 0),
        ("chicken/stake", CHICKEN | {"payout": "114.00"}, 1),
        ("dice/duel", DICE | {"payout": "198.50"}, 0),
        ("dice/duel", DICE | {"payout": "198.50", "edge_percent": "0.1"}, 1),
        ("dice/duel", DICE | {"payout": "198.50", "multiplier": "1.9981998"}, 1),
        ("dice/duel", DICE | {"payout": "190.00"}, 1),
        ("dice/duel", DICE | {"payout": "200.50"}, 1),
        ("plinko/stake", EXPERT | {"payout": "4000"}, 0),
        ("plinko/stake", EXPERT | {"payout": "0"}, 1),
        ("diamonds/stake", {"outcome": ["red"] * 5, "payout": "4000"}, 0),
        ("diamonds/stake", {"outcome": ["red"] * 4 + ["blue"], "payout": "400"}, 1),
        ("crash/stake", CRASH | {"payout": "150"}, 0),
        ("crash/stake", CRASH | {"payout": "150", "target": "5"}, 0),
        ("crash/stake", CRASH | {"payout": "350", "target": "5"}, 1),
        ("crash/stake", CRASH | {"payout": "150", "ending": "autocashout"}, 1),
        ("crash/stake", CRASH | {"payout": "90"}, 1),
    ],
)
def test_a_payout_is_excused_only_as_far_as_its_point_is_open(tmp_path, spec, row, wrong):
    report = audited(tmp_path, [row | {"stake": "100"}], spec)
    assert (tally(report)[1:], report["unreadable_count"]) == ((0, wrong, 1 - wrong), 0)
    assert wrong or re.search("a guess|by hand", json.dumps(report))
