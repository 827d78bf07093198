"""Line slots: published rounds and returns, brute force on small slots, and bad input."""

import json
import math
import random
import re
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

import pytest

from oracle import api
from oracle._core.errors import InvalidInput, InvalidSpec
from oracle._families.hands import slot_model
from oracle._faults.catalogued import measure
from oracle._faults.coverage import catches
from oracle._faults.fault import faultless, faults_of
from oracle._faults.trial import Trials
from oracle._rules.games import operations_of, play_of
from oracle._specs.load import load_spec
from oracle._suites.read import cases_for
from support import ROOT, invoke, published_cases, published_rows, write_spec
from support.planted import diagnosed

STAKE = load_spec("slot/stake")
SOURCE = {
    "game": "slot",
    "seeds": {"key": "text", "commitment": "text", "message": "{client_seed}:{nonce}:{cursor}"},
    "draw": {"words": "stream", "index": "floor(w * n / W)"},
}
SMALL = {
    "reels": [
        ["a", "scatter", "b", "wild"],
        ["b", "wild", "a", "a", "scatter"],
        ["a", "wild", "b"],
    ],
    "rows": 2,
    "lines": [[0, 0, 0], [1, 0, 1]],
    "line_pays": {"a": {2: 1, 3: 4}, "b": {3: 7}, "wild": {2: 9, 3: 30}},
    "wild_multiplier": 2,
    "scatter_pays": {2: 3},
    "free_spins": {"scatters": 2, "spins": 2, "multiplier": 3, "at_most": 5, "buy": 10},
}
# From lotuseuy/stake-provably-fair-verifier (ISC).
SEEDS_OF_2019 = {
    "server_seed": "e53bf7c2493baffcf1fbc7a63673f54cb5bb7a50a9b6a8e5b0ff1fefbd27ac6e",
    "client_seed": "3Kzi9PUo",
}


def own(folder, rules=SMALL, **changes):
    return load_spec(write_spec(folder, json.dumps(SOURCE | rules | changes, indent=1)))


def exact_return(spec, bought=False):
    return play_of(spec).expected({"bought": bought})


def test_typed_in_rounds_reproduce():
    for nonce, stops in (("1", [12, 26, 17, 16, 16]), ("2", [24, 19, 22, 3, 39])):
        assert api.evaluate(STAKE, "slot.round", SEEDS_OF_2019 | {"nonce": nonce}) == [stops]
    # Real bets on Tome of Life, from Stake's archive.
    for stops, paid in (([23, 12, 7, 22, 16], "0.00009355"), ([10, 15, 20, 4, 13], "0.000084195")):
        assert api.evaluate(STAKE, "slot.payout", {"stops": [stops], "stake": "0.0001871"}) == paid


def test_published_rounds_reproduce():
    for row in published_rows("cards/slot-stake-2019"):
        seeds = {name: row[name] for name in ("server_seed", "client_seed", "nonce")}
        assert api.evaluate(STAKE, "slot.round", seeds) == row["stops"]


def test_published_bets_reproduce_win_by_win():
    machine = STAKE.rules.machine
    for row in published_rows("cards/slot-stake"):
        stops = [spin["stops"] for spin in row["spins"]]
        bet = {"stops": stops, "lines": row["lines"], "bought": row["bought"]}
        for stake, paid, within in (
            (row["stake"], row["payout"], 1e-12),
            ("1", row["recorded_multiplier"], 1e-7),
        ):
            ours = api.evaluate(STAKE, "slot.payout", bet | {"stake": stake})
            assert math.isclose(float(ours), float(paid), rel_tol=within)
        for number, spin in enumerate(row["spins"]):
            wins = machine.wins(tuple(spin["stops"]), row["lines"])
            assert [[line, w.symbol, w.length] for line, w in wins.items()] == spin["wins"]
            times = 3 if row["bought"] or number else 1
            pay = machine.spin_pay(tuple(spin["stops"]), row["lines"])
            assert times * pay == Fraction(spin["multiplier"])


def test_stakes_returns_are_the_known_figures():
    assert round(exact_return(STAKE), 12) == Fraction("0.978414163445")
    assert round(exact_return(STAKE, bought=True), 12) == Fraction("0.977235652236")


def test_the_manuals_atkins_diet_has_the_published_return(tmp_path):
    page = (ROOT / "docs/slots.md").read_text(encoding="utf-8")
    spec = load_spec(write_spec(tmp_path, re.search(r'atkins.yaml"\n(.*?)```', page, re.S)[1]))
    assert exact_return(spec) == Fraction(60651793523489, 62498132721664)


def test_a_published_paytable_is_a_spec_as_it_stands(tmp_path):
    path = published_cases().parent / "paytables" / "slot-stake.json"
    if not path.exists():
        pytest.skip("the published paytables are not beside the rounds")
    theirs, ours = own(tmp_path, json.loads(path.read_text())).rules.machine, STAKE.rules.machine
    for name in ours.__dataclass_fields__:
        assert getattr(theirs, name) == getattr(ours, name)


