"""The cases that a user's spec is given for the faults and mutants that its own would let pass."""

import json
import math
import shlex
import sys
from fractions import Fraction

import pytest

from oracle._families.draws.chosen_bets import choose_bets
from oracle._faults import closing as closing_module
from oracle._faults import probes, seed_search
from oracle._faults.fault import faults_of
from oracle._faults.rivals import Meter, fault_rival
from oracle._faults.second_model import SecondModel
from oracle._faults.trial import Trials
from oracle._rules.draws.play import DrawPlay
from oracle._rules.source.seeds import Round, digest
from oracle._suites.read import load_suite
from oracle._witness import cheap
from oracle.api import load_spec
from support import invoke, write_spec

DIE = """
game: die
seeds: {message: "{client_seed}/{nonce}"}
draw: {below: 100000, bits: 32, index: floor(w * n / W)}
outcome: {kind: one}
"""
COIN = DIE.replace("100000, bits: 32", "2, bits: 8")
ADAPTER = """
import hashlib, json, sys
for request in map(json.loads, sys.stdin):
    seed = request["input"].get("server_seed", "")
    commitment = hashlib.sha256(seed.encode()).hexdigest()
    output = commitment if request["seq"] else {"ops": ["seed.commit"]}
    print(json.dumps({"seq": request["seq"], "output": output}), flush=True)
"""


@pytest.fixture(autouse=True)
def own_cache(closing, tmp_path, monkeypatch):
    monkeypatch.setenv("ODDS_ORACLE_CACHE", "off")
    monkeypatch.chdir(tmp_path)


def try_only(monkeypatch, is_wanted):
    monkeypatch.setattr(closing_module, "mutations", lambda _: [])
    monkeypatch.setattr(
        closing_module, "faults_of", lambda s: list(filter(is_wanted, faults_of(s)))
    )


def is_about_rounding(fault):
    return fault.name == "fraction-rounded-before-scaling"


def check(*options):
    return invoke("check", *options, "--", sys.executable, "-c", ADAPTER)


def test_a_dice_of_ones_own_has_real_seeds_for_u_rounded_to_nine_places(tmp_path, monkeypatch):
    try_only(monkeypatch, is_about_rounding)
    rules = 'extends: dice/stake\nseeds: {message: "{client_seed}:{nonce}"}'
    suite = load_suite(str(write_spec(tmp_path, rules)))

    def roll(server_seed, client_seed, nonce):
        word = digest(suite.spec.seeds, Round(server_seed, client_seed, int(nonce)))[:4]
        return Fraction(math.floor(round(int.from_bytes(word, "big") / 2**32, 9) * 10001), 100)

    rounds = (case for case in suite.cases if case.op == "dice.round" and case.reject is None)
    assert any(roll(**case.input) != Fraction(case.output) for case in rounds)


def test_the_same_cases_are_added_with_and_without_the_fast_extra(tmp_path, monkeypatch):
    path = str(write_spec(tmp_path, DIE))
    try_only(monkeypatch, is_about_rounding)
    monkeypatch.setattr("oracle._vectors.drafts.witnesses", lambda _: [])
    monkeypatch.setattr(cheap, "HASHES", 2**19)
    monkeypatch.setattr(seed_search, "WORTH_LOADING_FAST", 0)
    fast = load_suite(path)
    monkeypatch.setattr(seed_search, "why_not_fast", lambda: "it is not installed")
    plain = load_suite(path)
    assert (fast.cases, fast.gaps) == (plain.cases, plain.gaps)
    added = [case for case in fast.cases if "added" in case.flags and case.op == "die.round"]
    assert any(case.input["client_seed"] == "oracle" for case in added)

    monkeypatch.setenv("ODDS_ORACLE_CLOSING", "off")
    assert [case for case in fast.cases if "added" not in case.flags] == list(
        load_suite(path).cases
    )


