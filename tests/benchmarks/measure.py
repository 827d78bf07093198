"""Timing, and holding a figure against its target."""

import hmac
import os
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

ORACLE = [str(Path(sys.executable).with_name("odds-oracle"))]
EXAMPLES = Path(__file__).resolve().parents[2] / "docs" / "examples"
# A child's peak memory starts at its parent's size, so a small process starts each one.
_LAUNCHER = """
import os, sys, time
start = time.perf_counter()
pid = os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ)
_, status, usage = os.wait4(pid, 0)
print(time.perf_counter() - start, usage.ru_maxrss, os.waitstatus_to_exitcode(status))
"""


@dataclass
class Figure:
    what: str
    value: float
    unit: str = "×"
    at_least: float | None = None
    at_most: float | None = None

    @property
    def is_missed(self):
        return not (self.at_least or 0) <= self.value <= (self.at_most or self.value)

    def __str__(self):
        text = f"{self.what}: {self.value:,.{2 if self.value < 20 else 0}f}{self.unit}"
        if target := self.at_least or self.at_most:
            bound = f"at {'least' if self.at_least else 'most'} {target:,g}{self.unit}"
            text += f" ({bound}: {'MISSED' if self.is_missed else 'met'})"
        return text


@dataclass
class Process:
    seconds: float
    megabytes: float
    output: str


def process(*command, input="", status=0, repeats=1):
    """The quickest of some runs of a whole process."""

    def once():
        launcher = [sys.executable, "-S", "-c", _LAUNCHER, *map(str, command)]
        done = subprocess.run(launcher, input=input, capture_output=True, text=True, check=True)
        output, _, last = done.stdout.rstrip().rpartition("\n")
        seconds, peak, code = last.split()
        assert int(code) == status, done.stdout + done.stderr
        return Process(
            float(seconds), int(peak) / (1e6 if sys.platform == "darwin" else 1e3), output
        )

    return min((once() for _ in range(repeats)), key=lambda run: run.seconds)


def seconds(function, repeats=3):
    def once():
        start = time.perf_counter()
        function()
        return time.perf_counter() - start

    return min(once() for _ in range(repeats))


def _seconds_per_hash(count=1_000_000):
    """The baseline: format a round's message, and call hmac.digest."""
    key = os.urandom(32).hex().encode()

    def loop():
        for nonce in range(count):
            hmac.digest(key, f"client-{nonce}-0".encode(), "sha256")

    return seconds(loop, repeats=1) / count


def in_hashes(*command, status=0, repeats=3):
    """How many hashes the baseline makes in a process's time, and the process: the median run.

    A shared machine's speed drifts, so the baseline is timed just before and after each run.
    """
    runs, before = [], _seconds_per_hash()
    for _ in range(repeats):
        run, after = process(*command, status=status), _seconds_per_hash()
        runs.append((run.seconds / ((before + after) / 2), run))
        before = after
    return sorted(runs, key=lambda pair: pair[0])[repeats // 2]
