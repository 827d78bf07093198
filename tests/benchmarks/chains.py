"""Walking a hash chain."""

import sys

from measure import ORACLE, Figure, process

LINKS = 10_000_000
_LOOPS = {
    "crash/stake": "h = 'ab' * 32\n    for _ in range(N): h = sha256(h.encode()).hexdigest()",
    "crash/bustabit": "h = b'ab' * 16\n    for _ in range(N): h = sha256(h).digest()",
}


def chain(_):
    """Both sides are whole processes, and the bare loop compares nothing."""
    for spec, loop in _LOOPS.items():
        bare = f"from hashlib import sha256\ndef walk(N):\n    {loop}\nwalk({LINKS})"
        command = [*ORACLE, "verify", "crash", "ab" * 32, "--spec", spec, "--max-links"]
        runs = [
            (process(sys.executable, "-c", bare), process(*command, LINKS, status=1))
            for _ in range(3)
        ]
        baseline, ours = (
            min(side, key=lambda run: run.seconds) for side in zip(*runs, strict=True)
        )
        what = f"{LINKS:,} links of {spec}, against a bare loop's {baseline.seconds:.1f} s"
        yield Figure(what, ours.seconds / baseline.seconds, at_most=1.3)
        short = process(*command, LINKS // 100, status=1)
        yield Figure(
            "memory, against a walk of a hundredth", ours.megabytes / short.megabytes, at_most=1.1
        )
