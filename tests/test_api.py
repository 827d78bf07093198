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


def refusing(**_):
    raise ValueError("rtp is needed")


@pytest.mark.parametrize("function", [refusing, lambda rtp, **_: 1, lambda **given: given["rtp"]])
def test_a_refusal_skips_only_a_case_that_leaves_out_an_optional_input(function):
    valid = [case for case in api.cases("mines/duel") if case.reject is None]
    short = next(case for case in valid if "default" in case.flags and "rtp" not in case.input)
    with pytest.raises(pytest.skip.Exception, match="optional input"):
        testing.check(short, function)
    with pytest.raises(AssertionError, match="a wrong answer"):
        testing.check(short, lambda **_: -1)
    with pytest.raises((ValueError, TypeError, KeyError)):
        testing.check(next(case for case in valid if case.op == "seed.commit"), function)


def test_finding_no_case_is_an_error_not_an_empty_test():
    with pytest.raises(api.OracleError, match="no case"):
        testing.parametrize("limbo/betkyo", "mines.layout")
