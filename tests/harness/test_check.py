"""Filters, requirements, known failures, and the ways to reach an implementation."""

import json
import shlex
import sys

import pytest

from oracle._harness.plain_text import read_printed
from oracle._harness.required import EVERYTHING, Requirement
from oracle._harness.run import CheckPlan, run_cases, unknown_operations
from oracle._harness.transport.adapter import Adapter
from oracle._harness.transport.protocol import Hello
from oracle._rules.compare import Shape
from oracle._suites.read import load_suite
from oracle.api import cases, spec_ids
from support import ORACLE, invoke, run, write_spec
from support.harness import BETKYO, FEW, LIMBO_PY, broken, check, not_passed

SERVE = [*ORACLE, "serve"]
VERIFY = f"{shlex.join(ORACLE)} verify"
ROUND = [*BETKYO, "--op", "limbo.round"]


def test_serve_passes_each_kind_of_case_under_every_spec():
    """The benchmark `serve` runs every case."""
    suites = {name: load_suite(name) for name in spec_ids()}
    every = (c for suite in suites.values() for c in reversed(suite.cases) if c.tier != "edge")
    # Samples are slow, so one banner stands for the others.
    quick = (c for c in every if "trials" not in c.input or c.spec == "gacha/genshin-weapon")
    kinds = {(case.spec, case.op, case.tier): case for case in quick}
    plan = CheckPlan(suites, list(kinds.values()), required=Requirement([EVERYTHING]))
    results = run_cases(plan, Adapter(SERVE, 100), lambda _: None).results.values()
    assert [result.status for each in results for result in each] == ["passed"] * len(kinds)


@pytest.mark.usefixtures("causes")
def test_exact_arithmetic_fails_the_edge_tier_alone_and_is_told_its_spec(tmp_path):
    result = check(tmp_path, *BETKYO, "--", *LIMBO_PY, "--exact")
    failed = [(v["op"], v["tier"]) for v in result.report["verdicts"] if v["verdict"] == "failed"]
    assert (result.exit_code, failed) == (1, [("limbo.round", "edge")])
    assert "These answers match spec limbo/betkyo-exact." in result.stdout
    assert (
        invoke("check", "--spec", "limbo/betkyo-exact", "--", *LIMBO_PY, "--exact").exit_code == 0
    )


def test_expected_answers_are_never_sent(tmp_path):
    spy = f"tee {shlex.quote(str(tmp_path / 'seen'))} | {shlex.join(map(str, LIMBO_PY))}"
    assert invoke("check", *FEW, "--", "sh", "-c", spy).exit_code == 0
    hello, *requests = map(json.loads, (tmp_path / "seen").read_text().splitlines())
    assert hello == {"seq": 0, "op": "hello", "input": {"protocol": 1}}
    assert [list(request) for request in requests] == [["seq", "spec", "op", "input"]] * 9
    assert [request["seq"] for request in requests] == list(range(1, 10))


def test_only_a_rejection_passes_an_invalid_case(tmp_path):
    negative = [*ROUND, "--tier", "invalid", "--id", "nonce-negative", "--"]
    for defect, status in (("wrong", "failed"), ("error", "lost"), ("reject", "passed")):
        result = check(tmp_path, *negative, *broken(defect, "always"))
        assert [case["status"] for case in result.report["cases"]] == [status]


