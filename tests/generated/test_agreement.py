"""A seeded sample of what `tests/benchmarks generated` tries by the thousand."""

import pytest
from hypothesis import given, settings

from generated.agreement import Comparison
from generated.specs import spec_from_seed, specs


@pytest.mark.parametrize("seed", range(20))
def test_the_oracle_the_second_model_and_brute_force_agree(tmp_path, seed):
    text = spec_from_seed(seed)
    comparison = Comparison(text, tmp_path).run()
    assert comparison.compared.total() >= 10
    assert comparison.disagreements == [], text


@settings(max_examples=6)
@given(specs("draws", "mines"))
def test_they_agree_on_what_hypothesis_draws(tmp_path_factory, text):
    assert Comparison(text, tmp_path_factory.mktemp("spec")).run().disagreements == []


def test_a_wrong_price_is_a_disagreement(tmp_path, monkeypatch):
    monkeypatch.setattr("oracle._rules.money.MoneyRules.factor", lambda *_: 7)
    found = Comparison(spec_from_seed(0, "mines"), tmp_path).run().disagreements
    assert any(each.startswith("payout of the oracle") for each in found)
