from dataclasses import replace

import pytest

from oracle._faults.mutants import mutations
from oracle._faults.mutation import fate_of
from oracle._faults.trial import Trials
from oracle.api import cases, load_spec
from support import invoke


def fate(name, change, keep=lambda _: True):
    spec = load_spec(name)
    (mutation,) = (each for each in mutations(spec) if str(each) == change)
    trials = Trials(spec, [case for case in cases(name) if keep(case)])
    return fate_of(trials, mutation, mutation.applied_to(spec))


def test_every_kind_of_rule_is_mutated():
    made = {str(m) for name in ("mines/liqd", "wheel/stake") for m in mutations(load_spec(name))}
    assert made >= {
        "rtp: 99% becomes 98%",
        "outcome.first: is left out",
        "seeds.key: hex becomes text",
        "draw.accept_below: W - W % n becomes W + W % n",
        "draw.index: w % n becomes (w - 1) % n",
        "payout.round.mode: floor becomes half-even",
        "payout.round.places: 2 becomes 3",
        "pay.table.10.high.#10: 9.9 becomes 9.8",
        "draw.accept_below: W - W % n is added",
    }
    assert not any(each.startswith(("title", "publish", "assumptions")) for each in made)


def test_every_cell_of_a_paytable_is_mutated():
    spec = load_spec("plinko/stake")
    cells = {m.path for m in mutations(spec) if m.path[:2] == ("pay", "table") and len(m.path) == 5}
    assert len(cells) == sum(len(row.rules) for row in spec.pay.rows.values()) > 300


@pytest.mark.parametrize(
    ("name", "change", "needed"),
    [
        ("mines/stake", "rtp: 99% becomes 98%", "default"),
        ("mines/stake", "draw.accept_below: W - W % n is added", "draw-end"),
        ("wheel/stake", "pay.table.10.high.#10: 9.9 becomes 9.8", "paytable"),
        ("dice/stake", "targets.min: 0.01 becomes 0.02", None),
    ],
)
def test_a_mutant_is_caught_and_would_be_seen_to_survive_without_its_cases(name, change, needed):
    assert fate(name, change).name == "caught"

    def keep(case):
        return (
            needed is not None
            and case.op.endswith(("layout", "round"))
            and needed not in case.flags
        )

    assert fate(name, change, keep).name == "survives"


def test_a_banner_that_leaves_out_its_exchange_catches_another_default():
    found = fate("gacha/limbus", "exchange: 200 becomes 201", lambda c: "default" in c.flags)
    assert found.name == "caught"


def test_a_mutant_in_the_draw_must_fall_to_real_seeds_not_to_a_digest():
    found = fate("crash/stake", "max: 1000000 is added", lambda case: case.op != "crash.round")
    assert (found.name, bool(found.finding.digest_catchers)) == ("survives", True)
    assert 0.9 < found.finding.share * 1_010_101 < 1.1


def test_a_mutant_beyond_any_search_is_listed_with_its_rarity():
    found = fate("limbo/betkyo", "draw.bits: 64 becomes 63")
    assert found.name == "rare"
    assert 1e-15 < found.finding.share < 1e-12


def test_a_default_that_is_written_out_changes_nothing():
    assert (
        fate("mines/stake", "outcome.first: is left out", lambda c: "layout" in c.op).name
        == "alike"
    )


def test_a_mutant_that_no_spec_can_be_is_not_counted():
    spec = load_spec("mines/stake")
    (mutation,) = (each for each in mutations(spec) if str(each) == "rtp: is left out")
    assert mutation.applied_to(spec) is None
    assert replace(mutation, make_changes=lambda: {"rtp": "98%"}).applied_to(spec).rtp != spec.rtp


def test_faults_reports_a_seeded_sample_beside_the_catalogue():
    result = invoke("faults", "--spec", "limbo/stake-2026")
    assert result.exit_code == 0
    assert "\nOf a sample of 4 mutants, " in result.stdout
    assert ", and 0 survive.\n" in result.stdout


def test_the_edge_is_money_in_draws_but_part_of_a_curves_round():
    assert fate("dice/stake", "rtp: 99% becomes 98%").finding.op != "dice.round"
    assert fate("crash/stake", "rtp: 99% becomes 98%").finding.op == "crash.round"


def test_a_mutant_must_be_caught_in_each_operation_in_which_it_shows():
    found = fate("dice/stake", "rtp: 99% becomes 98%", lambda case: case.op != "dice.payout")
    assert (found.name, found.finding.op) == ("survives", "dice.payout")
