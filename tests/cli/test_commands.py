import re
import subprocess
import sys

import pytest

from oracle._core import errors
from oracle.api import evaluate, spec_ids
from support import invoke, run


def test_verify_prints_the_outcome_alone_in_the_smallest_unit():
    result = run("verify", "limbo", "a", "a", "9007199254740993")
    assert (result.returncode, result.stdout, result.stderr) == (0, "188\n", "")
    millionths = invoke("verify", "limbo", "ab", "-c", 1, "--spec", "limbo/duel").stdout
    shown = evaluate(
        "limbo/duel", "limbo.round", {"server_seed": "ab", "client_seed": "-c", "nonce": 1}
    )
    assert millionths.strip() == shown.replace(".", "")


def test_verify_prints_a_board_and_explains_it():
    command = ("verify", "mines", "a", "a", 0, "--mines", 3, "--spec", "mines/stake")
    assert invoke(*command).stdout == "5 12 22\n"
    explained = invoke(*command, "--explain").stdout
    assert "'a:0:0'" in explained
    assert explained.endswith("\n5 12 22\n")


def test_verify_checks_the_commitment():
    right = evaluate("limbo/betkyo", "seed.commit", {"server_seed": "a"})
    assert invoke("verify", "limbo", "a", "a", 0, "--hash", right.upper()).exit_code == 0
    wrong = invoke("verify", "limbo", "b", "a", 0, "--hash", right)
    assert (wrong.exit_code, wrong.stderr.startswith("mismatch")) == (1, True)


def test_verify_takes_a_further_secret_and_a_commitment_to_both():
    """The round is from Bustadice's own verifier."""
    server = "cb8019cf68e9cd45f84f4d64336945c2d2d158c49768312190f938f352550b67"
    audit = "3ea61fc317d7ddc422852babffc5ddcce4b2dc257b75eb9dd6dd846663c0d4a1"
    commitment = "f9ce52334a989a319e966e70cd23f2848fe5cfb38cb6baa86167cda8167899cb"
    command = ("verify", server, "Gi41FzIPm", 132, "--spec", "limbo/bustadice")
    right = invoke(*command, "--audit-seed", audit, "--hash", commitment)
    assert (right.exit_code, right.stdout) == (0, "10140\n")
    assert invoke(*command, "--audit-seed", server, "--hash", commitment).exit_code == 1
    assert "Missing option '--audit-seed'" in invoke(*command).stderr


def test_verify_warns_of_seeds_that_the_spec_leaves_open():
    assert "beyond ASCII" in invoke("verify", "a", "é", 1, "--spec", "dice/pasino").stderr
    assert invoke("verify", "a", "e", 1, "--spec", "dice/pasino").stderr == ""


def test_verify_imports_nothing_heavy():
    code = (
        "import sys; from oracle._cli.main import cli\n"
        "try: cli(['verify', 'limbo', 'a', 'a', '0'])\n"
        "finally: print({'jsonschema', 'mpmath', 'numpy', 'rich'} & set(sys.modules))"
    )
    result = subprocess.run([sys.executable, "-I", "-c", code], capture_output=True, text=True)
    assert result.stdout.endswith("set()\n")


def test_specs_lists_every_built_in():
    table, _, listed = invoke("specs").stdout.split("\n\n")
    assert [line.split()[0] for line in listed.splitlines()] == spec_ids()
    operators, *rows = (re.split(" {2,}", line) for line in table.splitlines())
    offered = {row[0]: dict(zip(operators[1:], row[1:], strict=True)) for row in rows}
    assert [offered["dice"][name] for name in ("Stake", "LIQD", "Roobet")] == ["yes", "yes", "-"]
    assert offered["crash"]["Roobet"] == "2 specs"


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("verify limbo a a -1", "nonce must be from 0"),
        ("verify limbo a a 1e3", "written in digits"),
        ("verify limbo a a 1 --spec mines/duel", "a mines spec"),
        ("verify limbo a a 1 --hash abc", "64 hex digits"),
        ("verify mines zzz a 1 --mines 3", "must be hex"),
        ("verify mines ab a 1 --mines 25", "from 1 to 24"),
        ("table mines --mines 3 --picks 23", "from 1 to 22"),
        ("table mines --rtp 99", "99% or 0.99"),
        ("table limbo targets --target 1.005", "steps of 0.01"),
        ("table gacha --identities 40 --egos 40", "too large"),
        ("table gacha --identites 1", "did you mean 'identities'"),
        ("table gacha --identities 1 2", "belongs to no option"),
        ("table gacha --banner [1]", "JSON object"),
        ("table gacha --spec gacha/arknights-limited --chance 100%", "guarantee"),
        ("table gacha --spec gacha/arknights-limited --guaranteed", "no guarantee"),
        ("table gacha --spec gacha/genshin-weapon --pity 77", "from 0 to 76"),
        ("specs limbo/betkio", "did you mean 'limbo/betkyo'"),
        ("specs missing.yaml", "no spec file"),
        ("faults no-such-fault", "unknown fault"),
        ("faults modulo-bias --spec limbo/stake", "nothing was tested"),
        ("witness --spec limbo/betkyo --goal under-mx", "did you mean 'under-max'"),
    ],
)
def test_bad_input_gets_one_message_and_exit_2(command, cause):
    result = invoke(*command.split())
    assert (result.exit_code, result.stdout) == (2, "")
    (line,) = result.stderr.splitlines()
    assert cause in line


def test_a_missing_extra_says_how_to_install_it(monkeypatch, tmp_path):
    monkeypatch.setattr(errors, "find_spec", lambda _: None)
    result = invoke("table", "limbo", "buckets", "--plot", tmp_path / "plot.png")
    assert result.exit_code == 2
    assert "pip install" in result.stderr
