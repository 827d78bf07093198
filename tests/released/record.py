"""Records a release: python tests/released/record.py, with that release installed.

It writes a folder named after the version, which the tests beside this file then hold to.
"""

import json
import lzma
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
from importlib.metadata import version
from pathlib import Path

import snapshot

from oracle import api
from oracle._specs.load import is_fragment

HERE = Path(__file__).resolve().parent
DOCS = HERE.parents[1] / "docs"
ADAPTER = "python3 limbo.py"
# The adapter knows nothing of this spec's edge, so there are failures to store.
OWN_SPEC = "id: limbo/own\nextends: limbo/betkyo\nrtp: 98.9%\n"
OWN = "--spec limbo/own --vectors vectors --op limbo.round --flag small-nonce"
PROJECT = """\
specs: [limbo/own, mines/liqd]
vectors: vectors
command: python3 limbo.py
ops: [limbo.round]
flag: small-nonce
domain:
  - nonce < 2^53
skip_flags: [unicode]
tolerance:
  - limbo.win_chance: 1e-8
known-failures: known.txt
timeout: 30
json: reports/project.json
junit: reports/project.xml
html: reports/project.html
"""
STORING = [
    "witness --spec own.yaml --goal cut-16 --save",
    "generate --spec own.yaml --spec mines/liqd --spec gacha/arknights-limited "
    "--spec own/slot.yaml --spec own/shared-chain.yaml",
    f"check {OWN} --write-known-failures known.txt --json report.json --junit junit.xml "
    f"--html report.html -- {ADAPTER}",
    f"check {OWN} --write-requests requests.jsonl",
    "check",
]
# The manual's files that are no specs. Its other YAML files are, but for the recipes for CI.
FROM_THE_MANUAL = ("plan.yaml", "patch.yaml", "my-site.yaml", "history.json", "bets.csv")
RECIPES = ("odds-oracle.yaml", "github.yml", "gitlab.yml")
INVALID = ("cheap-keno.yaml",)
WALK = "house.md"  # its files are a folder of their own, which tests/walk.py runs
# This spec's odds take the release too long, so it is only asked the rounds of another.
STAND_INS = {"twowords.yaml": ("crash/stake", ("crash.round", "crash.from_digest"))}
SPREAD = 10
MOST_TRIALS = 20
# Their answers differ from call to call. Their cases hold exact chances, which the checksum covers.
RANDOM = ("gacha.simulate", "gacha.success_rate")


def oracle(folder, line):
    command = [sys.executable, "-I", "-m", "oracle", *line.split()]
    done = subprocess.run(command, cwd=folder, capture_output=True)
    assert done.returncode in (0, 1), done.stderr
    return done.stdout


def store_inputs(folder):
    """What a user would have written."""
    own = shutil.copytree(DOCS / "examples" / "house" / "specs", folder / "own" / "house").parent
    documents = (HERE / "own_specs.yaml").read_text(encoding="utf-8")
    for name, text in re.findall(r"^--- # (\S+)\n(.*?)(?=\n--- |\Z)", documents, re.S | re.M):
        (own / f"{name}.yaml").write_text(text, encoding="utf-8")
    pages = (page for page in sorted(DOCS.glob("*.md")) if page.name != WALK)
    manual = "".join(page.read_text(encoding="utf-8") for page in pages)
    for name, text in re.findall(r'^```\w+ title="(\S+)"\n(.*?)^```', manual, re.S | re.M):
        if name in FROM_THE_MANUAL:
            (folder / name).write_text(text, encoding="utf-8")
        elif name.endswith(".yaml") and name not in (*RECIPES, *INVALID):
            (own / name).write_text(text, encoding="utf-8")
    shutil.copytree(HERE / "inputs", folder, dirs_exist_ok=True)
    (folder / "own.yaml").write_text(OWN_SPEC)
    (folder / "odds-oracle.yaml").write_text(PROJECT)
    shutil.copy(DOCS / "examples" / "limbo.py", folder)


