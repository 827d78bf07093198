"""Declaring a game: what is refused, and where; and which bets are rejected."""

import hashlib
import hmac
from fractions import Fraction

import pytest

from oracle._faults.coverage import catches
from oracle._faults.fault import faultless
from oracle._rules.games import operations_of
from oracle._rules.spec import Family
from oracle.api import InvalidInput, InvalidSpec, cases, evaluate, load_spec, spec_ids
from support import invoke, write_spec

GAME = """\
game: drop
seeds: {message: "{client_seed}:{nonce}:{cursor}"}
fields:
  rows: [2, 3]
  risk: [low, high]
draw: {below: 2, count: rows, index: w % n}
outcome: {kind: sum}
pay:
  kind: table
  by: [rows, risk]
  table:
    2:
      low: [1.4, 0.5, 1.4]
      high: [1.9, 0, 1.9]
    3:
      low: [2, 0.6, 0.6, 2]
      high: [3.9, 0, 0, 3.9]
"""
SEEDS = {"server_seed": "aa", "client_seed": "b", "nonce": 7}


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("      high: [3.9, 0, 0, 3.9]\n", "", ":15: pay.table has no row for rows 3, risk high"),
        ("[2, 0.6, 0.6, 2]", "[2, 0.6, 2]", ":16: pay.table.3.low must list 4 multipliers"),
        ("[2, 0.6, 0.6, 2]", "[2, 0.6, x, 2]", ":16: pay.table.3.low must be a number"),
        ("[2, 0.6, 0.6, 2]", "[2, -1, 1, 2]", ":16: pay.table.3.low must be at least 0"),
        ("[2, 0.6, 0.6, 2]", "[2, [1], 1, 2]", ":16: pay.table.3.low must be a number"),
        ("[2, 0.6, 0.6, 2]", "{0: 2}", ":16: pay.table.3.low.1 is missing"),
        (
            "      high: [1.9",
            "      hihg: [1.9",
            ":14: risk cannot be 'hihg'; did you mean 'high'?",
        ),
        ("count: rows", "count: row", ":6: unknown name 'row'; did you mean 'rows'?"),
        ("count: rows", "count: rows - 2", ":6: draw.count is 0 where rows is 2"),
        ("count: rows", "count: rows, selection: remove", ":6: draw.count is 3 where rows is 3"),
        ("by: [rows, risk]", "by: [rows, level]", ":10: pay.by must name each of these once"),
        ("kind: sum", "kind: total", ":7: outcome.kind cannot be 'total'"),
        ("kind: sum", "kind: one", ":6: draw.count is 2 where rows is 2; it must be 1"),
        ("kind: sum", "kind: set", ":6: say how a set is drawn"),
        (
            "kind: table",
            "kind: table\n  of: pattern",
            ":10: a table of the pattern needs an outcome",
        ),
        ("[2, 0.6, 0.6, 2]", "{0-3: 1, 7: 1}", ":16: the outcome cannot be '7'"),
        ("w % n", "w * n // 2^32", ":6: ^ is not allowed"),
        ("kind: sum", "kind: sum, labels: [l, r]", ":7: an outcome of the kind sum needs numbers"),
        ("kind: sum", "kind: sum, labels: [1, 2, 3]", ":6: draw.below is 2 where rows is 2"),
        ("kind: table", "kind: table\n  rtp: 99%", ":10: pay.rtp has no effect"),
        ("kind: table", "kind: table\n  colour: red", ":10: unknown key 'colour'"),
        ("w % n", "w % 3", ":6: index gives 2"),
        ("  risk: [", "  stake: [1]\n  risk: [", ":5: 'stake' cannot name a field"),
        ("[2, 3]", "[2, 2]", ":4: fields.rows must list 1 to 1,000 different values"),
        ("[2, 3]", "{min: 1, max: 999999}", ":4: fields.rows.max must be from 1 to 1,000"),
        ("outcome: {kind: sum}", "", ":1: game cannot be 'drop'"),
        ("game: drop", "game: a.b", ":1: 'a.b' cannot name a game"),
        ("pay:", "multiplier: {round: {mode: floor, places: 1}}\npay:", ":8: say which multiplier"),
    ],
)
def test_a_wrong_declaration_is_an_error_with_its_line(right, wrong, message, tmp_path):
    assert right in GAME
    with pytest.raises(InvalidSpec) as error:
        load_spec(write_spec(tmp_path, GAME.replace(right, wrong)))
    assert f"own.yaml{message}" in str(error.value)


