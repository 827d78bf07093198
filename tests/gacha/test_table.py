"""`table gacha`: banners from options, its questions, and plans."""

import json
from decimal import Decimal
from fractions import Fraction
from math import comb

import pytest

from oracle._core.numbers import decimal_text
from oracle._faults.coverage import catches
from oracle._faults.fault import faultless
from oracle._rules.gacha import trials
from oracle.api import InvalidInput, cases, evaluate, load_spec
from support import invoke, need_module, write_spec

RADIANCE = ("--spec", "gacha/genshin-radiance")
PLAN = (
    "- {spec: gacha/star-rail-character, banner: {copies: 1}}\n- spec: gacha/star-rail-light-cone\n"
)


def table(*options):
    return invoke("table", "gacha", *options)


def rows(*options):
    result = table(*options, "--format", "json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)["rows"]


def test_a_star_rail_character_and_light_cone_within_150_pulls(tmp_path):
    as_json = json.dumps(
        [{"spec": f"gacha/star-rail-{n}", "banner": {}} for n in ("character", "light-cone")]
    )
    for name, text in (("plan.yaml", PLAN), ("plan.json", as_json)):
        shown = table("--plan", write_spec(tmp_path, text, name), "--pulls", 150).stdout
        assert "24,000  53.4805%" in shown
        assert "Assumes gacha/star-rail-light-cone community-model" in shown


def test_a_plan_takes_any_model_and_a_spec_beside_it(tmp_path):
    write_spec(tmp_path, "extends: gacha/blue-archive")
    plan = write_spec(
        tmp_path, "- {spec: own.yaml}\n- {spec: gacha/limbus, banner: {egos: 1}}", "p.yaml"
    )
    (pulls,) = rows("--plan", plan)  # the currencies differ, so there is no row of costs
    assert pulls["q1"] == 400


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (PLAN + "- {spec: limbo/stake}", "plan.yaml:3: limbo/stake is a limbo spec"),
        (PLAN + "- {spec: gacha/limbu}", "plan.yaml:3: no built-in spec"),
        (PLAN + "  baner: {}", "plan.yaml:3: a plan's entry has no 'baner'"),
        (PLAN + "  banner: {pity: 80}", "plan.yaml:3: pity must be from 0 to 79"),
        (PLAN + "  income:", "plan.yaml:2: income is missing (entry 2 of the plan)"),
        ("- gacha/limbus", "plan.yaml:1: each entry of a plan needs a 'spec'"),
        ("[]", "from 1 to 30 banners"),
    ],
)
def test_a_bad_plan_names_its_line(tmp_path, text, cause):
    result = table("--plan", write_spec(tmp_path, text, "plan.yaml"))
    assert (result.exit_code, cause in result.stderr) == (2, True), result.stderr


def test_every_spelling_of_a_start_gives_one_banner():
    banner = {"want": {"character": 2}, "start": {"pity": 20, "guaranteed": 1}}
    expected = evaluate("gacha/genshin-radiance", "gacha.cdf", {"banner": banner, "pulls": 150})
    for options in (
        ("--banner", json.dumps(banner)),
        ("--want", "character=2", "--start", "pity=20", "--start", "guaranteed=1"),
        ("--want", "character=2", "--start", "pity=20,guaranteed"),
        ("--copies", 2, "--guaranteed", "--pity=20"),
    ):
        assert [row["chance"] for row in rows(*RADIANCE, *options, "--pulls", 150)] == [expected]


def test_pulls_already_made_bring_the_exchange_nearer():
    found = rows("--identities", 1, *(f"--start=pulls={n}" for n in (0, 150, 200)), "--chance", 1)
    assert [(row["pulls_made"], row["pulls"]) for row in found] == [(0, 200), (150, 50), (200, 0)]


def test_a_repeated_field_gives_rows_for_each_value():
    options = ("--spec", "gacha/genshin-character", "--copies", 1, "--copies", 2, "--chance", 1)
    found = rows(*options, "--pity", 0, "--pity", 10)
    assert [row["pulls"] for row in found] == [180, 170, 360, 350]


@pytest.mark.parametrize(
    "options",
    [
        (*RADIANCE, "--spec", "gacha/limbus"),
        ("--trials", 1, "--trials", 2),
        ("--plan", "a.yaml", "--plan", "b.yaml"),
        ("--plan", "a.yaml", *RADIANCE),
        ("--pulls", "9..1"),
        ("--pulls", "0..99999999"),
        ("--pulls", 1, "--distribution"),
        ("--identities", 1, "--copies-in", 100),
        (*RADIANCE, "--copies-in", 10**6),
    ],
)
def test_options_that_leave_the_question_open_are_refused(options):
    assert table(*options).exit_code == 2


def test_a_range_of_pulls():
    found = rows(*RADIANCE, "--copies", 1, "--pulls", "1..3", "--pulls", "60..180..60")
    assert [row["pulls"] for row in found] == [1, 2, 3, 60, 120, 180]


def test_the_whole_distribution_has_every_digit():
    found = rows("--spec", "gacha/blue-archive", "--student", 1, "--distribution")
    miss = Fraction(993, 1000)
    exactly = [*(miss**n * (1 - miss) for n in range(199)), miss**199]
    assert [row["exactly"] for row in found] == [*map(decimal_text, exactly)]
    assert found[-1]["chance"] == "1"


def test_an_endless_distribution_says_where_it_stops():
    result = table(
        "--spec", "gacha/arknights-limited", "--copies", 1, "--distribution", "--format", "csv"
    )
    assert 1 - Decimal(result.stdout.splitlines()[-1].split(",")[-2]) <= Decimal("1e-12")
    assert "left out" in result.stderr


