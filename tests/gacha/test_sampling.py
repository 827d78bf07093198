import math
import random
from itertools import pairwise

import pytest

from oracle._faults.coverage import catches
from oracle._faults.fault import catalogue
from oracle._vectors.model import sample_verdict
from oracle._vectors.sampling import allowed_gap, judge_rate, judge_sample
from oracle.api import cases, evaluate, load_spec, spec_ids

GACHA = [name for name in spec_ids() if name.startswith("gacha/")]


def simulations(name):
    return [case for case in cases(name) if case.op == "gacha.simulate"]


def sample_from(cdf, case, seed):
    weights = [float(b) - float(a) for a, b in pairwise([0, *cdf])]
    return random.Random(seed).choices(range(len(cdf)), weights, k=case.input["trials"])


def faulty_verdicts(name, fault, op="gacha.simulate"):
    model = catalogue()[fault].model(load_spec(name))
    found = [case for case in cases(name) if case.op == op]
    for case in found:
        last = case.input.get("pulls", 1500)
        cdf = [model.answer_cdf(case.input["banner"], pulls) for pulls in range(last + 1)]
        if op == "gacha.simulate":
            yield sample_verdict(case, sample_from(cdf, case, 0), len(found))
        else:
            yield sample_verdict(case, cdf[-1], len(found))


def test_the_allowed_gap_spends_no_more_than_the_runs_false_alarm_rate():
    for trials, samples in [(10_000, 5), (50_000, 3), (1, 1)]:
        rate = samples * 2 * math.exp(-2 * trials * float(allowed_gap(trials, samples)) ** 2)
        assert 0.9e-6 < rate <= 1e-6


@pytest.mark.parametrize("name", GACHA)
def test_an_honest_simulator_passes(name):
    found = simulations(name)
    for seed, case in enumerate(found[:3]):
        verdict = sample_verdict(case, sample_from(case.output, case, seed), len(found))
        assert verdict.passed
        assert verdict.hidden_gap < 0.06


@pytest.mark.parametrize("name", ["gacha/genshin-character", "gacha/wuthering-waves"])
def test_a_soft_pity_one_pull_late_is_caught(name):
    assert any(not v.passed and v.at_pulls for v in faulty_verdicts(name, "soft-pity-one-late"))


@pytest.mark.parametrize("op", ["gacha.simulate", "gacha.success_rate"])
@pytest.mark.parametrize("name", ["gacha/genshin-character", "gacha/genshin-radiance"])
def test_a_certain_pull_that_skips_the_50_50_is_caught(name, op):
    assert any(not v.passed for v in faulty_verdicts(name, "hard-pity-gives-wanted", op))


def test_the_oracles_own_rate_passes_its_case():
    case = next(
        c
        for c in cases("gacha/genshin-character")
        if "pity-89-pulls-1-" in c.id and c.op == "gacha.success_rate"
    )
    assert case.output == "0.5"
    assert sample_verdict(case, evaluate(case.spec, case.op, case.input), 1000).passed


@pytest.mark.parametrize(
    ("chance", "rate", "passes"),
    [
        ("0.5", 0.52, True),
        ("0.5", "0.53", False),
        ("0.5", 50, False),
        ("0.5", [0.5], False),
        ("0", "0.0001", False),
        ("1", "0.9999", False),
        ("1", 1, True),
    ],
)
def test_a_rate_is_held_to_the_gap_and_to_what_is_possible(chance, rate, passes):
    assert judge_rate(chance, 80, 10_000, rate, 1).passed == passes


def test_an_exchange_of_201_by_default_is_caught():
    model = catalogue()["default-exchange-one-late"].model(load_spec("gacha/limbus"))
    assert any(catches(case, model) for case in cases("gacha/limbus") if "default" in case.flags)


def test_a_missed_exchange_gives_an_impossible_value():
    verdict = next(faulty_verdicts("gacha/limbus", "exchange-missed"))
    assert not verdict.passed
    assert "201 pulls is impossible" in verdict.explanation


@pytest.mark.parametrize("sample", [[1], [1, 2, 1], [1, 0], [1, 1.5], [1, "x"], [1, "1e999999"], 2])
def test_a_malformed_sample_fails_at_once(sample):
    assert judge_sample(["0", "0.5", "1"], [(1, 2)], 2, [1, 2], 1).passed
    assert not judge_sample(["0", "0.5", "1"], [(1, 2)], 2, sample, 1).passed
