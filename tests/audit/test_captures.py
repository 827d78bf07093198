"""Cards and slots in Stake's archive, the later captures, and the format keys that they use."""

import json

import pytest

from oracle.api import audit, evaluate
from support import invoke, published_rows
from support.histories import DECK, blackjack_state, hilo_state, poker_state, slot_state
from support.rounds import SAMPLES, report_on, tally

HISTORIES = SAMPLES / "histories"
HITS = ["hit", "hit", "hit", "stand"]


def _blackjack(row):
    before = [each for each in row["actions"] if "insurance" in each or each == "split"]
    # Split aces can show a stand that was none.
    played = [each or ["stand"] * ("split aces" in row["shows"]) for each in row["hand_actions"]]
    state = blackjack_state(row["dealer"], row["hole"], row["hands"], before, played)
    return state, row["recorded_multiplier"]


STATES = {
    "blackjack": _blackjack,
    "hilo": lambda row: (
        hilo_state(row["start"], row["actions"], row["cards"], row["multipliers"]),
        row["multipliers"][-1],
    ),
    "poker": lambda row: (
        poker_state(row["dealt"], row["replacements"], row["final"]),
        row["multiplier"],
    ),
    "slot": lambda row: (
        slot_state(row["game"], row["lines"], [each["stops"] for each in row["spins"]]),
        row["recorded_multiplier"],
    ),
}


def entry(nonce, state, multiplier, stake, payout):
    bet = {"id": nonce, "type": "casino", "currency": "ltc", "nonce": nonce, "clientSeed": "c"}
    bet["serverSeedHash"] = evaluate("hilo/stake", "seed.commit", {"server_seed": "s"})
    return bet | state | {"amount": stake, "payout": payout, "payoutMultiplier": multiplier}


def audited(folder, entries, **options):
    (folder / "day.json").write_text(json.dumps(entries))
    return audit(folder / "day.json", **options).data


@pytest.mark.parametrize("game", STATES)
def test_real_bets_settle_without_their_seeds_and_a_short_payout_does_not(tmp_path, game):
    rows = published_rows(f"cards/{game}-stake")
    bets = [entry(n, *STATES[game](r), r["stake"], r["payout"]) for n, r in enumerate(rows, 1)]
    report = audited(tmp_path, bets)
    assert (report["exit_status"], report["unreadable_count"]) == (0, 0)
    assert {each["field"]: each["right"] for each in report["values"]}["payout"] == len(rows)
    won = next(each for each in bets if float(each["payout"]))
    won |= {key: float(won[key]) * 0.99 for key in ("payout", "payoutMultiplier")}
    assert [each["number"] for each in audited(tmp_path, bets)["wrong_bets"]] == [won["nonce"]]


def test_a_split_with_insurance_is_paid_on_all_that_was_staked(tmp_path):
    hands, before = [["AS", "QS"], ["AH", "KH"]], ["insurance", "split"]
    state = blackjack_state(["AS", "6C"], "6C", hands, before, [["stand"], []])
    assert tally(audited(tmp_path, [entry(1, state, 1.6, 2.5, 4)])) == (0, 0, 0, 1)
    assert tally(audited(tmp_path, [entry(1, state, 4, 2.5, 10)])) == (1, 0, 1, 0)


def test_a_hand_that_its_seeds_cannot_give_is_wrong_and_not_unreadable(tmp_path):
    state = blackjack_state(["6D", "AH"], "AH", [["2H", "2C", "2D", "2S", "QH"]], [], [HITS])
    report = audited(tmp_path, [entry(1, state, 2, 2, 4)], server_seeds="s")
    assert (tally(report), report["unreadable_count"]) == ((1, 0, 1, 0), 0)


@pytest.mark.parametrize("card", [len(DECK), -1, "joker"])
def test_a_card_that_is_not_in_the_deck_is_unreadable(tmp_path, card):
    state = hilo_state("8H", ["higher_or_same"], ["4D"], [0])
    state["stateHilo"]["startCard"] = card
    report = audited(tmp_path, [entry(1, state, 0, 1, 0)], server_seeds="s")
    assert (tally(report), report["unreadable_count"]) == ((2, 0, 0, 1), 1)


@pytest.mark.parametrize(
    ("name", "spec", "counts"),
    [
        ("duel-dice-honest", "dice/duel", (0, 2, 0, 0)),
        ("duel-plinko-honest", "plinko/duel", (0, 3, 0, 0)),
        ("housebets-keno-honest", "keno/housebets", (0, 3, 0, 0)),
        ("duel-crash-forged", "crash/duel", (1, 0, 3, 0)),
    ],
)
def test_each_capture_has_its_outcomes_checked_with_no_option(tmp_path, name, spec, counts):
    report = report_on(tmp_path, HISTORIES / f"{name}.json")
    assert (tally(report), [each["spec"] for each in report["games"]]) == (counts, [spec])


@pytest.mark.parametrize(
    ("field", "said"),
    [
        ("{path: roll, scale: 0}", "scale must be above 0"),
        ("{path: roll, wrap: maybe}", "true or false"),
        ("{join: [a, {paht: b}]}", "unknown key"),
        ("{join: [[a]]}", "needs a path"),
    ],
)
def test_a_bad_field_of_a_format_is_named_with_its_line(tmp_path, field, said):
    (tmp_path / "f.yaml").write_text(f"fields:\n  outcome: {field}\n")
    result = invoke("audit", HISTORIES / "duel-dice-honest.json", "--format", tmp_path / "f.yaml")
    assert (result.exit_code, said in result.stderr, "f.yaml:2" in result.stderr) == (2, True, True)