@pytest.mark.parametrize(
    ("options", "status"),
    [
        ("", 0),
        ("--require", 1),
        ("--require limbo.round", 0),
        ("--require limbo.payout", 1),
        ("--require invalid", 1),
        ("--op limbo.round --require", 1),
        ("--op limbo.round --tier core --tier edge --require", 0),
        ("--op limbo.payout", 2),
    ],
)
def test_what_went_untested_is_shown_and_can_be_required(options, status):
    result = invoke("check", *BETKYO, *options.split(), "--", *LIMBO_PY)
    assert (result.exit_code, "\nNot tested\n" in result.stdout) == (status, True)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--op limbo.rund", "did you mean 'limbo.round'"),
        ("--op mines.layout", "has the operation"),
        ("--flag bignonce", "did you mean 'big-nonce'"),
        ("--id nonce-1 --id no-such-*", "has an id like 'no-such-*'"),
        ("--op seed.commit --tier invalid", "filters together"),
        ("--op limbo.round --require limbo.payout", "no operation or tier"),
        ("--spec nobody/*", "no spec id or YAML file matches"),
        ("--domain nonse<5", "did you mean 'nonce'"),
        ("--domain nonce", "is no condition"),
        ("--domain nonce<many", "needs a number"),
        ("--domain client_seed~(", "no valid regular expression"),
        ("--domain dice.*:nonce<5", "no operation or spec is like"),
        ("--skip-flag unicod", "did you mean 'unicode'"),
        ("--tolerance 0.5", "at most 0.01"),
        ("--tolerance limbo.r*:1e-9", "name its operation"),
        ("--timeout nan", "seconds above 0"),
        ("--unit hundredths", "with --exec"),
        ("--exec x", "not both"),
        ("--json a --html a", "named twice"),
        ("--write-requests a", "only one of"),
    ],
)
def test_bad_usage_exits_2_before_anything_runs(options, cause):
    result = invoke("check", *BETKYO, *options.split(), "--", *LIMBO_PY)
    assert (result.exit_code, result.stdout, cause in result.stderr) == (2, "", True)


def test_each_failure_has_a_command_that_reruns_it_alone(tmp_path):
    result = check(tmp_path, *ROUND, "--tier", "invalid", "--id", "*-negative", "--", *LIMBO_PY)
    (failure,) = result.report["cases"]
    assert f"rerun    {failure['rerun']}\n" in result.stdout
    again = invoke(*shlex.split(failure["rerun"])[1:])
    assert again.stdout.endswith("FAILED: 0 passed, 1 failed\n")


def test_known_failures_are_written_honoured_and_must_keep_failing(tmp_path):
    path = tmp_path / "known.txt"
    assert (
        invoke("check", *FEW, "--write-known-failures", path, "--", *broken("wrong")).exit_code == 1
    )
    assert path.read_text().endswith("\nlimbo/betkyo/limbo.round/nonce-255\n")
    known = [*FEW, "--known-failures", path]
    result = check(tmp_path, *known, "--", *broken("wrong"))
    assert (result.exit_code, not_passed(result)) == (0, {"nonce-255": "known-failure"})
    result = check(tmp_path, *known, "--", *broken("wrong", "256"))
    assert not_passed(result) == {"nonce-255": "unexpected-pass", "nonce-256": "failed"}
    assert invoke("check", *known, "--", *LIMBO_PY).exit_code == 1


def test_a_typed_list_works_and_rewriting_it_loses_nothing(tmp_path):
    path = tmp_path / "known.txt"
    kept = ["# ours", "mines/duel/mines.layout/other", "limbo/betkyo/limbo.round/retired # why"]
    lines = [*kept, "", "  LIMBO/betkyo/limbo.round/nonce-255  # a note"]
    path.write_bytes("\r\n".join(lines).encode("utf-8-sig"))
    result = invoke("check", *FEW, "--known-failures", path, "--", *broken("wrong"))
    assert (result.exit_code, result.stderr.count("warning")) == (0, 1)
    assert "known.txt:3" in result.stderr
    invoke("check", *FEW, "--write-known-failures", path, "--", *LIMBO_PY)
    assert path.read_text().splitlines() == [*kept, ""]


@pytest.mark.usefixtures("causes")
def test_a_users_spec_is_checked_on_the_spot_or_from_its_vectors(tmp_path):
    spec = write_spec(tmp_path, "extends: flip/stake\noutcome: {labels: [heads, tails]}")
    assert invoke("check", "--spec", spec, "--", *SERVE, "--spec", spec).exit_code == 0
    spec = write_spec(tmp_path, "extends: limbo/betkyo\nrtp: 97%")
    assert invoke("generate", "--spec", spec, "--out", tmp_path / "v").exit_code == 0
    result = invoke("check", "--spec", spec, "--vectors", tmp_path / "v", "--", *LIMBO_PY)
    assert (result.exit_code, "match spec limbo/betkyo." in result.stdout) == (1, True)


