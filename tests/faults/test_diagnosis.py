import pytest

from oracle._diagnosis.diagnosis import diagnose
from oracle._diagnosis.observation import Observation
from oracle._faults.fault import catalogue
from oracle._vectors.model import is_right
from oracle.api import cases, evaluate, load_spec


def diagnosis(name, op, answer):
    valid = [case for case in cases(name) if case.op == op and case.reject is None]
    outputs = [(case, answer(op, case.input)) for case in valid]
    return diagnose(load_spec(name), [Observation(c, is_right(c, o), False, o) for c, o in outputs])


def matches(found):
    return {match.name: match for match in found.matches}


def test_a_passing_run_has_no_diagnosis():
    assert diagnosis("limbo/stake", "limbo.round", lambda *a: evaluate("limbo/stake", *a)) is None


@pytest.mark.once
def test_exact_arithmetic_is_told_its_spec_and_how_rare_the_difference_is():
    found = diagnosis("limbo/betkyo", "limbo.round", lambda *a: evaluate("limbo/betkyo-exact", *a))
    assert set(matches(found)) == {"limbo/betkyo-exact", "exact-for-binary64"}
    assert "1 in 3.6e10" in matches(found)["limbo/betkyo-exact"].frequency
    assert found.simplest.tier == "edge"
    assert found.frequency.startswith("None of 200")


@pytest.mark.once
@pytest.mark.parametrize(
    ("name", "op", "fault", "frequency"),
    [
        ("limbo/stake", "limbo.round", "no-lower-clamp", "about 1 in 1"),
        ("limbo/betkyo", "limbo.round", "client-seed-trimmed", "needs unusual input"),
        ("mines/duel", "mines.layout", "modulo-bias", "at most 1 in"),
        ("mines/duel", "mines.payout", "payout-rounded-half-down", None),
    ],
)
def test_a_fault_is_named_alone(name, op, fault, frequency):
    found = matches(diagnosis(name, op, catalogue()[fault].model(load_spec(name)).answer))
    assert list(found) == [fault]
    assert frequency in found[fault].frequency if frequency else found[fault].frequency is None


def test_a_neighbouring_formula_is_named_as_its_spec():
    round = {"server_seed": "a", "client_seed": "a", "nonce": 383}
    assert evaluate("limbo/stake-2026", "limbo.round", round) == "341.04"
    found = diagnosis("limbo/stake", "limbo.round", lambda *a: evaluate("limbo/stake-2026", *a))
    assert "limbo/stake-2026" in matches(found)


def test_it_never_guesses():
    """One answer that the fault does not explain is enough to withhold the match."""
    model = catalogue()["no-lower-clamp"].model(load_spec("limbo/stake"))

    def answer(op, input):
        return "7.77" if input["nonce"] == "255" else model.answer(op, input)

    assert diagnosis("limbo/stake", "limbo.round", answer).matches == ()
