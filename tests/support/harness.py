"""Running `check` and reading its report."""

import json
import re
import shutil
import sys
import textwrap
from functools import cache
from importlib.resources import files

import jsonschema

from support import ROOT, invoke, need_program

EXAMPLES = ROOT / "docs" / "examples"
LIMBO_PY = [sys.executable, EXAMPLES / "limbo.py"]
BETKYO = ["--spec", "limbo/betkyo"]
# Nine quick cases. Their nonces are 0, 1, 9, 10, 255, 256, 1000, 65536 and 1000000.
FEW = [*BETKYO, "--op", "limbo.round", "--flag", "small-nonce", "--id", "nonce-*[0-9]"]


def broken(defect, when="255", *rest):
    return [sys.executable, "-S", ROOT / "tests/harness/broken_adapter.py", defect, when, *rest]


@cache
def report_validator():
    schema = (files("oracle._vectors") / "report.schema.json").read_text(encoding="utf-8")
    return jsonschema.Draft202012Validator(json.loads(schema))


def python_adapter(folder, body, **hello):
    """An adapter whose `body` defines `answer(spec, op, **input)`, and which says `hello`."""
    path = folder / "own_adapter.py"
    path.write_text(
        f"import json, sys\n{textwrap.dedent(body)}\n"
        "for r in map(json.loads, sys.stdin):\n"
        f"    output = {hello!r} if not r['seq'] else answer(r['spec'], r['op'], **r['input'])\n"
        "    print(json.dumps({'seq': r['seq'], 'output': output}), flush=True)\n"
    )
    return [sys.executable, "-S", path]


def fill(path, function, code):
    """Puts code in place of the line that a stub asks to have replaced."""
    text = path.read_text(encoding="utf-8")
    stub = re.compile(rf"(\b{function}\(.*?FILL IN[^\n]*\n *)[^\n]*", re.S)
    text, count = stub.subn(lambda found: found[1] + code, text, 1)
    assert count == 1
    path.write_text(text, encoding="utf-8")


def check(folder, *arguments):
    """The command's result, with its JSON report as `report`."""
    path = folder / "report.json"
    result = invoke("check", "--json", path, *arguments)
    result.report = json.loads(path.read_text())
    assert result.report["exit_status"] == result.exit_code
    if sum(result.report["counts"].values()) < 300:
        report_validator().validate(result.report)
    return result


def not_passed(result):
    cases = result.report["cases"]
    return {c["id"].rpartition("/")[2]: c["status"] for c in cases if c["status"] != "passed"}


def node_example(folder, file="node/adapter.mjs", *planted):
    """A copy of an example, with each (file, right text, wrong text) planted in it."""
    shutil.copytree(EXAMPLES, folder / "examples")
    for name, right, wrong in planted:
        path = folder / "examples" / name
        text = path.read_text(encoding="utf-8")
        assert text.count(right) == 1
        path.write_text(text.replace(right, wrong), encoding="utf-8")
    return [need_program("node"), folder / "examples" / file]
