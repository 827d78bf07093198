"""Generated histories: no honest one is accused, and no forged value passes."""

import os
import random

import pytest

from oracle._audit.reading.formats import built_in_formats
from oracle.api import audit
from support.histories import MAKERS, forge, save

_TRIES = int(os.environ.get("ODDS_ORACLE_HISTORIES", "6"))


def test_every_built_in_format_of_bets_is_generated():
    assert {each.name for each in built_in_formats() if not each.refusal} <= MAKERS.keys()


def audited(pick, history, folder):
    folder.mkdir()
    save(pick, history, folder)
    return audit(folder, server_seeds=history.given).data


@pytest.mark.parametrize("format", MAKERS)
def test_an_honest_history_passes_however_it_is_saved_or_split(tmp_path, format):
    for seed in range(_TRIES):
        pick = random.Random(f"honest {format} {seed}")
        history = MAKERS[format](pick)
        report = audited(pick, history, tmp_path / str(seed))
        found = report["word"], report["history"], report["bets"]["total"]
        assert found == ("PASSED", [], len(history.bets)), (seed, report["summary"])


@pytest.mark.parametrize("format", MAKERS)
def test_one_forged_value_never_passes(tmp_path, format):
    """Each kind of value is forged in turn. A commitment that fits no seed proves nothing."""
    kinds = sorted({key for _, key in MAKERS[format](random.Random(0)).checkable})
    for seed, kind in enumerate(kinds * max(_TRIES // 6, 1)):
        pick = random.Random(f"forged {format} {seed}")
        history = MAKERS[format](pick)
        forge(*pick.choice([each for each in history.checkable if each[1] == kind]))
        report = audited(pick, history, tmp_path / str(seed))
        assert report["word"] != "PASSED", (seed, kind)
        if "serverseed" not in kind.lower() and "hash" not in kind.lower():
            assert report["word"] == "FAILED", (seed, kind, report["summary"])
