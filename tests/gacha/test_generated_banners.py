"""Banners that nobody wrote, against brute force. The benchmarks run many more."""

import pytest
from hypothesis import given, settings

from generated import banner_checks, budget_checks
from generated.banners import banner_specs


@pytest.mark.parametrize("seed", [0, 1, 2, *range(4, 11)])
def test_both_solvers_and_the_second_model_agree_with_brute_force(seed, tmp_path):
    assert banner_checks.disagreements(seed, tmp_path) == []


@pytest.mark.parametrize("seed", range(6))
def test_plans_copies_and_goals_of_any_few_items_agree_with_brute_force(seed, tmp_path):
    assert budget_checks.disagreements(seed, tmp_path) == []


@settings(max_examples=2, derandomize=True)
@given(banner_specs())
def test_they_agree_on_any_small_banner(tmp_path_factory, pair):
    assert list(banner_checks.differences(*pair, tmp_path_factory.mktemp("banner"))) == []


@pytest.mark.parametrize("seed", [2, 4, 5])
def test_a_case_catches_each_mutant_that_differs(seed, tmp_path):
    fates, silent = banner_checks.fates_of_mutants(seed, tmp_path, most=10)
    assert fates["caught"]
    assert silent == []
