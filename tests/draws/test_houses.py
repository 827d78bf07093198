"""What real houses do in a game of draws: doubles, formulas, cases, shoes, calls and ties."""

import hmac
import math
import re
from fractions import Fraction

import pytest

from oracle._faults.catalogued import measure
from oracle._faults.coverage import catches
from oracle._faults.fault import catalogue, faultless
from oracle._faults.probes import made_up
from oracle._faults.trial import Trials
from oracle._suites.read import cases_for
from oracle.api import InvalidInput, InvalidSpec, cases, evaluate, load_spec
from support import invoke, write_spec

HEAD = "game: own\nseeds: {message: '{client_seed}:{nonce}:{cursor}'}\n"
SEEDS = {"server_seed": "s", "client_seed": "c", "nonce": 3}
CASES = """
fields: {case: [bronze, gold]}
draw: {index: floor(w * n / W)}
outcome:
  kind: one
  labels: [sticker, pistol, knife]
  weights: {bronze: [90, 10, 0], gold: [600, 390, 10]}
pay: {kind: table, by: [], table: {sticker: 0.5, pistol: 1.2, knife: 20}}
"""
CALLS = """
fields: {flips: {min: 2, max: 6}, need: {min: 1, max: 6}}
draw: {count: flips, index: w % n}
outcome: {kind: list, labels: [heads, tails]}
pay: {kind: chance, backs: calls, at_least: need}
rtp: 98%
"""
REELS = "draw: {below: [30, 30, 41], index: floor(w * n / W)}\noutcome: {kind: list}\n"


def own(folder, rules):
    return load_spec(write_spec(folder, HEAD + rules))


def words():
    digest = hmac.digest(b"s", b"c:3:0", "sha256")
    return [int.from_bytes(digest[at : at + 4], "big") for at in range(0, 32, 4)]


def test_dice_in_doubles_pays_what_code_in_doubles_does(tmp_path):
    rules = """
        extends: dice/stake
        arithmetic: binary64
        multiplier: {formula: rtp * 100 / target}
        payout: {round: {mode: floor, places: 2}}
        pay: {sides: [under]}
        rtp: 98%
    """
    spec = load_spec(write_spec(tmp_path, rules))
    bet = {"side": "under", "target": "49", "outcome": "1.00"}
    for cents in range(100, 200):
        paid = evaluate(spec, "dice.payout", {**bet, "stake": Fraction(cents, 100)})
        assert Fraction(paid) * 100 == math.floor(cents / 100 * (0.98 * 100 / 49) * 100)
    assert evaluate(spec, "dice.payout", {**bet, "stake": "1.15"}) == "2.29"


def test_a_tie_can_win_on_one_side_only(tmp_path):
    rules = "extends: dice/stake\npay: {ties: over, out_of: none}\ndraw: {below: 10000}"
    spec, tie = (
        load_spec(write_spec(tmp_path, rules)),
        {"target": "75", "outcome": "75", "stake": 1},
    )
    assert evaluate(spec, "dice.payout", {"side": "over", **tie}) == "3.96"
    assert evaluate(spec, "dice.payout", {"side": "under", **tie}) == "0"
    assert evaluate(spec, "dice.win_chance", {"side": "under", "target": "75"}) == "0.75"


def test_each_step_can_have_its_own_range(tmp_path):
    right = [word * n >> 32 for word, n in zip(words(), (30, 30, 41), strict=False)]
    assert evaluate(own(tmp_path, REELS), "own.round", SEEDS) == right


def test_weights_can_depend_on_a_field(tmp_path):
    spec = own(tmp_path, CASES)
    assert evaluate(spec, "own.rtp", {"case": "bronze"}) == "0.57"
    assert evaluate(spec, "own.rtp", {"case": "gold"}) == "0.968"
    assert evaluate(spec, "own.from_digest", {"case": "gold", "digest": "f" * 64}) == "knife"
    assert evaluate(spec, "own.from_digest", {"case": "bronze", "digest": "f" * 64}) == "pistol"
    with pytest.raises(InvalidInput, match="cannot hold 'knife'"):
        evaluate(spec, "own.multiplier", {"case": "bronze", "outcome": "knife"})


