import random
from collections import Counter
from decimal import Decimal
from fractions import Fraction
from itertools import accumulate

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from oracle._core.numbers import published
from oracle._rules.gacha import trials
from oracle._rules.gacha.banner import read_banner
from oracle._rules.source.seeds import Round
from oracle.api import InvalidInput, evaluate, load_spec
from support import need_module, write_spec
from support.banners import assert_agrees_with_enumeration, chances_by_enumeration

LIMBUS, GENSHIN = load_spec("gacha/limbus"), load_spec("gacha/genshin-character")


@settings(max_examples=20)
@given(
    st.tuples(*[st.integers(0, 2)] * 3).filter(any),
    st.sampled_from(["new", "endgame"]),
    st.integers(1, 6),
    st.integers(0, 7),
)
def test_exchange_banners_agree_with_enumeration(wanted, player, exchange, made):
    fields = dict(zip(LIMBUS.book.items, wanted, strict=True)) | {
        "player": player,
        "exchange": exchange,
    }
    assert_agrees_with_enumeration(LIMBUS, fields | {"start": {"pulls": made}}, 100)


@settings(max_examples=20)
@given(
    base=st.sampled_from(["0", "0.006", "1/3", "1"]),
    step=st.sampled_from(["0", "0.06", "1/7", "0.9"]),
    wanted=st.sampled_from(["0.5", "2/3", "0.5625", "1"]),
    guarantee=st.booleans(),
    copies=st.integers(1, 3),
    pity=st.integers(0, 5),
    guaranteed=st.booleans(),
)
def test_pity_banners_agree_with_enumeration(
    tmp_path_factory, base, step, wanted, guarantee, copies, pity, guaranteed
):
    rules = f"""
        extends: gacha/genshin-character
        base: {base}
        first_raised: 4
        step: {step}
        certain: 6
        wanted: {wanted}
        guarantee: {guarantee}
    """
    spec = load_spec(write_spec(tmp_path_factory.mktemp("pity"), rules))
    fields = {"copies": copies, "pity": pity, "guaranteed": guaranteed and guarantee}
    assert_agrees_with_enumeration(spec, fields, 40)


@pytest.mark.parametrize("name", ["gacha/genshin-character", "gacha/arknights-limited"])
def test_a_real_pity_banner_has_30_right_digits_and_exact_ties(name):
    spec = load_spec(name)
    banner = read_banner(spec, {"copies": 2, "pity": 70})
    cdf = list(accumulate(chances_by_enumeration(spec, banner, 130)[0]))
    assert [banner.cdf(pulls) for pulls in range(131)] == list(map(published, cdf))
    assert [banner.quantile(cdf[pulls]) for pulls in (2, 60, 130)] == [2, 60, 130]


def test_moments_without_a_maximum_agree_with_summing_the_tail():
    banner = read_banner(load_spec("gacha/arknights-limited"), {"copies": 2, "pity": 30})
    tail = [1 - Fraction(banner.cdf(pulls)) for pulls in range(7000)]
    mean, square = sum(tail), sum((2 * pulls + 1) * left for pulls, left in enumerate(tail))
    assert abs(banner.moments()[0] - mean) < Fraction(1, 10**25)
    assert abs(banner.moments()[1] - (square - mean**2)) < Fraction(1, 10**21)


def test_seventy_copies_keep_their_digits_far_into_the_tail():
    banner = {"copies": 70}
    lowest = evaluate(GENSHIN, "gacha.cdf", {"banner": banner, "pulls": 70})
    assert Decimal(lowest) == published(Fraction(3, 1000) ** 70)
    assert evaluate(GENSHIN, "gacha.quantile", {"banner": banner, "q": 1}) == 70 * 180


@pytest.mark.parametrize(
    ("spec", "banner"),
    [
        (LIMBUS, {"identities": 50, "egos": 50, "announcers": 50}),
        (LIMBUS, {"identities": 15, "egos": 15, "announcers": 15}),
        (LIMBUS, {"identities": 10**30}),
        (GENSHIN, {"copies": 201}),
    ],
)
def test_a_banner_too_large_to_solve_is_refused(spec, banner):
    with pytest.raises(InvalidInput, match=r"too large|must be from"):
        evaluate(spec, "gacha.mean", {"banner": banner})


@pytest.mark.parametrize(
    ("spec", "fields"), [(LIMBUS, {"identities": 1, "egos": 1, "exchange": 50}), (GENSHIN, {})]
)
def test_seeded_and_simulated_players_follow_the_exact_distribution(spec, fields):
    banner, count = read_banner(spec, fields), 2000
    seeded = trials.sample(spec.seeds, banner, Round("s", "c", 0), count).counts
    simulated = Counter(trials.simulate(banner, count, random.Random(1)))
    for sample in (seeded, simulated):
        seen = accumulate(sample[pulls] for pulls in range(banner.most + 1))
        assert max(abs(n / count - float(banner.cdf(p))) for p, n in enumerate(seen)) < 0.04


SAMPLED = [
    ("gacha/genshin-character", {"pity": 60}),
    ("gacha/limbus", {"egos": 2, "exchange": 30, "start": {"pulls": 35}}),
    ("gacha/genshin-radiance", {"want": {"character": 2}, "start": {"radiance": 2}}),
    ("gacha/arknights-spark", {"want": {"limited": 2, "partner": 1}, "start": {"pulls": 280}}),
]


@settings(max_examples=12)
@given(st.text(max_size=80), st.text(max_size=80), st.integers(1, 70), st.sampled_from(SAMPLED))
def test_the_fast_path_gives_the_same_sample(server_seed, client_seed, count, which):
    need_module("numba")
    spec, fields = load_spec(which[0]), which[1]
    banner = read_banner(spec, fields)
    rounds = [
        Round(server_seed, client_seed, nonce) for nonce in range(count % 2, count % 2 + count)
    ]
    plain = Counter(trials.trial(spec.seeds, banner, round) for round in rounds)
    assert trials.fast_sample(spec.seeds, banner, rounds[0], count).counts == plain


def test_a_rank_is_exact_and_at_least_one():
    sample = trials.Sample(Counter(range(1, 101)))
    assert [sample.quantile(Fraction(q)) for q in ("0.001", "0.29", "0.57", "1")] == [
        1,
        29,
        57,
        100,
    ]
