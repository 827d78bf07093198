"""Plans with income, counts of copies, and banners that need only some of their items."""

import json
import sys
from fractions import Fraction
from math import comb

import pytest

from oracle._core.numbers import decimal_text, published
from oracle._rules.gacha import trials
from oracle._rules.gacha.banner import read_banner
from oracle._rules.gacha.plans import read_plan
from oracle._rules.source.seeds import Round
from oracle.api import InvalidInput, cases, evaluate, load_spec
from support import invoke, need_module, write_spec
from support.banners import rules_spec
from support.harness import EXAMPLES, check

CHARACTER, WEAPON = "gacha/genshin-character", "gacha/genshin-weapon"
SPARK = "gacha/arknights-spark"
COIN = "rules: [{chance: 50%, get: a}]"
NEW = ("gacha.copies_in", "gacha.plan_cdf")


def plan_cdf(spec, plan, pulls):
    return evaluate(spec, "gacha.plan_cdf", {"plan": plan, "pulls": pulls})


def copies_in(spec, pulls, copies, **banner):
    return evaluate(spec, "gacha.copies_in", {"banner": banner, "pulls": pulls, "copies": copies})


def coins(spec, *incomes):
    return [{"spec": spec.id, "income": income} for income in incomes]


def test_income_pays_for_no_earlier_banner_and_what_is_left_carries_on(tmp_path):
    spec = rules_spec(tmp_path, COIN)
    # The first coin takes 1 pull and leaves 2 for the second, or takes 2 and leaves 1.
    assert plan_cdf(spec, coins(spec, 0, 1), 2) == "0.5"
    assert plan_cdf(spec, coins(spec, 1, 1), 1) == "0.5"
    assert plan_cdf(spec, coins(spec, 0, 1_000_000), 2) == "0.75"
    assert plan_cdf(spec, coins(spec, 0, 1_000_000), 0) == "0"
    assert plan_cdf(spec, coins(spec, 0, 0), 10**30) == "1"


@pytest.mark.parametrize("income", [1, 3, 45, 300])
def test_the_mean_shortfall_has_every_digit_however_small(tmp_path, income):
    """A coin that has missed so often is still a fresh coin. At 45, the digits end in a tie."""
    spec, missed = rules_spec(tmp_path, COIN), Fraction(1, 2**income)
    needed = read_plan(spec, coins(spec, income)).needed
    with needed.allowance():
        found = [*map(published, needed.moments())]
    assert found == [published(2 * missed), published(6 * missed - 4 * missed**2)]


def test_a_plan_in_a_table_is_the_operation(tmp_path):
    plan = [{"spec": CHARACTER}, {"spec": WEAPON, "banner": {"pity": 9}, "income": 60}]
    path = write_spec(tmp_path, json.dumps(plan), "plan.json")

    def table(*options):
        return json.loads(
            invoke("table", "gacha", "--plan", path, "--format=json", *options).stdout
        )

    assert table("--pulls", 100)["rows"][0]["chance"] == plan_cdf(CHARACTER, plan, 100)
    rows, whole = table()["rows"][0], table("--distribution")
    assert rows["q1"] == whole["rows"][-1]["pulls"] == 180 + 154 - 9 - 60
    mean = sum(row["pulls"] * Fraction(row["exactly"]) for row in whole["rows"])
    assert abs(mean - Fraction(rows["mean"])) < 1e-25
    assert "after an income of 60 pulls" in whole["notes"][1]


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ({"spec": "gacha/genshin-wepon"}, "did you mean 'gacha/genshin-weapon'"),
        ({"spec": "limbo/stake"}, "a plan takes banners"),
        ({"banner": {}}, "'spec'"),
        ({"spec": WEAPON, "incom": 1}, "did you mean 'income'"),
        ({"spec": WEAPON, "income": -1}, "income must be from 0 to 1,000,000"),
        ({"spec": WEAPON, "income": 10**6 + 1}, "income must be from 0 to 1,000,000"),
        ({"spec": WEAPON, "banner": {"copies": 201}}, "copies must be from 1 to 200"),
        ({"spec": "gacha/limbus", "banner": {"egos": 51}}, "too large"),
    ],
)
def test_a_bad_entry_is_rejected_with_its_number(tmp_path, entry, cause):
    plan = [{"spec": CHARACTER}, entry]
    with pytest.raises(InvalidInput, match=rf"{cause}.*\(entry 2 of the plan\)$"):
        plan_cdf(CHARACTER, plan, 10)
    result = invoke("table", "gacha", "--plan", write_spec(tmp_path, json.dumps(plan), "p.json"))
    assert (result.exit_code, cause in result.stderr) == (2, True)
    assert result.stderr.endswith("(entry 2 of the plan)\n")


