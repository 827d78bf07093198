"""Rules and banners that cannot work are refused, with the cause and the line."""

import pytest

from oracle._specs.gacha import publishing
from oracle.api import InvalidInput, InvalidSpec, evaluate
from support.banners import rules_spec

pytestmark = pytest.mark.portable

GET = "rules:\n  - {chance: 50%, get: a}\n"


@pytest.mark.parametrize(
    ("rules", "line", "cause"),
    [
        (GET + "  - {chance: 60%, get: b}", 6, "add up to 110%"),
        ("counters: {n: 0}\n" + GET + "  - {chance: 50% + n, set: {n: 1}}", 7, "when n is 1"),
        (GET + "  - {chance: 1 - 2 * 1}", 6, "below 0"),
        (GET + "  - {chance: 50}", 6, "write 50%"),
        ("counters: {fate: 0}\n" + GET + "  - {set: {fat: 1}}", 7, "did you mean 'fate'"),
        ("counters: {fate: 0}\n" + GET + "  - {if: fat}", 7, "unknown name 'fat'"),
        (GET + "  - {if: missing.b}", 6, "unknown name 'missing.b'"),
        (GET + "bonus:\n  - {every: 5, get: [b]}", 7, "unknown item 'b'"),
        (GET + "bonus:\n  - {get: a}", 7, "'at' or 'every'"),
        (GET + "bonus:\n  - {at: 5, tries: 3, get: a}", 7, "need a 'chance'"),
        (GET + "  - {if: 1 > 2, get: b}", 6, "'b' can never be got"),
        (GET + "  - {}\n  - {get: b}", 7, "'b' can never be got"),
        ("rules: [{chance: 1%}]", 4, "no item can ever be got"),
        ("counters: {n: 0}\n" + GET + "  - {set: {n: n + 1}}", 7, "'n' grows without end"),
        ("counters: {n: 2}\neach_pull: {n: n * n}\n" + GET, 5, "'n' grows without end"),
        ("counters: {n: 0}\n" + GET + "  - {set: {n: max(n - 1, 0)}}", 7, "quote a formula"),
        ("counters: {n: 0}\n" + GET + "  - {set: {n: n / 2}}", 7, "whole number"),
        ("counters: {n: 0}\n" + GET + "  - {chance: 1 / n}", 7, "divides by zero"),
        ("counters: {pity: 0}\n" + GET, 4, "a meaning of its own"),
        ("counters: {a: 0}\n" + GET, 4, "both a counter and an item"),
        ("rare: {base: 1%, raise: {soon: 1%}}\n" + GET, 4, "must be a number"),
        ("rare: {base: 1%, raise: {5: 0.001%}}\n" + GET, 4, "still rising"),
        (GET + "  - {if: " + "*".join(["2**511"] * 40) + "}", 6, "beyond 2"),
    ],
)
def test_rules_that_cannot_work_name_their_line(tmp_path, rules, line, cause):
    with pytest.raises(InvalidSpec, match=f"own.yaml:{line}: .*{cause}"):
        rules_spec(tmp_path, rules)


@pytest.mark.parametrize(
    ("spec", "banner", "cause"),
    [
        ("genshin-radiance", {"start": {"radiance": 4}}, r"radiance.yaml:\d+\) is from 0 to 3"),
        ("genshin-radiance", {"start": {"pity": 90}}, "from 0 to 89"),
        ("genshin-radiance", {"start": {"radiant": 1}}, "did you mean 'radiance'"),
        ("genshin-radiance", {"want": {"weapon": 1}}, "unknown item 'weapon'"),
        ("genshin-radiance", {"want": {"character": 0}}, "wants nothing"),
        ("genshin-radiance", {"want": {"character": 201}}, "from 0 to 200"),
        ("genshin-radiance", {"want": 7}, "must be an object"),
        ("genshin-radiance", {"copies": 7}, "has no 'copies'"),
        ("genshin-radiance", {"start": {"pulls": 5}}, "has none"),
        ("endfield-operator", {"start": {"since": 120}}, "from 0 to 119"),
        ("genshin-character", {"pity": 1, "start": {"pity": 2}}, "twice"),
    ],
)
def test_a_banner_that_cannot_be_is_rejected(spec, banner, cause):
    with pytest.raises(InvalidInput, match=cause):
        evaluate(f"gacha/{spec}", "gacha.mean", {"banner": banner})


def test_an_item_that_can_be_lost_for_good_needs_a_bonus(tmp_path):
    rules = (
        "counters: {open: 1}\nrules:\n  - {if: open, chance: 50%, get: a}\n  - {set: {open: 0}}\n"
    )
    with pytest.raises(InvalidInput, match=r"'a' \(.*own.yaml:6\) can never be got once open is 0"):
        evaluate(rules_spec(tmp_path, rules), "gacha.mean", {"banner": {}})
    rescued = rules_spec(tmp_path, rules + "bonus: [{at: 9, get: a}]")
    assert evaluate(rescued, "gacha.mean", {"banner": {}}) == "5"


def test_a_banner_with_too_many_states_is_refused(tmp_path):
    spec = rules_spec(
        tmp_path, "rules: [" + "".join(f"{{chance: 1%, get: {i}}}, " for i in "abc") + "]"
    )
    with pytest.raises(InvalidInput, match="more than 100,000 states"):
        evaluate(spec, "gacha.mean", {"banner": {"want": dict.fromkeys("abc", 100)}})


def test_an_exchange_in_hand_and_endless_tries_finish_a_banner_together(tmp_path):
    spec = rules_spec(
        tmp_path,
        """
        counters: {open: 1}
        rules:
          - {if: open, chance: 50%, get: a, set: {open: 0}}
          - {if: open, get: b, set: {open: 0}}
        bonus: [{at: 1, get: [b]}, {every: 1, chance: 50%, get: a}]
        """,
    )
    assert evaluate(spec, "gacha.mean", {"banner": {"want": {"a": 1, "b": 1}}}) == "1.5"


def test_a_box_with_one_prize_has_a_table(tmp_path):
    rules = "counters: {k: 1}\nrules: [{if: k, chance: 50%, get: a, set: {k: 0}}]"
    assert [banner.wanted for banner in publishing.banners(rules_spec(tmp_path, rules))] == [(1,)]


def test_too_many_copies_are_not_blamed_on_a_counter(tmp_path):
    rules = "rare: {base: 1%, certain: 600}\nrules: [{chance: 1 / (1 + missing.a), get: a}]"
    banner = {"want": {"a": 200}, "start": {"pity": 3}}
    with pytest.raises(InvalidInput, match="its rules read what is missing"):
        evaluate(rules_spec(tmp_path, rules), "gacha.mean", {"banner": banner})
