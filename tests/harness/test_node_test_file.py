"""The file for node:test gives every case the verdict that `check` gives it."""

import json
import re
import subprocess

import pytest

from oracle._core.data import data_path
from support import invoke, need_program
from support.harness import check

# It looks each answer up, then spoils or respells it in a way that its input's hash chooses.
UNRELIABLE = """
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
const read = (name) => JSON.parse(readFileSync(`vectors/${name}`, "utf8"));
const files = Object.entries(read("manifest.json").files).map(([name]) => read(name));
const cases = new Map(files.flatMap(({ spec, op, cases }) =>
  cases.map((each) => [JSON.stringify([spec, op, each.input]), each])));
const each = (change) => function apply(v) { return Array.isArray(v) ? v.map(apply) : change(v); };
const reversed = (v) => (Array.isArray(v) ? [...v].reverse() : v);
const scaled = (by) => each((v) => (isNaN(v) ? v : v * by));
const changes = [
  (v) => v, each(String), scaled(1), scaled(1 + 3e-13), scaled(1 + 3e-11), scaled(1 + 3e-8),
  each((v) => (isNaN(v) ? v.toUpperCase() : `+${v}`)), reversed, () => null, (v) => [v],
  (v) => (Array.isArray(v) ? v.map(reversed) : v), (v) => (Array.isArray(v) ? v.with(0, v[1]) : v),
];
function sample({ input: { trials }, output }, lateness) {
  const cdf = [output].flat().map(Number);
  const pulls = (n) => cdf.findIndex((chance) => chance >= (n + 0.5) / trials);
  if (!Array.isArray(output)) return Math.round(trials * Math.max(0, output - lateness)) / trials;
  const late = (n) => Math.min(n + lateness * trials, trials - 1);
  return Array.from({ length: trials }, (_, n) => pulls(late(n)));
}
for await (const line of createInterface({ input: process.stdin })) {
  const { seq, spec, op, input } = JSON.parse(line);
  const key = JSON.stringify([spec, op, input]), found = cases.get(key);
  const luck = createHash("md5").update(key).digest().readUInt16BE() % 15;
  let reply = { [["reject", "error", "unsupported"][luck - 12]]: "no" };
  if (!seq) reply = { output: { ops: files.map((file) => file.op), ...read("hello.json") } };
  else if (found.reject) reply = luck % 2 ? { reject: "no" } : { output: 1 };
  else if (/simulate|success_rate/.test(op)) reply = { output: sample(found, (luck % 3) * 0.03) };
  else if (luck < 12) reply = { output: changes[luck](found.output) };
  console.log(JSON.stringify({ seq, ...reply }));
}
"""
OPS = {
    "limbo/betkyo": ["seed.commit", "limbo.round", "limbo.losing_run"],
    "mines/stake": ["mines.survival"],
    "tower/stake": ["tower.round"],
    "diamonds/stake": ["diamonds.round"],
    "gacha/genshin-character": ["gacha.cdf", "gacha.simulate", "gacha.success_rate"],
}
LIMITED = {
    "domain": ["nonce < 2^53", "limbo/*: client_seed ~ [a-z0-9]+", "server_seed.length <= 64"],
    "skip_flags": ["whitespace"],
    "tolerance": ["1e-10", "gacha.cdf: 1e-9 absolute", "limbo.round: 1e-12"],
}
LIMITED["domain"] += ["tiles = 25", "mines != 3, 4", "banner.copies >= 2", "target > 150%"]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """Some of the packaged vector files, as a folder of their own."""
    need_program("node")
    monkeypatch.chdir(tmp_path)
    manifest = json.loads(data_path("vectors", "manifest.json").read_bytes())
    names = [f"{spec}/{op}.json" for spec, ops in OPS.items() for op in ops]
    manifest["files"] = {name: manifest["files"][name] for name in names}
    manifest["specs"] = {spec: manifest["specs"][spec] | {"ops": OPS[spec]} for spec in OPS}
    for name in names:
        (tmp_path / "vectors" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "vectors" / name).write_bytes(data_path("vectors", name).read_bytes())
    (tmp_path / "vectors" / "manifest.json").write_text(json.dumps(manifest))
    (tmp_path / "adapter.mjs").write_text(UNRELIABLE)
    assert invoke("init", "node", "--test").exit_code == 0
    return tmp_path


def node_test():
    command = ["node", "--test-reporter=tap", "vectors.test.mjs"]
    return subprocess.run(command, capture_output=True, encoding="utf-8")


@pytest.mark.parametrize("hello", [{"rejects": True}, LIMITED], ids=["whole", "limited"])
def test_it_agrees_with_check_on_every_case(folder, hello):
    (folder / "vectors" / "hello.json").write_text(json.dumps(hello))
    options = ["--spec", "*", "--vectors", "vectors", "--", "node", "adapter.mjs"]
    parts = check(folder, *options).report["reports"]
    result = node_test()
    wrong = {case["id"] for part in parts for case in part["cases"] if case["fails_run"]}
    assert set(re.findall(r"^ +(\S+) \{\"input", result.stdout, re.M)) == wrong
    assert (result.returncode, len(wrong) > 200) == (1, True)
    for part in parts:
        for op in OPS[part["spec"]]:
            statuses = [case["status"] for case in part["cases"] if case["op"] == op]
            tested = len(statuses) - statuses.count("not-tested")
            assert f"{part['spec']}/{op}: {tested} of {len(statuses)} cases" in result.stdout
    if hello is LIMITED:
        (folder / "known-failures.txt").write_text("".join(f"{name} # ours\n" for name in wrong))
        assert node_test().returncode == 0


def test_it_is_not_green_when_nothing_is_tested_or_a_file_was_edited(folder):
    (folder / "vectors" / "hello.json").write_text('{"ops": []}')
    assert re.findall(r"not ok \d+ - (\w+)", node_test().stdout) == ["something"]
    with (folder / "vectors" / "limbo" / "betkyo" / "seed.commit.json").open("a") as file:
        file.write(" ")
    assert "does not match the manifest" in node_test().stderr
