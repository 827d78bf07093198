"""A pass needs an answer to valid input, and a report never outlives its run."""

import json
import os
import re
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from oracle import api, testing
from oracle._core.data import data_path
from oracle._harness.reports import junit
from support import invoke, need_module, need_program, on_posix, run
from support.harness import BETKYO, EXAMPLES, FEW, LIMBO_PY, check
from support.rounds import as_lines, limbo_rounds

REJECTS_ALL = """
import json, sys
hello = {"ops": ["limbo.round"], "rejects": True, "domain": sys.argv[1:]}
for r in map(json.loads, sys.stdin):
    reply = {"reject": "no"} if r["seq"] else {"output": hello}
    print(json.dumps({"seq": r["seq"], **reply}), flush=True)
"""
REJECTING = ["--", sys.executable, "-S", "-c", REJECTS_ALL]
NO_VALID_NONCE = "nonce >= 2^64"
ROUNDS = [*BETKYO, "--op", "limbo.round"]
REPORTS = ["--json", "r.json", "--junit", "r.xml", "--html", "r.html"]
AUDIT = ["audit", "bets.jsonl", *BETKYO, "--json", "r.json", "--html", "r.html"]


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    "options", [BETKYO, ROUNDS, [*BETKYO, "--spec", "limbo/stake"], ["--spec", "limbo/bet*"]]
)
def test_rejecting_everything_within_a_domain_tests_nothing(tmp_path, options):
    result = check(tmp_path, *options, *REJECTING, NO_VALID_NONCE)
    assert (result.exit_code, result.report["counts"]["passed"]) == (2, 0)
    assert "no valid case of this operation got an answer" in result.output


def test_a_list_of_known_failures_does_not_make_it_a_pass(tmp_path):
    assert check(tmp_path, *ROUNDS, "--write-known-failures", "k.txt", *REJECTING).exit_code == 1
    assert check(tmp_path, *ROUNDS, "--known-failures", "k.txt", *REJECTING).exit_code == 2


def test_a_run_of_invalid_input_alone_says_what_it_cannot_show(tmp_path):
    result = check(tmp_path, *ROUNDS, "--tier", "invalid", *REJECTING)
    assert result.exit_code == 0
    assert "code that rejects everything would pass" in result.stderr


@pytest.mark.parametrize(("domain", "status"), [([NO_VALID_NONCE], 2), ([], 1)])
def test_fuzz_does_not_pass_it(domain, status):
    need_module("hypothesis")
    assert invoke("fuzz", *ROUNDS, "--examples", 5, *REJECTING, *domain).exit_code == status


def test_pytest_does_not_pass_it():
    def reject(**_):
        raise ValueError("no")

    case = next(c for c in api.cases("limbo/betkyo") if c.op == "limbo.round" and not c.reject)
    with pytest.raises(ValueError, match="no"):
        testing.check(case, reject)


def node_test_file(folder, adapter=None):
    """Runs the file for node:test on one spec, with the starter or with another adapter."""
    if not (folder / "vectors").exists():
        shutil.copytree(data_path("vectors", "limbo", "betkyo"), folder / "vectors/limbo/betkyo")
        manifest = json.loads(data_path("vectors", "manifest.json").read_bytes())
        manifest["specs"] = {"limbo/betkyo": manifest["specs"]["limbo/betkyo"]}
        manifest["files"] = {n: f for n, f in manifest["files"].items() if "limbo/betkyo/" in n}
        (folder / "vectors" / "manifest.json").write_text(json.dumps(manifest))
        assert invoke("init", "node", "--test").exit_code == 0
    path = folder / "vectors.test.mjs"
    if adapter:
        setting = f"const ADAPTER = {json.dumps(adapter)};"
        path.write_text(re.sub("const ADAPTER = .*", lambda _: setting, path.read_text()))
    command = [need_program("node"), "--test-reporter=tap", path]
    return subprocess.run(command, capture_output=True, encoding="utf-8").stdout


def test_the_file_for_node_does_not_pass_it(tmp_path):
    def failing(adapter):
        return re.findall(r"not ok \d+ - (\S+)", node_test_file(tmp_path, adapter))

    assert failing([*REJECTING[1:], NO_VALID_NONCE]) == ["something"]
    assert failing(REJECTING[1:]) == ["limbo/betkyo/limbo.round:"]
    invoke("check", *ROUNDS, "--write-known-failures", "known-failures.txt", *REJECTING)
    assert failing(REJECTING[1:]) == ["something"]


def test_the_file_for_node_sends_ascii_so_that_any_reader_of_lines_will_do(tmp_path):
    relay = "import sys, subprocess; data = sys.stdin.buffer.read(); assert data.isascii(); "
    relay += "subprocess.run(['node', 'adapter.mjs'], input=data)"
    assert "# fail 0" in node_test_file(tmp_path, [sys.executable, "-S", "-c", relay])


