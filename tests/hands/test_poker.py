"""Video Poker against real bets, published returns, brute force and its second model."""

from collections import Counter
from fractions import Fraction
from functools import cache, partial
from itertools import combinations, combinations_with_replacement
from math import comb, isclose

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from oracle._core.errors import InvalidInput, InvalidSpec
from oracle._faults.fault import catalogue, faultless
from oracle._rules.hands import poker
from oracle._rules.hands.cards import DECK
from oracle._rules.hands.play import HandPlay
from oracle._rules.hands.poker_odds import PokerDeck, hand_chances
from oracle._rules.hands.poker_ranks import HANDS, IN_EVERY_TABLE, hand_of_ranks, name_of_hand
from oracle._vectors.untested import missing_goals
from oracle.api import cases, evaluate, load_spec
from support import invoke, published_rows, write_spec
from support.planted import diagnosed
from support.rounds import report_of, tally

NINE = (*IN_EVERY_TABLE, "jacks_or_better")
FULL_PAY = "extends: poker/stake\npay: {table: {straight_flush: 50, four_of_a_kind: 25}}\n"
EVERY_OPTION = """
    extends: poker/stake
    replacement: by-place
    pay:
      table:
        {four_aces_with_kicker: 400, four_twos_to_fours_with_kicker: 160, four_aces: 170,
         four_twos_to_fours: 80, four_jacks_to_kings: 30, flush: 0, straight: 70,
         pair_of_aces: 1.239, jacks_or_better: null, tens_or_better: 1/3}
    multiplier: {round: {mode: floor, places: 2}}
    payout: {multiplier: rounded}
"""
# Two bets at Duel, as ProvablyFair.org's audit captured them.
DUEL_BETS = [
    {
        "server_seed": "ecfa3d7aa4433e9d7dfd87a208e213c70284c2b978fba10fb2cb7554b19e5849",
        "client_seed": "N7yI44jUR2NcHQHr",
        "nonce": "13",
        "held": ["QD", "QS", "QH", "QC"],
        "outcome": ["QD", "QS", "QH", "2H", "QC"],
        "stake": "0.01",
        "payout": "0.26",
    },
    {
        "server_seed": "edeaeeea31ffaeb8c647f89d5b3678cd3efba3d1cbfcb1cb852155ddb95c3d58",
        "client_seed": "pfauditmod66jae",
        "nonce": "12",
        "held": [],
        "outcome": ["8C", "QS", "KC", "QD", "4S"],
        "stake": "0.01",
        "payout": "0.01",
    },
]
TEN = ["JS", "JD", "4H", "7C", "9S", "2D", "KH", "5C", "8D", "QC"]


def final_cards(bet, held):
    seeds = {name: bet[name] for name in ("server_seed", "client_seed", "nonce")}
    return evaluate("poker/duel", "poker.round", seeds | {"held": held})


def payout(spec, cards, held, stake="1"):
    return evaluate(spec, "poker.payout", {"cards": cards, "held": held, "stake": stake})


@pytest.fixture(scope="module")
def variant(tmp_path_factory):
    return load_spec(write_spec(tmp_path_factory.mktemp("poker"), EVERY_OPTION))


def test_a_bet_from_a_stake_archive_is_settled():
    """From nikossoftwaredev/stake-stats."""
    cards = ["8C", "KC", "QH", "6C", "5S", "5C", "QD", "AD", "3D", "2H"]
    assert payout("poker/stake", cards, ["QH", "5S"], "0.0001282") == "0.0002564"


def test_every_published_bet_at_duel_reproduces():
    rows = published_rows("cards/poker-duel")
    assert rows
    for row in rows:
        assert final_cards(row, row["dealt"]) == row["dealt"]
        assert final_cards(row, row["held"]) == row["final"]
        assert evaluate("poker/duel", "poker.rank", {"cards": row["final"]}) == row["hand"]
        cards = row["dealt"] + final_cards(row, [])
        assert payout("poker/duel", cards, row["held"], row["stake"]) == row["payout"]


