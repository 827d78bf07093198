"""Specs at the limits are answered, or refused for the true reason. The benchmark times them."""

import json
from decimal import Context, Decimal
from fractions import Fraction

import pytest
from click.testing import CliRunner

from generated.brute.candidates import read
from generated.brute.cards import blackjack
from generated.limits import AT_THE_LIMITS
from generated.specs import saved
from oracle._cli.main import cli
from oracle._core.numbers import input_text, published
from oracle._families.draws.bet_plans import plan_of
from oracle._families.draws.chosen_bets import choose_bets
from oracle._families.draws.effort import loading_steps
from oracle._families.hands.toolkit import plan_of as hand_plan_of
from oracle._faults.fault import faultless, faults_of
from oracle._rules.draws.counting import Uncountable
from oracle._rules.games import play_of
from oracle._vectors.cases import CaseSet
from oracle._vectors.gaps import Gap
from oracle.api import InvalidInput, InvalidSpec, evaluate, load_spec


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("billion-fixed-steps", "at most 20,000 cells"),
        ("billion-fixed-one", "at most 20,000 cells"),
        ("billion-hits", "too many digits"),
        ("rehashed", "at most 1,000,000 hashes"),
        ("cells-ranges", "ranges and conditions"),
        ("hilo-too-long", "at most 40 decimal places"),
        ("poker-too-long", "at most 300 digits"),
        ("slot-too-long", "at most 300 digits"),
    ],
)
def test_too_much_work_is_refused_when_the_spec_is_read(tmp_path, name, reason):
    with pytest.raises(InvalidSpec, match=reason):
        load_spec(saved(AT_THE_LIMITS[name], tmp_path))


def test_steps_are_priced_one_by_one_only_so_far(tmp_path):
    spec = load_spec(saved(AT_THE_LIMITS["billion-steps-per-pick"], tmp_path))
    price = Fraction(evaluate(spec, "vast.multiplier", {"steps": 1000}))
    assert abs(price - Fraction(99, 100) * 10**9 / (10**9 - 1000)) < Fraction(1, 10**28)
    with pytest.raises(InvalidInput, match="at most 1,000 steps"):
        evaluate(spec, "vast.multiplier", {"steps": 1001})


def test_an_index_that_is_slow_to_count_keeps_its_ideal_odds(tmp_path):
    spec = load_spec(saved(AT_THE_LIMITS["deck-irregular"], tmp_path))
    assert evaluate(spec, "vast.win_chance", {"picks": [7]}) == "0.998"
    with pytest.raises(Uncountable, match="too long to count"):
        play_of(spec).true_chances({"picks": (7,)})


def test_steps_that_can_share_a_word_have_no_true_odds(tmp_path):
    text = """game: pair
seeds: {message: "{client_seed}:{nonce}:{cursor}"}
draw: {below: 3, count: 2, bits: 2, at: [0, 1, 2, 3], words: per-step,
  accept_below: 3, index: w % n}
outcome: {kind: list}
pay: {kind: table, of: pattern, table: {2: 3, else: 0}}
"""
    with pytest.raises(Uncountable, match="digest of another step"):
        play_of(load_spec(saved(text, tmp_path))).true_chances({})


def _fraction(text):
    """`int` refuses a text of over 4,300 digits."""
    return Fraction(*(int(Decimal(part)) for part in text.split("/")))


def test_a_return_of_any_length_is_shown_as_a_fraction(tmp_path):
    text = AT_THE_LIMITS["blackjack-long"].replace("repeat", "remove")
    command = ["table", "--spec", str(saved(text, tmp_path)), "--format", "json"]
    row = json.loads(CliRunner().invoke(cli, command).stdout)["rows"][-1]
    bet, results = list(blackjack(read(text)))[-1]
    right = sum(back * chance for (_, back), chance in results.items())
    assert right.denominator > 10**4300
    assert (row["spot"], _fraction(row["fraction"])) == (bet["spot"], right)
    assert _fraction(input_text(right)) == right