def test_a_draw_too_large_to_price_is_refused_quickly(tmp_path):
    rules = "extends: dice/stake\ndraw: {count: 900}\noutcome: {kind: sum}\npay: {out_of: none}"
    with pytest.raises(InvalidSpec, match="too many outcomes to price"):
        load_spec(write_spec(tmp_path, rules))


def test_a_row_that_is_none_is_a_bet_not_offered(tmp_path):
    path = write_spec(tmp_path, GAME.replace("[3.9, 0, 0, 3.9]", "none"))
    shown = write_spec(tmp_path, invoke("specs", path).stdout, "shown.yaml")
    for spec in (path, shown):
        assert evaluate(spec, "drop.rtp", {"rows": 2, "risk": "HIGH"}) == "0.95"
        with pytest.raises(InvalidInput, match="no bet is offered with rows 3, risk high"):
            evaluate(spec, "drop.rtp", {"rows": 3, "risk": "high"})


def test_a_declaration_stands_by_itself_even_under_a_built_in_name(tmp_path):
    path = write_spec(tmp_path, GAME.replace("game: drop", "game: keno"))
    assert evaluate(path, "keno.rtp", {"rows": 2, "risk": "low"}) == "0.95"


def test_a_variant_may_offer_fewer_rows_than_it_inherits(tmp_path):
    path = write_spec(tmp_path, "extends: plinko/stake\nfields: {risk: [low], rows: [8]}")
    assert evaluate(path, "plinko.rtp", {"rows": 8, "risk": "low"}) == "0.98984375"


@pytest.mark.parametrize(
    ("spec", "bet"),
    [
        ("dice/stake", {"side": "over", "target": "100"}),
        ("dice/stake", {"side": "under", "target": "0"}),
        ("dice/stake", {"side": "under", "target": "50.005"}),
        ("dice/stake", {"side": "between", "target": "50"}),
        ("dice/liqd", {"lower": "50", "upper": "50", "outside": False}),
        ("dice/liqd", {"lower": "0", "upper": "100", "outside": True}),
        ("plinko/stake", {"rows": 7, "risk": "low"}),
        ("plinko/duel", {"rows": 8, "risk": "expert"}),
        ("keno/stake", {"risk": "low", "picks": [0]}),
        ("keno/housebets", {"risk": "low", "picks": [40]}),
        ("keno/stake", {"risk": "low", "picks": [3, 3]}),
        ("keno/stake", {"risk": "low", "picks": list(range(1, 12))}),
        ("keno/stake", {"risk": "low", "picks": 3}),
        ("wheel/stake", {"segments": 15, "risk": "low"}),
        ("roulette/stake", {"numbers": []}),
        ("roulette/stake", {"numbers": [37]}),
        ("roulette/stake", {"numbers": list(range(37))}),
        ("tower/stake", {"difficulty": "hard", "picks": [2]}),
        ("tower/stake", {"difficulty": "easy", "picks": [0] * 10}),
        ("chicken/stake", {"hazards": 2, "steps": 1}),
        ("chicken/stake", {"hazards": 10, "steps": 11}),
        ("crash/stake", {"target": "1"}),
    ],
    ids=str,
)
def test_a_bet_that_the_rules_do_not_offer_is_rejected(spec, bet):
    with pytest.raises(InvalidInput):
        evaluate(spec, f"{spec.partition('/')[0]}.rtp", bet)


