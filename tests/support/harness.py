"""Running `check` and reading its report."""

import json
import shutil
import sys

import jsonschema

from oracle._core.data import data_path
from support import ROOT, invoke, need_program

EXAMPLES = ROOT / "docs" / "examples"
LIMBO_PY = [sys.executable, EXAMPLES / "limbo.py"]
BETKYO = ["--spec", "limbo/betkyo"]
# Nine quick cases. Their nonces are 0, 1, 9, 10, 255, 256, 1000, 65536 and 1000000.
FEW = [*BETKYO, "--op", "limbo.round", "--flag", "small-nonce", "--id", "nonce-*[0-9]"]


def broken(defect, when="255", *rest):
    return [sys.executable, "-S", ROOT / "tests/harness/broken_adapter.py", defect, when, *rest]


def check(folder, *arguments):
    """The command's result, with its JSON report as `report`."""
    path = folder / "report.json"
    result = invoke("check", "--json", path, *arguments)
    result.report = json.loads(path.read_text())
    assert result.report["exit_status"] == result.exit_code
    if len(result.report["cases"]) < 1_000:
        schema = json.loads(data_path("vectors", "schemas", "report.json").read_text())
        jsonschema.validate(result.report, schema)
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