def test_every_published_bet_at_stake_reproduces():
    rows, model = published_rows("cards/poker-stake"), faultless(load_spec("poker/stake"))
    assert rows
    for row in rows:
        cards = row["dealt"] + row["replacements"]
        assert model.shown(iter(cards), row) == row["final"]
        assert evaluate("poker/stake", "poker.rank", {"cards": row["final"]}) == row["hand"]
        assert payout("poker/stake", cards, row["held"]) == row["multiplier"]
        paid = payout("poker/stake", cards, row["held"], row["stake"])
        assert isclose(float(paid), float(row["payout"]), rel_tol=1e-12)


@pytest.mark.parametrize("house", ["stake", "duel"])
def test_the_deal_is_that_of_the_houses_cards(house):
    seeds = {"server_seed": "ab", "client_seed": "c", "nonce": "7"}
    ten = evaluate(f"cards/{house}-poker", "cards.round", seeds | {"count": 10})
    final = evaluate(f"poker/{house}", "poker.round", seeds | {"held": [ten[3], ten[0]]})
    assert final == [ten[0], ten[5], ten[6], ten[3], ten[7]]


@pytest.mark.parametrize(
    ("spec", "fraction"),
    [
        (FULL_PAY, "1653526326983/1661102543100"),  # the Wizard of Odds has 0.99543904
        ("extends: poker/stake", "410892309848/415275635775"),
        ("extends: poker/duel", "3771457819447427017/3775233052500000000"),
    ],
)
def test_returns_are_the_published_ones(tmp_path, spec, fraction):
    assert HandPlay(load_spec(write_spec(tmp_path, spec))).expected({}) == Fraction(fraction)


def test_both_methods_give_one_return_under_every_option(variant):
    assert HandPlay(variant).expected({}) == faultless(variant).mean({})


def chances_by_brute_force(pays, deck):
    """Every final hand comes from exactly one hold of a deal: the cards that the two share."""
    cards, names = [(r, s) for r in deck.ranks for s in range(deck.suits)], list(pays)
    hands = {
        sum(1 << cards.index(card) for card in five): name_of_hand(
            hand_of_ranks([r for r, _ in five], len({s for _, s in five}) == 1), names
        )
        for five in combinations(cards, 5)
    }
    draws = [comb(len(cards) - 5, 5 - held) for held in range(6)]

    @cache
    def merit(draws, *counts):
        chances = [Fraction(count, draws) for count in counts]
        return sum(p * pay for p, pay in zip(chances, pays.values(), strict=True)), *chances

    best = Counter()
    for deal in hands:
        made = Counter(zip(map(deal.__and__, hands), hands.values(), strict=True))
        holds = {hold for hold, _ in made}
        results = {(draws[h.bit_count()], *(made[h, name] for name in names)) for h in holds}
        best[max(merit(*each) for each in results)] += 1
    return {
        name: sum(each[at] * times for each, times in best.items()) / len(hands)
        for at, name in enumerate(names, 1)
    }


@pytest.mark.parametrize(
    ("deck", "pays"),
    [
        (PokerDeck((9, 10, 11, 12, 13, 14), 2), [800, 50, 25, 9, 6, 4, 3, 2, 1]),
        (PokerDeck((2, 3, 4, 5, 7, 14), 2), [0, 1, 0, 0, 0, 3, 0, 1, 2]),  # flushes cost money
        (PokerDeck((2, 11, 14), 4), [1, 1, 2, 1, 1, 1, 1, 1, 1]),  # many holds tie
    ],
)
def test_chances_are_those_of_brute_force_on_a_small_deck(deck, pays):
    pays = dict(zip(NINE, map(Fraction, pays), strict=True))
    chances = hand_chances(tuple(pays.items()), deck)
    assert {name: chances[name] for name in pays} == chances_by_brute_force(pays, deck)


def test_ranks_are_as_frequent_as_the_textbook_says():
    counts = Counter()
    for ranks in combinations_with_replacement(range(2, 15), 5):
        ways = 1
        for times in Counter(ranks).values():
            ways *= comb(4, times)
        suited = 4 if len(set(ranks)) == 5 else 0
        counts[name_of_hand(hand_of_ranks(ranks, False), NINE)] += ways - suited
        counts[name_of_hand(hand_of_ranks(ranks, True), NINE)] += suited
    assert [counts[name] for name in NINE] == [4, 36, 624, 3744, 5108, 10200, 54912, 123552, 337920]


