"""What users stored with a release still opens, whole."""

import json
import shutil
import sys
import tarfile

import jsonschema
import pytest

from oracle import api
from oracle._core.data import data_path
from support import invoke

OWN = "--spec limbo/own --vectors vectors --op limbo.round --flag small-nonce"
ADAPTER = ["--", sys.executable, "-S", "limbo.py"]
pytestmark = pytest.mark.portable


@pytest.fixture(scope="module")
def unpacked(release, tmp_path_factory):
    folder = tmp_path_factory.mktemp("stored")
    with tarfile.open(release / "files.tar.xz") as tar:
        tar.extraction_filter = getattr(tarfile, "data_filter", None)
        tar.extractall(folder)
    return folder


@pytest.fixture
def stored(unpacked, tmp_path, monkeypatch):
    """A copy of the user's folder, as the working directory."""
    monkeypatch.chdir(shutil.copytree(unpacked, tmp_path / "stored"))
    return tmp_path / "stored"


def load(path):
    return json.loads(path.read_bytes())


def stored_cases(folder, spec):
    files = (folder / "vectors" / spec).glob("*.json")
    return {c["id"]: (c["input"], c.get("output")) for file in files for c in load(file)["cases"]}


def by_id(cases):
    return {case.id: (case.input, case.output) for case in cases}


def missing_keys(old, new, path=""):
    """Where the old report has a key that the new one lacks."""
    if isinstance(old, list):
        for each, other in zip(old, new, strict=False):
            yield from missing_keys(each, other, path)
    elif isinstance(old, dict):
        for key, value in old.items():
            yield from missing_keys(value, new[key], f"{path}.{key}") if key in new else [path, key]


@pytest.mark.parametrize("spec", ["limbo/own", "mines/liqd", "gacha/arknights-limited"])
def test_a_vector_folder_gives_every_case_though_it_lacks_newer_operations(unpacked, spec):
    cases = api.cases(spec, vectors=unpacked / "vectors")
    assert by_id(cases) == stored_cases(unpacked, spec) != {}


@pytest.mark.parametrize(
    ("spec", "op"),
    [
        ("own.yaml", "limbo.chase"),
        ("mines/liqd", "mines.layout"),
        ("gacha/arknights-limited", "gacha.mean"),
    ],
)
def test_todays_oracle_passes_a_stored_folder(stored, spec, op):
    requests = f"check --spec {spec} --vectors vectors --op {op} --op seed.commit".split()
    assert invoke(*requests, "--write-requests", "requests.jsonl").exit_code == 0
    served = invoke("serve", "--spec", spec, input=(stored / "requests.jsonl").read_bytes())
    (stored / "served.jsonl").write_text(served.stdout)
    result = invoke(*requests, "--replies", "served.jsonl", "--require")
    assert result.exit_code == 0, result.output


def test_a_spec_keeps_its_witnesses_and_its_folder_can_be_brought_up_to_date(stored):
    before, other = stored_cases(stored, "limbo/own"), stored_cases(stored, "mines/liqd")
    assert invoke("generate", "--spec", "own.yaml").exit_code == 0
    after = by_id(api.cases("own.yaml", vectors="vectors"))
    assert {case_id: after.get(case_id) for case_id in before} == before
    assert by_id(api.cases("mines/liqd", vectors="vectors")) == other
    witness = load(stored / "own.witnesses.jsonl")
    del witness["goal"]
    assert witness in [input for input, _ in after.values()]


def test_a_copy_of_any_built_in_spec_still_gives_its_answers(unpacked):
    paths = sorted((unpacked / "specs").glob("*/*.yaml"))
    assert len(paths) >= 19
    for path in paths:
        spec = api.load_spec(path)
        ops = ("limbo.round", "limbo.payout", "mines.layout", "mines.payout", "gacha.trial")
        for file in data_path("vectors", path.parent.name, path.stem).glob("*.json"):
            valid = [c for c in load(file)["cases"] if "output" in c] if file.stem in ops else []
            for case in valid[:: 1 + len(valid) // 10]:
                assert api.evaluate(spec, file.stem, case["input"]) == case["output"], case["id"]


def test_known_failures_still_excuse_the_same_cases(stored):
    known = (stored / "known.txt").read_text().splitlines()[1:]
    lists = ["--known-failures", "known.txt", "--write-known-failures", "known.txt"]
    result = invoke("check", *OWN.split(), *lists, "--json", "new.json", *ADAPTER)
    cases = load(stored / "new.json")["cases"]
    assert result.exit_code == 0
    assert sorted(case["id"] for case in cases if case["status"] == "known-failure") == known != []
    assert (stored / "known.txt").read_text().splitlines()[1:] == known


def test_a_report_keeps_its_keys_and_may_be_replaced(stored):
    old = load(stored / "report.json")
    jsonschema.validate(old, load(data_path("vectors", "schemas", "report.json")))
    reports = ["--json", "report.json", "--junit", "junit.xml", "--html", "report.html"]
    result = invoke("check", *OWN.split(), "--replies", "replies.jsonl", *reports)
    new = load(stored / "report.json")
    assert result.exit_code == old["exit_status"] == 1
    assert new["implementation"]["arguments"] == ["--replies", "replies.jsonl"]
    assert list(missing_keys(old, new)) == []
    for key in ("format", "spec", "suite_version", "manifest_sha256", "verdict", "filtered_out"):
        assert new[key] == old[key], key
    assert old["counts"].items() <= new["counts"].items()
    assert [(c["id"], c["status"]) for c in new["cases"]] == [
        (c["id"], c["status"]) for c in old["cases"]
    ]