def store_outputs(folder):
    """What the release would have written for that user."""
    for line in STORING:
        oracle(folder, line)
    for name, line in snapshot.AUDITS.items():
        oracle(folder, f"audit {line} --json {name}.json --html {name}.html")
    for name, line in snapshot.TABLES.items():
        (folder / f"{name}.json").write_bytes(oracle(folder, f"table {line} --format json"))
    requests = (folder / "requests.jsonl").read_bytes()
    replies = subprocess.check_output(ADAPTER.split(), input=requests, cwd=folder)
    (folder / "replies.jsonl").write_bytes(replies)
    for spec in api.spec_ids():
        copy = folder / "specs" / f"{spec}.yaml"
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_bytes(oracle(folder, f"specs {spec}"))


def store_examples(folder):
    """The manual's examples. The house has no adapter, so it gets the release's starter."""
    shutil.copytree(DOCS / "examples", folder, dirs_exist_ok=True)
    oracle(folder / "house", "init node --spec specs/*.yaml --project")
    adapter = folder / "house" / "adapter.mjs"
    text = adapter.read_text(encoding="utf-8")
    for op, call in snapshot.HOUSE.items():
        game, _, step = op.partition(".")
        stub = re.compile(rf"(\b{game}{step.title()}\(.*?FILL IN[^\n]*\n *)[^\n]*", re.S)
        text = stub.sub(rf"\1return casino.{call};", text, 1)
    adapter.write_text(f'import * as casino from "./casino.mjs";\n{text}', encoding="utf-8")


def own_record(path):
    """A user's spec: each operation's cases in brief, and the answers to a sample."""
    spec = api.load_spec(path)
    stand_in, ops = STAND_INS.get(path.name, (None, None))
    by_op = {}
    for case in api.cases(stand_in or spec):
        if not stand_in or case.op in ops:
            by_op.setdefault(case.op, []).append(case)
    whole = {
        op: {"names": list(map(snapshot.name_of, cases)), "checksum": snapshot.checksum_of(cases)}
        for op, cases in by_op.items()
    }
    return {
        "id": spec.id,
        "game": spec.game,
        "cases": {} if stand_in else whole,
        "sample": [answered(spec, case) for cases in by_op.values() for case in sample(cases)],
    }


def sample(cases):
    """An even spread, and the first case of each flag, since those sit on the boundaries."""
    cases = [case for case in cases if case.reject is not None or case.op not in RANDOM]
    first_of_flag = {flag: case for case in reversed(cases) for flag in case.flags}
    chosen = {case.id for case in (*cases[:: 1 + len(cases) // SPREAD], *first_of_flag.values())}
    return [case for case in cases if case.id in chosen]


def answered(spec, case):
    input = dict(case.input)
    if "trials" in input and case.reject is None:
        input["trials"] = min(input["trials"], MOST_TRIALS)
    return [case.op, snapshot.name_of(case), input, snapshot.answer(spec, case.op, input)]


def interface_text():
    """One flag or name a line."""
    rows = {
        f"{name}: {flag}": about
        for name in ("", *snapshot.command_names())
        for flag, about in {"": None, **snapshot.parameters(snapshot.command_named(name))}.items()
    } | snapshot.public_names()
    lines = (f"{json.dumps(key)}: {json.dumps(value)}" for key, value in rows.items())
    return "{\n" + ",\n".join(lines) + "\n}\n"


def write_json(path, value):
    path.write_bytes(lzma.compress(json.dumps(value).encode()))


def write_archive(path, folder):
    def without_owner(member):
        return member.replace(uid=0, gid=0, uname="", gname="", mtime=0, deep=False)

    with tarfile.open(path, "w:xz") as tar:
        tar.add(folder, ".", filter=without_owner)


def record(out):
    out.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        store_examples(Path(scratch))
        write_archive(out / "examples.tar.xz", scratch)
    write_json(out / "cases.json.xz", snapshot.fingerprints(api.spec_ids()))
    (out / "interface.json").write_text(interface_text())
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        store_inputs(folder)
        store_outputs(folder)
        write_archive(out / "files.tar.xz", folder)
        paths = sorted(path for path in (folder / "own").rglob("*.yaml") if not is_fragment(path))
        records = {path.relative_to(folder).as_posix(): own_record(path) for path in paths}
        write_json(out / "own.json.xz", records)


if __name__ == "__main__":
    record(HERE / version("odds-oracle"))
