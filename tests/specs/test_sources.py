"""No built-in spec goes against what its operator states, and what is only stated is cited."""

import json
import shutil
import subprocess
import sys
from fractions import Fraction

import pytest

from oracle import api, testing
from oracle._core.data import data_path
from oracle._core.errors import InvalidSpec
from oracle._vectors.assumed import check_assumptions
from oracle._vectors.retired import retired_ids
from support import ROOT, invoke, need_program, write_spec


def valid_cases(spec, op=""):
    return [case for case in api.cases(spec) if case.reject is None and case.op.endswith(op)]


@pytest.mark.parametrize(
    ("point", "target", "paid"),
    [
        ("12000", "12000", "9999.999"),
        ("10000", "12000", "9999.999"),
        ("9999.99", "12000", "0"),
        ("12000", "9999.99", "9999.99"),
    ],
)
def test_duel_cashes_out_every_crash_bet_at_its_limit(point, target, paid):
    bet = {"outcome": point, "target": target, "stake": "1"}
    assert api.evaluate("crash/duel", "crash.payout", bet) == paid


def test_a_higher_target_has_the_odds_of_the_cash_out():
    assert api.evaluate("crash/duel", "crash.win_chance", {"target": "50000"}) == "0.0000999"
    assert api.evaluate("crash/duel", "crash.rtp", {"target": "50000"}) == "0.9989999001"


def test_duel_drops_a_beacons_byte_order_mark_and_nobody_is_asked_that():
    cases = valid_cases("crash/duel", "crash.round")
    seed = "afdcbbe9d304d02d579fc3afbb418f7210875ca3b6e4f334d5d53de9424edc69"
    marked, bare = (
        api.evaluate("crash/duel", "crash.round", {"server_seed": seed, "beacon": beacon})
        for beacon in ("efbbbf61", "61")
    )
    assert marked == bare == "1.70"
    assert not any(case.input["beacon"].lower().startswith("efbbbf") for case in cases)


def test_duels_dice_cases_keep_to_its_targets_and_demand_no_new_rejection():
    cases = [case for case in api.cases("dice/duel") if "target" in case.input]
    asked = {Fraction(case.input["target"]) for case in cases if case.reject is None}
    assert (min(asked), max(asked)) == (Fraction("0.02"), Fraction("99.98"))
    refused = {case.input["target"] for case in cases if "target must" in (case.reject or "")}
    assert refused == {"0", "100", "50.005"}


def test_a_spec_that_borrows_duels_dice_is_still_asked_its_targets(tmp_path):
    spec = api.load_spec(write_spec(tmp_path, "extends: dice/duel"))
    assert spec.assumptions["unoffered-target"].is_tested
    assert not api.load_spec("dice/duel").assumptions["unoffered-target"].is_tested


@pytest.mark.parametrize("spec", ["mines/housebets", "chicken/housebets", "keno/housebets"])
def test_just_the_wins_above_housebets_limit_cite_it(spec):
    cases = valid_cases(spec, ".payout")
    above = [c.id for c in cases if Fraction(c.output) - Fraction(c.input["stake"]) > 10**6]
    assert above == [c.id for c in cases if "profit-limit" in c.assumes] != []


@pytest.mark.parametrize(("paid", "status"), [("2000000", 0), ("1999999", 1), ("9000000", 1)])
def test_audit_does_not_accuse_a_win_that_was_held_to_a_stated_limit(tmp_path, paid, status):
    seeds = {"server_seed": "a", "client_seed": "a", "nonce": "0"}
    drawn = api.evaluate("keno/housebets", "keno.round", seeds)
    bet = {"outcome": drawn, "risk": "classic", "picks": drawn[:1], "stake": "1000000"}
    (tmp_path / "bets.json").write_text(json.dumps([seeds | bet | {"payout": paid}]))
    assert invoke("audit", tmp_path / "bets.json", "--spec", "keno/housebets").exit_code == status