@settings(max_examples=60)
@given(
    st.permutations(DECK[:5] + DECK[9:18] + DECK[26:29] + DECK[39:42]), st.sets(st.integers(0, 4))
)
def test_the_second_model_settles_any_round_alike(variant, cards, places):
    bet = {"cards": list(cards), "held": [cards[at] for at in places], "stake": "3"}
    for spec in (load_spec("poker/duel"), variant):
        mine, theirs = (
            evaluate(spec, "poker.payout", bet),
            faultless(spec).answer("poker.payout", bet),
        )
        assert Fraction(mine) == Fraction(theirs)


@pytest.mark.parametrize(
    ("cards", "held", "message"),
    [
        (TEN, ["2D"], "at the hold: 2D is not in the hand, JS JD 4H 7C 9S"),
        (TEN, ["JS", "JS"], "at the hold: held has JS twice"),
        (TEN[:4], [], "at draw 5, dealt to place 5: cards has only 4"),
        (TEN[:7], ["JS", "JD"], "at draw 8, replacing 9S in place 5: cards has only 7"),
        ([*TEN[:5], "7C"], TEN[:4], "at draw 6, replacing 9S in place 5: the shoe holds 7C only"),
    ],
)
def test_a_bad_round_is_rejected_at_its_step(cards, held, message):
    with pytest.raises(InvalidInput, match=message):
        payout("poker/stake", cards, held)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("pay: {table: {flush: null}}", "lacks flush; write 0"),
        ("pay: {table: {two_pairs: 2}}", "two_pair"),
        ("draw: {selection: repeat}", "one deck"),
        (f"pay: {{table: {{flush: 1/{7**200}, straight: 1/{11**150}}}}}", "300 digits"),
    ],
    ids=range(4),
)
def test_a_bad_spec_is_refused(tmp_path, keys, message):
    with pytest.raises(InvalidSpec, match=message):
        load_spec(write_spec(tmp_path, f"extends: poker/stake\n{keys}"))


def test_a_users_cases_reach_every_hand_with_seeds_and_with_given_cards(variant):
    valid = [case for case in cases(variant) if case.reject is None]
    assert not {goal.name for goal in missing_goals(variant, (case.id for case in valid))} & {
        "royal-flush",
        "straight-flush",
    }
    finals = [case.output for case in valid if case.op == "poker.round"]
    wanted = {*variant.rules.prices, "none"}
    assert set(map(variant.rules.hand, finals)) == wanted < {*HANDS, "none"}
    assert {"A", "2", "3", "4", "5"} in [{card[:-1] for card in five} for five in finals]
    assert {case.output for case in valid if case.op == "poker.rank"} == wanted
    model = faultless(variant)
    given = [case.input for case in valid if case.op == "poker.payout"]
    assert {model.hand(model.shown(iter(bet["cards"]), bet)) for bet in given} == wanted


def test_verify_and_audit_never_solve_the_paytable(tmp_path, monkeypatch):
    monkeypatch.setattr(poker, "hand_chances", None)
    bet = DUEL_BETS[0]
    seeds = bet["server_seed"], bet["client_seed"], bet["nonce"]
    options = "--held", "qd,QS,QH,QC", "--stake", "0.01"
    result = invoke("verify", "--spec", "poker/duel", *seeds, *options)
    assert result.output == "QD QS QH 2H QC\nmultiplier 26\npayout 0.26\n"
    assert tally(report_of(tmp_path, DUEL_BETS, spec="poker/duel")) == (0, 2, 0, 0)
    for wrong in ({"payout": "0.22"}, {"outcome": ["QD", "QS", "QH", "QC", "2H"]}):
        assert tally(report_of(tmp_path, [bet | wrong], spec="poker/duel")) == (1, 0, 1, 0)


def test_a_diagnosis_names_the_fault_and_the_cell(tmp_path):
    spec = load_spec("poker/stake")
    faulty = catalogue()["wheel-not-a-straight"].model(spec)
    found = diagnosed(spec, ["payout", "rank"], faulty.answer)
    assert [cause.cause for cause in found.causes] == ["A-2-3-4-5 is not taken as a straight."]
    other = load_spec(write_spec(tmp_path, FULL_PAY))
    found = diagnosed(spec, ["payout", "rtp"], partial(evaluate, other))
    causes = " ".join(cause.cause for cause in found.causes)
    assert "straight_flush 50, where" in causes
    assert "four_of_a_kind 25, where" in causes
    assert not found.unexplained
