"""The schemas, as other people's validators read them."""

import json
import subprocess

import yaml

from oracle._core.data import data_path
from oracle._specs.load import built_in_paths
from support import invoke, need_node_package, need_program, write_spec

VALIDATE = """
const Ajv = require("ajv/dist/2020");
const ajv = new Ajv({ strict: true, code: { optimize: false } });
const jobs = JSON.parse(require("fs").readFileSync(0, "utf8"));
const read = (path) => JSON.parse(require("fs").readFileSync(path, "utf8"));
const verdicts = Object.entries(jobs).map(([schema, files]) => {
  const valid = ajv.compile(read(schema));
  return files.map((file) => valid(typeof file === "string" ? read(file) : file));
});
console.log(JSON.stringify(verdicts));
"""


def by_ajv(jobs):
    """For each schema, whether each file or value follows it, in Ajv's strict mode."""
    need_node_package("ajv")
    command = [need_program("node"), "-e", VALIDATE]
    result = subprocess.run(command, input=json.dumps(jobs), capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def files_by_schema(folder):
    jobs = {str(path.resolve()): [] for path in folder.rglob("schemas/*.json")}
    for path in folder.rglob("*.json"):
        if path.parent.name != "schemas":
            named = path.read_text(encoding="utf-8").split('"')[3]
            jobs[str((path.parent / named).resolve())].append(str(path))
    return jobs


def test_every_published_file_follows_its_schema_in_strict_mode():
    jobs = files_by_schema(data_path("vectors"))
    pairs = zip(jobs.values(), by_ajv(jobs), strict=True)
    checked = {
        file: is_valid
        for files, found in pairs
        for file, is_valid in zip(files, found, strict=True)
    }
    assert len(checked) > 400
    assert [file for file, is_valid in checked.items() if not is_valid] == []


def test_a_users_game_gets_schemas_of_its_own(tmp_path):
    rules = "extends: flip/stake\nfields: {count: [3]}\noutcome: {labels: [0, 1]}"
    invoke("generate", "--spec", write_spec(tmp_path, rules), "--out", tmp_path / "out")
    jobs = {schema: files for schema, files in files_by_schema(tmp_path / "out").items() if files}
    assert any("own" in schema and "flip.round" in schema for schema in jobs)
    assert all(map(all, by_ajv(jobs)))


def test_the_spec_schema_is_current():
    assert (
        invoke("specs", "--schema").stdout == data_path("spec", "schemas", "spec.json").read_text()
    )


def test_an_editor_accepts_every_spec_as_written_and_marks_a_mistake():
    paths = [*built_in_paths().values(), *data_path("spec").glob("*/game.yaml")]
    written = [yaml.load(path.read_bytes(), yaml.CSafeLoader) for path in paths]
    written += [
        {"extends": ["mines/stake", "house.yaml"], "layout": {"bits": 16}, "first_tile": 1},
        {"extends": "limbo/stake", "decimals": 3, "draw": {"skip_from": 4_000_000_000}},
        {"extends": "dice/stake", "pay": {"rtp": "98%", "targets": {"min": 1}}},
        {"rtp": "97%", "boards": [25], "pay": {"ties": "win"}, "max": 100},
    ]
    wrong = [{"extends": "limbo/stake", "rpt": 1}, {"game": "dice", "draw": {"words": "all"}}]
    (found,) = by_ajv({str(data_path("spec", "schemas", "spec.json")): [*written, *wrong]})
    assert [path for path, is_valid in zip(paths, found, strict=False) if not is_valid] == []
    assert found[len(paths) :] == [True, True, True, True, False, False]
