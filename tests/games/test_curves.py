"""What a curve can say: instant crashes, fields, money, other words, and rounds without bets."""

import hashlib
import hmac
import json
import math
from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from oracle._families.curve.cases import drafts
from oracle._families.curve.tables import true_chances
from oracle._faults.coverage import catches
from oracle._faults.fault import faultless
from oracle._faults.second_model import Rejected
from oracle._rules.curve import counting, instant, rounds
from oracle._rules.curve.spec import CurveDraw
from oracle._rules.games import operations_of
from oracle._rules.source.words import WordCut
from oracle._vectors.gaps import Gap
from oracle._witness.goals import goals_of
from oracle.api import InvalidInput, InvalidSpec, cases, evaluate, load_spec
from support import invoke, published_rows, write_spec

SEEDS = {"server_seed": "a", "client_seed": "a", "nonce": "1"}
DIGEST = hmac.digest(b"a", b"a-1-0", "sha256")
EXACT = "extends: limbo/betkyo-exact\n"
MODES = (
    "fields: {mode: {one_of: {classic: {edge: 1}, turbo: {edge: 4}}, default: classic}}\n"
    "rtp: none\nformula: floor((100 - edge) / (1 - u))\n"
)
BUSTADICE_SEEDS = ("audit_seed", "server_seed", "client_seed", "nonce")
# The output of Bustadice's verifier, https://github.com/bustadice/verifier, for made-up seeds.
BUSTADICE_ROUNDS = [
    {
        "audit_seed": "3ea61fc317d7ddc422852babffc5ddcce4b2dc257b75eb9dd6dd846663c0d4a1",
        "server_seed": "cb8019cf68e9cd45f84f4d64336945c2d2d158c49768312190f938f352550b67",
        "client_seed": "Gi41FzIPm",
        "nonce": "132",
        "server_seed_hash": "f9ce52334a989a319e966e70cd23f2848fe5cfb38cb6baa86167cda8167899cb",
        "outcome": "101.40",
    },
    {
        "audit_seed": "0a78843a32042b3d30538c7873655fc93ec0ab4b4e49206f0d82009a351b8b4d",
        "server_seed": "22fe9ea9df17048b07d7736ac3ae17bbbb342ca8aea5cc6acfef698d5ffce138",
        "client_seed": "nW1phMBw2rMHhCw",
        "nonce": "125",
        "server_seed_hash": "9b24639d827f9fecc42aa2ab31240915b70db032991ccfd094e825bb48ca8d8d",
        "outcome": "2.03",
    },
    {
        "audit_seed": "4430ac04be815fa2f078270a508fb314a3b2bc627e5ad7d14a9dd58c300c57d6",
        "server_seed": "3b6ea7458fffd54c89fce38bab84be31c920b482fd3b4c7a4141b0f9b7696242",
        "client_seed": "pnj93OoHIAEWGI7",
        "nonce": "2782",
        "server_seed_hash": "7ee7c91abb970eb54fa0df06c046b056b0697cacd3d6ba0b81828c92a2059953",
        "outcome": "1.30",
    },
]


@pytest.fixture
def spec_of(tmp_path):
    return lambda rules: load_spec(write_spec(tmp_path, rules))


def assert_close(spec, op, input, right):
    assert abs(Fraction(evaluate(spec, op, input)) - right) <= right / 10**18


def assert_bustadice_reproduces(rows):
    assert rows
    for row in rows:
        seeds = {name: row[name] for name in BUSTADICE_SEEDS}
        secrets = {name: row[name] for name in BUSTADICE_SEEDS[:2]}
        assert evaluate("limbo/bustadice", "limbo.round", seeds) == row["outcome"]
        assert evaluate("limbo/bustadice", "seed.commit", secrets) == row["server_seed_hash"]


def test_bustadice_gives_these_rounds_and_commitments_of_its_verifier():
    assert_bustadice_reproduces(BUSTADICE_ROUNDS)


def test_bustadice_gives_every_published_round_and_commitment():
    assert_bustadice_reproduces(published_rows("schemes/limbo-bustadice"))