def test_just_the_bets_below_liqds_least_multiplier_cite_it():
    for case in valid_cases("dice/liqd", ".payout"):
        bet = {name: v for name, v in case.input.items() if name not in ("outcome", "stake")}
        multiplier = Fraction(api.evaluate("dice/liqd", "dice.multiplier", bet))
        assert ("least-multiplier" in case.assumes) == (multiplier < Fraction("1.0102")), case.id


def test_duels_keno_table_has_its_date():
    assert all("April 2026" in c.assumes["paytable"] for c in valid_cases("keno/duel", ".payout"))


def test_skipping_expert_leaves_just_the_other_risks(tmp_path):
    requests = tmp_path / "requests.jsonl"
    invoke("check", "--spec", "plinko/stake", "--skip-flag", "expert", "--write-requests", requests)
    risks = [json.loads(line)["input"].get("risk") for line in requests.read_text().splitlines()]
    assert "expert" not in risks
    assert risks.count("high") == sum(
        case.input.get("risk") == "high" for case in api.cases("plinko/stake")
    )


WITHOUT_EXPERT = """
    import json, sys
    from oracle import api
    for request in map(json.loads, sys.stdin):
        op, input = request["op"], request["input"]
        if op == "hello":
            output = {"protocol": 1, "ops": ["plinko.rtp"], "skip_flags": sys.argv[1:]}
        else:
            output = 0 if input["risk"] == "expert" else api.evaluate("plinko/stake", op, input)
        print(json.dumps({"seq": request["seq"], "output": output}), flush=True)
"""


@pytest.mark.parametrize(("skipped", "status"), [(["expert"], 0), ([], 1)])
def test_fuzz_keeps_away_from_a_specs_own_flag_that_is_skipped(tmp_path, skipped, status):
    adapter = [sys.executable, write_spec(tmp_path, WITHOUT_EXPERT, "adapter.py"), *skipped]
    result = invoke("fuzz", "--spec", "plinko/stake", "--examples", 60, "--", *adapter)
    assert result.exit_code == status


def test_verify_warns_of_a_bet_that_an_assumption_singles_out():
    def warned(target):
        bet = ["--side", "over", "--target", target]
        return invoke("verify", "0a", "a", "1", "--spec", "dice/duel", *bet).stderr

    assert "0.02 to 99.98" in warned("0.01")
    assert warned("0.02") == ""


@pytest.mark.parametrize(
    ("assumption", "complaint"),
    [
        ("x: {text: y, when: {rsik: high}}", "no case has the value 'rsik'"),
        ("x: {text: y, when: {risk: hihg}}", "risk is never 'hihg'"),
        ("x: {text: y, when: {payout: {above: much}}}", "must be a plain number"),
        ("x: {text: y, tested: never}", "needs 'when'"),
        ("cap: {text: y, when: {rows: 8}}", "is a flag already"),
    ],
)
def test_a_condition_that_cannot_be_meant_is_refused_with_its_line(tmp_path, assumption, complaint):
    path = write_spec(tmp_path, f"extends: plinko/stake\nassumptions:\n  {assumption}")
    with pytest.raises(InvalidSpec, match=f"own.yaml:3: .*{complaint}"):
        check_assumptions(api.load_spec(path))


def test_a_retired_id_is_in_the_manifest_and_is_never_used_again():
    listed = json.loads(data_path("vectors", "manifest.json").read_bytes())["retired"]
    assert {each["id"]: each["reason"] for each in listed} == retired_ids()
    ids = {case.id for spec in ("crash/duel", "dice/duel") for case in api.cases(spec)}
    assert ids.isdisjoint(retired_ids())
    assert "crash/duel/crash.rtp/target-10000.00-corrected" in ids


def test_a_list_of_known_failures_may_name_a_retired_id(tmp_path):
    known = tmp_path / "known.txt"
    known.write_text("crash/duel/crash.round/beacon-byte-order-mark\n")
    serve = [sys.executable, "-m", "oracle", "serve", "--spec", "crash/duel"]
    options = ["--spec", "crash/duel", "--op", "crash.rtp", "--known-failures", known]
    result = invoke("check", *options, "--", *serve)
    assert result.exit_code == 0
    assert "was retired: Duel's verifier drops" in result.output


