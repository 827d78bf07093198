import importlib.util
import sys

import pytest

from support import need_module

need_module("numba")

import numba

from oracle._fast.jit import kernel


@pytest.fixture
def compile_double(tmp_path, monkeypatch):
    """Compile a function from a file in `tmp_path`, as a new process would."""
    monkeypatch.setattr(numba.config, "CACHE_DIR", "")
    monkeypatch.delenv("NUMBA_CACHE_DIR", raising=False)
    source = tmp_path / "doubling.py"
    source.write_text("def double(number):\n    return 2 * number\n")

    def compile_double():
        spec = importlib.util.spec_from_file_location("doubling", source)
        module = importlib.util.module_from_spec(spec)
        monkeypatch.setitem(sys.modules, "doubling", module)
        spec.loader.exec_module(module)
        double = kernel(module.double)
        assert double(21) == 42
        return double

    return compile_double


def test_a_kernel_is_compiled_once(compile_double):
    assert not compile_double().stats.cache_hits
    assert compile_double().stats.cache_hits


def test_a_change_anywhere_in_the_fast_path_retires_the_cache(compile_double, monkeypatch):
    compile_double()
    monkeypatch.setattr("oracle._fast.jit._SOURCE_DIGEST", "changed")
    assert not compile_double().stats.cache_hits


@pytest.mark.skipif(sys.platform == "win32", reason="Windows ignores HOME")
def test_a_kernel_runs_where_nothing_is_writable(compile_double, tmp_path, monkeypatch):
    # A file in place of the directory stops even root, which permissions would not.
    obstacle = tmp_path / "__pycache__"
    obstacle.touch()
    monkeypatch.setenv("HOME", str(obstacle))
    monkeypatch.setenv("XDG_CACHE_HOME", str(obstacle))
    assert compile_double().stats.cache_path is None