def test_what_is_not_tried_is_in_every_report_with_a_command_that_closes_it(tmp_path, monkeypatch):
    monkeypatch.setattr(closing_module, "ALLOWANCE", 50)
    write_spec(tmp_path, COIN, "my coin.yaml")
    spec, reports = ["--spec", "my coin.yaml"], ["--json", "j", "--junit", "x", "--html", "h"]
    assert "faults --spec" in invoke("generate", *spec).stdout
    done = check(*spec, "--vectors", "vectors", *reports)
    (gap,) = (g for g in json.loads((tmp_path / "j").read_bytes())["gaps"] if g["command"])
    assert done.exit_code == 0
    assert done.stdout.endswith(f"known wrong implementations: {gap['number']} not tried\n")
    for text in (done.stdout, *((tmp_path / name).read_text(encoding="utf-8") for name in "jxh")):
        assert "the allowance of work ran out" in text
        assert "odds-oracle faults --spec" in text

    assert invoke(*shlex.split(gap["command"])[1:]).exit_code == 0
    assert "known wrong" not in check(*spec).stdout
    write_spec(tmp_path, COIN.replace("below: 2", "below: 3"), "my coin.yaml")
    assert "not tried\n" in check(*spec).stdout.rpartition("known wrong")[2]


def test_an_answer_about_a_long_banner_is_priced_before_it_is_worked_out(tmp_path):
    def price(certain):
        rules = f"extends: gacha/genshin-character\ncertain: {certain}\nfirst_raised: {certain - 1}"
        spec = load_spec(write_spec(tmp_path, f"{rules}\nbase: 0.02%", f"at-{certain}.yaml"))
        case = probes.answered(spec, "gacha.cdf", {"banner": {"copies": 1}, "pulls": certain})
        meter, rival = Meter(Trials(spec, [])), fault_rival(spec, faults_of(spec)[0])
        meter.spend_on(case, rival)
        first = meter.spent
        meter.spend_on(case, rival)
        assert meter.spent - first < first / 10, "the rival follows its chain only once"
        return first

    assert price(1000) > 20 * price(100)


def test_all_combinations_of_the_fields_are_counted_where_they_are_too_many_to_list(tmp_path):
    rules = """
game: calls
seeds: {message: "{client_seed}/{nonce}"}
fields: {a: {min: 1, max: 150}, b: {min: 1, max: 150}}
draw: {count: 2, index: w % n}
outcome: {kind: list, labels: [heads, tails]}
pay: {kind: chance, backs: calls, at_least: 1 + (a + b) % 2}
rtp: 98%
"""
    play = DrawPlay(load_spec(write_spec(tmp_path, rules)))
    usual, further, (gap, _) = choose_bets(play)
    asked = {(bet.spelt["a"], bet.spelt["b"]) for bet in (*usual, *further)}
    assert "of the 22,500 combinations" in gap.text
    assert 21_000 < gap.number == 22_500 - len(asked)


def test_what_the_faultless_model_fails_too_is_our_error_and_no_catch(tmp_path, monkeypatch):
    try_only(monkeypatch, lambda fault: "seed.commit" in fault.ops)
    monkeypatch.setattr(SecondModel, "seed_commit", lambda *_, **__: "00")
    done = invoke("faults", "--spec", write_spec(tmp_path, COIN))
    assert (done.exit_code, done.stdout) == (2, "")
    assert "without any fault, such as local/own/seed.commit/" in done.stderr
    assert "our-error" in [gap.kind for gap in load_suite("own.yaml").gaps]


def test_a_survivor_is_counted_until_its_command_finds_seeds_for_it(tmp_path, monkeypatch):
    try_only(monkeypatch, is_about_rounding)
    monkeypatch.setattr(closing_module, "ALLOWANCE", 40_000)
    monkeypatch.setattr("oracle._vectors.drafts.witnesses", lambda _: [])
    monkeypatch.setattr(cheap, "HASHES", 2**10)
    monkeypatch.setattr(seed_search, "why_not_fast", lambda: "it is not installed")
    write_spec(tmp_path, DIE)
    before = check("--spec", "own.yaml").stdout
    assert "die.round: fault fraction-rounded-before-scaling would pass; it shows in" in before
    assert before.endswith("known wrong implementations: 1 would pass too\n")
    assert "1 case added" in invoke("faults", "--spec", "own.yaml", "--save").stdout
    assert "would pass" not in check("--spec", "own.yaml").stdout


@pytest.mark.parametrize(
    ("stake", "flags"),
    [("0", {"small-amount"}), ("2.5", set()), ("600000", {"large-amount"})],
)
def test_an_added_payout_has_the_flag_that_leaves_out_such_amounts(stake, flags):
    spec = load_spec("dice/stake")
    bet = {"side": "under", "target": "25", "outcome": "1", "stake": stake}
    closing = closing_module.Closing(spec, [])
    closing._add(probes.answered(spec, "dice.payout", bet))
    assert set(closing.drafts[0].flags) == {"added", *flags}
