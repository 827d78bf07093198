"""`diff OLD NEW`."""

from fractions import Fraction
from itertools import combinations

import pytest

from oracle._core.errors import InvalidSpec
from oracle._core.numbers import input_text
from oracle._diagnosis.diff import comparison
from oracle._diagnosis.diff.rules import have_the_same_rules
from oracle._families.curve.differences import rounds_changed
from oracle._families.gacha.differences import mean_costs
from oracle._fitting.constants import leaves, value_at
from oracle._fitting.suspects import changes
from oracle._rules.curve import rounds
from oracle._rules.games import built_in_games
from oracle._specs.load import built_in_specs, load_spec
from oracle._specs.variant import variant
from support import invoke


@pytest.fixture
def diff(tmp_path):
    def run(base, lines):
        path = tmp_path / "new.yaml"
        path.write_text(f"extends: {base}\n{lines}\n")
        return invoke("diff", base, path)

    return run


@pytest.mark.parametrize(
    ("base", "lines"),
    [
        ("limbo/stake", "title: Ours\nrtp: 0.99\nedge: Formula\nseeds: {hash: sha256}"),
        ("limbo/betkyo", "formula: floor((rtp/(1-u))*100)\npublish: {stakes: [3]}"),
        ("keno/stake", "draw: {bits: 32}"),
        ("gacha/genshin-radiance", "currency: {name: gems}\nbatch: 1"),
    ],
)
def test_the_same_rules_in_other_words_are_the_same(diff, base, lines):
    result = diff(base, lines)
    assert (result.exit_code, result.stdout.splitlines()[-1][:5]) == (0, "SAME:")


def test_a_changed_edge_is_a_few_lines(diff):
    result = diff("limbo/stake", "rtp: 97%")
    assert result.exit_code == 1
    for words in ("rtp: 99% -> 97%", "99.0000% -> 97.0000%", "about 98% of rounds", "sampled"):
        assert words in result.stdout
    assert len(result.stdout.splitlines()) < 30


def test_cases_that_spell_out_the_old_rtp_change_with_it(diff):
    lines = diff("mines/stake", "rtp: 97%").stdout
    assert 'mines.multiplier {"mines": 1, "picks": 1}: 1.03125 -> 1.01041666' in lines
    assert "The outcome changes in no round (counted exactly)." in lines


def test_a_paytable_cell_changes_one_return_and_the_rounds_that_land_on_it(diff):
    row = "[5.6, 2.2, 1.1, 1, 0.5, 1, 1.1, 2.1, 5.6]"
    lines = diff("plinko/stake", f"pay: {{table: {{8: {{low: {row}}}}}}}").stdout
    assert "pay.table.8.low.2: 2.1 -> 2.2" in lines
    assert "rows 8, risk low: 98.9844% -> 99.2969%" in lines  # 0.1 more on 8 of 256 paths
    assert "in 3.125% of rounds" in lines


def test_a_cap_that_no_old_case_reaches_is_not_the_same(diff):
    result = diff("roulette/stake", "payout: {max: 1e30}")
    assert result.exit_code == 1
    assert "The answer changes in 0 of" in result.stdout
    assert "But the change shows in" in result.stdout


def test_a_change_that_nothing_shows_is_still_not_called_the_same(diff, monkeypatch):
    monkeypatch.setattr(comparison, "compared_cases", lambda _: [])
    result = diff("roulette/stake", "payout: {max: 1e30}")
    assert result.exit_code == 1
    assert result.stdout.endswith("though none was seen to.\n")


def test_a_rejection_limit_is_bounded_by_its_words(diff):
    assert 2**32 % 10_001 == 7_843  # of 2**32 words, which is 1 in 547,600
    assert "at most 1 in 550,000 rounds" in diff("dice/duel", "draw: {accept_below: none}").stdout


def test_a_rounding_shows_in_the_return_at_a_stake(diff):
    lines = diff("diamonds/stake", "payout: {round: {mode: floor, places: 0}}").stdout
    assert "It is the same for each published bet.\n  After the payout's cap" in lines


def test_a_banner_has_its_mean_cost():
    old = load_spec("gacha/genshin-character")
    first = next(mean_costs(old, variant(old, {"wanted": "100%"})))
    assert (round(float(first.old), 2), round(float(first.new), 2)) == (93.45, 62.30)


@pytest.mark.parametrize("clamps", [{"max": "50"}, {"min": None}, {"min": "0.995", "max": "7.5"}])
def test_the_share_that_clamps_change_is_what_trying_every_draw_gives(clamps):
    small = {"draw": {"bits": 12}, "decimals": 3, "formula": "floor(rtp / (1 - u) * 1000)"}
    old = variant(load_spec("limbo/betkyo"), small)
    new = variant(old, clamps)
    shown = [[rounds.clamp(s, rounds.curve(s)(draw)) for draw in range(4096)] for s in (old, new)]
    differing = sum(a != b for a, b in zip(*shown, strict=True))
    assert rounds_changed(old, new).value == Fraction(differing, 4096) > 0


def test_two_games_differ_and_a_missing_spec_is_an_error():
    assert invoke("diff", "limbo/stake", "dice/stake").exit_code == 1
    assert invoke("diff", "limbo/stake", "absent.yaml").exit_code == 2


def test_no_two_built_in_specs_have_the_same_rules():
    pairs = [pair for g in built_in_games() for pair in combinations(built_in_specs(g)[:4], 2)]
    assert [pair for pair in pairs if have_the_same_rules(*pair)] == []


@pytest.mark.parametrize(
    "name", ["dice/liqd", "tower/stake", "crash/roobet-33", "gacha/genshin-path"]
)
def test_every_constant_counts_as_a_rule(name):
    spec, overlooked, tried = load_spec(name), [], 0
    for path, _ in leaves(spec.document, ()):
        value = None if path[0] in ("publish", "currency", "assumptions") else value_at(spec, path)
        if value:
            other = input_text(value + 1 if value.denominator == 1 else value * Fraction(9, 10))
            try:
                changed = variant(spec, changes(spec, {path: other}))
            except InvalidSpec:
                continue
            tried += 1
            overlooked += [path] * have_the_same_rules(spec, changed)
    assert (overlooked, tried > 3) == ([], True)


@pytest.mark.parametrize("name", ["roulette/stake", "tower/stake"])
def test_a_rule_that_only_a_function_holds_counts_too(name):
    few, same, more = (
        variant(load_spec(name), {"pay": {"sizes": sizes}}) for sizes in ([1, 2], [1, 2], [1, 3])
    )
    assert have_the_same_rules(few, same)
    assert not have_the_same_rules(few, more)