def test_bustadice_s_rounds_are_those_of_a_plain_reading_of_its_rules():
    played = [c for c in cases("limbo/bustadice") if c.op == "limbo.round" and not c.reject]
    assert len(played) > 200
    for case in played:
        audit, server, client, nonce = (case.input[name] for name in BUSTADICE_SEEDS)
        inner = hmac.new(audit.encode(), b"%d" % int(nonce), "sha256").hexdigest()
        outer = hmac.new(f"{server}|{client}|{int(nonce)}".encode(), inner.encode(), "sha256")
        hundredths = math.floor(99 / (1 - int(outer.hexdigest()[:13], 16) / 2**52))
        assert Fraction(case.output) * 100 == min(max(hundredths, 100), 10**8), case.id


def test_a_curve_has_bets_exactly_when_it_has_targets(spec_of):
    for rules in ("pay: none", "pay: none\ntargets: {max: 50}"):
        spec = spec_of(f"extends: crash/stake\n{rules}")
        assert_close(spec, "crash.win_chance", {"target": "2"}, Fraction(99, 200))
    assert not spec_of("extends: crash/stake\ntargets: none").has_bets


@pytest.mark.parametrize("lowest", ["0.00", "0.50"])
def test_an_instant_crash_shows_a_minimum_that_the_formula_never_gives(lowest, spec_of):
    spec = spec_of(f"{EXACT}min: {lowest}\noutcome: {{instant: 101}}")
    assert evaluate(spec, "limbo.from_digest", {"digest": f"{101 << 248:064x}"}) == lowest


def test_no_lower_clamp_is_made_up_for_a_formula_with_a_pole_among_its_draws(spec_of):
    spec = spec_of(f"{EXACT}min: none\ntargets: none\nformula: floor(1000 - 100 / (u - 0.5))")
    assert evaluate(spec, "limbo.from_digest", {"digest": "c" + "0" * 63}) == "6.00"


@pytest.mark.parametrize("table", ["targets", "chase", "martingale"])
def test_a_pattern_passes_over_a_spec_for_rounds_only(table):
    words = ("table", "limbo", table, "--target", "2", "--format", "csv", "--spec")
    both = invoke(*words, "limbo/b[eu]*[oe]")
    assert both.exit_code == 0
    assert {row.split(",")[0] for row in both.stdout.splitlines()[1:]} == {"limbo/betkyo"}
    assert "limbo/bustadice is for rounds only" in both.stderr
    assert invoke(*words, "limbo/bustadice").exit_code == 2


@pytest.mark.parametrize(
    ("parent", "table"),
    [("crash/stake", "crash"), ("limbo/liqd", "targets"), ("limbo/liqd", "martingale")],
)
def test_a_table_says_that_it_leaves_out_the_payouts_formula(parent, table, tmp_path):
    path = write_spec(tmp_path, f"extends: {parent}\npayout: {{formula: stake * multiplier / 2}}")
    assert "leave out payout.formula" in invoke("table", table, "--spec", path).stdout


def test_a_spec_for_rounds_only_has_no_bets_until_it_is_given_them(spec_of):
    rounds_only = {"seed.commit", "seed.digest", "limbo.round", "limbo.from_digest"}
    assert set(operations_of(spec_of(f"{EXACT}targets: none"))) == rounds_only
    assert "rounds only" in invoke("table", "limbo", "chase", "--spec", "limbo/bustadice").output
    bets = "targets: {min: 1.01, max: 100, step: 0.01}"
    with_bets = spec_of(f"extends: limbo/bustadice\n{bets}")
    assert_close(with_bets, "limbo.win_chance", {"target": "2"}, Fraction(99, 200))