def test_a_plan_that_is_too_long_names_the_first_entry_past_the_limit():
    with pytest.raises(InvalidInput, match="entry 31 "):
        plan_cdf(CHARACTER, [{"spec": CHARACTER}] * 31, 10)


def test_a_long_plan_of_full_characters_is_one_banner_of_all_their_copies():
    """Each copy leaves the counters as they began. A banner takes at most 200, so 28 × 7."""
    spec, seven = load_spec(CHARACTER), {"spec": CHARACTER, "banner": {"copies": 7}}
    needed, whole = read_plan(spec, [seven] * 28).needed, read_banner(spec, {"copies": 196})
    with needed.allowance():
        median = needed.quantile(Fraction(1, 2))
    assert median == whole.quantile(Fraction(1, 2))


def test_an_entry_names_the_spec_that_is_asked_but_never_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    spec = rules_spec(tmp_path, COIN)
    assert plan_cdf(spec, [{"spec": spec.id}, {"spec": CHARACTER}], 2) == "0.0015"
    for name in ("own.yaml", str(tmp_path / "own.yaml"), spec.id):
        with pytest.raises(InvalidInput, match="no built-in spec"):
            plan_cdf(CHARACTER, [{"spec": name}], 2)


def test_copies_are_a_binomial_tail_and_the_exchange():
    p = Fraction(7, 1000)
    fewer = sum(comb(200, k) * p**k * (1 - p) ** (200 - k) for k in range(2))
    assert copies_in("gacha/blue-archive", 200, 3, want={"student": 5}) == decimal_text(1 - fewer)
    assert copies_in("gacha/blue-archive", 0, 1, start={"pulls": 200}) == "1"
    assert copies_in("gacha/blue-archive", 10**9, 3) == "1"


def test_the_copies_of_a_box_that_runs_out(tmp_path):
    rules = "counters: {left: 1}\nrules: [{if: left, chance: 50%, get: a, set: {left: 0}}]"
    spec = rules_spec(tmp_path, rules)
    assert [copies_in(spec, 3, k, want={"a": 2}) for k in range(3)] == ["1", "0.875", "0"]


def test_copies_that_take_too_long_on_average_still_have_a_chance_in_a_few_pulls(tmp_path):
    spec = rules_spec(tmp_path, "rare: {base: 50%, certain: 2}\nrules: [{chance: 0.001%, get: a}]")
    assert Fraction(copies_in(spec, 2, 2)) == Fraction(1, 200_000) ** 2


def test_copies_need_one_item_whose_chance_does_not_depend_on_the_want():
    with pytest.raises(InvalidInput, match="one item at a time"):
        copies_in(SPARK, 9, 1, want={"limited": 1, "partner": 1})
    with pytest.raises(InvalidInput, match="copies cannot be counted"):
        copies_in("gacha/limbus", 9, 1, egos=1)


