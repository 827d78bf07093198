import math
import random
from itertools import pairwise

import pytest

from oracle._faults.fault import catalogue
from oracle._operations.sampling import allowed_gap, judge_sample
from oracle._vectors.model import sample_verdict
from oracle.api import cases, load_spec, spec_ids

GACHA = [name for name in spec_ids() if name.startswith("gacha/")]


def simulations(name):
    return [case for case in cases(name) if case.op == "gacha.simulate"]


def sample_from(cdf, case, seed):
    weights = [float(b) - float(a) for a, b in pairwise([0, *cdf])]
    return random.Random(seed).choices(range(len(cdf)), weights, k=case.input["trials"])


def faulty_verdicts(name, fault):
    model, found = catalogue()[fault].model(load_spec(name)), simulations(name)
    for case in found:
        cdf = [model.gacha_cdf(case.input["banner"], pulls) for pulls in range(1500)]
        yield sample_verdict(case, sample_from(cdf, case, 0), len(found))


def test_the_allowed_gap_spends_no_more_than_the_runs_false_alarm_rate():
    for trials, samples in [(10_000, 5), (50_000, 3), (1, 1)]:
        rate = samples * 2 * math.exp(-2 * trials * float(allowed_gap(trials, samples)) ** 2)
        assert 0.9e-6 < rate <= 1e-6


@pytest.mark.once
@pytest.mark.parametrize("name", GACHA)
def test_an_honest_simulator_passes_over_many_seeds(name):
    found = simulations(name)
    for seed in range(40):
        case = found[seed % len(found)]
        verdict = sample_verdict(case, sample_from(case.output, case, seed), len(found))
        assert verdict.passed
        assert verdict.hidden_gap < 0.06


@pytest.mark.once
@pytest.mark.parametrize("name", [name for name in GACHA if name != "gacha/limbus"])
def test_a_soft_pity_one_pull_late_is_caught(name):
    assert any(not v.passed and v.at_pulls for v in faulty_verdicts(name, "soft-pity-one-late"))


def test_a_missed_exchange_gives_an_impossible_value():
    verdict = next(faulty_verdicts("gacha/limbus", "exchange-missed"))
    assert not verdict.passed
    assert "201 pulls is impossible" in verdict.explanation


@pytest.mark.parametrize("sample", [[1], [1, 2, 1], [1, 0], [1, 1.5], [1, "x"], [1, "1e999999"], 2])
def test_a_malformed_sample_fails_at_once(sample):
    assert judge_sample(["0", "0.5", "1"], [(1, 2)], 2, [1, 2], 1).passed
    assert not judge_sample(["0", "0.5", "1"], [(1, 2)], 2, sample, 1).passed