@pytest.mark.parametrize(
    ("rules", "chance"),
    [
        ("outcome: {instant: 50}", Fraction(99, 200) * Fraction(49, 50)),
        # The RTP of 99% is all in the instant crash, and must not be counted again.
        ("outcome: {instant: 100}\nformula: floor(100 / (1 - u))", Fraction(99, 200)),
        (
            "outcome: {instant: 101}\nformula: floor((100 * W - w) / (W - w))",
            Fraction(99, 199) * Fraction(100, 101),
        ),
    ],
)
def test_limbo_s_prices_count_an_instant_crash(rules, chance, spec_of):
    spec, bet = spec_of(EXACT + rules), {"target": "2"}
    assert_close(spec, "limbo.win_chance", bet, chance)
    assert_close(spec, "limbo.bucket", {"low": "1", "high": "2"}, 1 - chance)
    assert_close(spec, "limbo.losing_run", bet | {"rounds": 3}, (1 - chance) ** 3)
    swing = float(evaluate(spec, "limbo.swing", bet))
    assert swing == pytest.approx(2 * math.sqrt(chance * (1 - chance)), rel=1e-14)
    assert abs(counting.true_win_chance(spec, Fraction(2)) - chance) < 1e-18


@pytest.mark.parametrize(
    ("formula", "target", "chance"),
    [
        ("floor(floor(100 / (1 - u)) * rtp)", "1.01", Fraction(100, 103)),
        ("floor(rtp * 10 / (1 - u)) * 10", "1.01", Fraction(9, 10)),
        ("ceil(rtp * 100 / (1 - u)) - 1", "2", Fraction(99, 200)),
        ("floor(floor(rtp * 10) * 10 / (1 - u))", "2", Fraction(90, 200)),
        ("floor(10**8 / (floor(u * 10**8) + 1) * rtp * 100)", "2", Fraction(99, 200)),
        ("floor(100 + 400 * u)", "2", Fraction(3, 4)),
        ("floor(99 / (1 - floor(u * 10) / 10))", "2", Fraction(2, 5)),
        ("floor(99 / (1.0001 - u))", "2", Fraction(4949, 10_000)),
        ("floor(100 / (1 - u) + min(rtp, 0.5))", "2", Fraction(200, 399)),
        ("floor(25 / (u - 0.5) / (u - 0.5))\nmax: 9", "4", Fraction(1, 2)),
        ("floor(99 / (1 - u))\ndraw: {round: {mode: floor, places: 2}}", "2", Fraction(49, 100)),
        ("floor(100 / (1 - u))\nedge: comparison", "2", Fraction(100, 203)),
        ("floor(99 / (1 - u))\ntargets: {step: 0.005}", "1.015", Fraction(99, 102)),
        # In doubles, 115 / 100 * 100 is just under 115.
        (
            "floor(floor(100 / (1 - u)) / 100 * 100)\narithmetic: binary64",
            "1.15",
            Fraction(100, 116),
        ),
    ],
)
@pytest.mark.parametrize("parent", ["crash/bustabit", "limbo/betkyo-exact"])
def test_ideal_odds_keep_a_formula_s_inner_roundings(parent, formula, target, chance, spec_of):
    spec, bet = spec_of(f"extends: {parent}\nformula: {formula}"), {"target": target}
    op = f"{spec.game}.win_chance"
    assert abs(Fraction(evaluate(spec, op, bet)) - chance) < 1e-15
    assert abs(Fraction(faultless(spec).answer(op, bet)) - chance) < 1e-15
    assert abs(counting.true_win_chance(spec, Fraction(target)) - chance) < 1e-15


TWO_WORDS = (
    "extends: crash/stake\ndraw: {bits: 64}\n"
    "formula: 100 + min(1, floor(floor(w / 2**32) / 2**32 / 0.03))"
    " * (floor(100 * 2**32 / (2**32 - w % 2**32)) - 100)"
)


def test_a_curve_that_cannot_be_counted_has_rounds_and_says_what_it_lacks(spec_of):
    spec = spec_of(TWO_WORDS)
    with pytest.raises(InvalidInput, match="rises and falls too often"):
        evaluate(spec, "crash.win_chance", {"target": "2"})
    plan = list(drafts(spec))
    assert {gap.op for gap in plan if isinstance(gap, Gap) and gap.number} == {
        f"crash.{op}" for op in ("from_digest", "win_chance", "rtp")
    }


