"""Proves that this Python makes the published bytes, for its share of the built-in specs.

What can differ between Pythons is a game's code, not a spec's constants. So each Python takes at
least one spec of every game, and any five versions in a row take every spec between them.
"""

import subprocess
import sys
from itertools import groupby

from oracle.api import spec_ids

PYTHONS = 5

share = []
for _, specs in groupby(spec_ids(), key=lambda spec: spec.partition("/")[0]):
    specs = list(specs)
    share += specs[sys.version_info.minor % min(PYTHONS, len(specs)) :: PYTHONS]
print("checking", *share, flush=True)
command = [sys.executable, "-I", "-m", "oracle", "generate", "--check"]
sys.exit(subprocess.call([*command, *(f"--spec={spec}" for spec in share)]))
