"""Against a loop over hmac.digest."""

import hashlib
import hmac
import json
import os
from pathlib import Path

from measure import ORACLE, Figure, in_hashes, process

from oracle.api import evaluate

ROWS = 1_000_000


def _target():
    """The kernel's targets hold where the processor has AVX-512; elsewhere it only reports."""
    info = Path("/proc/cpuinfo")
    return 50 if info.exists() and "avx512f" in info.read_text() else None


def witness(_):
    nonces = 2_000_000_000  # a twentieth of what this goal takes on average
    search = [*ORACLE, "witness", "--spec", "limbo/betkyo", "--goal", "binary64-lower"]
    process(*search, "--stop", 1_000_000, status=1)  # compiles the kernel once
    one, _ = in_hashes(*search, "--stop", nonces, "--threads", 1, status=1)
    every, run = in_hashes(*search, "--stop", nonces, status=1)
    yield Figure("2e9 nonces, whole process, one core", nonces / one, at_least=_target())
    yield Figure(f"the same on {os.cpu_count()} cores", nonces / every)
    yield Figure("memory", run.megabytes, " MB", at_most=500)


def sample(_):
    banner, trials = {"identities": 2, "egos": 1, "announcers": 2}, 2_000_000
    table = [*ORACLE, "table", "gacha", "--banner", json.dumps(banner), "--trials"]
    process(*table, 20_000)
    pulls = trials * float(evaluate("gacha/limbus", "gacha.mean", {"banner": banner}))
    hashes, run = in_hashes(*table, trials)
    what = f"2,000,000 trials in {run.seconds:.1f} s, whole process, {os.cpu_count()} cores"
    yield Figure(what, pulls / hashes, at_least=_target())
    yield Figure("memory", run.megabytes, " MB", at_most=500)


def _write_rounds(folder, rows, per_seed):
    with (folder / "rounds.jsonl").open("w") as lines, (folder / "rounds.csv").open("w") as table:
        print("server_seed,client_seed,nonce,outcome", file=table)
        for number in range(rows):
            seed = hashlib.sha256(str(number // per_seed).encode()).hexdigest()
            row = {"server_seed": seed, "client_seed": "client", "nonce": number % per_seed}
            digest = hmac.digest(seed.encode(), f"client-{row['nonce']}-0".encode(), "sha256")
            u = int.from_bytes(digest[:8], "big") / 2**64
            row["outcome"] = f"{min(max(int(0.99 / (1 - u) * 100), 100), 10**6) / 100:.2f}"
            print(json.dumps(row), file=lines)
            print(*row.values(), sep=",", file=table)


def audit(folder):
    def run(suffix):
        path = folder / f"rounds.{suffix}"
        return in_hashes(*ORACLE, "audit", path, "--spec", "limbo/betkyo")

    _write_rounds(folder, ROWS // 10, 1_000)
    small_hashes, small = run("jsonl")
    for per_seed, seeds in ((1_000, "1,000 seeds"), (1, "a new seed on every row")):
        _write_rounds(folder, ROWS, per_seed)
        runs = {suffix: run(suffix) for suffix in ("jsonl", "csv")}
        for suffix, (hashes, _) in runs.items():
            yield Figure(f"1e6 rows of {suffix}, {seeds}", hashes / ROWS, at_most=5)
        hashes, large = runs["jsonl"]
        yield Figure("memory", large.megabytes, " MB", at_most=200)
        if per_seed > 1:
            yield Figure("time, against 1e5 rows", hashes / small_hashes, at_most=11)
            yield Figure("memory, against 1e5 rows", large.megabytes / small.megabytes)