def test_a_count_beyond_the_deck_is_rejected_where_cards_are_not_put_back():
    assert len(set(evaluate("cards/duel-poker", "cards.round", SEEDS | {"count": 52}))) == 52
    assert len(evaluate("cards/stake", "cards.round", SEEDS | {"count": 53})) == 53
    with pytest.raises(InvalidInput, match="count must be from 1 to 52"):
        evaluate("cards/stake-poker", "cards.round", SEEDS | {"count": 53})


def test_returns_that_the_operators_state():
    stake = evaluate("dice/stake", "dice.rtp", {"side": "over", "target": "50.5"})
    assert abs(Fraction(stake) - Fraction(9900, 10001)) < Fraction(1, 10**29)
    assert evaluate("dice/duel", "dice.rtp", {"side": "under", "target": "3"}) == "0.999"
    eighth = {"difficulty": "medium", "picks": [0] * 8}
    assert evaluate("tower/stake", "tower.multiplier", eighth) == "25.12"


def has_a_paytable(spec):
    return spec.family is Family.DRAWS and spec.document["pay"]["table"]


@pytest.mark.parametrize("name", [n for n in spec_ids() if has_a_paytable(load_spec(n))])
def test_every_paytable_cell_has_a_case(name):
    pay, found = load_spec(name).pay, cases(name)
    for op in ("multiplier", "payout"):
        met = set()
        for case in (c for c in found if c.op.endswith(op) and c.reject is None):
            bet = operations_of(load_spec(name))[case.op].read(load_spec(name), case.input)
            met.add(pay.rule_for(bet["outcome"], bet))
        assert len(met) == sum(len(row.rules) for row in pay.rows.values())


def sha512(message):
    return hmac.digest(b"aa", message.encode(), "sha512")


def test_any_spec_can_hash_with_sha512(tmp_path):
    def under(parent, op, input, more=""):
        return evaluate(
            write_spec(tmp_path, f"extends: {parent}\nseeds: {{hash: sha512{more}}}"), op, input
        )

    digests = sha512("b:7:0") + sha512("b:7:1")
    words = [int.from_bytes(digests[at : at + 4], "big") for at in range(0, 80, 4)]
    assert under("dice/stake", "seed.digest", SEEDS) == digests[:64].hex()
    assert under("flip/stake", "flip.round", SEEDS | {"count": 20}) == [
        ("tails", "heads")[w >> 31] for w in words
    ]
    assert under("mines/stake", "mines.layout", SEEDS | {"mines": 1}) == [words[0] * 25 >> 32]
    shown = int(2**24 / ((words[0] >> 8) + 1) * 0.99 * 100)
    assert Fraction(under("limbo/stake-2026", "limbo.round", SEEDS)) == Fraction(shown, 100)
    seed = {"server_seed": "aa"}
    assert under("dice/stake", "seed.commit", seed) == hashlib.sha256(b"aa").hexdigest()
    wide = under("dice/stake", "seed.commit", seed, ", commitment_hash: sha512")
    assert wide == hashlib.sha512(b"aa").hexdigest()


@pytest.mark.parametrize(
    "rules",
    [
        "extends: dice/duel\nseeds: {hash: sha512}",
        "extends: mines/stake\nboards: [6]\nlayout: {selection: redraw}",
        "extends: crash/roobet-25\nseeds: {hash: sha512}",
        "extends: limbo/stake-2026\nseeds: {hash: sha512}\nmin: none\nmax: 100",
        "extends: roulette/stake\ndraw: {index: w % n}\nseeds:\n  secret: {field: secret}\n"
        "  salt: {field: block, as: hex}\n  key: salt\n  message: '{secret}-{cursor}'",
        "extends: mines/liqd\nboards: [9]\narithmetic: binary64\n"
        "multiplier: {per_pick: {formula: running * left / safe}, min: 1.2, max: 4 + picks}",
    ],
)
def test_the_second_implementation_passes_the_vectors_of_a_variant(rules, tmp_path):
    spec = load_spec(write_spec(tmp_path, rules))
    found, model = cases(spec), faultless(spec)
    assert len(found) > 400
    assert [case.id for case in found if catches(case, model)] == []
