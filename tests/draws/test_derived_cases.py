"""Cases that come from a spec's rules catch wrong code that offers only `round` and `payout`."""

import hmac
import math
from bisect import bisect_left, bisect_right
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from functools import cache
from itertools import accumulate, product
from unittest.mock import patch

import pytest

from oracle._toolkit import toolkit_of
from oracle._vectors.gaps import Gap
from oracle.api import InvalidInput, evaluate, load_spec
from support import write_spec

as_number = cache(Fraction)

HEAD = "game: own\nseeds: {message: '{client_seed}:{nonce}:{cursor}'}\n"
CENTS = "payout: {round: {mode: floor, places: 2}}\n"
SCALE, REMAINDER = "floor(w * n / W)", "w % n"


class Plan:
    """A spec's cases as its rules give them, without witnesses or cases for survivors."""

    def __init__(self, folder, text):
        self.spec = load_spec(write_spec(folder, text))
        with patch("oracle._vectors.drafts.witnesses", lambda _: []):
            planned = list(toolkit_of(self.spec.family).drafts(self.spec))
        self.gaps = [each.text for each in planned if isinstance(each, Gap) and each.number]
        self.cases = {}
        for draft in planned:
            if not isinstance(draft, Gap) and draft.tier != "invalid":
                with suppress(InvalidInput):
                    output = evaluate(self.spec, draft.op, draft.input)
                    op = draft.op.partition(".")[2]
                    self.cases.setdefault(op, []).append((draft.input, output))

    def passes(self, op, function):
        read = as_number if op == "payout" else lambda answer: answer
        return all(read(function(**input)) == read(output) for input, output in self.cases[op])


def index(rule, n, step, server_seed, client_seed, nonce):
    digest = hmac.digest(server_seed.encode(), f"{client_seed}:{int(nonce)}:0".encode(), "sha256")
    word = int.from_bytes(digest[4 * step : 4 * step + 4], "big")
    return word * n >> 32 if rule == SCALE else word % n


def with_one_edge_moved(weights):
    for at, by in product(range(len(weights) - 1), (-1, 1)):
        yield [*weights[:at], weights[at] + by, weights[at + 1] - by, *weights[at + 2 :]]


@cache
def in_cents(stake, multiplier):
    return Fraction(math.floor(Fraction(stake) * Fraction(multiplier) * 100), 100)


@pytest.mark.parametrize(
    ("rule", "weights"),
    [(SCALE, [79923, 15985, 3197, 639, 256]), (REMAINDER, [7992, 1598, 320, 64, 26])],
)
def test_real_seeds_pick_the_candidate_on_each_side_of_every_edge(tmp_path, rule, weights):
    outcome = f"outcome: {{kind: one, labels: [a, b, c, d, e], weights: {weights}}}"
    plan = Plan(tmp_path, f"{HEAD}draw: {{index: {rule}}}\n{outcome}")

    def opener(weights, search=bisect_right):
        ends = list(accumulate(weights))
        return lambda **seeds: "abcde"[search(ends, index(rule, ends[-1], 0, **seeds))]

    assert not plan.gaps
    assert plan.passes("round", opener(weights))
    assert not plan.passes("round", opener(weights, bisect_left))
    assert not any(plan.passes("round", opener(each)) for each in with_one_edge_moved(weights))
    words = [int(input["digest"][:8], 16) for input, _ in plan.cases["from_digest"]]
    n = sum(weights)
    picked = {word * n >> 32 if rule == SCALE else word % n for word in words}
    assert picked >= {end + side for end in accumulate(weights[:-1]) for side in (-1, 0)}


def test_every_reel_of_every_field_value_has_its_edges(tmp_path):
    reels = {"low": [[900, 90, 10], [500, 499, 1]], "high": [[700, 200, 100], [2, 18, 1980]]}
    outcome = f"outcome: {{kind: list, labels: [a, b, c], weights: {reels}}}"
    text = f"{HEAD}fields: {{risk: [low, high]}}\ndraw: {{index: {REMAINDER}}}\n{outcome}"
    plan = Plan(tmp_path, text)

    def spinner(reels):
        def spin(risk, **seeds):
            ends = [list(accumulate(weights)) for weights in reels[risk]]
            picks = (index(REMAINDER, each[-1], at, **seeds) for at, each in enumerate(ends))
            return ["abc"[bisect_right(each, pick)] for each, pick in zip(ends, picks, strict=True)]

        return spin

    assert plan.passes("round", spinner(reels))
    for risk, at in product(reels, range(2)):
        for moved in with_one_edge_moved(reels[risk][at]):
            wrong = reels | {risk: [*reels[risk][:at], moved, *reels[risk][at + 1 :]]}
            assert not plan.passes("round", spinner(wrong)), wrong


