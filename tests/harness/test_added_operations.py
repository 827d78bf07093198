"""A bare --require does not ask a released adapter for operations that came after it."""

import shlex
import sys

import pytest

from oracle._harness.required import added_operations
from oracle._rules.games import operations_of
from oracle._specs.load import load_spec
from oracle._suites.read import load_suite
from released.recordings import RELEASES, read_packed
from support import invoke, write_spec

# It offers what the oracle does, but for the operation that these tests take to be new.
ADAPTER = """
import json, sys
from oracle.api import InvalidInput, evaluate
for request in map(json.loads, sys.stdin):
    ops = ["seed.commit", "seed.digest"]
    try:
        output = {"ops": ops, "rejects": True} if request["op"] == "hello" else evaluate(
            request["spec"], request["op"], request["input"])
        reply = {"output": output}
    except InvalidInput as error:
        reply = {"reject": str(error)}
    print(json.dumps({"seq": request["seq"], **reply}), flush=True)
"""


@pytest.fixture
def list_as_added(tmp_path, monkeypatch):
    def write(entries):
        path = write_spec(tmp_path, f"added_operations: {entries}", "added-operations.yaml")
        monkeypatch.setattr("oracle._harness.required.ADDED_OPERATIONS_FILE", path)

    return write


@pytest.mark.parametrize(
    ("specs", "options", "status"),
    [
        ("'*'", "--require all", 0),
        ("flip/stake", "--require core", 0),
        ("'*'", "--require flip.round", 1),
        ("'*'", "--op seed.commit --op flip.round --require all", 1),
        ("'*/duel'", "--require all", 1),
    ],
)
def test_an_added_operation_is_required_only_by_name(list_as_added, specs, options, status):
    list_as_added(f"{{'flip.*': [{specs}]}}")
    command = ["--", sys.executable, "-c", ADAPTER]
    result = invoke("check", "--spec", "flip/stake", *shlex.split(options), *command)
    assert result.exit_code == status
    assert "flip.round" in result.stdout.partition("Not tested")[2]


def test_a_spec_of_ones_own_gains_what_its_parent_gains(list_as_added, tmp_path):
    suite = load_suite(str(write_spec(tmp_path, "extends: flip/stake")))
    list_as_added("{flip.round: [flip/stake], seed.commit: [dice/stake]}")
    assert added_operations(suite) == {"flip.round"}


@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
def test_every_operation_that_a_released_spec_gained_is_listed(release):
    released = {}
    for case_id in read_packed(release / "cases.json.xz"):
        spec, op, _ = case_id.rsplit("/", 2)
        released.setdefault(spec, set()).add(op)
    for spec, ops in released.items():
        if operations_of(load_spec(spec)).keys() - ops:
            suite = load_suite(spec)
            gained = {case.op for case in suite.cases} - ops
            assert gained <= added_operations(suite), (
                f"{spec}: add them to spec/added-operations.yaml"
            )
