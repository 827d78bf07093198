"""What the games of hands share: users' files, `audit`, `diff`, and the second models."""

import json
import random

import pytest

from oracle._faults.catalogued import measure
from oracle._faults.coverage import catches
from oracle._faults.fault import catalogue, faultless
from oracle._faults.probes import made_up
from oracle._faults.trial import Trials
from oracle._rules.fields import make_fields
from oracle._rules.games import operations_of, play_of
from oracle._rules.spec import Family
from oracle.api import InvalidInput, InvalidSpec, cases, evaluate, load_spec
from support import invoke, write_spec

OWN_RULES = [
    "extends: baccarat/housebets\ndraw: {selection: redraw}\npay: {banker_six: 1.5}",
    "extends: hilo/housebets\nace: high\nlimits: {turned: 5, skips: 1}\npay: {edge: every-guess}",
    "extends: blackjack/duel\ndraw: {selection: remove}\ndeal: [up, player, hole, player]\n"
    "split: {by: value, second_cards: in-turn, played_first: second, aces: played}",
]


@pytest.mark.parametrize("game", ["blackjack", "baccarat", "hilo"])
def test_a_file_with_its_own_kind_of_outcome_stays_a_declared_draw(tmp_path, game):
    text = f"""
        id: {game}/stake
        game: {game}
        seeds: {{key: text, commitment: text, message: "{{client_seed}}:{{nonce}}"}}
        draw: {{below: 13, index: w % n}}
        outcome: {{kind: one, first: 1}}
    """
    spec = load_spec(write_spec(tmp_path, text))
    assert (spec.id, spec.family) == (f"{game}/stake", Family.DRAWS)
    assert (
        evaluate(spec, f"{game}.round", {"server_seed": "a", "client_seed": "a", "nonce": 1}) >= 1
    )
    assert all(case.op.endswith(("commit", "digest", "round")) for case in cases(spec))


def test_a_card_may_have_another_spelling(tmp_path):
    spec = load_spec(write_spec(tmp_path, "extends: hilo/stake\noutcome: {spellings: {10H: Th}}"))
    play, choices = play_of(spec), {"start": "8H", "actions": ("higher_or_same",)}
    assert play.show(play.outcome.read(spec, ["th"], choices)) == ["10H"]
    assert operations_of(spec)["hilo.round"].shape.matches(["10H"], ["Th"])


def test_a_key_of_another_game_is_named_as_such(tmp_path):
    with pytest.raises(InvalidSpec, match="split is a key of blackjack, not of hilo"):
        load_spec(write_spec(tmp_path, "extends: hilo/stake\nsplit: {by: rank}"))


@pytest.mark.parametrize("text", OWN_RULES, ids=lambda text: text.split()[1])
def test_the_second_model_plays_and_pays_a_users_rules_alike(tmp_path, text):
    spec = load_spec(write_spec(tmp_path, text))
    for op in ("round", "payout"):
        probes = made_up(spec, f"{spec.game}.{op}", spec, 3)
        assert sum(each.case.reject is None for each in probes) > 60
        assert [each.case.input for each in probes if catches(each.case, faultless(spec))] == []


@pytest.mark.parametrize("name", ["baccarat/housebets", "hilo/stake", "blackjack/duel"])
def test_audit_finds_the_one_wrong_payout_and_the_one_wrong_card(tmp_path, name):
    spec, choose, rows = load_spec(name), random.Random(1).randint, []
    play, round = play_of(spec), operations_of(spec)[f"{spec.game}.round"]
    for nonce in range(40):
        row = {"server_seed": "ab" * 32, "client_seed": "c", "nonce": str(nonce)}
        for field in spec.rules.choices:
            row[field.name] = field.make(choose, spec, row)
        outcome = round.answer(spec, row).output
        bet = make_fields(choose, spec, play.bet_fields) | {"stake": "2"}
        given = {k: v for k, v in (row | bet).items() if "seed" not in k and k != "nonce"}
        given["cards"] = spec.rules.order_drawn(outcome, {})
        payout = evaluate(spec, f"{spec.game}.payout", given)
        rows.append(row | bet | {"outcome": outcome, "payout": payout})

    def audited():
        path = tmp_path / "bets.jsonl"
        path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
        return invoke("audit", path, "--spec", name)

    assert audited().exit_code == 0
    rows[6]["payout"], rows[9]["outcome"] = "0.123", rows[10]["outcome"]
    result = audited()
    assert result.exit_code == 1
    assert "line 7" in result.output
    assert "line 10" in result.output


def test_audit_calls_cards_wrong_that_allow_actions_which_those_of_the_seeds_do_not(tmp_path):
    path = tmp_path / "bets.csv"
    path.write_text(
        "game,server_seed,client_seed,nonce,actions,outcome,stake,payout\n"
        "blackjack,a,a,1,stand,8C 6S KD | 7H JH,1,2\n"
        "blackjack,a,a,1,no_insurance stand,AC 6S | 7H JH,1,1\n",
        encoding="utf-8",
    )
    result = invoke("audit", path, "--spec", "blackjack/stake")
    assert result.exit_code == 1
    assert "with the cards of its seeds, action 1, no_insurance, is not allowed" in result.output
    assert "1 proved, 0 settled, 1 wrong, 0 unchecked" in result.output


def test_a_table_of_hilo_completes_a_start_card_with_its_guesses():
    rows = invoke("table", "hilo", "--start", "KH", "--format", "csv").stdout.splitlines()[1:]
    assert sorted(row.split(",")[1] for row in rows) == ["lower", "same"]


def test_diff_counts_only_the_rounds_that_another_rule_changes(tmp_path):
    own = write_spec(tmp_path, "extends: blackjack/stake\ndealer: {soft_17: hit}")
    output = invoke("diff", "blackjack/stake", own).output
    assert "99.4296% -> 99.2108%" in output
    assert "(13 of 1,000 sampled rounds)" in output


def test_a_wrong_limit_in_a_large_shoe_is_named_as_a_gap_and_not_counted_as_caught(monkeypatch):
    few = [case for case in cases("blackjack/liqd") if case.op == "blackjack.round"][:5]
    monkeypatch.setattr("oracle._cli.faults.cases_for", lambda _: few)
    result = invoke("faults", "limit-accepted", "--spec", "blackjack/liqd")
    assert result.exit_code == 0
    assert "0 of 1 faults are caught" in result.stdout
    assert "no case, until a search finds real seeds: limit-accepted under" in result.stdout
    assert invoke("faults", "limit-one-low", "--spec", "blackjack/liqd").exit_code == 1


@pytest.mark.parametrize("name", ["blackjack/liqd", "baccarat/housebets", "poker/duel"])
def test_dealing_from_the_other_end_of_the_shoe_is_caught(name):
    trials = Trials(load_spec(name), cases(name))
    (found,) = measure(trials, [catalogue()["dealt-from-last-slot"]])
    assert found.is_caught


def test_a_finite_shoe_without_side_bets_says_why_it_has_no_return(tmp_path):
    spec = write_spec(tmp_path, "extends: blackjack/stake\ndraw: {selection: remove}")
    with pytest.raises(InvalidInput, match="no bet with one return, as its shoe is finite"):
        evaluate(spec, "blackjack.rtp", {})