def test_an_edge_that_no_cheap_search_reaches_is_counted(tmp_path):
    outcome = "outcome: {kind: one, labels: [a, b], weights: [700000001, 299999999]}"
    plan = Plan(tmp_path, f"{HEAD}draw: {{index: {SCALE}}}\n{outcome}")
    assert plan.gaps == ["no case asks for 2 of the 2 candidates at an edge between labels"]
    goals = {goal.name for goal in toolkit_of(plan.spec.family).goals(plan.spec)}
    assert goals >= {"candidate-700000000", "candidate-700000001"}


def slot(reels, table):
    outcome = "outcome: {kind: list, labels: [a, b, c, d, e, f]}"
    pay = f"pay: {{kind: table, table: {table}}}"
    return f"{HEAD}draw: {{count: {reels}, index: {SCALE}}}\n{outcome}\n{pay}\n{CENTS}"


def slot_payer(table):
    def holds(key, outcome):
        pairs = zip(key.split(), outcome, strict=False)
        return key == "else" or all(word in ("*", value) for word, value in pairs)

    return lambda outcome, stake: in_cents(
        stake, next(price for key, price in table.items() if holds(key, outcome))
    )


def test_each_of_the_216_results_of_three_reels_shows_its_price(tmp_path):
    table = {"a a a": "100", "a * *": "1.25", "* b b": "7.5", "else": "0"}
    plan = Plan(tmp_path, slot(3, table))
    assert not plan.gaps
    assert plan.passes("payout", slot_payer(table))
    for result in product("abcdef", repeat=3):
        price = slot_payer(table)(result, 1) + Fraction(1, 100)
        wrong = {" ".join(result): price}
        assert not plan.passes("payout", slot_payer(wrong | table | wrong))


def test_among_too_many_results_each_condition_and_their_order_still_show(tmp_path):
    table = {"a a a a *": "90", "* * a a b": "40", "a a * * *": "3", "* * * f f": "2", "else": "0"}
    plan = Plan(tmp_path, slot(5, table))
    (gap,) = plan.gaps
    assert gap.endswith("of the 7,776 results that the paytable prices")
    assert plan.passes("payout", slot_payer(table))
    keys = list(table)[:-1]
    for key, at, word in product(keys, range(5), "*abcdef"):
        other = " ".join([*key.split()[:at], word, *key.split()[at + 1 :]])
        wrong = slot_payer({other if each == key else each: table[each] for each in table})
        assert other == key or not plan.passes("payout", wrong), (key, other)
    for earlier, later in ((0, 1), (0, 2), (2, 3)):
        order = [*keys[:earlier], keys[later], *keys[earlier:], "else"]
        assert not plan.passes("payout", slot_payer({key: table[key] for key in order}))


def test_every_row_of_a_tower_is_lost_alone(tmp_path):
    draw = f"draw: {{rows: 6, below: 2, count: 1, selection: remove, index: {SCALE}}}"
    pay = "outcome: {kind: set}\npay: {kind: chance, backs: picks}\nrtp: 98%"
    plan = Plan(tmp_path, f"{HEAD}{draw}\n{pay}\n{CENTS}")

    def climber(overlooked=None):
        def payout(picks, outcome, stake):
            rows = enumerate(zip(picks, outcome, strict=False))
            is_won = all(
                pick in safe or (len(picks), at) == overlooked for at, (pick, safe) in rows
            )
            return in_cents(stake, Fraction("0.98") * 2 ** len(picks)) if is_won else 0

        return payout

    assert plan.passes("payout", climber())
    for climbed in range(1, 7):
        assert not any(plan.passes("payout", climber((climbed, at))) for at in range(climbed))


def test_every_number_of_a_roulette_is_drawn_wins_and_loses(tmp_path):
    pay = "outcome: {kind: one}\npay: {kind: chance, backs: numbers, sizes: [2, 5]}\nrtp: 98%"
    plan = Plan(tmp_path, f"{HEAD}draw: {{below: 150, index: {REMAINDER}}}\n{pay}\n{CENTS}")
    paid = plan.cases["payout"]
    assert {output for _, output in plan.cases["round"]} == set(range(150))
    assert {input["outcome"] for input, output in paid if Fraction(output)} == set(range(150))
    lost = {input["outcome"] for input, _ in paid if input["outcome"] not in input["numbers"]}
    assert lost >= set(range(1, 149))


@pytest.fixture(scope="module")
def dice(tmp_path_factory):
    text = f"""{HEAD}draw: {{below: 10000, index: {SCALE}}}
outcome: {{kind: one, decimals: 2}}
pay: {{kind: chance, backs: side, sides: [under]}}
targets: {{min: 0.01, max: 98, step: 0.01}}
rtp: 98%
multiplier: {{max: 1000, round: {{mode: floor, places: 4}}}}
payout: {{multiplier: rounded, round: {{mode: floor, places: 2}}}}
"""
    return Plan(tmp_path_factory.mktemp("dice"), text)