def test_exec_passes_each_seed_as_one_argument_without_a_shell(tmp_path):
    template = f"{VERIFY} limbo {{server_seed}} {{client_seed}} {{nonce}}"
    awkward = ["--id", "client-templates", "--id", "client-quotes", "--id", "server-empty"]
    awkward += ["--id", "nonce-negative", "--tier", "edge", "--tier", "invalid"]
    result = check(tmp_path, *ROUND, *awkward, "--unit", "hundredths", "--exec", template)
    assert (result.exit_code, result.report["counts"]["passed"]) == (0, 4)
    result = check(tmp_path, *ROUND, "--id", "nonce-1", "--exec", template)
    assert (result.exit_code, "--unit hundredths" in result.stderr) == (1, True)


def test_exec_fills_in_a_plain_nonce_the_defaults_and_the_spec(tmp_path):
    options = ["--spec", "mines/stake", "--op", "mines.layout", "--id", "nonce-007"]
    result = check(tmp_path, *options, "--exec", "echo {nonce} {tiles} {spec} {{nonce}}")
    assert result.report["cases"][0]["actual"] == ["7", "25", "mines/stake", "nonce"]


@pytest.mark.portable
@pytest.mark.parametrize(
    ("shape", "read", "spellings"),
    [
        (Shape("count", 1), ["3", "11"], ["3 11", "[3, 11]", "3\r\n11", "{3;11}", '["3","11"]']),
        (Shape("text", 1), ["QS", "10D"], ["QS 10D", "QS,10D", "['QS', '10D']", "[ QS 10D ]"]),
        (Shape("text", 1), ["a b", "c"], ["a b, c", '["a b", "c"]', "a b\nc"]),
        (Shape("text", 1), ["a b"], ['["a b"]']),
        (Shape("text"), "007", ["007", '"007"']),
        (Shape("flag"), True, ["true", "True"]),
        (
            Shape("count", 2),
            [["0", "1"], ["2"]],
            ["[[0,1],[2]]", "0 1\r\n2", "0,1;2", "0,1 | 2", "[\n [ 0, 1 ],\n [ 2 ]\n]", "0,1 2"],
        ),
        (Shape("count", 2), [["0"], ["2"]], ["0 2", "[0] [2]", "0\n2"]),
    ],
)
def test_a_printed_answer_is_read_however_it_is_laid_out(shape, read, spellings):
    assert [read_printed(text, shape) for text in spellings] == [read] * len(spellings)


def test_exec_passes_lists_and_lists_of_lists(tmp_path):
    (program := tmp_path / "pay.py").write_text(
        "import json, sys\n"
        "_, rows, listed, *picks = sys.argv\n"
        "assert listed == ','.join(picks)\n"
        "print(int(all(int(pick) in row for pick, row in zip(picks, json.loads(rows)))))"
    )
    template = shlex.join([sys.executable, "-S", str(program)]) + " {outcome} {picks} {picks...}"
    climbs = [c for c in cases("tower/stake") if c.op == "tower.payout" and c.reject is None]
    win = next(c for c in climbs if len(c.input["picks"]) > 1 and c.output != "0")
    loss = next(c for c in climbs if len(c.input["picks"]) > 1 and c.output == "0")
    options = ["--spec", "tower/stake", "--op", "tower.payout", "--id", win.id, "--id", loss.id]
    answers = check(tmp_path, *options, "--exec", template).report["cases"]
    assert {case["id"]: case.get("actual", "0") for case in answers} == {win.id: "1", loss.id: "0"}


@pytest.mark.parametrize(
    ("spec", "field"), [("tower/stake", "difficulty"), ("cards/stake", "count")]
)
def test_exec_reads_rows_and_labels(spec, field):
    game = spec.partition("/")[0]
    template = f"{VERIFY} {game} --spec {{spec}} --{field} {{{field}}} -- "
    template += "{server_seed} {client_seed} {nonce}"
    options = ["--spec", spec, "--op", f"{game}.round", "--id", "nonce-1"]
    assert invoke("check", *options, "--exec", template).stdout.endswith("PASSED: 1 passed\n")