def test_the_longest_round_of_hilo_is_paid(tmp_path):
    spec = load_spec(saved(AT_THE_LIMITS["hilo-long"], tmp_path))
    round = {"start": "7S", "cards": ["7S"] * 500, "actions": ["higher_or_same"] * 500}
    right = (Fraction("0." + "97" * 20) * 13 / 7) ** 500
    paid = Fraction(evaluate(spec, "hilo.payout", round | {"stake": 1}))
    assert abs(paid / right - 1) < Fraction(1, 10**29)


@pytest.mark.parametrize("power", [-5000, -31, 0, 45, 5000])
@pytest.mark.parametrize("tie", [10**30 + 5, 10**30 + 15, 10**31 - 5, -(10**30) - 5])
def test_a_long_fraction_beside_a_tie_is_rounded_correctly(tie, power):
    for nudge in (-1, 0, 1):
        value = (tie + Fraction(nudge, 3**9000)) * Fraction(10) ** power
        assert published(value) == Context(30).divide(*map(Decimal, value.as_integer_ratio()))


def test_no_case_holds_code_to_our_own_limit_on_numbers(tmp_path):
    spec = load_spec(saved(AT_THE_LIMITS["billion-numbers"], tmp_path))
    refused = dict(plan_of(spec.pay).unoffered({}))
    assert "numbers-none" in refused
    assert max(len(bet["numbers"]) for bet in refused.values()) <= 1_000


def test_a_fault_removes_its_picks_from_among_a_billion(tmp_path):
    spec = load_spec(saved(AT_THE_LIMITS["billion-rounds"], tmp_path))
    [fault] = (each for each in faults_of(spec) if each.name == "drawn-without-replacement")
    places = iter([5, 5, 0, 4, 10**9 - 5])
    assert fault.model(spec).select(10**9, lambda _: next(places), 5) == [5, 6, 0, 7, 10**9 - 1]


@pytest.mark.thorough
def test_the_rows_of_a_vast_paytable_that_get_no_case_are_counted(tmp_path):
    made = CaseSet(load_spec(saved(AT_THE_LIMITS["deck-hits"], tmp_path)))
    paid = (case for case in made.read() if case.op == "vast.payout" and case.reject is None)
    sizes = {len(case.input["picks"]) for case in paid}
    assert {1, 150} < sizes < set(range(1, 151))
    assert f"no case asks for {150 - len(sizes)} of the 150 bets that were listed" in {
        gap.text for gap in made.gaps
    }


def test_the_long_rounds_of_a_slot_that_get_no_case_are_counted(tmp_path):
    plan = hand_plan_of(load_spec(saved(AT_THE_LIMITS["slot-always"], tmp_path)))
    [gap] = (each for each in plan.other_drafts() if isinstance(each, Gap) and "spins" in each.text)
    long = sum(len(spins) > 200 for spins, _ in plan.stacked())
    assert f"{gap.number} of the {gap.number + long} planned rounds" in gap.text
    assert sum(len(spins) for spins, _ in plan.stacked()) <= 40_000


def test_a_mutant_with_thousands_of_urns_is_priced_by_them(tmp_path):
    assert loading_steps(load_spec("cards/stake")) == 0
    assert loading_steps(load_spec(saved(AT_THE_LIMITS["rounds-side"], tmp_path))) > 50_000


def test_a_mutant_with_thousands_of_labels_is_priced_by_them(tmp_path):
    text = f"""game: cases
seeds: {{message: "{{client_seed}}:{{nonce}}"}}
fields: {{a: {{min: 1, max: 50}}}}
draw: {{index: w % n}}
outcome: {{kind: one, labels: {list(range(100))}, weights: {["a + 1"] * 100}}}
"""
    assert loading_steps(load_spec(saved(text, tmp_path))) > 50_000


