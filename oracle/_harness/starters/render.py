"""The text of each file that `init` writes."""

import json
import re
import shlex
from collections.abc import Iterable, Mapping, Sequence
from importlib.resources import files

import yaml

from oracle._core.errors import printable
from oracle._harness.starters.languages import Language
from oracle._harness.starters.stubs import Stub

TEST_FILE = "vectors.test.mjs"

# Java before 18 reads its source in the system's encoding.
_IN_ASCII = str.maketrans({"÷": "/", "×": "*", "≤": "<=", "≥": ">="})
_REGION = re.compile(r"^ *(?://|#) <(\w+)>\n(.*?)^ *(?://|#) </\1>\n", re.M | re.S)


def _filled(template: str, regions: Mapping[str, Iterable[str]]) -> str:
    """A template with its regions replaced and unmarked. One that is not given keeps its text."""

    def region(found: re.Match[str]) -> str:
        lines = regions.get(found[1])
        return found[2] if lines is None else "".join(f"{line}\n" for line in lines)

    path = files(__package__) / "templates" / template
    return _REGION.sub(region, path.read_text(encoding="utf-8"))


def adapter_text(language: Language, stubs: Sequence[Stub], usage: Sequence[str]) -> str:
    """The adapter's source. With no stubs, it is the working example."""
    if not stubs:
        return _filled(language.file, {})

    def comment(mark: str, text: str) -> str:
        # Java reads \u000a as a line break even in a comment.
        return f"{mark} " + re.sub(r"\\+u", r"\\\\u", printable(text).translate(_IN_ASCII))

    functions: list[str] = []
    for stub in stubs:
        if functions:
            functions += ["", ""] if language.comment == "#" else [""]
        functions += [comment(language.comment, line) for line in stub.comment]
        functions += language.function(stub)
    regions = {
        "usage": [comment(language.comment.strip(), f"  {line}") for line in usage],
        "example": [],
        "functions": functions,
        "table": [language.row(stub, key) for stub in stubs for key in stub.keys],
    }
    return _filled(language.file, regions)


def node_test_text(command: Sequence[str]) -> str:
    return _filled(TEST_FILE, {"settings": [f"const ADAPTER = {json.dumps(command)};"]})


def project_text(references: Sequence[str], command: Sequence[str]) -> str:
    settings = {"specs": list(references), "command": shlex.join(command)}
    return (
        "# `odds-oracle check` reads this file. Any option of that command can be a key here.\n"
        f"{yaml.safe_dump(settings, sort_keys=False, allow_unicode=True)}"
        "# known-failures: known-failures.txt\n"
        "# junit: reports/odds-oracle.xml\n"
        "# html: reports/odds-oracle.html\n"
    )
