"""`matches` lists what agrees with every answer, and says how often it shows."""

import re
from functools import partial

import pytest

from oracle._diagnosis.observation import Diagnosis
from oracle._faults.fault import catalogue
from oracle.api import evaluate, load_spec
from support.planted import diagnosed, flags_left


def diagnosis(name, op, answer):
    return diagnosed(load_spec(name), [op], answer)


def faulty(name, fault):
    return catalogue()[fault].model(load_spec(name)).answer


def matches(found):
    return {match.name: match for match in found.matches}


def test_a_passing_run_has_no_diagnosis():
    assert diagnosis("limbo/stake", "round", partial(evaluate, "limbo/stake")) == Diagnosis()


def test_exact_arithmetic_is_told_its_spec_and_how_rare_the_difference_is():
    found = diagnosis("limbo/betkyo", "round", partial(evaluate, "limbo/betkyo-exact"))
    assert set(matches(found)) == {"limbo/betkyo-exact", "exact-for-binary64"}
    odds = re.search(r"about 1 in (\S+) rounds", matches(found)["limbo/betkyo-exact"].frequency)
    assert float(odds[1]) == pytest.approx(3.6e10, rel=0.1)  # an estimate of the counted figure
    assert {cause.name for cause in found.causes} == set(matches(found))


@pytest.mark.parametrize(
    ("name", "op", "fault", "frequency"),
    [
        ("limbo/stake", "round", "no-lower-clamp", "about 1 in 100 rounds"),
        ("limbo/betkyo", "round", "client-seed-trimmed", "needs unusual input"),
        ("mines/duel", "layout", "modulo-bias", "at most 1 in"),
        ("mines/duel", "payout", "payout-rounded-half-down", None),
    ],
)
def test_a_fault_is_named_alone(name, op, fault, frequency):
    found = matches(diagnosis(name, op, faulty(name, fault)))
    assert list(found) == [fault]
    assert frequency in found[fault].frequency if frequency else found[fault].frequency is None


def test_a_neighbouring_formula_is_named_as_its_spec():
    round = {"server_seed": "a", "client_seed": "a", "nonce": 383}
    assert evaluate("limbo/stake-2026", "limbo.round", round) == "341.04"
    found = diagnosis("limbo/stake", "round", partial(evaluate, "limbo/stake-2026"))
    assert "limbo/stake-2026" in matches(found)


def test_answers_that_a_fault_does_not_explain_withhold_the_match_but_not_the_cause():
    model = faulty("limbo/stake", "no-lower-clamp")

    def answer(op, input):
        return "7.77" if input["nonce"] == "1000000" else model(op, input)

    found = diagnosis("limbo/stake", "round", answer)
    assert found.matches == ()
    assert [cause.name for cause in found.causes] == ["no-lower-clamp"]
    assert (len(found.unexplained), flags_left(found)) == (2, {"small-nonce": 2})


def test_a_stuck_cursor_is_not_called_rare():
    stuck = faulty("mines/stake", "stream-repeats-first-digest")
    found = diagnosis("mines/stake", "layout", stuck)
    assert found.causes[0].frequency.startswith("It shows in about")
    assert "with mines" in found.causes[0].frequency
