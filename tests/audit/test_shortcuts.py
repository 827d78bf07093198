"""The shortcut for runs of right bets comes to the report that the pipeline does."""

import json
import math
import random

import pytest

from oracle._audit import shortcuts
from oracle._audit.pipeline import Checker
from oracle.api import audit
from support.histories import MAKERS, Epoch, forge, save
from support.rounds import tally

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


@pytest.mark.parametrize(
    "key", ["server_seed_hash", "client_seed", "nonce", "outcome", "stake", "multiplier", "payout"]
)
def test_one_forged_value_within_a_long_run_is_the_one_wrong_bet(tmp_path, key):
    epoch, rows = Epoch(random.Random(0), "limbo/stake"), []
    seeds = {"server_seed": epoch.seed, "server_seed_hash": epoch.hash, "client_seed": epoch.client}
    for nonce in range(60):
        outcome = epoch.draw(nonce)
        won = epoch.ask("payout", multiplier=outcome, target="1.5", stake="1")
        bet = {"target": "1.5", "stake": "1", "multiplier": won, "payout": won}
        rows.append(seeds | bet | {"nonce": nonce, "outcome": outcome})
    forge(next(row for row in rows[50:] if float(row["payout"])), key)
    (tmp_path / "bets.json").write_text(json.dumps(rows))
    report = audit(tmp_path / "bets.json", spec="limbo/stake").data
    assert (report["word"], tally(report)) == ("FAILED", (1, 59, 1, 0))
