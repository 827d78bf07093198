"""The shape of the source, as docs/architecture.md gives it."""

import ast
import re
from graphlib import TopologicalSorter

from oracle._rules.games import built_in_games
from support import ROOT

SOURCES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for path in (ROOT / "oracle").rglob("*.py")
    if "starters" not in path.parts
}


def tree_of(module):
    return ast.parse(SOURCES[module].read_text(encoding="utf-8"))


def imported_by(module):
    """Imports inside functions count too."""
    for node in ast.walk(tree_of(module)):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("oracle"):
            for name in (f"{node.module}.{alias.name}" for alias in node.names):
                yield name if name in SOURCES else node.module


def test_no_modules_import_each_other_in_a_circle():
    graph = {module: set(imported_by(module)) - {module} for module in SOURCES}
    assert len(list(TopologicalSorter(graph).static_order())) >= len(SOURCES)


def test_the_engines_name_no_game():
    """Help texts may give one as an example, and `init` has a Limbo starter."""
    name = re.compile(rf"({'|'.join(built_in_games())})([./].*)?")
    engines = [m for m in SOURCES if m.count(".") > 1 and not re.search("_games|_cli.init", m)]
    named = {
        (module, node.value)
        for module in engines
        for node in ast.walk(tree_of(module))
        if isinstance(node, ast.Constant) and name.fullmatch(str(node.value))
    }
    assert len(engines) > 100
    assert named == set()
