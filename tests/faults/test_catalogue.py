from dataclasses import replace
from fractions import Fraction

import pytest

from oracle._faults.coverage import catches, measure
from oracle._faults.fault import catalogue, faultless, faults_of
from oracle._vectors.model import is_statistical
from oracle.api import cases, load_spec, spec_ids
from support import invoke, write_spec


@pytest.mark.once
@pytest.mark.parametrize("name", spec_ids())
def test_without_a_fault_the_second_implementation_passes_every_vector(name):
    """Otherwise a catch would prove nothing. It is also a second witness for every answer."""
    model = faultless(load_spec(name))
    assert [c.id for c in cases(name) if not is_statistical(c) and catches(c, model)] == []


def test_each_game_has_many_faults_of_its_own():
    for name in ("limbo/betkyo", "mines/duel", "gacha/limbus", "gacha/genshin-character"):
        spec = load_spec(name)
        own = [f for f in faults_of(spec) if "seed.digest" not in f.ops]
        assert len(own) >= 20


@pytest.mark.parametrize(
    ("fault", "spec", "op", "input", "seen"),
    [
        ("no-lower-clamp", "limbo/stake", "limbo.round", {"nonce": "87"}, "0.99"),
        ("scale-lost", "limbo/stake", "limbo.round", {"nonce": "0"}, "1"),
        ("u-rounded-to-12-places", "limbo/stake", "limbo.round", {"nonce": "11271"}, "196870.9"),
        ("exact-for-binary64", "limbo/stake", "limbo.round", {"nonce": "295004191"}, "14.08"),
        ("nonce-through-double", "limbo/betkyo", "limbo.round", {"nonce": "9007199254740993"}, "1"),
    ],
)
def test_a_fault_gives_the_wrong_answer_seen_in_real_implementations(fault, spec, op, input, seen):
    model = catalogue()[fault].model(load_spec(spec))
    answer = model.answer(op, {"server_seed": "a", "client_seed": "a", **input})
    assert Fraction(answer) == Fraction(seen)


@pytest.mark.parametrize(
    ("fault", "identities", "egos", "q", "seen"),
    [
        ("duplicates-are-progress", 2, 0, "0.5", 116),
        ("exchanges-assigned-in-advance", 1, 1, "0.99", 316),
    ],
)
def test_a_gacha_fault_gives_the_wrong_quantile_seen(fault, identities, egos, q, seen):
    banner = {
        "identities": identities,
        "egos": egos,
        "announcers": 0,
        "player": "new",
        "exchange": 200,
    }
    assert catalogue()[fault].model(load_spec("gacha/limbus")).answer_quantile(banner, q) == seen


def test_a_fault_that_only_a_digest_catches_survives_unless_it_is_beyond_search():
    spec = load_spec("limbo/betkyo-exact")
    without_seeds = [case for case in cases(spec) if case.op == "limbo.from_digest"]
    faults = [catalogue()["draw-cut-to-40-bits"], catalogue()["u-over-largest-draw"]]
    common, rare = measure(spec, without_seeds, faults, 1)
    assert common.digest_catchers
    assert not common.is_caught
    assert rare.is_caught
    assert not replace(rare, digest_catchers=()).is_caught


def test_faults_prints_the_catching_cases():
    result = invoke("faults", "nonce-through-double", "--spec", "limbo/betkyo")
    assert result.exit_code == 0
    assert "  limbo/betkyo/limbo.round/nonce-2p53-plus-1\n" in result.stdout


def test_a_users_spec_without_witnesses_has_survivors(tmp_path):
    path = write_spec(
        tmp_path,
        "extends: mines/duel\nseeds: {message: '{client_seed}/{nonce}/{cursor}'}\n"
        "payout: {max: 100}",
    )
    result = invoke(
        "faults", "modulo-bias", "payout-cap-ignored", "payout-cap-on-profit", "--spec", path
    )
    assert result.exit_code == 1
    assert result.stdout.endswith("Surviving: modulo-bias\n")
