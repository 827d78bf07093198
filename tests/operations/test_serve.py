import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from oracle._specs.load import built_in_operations
from oracle.api import InvalidInput, cases, evaluate
from support import invoke, write_spec


def replies(*requests, options=()):
    lines = [each if isinstance(each, str) else json.dumps(each) for each in requests]
    result = invoke("serve", *options, input="\n".join(lines))
    assert result.exit_code == 0
    return [json.loads(line) for line in result.stdout.splitlines()]


def ask(spec, op, **input):
    return {"seq": 1, "spec": spec, "op": op, "input": input}


def test_hello_offers_every_operation():
    (reply,) = replies({"seq": 0, "op": "hello", "input": {"protocol": 1}})
    assert reply["output"]["ops"] == list(built_in_operations())
    assert reply["output"]["rejects"] is True


@pytest.mark.parametrize(
    ("request_", "kind"),
    [
        (ask("mines/duel", "mines.survival", mines=3, picks=23), "reject"),
        (ask("limbo/betkyo", "limbo.win_chance", target="1.005"), "reject"),
        (ask("limbo/betkyo", "limbo.win_chance", target="2", targets="3"), "reject"),
        (
            ask("limbo/betkyo", "limbo.round", server_seed="a", client_seed="a", nonce="-1"),
            "reject",
        ),
        (ask("limbo/betkyo", "seed.commit", server_seed="\ud800"), "reject"),
        (ask("gacha/limbus", "gacha.mean", banner={"identities": 5000}), "reject"),
        (ask("limbo/betkyo", "mines.survival", mines=3, picks=1), "unsupported"),
        (ask("limbo/betkyo", "limbo.nothing"), "unsupported"),
        (ask("spec/limbo/betkyo.yaml", "limbo.win_chance", target="2"), "unsupported"),
        ("not json", "error"),
        ("[" * 100_000, "error"),
        ("x" * 3_000_000, "error"),
    ],
    ids=lambda value: str(value)[:60],
)
def test_a_bad_request_gets_one_reply_and_the_next_is_still_answered(request_, kind):
    bad, good = replies(request_, ask("limbo/betkyo", "limbo.win_chance", target=1.98))
    assert set(bad) == {"seq", kind}
    assert good == {"seq": 1, "output": "0.5"}


def test_a_users_spec_is_served_under_its_id(tmp_path):
    path = write_spec(tmp_path, "extends: limbo/betkyo\nrtp: 97%")
    request = ask("local/own", "limbo.win_chance", target="2")
    assert replies(request, options=["--spec", path]) == [{"seq": 1, "output": "0.485"}]


SAMPLES = {
    case.op: case
    for name in ("limbo/duel", "mines/housebets", "gacha/genshin-weapon")
    for case in reversed(cases(name))
    if case.op not in ("gacha.simulate", "gacha.sample_quantiles")
}
junk = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.decimals(),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(), inner, max_size=2),
    max_leaves=3,
)


@settings(max_examples=400)
@given(st.sampled_from(list(SAMPLES.values())), junk, st.data())
def test_any_value_in_any_field_is_answered_or_rejected(case, value, data):
    input = {**case.input, data.draw(st.sampled_from(list(case.input))): value}
    with suppress(InvalidInput):
        assert json.dumps(evaluate(case.spec, case.op, input))


def test_a_long_request_is_noted_on_standard_error_and_still_answered(monkeypatch):
    monkeypatch.setattr("oracle._cli.serve._SECONDS_BETWEEN_NOTES", 0.01)
    asked = {"game_hash": "a" * 64, "steps": 400_000}
    request = {"seq": 1, "spec": "crash/stake", "op": "crash.previous", "input": asked}
    result = invoke("serve", input=json.dumps(request))
    assert "still working on one request" in result.stderr
    assert len(json.loads(result.stdout)["output"]) == 64
