"""Specs at the limits are answered, or refused for the true reason. The benchmark times them."""

from fractions import Fraction

import pytest

from generated.limits import AT_THE_LIMITS
from generated.specs import saved
from oracle._rules.draws.counting import Uncountable
from oracle._rules.games import play_of
from oracle.api import InvalidInput, InvalidSpec, evaluate, load_spec


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("billion-fixed-steps", "at most 20,000 cells"),
        ("billion-fixed-one", "at most 20,000 cells"),
        ("billion-hits", "too many digits"),
        ("rehashed", "at most 1,000,000 hashes"),
        ("cells-ranges", "ranges and conditions"),
    ],
)
def test_too_much_work_is_refused_when_the_spec_is_read(tmp_path, name, reason):
    with pytest.raises(InvalidSpec, match=reason):
        load_spec(saved(AT_THE_LIMITS[name], tmp_path))


def test_steps_are_priced_one_by_one_only_so_far(tmp_path):
    spec = load_spec(saved(AT_THE_LIMITS["billion-steps-per-pick"], tmp_path))
    price = Fraction(evaluate(spec, "vast.multiplier", {"steps": 1000}))
    assert abs(price - Fraction(99, 100) * 10**9 / (10**9 - 1000)) < Fraction(1, 10**28)
    with pytest.raises(InvalidInput, match="at most 1,000 steps"):
        evaluate(spec, "vast.multiplier", {"steps": 1001})


def test_an_index_that_is_slow_to_count_keeps_its_ideal_odds(tmp_path):
    spec = load_spec(saved(AT_THE_LIMITS["deck-irregular"], tmp_path))
    assert evaluate(spec, "vast.win_chance", {"picks": [7]}) == "0.998"
    with pytest.raises(Uncountable, match="too long to count"):
        play_of(spec).true_chances({"picks": (7,)})


def test_steps_that_can_share_a_word_have_no_true_odds(tmp_path):
    text = """game: pair
seeds: {message: "{client_seed}:{nonce}:{cursor}"}
draw: {below: 3, count: 2, bits: 2, at: [0, 1, 2, 3], words: per-step,
  accept_below: 3, index: w % n}
outcome: {kind: list}
pay: {kind: table, of: pattern, table: {2: 3, else: 0}}
"""
    with pytest.raises(Uncountable, match="digest of another step"):
        play_of(load_spec(saved(text, tmp_path))).true_chances({})
