"""Plain files of every game, built in or declared by a user."""

import json

import pytest

from oracle.api import evaluate
from support import published_cases, published_rows, write_spec
from support.rounds import as_csv, report_of, report_on, tally

OWN_GAME = """
    game: suits
    seeds: {message: "{client_seed}:{nonce}:{cursor}"}
    fields: {deck: [2, 3]}
    draw: {below: deck, index: floor(w * n / W)}
    outcome: {kind: one, first: 1}
    pay: {kind: chance, backs: numbers, rtp: 97%}
"""
BET = {"deck": 3, "numbers": [2], "stake": "2"}


def published(folder):
    return sorted(path.stem for path in (published_cases() / folder).glob("*.jsonl"))


def spec_of(name):
    return name.replace("-", "/", 1)


def test_every_published_round_of_the_declared_games_is_right(tmp_path):
    names = published("games")
    assert len(names) > 25
    for name in names:
        path = published_cases() / "games" / f"{name}.jsonl"
        report = report_on(tmp_path, path, "--spec", spec_of(name))
        oddities = int(name == "chicken-stake-pump")  # its calculator once shows 1.7 for 1.69474
        assert tally(report) == (oddities, report["bets"]["total"] - oddities, oddities, 0), name


def test_every_settled_bet_was_paid_rightly_and_a_millionth_less_would_not_be(tmp_path):
    for name in published("settled"):
        rows = published_rows(f"settled/{name}")
        report = report_of(tmp_path, rows, spec=spec_of(name))
        assert {"field": "payout", "right": len(rows), "wrong": 0} in report["values"], name
        assert tally(report) == (0, 0, 0, len(rows)), name
        wins = [row | {"payout": float(row["payout"]) * 0.999999} for row in rows]
        wins = [row for row in wins if row["payout"]]
        assert tally(report_of(tmp_path, wins, spec=spec_of(name))) == (1, 0, len(wins), 0), name


@pytest.mark.parametrize(
    ("spec", "given", "spell"),
    [
        ("tower/stake", {"difficulty": "Medium"}, lambda o: " | ".join(f"{b} {a}" for a, b in o)),
        ("tower/stake", {"difficulty": "easy"}, json.dumps),
        ("tower/stake", {"difficulty": "easy"}, lambda o: " ".join(str(c) for r in o for c in r)),
        ("tower/stake", {"difficulty": "hard"}, lambda o: ",".join(str(row[0]) for row in o)),
        ("keno/stake", {}, lambda outcome: "-".join(map(str, outcome))),
        ("cards/stake", {"count": 3}, lambda outcome: " ".join(outcome).lower()),
        ("diamonds/stake", {}, lambda outcome: ", ".join(outcome).title()),
        ("keno/duel", {}, lambda outcome: " ".join(map(str, reversed(outcome)))),
        ("dice/stake", {}, lambda outcome: outcome.replace(".", ",")),
    ],
)
def test_an_outcome_in_a_table_is_read_as_people_write_it(tmp_path, spec, given, spell):
    rows = [{"server_seed": "ab", "client_seed": "c", "nonce": n, **given} for n in range(5)]
    for row in rows:
        row["outcome"] = spell(evaluate(spec, f"{spec.partition('/')[0]}.round", row))
    assert tally(report_of(tmp_path, as_csv(rows, ";"), spec=spec)) == (0, 5, 0, 0)
    assert spec in report_of(tmp_path, as_csv(rows, ";"), spec=None)["identification"][0]
    rows[4]["outcome"] = rows[3]["outcome"]
    assert tally(report_of(tmp_path, as_csv(rows, ";"), spec=spec)) == (1, 4, 1, 0)


def test_a_game_that_a_user_declares_is_audited_like_any_other(tmp_path):
    spec = write_spec(tmp_path, OWN_GAME)
    rows = []
    for nonce in range(12):
        round = {"server_seed": "s", "client_seed": "c", "nonce": nonce, "deck": 3}
        outcome = evaluate(spec, "suits.round", round)
        payout = evaluate(spec, "suits.payout", {"outcome": outcome, **BET})
        rows.append({**round, "outcome": outcome, **BET, "payout": payout})
    report = report_of(tmp_path, rows, spec=spec)
    assert (tally(report), report["totals"][0]["expected"]) == ((0, 12, 0, 0), "23.28")
    report = report_of(tmp_path, [row | {"payout": "0"} for row in rows], spec=spec)
    assert float(report["totals"][0]["short"]) == pytest.approx(
        sum(float(r["payout"]) for r in rows)
    )
    assert report["exit_status"] == 1


def test_labels_under_a_likely_name_are_outcomes_and_other_words_are_not(tmp_path):
    rows = [{"server_seed": "s", "client_seed": "c", "nonce": n, "count": 1} for n in range(6)]
    heads = sum(evaluate("flip/stake", "flip.round", row) == ["heads"] for row in rows)
    forged = report_of(tmp_path, [row | {"Result": "Heads"} for row in rows], spec="flip/stake")
    assert tally(forged) == (1, heads, 6 - heads, 0)
    report = report_of(tmp_path, [row | {"Result": "won"} for row in rows], spec="flip/stake")
    assert (tally(report), "'Result'" in "".join(report["unread"])) == ((2, 0, 0, 6), True)


def test_a_list_where_none_belongs_spoils_only_its_row(tmp_path):
    round = {"server_seed": "s", "client_seed": "c", "nonce": 1, "outcome": [1]}
    assert report_of(tmp_path, [round], spec="roulette/stake")["unreadable_count"] == 1
