"""The shortcut for runs of right bets comes to the report that the pipeline does."""

import math
import random

import pytest

from oracle._audit import shortcuts
from oracle._audit.pipeline import Checker
from oracle.api import audit
from support.histories import MAKERS, forge, save

make = MAKERS["stake"]


@pytest.fixture
def both_ways(monkeypatch):
    """Holds the two reports to each other, and gives how many bets the shortcut took."""
    followed, follow = [], Checker._follow
    monkeypatch.setattr(Checker, "_follow", lambda *args: followed.append(follow(*args)))

    def audited(folder, history, shortest_run):
        followed.clear()
        monkeypatch.setattr(shortcuts, "_SHORTEST_RUN", shortest_run)
        return audit(folder, server_seeds=history.given).data, len(followed)

    def compare(pick, history, folder):
        folder.mkdir()
        save(pick, history, folder)
        (quick, few), (slow, many) = (audited(folder, history, each) for each in (1, math.inf))
        assert quick == slow
        return many - few

    return compare


def test_honest_bets_take_the_shortcut_to_the_same_report(tmp_path, both_ways):
    for seed in range(4):
        pick = random.Random(seed)
        assert both_ways(pick, make(pick), tmp_path / str(seed)) > 0


def test_a_forged_value_is_reported_as_without_the_shortcut(tmp_path, both_ways):
    for kind in sorted({key for _, key in make(random.Random(0)).checkable}):
        pick = random.Random(kind)
        history = make(pick)
        forge(*pick.choice([each for each in history.checkable if each[1] == kind]))
        both_ways(pick, history, tmp_path / kind)