@pytest.mark.parametrize("formula", ["max(100, floor(99 / (1 - u)))", "ceil(99 / (1 - u)) - 1"])
def test_either_arithmetic_leaves_open_only_the_draws_at_a_step(formula, spec_of):
    spec = spec_of(f"extends: crash/stake\nformula: {formula}")
    assert [rounds.is_open(spec, 2**31 + step) for step in (-1, 0, 1)] == [False, True, False]


def test_counts_stop_at_the_same_place_whether_or_not_they_are_cached(spec_of, monkeypatch):
    spec = spec_of("extends: crash/stake\ndraw: {bits: 12}\nformula: 99000 // (w % 1000 + 1)")
    monkeypatch.setattr(counting, "_MAX_STEPS_TOGETHER", 1_000)

    def counted():
        with counting.bounded_work():
            return true_chances(spec, range(200, 220))

    first, notes = counted()
    assert first[0] == Fraction(4 * 495 + 96, 4096)
    assert first[-1] is None
    assert "too much work" in notes[0]
    assert counted() == (first, notes)


@pytest.mark.parametrize(
    "rules",
    [
        "draw: {bits: 8}\nformula: 100 + w\nmax: 3\noutcome: {instant: 50}",
        "draw: {bits: 10}\nformula: 9900 // (w % 100 + 1)\narithmetic: exact",
    ],
)
def test_the_second_model_passes_the_cases_of_a_curve_of_another_form(rules, spec_of):
    spec = spec_of(f"extends: crash/stake\n{rules}")
    model, made = faultless(spec), cases(spec)
    assert sum(case.op == "crash.round" for case in made) > 200
    assert [case.id for case in made if catches(case, model)] == []


def test_under_a_small_modulo_a_short_scan_reaches_the_clamp(spec_of):
    goal = goals_of(spec_of("extends: crash/stake\ndraw: {modulo: 128}\nformula: 99 + w"))["at-min"]
    assert (goal.share(), goal.is_common) == (Fraction(1, 128), True)


def test_no_scan_looks_for_an_overflow_that_only_a_division_by_zero_reaches(spec_of):
    goals = goals_of(spec_of(f"{EXACT}draw: {{bits: 8}}\nformula: floor(99 / u)"))
    assert not goals["overflows-31-bits"].is_common


@pytest.mark.parametrize(
    ("op", "input"),
    [
        ("crash.payout", {"outcome": "8.013", "target": "2", "stake": "1"}),
        ("crash.payout", {"outcome": "0.9", "target": "2", "stake": "1"}),
        ("crash.from_digest", {"digest": "0" * 64}),
    ],
)
def test_the_second_model_rejects_what_the_oracle_does(op, input, spec_of):
    spec = spec_of("extends: crash/stake\nformula: floor(99 / u)")
    with pytest.raises(InvalidInput):
        evaluate(spec, op, input)
    with pytest.raises(Rejected):
        faultless(spec).answer(op, input)


def test_a_case_shows_that_the_top_word_is_not_skipped(spec_of):
    rules = "extends: crash/stake\nformula: 100 + w\ndraw: {bits: 16, modulo: 128"
    planned = [each for each in drafts(spec_of(rules + "}")) if not isinstance(each, Gap)]
    digests = [each.input for each in planned if each.op == "crash.from_digest"]
    assert {"digest": "ffff" + "0" * 60} in digests


def test_real_seeds_and_payouts_show_each_constant_of_a_user_s_curve(spec_of, tmp_path):
    rules = (
        "extends: crash/stake\narithmetic: exact\ndraw: {bits: 12}\n"
        "formula: min(70000, floor(99 / (1 - u)))\n"
        "multiplier: {formula: target * 0.99, min: 1.05, max: 77,"
        " round: {mode: half-up, places: 2}}\n"
        "payout: {multiplier: rounded, round: {mode: floor, places: 2}}"
    )
    made = [case for case in cases(spec_of(rules)) if case.op in ("crash.round", "crash.payout")]
    for edit in ("70000 70001", "1.05 1.04", "77 77.01", "half-up half-even", "half-up half-down"):
        rival = load_spec(write_spec(tmp_path, rules.replace(*edit.split()), "rival.yaml"))
        assert any(catches(case, faultless(rival)) for case in made), edit

    def is_wrong_in_doubles(case):
        factor = min(max(Fraction(case.input["target"]) * 99, 105), 7700)
        paid = float(case.input["stake"]) * (math.floor(factor + Fraction(1, 2)) / 100)
        return math.floor(paid * 100) != Fraction(case.output) * 100

    assert any(is_wrong_in_doubles(case) for case in made if "rounding-tie" in case.flags)


