"""One run for many specs, and the project file that describes it."""

import json
import re
import shlex
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest
import yaml

from support import ROOT, invoke
from support.harness import BETKYO, FEW, LIMBO_PY, broken, check

BOTH = ["--spec", "limbo/betkyo*"]
TIES = ["--op", "limbo.round", "--flag", "arithmetic"]
COMMAND = shlex.join(Path(word).as_posix() for word in LIMBO_PY)


def verdicts(result):
    return {part["spec"]: part["verdict"] for part in result.report["reports"]}


def test_each_spec_reports_as_it_would_alone_under_one_verdict(tmp_path):
    many = check(tmp_path, *BOTH, *TIES, "--junit", tmp_path / "j.xml", "--", *LIMBO_PY)
    assert verdicts(many) == {"limbo/betkyo": "passed", "limbo/betkyo-exact": "failed"}
    assert (many.exit_code, many.stdout.endswith("under limbo/betkyo-exact\n")) == (1, True)
    for part in many.report["reports"]:
        assert check(tmp_path, "--spec", part["spec"], *TIES, "--", *LIMBO_PY).report == part
    suites = ElementTree.parse(tmp_path / "j.xml").getroot()
    assert [suite.get("failures") == "0" for suite in suites] == [True, False]


def test_a_spec_that_is_named_twice_is_one_spec(tmp_path):
    result = check(tmp_path, *FEW, "--spec", "LIMBO/betky?", "--", *LIMBO_PY)
    assert (result.report["spec"], result.report["counts"]["passed"]) == ("limbo/betkyo", 9)


@pytest.mark.parametrize(("other", "status"), [("gacha/arknights-limited", 2), ("*/arkn*ited", 0)])
def test_a_named_spec_may_not_go_untested_but_a_matched_one_may(tmp_path, other, status):
    options = [*BETKYO, "--spec", other, "--tier", "core", "--junit", tmp_path / "j.xml"]
    result = invoke("check", *options, "--", *LIMBO_PY)
    assert result.exit_code == status
    assert result.stdout.endswith("; nothing tested under gacha/arknights-limited\n")
    assert len(ElementTree.parse(tmp_path / "j.xml").findall(".//error")) == status // 2
    assert invoke("check", *options, "--require", "gacha.mean", "--", *LIMBO_PY).exit_code == 1


def test_giving_up_on_one_spec_leaves_the_next_its_turn(tmp_path):
    result = check(tmp_path, *FEW, *BOTH, "--", *broken("crash", "always"))
    assert [part["counts"]["lost"] for part in result.report["reports"]] == [5, 5]


def test_an_adapter_that_never_starts_is_told_so_once():
    result = invoke("check", *FEW, *BOTH, "--", "no-such-program")
    assert (result.exit_code, result.stdout, result.stderr.count("cannot run")) == (2, "", 1)


def test_one_list_of_known_failures_and_one_file_of_replies_serve_them_all(tmp_path):
    requests, replies, known = (tmp_path / name for name in ("requests", "replies", "known"))
    invoke("check", *BOTH, *TIES, "--write-requests", requests)
    replies.write_bytes(subprocess.check_output(LIMBO_PY, input=requests.read_bytes()))
    options = [*BOTH, *TIES, "--replies", replies]
    result = check(tmp_path, *options, "--write-known-failures", known)
    assert list(verdicts(result).values()) == ["passed", "failed"]
    failure = next(case for case in result.report["reports"][1]["cases"] if "rerun" in case)
    again = invoke(*shlex.split(failure["rerun"])[1:])
    assert f"actual   {json.dumps(failure['actual'])}" in again.stdout
    assert invoke("check", *options, "--known-failures", known).exit_code == 0


def test_a_pattern_that_the_shell_expanded_is_explained():
    result = invoke("check", "--spec", "a.yaml", "b.yaml", "--", *LIMBO_PY)
    assert (result.exit_code, "quote a pattern" in result.stderr) == (2, True)


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def check_with(text, *options):
        Path("odds-oracle.yaml").write_bytes(text.encode())
        return invoke("check", *options)

    return check_with


