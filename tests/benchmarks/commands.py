"""What a command costs beyond the least that its job could."""

import json
import subprocess
import sys

from measure import EXAMPLES, ORACLE, Figure, in_hashes, process, seconds

from oracle.api import spec_ids


def verify(_):
    bare = process(sys.executable, "-c", "pass", repeats=30)
    ours = process(*ORACLE, "verify", "limbo", "a", "a", 1, repeats=30)
    what = f"{ours.seconds * 1000:.0f} ms, against a bare Python start"
    yield Figure(what, ours.seconds / bare.seconds, at_most=12)


def check(folder):
    """On each side, a run of one case is subtracted as the start-up."""
    adapter = ["node", str(EXAMPLES / "node" / "adapter.mjs")]
    command = [*ORACLE, "check", "--spec", "mines/duel"]
    process(*command, "--write-requests", folder / "requests")
    requests = (folder / "requests").read_bytes().splitlines(keepends=True)

    def exchange(lines):
        with subprocess.Popen(adapter, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
            for line in lines:
                child.stdin.write(line)
                child.stdin.flush()
                json.loads(child.stdout.readline())

    bare = seconds(lambda: exchange(requests), 9) - seconds(lambda: exchange(requests[:2]), 9)
    one = ["--id", "mines/duel/mines.layout/nonce-1"]
    whole, start_up = (process(*command, *only, "--", *adapter, repeats=9) for only in ([], one))
    what = f"{len(requests) - 1:,} cases, against a bare loop's {bare:.2f} s"
    yield Figure(what, (whole.seconds - start_up.seconds) / bare, at_most=2)
    yield Figure("start-up", start_up.seconds, " s")


def generate(folder):
    hashes, run = in_hashes(*ORACLE, "generate", "--out", folder, repeats=1)
    yield Figure("every built-in spec", run.seconds, " s")
    # A minute for the first 19 specs and 3 s for each other one, at 2.5 microseconds a hash.
    target = (60 + 3 * (len(spec_ids()) - 19)) / 2.5
    yield Figure("as a loop over hmac.digest", hashes / 1e6, " million hashes", at_most=target)
    yield Figure("memory", run.megabytes, " MB", at_most=500)
