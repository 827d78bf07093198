"""Other constants are read off the answers, and float errors are told from them."""

import math
import random
from dataclasses import replace
from fractions import Fraction
from functools import partial

import pytest
import yaml

from oracle._diagnosis.diagnosis import diagnose
from oracle._faults.fault import catalogue
from oracle._specs.variant import variant
from oracle.api import evaluate, load_spec
from support.planted import cases_of, diagnosed, observed

STAKE, DUEL = load_spec("limbo/stake"), load_spec("mines/duel")
PLINKO_ROW = [*map(str, [1000, 130, 27, 9, 4, 2, *[0.2] * 5, 2, 4, 9, 26, 130, 1000])]
FLOORED = {"round": {"mode": "floor", "places": "3"}}


@pytest.mark.parametrize(
    ("name", "ops", "changes", "words"),
    [
        (
            "limbo/stake",
            "round win_chance",
            {"rtp": "97.5%"},
            "RTP 97.5%, where limbo/stake has 99%",
        ),
        ("limbo/stake", "round", {"max": "5000"}, "max 5000, where limbo/stake does not set it"),
        ("limbo/stake", "round", {"rtp": "96%", "max": "250"}, "RTP 96%"),
        (
            "limbo/stake",
            "round",
            {"rtp": "96%", "seeds": {"message": "{client_seed},{nonce}"}},
            "96%",
        ),
        ("limbo/stake", "payout", {"payout": {"max": "30000", **FLOORED}}, "floor to 3 places"),
        ("crash/roobet-33", "round", {"outcome": {"instant": "17"}}, "outcome.instant 17"),
        ("crash/bustabit", "round", {"rtp": "96%"}, "RTP 96%"),
        ("dice/stake", "multiplier rtp", {"rtp": "98.5%"}, "RTP 98.5%"),
        ("roulette/stake", "multiplier", {"rtp": "35/37"}, "RTP 35/37"),
        ("tower/stake", "multiplier", {"multiplier": {"max": "700"}}, "multiplier.max 700"),
        (
            "plinko/stake",
            "multiplier payout rtp",
            {"pay": {"table": {"16": {"high": PLINKO_ROW}}}},
            "has 27 for 26 at rows 16, risk high, entry 3.",
        ),
        ("diamonds/stake", "payout", {"pay": {"table": {"32": "4.5"}}}, "4.5 for 4 at key 32"),
        ("gacha/genshin-character", "mean", {"base": "0.85%"}, "base 0.85%"),
        ("gacha/genshin-character", "mean", {"first_raised": "68"}, "first_raised 68"),
        ("gacha/zenless-engine", "mean", {"rare": {"raise": {"65": "7%"}}}, "raise.65 7%"),
    ],
)
def test_the_yaml_that_would_match_is_found(name, ops, changes, words):
    spec = load_spec(name)
    found = diagnosed(spec, ops.split(), partial(evaluate, variant(spec, changes)))
    assert {cause.kind for cause in found.causes} == {"parameter"}
    assert words in " ".join(cause.cause for cause in found.causes)
    assert yaml.load(found.causes[0].yaml, yaml.BaseLoader) == {"extends": name, **changes}
    assert len(found.unexplained) == 0


def fair(mines, picks):
    return Fraction(math.comb(25, picks), math.comb(25 - mines, picks))


def test_mines_at_97_for_99_is_told_its_rtp_and_the_yaml_loads(tmp_path):
    found = diagnosed(
        load_spec("mines/stake"),
        ["multiplier"],
        lambda _, cell: 0.97 * float(fair(cell["mines"], cell["picks"])),
    )
    (cause,) = found.causes
    assert (cause.kind, cause.name, len(found.unexplained)) == ("parameter", "rtp", 0)
    assert "RTP 97%" in cause.cause
    (tmp_path / "own.yaml").write_text(cause.yaml)
    assert load_spec(tmp_path / "own.yaml").rtp == Fraction(97, 100)


