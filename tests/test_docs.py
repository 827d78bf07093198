"""The manual's commands and snippets do what it shows.

walk.py says how a page's blocks are read. CI runs the README's `sh` blocks.
"""

import doctest
import os
import re
import shutil
import sys
from pathlib import Path

import pytest
from walk import BLOCK, HOUSE, PageError, follow

from oracle import api, testing
from oracle._core.data import data_path
from oracle._specs.load import built_in_operations
from support import ROOT, need_module, need_program

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
NEEDS = {"node ": (need_program, "node"), "--plot": (need_module, "matplotlib")}


def text_of(name):
    return (ROOT / name).read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "page", [page for page in PAGES if "```console" in text_of(page)], ids=lambda page: page.name
)
def test_commands_print_what_the_page_shows(page, tmp_path, monkeypatch):
    commands = "".join(re.findall(r"^\$ .*\n", text_of(page), re.M))
    for sign, (need, name) in NEEDS.items():
        if sign in commands:
            need(name)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    if page != HOUSE:  # which must need nothing from a clone
        shutil.copytree(ROOT / "docs", tmp_path / "docs")
        (tmp_path / "vectors").symlink_to(data_path("vectors"))
    assert follow(page, tmp_path)


@pytest.mark.parametrize(
    ("block", "said"),
    [
        ("console\n$ cat a/b.txt\ntwo\n", "gave exit status 0, and:\none"),
        ("console\n$ cat a/b.txt  # exit 1\none\n", "has exit status 1"),
        ("console\n$ cat c.txt\n...\n", "gave exit status 1"),
        ('diff title="a/b.txt"\n-two\n+three\n', "has it 0 times"),
    ],
)
def test_a_page_that_shows_something_else_fails(block, said, tmp_path):
    page = tmp_path / "page.md"
    page.write_text(f'```text title="a/b.txt"\none\n```\n```{block}```\n', encoding="utf-8")
    with pytest.raises(PageError, match=said):
        follow(page, tmp_path)


def test_python_sessions_print_what_the_page_shows():
    blocks = BLOCK.findall(text_of("docs/python.md"))
    source = "".join(body for language, _, body in blocks if language == "pycon")
    results = doctest.DocTestRunner().run(
        doctest.DocTestParser().get_doctest(source, {}, "python.md", None, 0)
    )
    assert results.attempted
    assert not results.failed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", text_of(page)):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.+)", text_of(path), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


def test_every_operation_and_public_name_is_listed():
    manual = "".join(map(text_of, PAGES))
    listed = re.findall(r"^\| `(\w+\.\w+)` \|", manual, re.M)
    for op in built_in_operations():
        assert op in listed or f"GAME.{op.partition('.')[2]}" in listed
    page = text_of("docs/python.md")
    assert [name for name in (*api.__all__, *testing.__all__) if f"`{name}" not in page] == []


def test_imports_run_the_way_that_the_architecture_page_says():
    order = re.findall(r"^\| `(_\w+)` \|", text_of("docs/architecture.md"), re.M)
    assert {*order} == {path.parent.name for path in ROOT.glob("oracle/_*/__init__.py")}
    for position, package in enumerate(order):
        for path in (ROOT / "oracle" / package).rglob("*.py"):
            used = set(re.findall(r"from oracle\.(\w+)", text_of(path)))
            may_use_toolkit = position > order.index("_specs")
            assert used - {"_toolkit"} <= set(order[: position + 1]), path
            assert may_use_toolkit or "_toolkit" not in used, path


def test_the_files_that_the_architecture_page_names_exist():
    named = re.findall(r"`(_\w+/[\w/]+\.py)`", text_of("docs/architecture.md"))
    assert len(named) > 15
    assert [name for name in named if not (ROOT / "oracle" / name).exists()] == []