def test_either_of_two_items_is_one_item_with_both_chances(tmp_path):
    one = "extends: gacha/arknights-spark\nrules: [{chance: 70%, get: limited}]"
    merged, either = write_spec(tmp_path, one), {"want": {"limited": 1, "partner": 1}, "any": 1}
    seeds = {"server_seed": "a", "client_seed": "b", "trials": 40, "qs": ["0.1", "0.5", "1"]}
    for op, rest in {"variance": {}, "quantile": {"q": 1}, "sample_quantiles": seeds}.items():
        right = evaluate(merged, f"gacha.{op}", {"banner": {}, **rest})
        assert evaluate(SPARK, f"gacha.{op}", {"banner": either, **rest}) == right


def test_the_fast_sample_stops_at_enough_items():
    need_module("numba")
    spec, first = load_spec(SPARK), Round("a", "b", 0)
    fields = {"want": {"limited": 2, "partner": 3}, "any": 1, "start": {"pulls": 250}}
    given = spec.seeds, read_banner(spec, fields), first, 100
    assert trials.fast_sample(*given) == trials.sample(*given)


@pytest.mark.parametrize(
    ("spec", "banner", "cause"),
    [
        (SPARK, {"want": {"limited": 2}, "any": 2}, "wants only 1 item"),
        (SPARK, {"any": 0}, "any must be at least 1"),
        ("gacha/limbus", {"egos": 2, "any": 1}, "for model: rules"),
    ],
)
def test_any_counts_the_wanted_items_of_a_rules_banner(spec, banner, cause):
    with pytest.raises(InvalidInput, match=cause):
        evaluate(spec, "gacha.mean", {"banner": banner})


def test_no_older_operation_is_asked_about_any():
    every = cases(SPARK)  # the one built-in rules banner with several items
    assert {case.op for case in every if '"any"' in json.dumps(dict(case.input))} == {NEW[1]}


def planner(folder, right="", wrong=""):
    text = (EXAMPLES / "planner.py").read_text(encoding="utf-8")
    assert not right or text.count(right) == 1
    return [sys.executable, "-S", write_spec(folder, text.replace(right, wrong), "planner.py")]


def test_a_right_calculator_passes(tmp_path):
    required = [word for op in NEW for word in ("--require", op)]
    result = check(tmp_path, "--spec", CHARACTER, *required, "--", *planner(tmp_path))
    valid = [case for case in cases(CHARACTER) if case.op in NEW and case.reject is None]
    assert (result.exit_code, result.report["counts"]["passed"]) == (0, len(valid))


@pytest.mark.parametrize(
    ("right", "wrong", "fault"),
    [
        ("after[in_hand - spent]", "after[in_hand]", "plan-chances-multiplied"),
        ("after[in_hand - spent]", "after[0]", "leftover-pulls-lost"),
    ],
)
def test_a_wrong_calculator_fails_and_is_told_why(tmp_path, right, wrong, fault):
    adapter = planner(tmp_path, right, wrong)
    result = invoke("check", "--spec", CHARACTER, "--op", "gacha.plan_cdf", "--", *adapter)
    assert (result.exit_code, f"match fault {fault}." in result.stdout) == (1, True), result.stdout


def test_a_domain_holds_of_every_entry(tmp_path):
    adapter = planner(tmp_path, 'entry.get("income", 0)', "0")
    result = check(tmp_path, "--spec", CHARACTER, "--domain", "plan.income = 0", "--", *adapter)
    assert (result.exit_code, result.report["counts"]["passed"] > 30) == (0, True)


def test_another_spec_takes_the_place_of_the_first_in_its_plans(tmp_path):
    text = "extends: gacha/blue-archive\nrules: [{chance: 50%, get: student}]\nseeds: none\n"
    old = write_spec(tmp_path, text + "bonus: [{every: 4, get: any}]", "old.yaml")
    new = write_spec(tmp_path, text + "bonus: [{every: 5, get: any}]", "new.yaml")
    shown = invoke("diff", old, new).stdout
    assert "gacha.plan_cdf" in shown
    assert "rejected" not in shown