def small_slot(seed):
    chance = random.Random(seed)
    reels, rows, spins = chance.randint(2, 4), chance.randint(1, 3), chance.randint(1, 3)
    symbols = ["a", "b", "c", "wild", "scatter"]
    strips = [chance.choices(symbols, k=chance.randint(2, 5)) for _ in range(reels)]
    strips[0] += [*symbols]
    rules = {
        "reels": strips,
        "rows": rows,
        "stop_row": chance.randrange(rows),
        "lines": [[chance.randrange(rows) for _ in strips] for _ in range(3)],
        "line_pays": {
            symbol: {n: chance.randint(0, 20) for n in range(chance.randint(1, 2), reels + 1)}
            for symbol in ("a", "b", "wild")
        },
        "wild_multiplier": chance.randint(1, 3),
        "free_spins": {"spins": spins, "multiplier": 2, "buy": 7},
    }
    most = sum(max(column(rules, s, at).count("scatter") for at in range(len(s))) for s in strips)
    rules["scatter_pays"] = {n: chance.randint(0, 9) for n in range(1, most + 1)}
    rules["free_spins"] |= {"scatters": most, "at_most": spins + chance.randint(0, 6)}
    return rules


def column(rules, strip, stop):
    return [strip[(stop + r - rules["stop_row"]) % len(strip)] for r in range(rules["rows"])]


def every_spin(rules, lines):
    """(pay, whether it awards) of each combination of stops, read off the manual's rules."""

    def line_pay(line):
        pays = [0]
        for length in range(1, len(line) + 1):
            named, following = set(line[:length]) - {"wild"}, line[length : length + 1]
            symbol = min(named, default="wild")
            if len(named) < 2 and not {symbol, "wild"} & set(following):
                times = rules["wild_multiplier"] if named and "wild" in line[:length] else 1
                pays.append(times * rules["line_pays"].get(symbol, {}).get(length, 0))
        return max(pays)

    for stops in product(*(range(len(strip)) for strip in rules["reels"])):
        window = [column(rules, *each) for each in zip(rules["reels"], stops, strict=True)]
        scatters = sum(each.count("scatter") for each in window)
        read = (list(map(list.__getitem__, window, line)) for line in rules["lines"][:lines])
        pay = Fraction(sum(map(line_pay, read)), lines) + rules["scatter_pays"].get(scatters, 0)
        yield pay, scatters >= rules["free_spins"]["scatters"]


def brute_moments(rules, lines, bought):
    """A round's mean and mean square, by following the spins that are left and awarded."""
    free, spins = rules["free_spins"], Counter(every_spin(rules, lines))
    kinds = {each: Fraction(times, spins.total()) for each, times in spins.items()}

    @cache
    def to_come(left, awarded):
        mean = square = 0
        for (pay, awards), chance in kinds.items() if left else ():
            more = min(free["spins"], free["at_most"] - awarded) if awards else 0
            rest, rest_square = to_come(left - 1 + more, awarded + more)
            won = pay * (free["multiplier"] if awarded else 1)
            mean += chance * (won + rest)
            square += chance * (won**2 + 2 * won * rest + rest_square)
        return mean, square

    if not bought:
        return to_come(1, 0)
    mean, square = to_come(free["spins"], free["spins"])
    return mean / free["buy"], square / free["buy"] ** 2


@pytest.mark.parametrize("seed", range(16))
def test_return_and_variance_agree_with_brute_force(seed, tmp_path):
    rules = small_slot(seed)
    spec = own(tmp_path, rules)
    for bought in (False, True):
        mean, square = brute_moments(rules, 1, bought)
        assert exact_return(spec, bought) == mean == brute_moments(rules, 3, bought)[0]
        assert faultless(spec).mean({"bought": bought}) == mean
        assert spec.rules.odds.variance_of_one_line(bought=bought) == square - mean**2


def test_no_cap_is_the_limit_of_a_high_one(tmp_path):
    capped, endless = (
        own(tmp_path, free_spins=SMALL["free_spins"] | {"at_most": cap}).rules.odds
        for cap in (300, None)
    )
    for bought in (False, True):
        assert 0 < sum(endless.parts(bought=bought)) - sum(capped.parts(bought=bought)) < 1e-20
        gap = endless.variance_of_one_line(bought=bought) - capped.variance_of_one_line(
            bought=bought
        )
        assert abs(gap) < 1e-20


