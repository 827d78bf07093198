"""The diagnosis as `check` gives it: its options, its limits, and what never fails a case."""

import json
import re
import sys

import pytest

from oracle._diagnosis import steps
from oracle._rules.compare import HEX, Shape
from oracle._specs.load import built_in_specs
from oracle.api import cases
from support import invoke
from support.harness import check

ADAPTER = """
import json, sys
from oracle.api import evaluate
for request in map(json.loads, sys.stdin):
    seq, given = request["seq"], request["input"]
    right = seq and evaluate(request["spec"], request["op"], given)
    print(json.dumps({"seq": seq, **(%s if seq else {"output": {"ops": [%r]}})}), flush=True)
"""
NOISY = '{"output": float(right) * (1 - 3e-10 * (1 + len(str(given)) % 7))}'


def run(tmp_path, spec, op, reply, *options):
    """`reply` is an expression in `given` and `right`."""
    command = [sys.executable, "-c", ADAPTER % (f"({reply})", op)]
    return check(tmp_path, "--spec", spec, *options, "--", *command)


@pytest.fixture
def few_steps(monkeypatch):
    monkeypatch.setattr(steps, "SEARCH_STEPS", 50_000)


@pytest.mark.parametrize("kind", ["error", "reject"])
def test_a_risk_that_the_code_lacks_gets_a_domain_that_passes(tmp_path, few_steps, kind):
    reply = f'{{"{kind}": "no"}} if given["risk"] == "expert" else {{"output": right}}'
    lacking = ("plinko/stake", "plinko.rtp", reply)
    result = run(tmp_path, *lacking)
    cause = result.report["diagnosis"]["causes"][-1]
    assert cause["cause"] == "Every failure has risk expert, and no such case was right."
    assert "--domain 'risk != expert'" in result.stdout
    assert (result.exit_code, run(tmp_path, *lacking, *cause["options"]).exit_code) == (1, 0)


def test_failures_beyond_a_bound_get_that_bound(tmp_path, few_steps):
    reply = '{"error": "no"} if given["rows"] > 12 else {"output": right}'
    (cause,) = run(tmp_path, "plinko/stake", "plinko.rtp", reply).report["diagnosis"]["causes"]
    assert cause["options"] == ["--domain", "rows <= 12"]


def test_noise_is_told_as_noise_with_a_tolerance_that_passes(tmp_path, few_steps):
    noisy = ("gacha/genshin-character", "gacha.mean", NOISY)
    result = run(tmp_path, *noisy)
    (cause,) = result.report["diagnosis"]["causes"]
    assert re.search(r"all within [12]\.\de-9 of the right ones", cause["cause"])
    assert (result.report["diagnosis"]["frequency"], result.report["diagnosis"]["notes"]) == (
        None,
        [],
    )
    assert (result.exit_code, run(tmp_path, *noisy, *cause["options"]).exit_code) == (1, 0)


def test_large_errors_come_before_small_ones_and_noise(tmp_path, few_steps):
    factor = '{"1.01": 1.00007, "2": 1.3, "10": 1.7}.get(f"{float(given[\'target\']):g}", 1 + 1e-9)'
    result = run(
        tmp_path, "limbo/stake", "limbo.win_chance", f'{{"output": float(right) * {factor}}}'
    )
    sizes = result.report["diagnosis"]["unexplained"]["sizes"]
    assert [(round(float(each["relative"]), 1), each["cases"]) for each in sizes] == [
        (0.7, 2),
        (0, 1),
    ]
    shown = re.findall(r"^FAILED (\S+) ", result.stdout, re.M)
    assert sizes[0]["id"] in shown[:3]
    assert sizes[1]["id"] in shown[:3]


def test_a_spec_gets_the_same_diagnosis_alone_or_among_others(tmp_path, few_steps):
    wrong = ("limbo.win_chance", '{"output": float(right) * 97 / 99}')
    alone = run(tmp_path, "limbo/stake", *wrong).report["diagnosis"]
    together = run(tmp_path, "limbo/stake*", *wrong).report["reports"]
    assert [each["diagnosis"] for each in together if each["spec"] == "limbo/stake"] == [alone]


def test_the_project_file_can_switch_the_diagnosis_off(tmp_path, monkeypatch):
    command = [sys.executable, "-c", ADAPTER % ('{"output": 0.5}', "limbo.win_chance")]
    project = {"spec": "limbo/stake", "command": command, "diagnose": "off"}
    (tmp_path / "odds-oracle.yaml").write_text(json.dumps(project))
    monkeypatch.chdir(tmp_path)
    result = invoke("check")
    assert (result.exit_code, "Diagnosis" in result.stdout) == (1, False)


def test_letter_case_in_a_label_never_fails_a_case(tmp_path):
    shouted = '{"output": [gem.replace("pink", "orange").upper() for gem in right]}'
    assert run(tmp_path, "diamonds/stake", "diamonds.round", shouted).exit_code == 0
    assert Shape("text", 1, any_order=True).matches(["a", "B"], ["b", "A"])
    assert not Shape("text").matches("red", "reed")
    assert not HEX.matches("ab", "AB")


def test_a_flag_is_on_every_case_whose_seeds_earn_it():
    for case in (case for spec in built_in_specs("limbo") for case in cases(spec)):
        seeds = "".join(case.input.get(name, "") for name in ("server_seed", "client_seed"))
        nonce = case.input.get("nonce", "")
        assert seeds.isascii() or "unicode" in case.flags, case.id
        assert seeds == "".join(seeds.split()) or "whitespace" in case.flags, case.id
        assert not nonce.isdecimal() or int(nonce) < 2**32 or "wide-nonce" in case.flags, case.id
