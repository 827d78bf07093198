from dataclasses import replace
from fractions import Fraction

import pytest

from oracle._faults.catalogued import measure
from oracle._faults.coverage import catches
from oracle._faults.fault import catalogue, faultless, faults_of, go_together, model_with
from oracle._faults.settings import unusual_specs
from oracle._faults.trial import Trials
from oracle._vectors.model import is_statistical
from oracle.api import cases, evaluate, load_spec, spec_ids
from support import invoke, write_spec
from support.faults import hidden_by_conditions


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
    ("fault", "spec", "op", "input", "seen", "right"),
    [
        ("floor-by-or-zero", "limbo/betkyo", "limbo.round", {"nonce": "14327351"}, "1", "10000.00"),
        (
            "floor-by-or-zero",
            "limbo/housebets",
            "limbo.round",
            {"nonce": "104330316"},
            "1",
            "1000000.00",
        ),
        (
            "words-skipped-from-last-multiple",
            "mines/stake",
            "mines.layout",
            {"nonce": "306740750", "mines": 3},
            [4, 11, 18],
            [4, 10, 24],
        ),
    ],
)
def test_the_rounds_on_which_wrong_code_once_passed_are_cases(fault, spec, op, input, seen, right):
    published = next(c for c in cases(spec) if c.input.get("nonce") == input["nonce"])
    given = published.input | input
    assert catalogue()[fault].model(load_spec(spec)).answer(op, given) == seen
    assert evaluate(spec, op, given) == right


def test_rounding_u_to_12_places_shows_under_a_formula_that_shortens_the_draw():
    spec, given = load_spec("limbo/stake-2020"), {"digest": "00004cac".ljust(64, "0")}
    wrong = catalogue()["u-rounded-to-12-places"].model(spec)
    assert wrong.answer("limbo.from_digest", given) == "216157.2"
    assert evaluate(spec, "limbo.from_digest", given) == "216630.19"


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


def coverage(spec, cases, *names, counts=False):
    trials = Trials(load_spec(spec), cases, counts=counts)
    return list(measure(trials, [catalogue()[name] for name in names]))


def test_a_fault_that_only_a_digest_catches_survives_unless_it_is_beyond_search():
    digests = [case for case in cases("limbo/betkyo-exact") if case.op == "limbo.from_digest"]
    names = "draw-cut-to-40-bits", "u-over-largest-draw"
    common, rare = coverage("limbo/betkyo-exact", digests, *names)
    assert common.findings[0].digest_catchers
    assert not common.is_caught
    assert rare.is_caught
    (without_any,) = coverage("limbo/betkyo-exact", [], "u-over-largest-draw")
    assert not without_any.is_caught


@pytest.mark.parametrize(
    ("spec", "fault"),
    [
        ("limbo/betkyo", "floor-by-or-zero"),
        ("limbo/stake-2020", "u-rounded-to-12-places"),
        ("limbo/stake", "exact-for-binary64"),
        ("crash/roobet-33", "epsilon-1e-6-before-floor"),
        ("mines/stake", "words-skipped-from-last-multiple"),
        ("mines/duel", "limit-accepted"),
        ("dice/stake", "index-over-largest-word"),
        ("gacha/genshin-character", "pull-cut-to-32-bits"),
    ],
)
def test_a_rare_fault_falls_to_real_seeds_and_would_be_seen_to_survive_without(spec, fault):
    (caught,) = coverage(spec, cases(spec), fault)
    assert caught.findings[0].catchers
    ordinary = [case for case in cases(spec) if "ordinary" in case.flags][::10]
    (missed,) = coverage(spec, ordinary, fault)
    assert not missed.is_caught


@pytest.mark.parametrize(
    ("spec", "fault"),
    [
        ("keno/duel", "shuffle-stops-early"),  # the last step swaps two numbers that are both drawn
        ("flip/stake", "words-skipped-from-last-multiple"),  # W is even
        ("crash/stake", "binary64-for-exact"),  # the spec leaves those rounds open
        ("diamonds/stake", "bet-not-checked"),  # there is only one bet
    ],
)
def test_a_fault_that_changes_no_settled_answer_does_not_apply(spec, fault):
    assert catalogue()[fault] in faults_of(load_spec(spec))
    assert coverage(spec, cases(spec)[::5], fault) == []


def test_other_digests_show_a_fault_even_where_they_give_the_right_outcome():
    spec, fault = load_spec("plinko/stake"), catalogue()["nonce-keeps-leading-zeros"]
    usual = next(case for case in cases(spec) if case.op == "plinko.round")
    inputs = ({**usual.input, "nonce": f"0{nonce}"} for nonce in range(100))
    made = (replace(usual, input=i, output=evaluate(spec, usual.op, i)) for i in inputs)
    lucky = next(case for case in made if not catches(case, fault.model(spec)))
    (found,) = coverage(spec.id, [lucky], fault.name)
    assert lucky.input["nonce"] in found.findings[0].missed