def uncapped(spins, scatters=2):
    return {"free_spins": {"scatters": scatters, "spins": spins}}


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        (uncapped(6), "need not end: a spin awards 6 more with a chance of 1/5"),
        (uncapped(5), "end, but their mean number is infinite"),
        (uncapped(1) | {"reels": [["scatter"], ["a"], ["a", "b", "wild"]]}, "need not end"),
        (uncapped(2, scatters=3), "shows at most 2"),
        ({"free_spins": SMALL["free_spins"] | {"at_most": 1001}}, "from 2 to 1,000"),
        ({"lines": [[0, 0, 0], [0, 1]]}, "line 2 must give a row for each of 3 reels"),
        ({"lines": [[0, 2, 0]]}, "from 0 to 1, not 2"),
        ({"line_pays": {"a": {2: 1}}}, "line_pays.a has no cell for 3"),
        ({"line_pays": {"a": {3: 1}, "bb": {3: 1}}}, "no reel has 'bb'"),
        ({"line_pays": {"scatter": {3: 1}}}, "put their cells in scatter_pays"),
        ({"scatter_pays": {1: 1}}, "scatter_pays has no cell for 2"),
        ({"draw": SOURCE["draw"] | {"selection": "remove"}}, "can only be repeat"),
        ({"seeds": SOURCE["seeds"] | {"message": "{client_seed}:{nonce}"}}, "must hold {cursor}"),
    ],
)
def test_a_bad_spec_is_refused_with_its_cause(changes, message, tmp_path):
    with pytest.raises(InvalidSpec, match=rf"own\.yaml:\d+: .*{re.escape(message)}"):
        own(tmp_path, **changes)


AWARD = [28, 20, 18, 19, 14]


@pytest.mark.parametrize(
    ("bet", "message"),
    [
        ({"stops": []}, "reel 1 of spin 1: stops has only 0 spins"),
        ({"stops": [AWARD] + [[0] * 5] * 14}, "reel 1 of spin 16: stops has only 15 spins"),
        ({"stops": [AWARD, [0, 0, 0, 30, 0]]}, "reel 4 of spin 2: stops must be from 0 to 29"),
        ({"stops": [AWARD, [0, 0, 0, 0]]}, "spin 2 of stops must be a list of 5"),
        ({"stops": [[0] * 5], "lines": 21}, "lines must be from 1 to 20"),
    ],
)
def test_bad_stops_are_rejected_naming_the_spin(bet, message):
    with pytest.raises(InvalidInput, match=message):
        operations_of(STAKE)["slot.payout"].answer(STAKE, bet | {"stake": "1"})


def test_a_users_own_game_named_slot_stays_a_draw(tmp_path):
    rules = {"draw": SOURCE["draw"] | {"below": 10, "count": 3}, "outcome": {"kind": "list"}}
    spec = own(tmp_path, rules)
    assert len(api.evaluate(spec, "slot.round", SEEDS_OF_2019 | {"nonce": "1"})) == 3
    assert "slot.payout" not in operations_of(spec)


def test_no_fault_of_slots_survives_under_a_users_spec(tmp_path):
    spec = own(tmp_path)
    cases = cases_for(spec)
    assert [case.id for case in cases if catches(case, faultless(spec))] == []
    faults = [fault for fault in faults_of(spec) if fault in slot_model.FAULTS]
    found = list(measure(Trials(spec, cases), faults))
    assert len(found) > 25
    assert [each for each in found if not each.is_caught] == []
    seeded = {flag for case in cases if case.op == "slot.round" for flag in case.flags}
    assert {"free-spins", "retrigger", "spin-cap", "bought"} <= seeded


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("line_pays: {king: {4: 40}}", "line_pays.king.4"),
        ("free_spins: {multiplier: 2}", "free_spins.multiplier"),
    ],
)
def test_diagnosis_names_another_constant(change, cause, tmp_path):
    theirs = load_spec(write_spec(tmp_path, f"extends: slot/stake\n{change}"))
    found = diagnosed(STAKE, ["payout"], lambda op, input: api.evaluate(theirs, op, input))
    assert [each.name for each in found.causes] == [cause]


def test_audit_checks_a_plain_file(tmp_path):
    rows = []
    for nonce in range(1, 7):
        bet = {"lines": 3 * nonce, "bought": nonce == 2}
        seeds = SEEDS_OF_2019 | {"nonce": str(nonce)}
        stops = api.evaluate(STAKE, "slot.round", seeds | bet)
        paid = api.evaluate(STAKE, "slot.payout", bet | {"stops": stops, "stake": "37"})
        rows.append(seeds | bet | {"outcome": stops, "stake": "37", "payout": paid})
    for added, status in ((0, 0), (1, 1)):
        rows[1]["payout"] = str(float(rows[1]["payout"]) + added)
        path = write_spec(tmp_path, "\n".join(map(json.dumps, rows)), "bets.jsonl")
        assert invoke("audit", "--spec", "slot/stake", path).exit_code == status


def test_diff_gives_both_returns_and_says_that_they_leave_out_the_cap(tmp_path):
    other = write_spec(tmp_path, "extends: slot/stake\nwild_multiplier: 1\npayout: {max: 100}")
    printed = invoke("diff", "slot/stake", other).stdout
    assert "97.84" in printed
    assert "Return\n  Before the payout's cap and rounding, whose effect is not computed" in printed
    assert "No longer offered" not in printed
