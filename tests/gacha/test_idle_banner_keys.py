"""A banner's keys that change no answer are reported, with their lines."""

import re

import pytest

from oracle._specs.load import warnings_of
from oracle.api import InvalidSpec, evaluate, load_spec
from support import write_spec
from support.banners import rules_spec

GET = "rules:\n  - {chance: 50%, get: a}\n"
RAMP = "rare:\n  base: 50%\n"
PITY = "extends: gacha/genshin-character\n"
LIMBUS = "extends: gacha/limbus\nplayers:\n  new:\n    once_complete:\n"


def reported(spec):
    found = (re.search(r":(\d+): .* has no effect: (.*)", each) for each in warnings_of(spec))
    return [(int(each[1]), each[2]) for each in found]


@pytest.mark.parametrize(
    ("rules", "line", "reason"),
    [
        ("rules:\n  - {get: a}\n  - {chance: 5%, get: a}", 6, "rules before it take the whole"),
        (GET + "  - {chance: 50%, get: a}\n  - {if: missing.a, get: a}", 7, "take the whole"),
        (GET + "  - {if: 1 > 2, get: a}", 6, "no state of the counters"),
        (GET + "  - {chance: 10%}", 6, "gets and sets nothing"),
        ("counters: {n: 0}\n" + GET, 4, "depends on the counter 'n'"),
        ("counters: {n: 0}\n" + GET + "  - {set: {n: 1 - n}}", 7, "depends on the counter 'n'"),
        (RAMP + "  raise: {2: 25%}\n  certain: 9\n" + GET, 7, "already certain on pull 3"),
        (RAMP + "  certain: 4\n  raise: {4: 1%}\n" + GET, 7, "already certain on pull 4"),
        ("rare:\n  base: 1\n  certain_if: pity > 1\n" + GET, 6, "every pull is rare"),
    ],
)
def test_an_idle_key_of_rules_is_a_warning(tmp_path, rules, line, reason):
    ((place, text),) = reported(rules_spec(tmp_path, rules))
    assert place == line
    assert reason in text


@pytest.mark.parametrize(
    ("text", "line", "reason"),
    [
        (PITY + "first_raised: none\nstep: 5%", 3, "without first_raised"),
        (PITY + "first_raised: 90", 2, "already certain"),
        (LIMBUS + "      egos: {egos: {rate: 1%, featured: 1%}}", 5, "no more of 'egos'"),
    ],
)
def test_an_idle_key_of_a_short_model_is_a_warning(tmp_path, text, line, reason):
    ((place, found),) = reported(load_spec(write_spec(tmp_path, text)))
    assert place == line
    assert reason in found


def test_an_idle_key_is_an_error_in_a_file_that_no_release_loaded(tmp_path):
    text = "extends: [gacha/genshin-character]\nfirst_raised: none\nstep: 5%"
    with pytest.raises(InvalidSpec, match=":3: step has no effect"):
        load_spec(write_spec(tmp_path, text))


def test_a_rule_that_only_a_mix_of_starts_comes_to_has_an_effect(tmp_path):
    rules = """
        counters: {x: 0, y: 1}
        rules: [{if: x and y, get: a}, {chance: 50%, get: a}, {set: {x: y, y: x}}]
    """
    spec = rules_spec(tmp_path, rules)
    assert reported(spec) == []
    assert evaluate(spec, "gacha.mean", {"banner": {"start": {"x": 1}}}) == "1"


def test_a_counter_that_only_feeds_another_has_an_effect(tmp_path):
    rules = "counters: {x: 0, y: 0}\nrules: [{if: y, get: a}, {set: {x: 1, y: x}}]"
    assert reported(rules_spec(tmp_path, rules)) == []