def test_a_weight_can_be_a_formula_and_each_case_have_its_own_labels(tmp_path):
    rules = """
fields: {case: [a, b], luck: [1, 3]}
draw: {index: w % n}
outcome: {kind: one, labels: {a: [x, y], b: [y, z]}, weights: [10 - luck, luck]}
pay: {kind: table, by: [case], table: {a: [0, 3], b: {y: 0.5, z: 2}}}
"""
    assert evaluate(own(tmp_path, rules), "own.rtp", {"case": "b", "luck": 3}) == "0.95"


def test_a_shoe_holds_whole_decks_one_after_another(tmp_path):
    deck = [rank + suit for suit in "SHDC" for rank in "A23456789TJQK"]
    rules = "draw: {count: 6, index: w % n, selection: swap-from-start}\n"
    spec = own(tmp_path, f"{rules}outcome: {{kind: list, labels: {deck}, copies: 8}}")
    shoe = deck * 8
    for step, word in enumerate(words()[:6]):
        other = step + word % (416 - step)
        shoe[step], shoe[other] = shoe[other], shoe[step]
    assert evaluate(spec, "own.round", SEEDS) == shoe[:6]
    with pytest.raises(InvalidSpec, match=r"labels make 520 candidates; .* from 2 to 500"):
        own(tmp_path, f"{rules}outcome: {{kind: list, labels: {deck}, copies: 10}}")


def test_at_least_so_many_calls_must_be_right(tmp_path):
    spec, bet = own(tmp_path, CALLS), {"flips": 4, "need": 3, "calls": ["heads"] * 3 + ["tails"]}
    assert evaluate(spec, "own.win_chance", bet) == "0.3125"
    shown = (["heads"] * 4, ["tails", "heads", "heads", "heads"])
    paid = [evaluate(spec, "own.payout", {**bet, "outcome": each, "stake": 1}) for each in shown]
    assert paid == ["3.136", "0"]
    with pytest.raises(InvalidInput, match="never win"):
        evaluate(spec, "own.multiplier", bet | {"need": 5})


@pytest.mark.parametrize("row", ["[0, 1.3]", "{0: 0, else: 1.3}"])
def test_a_pick_can_hit_twice_where_labels_repeat(row, tmp_path):
    rules = f"""
draw: {{count: 3, selection: remove, index: w % n}}
outcome: {{kind: set, labels: {["red", "green", "blue"] * 4}}}
pay: {{kind: table, of: hits, sizes: [1], table: {{1: {row}}}}}
"""
    assert evaluate(own(tmp_path, rules), "own.rtp", {"picks": ["red"]}).startswith("0.969090909")


@pytest.mark.parametrize(
    ("rules", "faults"),
    [
        (CASES, ["weights-ignore-field"]),
        (CALLS, ["needs-one-more", "needs-exactly"]),
        (REELS, ["one-range-for-all-steps"]),
    ],
    ids=["cases", "calls", "reels"],
)
def test_the_cases_pass_the_second_model_and_catch_the_faults(rules, faults, tmp_path):
    spec = own(tmp_path, rules)
    assert [case.id for case in cases(spec) if catches(case, faultless(spec))] == []
    found = measure(Trials(spec, cases_for(spec)), map(catalogue().get, faults))
    assert [each.fault.name for each in found if each.is_caught] == faults
    assert invoke("table", "own", "--spec", str(spec.lineage[0])).exit_code == 0


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("gold: [600, 390, 10]", "silver: [1, 1, 1]", "outcome.weights.gold is missing"),
        ("[90, 10, 0]", "[90, 10]", "outcome.weights.bronze must have 3 entries"),
        ("[90, 10, 0]", "[0, 0, 0]", "gives no candidate where case is bronze"),
        ("knife: 20", "knife: 20, gloves: 9", "the outcome cannot be 'gloves'"),
        ("by: []", "by: [box]", "pay.by must name"),
    ],
)
def test_a_wrong_catalogue_is_an_error(right, wrong, message, tmp_path):
    with pytest.raises(InvalidSpec, match=message):
        own(tmp_path, CASES.replace(right, wrong))


def printed(spec, *options):
    return invoke("table", "--spec", str(spec.lineage[0]), *options).output


