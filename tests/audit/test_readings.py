"""What the audit cannot read is never called wrong, and a bet is counted once."""

import json

import pytest

from oracle.api import evaluate
from support import write_spec
from support.rounds import SAMPLES, as_csv, limbo_rounds, report_of, report_on, tally, without


def rounds(spec, many=6, **fields):
    seeds = ({"server_seed": "ab", "client_seed": "c", "nonce": n} for n in range(many))
    op = f"{spec.partition('/')[0]}.round"
    return [each | fields | {"outcome": evaluate(spec, op, each | fields)} for each in seeds]


def respelt(rows, spell):
    return as_csv([row | {"outcome": spell(row["outcome"])} for row in rows])


def assert_unreadable(report, reason):
    assert (report["exit_status"], report["bets"]["wrong"]) == (2, 0)
    assert reason in report["unreadable"][0]["reason"]


def test_labels_in_other_words_are_unreadable_and_other_labels_are_wrong(tmp_path):
    rows = rounds("diamonds/stake")
    initials = respelt(rows, lambda hand: " ".join(gem[0] for gem in hand))
    assert_unreadable(report_of(tmp_path, initials, spec="diamonds/stake"), "no label of the spec")
    joined = respelt(rows, lambda hand: "".join(gem[0] for gem in hand).upper())
    assert_unreadable(report_of(tmp_path, joined, spec="diamonds/stake"), "1 value")
    forged = respelt(rows, lambda _: "red red red red red")
    assert tally(report_of(tmp_path, forged, spec="diamonds/stake")) == (1, 0, 6, 0)


def test_a_short_hand_is_unreadable_and_a_long_one_wrong(tmp_path):
    rows = rounds("keno/stake")
    short = respelt(rows, lambda drawn: " ".join(map(str, drawn[:4])))
    assert_unreadable(report_of(tmp_path, short, spec="keno/stake"), "4 values, where a round has")
    longer = respelt(rows, lambda drawn: " ".join(map(str, [*drawn, 1])))
    assert tally(report_of(tmp_path, longer, spec="keno/stake")) == (1, 0, 6, 0)


@pytest.mark.parametrize("spec", ["dice/stake", "limbo/stake"])
def test_hundredths_are_unreadable(tmp_path, spec):
    table = respelt(rounds(spec), lambda shown: int(shown.replace(".", "")))
    assert_unreadable(report_of(tmp_path, table, spec=spec), "in hundredths")


def keno_bets(picks_of):
    rows = []
    for row in rounds("keno/stake", 12):
        bet = {"picks": picks_of(row), "risk": "low", "stake": "1"}
        payout = evaluate("keno/stake", "keno.payout", bet | {"outcome": row["outcome"]})
        rows.append(row | bet | {"outcome": " ".join(map(str, row["outcome"])), "payout": payout})
    return rows


def test_kenos_picks_as_a_count_accuse_nobody(tmp_path):
    table = as_csv([row | {"picks": 5} for row in keno_bets(lambda row: row["outcome"][:5])])
    assert_unreadable(report_of(tmp_path, table, spec="keno/stake"), "may be counts")
    said = report_of(tmp_path, table, "--map", "pick_count=picks", spec="keno/stake")
    assert (tally(said), said["word"]) == ((0, 0, 0, 12), "PARTIAL")


def test_single_picks_that_no_count_could_be_are_held_to_their_payout(tmp_path):
    rows = [row | {"picks": 33} for row in keno_bets(lambda _: [33])]
    rows[3]["payout"] = "0.01"
    assert tally(report_of(tmp_path, as_csv(rows), spec="keno/stake")) == (1, 11, 1, 0)


def test_rows_of_two_specs_of_one_game_accuse_nobody(tmp_path):
    rows = limbo_rounds("limbo/stake", range(9)) + limbo_rounds("limbo/betkyo", range(3), "ab")
    both = report_of(tmp_path, rows, "--spec", "limbo/betkyo", spec="limbo/stake")
    assert_unreadable(both, "it is right under limbo/betkyo")
    assert tally(report_of(tmp_path, without(rows, "payout"), spec=None))[::2] == (2, 0)
    rows[10]["outcome"] = "77.70"
    assert report_of(tmp_path, rows, "--spec", "limbo/betkyo", spec="limbo/stake")["bets"]["wrong"]


def test_a_format_keeps_its_two_specs_of_one_game_apart(tmp_path):
    names = ("server_seed", "client_seed", "nonce", "outcome")
    games = [{"when": {"site": each}, "spec": f"limbo/{each}"} for each in ("stake", "betkyo")]
    format = tmp_path / "format.yaml"
    format.write_text(json.dumps({"fields": {name: name for name in names}, "games": games}))
    rows = [
        row | {"site": site}
        for site in ("stake", "betkyo")
        for row in limbo_rounds(f"limbo/{site}", client_seed=site)
    ]
    for given in ((), ("--spec", "limbo/betkyo")):
        report = report_of(tmp_path, rows, "--format", format, *given, spec="limbo/stake")
        assert tally(report) == (0, 12, 0, 0)


def test_flips_as_letters_are_read_where_those_are_the_labels(tmp_path):
    table = respelt(
        rounds("flip/stake", count=2), lambda flips: "".join(f[0] for f in flips).upper()
    )
    assert_unreadable(report_of(tmp_path, table, spec="flip/stake"), "written in another way")
    spec = write_spec(tmp_path, "extends: flip/stake\noutcome: {labels: [T, H]}")
    assert tally(report_of(tmp_path, table, spec=spec)) == (0, 6, 0, 0)


def test_a_bet_that_repeats_itself_is_one(tmp_path):
    report = report_on(tmp_path, SAMPLES / "histories" / "keno-one-bet.json")
    assert report["bets"]["total"] == 1
    seeds = ("server_seed", "server_seed_hash", "client_seed", "nonce")
    rows = [
        {"fairness": {name: row[name] for name in seeds}} | without([row], *seeds)[0]
        for row in limbo_rounds()
    ]
    assert tally(report_of(tmp_path, json.dumps(rows))) == (0, 6, 0, 0)


@pytest.mark.parametrize(
    ("stake", "payout", "wrong"), [("$2", "€3", 1), ("2 BTC", "3 LTC", 1), ("$2", "3 USD", 0)]
)
def test_a_bet_is_in_one_currency(tmp_path, stake, payout, wrong):
    win = next(row for row in limbo_rounds() if row["payout"] != "0")
    table = as_csv([win | {"stake": stake, "payout": payout}])
    assert report_of(tmp_path, table)["bets"]["wrong"] == wrong