def test_exec_reads_a_list():
    template = f"{VERIFY} mines {{server_seed}} {{client_seed}} {{nonce}} --mines {{mines}}"
    options = ["--spec", "mines/duel", "--op", "mines.layout", "--id", "nonce-1"]
    assert invoke("check", *options, "--exec", template).stdout.endswith("PASSED: 1 passed\n")


def test_a_crash_under_exec_is_no_rejection(tmp_path):
    template = shlex.join([sys.executable, "-c", "assert {nonce} >= 0; print(1)"])
    options = [*ROUND, "--tier", "invalid", "--id", "*-negative", "--exec", template]
    assert not_passed(check(tmp_path, *options)) == {"nonce-negative": "lost"}
    assert check(tmp_path, *options, "--reject-status", 1).exit_code == 0


@pytest.mark.parametrize(
    ("template", "status", "said"),
    [
        ("sh -c 'sleep 60' {nonce}", 1, "timed out"),
        ("yes {nonce}", 1, "bytes as one reply"),
        ("no-such-program {nonce}", 2, "cannot run"),
        ("echo {nonse}", 2, "did you mean 'nonce'"),
        ("echo 1", 2, "passes no input"),
        ("{server_seed}", 2, "start with a program"),
        ("echo '{nonce}", 2, "closing quotation"),
    ],
)
def test_exec_survives_a_bad_command(template, status, said):
    timeout = 1 if said == "timed out" else 60
    result = invoke("check", *ROUND, "--id", "nonce-1", "--timeout", timeout, "--exec", template)
    assert (result.exit_code, said in result.output) == (status, True)


@pytest.fixture(scope="module")
def replies(tmp_path_factory):
    path = tmp_path_factory.mktemp("offline") / "requests.jsonl"
    assert invoke("check", *FEW, "--write-requests", path).exit_code == 0
    assert "output" not in path.read_text()
    return run("serve", input=path.read_text()).stdout.splitlines()


@pytest.mark.parametrize(
    ("edit", "status", "unpassed"),
    [
        (lambda lines: lines, 0, []),
        (lambda lines: ["", *reversed(lines), ""], 0, []),
        (lambda lines: lines[1:], 0, []),
        (lambda lines: lines[:-1], 1, ["not-run"]),
        (lambda lines: [*lines, lines[3]], 1, ["lost"]),
        (lambda lines: [*lines[:-1], lines[-1][:-5]], 1, ["not-run"]),
        (lambda lines: [*lines[:-1], lines[-1].replace(".", "9.")], 1, ["failed"]),
        (lambda lines: lines[:1], 2, ["not-run"] * 9),
        (lambda lines: [], 2, ["not-run"] * 9),
    ],
)
def test_a_file_of_replies_is_graded(tmp_path, replies, edit, status, unpassed):
    path = tmp_path / "replies.jsonl"
    path.write_bytes("\r\n".join(edit(replies)).encode("utf-8-sig"))
    result = check(tmp_path, *FEW, "--replies", path)
    assert (result.exit_code, list(not_passed(result).values())) == (status, unpassed)


def test_a_command_that_cannot_run_rejects_nothing():
    invalid = ["check", *ROUND, "--tier", "invalid", "--id", "nonce-negative", "--exec"]
    seeds = "{server_seed} {client_seed} {nonce}"
    result = invoke(*invalid, f"{shlex.join(ORACLE)} verfy limbo -- {seeds}")
    assert (result.exit_code, "has answered no input yet" in result.stdout) == (1, True)
    assert invoke(*invalid, f"{VERIFY} limbo -- {seeds}").exit_code == 0


def test_known_failures_cannot_make_a_run_without_answers_green(tmp_path):
    adapter, path = ["--", *broken("error", "always")], tmp_path / "known.txt"
    assert invoke("check", *FEW, "--write-known-failures", path, *adapter).exit_code == 1
    result = invoke("check", *FEW, "--known-failures", path, *adapter)
    assert (result.exit_code, "NOTHING TESTED" in result.stdout) == (2, True)


def test_an_operation_that_only_this_spec_lacks_is_no_unknown_one():
    hello = Hello("mine", frozenset({"dice.round", "dice.payout", "dice.pay_out"}), rejects=False)
    (warning,) = unknown_operations(hello, ["dice.round"])
    assert "'dice.pay_out'" in warning
