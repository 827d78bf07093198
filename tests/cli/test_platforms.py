"""The command gives the same bytes on every system, with or without the fast path."""

import os
import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest
from packaging.requirements import Requirement

import oracle
from oracle._fast.availability import why_not_fast
from oracle.api import evaluate
from support import ORACLE, ROOT, invoke, need_module, run


@pytest.mark.portable
@pytest.mark.parametrize("seed", ["ca$$h", "~", "%PATH%*", "é🎲"])
def test_a_seed_on_the_command_line_is_not_expanded(seed):
    shown = evaluate(
        "limbo/duel", "limbo.round", {"server_seed": "ab", "client_seed": seed, "nonce": 1}
    )
    result = run("verify", "limbo", "ab", seed, 1, "--spec", "limbo/duel")
    assert result.stdout == shown.replace(".", "") + "\n"


@pytest.mark.portable
def test_redirected_output_is_utf_8_with_plain_line_ends_under_any_code_page():
    code = "import sys; sys.stdout.reconfigure(encoding='cp1252'); "
    code += "from oracle.__main__ import main; main()"
    arguments = ["verify", "limbo", "a", "é運", "1", "--explain"]
    printed = subprocess.check_output([sys.executable, "-I", "-c", code, *arguments])
    assert "'é運-1-0'\n".encode() in printed


@pytest.mark.portable
@pytest.mark.parametrize(
    ("line", "printed"),
    [
        ("specs", "keno/stake"),
        ("verify mines 0a a 1 --mines 3 --explain", "11 13 14"),
        ("table limbo targets --target 2 --format csv", "0.495"),
        ("table keno --risk high", "high"),
        ("table gacha --identities 1", "158"),
        ("init node", "adapter.mjs"),
        ("witness --spec limbo/stake --goal under-min", '"nonce"'),
        ("faults no-lower-clamp --spec limbo/stake", "no-lower-clamp"),
    ],
)
def test_a_command_runs(line, printed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = invoke(*line.split())
    assert (result.exit_code, printed in result.stdout) == (0, True), result.output


@pytest.mark.portable
def test_a_reader_that_leaves_early_gets_no_complaint():
    pipe = subprocess.PIPE
    with subprocess.Popen([*ORACLE, "specs", "limbo/stake"], stdout=pipe, stderr=pipe) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


if sys.platform == "win32":

    @pytest.mark.portable
    def test_a_batch_file_is_found_by_its_stem_and_never_runs_a_seed(tmp_path, monkeypatch):
        (tmp_path / "shown.cmd").write_text("@echo 1.00\n")
        monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
        check = ["check", "--spec", "limbo/betkyo", "--op", "limbo.round", "--id", "nonce-1"]
        assert 'actual   "1.00"' in run(*check, "--exec", "shown {nonce}").stdout
        assert "batch file" in run(*check, "--exec", "shown {nonce}&echo").stderr


def test_a_numba_that_cannot_load_is_a_reason_not_an_error(tmp_path, monkeypatch):
    (tmp_path / "numba.py").write_text("raise OSError('no llvmlite')")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "numba", raising=False)
    assert why_not_fast.__wrapped__() == "numba is installed but cannot load: no llvmlite"


def test_a_search_runs_slowly_where_compiling_is_turned_off():
    need_module("numba")
    search = ["witness", "--spec", "limbo/betkyo", "--goal", "over-max", "--stop", 250_000]
    result = run(*search, env=os.environ | {"NUMBA_DISABLE_JIT": "1"})
    assert "NUMBA_DISABLE_JIT" in result.stderr
    assert (result.returncode in (0, 1), result.stderr.count("one core")) == (True, 1)


@pytest.mark.portable
def test_every_module_imports_unless_it_needs_an_extra_or_another_system():
    package = Path(oracle.__file__).parent
    other_system = "posix" if sys.platform == "win32" else "windows"
    for path in package.rglob("[!_]*.py"):
        if "starters" in path.parts or path.stem.startswith(other_system):
            continue
        try:
            import_module(".".join(path.relative_to(package.parent).with_suffix("").parts))
        except ModuleNotFoundError as error:
            if error.name not in ("llvmlite", "matplotlib", "numba", "numpy"):
                raise
    assert "oracle._cli.check" in sys.modules


@pytest.mark.parametrize(
    ("system", "machine", "python", "versions"),
    [
        ("linux", "x86_64", "3.14", [">=0.61"]),
        ("win32", "AMD64", "3.10", [">=0.61"]),
        ("darwin", "arm64", "3.14", [">=0.61"]),
        ("darwin", "x86_64", "3.13", ["<0.63,>=0.61"]),
        ("darwin", "x86_64", "3.14", []),
    ],
)
def test_the_fast_extra_asks_only_for_a_numba_that_has_a_wheel(system, machine, python, versions):
    where = {"sys_platform": system, "platform_machine": machine, "python_version": python}
    written = re.findall(r'"(numba>.*)",', (ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    wanted = [each for each in map(Requirement, written) if each.marker.evaluate(where)]
    assert [str(each.specifier) for each in wanted] == versions
