import json
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import oracle
from oracle._core.data import data_path
from support import ORACLE, invoke, run
from support.harness import BETKYO, LIMBO_PY, broken, node_example


def fuzz(*arguments):
    return invoke("fuzz", "--examples", 20, *arguments)


@pytest.mark.parametrize("name", ["limbo/betkyo", "mines/duel", "gacha/limbus"])
def test_honest_doubles_agree_on_every_operation(tmp_path, name):
    result = fuzz("--spec", name, "--", *node_example(tmp_path))
    assert (result.exit_code, result.stdout.count("agrees on") >= 6) == (0, True)


@pytest.mark.parametrize("name", ["limbo/duel", "mines/housebets", "gacha/genshin-weapon"])
def test_inputs_are_made_for_every_kind_of_spec(name):
    result = fuzz("--spec", name, "--examples", 5, "--", *ORACLE, "serve")
    assert (result.exit_code, "not tested, as" in result.stdout) == (0, False)


def lowers(folder):
    source = LIMBO_PY[-1].read_text().replace("{client_seed}", "{client_seed.lower()}")
    (folder / "lowers.py").write_text(source)
    return ["--", sys.executable, folder / "lowers.py"]


def test_a_disagreement_is_shrunk_and_its_command_reproduces_it(tmp_path):
    result = run("fuzz", *BETKYO, "--seed", 7, *lowers(tmp_path), cwd=tmp_path)
    input = json.loads(re.search("input +(.*)", result.stdout)[1])
    assert (result.returncode, len(input["client_seed"]), input["nonce"]) == (1, 1, "0")
    assert len(input["server_seed"]) <= 1
    again = invoke(*shlex.split(re.search("rerun +(.*)", result.stdout)[1])[1:])
    assert json.dumps(input) in again.stdout
    assert [path.name for path in tmp_path.iterdir()] == ["lowers.py"]


def test_inputs_are_steered_into_a_narrow_domain(tmp_path):
    domain = ["client_seed = a, b", "server_seed.length = 64", "nonce < 1000", "nonce >= 5"]
    result = fuzz(*BETKYO, *(f"--domain={text}" for text in domain), *lowers(tmp_path))
    agreed = re.search(r"PASSED: (\d+) inputs agree; declared limits: domain", result.stdout)
    assert int(agreed[1]) >= 15


def test_a_seed_gives_the_same_inputs_from_a_wheel_and_from_a_checkout(tmp_path):
    def requests_sent(home):
        package = tmp_path / home / "oracle"
        shutil.copytree(Path(oracle.__file__).parent, package, ignore=lambda *_: ["_data"])
        (package / "_data").symlink_to(data_path())
        spy = f"tee seen | {shlex.join(map(str, LIMBO_PY))}"
        command = [sys.executable, "-m", "oracle", "fuzz", *BETKYO, "--examples", "40"]
        subprocess.run([*command, "--", "sh", "-c", spy], cwd=package.parent, check=True)
        return (package.parent / "seen").read_text()

    assert requests_sent("site-packages") == requests_sent("checkout")


@pytest.mark.parametrize(("defect", "status"), [("crash", 1), ("hang", 1), ("unsupported", 2)])
def test_a_broken_adapter_is_never_green(defect, status):
    timeout = 0.1 if defect == "hang" else 60
    assert fuzz(*BETKYO, "--timeout", timeout, "--", *broken(defect, "always")).exit_code == status