def exact_multiplier(target, cap=1000):
    return Fraction(math.floor(min(98 / Fraction(target), cap) * 10_000), 10_000)


def dice_payer(multiplier=exact_multiplier, cents=None):
    def payout(side, target, outcome, stake):
        if Fraction(outcome) >= Fraction(target):
            return 0
        # Amounts that are too large for a double would give the fault away in any case.
        if cents and Fraction(stake).denominator <= 100 and Fraction(stake) < 10_000:
            return Fraction(
                math.floor(cents(float(Fraction(stake)), float(multiplier(target)))), 100
            )
        return in_cents(stake, multiplier(target))

    return payout


@pytest.mark.parametrize(
    "cents",
    [
        lambda stake, multiplier: stake * multiplier * 100,
        lambda stake, multiplier: stake * 100 * multiplier,
        lambda stake, multiplier: round(stake * 100) * multiplier,
        lambda stake, multiplier: (stake * multiplier + 2**-52) * 100,
        lambda stake, multiplier: Decimal(str(stake * multiplier)) * 100,
    ],
)
def test_each_way_of_flooring_a_double_to_cents_meets_a_stake_that_it_gets_wrong(dice, cents):
    assert dice.passes("payout", dice_payer())
    assert not dice.passes("payout", dice_payer(cents=cents))


def test_a_multipliers_rounding_and_cap_show_in_the_payout(dice):
    def in_doubles(target):
        return Fraction(math.floor(min(0.98 / (float(target) / 100), 1000) * 10_000), 10_000)

    assert not dice.passes("payout", dice_payer(in_doubles))
    assert not dice.passes("payout", dice_payer(lambda target: exact_multiplier(target, 1001)))
    assert {"0.09", "0.10"} <= {input["target"] for input, _ in dice.cases["payout"]}


def test_mines_meets_a_stake_in_cents_that_doubles_get_wrong(tmp_path):
    plan = Plan(tmp_path, f"extends: mines/stake\nboards: [9]\nrtp: 97%\n{CENTS}")

    def payout(mines, picks, stake, rtp="0.97", in_doubles=False):
        factor = Fraction(rtp) * math.comb(9, picks) / math.comb(9 - mines, picks)
        cents = Fraction(stake) * 100
        if in_doubles and cents.denominator == 1 and cents < 10**6:
            return Fraction(math.floor(int(cents) * float(factor)), 100)
        return in_cents(stake, factor)

    assert plan.passes("payout", payout)
    assert not plan.passes("payout", lambda **input: payout(**input, in_doubles=True))


def test_a_price_shows_though_payouts_keep_only_two_digits(tmp_path):
    table = "pay: {kind: table, table: [0, 1.98, 50]}\npayout: {round: {mode: floor, digits: 2}}"
    text = f"{HEAD}draw: {{below: 3, index: {SCALE}}}\noutcome: {{kind: one}}\n{table}"
    plan = Plan(tmp_path, text)
    for old, new in (("1.98", "1.97"), ("1.98", "1.99"), ("50", "49.99"), ("50", "50.01")):
        wrong = load_spec(write_spec(tmp_path, text.replace(old, new), f"{new}.yaml"))
        assert not plan.passes("payout", lambda w=wrong, **bet: evaluate(w, "own.payout", bet))


def test_an_edge_that_no_round_can_show_is_no_gap(tmp_path):
    draw = f"draw: {{below: 4, count: 3, selection: remove, index: {SCALE}}}"
    plan = Plan(tmp_path, f"{HEAD}{draw}\noutcome: {{kind: least}}")
    assert not plan.gaps
    assert {output for _, output in plan.cases["round"]} == {0, 1}


def test_the_cap_of_a_small_board_has_a_stake_on_each_side(tmp_path):
    plan = Plan(tmp_path, "extends: mines/stake\nboards: [4]\npayout: {max: 500}")
    paid = {Fraction(output) for _, output in plan.cases["payout"]}
    assert 500 in paid
    assert any(Fraction("499.9") < each < 500 for each in paid)


def test_every_label_is_called_where_its_weight_sets_the_price(tmp_path):
    outcome = "outcome: {kind: list, labels: [a, b, c, d, e], weights: [9, 5, 3, 2, 1]}"
    pay = "pay: {kind: chance, backs: calls}\nrtp: 98%"
    plan = Plan(tmp_path, f"{HEAD}draw: {{count: 2, index: {SCALE}}}\n{outcome}\n{pay}")
    won = [input["calls"] for input, output in plan.cases["payout"] if Fraction(output)]
    assert {each for calls in won for each in enumerate(calls)} == set(product(range(2), "abcde"))
