"""The bounds contain the chance that exact arithmetic gives, and are close together."""

import random
from collections import defaultdict
from fractions import Fraction as F
from math import comb

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from oracle._audit.luck.chance import chance_of_at_most
from oracle._audit.luck.wagers import Prizes, Wager


def target(multiplier):
    chance = F(99, 100) / F(multiplier)
    return Prizes.of([(F(0), 1 - chance), (F(multiplier), chance)])


PEGS = Prizes.of(
    [
        (F(pay), F(comb(8, k), 256))
        for k, pay in enumerate(["29", "4", "1.5", ".3", ".2", ".3", "1.5", "4", "29"])
    ]
)


def totals(wagers):
    chances = {F(0): F(1)}
    for prizes, stake, times in wagers:
        for _ in range(times):
            before, chances = chances, defaultdict(F)
            for total, reached in before.items():
                for amount, chance in zip(prizes.amounts, prizes.chances, strict=True):
                    chances[total + amount * stake] += reached * chance
    return chances


def played(wagers, generator):
    return sum(
        stake * amount
        for prizes, stake, times in wagers
        for amount in generator.choices(prizes.amounts, list(map(float, prizes.chances)), k=times)
    )


WAGERS = st.builds(
    Wager,
    st.sampled_from([PEGS, *map(target, ["1.01", "2", "3.55", "100", "1000000"])]),
    st.sampled_from([F(0), F(1), F(3), F("0.37"), F("2.2e-7"), F(1000, 7)]),
    st.integers(1, 3),
)


@pytest.mark.parametrize("is_enumerated", [True, False])
@settings(max_examples=60)
@given(wagers=st.lists(WAGERS, max_size=3), place=st.floats(0, 1), off=st.sampled_from([0, -1, 1]))
def test_the_bounds_contain_the_enumerated_chance(is_enumerated, wagers, place, off):
    chances = totals(wagers)
    total = sorted(chances)[int(place * (len(chances) - 1))] + F(off, 10**20)
    exact = sum(chance for each, chance in chances.items() if each <= total)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(
            "oracle._audit.luck.chance._MOST_ENUMERATED_BETS", 400 if is_enumerated else -1
        )
        low, high = chance_of_at_most(wagers, total, effort=3_000)
    assert low <= exact <= high
    assert high - low < 1e-8 or not is_enumerated


@pytest.mark.parametrize(
    ("multiplier", "wins"), [(2, 4900), (2, 4700), (2, 5200), (1000, 5), (1000, 0), (10_000, 1)]
)
def test_ten_thousand_equal_bets_follow_the_binomial(multiplier, wins):
    bets, hit, miss = 10_000, 99, 100 * multiplier - 99
    term = ways = miss**bets
    for k in range(wins):
        term = term * (bets - k) * hit // ((k + 1) * miss)
        ways += term
    low, high = chance_of_at_most([Wager(target(multiplier), F(1), bets)], F(wins * multiplier))
    assert low <= F(ways, (hit + miss) ** bets) <= high
    assert high - low <= 0.004


def test_a_thousand_unequal_bets_agree_with_a_convolution_in_whole_numbers():
    generator, half = random.Random(1), Prizes.of([(F(0), F(1, 2)), (F(2), F(1, 2))])
    stakes = [generator.randint(1, 12) for _ in range(1000)]
    ways = 1
    for stake in stakes:  # a polynomial, with 1,001 bits for each coefficient
        ways += ways << 1001 * stake
    won = sum(stakes) // 2 - 90
    at_most = (ways & (1 << 1001 * (won + 1)) - 1) % (2**1001 - 1)
    low, high = chance_of_at_most([Wager(half, F(stake), 1) for stake in stakes], F(2 * won))
    assert low <= F(at_most, 2**1000) <= high <= low + 0.004


@pytest.mark.parametrize("multipliers", [["2"], ["1.01", "2", "10", "100", "1000", "100000"]])
def test_ten_thousand_unequal_bets_are_bounded_within_a_percentage_point(multipliers):
    generator, kinds = random.Random(2), [PEGS, *map(target, multipliers)]
    wagers = [
        Wager(generator.choice(kinds), F(int(10 ** generator.uniform(4, 7)), 10**8), 1)
        for _ in range(10_000)
    ]
    low, high = chance_of_at_most(wagers, played(wagers, generator))
    assert 0 < low < high < low + 0.01


@pytest.mark.parametrize("won", [0.97, 1.0, 1.04])
def test_rare_large_gains_among_many_small_bets_agree_with_a_convolution(won):
    """Here gains are set aside, the upper tail is Chernoff's and the smallest bets go together."""
    generator, rare = random.Random(3), Prizes.of([(F(0), F(4095, 4096)), (F(4000), F(1, 4096))])
    stakes = [int(30 ** generator.random()) for _ in range(600)]
    wagers = [Wager(target(2), F(stake), 1) for stake in stakes]
    wagers += [Wager(rare, F(stake, 40), 25) for stake in range(1, 40, 3)]
    total = int(sum(stakes) * won) // 2
    chances = [1.0] + [0.0] * total
    for prizes, stake, times in wagers:
        (miss, hit), step = map(float, prizes.chances), int(prizes.amounts[1] * stake / 2)
        for _ in range(times):
            pairs = zip(chances, [0.0] * step + chances, strict=False)
            chances = [miss * here + hit * before for here, before in pairs]
    low, high = chance_of_at_most(wagers, F(2 * total))
    assert low <= sum(chances) <= high <= low + 0.004
