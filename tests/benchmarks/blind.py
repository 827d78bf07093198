"""How many planted bugs `check` catches in code that offers only rounds and payouts."""

import os
import subprocess
import sys
from pathlib import Path
from unittest.mock import patch

import yaml
from measure import ORACLE, Figure

_TRIAL = Path(__file__).with_name("blind_trial")


def _answer(source, bug):
    names = {"__name__": "house"}
    exec(source, names)
    return names["answer"](bug["op"], bug["shows"])


def _is_caught(source, spec, folder):
    adapter = folder / "house.py"
    adapter.write_text(source)
    check = ["check", "--spec", _TRIAL / f"{spec}.yaml", "--diagnose", "off"]
    done = subprocess.run(
        [*ORACLE, *check, "--", sys.executable, adapter], capture_output=True, text=True
    )
    verdict = done.stdout.rstrip().rpartition("\n")[2]
    assert done.returncode in (0, 1), done.stderr
    assert "lost" not in verdict, done.stdout  # a crash would be caught for the wrong reason
    return done.returncode == 1


def blind_trial(folder):
    right = (_TRIAL / "house.py").read_text()
    bugs = yaml.safe_load((_TRIAL / "bugs.yml").read_text())
    caught = 0
    with patch.dict(os.environ, ODDS_ORACLE_CACHE=str(folder / "cache")):
        for spec in dict.fromkeys(bug["spec"] for bug in bugs):
            assert not _is_caught(right, spec, folder), f"the right code fails under {spec}"
        for bug in bugs:
            wrong = right.replace(bug["old"], bug["new"])
            assert _answer(wrong, bug) != _answer(right, bug), bug["bug"]
            if _is_caught(wrong, bug["spec"], folder):
                caught += 1
            else:
                yield f"missed under {bug['spec']}: {bug['bug']}"
    yield Figure("planted bugs that are caught", caught, "", at_least=len(bugs))
