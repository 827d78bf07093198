"""An adapter that always needs an optional input is not failed for it, nor passed."""

import json
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from oracle._harness.reports import diagnosis
from oracle._harness.results import NEEDS_INPUT
from oracle.api import cases
from support import invoke, need_program
from support.harness import check

SPEC, OP = "mines/duel", "mines.multiplier"
ASKED = ["--spec", SPEC, "--op", OP, "--id", "default*", "--id", "*-mines-1-picks*"]
LEFT_OUT = {c.id for c in cases(SPEC) if c.op == OP and "default" in c.flags}
REFUSALS = [{"reject": "no rtp"}, {"error": "KeyError: rtp"}]
ADAPTER = """
import json, sys
from math import comb
without, scale = json.loads(sys.argv[1]), float(sys.argv[2])
for request in map(json.loads, sys.stdin):
    given = request["input"]
    if request["op"] == "hello":
        reply = {"output": {"name": "needy", "ops": ["mines.multiplier"]}}
    elif "rtp" not in given:
        reply = without or sys.exit(1)
    else:
        fair = comb(25, given["picks"]) / comb(25 - given["mines"], given["picks"])
        reply = {"output": scale * float(given["rtp"]) * fair} if scale else without
    print(json.dumps({"seq": request["seq"], **reply}), flush=True)
"""


def adapter(without_rtp, scale=1):
    return ["--", sys.executable, "-S", "-c", ADAPTER, json.dumps(without_rtp), scale]


def with_status(result, status):
    return {case["id"] for case in result.report["cases"] if case["status"] == status}


@pytest.mark.parametrize("refusal", REFUSALS)
def test_a_refusal_is_not_tested_and_every_report_says_so(tmp_path, refusal):
    reports = ["--junit", tmp_path / "r.xml", "--html", tmp_path / "r.html"]
    result = check(tmp_path, *ASKED, *reports, *adapter(refusal))
    assert (result.exit_code, with_status(result, "not-tested")) == (0, LEFT_OUT)
    (group,) = result.report["untested"]
    assert (group["reason"], group["cases"]) == (NEEDS_INPUT, len(LEFT_OUT))
    line = f"{len(LEFT_OUT)} cases of {OP}: {NEEDS_INPUT}"
    assert line in result.stdout
    assert line in (tmp_path / "r.html").read_text(encoding="utf-8")
    skipped = [each.get("message") for each in ElementTree.parse(reports[1]).iter("skipped")]
    assert skipped == [f"not-tested: {NEEDS_INPUT}: {next(iter(refusal.values()))}"] * len(LEFT_OUT)


@pytest.mark.parametrize(("reply", "status"), [({"output": 99}, "failed"), (None, "lost")])
def test_a_wrong_answer_or_a_crash_still_fails(tmp_path, reply, status):
    result = check(tmp_path, *ASKED, *adapter(reply))
    assert (result.exit_code, with_status(result, status)) == (1, LEFT_OUT)


@pytest.mark.parametrize("refusal", REFUSALS)
def test_refusing_the_other_cases_too_still_fails(tmp_path, refusal):
    result = check(tmp_path, *ASKED, *adapter(refusal, scale=0))
    assert (result.exit_code, with_status(result, "not-tested")) == (1, LEFT_OUT)


@pytest.mark.parametrize("required", ["all", OP, "core"])
def test_require_forgives_a_refusal_where_the_operation_is_tested(tmp_path, required):
    result = check(tmp_path, *ASKED, "--require", required, *adapter(REFUSALS[0]))
    assert (result.exit_code, with_status(result, "not-tested")) == (0, LEFT_OUT)


def test_require_fails_an_operation_that_has_only_refusals(tmp_path):
    refusing = ("--spec", SPEC, "--flag", "default", "--op", OP, "--op", "mines.payout")
    requests = tmp_path / "requests.jsonl"
    assert invoke("check", *refusing, "--write-requests", requests).exit_code == 0
    asked = list(map(json.loads, requests.read_text().splitlines()))
    served = invoke("serve", input=requests.read_bytes()).stdout.splitlines()
    replies = [
        json.dumps({"seq": request["seq"], **REFUSALS[0]}) if request["op"] == OP else reply
        for request, reply in zip(asked, served, strict=True)
    ]
    (tmp_path / "replies.jsonl").write_text("\n".join(replies))
    graded = [*refusing, "--replies", tmp_path / "replies.jsonl"]
    assert check(tmp_path, *graded).exit_code == 0
    result = check(tmp_path, *graded, "--require", OP)
    assert result.exit_code == 1
    assert {case["id"] for case in result.report["cases"] if case["fails_run"]} == LEFT_OUT


@pytest.mark.parametrize("refusal", REFUSALS)
@pytest.mark.parametrize("required", [[], ["--require", "all"]])
def test_refusals_alone_are_no_pass(tmp_path, refusal, required):
    result = check(tmp_path, "--spec", SPEC, "--flag", "default", *required, *adapter(refusal))
    assert (result.exit_code, result.report["verdict"]) == (2, "nothing-tested")


def test_a_list_that_names_the_refused_cases_keeps_passing(tmp_path):
    (tmp_path / "known.txt").write_text("\n".join(LEFT_OUT))
    known = ["--known-failures", tmp_path / "known.txt", "--require", "all"]
    result = check(tmp_path, *ASKED, *known, *adapter(REFUSALS[0]))
    assert (result.exit_code, with_status(result, "not-tested")) == (0, LEFT_OUT)


def test_a_refusal_is_no_evidence_for_the_diagnosis(tmp_path, monkeypatch):
    observed, diagnose = set(), diagnosis.diagnose

    def watching(spec, observations, *rest):
        observed.update(each.case.id for each in observations)
        return diagnose(spec, observations, *rest)

    monkeypatch.setattr(diagnosis, "diagnose", watching)
    result = check(tmp_path, *ASKED, *adapter(REFUSALS[0], scale=2))
    assert observed == with_status(result, "failed") != set()


def test_the_node_test_file_says_what_was_refused_and_is_not_green_on_that_alone(
    tmp_path, monkeypatch
):
    node = need_program("node")
    monkeypatch.chdir(tmp_path)
    assert invoke("init", "node", "--test").exit_code == 0
    assert invoke("generate", "--spec", SPEC).exit_code == 0
    hello = {"ops": [OP], "skip_flags": sorted({f for c in cases(SPEC) for f in c.flags})}
    hello["skip_flags"].remove("default")
    (tmp_path / "adapter.mjs").write_text(
        'import { createInterface } from "node:readline";\n'
        "for await (const line of createInterface({ input: process.stdin })) {\n"
        "  const { seq } = JSON.parse(line);\n"
        f"  const reply = seq ? {json.dumps(REFUSALS[0])} : {json.dumps({'output': hello})};\n"
        "  console.log(JSON.stringify({ seq, ...reply }));\n"
        "}\n"
    )
    command = [node, "--test-reporter=tap", "vectors.test.mjs"]
    printed = subprocess.run(command, capture_output=True, encoding="utf-8").stdout
    assert f"it refuses {len(LEFT_OUT)} that leave out an optional input" in printed
    failed = [line for line in printed.splitlines() if line.startswith("not ok")]
    assert ["something was tested" in line for line in failed] == [True]