def test_a_list_of_fixed_prices_keeps_a_place_for_a_label_of_no_weight(tmp_path):
    rules = """
fields: {case: [a, b]}
draw: {index: w % n}
outcome: {kind: one, labels: [x, y, z], weights: {a: [5, 0, 2], b: [3, 2, 1]}}
pay: {kind: fixed, backs: one, by: [], table: [1.3, 2.9, 3.4]}
"""
    spec = own(tmp_path, rules)
    assert evaluate(spec, "own.multiplier", {"case": "a", "pick": "z"}) == "3.4"
    with pytest.raises(InvalidInput, match="use one of: x, z"):
        evaluate(spec, "own.multiplier", {"case": "a", "pick": "y"})
    assert [case.id for case in cases(spec) if catches(case, faultless(spec))] == []


@pytest.mark.parametrize(
    ("kind", "measure", "row"), [("list", "matches", "[0, 1, 9]"), ("sum", "hits", "[0, 2]")]
)
def test_a_table_shows_the_picks_where_their_number_does_not_settle_the_odds(
    kind, measure, row, tmp_path
):
    rules = f"""
draw: {{below: 6, count: 2, selection: remove, index: w % n}}
outcome: {{kind: {kind}}}
pay: {{kind: table, of: {measure}, sizes: [2], table: {{2: {row}}}}}
"""
    shown = printed(own(tmp_path, rules))
    assert re.search(r"^[0-9]+ [0-9]+  ", shown, re.MULTILINE)
    assert "than those shown can have other figures" in shown


@pytest.mark.parametrize(
    ("money", "is_left_out"),
    [
        ("arithmetic: binary64\npayout: {formula: stake * multiplier - 1}", True),
        ("arithmetic: binary64", False),
        ("payout: {max: 10 * stake}", False),
    ],
)
def test_a_table_says_when_its_returns_leave_out_a_payout_formula(money, is_left_out, tmp_path):
    assert ("leave out payout.formula" in printed(own(tmp_path, CALLS + money))) == is_left_out


def test_a_call_that_its_reel_lacks_is_refused_with_its_place(tmp_path):
    spec = own(tmp_path, REELS + "pay: {kind: chance, backs: calls}\nrtp: 98%")
    with pytest.raises(InvalidInput, match="place 2 of calls must be from 0 to 29"):
        evaluate(spec, "own.multiplier", {"calls": [1, 40, 40]})


def test_mines_by_a_sort_says_that_the_chance_of_each_tile_is_not_known(tmp_path):
    rules = HEAD.replace("own", "mines") + "rtp: 97%\nboards: [9]\ndraw: {selection: sort}"
    shown = printed(load_spec(write_spec(tmp_path, rules)), "--by-tile")
    assert "the true chance of each tile is not known: the keys of a sort can tie" in shown


@pytest.mark.parametrize(
    "rules",
    [
        "draw: {index: w % n}\noutcome: {kind: one, labels: [1, 5, 20]}\n"
        "pay: {kind: fixed, backs: one, table: [2, 2, 2]}",
        REELS + "pay: {kind: table, of: pattern, table: {3: 50, else: 0}}",
    ],
    ids=["numbers-as-labels", "nothing-to-choose"],
)
def test_code_that_checks_no_bet_does_not_survive(rules, tmp_path):
    spec = own(tmp_path, rules.replace("30, 30, 41", "3, 3, 4"))
    found = measure(Trials(spec, cases_for(spec)), [catalogue()["bet-not-checked"]])
    assert [each.is_caught for each in found] == [True] * bool(spec.pay.fields)


@pytest.mark.parametrize("options", [(), ("--flips", "3")])
def test_a_table_of_a_game_that_offers_no_bet_says_so(options, tmp_path):
    spec = own(tmp_path, CALLS.replace("at_least: need", "at_least: need + 6"))
    assert "pay offers no bet that can both win and lose" in printed(spec, *options)


def test_made_up_picks_fit_a_round_whose_field_is_left_out(tmp_path):
    rules = """
fields: {drawn: {one_of: [2, 3], default: 2}}
draw: {below: 6, count: drawn, selection: remove, index: w % n}
outcome: {kind: set}
pay: {kind: chance, backs: picks}
rtp: 99%
"""
    spec = own(tmp_path, rules)
    inputs = [probe.case.input for probe in made_up(spec, "own.rtp", spec)]
    assert {len(each["picks"]) for each in inputs if "drawn" not in each} == {1, 2}
