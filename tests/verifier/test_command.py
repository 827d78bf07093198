"""What `verifier` writes, and what it refuses."""

import json
import re
import subprocess
import sys

import pytest

from support import invoke, need_program, run, write_spec

DICE = ("--spec", "dice/stake")
ROUND = {"server_seed": "a", "client_seed": "a", "nonce": "1"}


def ids_in(path):
    return re.findall(r'^\{"id":"(.+?)"', path.read_text(encoding="utf-8"), re.M)


@pytest.mark.portable
def test_the_page_for_stake_is_small_and_the_same_in_every_run(tmp_path):
    """Under tox, this also shows that the wheel holds the page's parts."""
    for name in ("first.html", "second.html"):
        assert run("verifier", "--spec", "*/stake", "--out", name, cwd=tmp_path).returncode == 0
    page = (tmp_path / "first.html").read_bytes()
    assert page == (tmp_path / "second.html").read_bytes()
    assert len(page) < 300_000
    assert {"dice/stake", "slot/stake"} < set(ids_in(tmp_path / "first.html"))
    assert re.findall(rb"(?i)</?script|<!--", page) == [b"<script", b"</script"]


@pytest.mark.parametrize("suffix", ["js", "mjs", "cjs"])
def test_the_adapter_runs_under_any_suffix_and_answers_for_each_spec(tmp_path, suffix):
    adapter = tmp_path / f"engine.{suffix}"
    invoke("verifier", *DICE, "--spec", "limbo/stake", "--adapter", adapter)
    requests = [
        {"op": "hello", "input": {"protocol": 1}},
        {"spec": "dice/stake", "op": "dice.round", "input": ROUND},
        {"spec": "limbo/stake", "op": "limbo.round", "input": ROUND | {"nonce": "1631"}},
        {"spec": "dice/stake", "op": "dice.round", "input": ROUND | {"nonce": "-1"}},
        {"spec": "dice/stake", "op": "limbo.round", "input": ROUND},
        {"spec": "dice/duel", "op": "dice.round", "input": ROUND},
    ]
    lines = [json.dumps({"seq": seq} | each) for seq, each in enumerate(requests)]
    answered = subprocess.run(
        [need_program("node"), adapter],
        input="\n".join([*lines, "", "{"]),
        capture_output=True,
        encoding="utf-8",
        check=True,
    )
    hello, dice, limbo, *refusals = map(json.loads, answered.stdout.splitlines())
    assert hello["output"]["rejects"] is True
    assert {"seed.commit", "dice.payout", "limbo.round"} < set(hello["output"]["ops"])
    assert (dice, limbo) == ({"seq": 1, "output": "40.54"}, {"seq": 2, "output": "27814.05"})
    assert [list(each)[1] for each in refusals] == ["reject", "unsupported", "unsupported", "error"]


def test_a_banner_is_refused_if_named_and_left_out_if_matched(tmp_path):
    out = tmp_path / "page.html"
    for spec, message in (("gacha/limbus", "is a banner"), ("gacha/limb*", "only banners match")):
        others = DICE if "*" not in spec else ()
        refused = invoke("verifier", *others, "--spec", spec, "--out", out)
        assert (refused.exit_code, message in refused.stderr, out.exists()) == (2, True, False)
    matched = invoke("verifier", *DICE, "--spec", "gacha/limb*", "--out", out)
    assert "left out 1 banner" in matched.stderr
    assert ids_in(out) == ["dice/stake"]


def test_a_pattern_that_the_shell_expanded_may_hold_a_fragment(tmp_path):
    house = write_spec(tmp_path, "rtp: 98%", "house.yaml")
    games = [
        write_spec(tmp_path, f"extends: [{game}/stake, house.yaml]", f"{game}.yaml")
        for game in ("dice", "mines")
    ]
    invoke("verifier", "--spec", house, *games, "--out", tmp_path / "site" / "page.html")
    assert ids_in(tmp_path / "site" / "page.html") == ["local/dice", "local/mines"]


def test_the_specs_are_by_default_those_of_the_project_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "name a spec" in invoke("verifier", "--out", "page.html").stderr
    write_spec(tmp_path, "specs: [mines/duel, gacha/limbus, dice/duel]", "odds-oracle.yaml")
    assert "left out 1 banner" in invoke("verifier", "--html", "page.html").stderr
    assert ids_in(tmp_path / "page.html") == ["mines/duel", "dice/duel"]


def test_it_writes_only_over_its_own_kind_of_file(tmp_path):
    page, adapter, index = (tmp_path / name for name in ("page.html", "engine.js", "index.html"))
    index.write_text("<!doctype html><title>Our casino</title>")
    for _ in range(2):
        assert invoke("verifier", *DICE, "--out", page, "--adapter", adapter).exit_code == 0
    before = {path: path.read_bytes() for path in (page, adapter, index)}
    for arguments in (
        ("verifier", *DICE, "--out", index),
        ("verifier", *DICE, "--out", adapter),
        ("verifier", *DICE, "--adapter", page),
        ("check", *DICE, "--html", page, "--", sys.executable, "-c", "pass"),
    ):
        assert "is left as it is" in invoke(*arguments).stderr
    assert {path: path.read_bytes() for path in before} == before


def test_it_needs_a_file_to_write():
    result = invoke("verifier", *DICE)
    assert (result.exit_code, "give --out, --adapter or both" in result.stderr) == (2, True)
