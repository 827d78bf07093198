import json
import re
import shlex

import pytest

from support import ORACLE, run
from support.harness import BETKYO, LIMBO_PY, broken, node_example


def fuzz(*arguments, **options):
    return run("fuzz", "--examples", 60, *arguments, **options)


@pytest.mark.parametrize("name", ["limbo/betkyo", "mines/duel", "gacha/limbus"])
def test_honest_doubles_agree_on_every_operation(tmp_path, name):
    result = fuzz("--spec", name, "--", *node_example(tmp_path))
    assert (result.returncode, result.stdout.count("agrees on") >= 6) == (0, True)


@pytest.mark.parametrize("name", ["limbo/duel", "mines/housebets", "gacha/arknights-limited"])
def test_inputs_are_made_for_every_kind_of_spec(name):
    result = fuzz("--spec", name, "--examples", 15, "--", *ORACLE, "serve")
    assert (result.returncode, "agrees on 0" in result.stdout) == (0, False)


def test_a_disagreement_is_shrunk_and_its_command_reproduces_it(tmp_path):
    source = LIMBO_PY[1].read_text().replace("{client_seed}", "{client_seed.lower()}")
    (tmp_path / "lowers.py").write_text(source)
    result = fuzz(*BETKYO, "--seed", 7, "--", LIMBO_PY[0], "lowers.py", cwd=tmp_path)
    input = json.loads(re.search("input +(.*)", result.stdout)[1])
    assert (result.returncode, len(input["client_seed"]), input["nonce"]) == (1, 1, "0")
    assert len(input["server_seed"]) <= 1
    again = run(*shlex.split(re.search("rerun +(.*)", result.stdout)[1])[1:], cwd=tmp_path)
    assert json.dumps(input) in again.stdout
    assert [path.name for path in tmp_path.iterdir()] == ["lowers.py"]


@pytest.mark.parametrize(("defect", "status"), [("crash", 1), ("hang", 1), ("unsupported", 2)])
def test_a_broken_adapter_is_never_green(defect, status):
    assert fuzz(*BETKYO, "--timeout", 0.2, "--", *broken(defect, "always")).returncode == status