@given(st.data())
def test_instant_crashes_among_skipped_and_reduced_words_agree_with_trying_every_digest(data):
    cut, modulus = WordCut.plain(3, 10), data.draw(st.integers(2, 40))
    limit = data.draw(st.integers(4, 8))
    size = data.draw(st.integers(2, limit) | st.just(8))
    start, stop = sorted(data.draw(st.tuples(st.integers(0, size), st.integers(0, size))))
    ends_at_once = Counter()
    for digest in range(1 << 10):
        accepted = [word for shift in (7, 4, 1) if (word := (digest >> shift) % 8) < limit]
        if accepted:
            ends_at_once[digest % modulus == 0 and start <= accepted[0] % size < stop] += 1
    counted = instant.share_ending_at_once(
        CurveDraw(cut, limit, size), modulus, [range(start, stop)]
    )
    assert counted == Fraction(ends_at_once[True], ends_at_once.total())


def test_accept_below_may_be_a_formula(spec_of):
    spec = spec_of("extends: limbo/liqd\ndraw: {accept_below: W - W % n}")
    assert spec.draw == load_spec("limbo/liqd").draw


def test_limbo_can_be_played_on_a_chain(spec_of):
    seeds = "seeds: {key: secret, message: '{salt}', secret: {as: text}, chain: {link: text}}"
    spec, game_hash = spec_of(EXACT + seeds), "ab" * 32
    w = int(hmac.new(game_hash.encode(), b"s", "sha256").hexdigest()[:16], 16)
    shown = evaluate(spec, "limbo.round", {"game_hash": game_hash, "salt": "s"})
    assert Fraction(shown) * 100 == 99 * 2**64 // (2**64 - w)
    before = evaluate(spec, "limbo.previous", {"game_hash": game_hash, "steps": 1})
    assert before == hashlib.sha256(game_hash.encode()).hexdigest()


def test_a_field_sets_the_round_and_its_odds(spec_of):
    spec, w = spec_of(EXACT + MODES), int.from_bytes(DIGEST[:8], "big")
    for field, kept in (({}, 99), ({"mode": "Turbo"}, 96)):
        shown = evaluate(spec, "limbo.round", SEEDS | field)
        assert Fraction(shown) * 100 == kept * 2**64 // (2**64 - w)
        assert_close(spec, "limbo.win_chance", field | {"target": "2"}, Fraction(kept, 200))
    with pytest.raises(InvalidInput, match="classic or turbo"):
        evaluate(spec, "limbo.round", SEEDS | {"mode": "fast"})


def test_an_audit_recomputes_each_round_under_its_own_field(tmp_path):
    spec, record = write_spec(tmp_path, EXACT + MODES), tmp_path / "bets.csv"
    header = "server_seed,client_seed,nonce,mode,outcome\n"
    record.write_text(f"{header}a,a,1,classic,2.33\na,a,1,turbo,2.26\n")
    assert invoke("audit", record, "--spec", spec).exit_code == 0
    record.write_text(f"{header}a,a,1,classic,2.26\n")
    assert invoke("audit", record, "--spec", spec).exit_code == 1


def test_a_multiplier_s_formula_sets_the_payout_and_the_prices(spec_of):
    spec = spec_of(EXACT + "multiplier: {formula: 1 + (target - 1) * 0.98, max: 50}")
    for target, paid in (("2", "19.8"), ("100", "500")):
        bet = {"multiplier": "100", "target": target, "stake": "10"}
        assert Fraction(evaluate(spec, "limbo.payout", bet)) == Fraction(paid)
    swing = float(evaluate(spec, "limbo.swing", {"target": "2"}))
    assert swing == pytest.approx(1.98 * math.sqrt(0.495 * 0.505), rel=1e-14)


