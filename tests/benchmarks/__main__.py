"""python tests/benchmarks [NAME]...: each target, as a ratio against a baseline in the same run.

Exit status 1 means that a target was missed. Run it on an idle machine.
"""

import sys
import tempfile
from pathlib import Path

import commands
import hashing
import solving

BENCHMARKS = {
    "exchange": solving.exchange,
    "pity": solving.pity,
    "witness": hashing.witness,
    "sample": hashing.sample,
    "audit": hashing.audit,
    "verify": commands.verify,
    "check": commands.check,
    "generate": commands.generate,
}

names = sys.argv[1:] or list(BENCHMARKS)
if unknown := [name for name in names if name not in BENCHMARKS]:
    sys.exit(f"no benchmark {unknown[0]!r}; use any of {', '.join(BENCHMARKS)}")
missed = False
for name in names:
    with tempfile.TemporaryDirectory() as folder:
        for figure in BENCHMARKS[name](Path(folder)):
            print(f"{name:<9} {figure}", flush=True)
            missed |= getattr(figure, "is_missed", False)
sys.exit(missed)
