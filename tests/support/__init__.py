"""What the tests share."""

import json
import os
import shutil
import subprocess
import sys
import textwrap
from importlib.util import find_spec
from pathlib import Path

import pytest
from click.testing import CliRunner

from oracle._cli.main import cli

ROOT = Path(__file__).resolve().parents[2]
# -I keeps the working directory off the path, so the installed package is the one tested.
ORACLE = [sys.executable, "-I", "-m", "oracle"]
on_posix = pytest.mark.skipif(os.name != "posix", reason="Windows has no such thing")


def run(*arguments, **options):
    """Runs the command as a user would. It never shows a traceback."""
    result = subprocess.run(
        [*ORACLE, *map(str, arguments)],
        capture_output=True,
        encoding="utf-8",
        timeout=300,
        **options,
    )
    assert "Traceback (most recent call last)" not in result.stderr, result.stderr
    return result


def invoke(*arguments, input=None):
    """Runs the command in this process, which is quicker. An uncaught error fails the test."""
    return CliRunner().invoke(cli, list(map(str, arguments)), input, catch_exceptions=False)


def write_spec(folder, text, name="own.yaml"):
    path = folder / name
    path.write_text(textwrap.dedent(text), encoding="utf-8")
    return path


def skip_outside_ci(reason):
    if os.environ.get("ODDS_ORACLE_NO_SKIP"):
        pytest.fail(f"CI may not skip this test: {reason}")
    pytest.skip(reason, allow_module_level=True)


def need_program(name):
    return shutil.which(name) or skip_outside_ci(f"needs {name} on PATH")


def need_module(name):
    if find_spec(name) is None:
        skip_outside_ci(f"needs the Python package {name}")


def need_node_package(name):
    """Node, able to `require` a package. NODE_PATH says where that is installed."""
    node = need_program("node")
    if subprocess.run([node, "-e", f"require.resolve('{name}')"], capture_output=True).returncode:
        skip_outside_ci(f"needs the npm package {name} on NODE_PATH")
    return node


def published_cases():
    """The folder of rounds and figures that other people published."""
    folder = os.environ.get("ODDS_ORACLE_CASES")
    if not folder:
        pytest.skip("set ODDS_ORACLE_CASES to the folder of published rounds")
    return Path(folder)


def published_rows(name):
    lines = (published_cases() / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]
