"""A new user's way from five specs of their own to one green run, and then to one red cell."""

import re
import shutil

import pytest

from oracle._harness.reports.matrix import matrix_of
from support import invoke, need_program
from support.harness import EXAMPLES, check, fill

SEEDS = "server_seed, client_seed, nonce"
CALLS = {
    "diceRound": f"roll({SEEDS})",
    "dicePayout": "dicePayout(outcome, side, target, stake)",
    "rouletteRound": f"spin({SEEDS})",
    "roulettePayout": "roulettePayout(outcome, numbers, stake)",
    "towerRound": f"tower({SEEDS}, difficulty)",
    "towerPayout": "towerPayout(outcome, difficulty, picks, stake)",
    "flipRound": f"flips({SEEDS}, count)",
    "crashRound": "crashPoint(game_hash, salt)",
}


@pytest.mark.usefixtures("causes")
def test_five_own_specs_pass_and_a_planted_fault_turns_one_cell_red(tmp_path, monkeypatch):
    need_program("node")
    monkeypatch.chdir(house := shutil.copytree(EXAMPLES / "house", tmp_path / "house"))
    printed = invoke("init", "node", "--spec", "specs/*.yaml", "--project").stdout
    assert printed.endswith("\n  odds-oracle check\n")
    assert invoke("check", "--tier", "core").exit_code == 2

    adapter, casino = house / "adapter.mjs", house / "casino.mjs"
    adapter.write_text(f'import * as casino from "./casino.mjs";\n{adapter.read_text()}')
    for stub, call in CALLS.items():
        fill(adapter, stub, f"return casino.{call};")

    def cells(verdict, result):
        rows = matrix_of(result.report)[1].values()
        return {cell.op for row in rows for cell in row.values() if cell.verdict == verdict}

    green = check(tmp_path)
    filled = {re.sub("([A-Z])", r".\1", stub).lower() for stub in CALLS}
    assert (green.exit_code, cells("passed", green)) == (0, filled)

    casino.write_text(casino.read_text().replace("Math.max(100,", "Math.max(0,"))
    red = check(tmp_path, "--junit", "r.xml", "--html", "r.html")
    assert (red.exit_code, cells("failed", red)) == (1, {"crash.round"})
    assert cells("passed", red) == filled - {"crash.round"}
    assert "fault no-lower-clamp" in red.stdout
    for report in (
        red.stdout,
        *((house / name).read_text("utf-8") for name in ("r.xml", "r.html")),
    ):
        assert re.search(r"This YAML would match:.*extends: [^\n]*\n *min: none", report, re.S)