def test_a_wrong_default_is_told_from_an_ignored_input():
    spec = load_spec("mines/stake")
    given = [c for c in cases_of(spec) if c.op == "mines.multiplier" and c.reject is None][:40]
    left_out = [replace(c, input={k: c.input[k] for k in ("mines", "picks")}) for c in given]
    halved = partial(evaluate, variant(spec, {"rtp": "50%"}))
    found = diagnose(spec, observed(given + left_out, halved))
    assert "RTP 50% if a case gives none" in found.causes[0].cause


def test_a_users_spec_is_told_that_the_old_edge_was_left_in(tmp_path):
    (tmp_path / "own.yaml").write_text("extends: limbo/stake\nrtp: 97%\n")
    asked = [c for c in cases_of(STAKE) if c.op == "limbo.round" and c.reject is None]
    own = load_spec(tmp_path / "own.yaml")
    own_cases = [replace(c, output=evaluate(own, c.op, c.input)) for c in asked]
    first = diagnose(own, observed(own_cases, partial(evaluate, STAKE))).causes[0]
    assert "RTP 99%, where local/own has 97%" in first.cause


def test_a_price_is_found_in_a_game_that_a_user_declared(tmp_path):
    (tmp_path / "own.yaml").write_text(
        "game: ladder\nseeds: {message: '{client_seed}:{nonce}:{cursor}'}\n"
        "draw: {below: 6, index: floor(w * n / W)}\noutcome: {kind: one}\n"
        "pay: {kind: fixed, backs: steps, table: [1.15, 1.45, 1.9, 2.9, 5.8]}\n"
    )
    own = load_spec(tmp_path / "own.yaml")
    wrong = variant(own, {"pay": {"table": ["1.15", "1.45", "1.95", "2.9", "5.8"]}})
    (cause,) = diagnosed(own, ["multiplier", "payout", "rtp"], partial(evaluate, wrong)).causes
    assert cause.cause == "The paytable has 1.95 for 1.9 at entry 3."
    assert cause.yaml.endswith("pay:\n  table: [1.15, 1.45, 1.95, 2.9, 5.8]\n")


def test_a_cent_short_at_some_ties_is_named():
    def payout(_, bet):
        multiplier = float(Fraction(bet.get("rtp", 1)))
        for pick in range(bet["picks"]):
            multiplier *= (25 - pick) / (25 - bet["mines"] - pick)
        return f"{math.floor(multiplier * 100 + 0.5) / 100:.2f}"

    asked = [c for c in cases_of(DUEL) if c.op == "mines.payout" and c.input["stake"] == "1"]
    found = diagnose(DUEL, observed([c for c in asked if c.reject is None], payout))
    (cause,) = found.causes
    assert (cause.name, len(found.unexplained)) == ("float-error-at-ties", 0)
    assert "one unit off, at a tie" in cause.cause


@pytest.mark.parametrize(
    ("spoil", "name"),
    [(lambda p: p * 100, "scaled"), (lambda p: round(p, 5), "rounded-for-display")],
)
def test_a_regularity_that_no_spec_can_hold_is_a_pattern(spoil, name):
    found = diagnosed(STAKE, ["win_chance"], lambda _, bet: spoil(0.99 / float(bet["target"])))
    assert [(cause.kind, cause.name) for cause in found.causes] == [("pattern", name)]


def test_a_simulator_whose_pity_is_one_pull_late_is_named():
    chance = random.Random(0)

    def player(copies, pity, guaranteed):
        pulls = 0
        while copies:
            pulls, pity = pulls + 1, pity + 1
            if pity == 90 or chance.random() < 0.006 + 0.06 * max(pity - 74, 0):
                won = guaranteed or chance.random() < 0.5
                copies, pity, guaranteed = copies - won, 0, not won
        return pulls

    def simulate(_, input):
        return [player(**input["banner"]) for _ in range(input["trials"])]

    spec = load_spec("gacha/genshin-character")
    late = [c for c in cases_of(spec) if c.op == "gacha.simulate" and c.reject is None]
    late = [c for c in late if c.input["banner"].get("pity") == 73]  # its players are soon done
    found = diagnose(spec, observed(late, simulate))
    first = found.causes[0]
    assert (first.name, len(found.unexplained)) == ("soft-pity-one-late", 0)
    assert first.cause == catalogue()[first.name].cause
    assert "first_raised: 75" in first.yaml
