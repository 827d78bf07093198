"""Every option that writes a file leaves a user's file alone, and replaces its own."""

import pytest

from support import invoke, need_module
from support.harness import BETKYO, FEW, LIMBO_PY
from support.rounds import as_lines, limbo_rounds

CHECK = ["check", *FEW]
ADAPTER = ["--", *LIMBO_PY]


@pytest.mark.parametrize(
    ("before", "option", "name", "after"),
    [
        *((CHECK, option, "out", ADAPTER) for option in ("--json", "--junit", "--html")),
        (CHECK, "--write-known-failures", "out", ADAPTER),
        (CHECK, "--write-requests", "out", []),
        *((["audit", "bets.jsonl", *BETKYO], option, "out", []) for option in ("--json", "--html")),
        *((["table", "limbo", "buckets"], "--plot", name, []) for name in ("a.png", "a.svg")),
    ],
)
def test_only_a_file_of_the_same_kind_is_replaced(
    tmp_path, monkeypatch, before, option, name, after
):
    if option == "--plot":
        need_module("matplotlib")
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bets.jsonl").write_text(as_lines(limbo_rounds()))
    path, command = tmp_path / name, [*before, option, name, *after]
    path.write_text("import my_game\n")
    refused = invoke(*command)
    assert (refused.exit_code, path.read_text()) == (2, "import my_game\n")
    assert "exists and is not" in refused.stderr
    path.write_text("")
    path.chmod(0o600)
    assert [invoke(*command).exit_code for _ in range(2)] == [0, 0]
    assert path.stat().st_mode & 0o777 == 0o600
