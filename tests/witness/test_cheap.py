"""What a user's own spec gets with no extra step."""

import pytest

from oracle._faults.coverage import catches
from oracle._faults.fault import catalogue
from oracle._suites.read import load_suite
from oracle._witness import cheap
from oracle._witness.goals import goals_of, prefix_of
from oracle._witness.space import Space
from oracle._witness.store import stored_witnesses
from oracle.api import load_spec
from support import invoke, need_module, write_spec

OWN_MESSAGE = "seeds: {message: '{client_seed}/{nonce}'}\n"


def test_a_users_limbo_with_its_cap_left_out_fails(tmp_path):
    path = write_spec(tmp_path, f"extends: limbo/housebets\nrtp: 97%\n{OWN_MESSAGE}")
    suite = load_suite(str(path))
    uncapped = catalogue()["no-cap"].model(suite.spec)
    assert any(catches(case, uncapped) for case in suite.cases if case.op == "limbo.round")
    (warning,) = suite.warnings
    assert "under-max" in warning
    assert "bucket-1000000" not in warning
    assert f"odds-oracle witness --spec {path} --missing --save" in warning


def test_the_same_witnesses_are_found_with_and_without_the_fast_extra(tmp_path, monkeypatch):
    need_module("numba")
    spec = load_spec(write_spec(tmp_path, f"extends: limbo/stake-2026\nmax: 50000\n{OWN_MESSAGE}"))
    goals = [goal for goal in goals_of(spec).values() if not goal.is_common]
    monkeypatch.setattr(cheap, "HASHES", 2**18)
    monkeypatch.setattr(cheap, "WORTH_LOADING_FAST", 0)
    fast = cheap.cheap_witnesses(spec, goals)
    monkeypatch.setattr(cheap, "why_not_fast", lambda: "it is not installed")
    assert cheap.cheap_witnesses(spec, goals) == fast != []


def test_a_new_game_on_a_known_scheme_borrows_rare_words(tmp_path):
    rules = "extends: roulette/stake\ndraw: {below: 38}\npay: {rtp: 36/38}"
    suite = load_suite(str(write_spec(tmp_path, rules)))
    skipping = catalogue()["words-skipped-from-last-multiple"].model(suite.spec)
    rounds = [case for case in suite.cases if "/top-word-of-38-" in case.id]
    assert any(catches(case, skipping) for case in rounds)


def test_one_command_finds_what_is_missing_and_ends_the_warning(tmp_path, monkeypatch):
    monkeypatch.setattr(cheap, "HASHES", 2**12)
    rules = f"extends: dice/duel\ndraw: {{bits: 16, below: 100}}\n{OWN_MESSAGE}"
    path = write_spec(tmp_path, rules + "pay: {targets: {min: 0.01, max: 0.98}}")
    assert "2 rare goals (at-limit, under-limit)" in load_suite(str(path)).warnings[0][:200]
    assert invoke("witness", "--spec", path, "--missing", "--save").exit_code == 0
    assert {hit.goal.name for hit in stored_witnesses(load_spec(path))} >= {"at-limit"}
    assert load_suite(str(path)).warnings == ()
    again = invoke("witness", "--spec", path, "--missing")
    assert (again.stdout, again.stderr) == ("", "every goal within reach has a witness\n")


@pytest.mark.parametrize("name", ["crash/stake", "crash/bustabit", "crash/duel", "dice/duel"])
def test_a_search_hashes_each_round_as_the_oracle_does(name):
    spec = load_spec(name)
    space = Space(spec.seeds, "ab", "c")
    for number, digest in enumerate(space.digests(range(3), 0)):
        assert int.from_bytes(digest[:8], "big") == prefix_of(spec, space.round_at(number), 0)


def test_no_coin_is_tossed_with_the_middle_word(tmp_path):
    for reference in ("flip/stake", str(write_spec(tmp_path, "extends: flip/stake"))):
        names = [case.id for case in load_suite(reference).cases]
        assert any("last-word-of-2" in name for name in names)
        assert not any("first-word-of-2" in name for name in names)
