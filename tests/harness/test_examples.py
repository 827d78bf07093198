"""Implementations that share no code with the oracle: the examples."""

import pytest

from oracle.api import cases
from support import invoke
from support.harness import check, node_example

ADAPTER = "node/adapter.mjs"


@pytest.mark.parametrize("name", ["limbo/betkyo", "mines/duel", "gacha/limbus"])
def test_the_node_adapter_passes_every_case_in_doubles(tmp_path, name):
    result = check(tmp_path, "--spec", name, "--require", "--", *node_example(tmp_path))
    assert (result.exit_code, result.report["counts"]["passed"]) == (0, len(cases(name)))


@pytest.mark.parametrize(
    ("name", "op", "planted", "fault"),
    [
        (
            "limbo/betkyo",
            "limbo.round",
            ("limbo", "hundredths, 100)", "hundredths, 0)"),
            "no-lower-clamp",
        ),
        (
            "mines/duel",
            "mines.payout",
            ("mines", "+ bottom)", "+ bottom - 1n)"),
            "payout-rounded-half-down",
        ),
        (
            "limbo/betkyo",
            "limbo.round",
            ("common", "nonceText(nonce), whole", "Number(nonceText(nonce)), whole"),
            "nonce-through-js-number",
        ),
        (
            "mines/duel",
            "mines.layout",
            ("mines", "word < TOP_WORD - (TOP_WORD % n)", "true"),
            "modulo-bias",
        ),
    ],
)
@pytest.mark.usefixtures("causes")
def test_a_planted_bug_fails_and_is_named(tmp_path, name, op, planted, fault):
    adapter = node_example(tmp_path, ADAPTER, (f"node/{planted[0]}.mjs", *planted[1:]))
    result = invoke("check", "--spec", name, "--op", op, "--", *adapter)
    assert result.exit_code == 1
    for text in ("  input ", "  expected ", "  actual ", "Catches", f"match fault {fault}."):
        assert text in result.stdout


def test_an_honest_simulator_passes_and_is_told_what_could_hide(tmp_path):
    simulator = node_example(tmp_path, "simulator.mjs")
    result = check(tmp_path, "--spec", "gacha/genshin-character", "--", *simulator)
    sampled = [case for case in result.report["cases"] if "hidden_gap" in case.get("sample", ())]
    assert {case["op"] for case in sampled} == {"gacha.simulate", "gacha.success_rate"}
    assert (result.exit_code, result.report["counts"]["passed"]) == (0, len(sampled))
    worst = max((case["sample"]["hidden_gap"] for case in sampled[3:]), key=float)
    assert f"{len(sampled) - 3} more passed, and could hide a deviation of up to {worst}" in (
        result.stdout
    )


def test_a_soft_pity_that_starts_one_pull_late_fails(tmp_path):
    twin = node_example(tmp_path, "simulator.mjs", ("simulator.mjs", "= 74;", "= 75;"))
    result = invoke("check", "--spec", "gacha/genshin-character", "--", *twin)
    assert (result.exit_code, "too low" in result.stdout) == (1, True)


def test_a_missed_exchange_fails_on_an_impossible_value(tmp_path):
    planted = ("node/gacha.mjs", "total(missing) * banner.exchange", "total(missing) && Infinity")
    adapter = node_example(tmp_path, ADAPTER, planted)
    result = invoke("check", "--spec", "gacha/limbus", "--op", "gacha.simulate", "--", *adapter)
    assert (result.exit_code, "is impossible on this banner" in result.stdout) == (1, True)