def pink_case(**options):
    cases = api.cases("diamonds/stake", **options)
    return next(c for c in cases if c.op == "diamonds.round" and "pink" in (c.output or ()))


def test_an_answer_may_use_another_spelling_but_not_another_label():
    case = pink_case()
    testing.check(case, lambda **_: [gem.replace("pink", "orange") for gem in case.output])
    with pytest.raises(AssertionError):
        testing.check(case, lambda **_: [gem.replace("pink", "red") for gem in case.output])


def test_an_input_may_use_another_spelling_but_no_case_does():
    hand = ["orange", "pink", "Orange", "red", "red"]
    assert api.evaluate("diamonds/stake", "diamonds.multiplier", {"outcome": hand}) == "4"
    assert not any("orange" in str((c.input, c.output)) for c in api.cases("diamonds/stake"))


def test_a_record_may_use_another_spelling(tmp_path):
    case = pink_case()
    hand = " ".join(case.output).replace("pink", "orange")
    (tmp_path / "bets.json").write_text(json.dumps([{**case.input, "outcome": hand}]))
    assert invoke("audit", tmp_path / "bets.json", "--spec", "diamonds/stake").exit_code == 0


@pytest.mark.parametrize("labels", ["[a, b, c, d, e, f, g]", "[a, b, c, d, e, pink, orange]"])
def test_an_inherited_spelling_gives_way_to_a_specs_own_labels(tmp_path, labels):
    path = write_spec(tmp_path, f"extends: diamonds/stake\noutcome: {{labels: {labels}}}")
    assert api.load_spec(path).draw.outcomes.spellings == ()


@pytest.mark.parametrize(
    ("spellings", "complaint"),
    [("{rde: ruby}", "no such label"), ("{red: Blue}", "already stands")],
)
def test_a_spelling_that_does_not_fit_is_refused(tmp_path, spellings, complaint):
    path = write_spec(tmp_path, f"extends: diamonds/stake\noutcome: {{spellings: {spellings}}}")
    with pytest.raises(InvalidSpec, match=complaint):
        api.load_spec(path)


COIN = """
    extends: flip/stake
    id: flip/own
    fields: {count: {max: 2}}
    outcome: {labels: [Tails, Heads], spellings: {Heads: [H, obverse]}}
"""
ADAPTER = """
    import { readFileSync } from "node:fs";
    import { createInterface } from "node:readline";
    const { cases } = JSON.parse(readFileSync("vectors/flip/own/flip.round.json", "utf8"));
    const right = new Map(cases.map((each) => [JSON.stringify(each.input), each.output]));
    const respelt = (side) => (side === "Heads" ? process.env.HEADS : side);
    const hello = { protocol: 1, ops: ["flip.round"] };
    for await (const line of createInterface({ input: process.stdin })) {
      const { seq, op, input } = JSON.parse(line);
      const output = op === "hello" ? hello : right.get(JSON.stringify(input)).map(respelt);
      console.log(JSON.stringify({ seq, output }));
    }
"""


def test_vectors_that_stand_by_themselves_keep_the_spellings_in_check_and_node(
    tmp_path, monkeypatch
):
    node = need_program("node")
    monkeypatch.chdir(tmp_path)
    assert invoke("generate", "--spec", write_spec(tmp_path, COIN)).exit_code == 0
    write_spec(tmp_path, ADAPTER, "adapter.mjs")
    shutil.copy(ROOT / "oracle/_harness/starters/templates/vectors.test.mjs", tmp_path)
    check = ["check", "--spec", "flip/own", "--vectors", "vectors", "--", node, "adapter.mjs"]
    monkeypatch.setenv("HEADS", "obverse")
    assert invoke(*check).exit_code == 0
    assert subprocess.run([node, "vectors.test.mjs"], capture_output=True).returncode == 0
    monkeypatch.setenv("HEADS", "constructor")
    assert subprocess.run([node, "vectors.test.mjs"], capture_output=True).returncode == 1
