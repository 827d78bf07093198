"""Whatever rules a user writes, there is a right answer or a true reason, and cases that matter."""

from collections import Counter
from fractions import Fraction
from math import comb

import pytest

from generated.brute_banners import BruteBanner
from oracle._core.errors import TooLarge
from oracle._core.numbers import published
from oracle._families.gacha import tables
from oracle._families.gacha.cases import banner_drafts, pricing
from oracle._families.gacha.subjects import typed_subject
from oracle._faults.rivals import Meter
from oracle._faults.trial import Trials
from oracle._rules.gacha import banner as banners
from oracle._rules.gacha import trials
from oracle._rules.gacha.banner import read_banner, unchecked_banner
from oracle._rules.gacha.copies import copies_brought
from oracle._rules.gacha.player import SeededPlayer
from oracle._rules.gacha.work import MAX_STEPS, Allowance, one_question
from oracle._specs.load import built_in_paths
from oracle._vectors.drafts import Draft
from oracle.api import InvalidInput, InvalidSpec, evaluate, load_spec
from support.banners import rules_spec

BOX = """
    counters: {left: 10, k: 2}
    rules:
      - {if: k > 0, chance: k / left, get: a, set: {left: left - 1, k: k - 1}}
      - {if: left > 0, set: {left: left - 1}}
"""
TEN = """
    counters: {n: 0, dry: 1}
    each_pull: {n: n % 10 + 1, dry: "max(dry, n == 1)"}
    rules:
      - {chance: 3%, set: {dry: 0}}
      - {if: n == 10 and dry, get: two}
      - {chance: 18.5%, get: two, set: {dry: 0}}
"""


