"""The witnesses share none of the oracle's logic."""

import ast
import inspect
import sys
from importlib import import_module
from pathlib import Path

import pytest

import oracle
from generated import brute
from generated.agreement import Comparison
from generated.specs import spec_from_seed

_PACKAGE = Path(oracle.__file__).parent
_RULES = str(_PACKAGE / "_rules")
_CASINO = ("source", "money", "draws", "mines", "curve", "limbo")
_SECOND_MODELS = [
    _PACKAGE / "_faults" / "second_model.py",
    *(path for each in _CASINO for path in (_PACKAGE / "_families" / each).glob("*_model.py")),
    _PACKAGE / "_families" / "curve" / "second_odds.py",
]
_LOOK_UPS = {"numbers"}
"""Methods of a spec that only list what it holds."""


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from ((alias.name, None) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from ((node.module, alias.name) for alias in node.names)


def test_the_brute_force_imports_nothing_but_itself_and_libraries():
    paths = Path(brute.__file__).parent.glob("*.py")
    modules = {module for path in paths for module, _ in imports_of(path)}
    own = {module for module in modules if module.startswith(("oracle", "generated"))}
    assert own
    assert all(module.startswith("generated.brute") for module in own)


@pytest.mark.parametrize("path", _SECOND_MODELS, ids=lambda path: "/".join(path.parts[-2:]))
def test_a_second_model_imports_no_function_of_the_rules(path):
    for module, name in imports_of(path):
        if module.startswith(("oracle._rules", "oracle._specs")):
            imported = getattr(import_module(module), name)
            assert not inspect.isroutine(imported), name
            assert not inspect.ismodule(imported), name


@pytest.mark.parametrize("seed", range(100, 110))
def test_a_second_model_only_reads_the_properties_of_a_spec(tmp_path, seed):
    comparison, called, asked = Comparison(spec_from_seed(seed), tmp_path), set(), []
    answer = comparison.model.answer

    def note(frame, event, _):
        code, caller = frame.f_code, frame.f_back.f_code.co_filename
        is_entry = code.co_filename.startswith(_RULES) and not caller.startswith(_RULES)
        if event == "call" and is_entry and code.co_argcount > 1:
            called.add(code.co_name)

    def watched(op, input):
        asked.append(op)
        sys.setprofile(note)
        try:
            return answer(op, input)
        finally:
            sys.setprofile(None)

    comparison.model.answer = watched
    comparison.compare_operations()
    assert asked
    assert called <= _LOOK_UPS
