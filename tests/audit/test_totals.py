"""The totals of bets whose odds depend on more than how many values they list."""

import json
from fractions import Fraction

import pytest

from oracle.api import audit

_SEEDS = 'seeds: {message: "{client_seed}:{nonce}:{cursor}"}\n'
_WHEEL = f"""game: spin
{_SEEDS}draw: {{index: floor(w * n / W)}}
outcome: {{kind: one, labels: [green, red, black], weights: [1, 7, 7]}}
pay: {{kind: chance, backs: numbers}}
rtp: 14/15
"""
# Of 4 words, 2 give the first candidate, so its true chance is 1/2 and each other's is 1/4.
_UNEVEN = f"""game: spin
{_SEEDS}draw: {{below: 3, bits: 2, index: w % n}}
outcome: {{kind: one}}
pay: {{kind: chance, backs: numbers}}
rtp: 100%
"""


def totals_of(folder, spec, rows):
    if "\n" in spec:
        (folder / "spec.yaml").write_text(spec)
        spec = folder / "spec.yaml"
    numbered = [{"client_seed": "a", "nonce": at} | row for at, row in enumerate(rows)]
    (folder / "bets.jsonl").write_text("\n".join(map(json.dumps, numbered)))
    (totals,) = audit([folder / "bets.jsonl"], spec=[spec]).data["totals"]
    return totals


def holds(totals, exact):
    return Fraction(totals["chance"]["low"]) <= exact <= Fraction(totals["chance"]["high"])


def lost(numbers, outcome):
    return {"numbers": numbers, "outcome": outcome, "stake": 1, "payout": 0}


@pytest.mark.parametrize("order", [1, -1])
def test_labels_of_different_weights_have_their_own_odds_in_any_order(tmp_path, order):
    rows = [lost(["green"], "black"), *[lost(["red"], "black")] * 39]
    totals = totals_of(tmp_path, _WHEEL, rows[::order])
    exact = Fraction(14, 15) * Fraction(8, 15) ** 39
    assert holds(totals, exact)
    assert not holds(totals, exact * Fraction(3, 2))


@pytest.mark.parametrize("order", [1, -1])
def test_values_with_equal_ideal_odds_have_their_own_true_odds(tmp_path, order):
    totals = totals_of(tmp_path, _UNEVEN, [lost([1], 2), *[lost([0], 2)] * 5][::order])
    assert holds(totals, Fraction(2, 3) ** 6)
    assert holds(totals, Fraction(3, 4) * Fraction(1, 2) ** 5)


def test_several_chips_on_a_round_are_held_to_both_draws(tmp_path):
    parts = [{"numbers": [0], "stake": 1}, {"numbers": [1], "stake": 1}]
    totals = totals_of(tmp_path, _UNEVEN, [{"parts": parts, "outcome": 2, "stake": 2, "payout": 0}])
    assert Fraction(totals["expected"]) == 2
    assert holds(totals, Fraction(1, 3))
    assert holds(totals, Fraction(1, 4))


def test_what_is_expected_follows_the_formula_of_the_payout(tmp_path):
    spec = _UNEVEN + "payout: {formula: stake * multiplier / 2}\n"
    assert Fraction(totals_of(tmp_path, spec, [lost([0], 2)])["expected"]) == Fraction(1, 2)


def test_a_count_of_picks_may_be_more_than_a_row_has_columns(tmp_path):
    row = {"difficulty": "hard", "pick_count": 6, "stake": 1, "payout": "62.72"}
    assert Fraction(totals_of(tmp_path, "tower/stake", [row])["expected"]) == Fraction("0.98")
