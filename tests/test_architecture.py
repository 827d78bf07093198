"""The shape of the source, as docs/architecture.md gives it."""

import ast
import re
from collections import Counter
from graphlib import TopologicalSorter

from oracle._rules.games import built_in_games
from support import ROOT

ENGINES = tuple(
    f"oracle._{name}"
    for name in (
        "tables",
        "witness",
        "vectors",
        "faults",
        "fitting",
        "diagnosis",
        "harness",
        "audit",
        "par",
        "verifier",
    )
)
SOURCES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for path in (ROOT / "oracle").rglob("*.py")
    if "starters" not in path.parts
}


def tree_of(module):
    return ast.parse(SOURCES[module].read_text(encoding="utf-8"))


def imported_by(module):
    """Imports inside functions count too; those for the type checker alone do not."""
    tree = tree_of(module)
    tree.body = [n for n in tree.body if not ast.unparse(n).startswith("if TYPE_CHECKING:")]
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("oracle"):
            for name in (f"{node.module}.{alias.name}" for alias in node.names):
                yield name if name in SOURCES else node.module


def test_no_modules_import_each_other_in_a_circle():
    graph = {module: set(imported_by(module)) - {module} for module in SOURCES}
    assert len(list(TopologicalSorter(graph).static_order())) >= len(SOURCES)


def test_the_engines_name_no_game():
    name = re.compile(rf"({'|'.join(built_in_games())})([./].*)?")
    engines = [module for module in SOURCES if module.startswith(ENGINES)]
    named = {
        (module, node.value)
        for module in engines
        for node in ast.walk(tree_of(module))
        if isinstance(node, ast.Constant) and name.fullmatch(str(node.value))
    }
    assert len(engines) > 100
    assert named == set()


def test_only_the_command_line_knows_of_the_command_line():
    below = (module for module in SOURCES if not module.startswith(("oracle._cli", "oracle.__")))
    uses = re.compile(r"^\s*(import click|from click|from oracle\._cli)", re.M)
    assert [m for m in below if uses.search(SOURCES[m].read_text(encoding="utf-8"))] == []


def test_the_oracle_reads_no_yaml():
    rules = (module for module in SOURCES if module.startswith("oracle._rules"))
    readers = [module for module in rules if "oracle._core.document" in imported_by(module)]
    assert readers == ["oracle._rules.spec"]  # which only carries the document


def test_no_two_classes_have_one_name():
    names = Counter(
        node.name
        for module in SOURCES
        for node in tree_of(module).body
        if isinstance(node, ast.ClassDef) and not node.name.startswith("_")
    )
    assert [name for name, times in names.items() if times > 1] == []
