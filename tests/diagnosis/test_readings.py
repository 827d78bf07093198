"""Differences that are read off the answers: conventions, weights, ladders and banners' rates."""

from decimal import Decimal

import pytest

from oracle._diagnosis.diagnosis import diagnose
from oracle._families.gacha.readings import named_models
from oracle._faults.fault import faults_of, model_with
from oracle._fitting.suspects import changes
from oracle._rules.games import operation_named
from oracle._specs.variant import variant
from oracle.api import load_spec
from support.planted import cases_of, diagnosed, observed

SUITS_FIRST = [rank + suit for suit in "DHSC" for rank in [*map(str, range(2, 11)), *"JQKA"]]


def oracle(spec, changed=None):
    rules = variant(spec, changed or {})
    return lambda op, input: operation_named(rules, op).answer(rules, input).output


def only_cause(found):
    (cause,) = found.causes
    assert not found.unexplained
    return cause


def few(spec, op, answer, most=150):
    asked = [c for c in cases_of(spec) if c.op == f"{spec.game}.{op}" and c.reject is None]
    return diagnose(spec, observed(asked[:: len(asked) // most + 1], answer))


@pytest.mark.parametrize(
    ("spec_id", "op", "show", "name", "said", "line"),
    [
        ("tower/stake", "round", lambda rows: rows[::-1], "rows-reversed", "top down", None),
        (
            "tower/stake",
            "round",
            lambda rows: [[tile + 1 for tile in row] for row in rows[::-1]],
            "rows-reversed-and-numbered-from-elsewhere",
            "each number 1 higher",
            None,
        ),
        (
            "diamonds/stake",
            "round",
            lambda gems: [{"cyan": "teal", "red": "ruby"}.get(gem, gem) for gem in gems],
            "outcome.spellings",
            "'teal' for 'cyan'",
            "cyan: teal",
        ),
        (
            "diamonds/stake",
            "round",
            lambda gems: gems[2:] + gems[:2],
            "values-reordered",
            "3, 4, 5, 1, 2",
            None,
        ),
        ("roulette/stake", "round", lambda k: (k + 1) % 37, "outcome.labels", "order", "[1, 2, 3"),
        (
            "mines/stake",
            "layout",
            lambda tiles: [tile % 5 * 5 + tile // 5 for tile in tiles],
            "values-renamed",
            "down the columns of a grid 5 wide",
            None,
        ),
    ],
)
def test_a_convention_in_outputs_is_named(spec_id, op, show, name, said, line):
    spec = load_spec(spec_id)
    right = oracle(spec)
    most = 1_000 if spec.game == "roulette" else 150  # each pocket must show
    cause = only_cause(few(spec, op, lambda *asked: show(right(*asked)), most))
    assert (cause.kind, cause.name) == ("convention", name)
    assert said in cause.cause
    assert line in cause.yaml if line else cause.yaml is None


def test_a_deck_in_the_order_of_its_suits_gets_its_labels():
    spec = load_spec("cards/stake")
    cause = only_cause(few(spec, "round", oracle(spec, {"outcome": {"labels": SUITS_FIRST}}), 60))
    assert "[2D, 3D, 4D, 5D" in cause.yaml


def test_rows_that_are_read_from_the_top_down_are_named():
    spec = load_spec("tower/stake")
    right = oracle(spec)
    found = few(spec, "payout", lambda op, i: right(op, {**i, "outcome": i["outcome"][::-1]}))
    assert only_cause(found).name == "input-outcome"


def test_one_draw_among_plinkos_slots_is_named():
    spec = load_spec("plinko/stake")
    theirs = oracle(spec, {"draw": {"below": "rows + 1", "count": 1}})
    assert "below: rows + 1" in only_cause(few(spec, "round", theirs)).yaml


def test_weights_are_read_to_within_what_the_answers_show(tmp_path):
    path = tmp_path / "crate.yaml"
    path.write_text(
        'game: crate\nseeds: {message: "{client_seed}:{nonce}"}\n'
        "draw: {index: floor(w * n / W)}\n"
        "outcome: {kind: one, labels: [a, b, c, d], weights: [600, 250, 100, 50]}\n"
    )
    spec = load_spec(path)
    theirs = oracle(spec, {"outcome": {"weights": [5, 2, 2, 1]}})
    cause = only_cause(diagnosed(spec, ["round"], theirs))
    assert "weights: [500, 200, 200, 100]" in cause.yaml
    assert "only to within" in cause.cause


@pytest.mark.parametrize(
    ("spec_id", "bet", "line"),
    [
        ("tower/stake", {"difficulty": "medium", "picks": 8}, "kind: fixed"),
        ("mines/stake", {"mines": 3, "picks": 4}, None),
    ],
)
def test_a_wrong_cell_in_a_ladder_of_prices_is_named(spec_id, bet, line):
    spec = load_spec(spec_id)
    right = oracle(spec)

    def theirs(op, input):
        sizes = {name: len(v) if isinstance(v, list) else v for name, v in input.items()}
        return "25.11" if bet.items() <= sizes.items() else right(op, input)

    cause = only_cause(diagnosed(spec, ["multiplier"], theirs))
    assert cause.cause.startswith("Their multiplier is 25.11 at ")
    assert line in cause.yaml if line else cause.yaml is None


def test_an_rtp_is_found_with_its_cap_and_rounding():
    spec = load_spec("chicken/stake")
    money = {"rtp": "96.5%", "multiplier": {"max": 500, "round": {"mode": "floor", "places": 2}}}
    money["payout"] = {"multiplier": "rounded"}
    found = diagnosed(spec, ["multiplier"], oracle(spec, money))
    assert {each.name for each in found.causes} == {"rtp", "multiplier.max", "multiplier.round"}
    assert "rtp: 96.5%" in found.causes[0].yaml


@pytest.mark.parametrize("fault", ["key-and-message-swapped", "text-as-latin-1-or-question-marks"])
def test_a_fault_in_hashing_is_found_together_with_another_rtp(fault):
    spec = load_spec("limbo/stake")
    faults = [each for each in faults_of(spec) if each.name == fault]
    found = diagnosed(spec, ["round"], model_with(variant(spec, {"rtp": "97%"}), faults).answer)
    assert {each.name for each in found.causes} == {fault, "rtp"}
    assert not found.unexplained


def exact_rates(spec, changed):
    right = oracle(spec, changed)
    return lambda _, i: float(right("gacha.cdf", {"banner": i["banner"], "pulls": i["pulls"]}))


def test_a_banners_ramp_and_wanted_chance_are_found_together():
    spec = load_spec("gacha/star-rail-light-cone")
    theirs = exact_rates(spec, {"first_raised": 65, "step": "6%", "wanted": "75%"})
    cause = only_cause(diagnosed(spec, ["success_rate"], theirs))
    assert cause.cause.startswith("They have first_raised 65, step 6%, wanted 75%, where")


def test_the_chance_of_the_50_50_is_blamed_and_not_the_base_rate():
    spec = load_spec("gacha/genshin-radiance")
    rules = changes(spec, list(named_models(spec))[1].settings)["rules"]
    rules[3]["chance"] = "53%"
    cause = only_cause(diagnosed(spec, ["success_rate"], exact_rates(spec, {"rules": rules})))
    assert cause.name == "radiance-rising-chance"
    assert "but with 53% for 52.5%." in cause.cause


@pytest.mark.parametrize(
    ("spec_id", "name"),
    [
        ("gacha/endfield-operator", "endfield-without-free-pulls"),
        ("gacha/genshin-radiance", "radiance-reset-by-a-win"),
    ],
)
def test_a_rival_model_is_pointed_to_by_name(spec_id, name):
    spec = load_spec(spec_id)
    (model,) = (each for each in named_models(spec) if each.name == name)
    asked = [case for case in cases_of(spec) if case.op == "gacha.cdf" and case.reject is None]
    small = [case for case in asked if sum(case.input["banner"].get("want", {}).values()) == 1]
    found = diagnose(spec, observed(small[:24], oracle(spec, changes(spec, model.settings))))
    assert only_cause(found).name == name


def test_a_missing_bonus_is_named():
    spec = load_spec("gacha/blue-archive")
    cause = only_cause(few(spec, "cdf", oracle(spec, {"bonus": None}), 30))
    assert (cause.name, cause.yaml.split()[-2:]) == ("bonus", ["bonus:", "none"])


def test_a_quantile_that_doubles_reach_too_soon_is_named():
    spec = load_spec("gacha/genshin-character")
    right = oracle(spec)

    def theirs(op, input):
        is_one = Decimal(input["q"]) == 1
        return right(op, {**input, "q": "0.9999999999999999"} if is_one else input)

    assert only_cause(diagnosed(spec, ["quantile"], theirs)).name == "quantile-in-doubles"
