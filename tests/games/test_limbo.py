import math
from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from oracle._families.curve import boundaries, disagreement
from oracle._families.curve.binary64 import software_curve
from oracle._families.curve.published import published_buckets, published_targets
from oracle._rules.curve import bets, counting, rounds
from oracle._rules.curve.spec import CurveArithmetic
from oracle._rules.limbo import prices
from oracle.api import load_spec, spec_ids
from support import write_spec

SPECS = [load_spec(name) for name in spec_ids() if name.startswith("limbo/")]


@given(st.sampled_from([s for s in SPECS if s.arithmetic is CurveArithmetic.BINARY64]), st.data())
def test_native_floats_agree_with_mpmath_at_53_bits_on_both_sides_of_a_step(spec, data):
    for pair in boundaries.edge_draws(spec, data.draw(st.integers(100, 10**6))):
        for draw in pair:
            assert rounds.curve(spec)(draw) == software_curve(spec)(draw)


@given(st.integers(0, 2**64 - 1) | st.integers(2**64 - 2**52, 2**64 - 1025))
def test_the_curves_are_the_articles_formula(draw):
    hi, lo = divmod(draw, 2**32)
    u = hi / 2**32 + lo / 2**64
    expected = math.floor(0.99 / (1 - u) * 100) if u < 1 else None
    assert rounds.curve(load_spec("limbo/betkyo"))(draw) == expected
    assert rounds.curve(load_spec("limbo/betkyo-exact"))(draw) == 99 * 2**64 // (2**64 - draw)


@pytest.mark.parametrize("spec", SPECS, ids=repr)
def test_buckets_add_up_to_exactly_one(spec):
    assert sum(prices.bucket(spec, *bounds) for bounds in published_buckets(spec)) == 1


def test_the_first_and_last_buckets():
    spec = load_spec("limbo/betkyo")
    first, *_, last = (prices.bucket(spec, *bounds) for bounds in published_buckets(spec))
    assert (first, last) == (Fraction(2, 101), Fraction(99, 10**6))


@pytest.mark.parametrize(
    "rules",
    [
        "draw: {bits: 12}",
        "draw: {bits: 12}\narithmetic: exact\nmax: none",
        "draw: {bits: 12}\nformula: floor((100 * W - w) / (W - w))",
        "draw: {bits: 12}\nformula: 99000 // (w % 1000 + 1)",
        "draw: {bits: 12, skip_from: 3500, modulo: 1000}\nformula: floor(99 / u)",
        "draw: {bits: 12}\nedge: comparison\nformula: floor(100 / (1 - u))",
    ],
)
def test_true_odds_agree_with_trying_every_word(rules, tmp_path):
    spec = load_spec(write_spec(tmp_path, f"extends: limbo/betkyo\n{rules}"))
    shown = disagreement.shown_by(spec, rounds.curve(spec))
    outcomes = Counter(shown(word % spec.draw.size) for word in range(spec.draw.accept_below))
    del outcomes[math.inf]
    for target in published_targets(spec):
        won = sum(n for v, n in outcomes.items() if bets.wins(spec, v, target))
        assert counting.true_win_chance(spec, target) == Fraction(won, spec.draw.accept_below)


def test_a_24_bit_draw_returns_less_at_a_million():
    assert counting.true_win_chance(load_spec("limbo/stake-2026"), Fraction(10**6)) == Fraction(
        16, 2**24
    )


@pytest.mark.parametrize("formula", ["floor(rtp / (1 - u) * 100)", "floor(rtp / u * 100)"])
def test_disagreement_is_counted_and_estimated_as_trying_every_draw_finds_it(formula, tmp_path):
    rules = f"extends: limbo/betkyo\ndraw: {{bits: 16}}\nmax: 100\nformula: {formula}"
    spec = load_spec(write_spec(tmp_path, rules))
    own = disagreement.shown_by(spec, rounds.curve(spec))

    def cut(draw):
        return own(draw & ~15)

    share = Fraction(sum(own(draw) != cut(draw) for draw in range(2**16)), 2**16)
    assert disagreement.count_share(spec, [cut, own]) == [share, 0]
    assert disagreement.estimate_share(spec, cut) == pytest.approx(share, rel=0.1)
