"""The cache only ever saves time."""

import pytest

from oracle._vectors import cache
from oracle.api import load_spec
from support import write_spec


@pytest.fixture
def ask(tmp_path, monkeypatch):
    """Asks for work on a spec, and gives the number of the call that did it."""
    monkeypatch.setenv("ODDS_ORACLE_CACHE", str(tmp_path / "cache"))
    write_spec(tmp_path, "extends: dice/stake", "house.yaml")
    path, calls = write_spec(tmp_path, "extends: house.yaml"), iter(range(1, 9))
    return lambda: cache.cached("work", load_spec(path), lambda: next(calls))


@pytest.mark.parametrize(
    "name", ["own.yaml", "house.yaml", "house.witnesses.jsonl", "own.cases.jsonl"]
)
def test_work_is_done_again_only_when_one_of_the_specs_files_changes(ask, tmp_path, name):
    assert [ask(), ask()] == [1, 1]
    with (tmp_path / name).open("a") as file:
        file.write("\n")
    assert [ask(), ask()] == [2, 2]


def test_other_code_of_ours_does_the_work_again(ask, monkeypatch):
    ask()
    monkeypatch.setattr(cache, "_our_own", lambda: b"another release")
    assert ask() == 2


@pytest.mark.parametrize("damage", [lambda old: old[:-1], lambda old: old[:-1] + b"7", bytes.upper])
def test_a_damaged_entry_is_made_again(ask, tmp_path, damage):
    ask()
    (entry,) = (tmp_path / "cache").iterdir()
    entry.write_bytes(damage(entry.read_bytes()))
    assert [ask(), ask()] == [2, 2]


@pytest.mark.parametrize("folder", ["off", "own.yaml/cache"])
def test_a_cache_that_is_off_or_cannot_be_written_only_costs_time(
    ask, tmp_path, monkeypatch, folder
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ODDS_ORACLE_CACHE", folder)
    assert [ask(), ask()] == [1, 2]
    assert not (tmp_path / "off").exists()
