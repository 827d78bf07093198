"""The example adapters of each release, as it shipped them, still pass `check`."""

import shutil
import sys

import pytest

from oracle.api import cases
from released import snapshot
from released.recordings import read_packed, since
from support import need_program
from support.harness import check


@pytest.fixture
def examples(release, unpack_once):
    return unpack_once(release / "examples.tar.xz")


def each_as(option, names):
    return [word for name in sorted(names) for word in (option, name)]


def passed(report):
    return {case["id"] for case in report["cases"] if case["status"] == "passed"}


def test_the_python_example_passes(examples, tmp_path):
    adapter = [sys.executable, "-S", examples / "limbo.py"]
    result = check(tmp_path, "--spec", "limbo/betkyo", "--require", "limbo.round", "--", *adapter)
    assert (result.exit_code, len(passed(result.report)) > 200) == (0, True), result.output


@pytest.mark.parametrize("spec", ["limbo/betkyo", "mines/duel", "gacha/limbus"])
def test_the_node_example_passes_a_bare_require(release, examples, tmp_path, spec):
    ids = {each for each in read_packed(release / "cases.json.xz") if each.startswith(f"{spec}/")}
    # Samples take seconds, and are made of the trials that gacha.trial tests.
    ids = {each for each in ids if "/gacha.sample_quantiles/" not in each}
    todays = {f"{case.op}/*" for case in cases(spec) if case.op != "gacha.sample_quantiles"}
    options = [*each_as("--id", todays), "--require"]
    adapter = [need_program("node"), examples / "node" / "adapter.mjs"]
    result = check(tmp_path, "--spec", spec, *options, "--", *adapter)
    assert result.exit_code == 0, result.output
    unretired = ids & {case["id"] for case in result.report["cases"]}
    assert passed(result.report) >= unretired != set()


def test_the_simulator_passes(examples, tmp_path):
    adapter = [need_program("node"), examples / "simulator.mjs"]
    options = ["--spec", "gacha/genshin-character", "--require", "gacha.simulate"]
    result = check(tmp_path, *options, "--", *adapter)
    assert (result.exit_code, len(passed(result.report)) >= 3) == (0, True), result.output


@since("2.0.0")
def test_the_house_passes_under_its_own_specs(examples, tmp_path, monkeypatch):
    need_program("node")
    monkeypatch.chdir(shutil.copytree(examples / "house", tmp_path / "house"))
    result = check(tmp_path)
    assert result.exit_code == 0, result.output
    tested = {each.split("/")[2] for part in result.report["reports"] for each in passed(part)}
    assert tested == set(snapshot.HOUSE)
