"""What users stored with a release still opens, whole."""

import json
import os
import shutil
import sys

import jsonschema
import pytest

from oracle import api
from oracle._core.data import data_path
from released import snapshot
from released.recordings import read_packed, since
from support import invoke

OWN = "--spec limbo/own --vectors vectors --op limbo.round --flag small-nonce"
ADAPTER = ["--", sys.executable, "-S", "limbo.py"]
pytestmark = pytest.mark.portable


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


def cells(rows, columns):
    return {tuple(row[column] for column in columns) for row in rows}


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


def test_a_copy_of_any_built_in_spec_still_gives_its_answers(release, unpacked):
    released = read_packed(release / "cases.json.xz")
    names = {case_id.rsplit("/", 2)[0] for case_id in released}
    assert len(names) >= 19
    for name in sorted(names):
        spec = api.load_spec(unpacked / "specs" / f"{name}.yaml")
        asked = 0
        for file in data_path("vectors", name).glob("*.json"):
            # A later correction is not in the copy, and samples are slow.
            cases = [c for c in load(file)["cases"] if c["id"] in released]
            cases = [c for c in cases if "trials" not in c["input"]]
            for case in cases[:: 1 + len(cases) // 6]:
                answer = snapshot.answer(spec, file.stem, case["input"])
                assert answer == case.get("output"), case["id"]
                asked += 1
        assert asked >= 12, name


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


@since("2.0.0")
@pytest.mark.parametrize("spec", ["own/slot.yaml", "own/shared-chain.yaml"])
def test_the_folder_of_a_declared_game_still_goes_with_its_spec(stored, spec):
    cases = api.cases(spec, vectors="vectors")
    assert by_id(cases) == stored_cases(stored, api.load_spec(spec).id) != {}


@since("2.0.0")
def test_a_project_file_runs_the_same_check_and_replaces_its_reports(stored):
    old = load(stored / "reports" / "project.json")
    # The file's command is python3, which Windows lacks.
    result = invoke("check", *([] if os.name == "posix" else ADAPTER))
    new = load(stored / "reports" / "project.json")
    assert result.exit_code == old["exit_status"] == 0
    jsonschema.validate(old, load(data_path("vectors", "schemas", "report.json")))
    assert list(missing_keys(old, new)) == []
    for key in ("specs", "filters", "limits", "verdict"):
        assert new[key] == old[key], key
    assert old["counts"].items() <= new["counts"].items()
    assert old["counts"]["known-failure"] > 0


@since("2.0.0")
@pytest.mark.parametrize("name", snapshot.AUDITS)
def test_an_audit_reads_the_same_bets_and_may_replace_its_reports(stored, name):
    old = load(stored / f"{name}.json")
    jsonschema.validate(old, load(data_path("vectors", "schemas", "audit-report.json")))
    reports = ["--json", f"{name}.json", "--html", f"{name}.html"]
    result = invoke("audit", *snapshot.AUDITS[name].split(), *reports)
    new = load(stored / f"{name}.json")
    assert (result.exit_code, new["verdict"]) == (old["exit_status"], old["verdict"])
    assert list(missing_keys(old, new)) == []
    assert old["bets"].items() <= new["bets"].items()
    for total in old["totals"]:
        # For several chips on one round, 2.0.0 took the true chances where it promised the ideal.
        if total["expected"] == "1.94594594486989080905914306641":
            total["expected"] = "1.94594594594594594594594594595"  # 2 × 36/37
    for key, columns in {
        "values": ("field", "right", "wrong"),
        "totals": ("game", "currency", "bets", "staked", "paid", "expected", "short"),
        "wrong_bets": ("file", "number", "spec"),
    }.items():
        assert cells(old[key], columns) <= cells(new[key], columns), key


@since("2.0.0")
@pytest.mark.parametrize("name", snapshot.TABLES)
def test_a_plan_gives_the_same_chances(stored, name):
    old = load(stored / f"{name}.json")
    new = json.loads(invoke("table", *snapshot.TABLES[name].split(), "--format", "json").stdout)
    assert list(missing_keys(old, new)) == []
    assert cells(new["rows"], old["columns"]) == cells(old["rows"], old["columns"]) != set()
