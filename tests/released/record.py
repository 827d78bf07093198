"""Records a release: python tests/released/record.py, with that release installed.

It writes a folder named after the version, which the tests beside this file then hold to.
"""

import json
import lzma
import shutil
import subprocess
import sys
import tarfile
import tempfile
from importlib.metadata import version
from pathlib import Path

import snapshot

from oracle import api

HERE = Path(__file__).resolve().parent
ADAPTER = "python3 limbo.py"
# The adapter knows nothing of this spec's edge, so there are failures to store.
OWN_SPEC = "id: limbo/own\nextends: limbo/betkyo\nrtp: 98.9%\n"
OWN = "--spec limbo/own --vectors vectors --op limbo.round --flag small-nonce"
STORING = [
    "witness --spec own.yaml --goal cut-16 --save",
    "generate --spec own.yaml --spec mines/liqd --spec gacha/arknights-limited",
    f"check {OWN} --write-known-failures known.txt --json report.json --junit junit.xml "
    f"--html report.html -- {ADAPTER}",
    f"check {OWN} --write-requests requests.jsonl",
]


def oracle(folder, line):
    command = [sys.executable, "-I", "-m", "oracle", *line.split()]
    done = subprocess.run(command, cwd=folder, capture_output=True)
    assert done.returncode in (0, 1), done.stderr
    return done.stdout


def store_files(folder):
    """What a user of the release would have on disk."""
    (folder / "own.yaml").write_text(OWN_SPEC)
    shutil.copy(HERE.parents[1] / "docs" / "examples" / "limbo.py", folder)
    for line in STORING:
        oracle(folder, line)
    requests = (folder / "requests.jsonl").read_bytes()
    replies = subprocess.check_output(ADAPTER.split(), input=requests, cwd=folder)
    (folder / "replies.jsonl").write_bytes(replies)
    for spec in api.spec_ids():
        copy = folder / "specs" / f"{spec}.yaml"
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_bytes(oracle(folder, f"specs {spec}"))


def interface_text():
    """One flag or name a line."""
    rows = {
        f"{name}: {flag}": about
        for name in ("", *snapshot.command_names())
        for flag, about in {"": None, **snapshot.parameters(snapshot.command_named(name))}.items()
    } | snapshot.public_names()
    lines = (f"{json.dumps(key)}: {json.dumps(value)}" for key, value in rows.items())
    return "{\n" + ",\n".join(lines) + "\n}\n"


def without_owner(member):
    return member.replace(uid=0, gid=0, uname="", gname="", mtime=0, deep=False)


out = HERE / version("odds-oracle")
out.mkdir(exist_ok=True)
cases = snapshot.fingerprints(api.spec_ids())
(out / "cases.json.xz").write_bytes(lzma.compress(json.dumps(cases).encode()))
(out / "interface.json").write_text(interface_text())
with tempfile.TemporaryDirectory() as scratch, tarfile.open(out / "files.tar.xz", "w:xz") as tar:
    store_files(Path(scratch))
    tar.add(scratch, ".", filter=without_owner)