def test_an_unchecked_rule_survives_where_no_invalid_case_breaks_it():
    valid = [case for case in cases("dice/stake") if case.reject is None]
    (found,) = coverage("dice/stake", valid, "negative-stake-accepted")
    assert found.findings[0].missed == "any input that breaks the rule 'stake'"


@pytest.mark.parametrize("name", ["limbo/stake-2026", "dice/duel"])
def test_no_condition_hides_a_fault_that_would_survive(name):
    """A benchmark does the same for every casino spec."""
    tried, surviving = hidden_by_conditions(load_spec(name))
    assert tried > 10
    assert surviving == []


def test_the_rarity_of_a_sparse_fault_is_estimated_within_half_of_its_count():
    (found,) = coverage("limbo/stake-2020", [], "u-rounded-to-12-places")
    assert 1 / 1.5 < found.findings[0].share * 10_600_000 < 1.5


def test_a_count_of_the_draws_agrees_with_trying_each(tmp_path):
    path = write_spec(tmp_path, "extends: limbo/stake\ndraw: {bits: 12}\nmax: 1000")
    right, wrong = faultless(load_spec(path)), catalogue()["draw-plus-one"].model(load_spec(path))
    differing = sum(right.shown(draw) != wrong.shown(draw) for draw in range(2**12))
    (finding,) = coverage(path, [], "draw-plus-one", counts=True)[0].findings
    assert (finding.share, finding.is_counted) == (Fraction(differing, 2**12), True)


def test_faults_combine_in_the_order_given():
    spec, known = load_spec("mines/duel"), catalogue()
    cut, trim = known["client-seed-first-word-only"], known["client-seed-trimmed"]
    assert model_with(spec, [trim, cut]).client_text(" a b") == "a"
    assert model_with(spec, [cut, trim]).client_text(" a b") == ""
    money = [known[n] for n in ("payout-not-rounded", "payout-capped-at-a-billion", "rtp-left-out")]
    assert go_together(money)
    bet = {"mines": 3, "picks": 1, "rtp": "0.5"}
    assert model_with(spec, money).answer("mines.payout", bet | {"stake": "0.011"}) == "0.0125"
    assert model_with(spec, money).answer("mines.payout", bet | {"stake": "1e9"}) == str(10**9)
    assert not go_together([known["nonce-plus-one"], known["nonce-in-hex"]])


def test_faults_prints_the_catching_cases():
    result = invoke("faults", "nonce-through-double", "--spec", "limbo/betkyo")
    assert result.exit_code == 0
    assert "  limbo/betkyo/limbo.round/nonce-2p53-plus-1\n" in result.stdout


def test_a_fault_that_no_built_in_spec_can_have_is_tested_under_one_that_can():
    result = invoke("faults", "payout-cap-ignored", "hmac-sha256", "least-payout-ignored")
    assert result.exit_code == 0
    assert "  chicken/housebets+payout-bounds/chicken.payout/" in result.stdout
    assert "3 of 3 faults are caught" in result.stdout


def test_a_banner_that_starts_with_a_guarantee_catches_ignoring_it():
    spec, fault = "gacha/genshin-character", catalogue()["starting-guarantee-ignored"]
    assert fault in faults_of(load_spec(spec))
    assert coverage(spec, cases(spec), fault.name)[0].findings[0].catchers


def test_a_known_gap_is_named_and_needs_a_digest():
    result = invoke("faults", "draw-minus-one", "--spec", "crash/bcgame")
    assert result.exit_code == 0
    assert "until a search finds real seeds: draw-minus-one under crash/bcgame" in result.stdout
    (without_digests,) = coverage("crash/bcgame", [], "draw-minus-one")
    assert not without_digests.is_caught


def test_a_users_spec_without_witnesses_has_survivors(tmp_path):
    rules = "extends: mines/liqd\nseeds: {message: '{client_seed}/{nonce}/{cursor}'}"
    path = write_spec(tmp_path, rules + "\npayout: {max: 100}")
    result = invoke("faults", "modulo-bias", "payout-cap-ignored", "--spec", path)
    assert result.exit_code == 1
    assert f"faults --spec {path} --save\n" in result.stdout
    assert result.stdout.endswith("Surviving: modulo-bias\n")


def test_the_second_model_finds_no_spread_where_the_pulls_are_certain():
    (spec,) = (each for each in unusual_specs() if each.id.endswith("+batches"))
    banner = {"want": {"student": 1}, "start": {"pulls": 10}}
    assert faultless(spec).answer("gacha.variance", {"banner": banner}) == "0"
