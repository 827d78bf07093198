"""A seeded sample of what `tests/benchmarks generated_hands` tries by the hundred."""

from fractions import Fraction

import pytest

from generated.brute.candidates import read
from generated.brute.cards import baccarat
from generated.hand_odds import OddsComparison
from generated.hands import unusual_from_seed, variant_from_seed

# Variant 12 and unusual spec 4 are Blackjack in doubles: its side bets, and its main bet.
_SAMPLE = [
    *(pytest.param(variant_from_seed(n), id=f"variant-{n}") for n in (0, 9, 11, 12)),
    *(pytest.param(unusual_from_seed(n), id=f"unusual-{n}") for n in (2, 4, *range(1, 24, 2))),
]


@pytest.mark.parametrize("text", _SAMPLE)
def test_the_oracle_the_second_model_and_brute_force_have_the_same_odds(tmp_path, text):
    comparison = OddsComparison(text, tmp_path).run()
    assert comparison.compared.total() >= 10
    assert comparison.disagreements == [], text


@pytest.mark.parametrize("seed", [0, 9])
def test_the_figures_of_a_par_sheet_are_compared_and_not_just_excused(tmp_path, seed):
    compared = OddsComparison(variant_from_seed(seed), tmp_path).run().compared
    assert compared["par's return"] > 0
    assert compared["par's variance"] > 0


def test_a_wrong_variance_is_a_disagreement(tmp_path, monkeypatch):
    monkeypatch.setattr("oracle._rules.hands.slot_odds.SlotOdds._bonus_square", lambda *_: 10**6)
    found = OddsComparison(variant_from_seed(9), tmp_path).run().disagreements
    assert {each.split(":")[0] for each in found} == {"variance", "par's variance"}


def test_the_brute_force_gives_the_known_edge_of_baccarat_from_eight_decks():
    spec = read("{draw: {selection: remove}, outcome: {copies: 8}, pay: {table: {banker: 1.95}}}")
    ((_, results),) = baccarat(spec)
    edge = 1 - sum(back * chance for (_, back), chance in results.items())
    assert round(edge, 6) == Fraction("0.010579")