@pytest.mark.parametrize("adapter", ["adapter.mjs", EXAMPLES / "node" / "adapter.mjs"])
def test_a_node_adapter_takes_a_line_separator_as_part_of_a_seed(adapter):
    assert invoke("init", "node").exit_code == 0
    seeds = {"server_seed": "a\u2028b", "client_seed": "\u2029", "nonce": "1"}
    request = {"seq": 1, "spec": "limbo/betkyo", "op": "limbo.round", "input": seeds}
    line = f"{json.dumps(request, ensure_ascii=False)}\n".encode()
    reply = json.loads(subprocess.check_output([need_program("node"), adapter], input=line))
    assert float(reply["output"]) == float(api.evaluate("limbo/betkyo", "limbo.round", seeds))


@pytest.mark.parametrize(
    "adapter", ["adapter.mjs", EXAMPLES / "node" / "adapter.mjs", EXAMPLES / "simulator.mjs"]
)
def test_a_node_adapter_answers_a_last_request_without_a_newline(adapter):
    assert invoke("init", "node").exit_code == 0
    hello = {"op": "hello", "spec": "gacha/genshin-character", "input": {}}
    lines = "\n".join(json.dumps({"seq": seq, **hello}) for seq in (0, 1)).encode()
    replies = subprocess.check_output([need_program("node"), adapter], input=lines).splitlines()
    assert [json.loads(reply)["seq"] for reply in replies] == [0, 1]


def assert_withdrawn(folder):
    assert json.loads((folder / "r.json").read_text())["verdict"] == "unfinished"
    assert "has not finished" in (folder / "r.html").read_text()
    if (folder / "r.xml").exists():
        assert len(ElementTree.parse(folder / "r.xml").findall(".//error")) == 1


@pytest.mark.parametrize("mistake", [["--nope"], ["--tier", "x"], ["--spec", "no/such"], ["--op"]])
def test_a_usage_error_withdraws_the_last_reports(tmp_path, mistake):
    command = ["check", *FEW, *REPORTS, "--", *LIMBO_PY]
    assert invoke(*command).exit_code == 0
    assert invoke("check", *REPORTS, "--help").exit_code == 0
    assert json.loads((tmp_path / "r.json").read_text())["verdict"] == "passed"
    wrong = [*REPORTS, *mistake] if mistake == ["--op"] else [*mistake, *REPORTS]
    assert invoke("check", *wrong).exit_code == 2
    assert_withdrawn(tmp_path)
    assert invoke(*command).exit_code == 0


@on_posix
@pytest.mark.parametrize("signal", ["SIGTERM", "SIGKILL"])
def test_a_signal_withdraws_them(tmp_path, signal):
    assert invoke("check", *FEW, *REPORTS, "--", *LIMBO_PY).exit_code == 0
    stop = f"import os, signal; os.kill(os.getppid(), signal.{signal})"
    assert run("check", *FEW, *REPORTS, "--", sys.executable, "-S", "-c", stop).returncode != 0
    assert "passed" not in (tmp_path / "r.json").read_text().partition('"exit_status"')[0]
    assert ElementTree.parse(tmp_path / "r.xml").findall(".//error")


def test_a_bad_project_file_withdraws_its_reports(tmp_path):
    assert invoke("check", *FEW, *REPORTS, "--", *LIMBO_PY).exit_code == 0
    (tmp_path / "odds-oracle.yaml").write_text("nope: 1\njson: r.json\njunit: r.xml\nhtml: r.html")
    assert invoke("check", *FEW, "--", *LIMBO_PY).exit_code == 0  # the file is not read
    assert json.loads((tmp_path / "r.json").read_text())["verdict"] == "passed"
    assert invoke("check").exit_code == 2
    assert_withdrawn(tmp_path)


def test_an_audit_of_a_missing_file_withdraws_its_reports(tmp_path):
    (tmp_path / "bets.jsonl").write_text(as_lines(limbo_rounds()))
    assert invoke(*AUDIT).exit_code == 0
    os.remove("bets.jsonl")
    assert invoke(*AUDIT).exit_code == 2
    assert_withdrawn(tmp_path)


def test_files_that_are_not_our_reports_are_not_withdrawn(tmp_path):
    others = {
        "r.json": '{"baseline": {"format": 1, "oracle_version": "2.0.0"}}',
        "r.xml": '<testsuites><testsuite name="pytest"/></testsuites>',
        "r.html": "<p>odds-oracle",
    }
    for name, text in others.items():
        (tmp_path / name).write_text(text)
    assert invoke("check", *REPORTS, "--nope").exit_code == 2
    assert {name: (tmp_path / name).read_text() for name in others} == others


@pytest.mark.parametrize(("most_bytes", "names_each"), [(100_000, True), (5_000, False)])
def test_a_junit_file_is_shortened_to_fit_and_hides_no_failure(
    tmp_path, monkeypatch, most_bytes, names_each
):
    monkeypatch.setattr(junit, "MOST_BYTES", most_bytes)
    cases = check(tmp_path, *ROUNDS, "--junit", "r.xml", *REJECTING).report["cases"]
    wrong = [case["id"] for case in cases if case["fails_run"]]
    text = (tmp_path / "r.xml").read_text(encoding="utf-8")
    failures = ElementTree.fromstring(text).findall(".//failure")
    joined = [re.match(r"failed: (\d+) cases in one", each.get("message")) for each in failures]
    assert len(text.encode()) <= most_bytes
    assert sum(int(each[1]) if each else 1 for each in joined) == len(wrong) > len(failures)
    assert all(name in text for name in wrong) == names_each
