"""The public API, which later releases must keep."""

from fractions import Fraction

import pytest

from oracle import api, testing
from support import write_spec


def test_the_public_names():
    assert sorted(api.__all__) == [
        *("AuditReport", "Case", "InvalidInput", "InvalidSpec", "OracleError", "Spec"),
        *("audit", "cases", "evaluate", "load_spec", "spec_ids"),
    ]
    assert sorted(testing.__all__) == ["check", "parametrize"]


def test_a_spec_may_be_an_id_a_path_or_loaded(tmp_path):
    path = write_spec(tmp_path, "extends: limbo/betkyo\nrtp: 97%")
    for spec in (path, str(path), api.load_spec(path)):
        assert api.evaluate(spec, "limbo.win_chance", {"target": 2}) == "0.485"


def test_a_float_is_rejected():
    with pytest.raises(api.InvalidInput, match="not as a float"):
        api.evaluate("limbo/betkyo", "limbo.win_chance", {"target": 1.1})


@testing.parametrize("limbo/betkyo", "limbo.win_chance", tiers=["core", "invalid"])
def test_cases_become_tests(case):
    def win_chance(target):
        if not 101 <= Fraction(target) * 100 <= 10**6 or Fraction(target) * 100 % 1:
            raise ValueError(target)
        return Fraction(99, 100) / Fraction(target)

    testing.check(case, win_chance)


def test_a_wrong_answer_fails_with_the_details():
    valid, *_, invalid = (case for case in api.cases("limbo/betkyo") if case.op == "limbo.round")
    with pytest.raises(AssertionError, match=r'expected "\d.*\n  actual   0\.5'):
        testing.check(valid, lambda **_: 0.5)
    with pytest.raises(AssertionError, match="must be rejected"):
        testing.check(invalid, lambda **_: 1)


def test_finding_no_case_is_an_error_not_an_empty_test():
    with pytest.raises(api.OracleError, match="no case"):
        testing.parametrize("limbo/betkyo", "mines.layout")