def test_copies_are_a_binomial_count_and_the_exchange():
    found = rows("--spec", "gacha/blue-archive", "--copies-in", 200)
    p = Fraction(7, 1000)
    binomial = [comb(200, k) * p**k * (1 - p) ** (200 - k) for k in range(len(found))]
    assert [row["copies"] for row in found] == [*range(1, len(found) + 1)]
    assert [row["exactly"] for row in found] == [*map(decimal_text, binomial)]
    assert found[1]["at_least"] == decimal_text(1 - binomial[0])


def test_what_is_left_out_is_said_under_the_table_and_on_the_plot(tmp_path):
    need_module("matplotlib")
    plot = tmp_path / "plot.svg"
    result = table("--spec", "gacha/arknights-limited", "--copies", 1, "--pulls", 9, "--plot", plot)
    for text in (result.stdout, plot.read_text(encoding="utf-8")):
        assert "The banner's exchange is left out." in text


def test_a_slow_sample_says_how_to_skip_it(monkeypatch):
    monkeypatch.setattr(trials, "FAST_FROM_PULLS", 100)
    monkeypatch.setattr(trials, "why_not_fast", lambda: "numba is absent")
    assert (
        "--trials 0 leaves that out; numba is absent"
        in table(*RADIANCE, "--copies", 1, "--trials", 5).stderr
    )


ODDS_ONLY = """
game: gacha
model: rules
currency: {name: dollars, per_pull: 1080/11}
counters: {lost: 0}
meanings: {lost: 1 after a miss}
rare: {base: 50%, certain: 2}
rules:
  - {if: lost, get: hero, set: {lost: 0}}
  - {chance: 50%, get: hero}
  - {chance: 25%, get: pet, set: {lost: 1}}
"""


def test_money_is_shown_as_decimals_or_left_out(tmp_path):
    spec = ("--spec", write_spec(tmp_path, ODDS_ONLY), "--hero", 1)
    for question in ((), ("--pulls", 1), ("--copies-in", 1), ("--distribution",)):
        shown, without = (table(*spec, *question, *more).stdout for more in ((), ["--no-currency"]))
        assert "/11" not in shown
        assert " 98.18 " in shown
        assert ("dollars" in shown.lower(), "dollars" in without.lower()) == (True, False)
    assert rows(*spec, "--currency", 200, "--no-currency")[0]["pulls"] == 2


def test_the_mean_stands_beside_the_copies():
    assert {row["mean"] for row in rows("--spec", "gacha/blue-archive", "--copies-in", 200)} == {
        "2.4"
    }
    found = rows("--spec", "gacha/genshin-character", "--copies-in", 200)
    summed = sum(Fraction(row["at_least"]) for row in found if row["copies"])
    assert 0 < Fraction(found[0]["mean"]) - summed < 2e-12


def test_any_has_a_column_in_which_a_banner_without_it_needs_all(tmp_path):
    spec, both = ("--spec", write_spec(tmp_path, ODDS_ONLY)), '{"want": {"hero": 1, "pet": 1}'
    found = rows(*spec, "--banner", both + "}", "--banner", both + ', "any": 1}', "--pulls", 1)
    assert [(row["any"], row["chance"]) for row in found] == [(2, "0"), (1, "0.375")]
    assert rows(*spec, "--hero", 1, "--pet", 1, "--any", 1, "--pulls", 1) == found[1:]


def test_the_banners_of_several_specs_are_curves_on_one_plot(tmp_path):
    need_module("matplotlib")
    plot = tmp_path / "plot.svg"
    options = ["--spec", "gacha/star-rail-*", "--copies", 1, "--pulls", 9, "--plot", plot]
    assert "add --one-plot" in table(*options).stderr
    assert table(*options, "--one-plot").exit_code == 0
    drawn = plot.read_text(encoding="utf-8")
    assert drawn.count('id="axes_') == 1
    for name in ("character", "light-cone"):
        assert f"gacha/star-rail-{name}, copies 1" in drawn


def test_help_and_specs_say_what_each_counter_means(tmp_path):
    def said(*words):
        return " ".join(invoke(*words).stdout.split())

    spec = write_spec(tmp_path, ODDS_ONLY)
    assert "--fate the fate points" in said("table", "gacha", "--help")
    assert "--lost 1 after a miss" in said("table", "gacha", "--spec", spec, "--help")
    assert "# The counter lost is 1 after a miss." in said("specs", spec)
    assert "guaranteed is true if the last rare item" in said("specs", "gacha/genshin-weapon")


def test_a_spec_without_seeds_has_all_but_the_seeded_trials(tmp_path):
    spec = write_spec(tmp_path, ODDS_ONLY)
    assert [row["figure"] for row in rows("--spec", spec, "--hero", 1)] == ["pulls", "dollars"]
    for refused in (("table", "--trials", 5), ("witness", "--missing")):
        result = invoke(*refused, "--spec", spec)
        assert (result.exit_code, "seeds" in result.stderr) == (2, True)
    with pytest.raises(InvalidInput, match=r"gacha\.trial needs seeds"):
        evaluate(spec, "gacha.trial", {})
    assert invoke("generate", "--spec", spec, "--out", tmp_path / "out").exit_code == 0
    made = cases(spec, vectors=tmp_path / "out")
    assert {"gacha.cdf", "gacha.simulate", "gacha.copies_in", "gacha.plan_cdf"} <= {
        c.op for c in made
    }
    assert not any("server_seed" in case.input for case in made)
    model, means = faultless(load_spec(spec)), [case for case in made if case.op == "gacha.mean"]
    assert not any(catches(case, model) for case in means)
