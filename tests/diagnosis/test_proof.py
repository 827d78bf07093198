"""Nothing is stated that was not proved, and what is only suspected is worded as a guess."""

import hmac
import math
from fractions import Fraction
from functools import partial

import pytest

from oracle._diagnosis import luck, steps
from oracle._diagnosis.diagnosis import diagnose
from oracle._diagnosis.slips import slips_of
from oracle._diagnosis.steps import StepMeter
from oracle._faults.fault import catalogue, faultless
from oracle._specs.variant import variant
from oracle.api import evaluate, load_spec
from support import unseen
from support.planted import cases_of, diagnosed, observed

STAKE = load_spec("limbo/stake")


def names(found):
    return {each.name for each in found}


def own(tmp_path, text):
    (tmp_path / "own.yaml").write_text(text)
    return load_spec(tmp_path / "own.yaml")


def valid(spec, op):
    return [case for case in cases_of(spec) if case.op == op and case.reject is None]


def without_cursor_or_scale(_, given):
    message = f"{given['client_seed']}:{int(given['nonce'])}".encode()
    word = int.from_bytes(hmac.digest(given["server_seed"].encode(), message, "sha256")[:4], "big")
    return 1 if word % 101 == 0 else max(1, math.floor(2**32 / (word + 1) * 0.99) / 100)


@pytest.mark.parametrize("allowance", [20_000, 150_000, steps.SEARCH_STEPS])
def test_a_search_cut_short_states_the_true_causes_or_nothing(monkeypatch, allowance):
    is_whole = allowance == steps.SEARCH_STEPS
    monkeypatch.setattr(steps, "SEARCH_STEPS", allowance)
    asked = valid(STAKE, "limbo.round")[::2]
    found = diagnose(STAKE, observed(asked, without_cursor_or_scale))
    true = {"scale-lost", "cursor-left-out"}
    assert names(found.causes) == true if is_whole else names(found.causes) <= true
    assert is_whole or "used up its allowance" in found.notes[0]


def test_other_weights_are_not_taken_for_a_shuffle_on_one_answer(tmp_path, monkeypatch):
    monkeypatch.setattr(steps, "SEARCH_STEPS", 400_000)
    spec = own(
        tmp_path,
        "game: case\nseeds: {message: '{client_seed}:{nonce}:{cursor}'}\n"
        "draw: {index: floor(w * n / W)}\n"
        "outcome: {kind: one, labels: [a, b, c, d, e], weights: [79920, 15980, 3200, 640, 260]}\n",
    )
    theirs = variant(spec, {"outcome": {"weights": [78736, 17149, 3141, 702, 272]}})
    found = diagnosed(spec, ["from_digest"], partial(evaluate, theirs))
    assert names(found.causes) <= {"outcome.weights"}


def test_one_answer_that_is_a_unit_off_makes_only_a_guess():
    faulty = catalogue()["no-lower-clamp"].model(STAKE).answer
    seen = observed(valid(STAKE, "limbo.round"), faulty)
    one = next(each for each in seen if not each.passed)
    found = diagnose(STAKE, [one, *[each for each in seen if each.passed][:100]])
    assert (found.causes, found.matches, found.unexplained) == ((), (), (one,))
    (hint,) = found.hints
    assert hint.guess.startswith("Perhaps outcomes below the minimum")
    assert hint.doubt == "It gives 1 wrong answer, which could be luck."


def test_a_constant_that_nearly_misses_some_answers_is_only_a_guess(monkeypatch):
    monkeypatch.setattr(steps, "SEARCH_STEPS", 400_000)
    close, round_ = (variant(STAKE, {"rtp": rtp}) for rtp in ("97.000001%", "97%"))
    asked = valid(STAKE, "limbo.round")[:200]
    largest = max(asked, key=lambda case: Fraction(case.output)).input

    def answer(op, given):
        right = evaluate(round_, op, given)
        return float(right) + 0.01 if given == largest else evaluate(close, op, given)

    found = diagnose(STAKE, observed(asked, answer))
    assert not any("RTP 97%," in cause.cause for cause in found.causes)


def test_yaml_that_leaves_answers_wrong_is_not_said_to_match():
    theirs = catalogue()["client-seed-trimmed"].model(variant(STAKE, {"rtp": "97%"})).answer
    found = diagnosed(STAKE, ["round"], theirs)
    assert names(found.causes) == {"rtp", "client-seed-trimmed"}
    assert [cause.yaml for cause in found.causes] == [None, None]
    (hint,) = found.hints
    assert hint.yaml == "extends: limbo/stake\nrtp: 97%\n"
    assert hint.doubt.startswith("It spoils no right answer, but leaves")


def test_yaml_that_would_spoil_another_operation_is_not_printed():
    theirs = variant(STAKE, {"rtp": "97%"})

    def answer(op, given):
        return evaluate(theirs if op == "limbo.win_chance" else STAKE, op, given)

    found = diagnosed(STAKE, ["win_chance", "bucket"], answer)
    (cause,) = found.causes
    assert cause.cause.endswith("This holds for limbo.win_chance, but not for limbo.bucket.")
    assert (cause.yaml, found.hints) == (None, ())