def test_each_bet_and_each_combination_that_gets_no_case_is_counted_once(tmp_path):
    text = """game: tower
seeds: {message: "{client_seed}:{nonce}:{cursor}"}
fields: {columns: {min: 3, max: 6}, floors: {min: 51, max: 60}}
draw: {below: columns, count: 1, rows: floors, selection: remove, index: w % n}
outcome: {kind: set}
pay: {kind: chance, backs: picks}
rtp: 99%
"""
    usual, further, (of_fields, of_bets) = choose_bets(play_of(load_spec(saved(text, tmp_path))))
    spelt = [bet.spelt for bet in (*usual, *further)]
    asked = {(bet["columns"], bet["floors"], len(bet["picks"])) for bet in spelt}
    every = 4 * sum(range(51, 61))
    assert len(spelt) == len(asked) < every
    assert f"for {every - len(asked):,} of the {every:,} bets" in of_bets.text
    assert of_fields.number == 40 - len({bet[:2] for bet in asked})


def test_a_certain_win_is_not_met_in_no_rounds(tmp_path):
    text = "extends: limbo/betkyo-exact\nrtp: none\nformula: floor(120 / (1 - u))"
    spec, bet = load_spec(saved(text, tmp_path)), {"target": "1.01", "rounds": 0}
    assert Fraction(evaluate(spec, "limbo.win_chance", {"target": "1.01"})) == 1
    for op, right in (("limbo.chase", 0), ("limbo.losing_run", 1)):
        assert (
            Fraction(evaluate(spec, op, bet)) == Fraction(faultless(spec).answer(op, bet)) == right
        )


HEAD = 'game: own\nseeds: {message: "{client_seed}:{nonce}"}\nrtp: 99%\n'


def test_a_default_is_left_out_by_a_case_however_many_bets_there_are(tmp_path):
    text = f"""{HEAD}fields:
  top: {{min: 1001, max: 1300, default: 1077}}
  more: {{min: 1, max: 12}}
multiplier: {{max: top + more}}
draw: {{below: 1000, index: w % n}}
outcome: {{kind: one}}
pay: {{kind: chance, backs: numbers}}
"""
    usual, _, (of_fields, _) = choose_bets(play_of(load_spec(saved(text, tmp_path))))
    assert of_fields.number > 0
    assert sum(bet.spelt["top"] == 1077 for bet in usual) >= 2


def test_fields_whose_outcomes_lie_between_the_usual_targets_get_a_bet(tmp_path):
    text = f"""{HEAD}fields: {{case: {{one_of: [wide, narrow]}}}}
draw: {{index: w % n}}
outcome: {{kind: one, labels: {{wide: [0, 50000, 100000], narrow: [300, 310, 320]}}}}
pay: {{kind: chance, backs: side}}
targets: {{min: 0, max: 100000, step: 1}}
"""
    path = saved(text, tmp_path)
    for command in ("table", "par"):
        assert "narrow" in CliRunner().invoke(cli, [command, "--spec", str(path)]).stdout
    made = CaseSet(load_spec(path)).read()
    paid = (case for case in made if case.op == "own.payout" and case.reject is None)
    assert {case.input["case"] for case in paid if Fraction(case.output)} == {"wide", "narrow"}


def test_a_default_is_tried_beside_other_values_until_it_has_a_bet(tmp_path):
    text = f"""{HEAD.replace("{nonce}", "{nonce}:{cursor}")}fields:
  flips: {{min: 2, max: 24, default: 12}}
  need: {{min: 1, max: 13}}
draw: {{below: 2, count: flips, index: w % n}}
outcome: {{kind: list}}
pay: {{kind: chance, backs: calls, at_least: need}}
"""
    usual, _, _ = choose_bets(play_of(load_spec(saved(text, tmp_path))))
    assert any(bet.spelt["flips"] == 12 for bet in usual)
