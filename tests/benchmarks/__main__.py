"""python tests/benchmarks [NAME]...: each target, as a ratio against a baseline in the same run.

A benchmark is any public generator function in a module of this folder. It takes a scratch folder
and yields figures. Exit status 1 means that a target was missed. Run it on an idle machine.
"""

import inspect
import sys
import tempfile
from importlib import import_module
from pathlib import Path


def find_benchmarks():
    found = {}
    for path in sorted(Path(__file__).parent.glob("[!_]*.py")):
        for name, value in vars(import_module(path.stem)).items():
            is_own = inspect.isgeneratorfunction(value) and value.__module__ == path.stem
            if is_own and not name.startswith("_") and found.setdefault(name, value) is not value:
                sys.exit(f"{path.stem} and {found[name].__module__} both have a benchmark {name!r}")
    return found


benchmarks = find_benchmarks()
names = sys.argv[1:] or list(benchmarks)
if unknown := [name for name in names if name not in benchmarks]:
    sys.exit(f"no benchmark {unknown[0]!r}; use any of {', '.join(benchmarks)}")
missed = False
for name in names:
    with tempfile.TemporaryDirectory() as folder:
        for figure in benchmarks[name](Path(folder)):
            print(f"{name:<{max(map(len, names))}} {figure}", flush=True)
            missed |= getattr(figure, "is_missed", False)
sys.exit(missed)
