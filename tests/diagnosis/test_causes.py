"""Several causes at once, each with the answers that it explains."""

import random
from fractions import Fraction
from functools import partial

import pytest

from oracle._faults.fault import catalogue, model_with
from oracle._specs.variant import variant
from oracle.api import evaluate, load_spec
from support.planted import cases_of, diagnosed, flags_left, observed, score

STAKE = load_spec("limbo/stake")


def with_faults(spec, *names):
    return model_with(spec, [catalogue()[name] for name in names]).answer


def explains(found):
    return {cause.name: cause.explains for cause in found.causes}


def wrong_rounds(answer):
    asked = [c for c in cases_of(STAKE) if c.op == "limbo.round" and c.reject is None]
    return sum(not seen.passed for seen in observed(asked, answer))


def test_two_faults_in_one_function_are_each_named_with_their_cases():
    names = ["no-lower-clamp", "u-rounded-to-12-places"]
    found = diagnosed(STAKE, ["round"], with_faults(STAKE, *names))
    assert explains(found) == {name: wrong_rounds(with_faults(STAKE, name)) for name in names}
    assert (found.matches, len(found.unexplained)) == ((), 0)


def test_two_faults_that_each_spoil_every_round_are_named():
    names = {"nonce-plus-one", "words-little-endian"}
    assert set(explains(diagnosed(STAKE, ["round"], with_faults(STAKE, *names)))) == names


def test_a_fault_on_top_of_another_spec_is_named_with_that_spec():
    answer = with_faults(load_spec("limbo/betkyo"), "no-lower-clamp")
    found = diagnosed(STAKE, ["digest", "round"], answer)
    assert set(explains(found)) == {"limbo/betkyo", "no-lower-clamp"}
    assert len(found.unexplained) == 0


def test_two_faults_in_two_operations_are_named():
    found = diagnosed(STAKE, ["round", "payout"], with_faults(STAKE, "no-lower-clamp", "tie-loses"))
    assert set(explains(found)) == {"no-lower-clamp", "tie-loses"}


def test_a_fault_in_one_function_only_is_said_to_be_there_only():
    faulty = with_faults(STAKE, "no-lower-clamp")

    def answer(op, input):
        return faulty(op, input) if op == "limbo.round" else evaluate(STAKE, op, input)

    found = diagnosed(STAKE, ["round", "from_digest"], answer)
    assert found.matches == ()
    assert found.causes[0].cause.endswith("for limbo.round, but not for limbo.from_digest.")


def test_a_cause_that_one_right_answer_contradicts_is_not_named():
    faulty, low = with_faults(STAKE, "no-lower-clamp"), []

    def answer(op, input):
        low.extend([input] * (Fraction(faulty(op, input)) < 1))
        return "1.00" if low[:1] == [input] else faulty(op, input)

    found = diagnosed(STAKE, ["round"], answer)
    assert found.causes == ()
    assert len(found.unexplained) == len(low) - 1 == flags_left(found)["lower-clamp"]


@pytest.mark.parametrize(("name", "op"), [("plinko/stake", "round"), ("roulette/stake", "round")])
def test_answers_that_agree_only_by_luck_name_nothing(name, op):
    spec = load_spec(name)
    unknown = variant(spec, {"seeds": {"message": "{nonce}#{client_seed}#{cursor}"}})
    found = diagnosed(spec, [op], partial(evaluate, unknown))
    assert found.causes == ()
    assert len(found.unexplained) > 200


def test_code_that_always_answers_0_is_not_given_a_cause_that_turns_some_wins_into_losses():
    assert diagnosed(STAKE, ["payout"], lambda *_: 0).causes == ()


def test_causes_that_give_the_same_answers_are_alternatives():
    found = diagnosed(STAKE, ["round"], with_faults(STAKE, "outcome-capped-at-a-million"))
    first = found.causes[0]
    assert first.name == "outcome-capped-at-a-million"
    assert {"max", "limbo/housebets"} <= set(first.alternatives)
    assert first.yaml == "extends: limbo/stake\nmax: 1000000\n"


@pytest.mark.parametrize("seed", range(5))
def test_random_faults_are_named_and_no_others(seed):
    result = score(seed, games=["limbo", "crash", "wheel", "diamonds", "tower"])
    assert (result.unnamed, result.absent) == (set(), set())


@pytest.mark.parametrize("junk", ["0.5", "-1", "1e999999", None, [], {"a": 1}, True, "text"])
def test_one_wrong_answer_of_any_form_is_left_unexplained(junk):
    odd = random.Random(1).choice([c for c in cases_of(STAKE) if c.op == "limbo.chase"]).input
    found = diagnosed(STAKE, ["chase"], lambda op, i: junk if i == odd else evaluate(STAKE, op, i))
    assert (found.causes, len(found.unexplained), found.notes) == ((), 1, ())