@pytest.mark.parametrize(
    ("formula", "paid"), [("", "1.15"), ("formula: stake * multiplier", "1.14")]
)
def test_under_binary64_only_a_formula_puts_the_payout_into_doubles(formula, paid, spec_of):
    rules = f"extends: limbo/betkyo\npayout: {{round: {{mode: floor, places: 2}}, {formula}}}"
    bet = {"multiplier": "2", "target": "1.15", "stake": "1"}
    assert evaluate(spec_of(rules), "limbo.payout", bet) == paid


@pytest.mark.parametrize(
    ("draw", "bits", "word"),
    [
        ("at: -8, bits: 32", 32, int(DIGEST.hex()[-8:], 16)),
        ("byte_order: little-endian", 64, int.from_bytes(DIGEST[:8], "little")),
        ("bits: 256", 256, int(DIGEST.hex(), 16)),
        ("at: 'digits(0, 1) + 1', bits: 32", 32, int(DIGEST.hex()[DIGEST[0] // 16 + 1 :][:8], 16)),
    ],
)
def test_the_draw_may_lie_anywhere_in_the_digest(draw, bits, word, spec_of):
    spec = spec_of(f"{EXACT}draw: {{{draw}}}")
    shown = evaluate(spec, "limbo.round", SEEDS)
    assert Fraction(shown) * 100 == max(99 * 2**bits // (2**bits - word), 100)
    assert abs(counting.true_win_chance(spec, Fraction(2)) - Fraction(99, 200)) <= 2**-bits


@pytest.mark.parametrize(
    ("rules", "reason"),
    [
        ("draw: {at: 'digits(0, 1)'}", "share digits"),
        ("draw: {at: 3}\noutcome: {instant: 33}", "from the digest's start"),
        ("draw: {modulo: 1000000}\noutcome: {instant: 5000}", "1 in 5,000"),
    ],
)
def test_true_odds_that_cannot_be_counted_are_not_known(rules, reason, tmp_path):
    spec = write_spec(tmp_path, EXACT + rules)
    printed = invoke("table", "--spec", spec, "--target", 2, "--format", "json").output
    assert "not known" in printed
    assert reason in printed
    assert json.loads(printed)["rows"][0]["true_win_chance"] is None


def test_the_second_model_passes_the_cases_of_a_curve_with_everything(spec_of):
    spec = spec_of(
        f"{EXACT}{MODES}max: 50\noutcome: {{instant: 33}}\n"
        "draw: {at: 5, bits: 12, modulo: 1000, accept_below: W - W % n}\n"
        "multiplier: {formula: target - edge / 1000}\npayout: {round: {mode: floor, places: 2}}\n"
    )
    model, made = faultless(spec), [case for case in cases(spec) if case.op.startswith("limbo.")]
    assert {case.input.get("mode") for case in made} >= {"classic", "turbo", None}
    assert [case.id for case in made if catches(case, model)] == []


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ("pay: none\npayout: {max: 5}\ntargets: none", "own.yaml:3: payout.* has no effect"),
        ("fields: {speed: [1, 2]}", "own.yaml:2: fields.* has no effect.*no formula uses"),
        ("fields: {target: [1, 2]}", "own.yaml:2: 'target' cannot name a field"),
        ("fields: {mode: {one_of: {a: {rtp: 1}}}}", "own.yaml:2: .*formulas already have"),
        ("draw: {accept_below: W + n}", "own.yaml:2: draw.accept_below gives"),
        ("pay: {kind: target}\ntargets: none", "own.yaml:2: pay.* has no effect.*give targets"),
    ],
)
def test_a_curve_that_cannot_work_gets_its_cause_and_place(rules, cause, spec_of):
    with pytest.raises(InvalidSpec, match=cause):
        spec_of(EXACT + rules)