def test_doubles_at_ties_are_not_taken_for_another_rounding(tmp_path):
    spec = own(
        tmp_path,
        "extends: mines/stake\narithmetic: binary64\n"
        "multiplier: {round: {mode: half-up, places: 2}}\n",
    )

    def choose(n, k):
        whole, some, rest = (math.prod(map(float, range(x, 0, -1))) for x in (n, k, n - k))
        return whole / (some * rest)

    def multiplier(_, cell):
        fair = choose(25, cell["picks"]) / choose(25 - cell["mines"], cell["picks"])
        return math.floor(0.99 * fair * 100 + 0.5) / 100

    asked = [c for c in valid(spec, "mines.multiplier") if c.input.get("rtp", "0.99") == "0.99"]
    found = diagnose(spec, observed(asked, multiplier))
    assert [(cause.name, cause.yaml) for cause in found.causes] == [("float-error-at-ties", None)]
    assert not found.unexplained


GENSHIN = load_spec("gacha/genshin-character")


def rates_under(changes):
    theirs = faultless(variant(GENSHIN, changes)).answer
    return diagnose(GENSHIN, observed(valid(GENSHIN, "gacha.success_rate"), theirs))


def test_a_simulators_cause_states_its_bound():
    cause = rates_under({"first_raised": "75"}).causes[0]
    assert "first_raised: 75" in cause.yaml
    assert "is below 1 in 1,000" in cause.bound


def test_a_simulator_is_never_told_a_rate_as_a_fact(monkeypatch):
    monkeypatch.setattr(steps, "SEARCH_STEPS", 600_000)
    assert not names(rates_under({"base": "0.88%"}).causes)


@pytest.mark.parametrize(("degrees", "quantile"), [(1, 10.83), (10, 29.59), (100, 149.45)])
def test_a_fit_is_judged_at_the_tabulated_quantile_of_chi_squared(degrees, quantile):
    assert luck.is_good_fit(0.99 * quantile, degrees)
    assert not luck.is_good_fit(1.05 * quantile, degrees)


@pytest.mark.parametrize(
    ("name", "op", "fault"),
    [
        ("dice/stake", "dice.multiplier", {"rtp": "97%"}),
        ("gacha/blue-archive", "gacha.mean", {"bonus": [{"every": "199", "get": "any"}]}),
    ],
)
def test_the_steps_taken_do_not_depend_on_what_is_cached(name, op, fault):
    spec = load_spec(name)
    seen = observed(valid(spec, op), partial(evaluate, variant(spec, fault)))
    meters = [StepMeter(), StepMeter()]
    first, second = (diagnose(spec, seen, "quick", meter) for meter in meters)
    assert first.causes
    assert (first, meters[0].taken) == (second, meters[1].taken)


@pytest.mark.parametrize("seed", [4, 5])
def test_nothing_false_is_said_of_a_generated_specs_mutant(tmp_path, seed):
    code = unseen.implementation(seed, tmp_path)
    found, _, _ = unseen.diagnosed(code.spec, code.seen)
    assert list(unseen.falsehoods(code, found, tmp_path)) == []


def test_the_benchmarks_check_sees_a_false_cause_and_false_yaml(tmp_path):
    def coded(rtp):
        answer = partial(evaluate, variant(STAKE, {"rtp": rtp}))
        seen = observed(valid(STAKE, "limbo.win_chance"), answer)
        return unseen.Implementation(STAKE, "mutant", rtp, answer, seen)

    found = diagnose(STAKE, coded("97%").seen)
    assert list(unseen.falsehoods(coded("97%"), found, tmp_path)) == []
    yaml, fresh, cause = unseen.falsehoods(coded("96%"), found, tmp_path)
    assert fresh.endswith("otherwise than the code does")
    assert (yaml.startswith("the YAML fails"), cause.startswith("rtp gives 0")) == (True, True)


def test_no_slip_leaves_a_round_without_words_to_draw_for_ever(tmp_path):
    spec = own(tmp_path, "extends: roulette/stake\ndraw: {bits: 8, at: [-4]}\n")
    places = [slip.settings.get(("draw", "at")) for slip in slips_of(spec)]
    assert ["-5"] in places
    assert [] not in places


def test_a_pattern_speaks_only_of_the_answers_that_follow_it():
    asked = valid(STAKE, "limbo.win_chance")
    scaled = [case.input for case in asked[::2]]

    def answer(op, given):
        right = float(evaluate(STAKE, op, given))
        return right * 100 if given in scaled else math.sqrt(right) + 2

    (cause,) = (found := diagnose(STAKE, observed(asked, answer))).causes
    assert cause.cause.startswith("The answers that it explains are 100 times the right ones.")
    assert len(found.unexplained) == len(asked) - len(scaled)
