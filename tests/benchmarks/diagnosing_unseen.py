"""The diagnosis of generated specs' mutants and renamings, on seeds that it was not tuned on.

`python tests/benchmarks/diagnosing_unseen.py FIRST COUNT` lists what falls short among the seeds
for tuning. The headline's seeds are only ever counted.
"""

import multiprocessing
import os
import statistics
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from unittest import mock

from measure import Figure

TUNING = range(10_000)
HEADLINE = range(1_000_000, 1_000_300)
_BUSY_PROCESSES = max(os.cpu_count() or 1, 2)


@dataclass
class _Trial:
    path: Path
    kind: str
    what: str
    seen: list
    report: str
    is_explained: bool
    causes: list
    hints: list
    has_yaml: bool
    falsehoods: list
    seconds: float
    steps: int


def unseen_diagnosis(folder):
    yield from _figures(HEADLINE, folder)


def _figures(seeds, folder):
    trials = [_trial(seed, folder) for seed in seeds]
    of, explained = f"of {len(trials)} implementations", [t for t in trials if t.is_explained]
    yield Figure(f"{of}, those fully explained", 100 * len(explained) / len(trials), "%", 85)
    for kind, count in sorted(Counter(each.kind for each in trials).items()):
        yield f"  {kind}: {sum(each.kind == kind for each in explained)} of {count}"
    rest = [each for each in trials if not each.is_explained]
    in_part, hinted = (
        sum(bool(t.causes) for t in rest),
        sum(not t.causes and bool(t.hints) for t in rest),
    )
    yield f"  of the other {len(rest)}, {in_part} have some cause and {hinted} only a hint"
    causes, yamls = sum(len(t.causes) for t in trials), sum(t.has_yaml for t in trials)
    false = sum(bool(each.falsehoods) for each in trials)
    yield f"{causes} causes and {yamls} YAML specs were stated; reports with a false one: {false}"
    yield Figure(f"{of}, those with nothing false", 100 - 100 * false / len(trials), "%", 100)
    same = sum(a.report == b for a, b in zip(trials, _reports_when_busy(trials), strict=True))
    yield Figure(f"{of}, those reported alike on busy cores", 100 * same / len(trials), "%", 100)
    seconds = [each.seconds for each in trials]
    yield Figure("processor time of a diagnosis, at the median", statistics.median(seconds), " s")
    yield Figure("processor time of a diagnosis, at the longest", max(seconds), " s")
    yield Figure("a step", 1e6 * sum(seconds) / sum(each.steps for each in trials), " µs")


def _support():
    sys.path.append(str(Path(__file__).parent.parent))
    from support import unseen

    return unseen


def _trial(seed, folder):
    unseen = _support()
    with mock.patch.dict(os.environ, ODDS_ORACLE_CLOSING="off", ODDS_ORACLE_CACHE=str(folder)):
        code = unseen.implementation(seed, folder)
    started = time.process_time()
    found, report, steps = unseen.diagnosed(code.spec, code.seen)
    seconds = time.process_time() - started
    return _Trial(
        code.spec.lineage[0],
        f"{code.kind}s of {code.spec.family.value}",
        code.what,
        code.seen,
        report,
        unseen.is_fully_explained(code, found),
        [cause.name for cause in found.causes],
        [f"{hint.name} ({hint.doubt})" for hint in found.hints],
        any(cause.yaml for cause in found.causes),
        list(unseen.falsehoods(code, found, folder)),
        seconds,
        steps,
    )


def _reports_when_busy(trials):
    """The reports again: on every core at once, in reverse order, and with other string hashes."""
    fresh = multiprocessing.get_context("spawn")
    with (
        mock.patch.dict(os.environ, PYTHONHASHSEED="12345"),
        ProcessPoolExecutor(_BUSY_PROCESSES, fresh, _without_the_fast_extra) as pool,
    ):
        return list(
            pool.map(_report, *zip(*((t.path, t.seen) for t in trials[::-1]), strict=True))
        )[::-1]


def _without_the_fast_extra():
    sys.modules |= dict.fromkeys(("numba", "numpy", "gmpy2"))


def _report(path, seen):
    from oracle.api import load_spec

    return _support().diagnosed(load_spec(path), seen)[1]


def _list_shortfalls(first, count, folder):
    for seed in TUNING[first : first + count]:
        each = _trial(seed, folder)
        if each.falsehoods or not each.is_explained or each.seconds > 2:
            wrong = Counter(seen.case.op for seen in each.seen if not seen.passed)
            state = "FALSE" if each.falsehoods else "slow" if each.is_explained else "open"
            print(f"{state} {seed} {each.kind}: {each.what}; wrong {dict(wrong)}", end="; ")
            print(*each.causes, *each.hints, *each.falsehoods, sep="; ", end="; ")
            print(f"{each.seconds:.1f} s, {each.steps:,} steps", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        first, count = map(int, sys.argv[1:3])
        if sys.argv[3:] == ["--figures"]:
            print(*_figures(TUNING[first : first + count], Path(scratch)), sep="\n")
        else:
            _list_shortfalls(first, count, Path(scratch))