def quickly():
    return Allowance(MAX_STEPS // 10)


def counts(spec, fields, pulls):
    with quickly():
        rows = copies_brought(unchecked_banner(spec, fields), pulls)
    return {row.copies: row.exactly for row in rows}


def test_a_start_that_is_half_said_is_rejected_with_the_counters_meaning():
    def certain(**start):
        banner = {"start": {"pulls": 100, "pity": 20, **start}}
        return evaluate("gacha/endfield-operator", "gacha.quantile", {"banner": banner, "q": "1"})

    with pytest.raises(
        InvalidInput, match="give since too; since is the pulls made on this banner"
    ):
        certain()
    assert certain(since=100) == 20
    assert certain(first=0) == 140


def test_a_table_says_which_count_of_pulls_was_left_out():
    subject = typed_subject(load_spec("gacha/endfield-operator"), [{"start": {"since": 100}}])
    assert "The start does not give pulls" in subject.notes[-1]


def test_every_counter_of_built_in_rules_is_explained():
    specs = [load_spec(name) for name in built_in_paths() if name.startswith("gacha/")]
    for book in (spec.book for spec in specs if not spec.form.is_flat):
        assert book.meanings.keys() == book.counters.keys()


def test_the_meaning_of_no_counter_is_an_error(tmp_path):
    with pytest.raises(InvalidSpec, match="did you mean 'left'"):
        rules_spec(tmp_path, BOX + "    meanings: {lef: the balls in the box}\n")


def test_a_moment_at_a_rounding_tie_is_found_exactly(tmp_path):
    spec = rules_spec(
        tmp_path,
        """
        rare: {base: 25%, certain: 7}
        rules: [{chance: 25%, get: a, set: {pity: pity // 2}}]
        bonus: [{at: 3, tries: 1, chance: 50%, get: a}]
        """,
    )
    fields = {"want": {"a": 3}, "start": {"pity": 1}}
    banner = read_banner(spec, fields)
    with quickly():
        moments = banner.moments()
    assert banner.has_exact_moments
    by_brute_force, _ = BruteBanner(spec.document.plain(), fields).moments(most_pulls=2_000)
    for ours, right in zip(moments, by_brute_force, strict=True):
        assert abs(ours - right) < Fraction(1, 10**36)


def test_the_copies_in_a_box(tmp_path):
    spec = rules_spec(tmp_path, BOX)
    assert counts(spec, {}, 5) == {k: published(Fraction(n, 9)) for k, n in enumerate((2, 5, 2))}
    assert counts(spec, {}, 50) == {2: 1}


def test_a_small_chain_is_quick(tmp_path):
    spec = rules_spec(tmp_path, TEN)
    assert counts(spec, {}, 10)[10] == published(Fraction(185, 1000) ** 10)
    with quickly():
        assert read_banner(spec, {"want": {"two": 10}}).cdf(10) == counts(spec, {}, 10)[10]


def test_a_start_near_a_copy_does_not_make_the_copies_too_many():
    p, found = (
        Fraction(7, 1000),
        counts(load_spec("gacha/blue-archive"), {"start": {"pulls": 200}}, 10),
    )
    assert found == {1 + k: published(comb(10, k) * p**k * (1 - p) ** (10 - k)) for k in range(7)}
    found = counts(load_spec("gacha/genshin-character"), {"pity": 85, "guaranteed": True}, 300)
    assert min(found) == 2
    assert abs(sum(found.values()) - 1) < 1e-11


@pytest.mark.parametrize("name", ["gacha/blue-archive", "gacha/genshin-character"])
def test_too_many_copies_are_proved_to_be_so(name):
    with pytest.raises(InvalidInput, match="over 200 copies"), Allowance():
        copies_brought(read_banner(load_spec(name), {}), 10**6)


def test_many_rules_that_raise_a_counter_without_end_are_refused_quickly(tmp_path):
    rules = "counters: {n: 0}\nrules:\n" + "  - {chance: 2%, get: a, set: {n: n + 1}}\n" * 40
    with pytest.raises(InvalidSpec, match="more than 100,000 states"), Allowance(MAX_STEPS // 7):
        rules_spec(tmp_path, rules)


def test_a_refusal_names_its_stage_and_spoils_no_later_answer(tmp_path):
    spec = rules_spec(
        tmp_path, "rules: [{chance: 1%, get: a}]\nbonus: [{at: 3, chance: 50%, get: a}]"
    )
    banner = read_banner(spec, {})
    for _ in range(5):
        with pytest.raises(TooLarge, match="following 1 states"), Allowance(500):
            banner.cdf(900)
    assert banner.cdf(900) == published(1 - Fraction(99, 100) ** 900 / 2)


def test_a_trial_without_end_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(trials, "MAX_DRAWS", 3_000)
    spec = rules_spec(tmp_path, "rules: [{chance: 1e-9, get: a}]\nbonus: [{at: 3, get: a}]")
    input = {"banner": {"want": {"a": 2}}, "server_seed": "a", "client_seed": "a", "nonce": "0"}
    with pytest.raises(InvalidInput, match="more than 3,000 draws"):
        evaluate(spec, "gacha.trial", input)


def test_a_late_bonus_beside_an_exchange_decides_a_case_of_each_operation(tmp_path):
    rules = "rules: [{chance: 0.7%, get: a}]\nbonus: [{every: 150, get: any}, {at: 500, get: a}]"
    drafts = [
        each for each in banner_drafts(rules_spec(tmp_path, rules)) if isinstance(each, Draft)
    ]
    right, late = (rules_spec(tmp_path, rules.replace("500", at)) for at in ("500", "501"))

    def answer(spec, draft):
        if draft.op in ("gacha.simulate", "gacha.success_rate"):  # a gap that a sample shows
            pulls = draft.input.get("pulls", 1)
            return round(read_banner(spec, draft.input["banner"]).cdf(pulls))
        return evaluate(spec, draft.op, draft.input)

    banner = {"want": {"a": 4}, "start": {"pulls": 499}}
    near = (d for d in drafts if d.input.get("plan", [d.input])[-1]["banner"] == banner)
    deciding = {draft.op for draft in near if answer(right, draft) != answer(late, draft)}
    assert deciding == {draft.op for draft in drafts}


def test_the_cases_say_how_many_banners_cost_too_much(tmp_path, monkeypatch):
    monkeypatch.setattr(pricing, "MAX_STEPS", 30_000)
    *_, gap = banner_drafts(rules_spec(tmp_path, BOX))
    assert gap.number > 0
    assert "too much work" in gap.text


def test_a_tables_notes_do_no_work_outside_its_allowance(tmp_path):
    spec = rules_spec(tmp_path, "rules: [{chance: 1%, get: a}]\nbonus: [{every: 9000, get: any}]")
    subject = typed_subject(spec, [{"want": {"a": 200}}])
    subject.banners[0].steps_left = 50_000
    with pytest.raises(TooLarge, match=r"beyond \d{1,3} pulls"):
        tables.distribution_table(subject)


def test_a_refused_question_gets_no_further_when_it_is_asked_again(tmp_path):
    spec = rules_spec(tmp_path, "rules: [{chance: 1%, get: a}]\nbonus: [{every: 9000, get: any}]")
    reasons = set()
    for _ in range(3):
        with pytest.raises(TooLarge, match="beyond") as refusal, one_question(50_000):
            evaluate(spec, "gacha.cdf", {"banner": {"want": {"a": 20}}, "pulls": 8000})
        reasons.add(str(refusal.value))
    assert len(reasons) == 1


def test_a_long_banners_samples_keep_their_released_size(tmp_path):
    path = tmp_path / "long.yaml"
    path.write_text(
        "extends: gacha/genshin-character\npublish: none\n"
        "base: 0.02%\nfirst_raised: 900\nstep: 1%\ncertain: 1000\n"
    )
    names = {each.name for each in banner_drafts(load_spec(path)) if isinstance(each, Draft)}
    assert {"copies-2-1000-trials", "copies-3-pity-999-1000-trials"} <= names


def test_a_long_banners_published_sample_takes_the_fast_path(tmp_path, monkeypatch):
    spec = rules_spec(tmp_path, "rules: [{chance: 0.08%, get: a}]")
    monkeypatch.setattr(trials, "why_slow", lambda *_: None)
    monkeypatch.setattr(trials, "fast_sample", lambda *_: trials.Sample(Counter({7: 1000})))
    sample = {"server_seed": "s", "client_seed": "c", "trials": 1000, "qs": ["0.5"]}
    assert evaluate(spec, "gacha.sample_quantiles", {"banner": {"want": {"a": 1}}, **sample}) == [7]


def test_seeded_play_does_none_of_a_later_questions_work(tmp_path):
    """Else what can be afforded would depend on whether the fast path is installed."""
    spec = rules_spec(tmp_path, "rare: {base: 1%, certain: 50}\nrules: [{chance: 50%, get: a}]")
    banner = read_banner(spec, {"want": {"a": 3}})
    listed = len(banner.graph.states)
    assert len(SeededPlayer(banner).table().limits) > 100
    assert len(banner.graph.states) == listed


def test_the_banners_that_the_rules_suggest_are_solved_only_once(tmp_path, monkeypatch):
    spec = rules_spec(tmp_path, "rules: [{chance: 30%, get: a}, {chance: 20%, get: b}]")
    made = []
    monkeypatch.setattr(banners, "_banner", lambda *key: made.append(key) or banners.Banner(*key))
    anew = []
    for draft in banner_drafts(spec):
        made.clear()
        if isinstance(draft, Draft) and draft.op == "gacha.mean":
            evaluate(spec, draft.op, draft.input)
            anew.append(bool(made))
    assert anew[0]
    assert not anew[-1]


def test_a_mutant_pays_for_the_steps_that_its_solver_takes(tmp_path):
    spec = rules_spec(tmp_path, "rules: [{chance: 1%, get: a}]\nbonus: [{every: 900, get: any}]")
    meter = Meter(Trials(spec, []))
    with meter.at_true_cost():
        meter.spend(1)
        evaluate(spec, "gacha.cdf", {"banner": {"want": {"a": 5}}, "pulls": 800})
    assert meter.spent > 100
