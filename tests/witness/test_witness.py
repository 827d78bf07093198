import json
from fractions import Fraction

import pytest

from oracle._witness.goals import goal_named, goals_of, prefix_of, within
from oracle._witness.search import search
from oracle._witness.store import stored_witnesses
from oracle.api import InvalidSpec, cases, evaluate, load_spec, spec_ids
from support import invoke, need_module, write_spec


def found(spec, goals, nonces, threads):
    stretches = search(spec, goals, "ab", "c", nonces, 10**6, threads)
    return {(hit.goal.name, hit.round.nonce) for stretch in stretches for hit in stretch.found}


def test_real_seeds_separate_binary64_from_exact_in_both_directions():
    rounds = [c for c in cases("limbo/betkyo") if c.op == "limbo.round" and c.reject is None]
    gaps = [
        (
            Fraction(case.output) - Fraction(evaluate("limbo/betkyo-exact", case.op, case.input)),
            case,
        )
        for case in rounds
    ]
    parting = {case.input["nonce"]: gap for gap, case in gaps if gap}
    assert len(parting) >= 3
    assert set(parting.values()) == {Fraction(1, 100), Fraction(-1, 100)}
    assert {case.tier for gap, case in gaps if gap} == {"edge"}


def test_real_seeds_land_on_either_side_of_each_clamp():
    rounds = [case for case in cases("limbo/betkyo") if case.op == "limbo.round"]
    unclamped = {case.trace.get("unclamped") for case in rounds}
    assert {"0.99", "1.00", "1.01", "9999.99", "10000.00", "10000.01"} <= unclamped


# A spec with a further secret takes other inputs, so it cannot be mistaken for one of these.
LIMBO = [n for n in spec_ids() if n.startswith("limbo/") and not load_spec(n).seeds.secrets]


@pytest.mark.parametrize("name", LIMBO)
def test_real_seeds_tell_each_limbo_spec_from_every_other(name):
    rounds = [c for c in cases(name) if c.op == "limbo.round" and c.reject is None]
    usable = [
        case for case in rounds if len(case.input["server_seed"]) == 64 and case.tier == "core"
    ]
    usable += [case for case in rounds if case.input["client_seed"].startswith("witness")]
    for other in LIMBO:
        if other != name:
            answers = (evaluate(other, case.op, case.input) != case.output for case in usable)
            assert any(answers), other


@pytest.mark.parametrize("name", spec_ids())
def test_the_fast_filter_passes_every_stored_witness(name):
    need_module("numba")
    import numpy as np

    from oracle._witness.sieve import Sieve

    spec = load_spec(name)
    witnesses = stored_witnesses(spec)
    for goal in {hit.goal.name: hit.goal for hit in witnesses}.values():
        mine = [prefix_of(spec, hit.round, goal.cursor) for hit in witnesses if hit.goal is goal]
        prefixes = np.array(mine, dtype=np.uint64)
        assert Sieve([goal]).might_hit(prefixes, prefixes).all()
        assert Sieve([goal]).heads[prefixes >> np.uint64(48)].all()


@pytest.mark.parametrize(
    "rules",
    [
        "extends: limbo/betkyo",
        "extends: limbo/liqd\ndraw: {bits: 16, skip_from: 60000, modulo: 10000}\n"
        "formula: rtp * 10**6 // (w + 1)",
        "extends: limbo/stake\ndraw: {bits: 16}\nformula: floor((100 * W - w) / (W - w % 50000))",
        "extends: mines/duel\nlayout: {accept_below: W - 2**24 * n}",
    ],
)
def test_the_fast_search_finds_what_the_plain_one_does(rules, tmp_path):
    need_module("numba")
    spec = load_spec(write_spec(tmp_path, rules))
    goals = [goal for name, goal in goals_of(spec).items() if not name.startswith("bucket")]
    if spec.game == "limbo":
        goals.append(goal_named(spec, "unlike:limbo/stake-2026"))
    nonces = range(9_000, 12_000)
    plain = found(spec, goals, nonces, threads=0)
    assert plain
    assert set().union(*(found(spec, [goal], nonces, threads=2) for goal in goals)) == plain


def test_a_search_can_be_split_and_says_where_to_resume():
    command = ("witness", "--spec", "limbo/betkyo", "--goal", "under-min", "--count", 1000)
    whole = invoke(*command, "--stop", 2000)
    halves = invoke(*command, "--stop", 700), invoke(*command, "--start", 700, "--stop", 2000)
    assert whole.stdout == halves[0].stdout + halves[1].stdout != ""
    assert "resume with --start 700" in halves[0].stderr
    assert "about 1 in 100 nonces" in whole.stderr


def test_a_range_without_a_witness_exits_1():
    result = invoke("witness", "--spec", "mines/duel", "--goal", "at-limit", "--stop", 100)
    assert (result.exit_code, result.stdout) == (1, "")


def test_an_empty_name_of_the_other_spec_is_an_error():
    result = invoke("witness", "--spec", "dice/stake", "--against", "")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "this name is empty" in result.stderr


def test_a_saved_witness_becomes_a_case_and_is_proved_again(tmp_path):
    path = write_spec(tmp_path, "extends: limbo/stake-2026\nrtp: 98.9999%")
    result = invoke(
        "witness", "--spec", path, "--against", "limbo/stake-2026", "--stop", 50_000, "--save"
    )
    nonce = json.loads(result.stdout)["nonce"]
    assert any(c.id.endswith(f"unlike-limbo-stake-2026-nonce-{nonce}") for c in cases(path))
    path.write_text("extends: limbo/stake-2026")
    with pytest.raises(InvalidSpec, match=r"own\.witnesses\.jsonl:1: these seeds are no witness"):
        cases(path)


def test_one_sieve_for_goals_that_overlap_passes_just_their_prefixes():
    need_module("numba")
    import numpy as np

    from oracle._witness.sieve import Sieve

    spans = [[range(2, 30)], [range(5, 8), range(28, 33)], [range(40, 41)]]
    sieve = Sieve([within("", "", "", each) for each in spans])
    prefixes = np.arange(50, dtype=np.uint64)
    assert prefixes[sieve.might_hit(prefixes, prefixes)].tolist() == [*range(2, 33), 40]
    assert not Sieve([]).might_hit(prefixes, prefixes).any()
