"""The figures of a par sheet, against brute force, the vectors and published figures."""

import json
from collections import Counter
from fractions import Fraction
from functools import cache

import pytest
from hands.test_slot import SMALL, SOURCE, every_spin, small_slot

from generated.specs import spec_from_seed
from oracle import api
from oracle._core.data import data_path
from par import FIGURES, figures_from, is_near, sheet_of
from par.brute_force import compared
from support import invoke, published_cases, write_spec


@cache
def stakes_sheet():
    return sheet_of("*/stake", "--return", "85%..99.2%")


def rows_of(spec):
    return {row["name"]: row for row in stakes_sheet()["rows"] if row["spec"] == spec}


@pytest.mark.parametrize("seed", [0, 3, 4, 9, 10, 12, 13, 14, 21, 22, 25, 26, 32, 69])
def test_generated_specs_agree_with_brute_force(tmp_path, seed):
    assert compared(spec_from_seed(seed), tmp_path)["rows"]


def test_every_bet_of_stakes_house_is_checked_and_every_figure_is_known():
    sheet = stakes_sheet()
    assert [each["spec"] for each in sheet["specs"] if each["check"]["outside"]] == [
        "blackjack/stake"
    ]
    assert all(
        each["extremes_proved"] and not each["check"]["unchecked"] for each in sheet["specs"]
    )
    assert [each["spec"] for each in sheet["left_out"]] == ["cards/stake", "flip/stake"]
    for row in sheet["rows"]:
        assert all(row[key] is not None for key in (*FIGURES, "true_return_low")), row
        paid = sum(Fraction(prize["return"]) for prize in row["prizes"])
        added = Fraction(row["mean_stake"]) - 1
        assert is_near(row["return"], paid - added, Fraction(1, 10**27)), row


def test_returns_are_those_of_the_rtp_operation_and_its_cases():
    held = 0
    for spec in (each["spec"] for each in stakes_sheet()["specs"]):
        op, loaded = f"{spec.partition('/')[0]}.rtp", api.load_spec(spec)
        if not (paths := list(data_path("vectors", spec).glob("*rtp.json"))):
            continue
        cases = json.loads(paths[0].read_text(encoding="utf-8"))["cases"]
        answers = {json.dumps(case["input"], sort_keys=True): case.get("output") for case in cases}
        for row in rows_of(spec).values():
            bet = {name: value for name, value in row["bet"].items() if name != "lines"}
            assert row["return"] == api.evaluate(loaded, op, bet)
            if answer := answers.get(json.dumps(bet, sort_keys=True)):
                assert row["return"] == answer
                held += 1
    assert held > 250


@pytest.mark.parametrize(
    ("spec", "name", "right"),
    [
        ("baccarat/stake", "spot player", Fraction(366733, 371293)),
        ("baccarat/stake", "spot tie", Fraction(4145409, 4826809)),
        ("blackjack/stake", "spot main", Fraction(7016161098045143337706614398, 13**25)),
        ("poker/stake", "the bet", Fraction(410892309848, 415275635775)),
        ("dice/stake", "side under, target 50.00", Fraction(99 * 100, 10_001)),
    ],
)
def test_known_returns(spec, name, right):
    assert is_near(rows_of(spec)[name]["return"], right)


@pytest.mark.parametrize("game", ["plinko", "keno", "wheel"])
def test_published_paytables_have_their_published_returns(game):
    path = published_cases().parent / "paytables" / f"{game}-stake.json"
    if not path.exists():
        pytest.skip("the published paytables are not beside the rounds")
    rows, tables = rows_of(f"{game}/stake"), json.loads(path.read_text())["tables"]
    for table in tables:
        fields = next(iter(rows.values()))["bet"]
        row = rows[", ".join(f"{name} {table[name]}" for name in fields)]
        assert is_near(row["return"], Fraction(table["rtp"]))
        assert Fraction(row["top_multiplier"]) == max(map(Fraction, table["multipliers"]))
    assert len(rows) == len(tables)


def test_blackjack_counts_a_profit_against_all_that_was_staked():
    row = rows_of("blackjack/stake")["spot main"]
    cells = json.loads(
        invoke("table", "--spec", "blackjack/stake", "--cells", "--format", "json").stdout
    )
    ends = [
        [Fraction(each[k]) for k in ("staked", "multiplier", "chance")] for each in cells["rows"]
    ]
    profits = Counter()
    for staked, back, chance in ends:
        profits[1 + back - staked] += chance
    for key in ("return", "variance", "profit_chance"):
        assert is_near(row[key], figures_from(profits)[key], Fraction(1, 10**26))
    assert row["top_multiplier"] == "8"


def test_a_finite_shoe_leaves_out_the_main_bet_with_the_reason():
    sheet = sheet_of("blackjack/liqd", "--return", "96%..98%")
    main, pairs, _ = sheet["rows"]
    assert [main[key] for key in FIGURES] == [None] * len(FIGURES)
    assert "finite shoe" in main["unknown"]["variance"]
    assert is_near(pairs["return"], Fraction(406, 415))
    assert (sheet["verdict"], sheet["specs"][0]["check"]["checked"]) == ("partial", 2)


def test_hilos_true_return_counts_the_words(tmp_path):
    spec = write_spec(tmp_path, "extends: hilo/stake\ndraw: {bits: 8}\n")
    deck = api.load_spec(spec).draw.urn({}).strips[0].labels
    aces = sum(deck[word * 52 // 256].startswith("A") for word in range(256))
    row = next(row for row in sheet_of(spec)["rows"] if row["name"] == "start AS, actions same")
    assert is_near(row["true_return"], Fraction(aces, 256) * 13 * Fraction(99, 100))


def every_round(rules, lines, bought):
    """The chance of each total of a slot's round, by following every spin."""
    free, spins = rules["free_spins"], Counter(every_spin(rules, lines))

    @cache
    def to_come(left, awarded):
        totals = Counter() if left else Counter({0: 1})
        for (pay, awards), ways in spins.items() if left else ():
            more = min(free["spins"], free["at_most"] - awarded) if awards else 0
            won = pay * (free["multiplier"] if awarded else 1)
            for rest, chance in to_come(left - 1 + more, awarded + more).items():
                totals[won + rest] += chance * Fraction(ways, spins.total())
        return totals

    if not bought:
        return to_come(1, 0)
    return {total / free["buy"]: p for total, p in to_come(free["spins"], free["spins"]).items()}


@pytest.mark.parametrize("seed", range(6))
def test_a_slots_whole_round_agrees_with_brute_force(tmp_path, seed):
    rules = small_slot(seed) if seed else SMALL | {"stop_row": 0}
    rules["free_spins"] = rules["free_spins"] | {"at_most": rules["free_spins"]["spins"] + 1}
    rows = sheet_of(write_spec(tmp_path, json.dumps(SOURCE | rules)))["rows"]
    assert len(rows) == 4
    for row in rows:
        right = figures_from(every_round(rules, **row["bet"]))
        assert all(is_near(row[key], right[key]) for key in FIGURES), (row, right)


def test_free_spins_without_a_cap_have_no_top_prize(tmp_path):
    rules = SOURCE | SMALL | {"free_spins": {"scatters": 2, "spins": 2, "multiplier": 3}}
    row = sheet_of(write_spec(tmp_path, json.dumps(rules)))["rows"][0]
    assert (row["top_multiplier"], row["top_chance"]) == (None, None)
    assert "no cap" in row["unknown"]["top_chance"]
    assert None not in (row["variance"], row["payout_chance"], row["profit_chance"])