@pytest.mark.portable
@pytest.mark.parametrize(
    "text",
    [
        f"specs: [limbo/betkyo]\ncommand: {json.dumps(COMMAND)}\nids: [nonce-1, nonce-0]\n"
        "op: limbo.round\ndomain: ['limbo.*: nonce > 0']\nskip-flags: []\n",
        f"\ufeff# Ours\r\nSPEC: Limbo/Betkyo\r\n\r\nCommand: {json.dumps(shlex.split(COMMAND))}\r\n"
        "id: nonce-[01]\r\nOps: limbo.round\r\nknown_failures:\r\n"
        "domain:\r\n - limbo.*: nonce > 0\r\n",
    ],
)
def test_a_project_file_makes_the_run_one_line(project, text):
    ending = "PASSED: 1 passed, 1 not tested; declared limits: domain limbo.*: nonce > 0\n"
    assert project(text).stdout.endswith(ending)


def test_the_command_line_overrules_the_project_file_or_leaves_it_unread(project):
    text = f"specs: limbo/betkyo-exact\ncommand: {json.dumps(COMMAND)}\nflag: arithmetic"
    assert project(text).exit_code == 1
    assert project(text, *BETKYO).exit_code == 0
    assert project(text, "--", *LIMBO_PY, "--exact").exit_code == 0
    assert project("not: [read", *FEW, "--", *LIMBO_PY).exit_code == 0


def test_the_list_that_a_project_names_can_be_started_by_a_run(project):
    text = f"specs: limbo/betkyo-exact\ncommand: {json.dumps(COMMAND)}\nflag: arithmetic\n"
    text += "known-failures: known.txt"
    assert project(text, "--write-known-failures", "known.txt").exit_code == 1
    assert project(text).exit_code == 0


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("knwon-failures: a", "odds-oracle.yaml:2: there is no option 'knwon-failures'; did you"),
        ("spec: limbo/stake", "odds-oracle.yaml:2: spec is already given"),
        ("known-failures: missing.txt", "odds-oracle.yaml:2: known-failures: File 'missing.txt'"),
        ("timeout: soon", "odds-oracle.yaml:2: timeout: "),
        ("show: many", "odds-oracle.yaml:2: show: "),
        ("junit: [a, b]", "odds-oracle.yaml:2: junit takes one value"),
        ("domain: nonce", "odds-oracle.yaml:2: domain: 'nonce' is no condition"),
        ("command: node 'a", "odds-oracle.yaml:2: command cannot be split"),
        ("command: a\njson: odds-oracle.yaml", "odds-oracle.yaml exists and is not"),
        ("", "name the implementation"),
    ],
)
def test_a_mistake_in_the_project_file_is_named_with_its_line(project, line, said):
    result = project(f"specs: limbo/betkyo\n{line}")
    assert (result.exit_code, said in result.stderr) == (2, True)


def test_each_ci_recipe_runs_the_check_and_uploads_what_it_wrote(project):
    page = (ROOT / "docs" / "ci.md").read_text(encoding="utf-8")
    blocks = re.findall(r'```yaml title="(.+?)"\n(.*?)```', page, re.S)
    files = {name: yaml.safe_load(body) for name, body in blocks}
    steps, job = files["github.yml"]["jobs"]["check"]["steps"], files["gitlab.yml"]["odds"]
    assert [step["run"] for step in steps if "run" in step] == job["script"]
    assert (steps[-1]["if"], job["artifacts"]["when"]) == ("always()", "always")
    failing = {"specs": "limbo/betkyo*", "command": COMMAND, "ops": "limbo.round"}
    program, command, *options = shlex.split(job["script"][-1])
    result = project(yaml.safe_dump(files["odds-oracle.yaml"] | failing), *options)
    assert (program, command, result.exit_code) == ("odds-oracle", "check", 1)
    assert ElementTree.parse(job["artifacts"]["reports"]["junit"]).find(".//failure") is not None
    for folder in (steps[-1]["with"]["path"], *job["artifacts"]["paths"]):
        assert sorted(path.suffix for path in Path(folder).iterdir()) == [".html", ".xml"]
