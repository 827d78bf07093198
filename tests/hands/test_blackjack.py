"""Blackjack against real bets, published returns and its second model."""

from contextlib import suppress
from fractions import Fraction

import pytest

from oracle._faults.fault import faultless
from oracle._rules.games import play_of
from oracle._rules.hands.deal import given_deal
from oracle.api import InvalidInput, evaluate, load_spec
from support import published_rows, write_spec

SEEDS = ("server_seed", "client_seed", "nonce")


def paid(spec, cards, actions, stake="1", spot="main"):
    bet = {"cards": cards, "actions": actions, "stake": stake, "spot": spot}
    return Fraction(evaluate(spec, "blackjack.payout", bet))


def exact_return(spec, spot="main"):
    return play_of(spec).expected({"spot": spot})


def like_stake(folder, rules):
    return load_spec(write_spec(folder, f"extends: blackjack/stake\n{rules}"))


def assert_reproduces(spec, row):
    given = {name: row[name] for name in (*SEEDS, "actions")}
    shown = evaluate(spec, "blackjack.round", given)
    assert shown == [row["dealer"], *row["hands"]]
    cards, stakes = spec.rules.order_drawn(shown, {}), {"main": row["stake"], **row["side_stakes"]}
    total = sum(paid(spec, cards, row["actions"], stake, spot) for spot, stake in stakes.items())
    assert total == Fraction(row["payout"])


@pytest.mark.parametrize("house", ["duel", "liqd"])
def test_captured_bets_are_dealt_and_paid_as_recorded(house):
    for row in published_rows(f"cards/blackjack-{house}"):
        assert_reproduces(load_spec(f"blackjack/{house}"), row)


def test_a_split_at_duel():
    # From ProvablyFair.org's audit of Duel.
    row = {
        "server_seed": "b6f2cbcd411eedbd53587902410f17f43e962f2e374e97ccbec24088debd0556",
        "client_seed": "pf_Naa0pBEOuWmz6",
        "nonce": "26",
        "actions": ["split", "hit", "hit", "stand", "hit", "stand"],
        "hands": [["3S", "2S", "2H", "JS"], ["3C", "3D", "6C"]],
        "dealer": ["5C", "5S", "3C", "KD"],
        "stake": "0.01",
        "side_stakes": {"perfect_pairs": "0.01", "21+3": "0.01"},
        "payout": "0.15",
    }
    assert_reproduces(load_spec("blackjack/duel"), row)


def test_stakes_bets_are_played_and_paid_as_recorded():
    spec = load_spec("blackjack/stake")
    for row in published_rows("cards/blackjack-stake"):
        shown = [[row["dealer"][0], row["hole"], *row["dealer"][2:]], *row["hands"]]
        played = play_of(spec).outcome.read(spec, shown, {"actions": tuple(row["actions"])})
        units = sum(h.stakes for h in played.hands) + Fraction("insurance" in row["actions"], 2)
        assert units == Fraction(row["units_staked"])
        back = paid(spec, spec.rules.order_drawn(shown, {}), row["actions"])
        recorded = Fraction(row["payout"])
        assert abs(back * Fraction(row["stake"]) / units - recorded) <= recorded / 10**12
        assert abs(back / units - Fraction(row["recorded_multiplier"])) < 1e-6


def plays_using(spec, cards):
    """Every list of actions that uses just these cards."""
    found, waiting = [], [[]]
    while waiting:
        actions = waiting.pop()

        def player(allowed, _, left=list(actions), actions=actions):  # noqa: B006
            if left:
                return left.pop(0)
            waiting.extend([*actions, each] for each in allowed)
            raise InvalidInput("undecided")

        deal = given_deal(spec.draw, cards, "cards")
        with suppress(InvalidInput):
            spec.rules.played_by(deal, player)
            found += [actions] if deal.drawn == cards else []
    return found


def test_stakes_rounds_of_2019_each_have_a_legal_play_of_the_cards_that_their_seeds_give():
    spec = load_spec("blackjack/stake")
    for row in published_rows("cards/blackjack-stake-2019"):
        given = {name: row[name] for name in SEEDS} | {
            "actions": plays_using(spec, row["cards"])[0]
        }
        assert spec.rules.order_drawn(evaluate(spec, "blackjack.round", given), {}) == row["cards"]


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        ("title: As it is", Fraction(7016161098045143337706614398, 13**25)),  # as in Duel's audit
        ("double: {after_split: refused}", Fraction(7007704087538093820829788335, 13**25)),
        ("dealer: {soft_17: hit}", Fraction(91009361114781483510240679590, 13**26)),
    ],
)
def test_the_return_with_the_best_play(tmp_path, rules, expected):
    assert exact_return(like_stake(tmp_path, rules)) == expected


def test_the_houses_returns():
    stake, duel, liqd = (load_spec(f"blackjack/{name}") for name in ("stake", "duel", "liqd"))
    assert exact_return(duel) == exact_return(stake)
    found = [exact_return(s, spot) for s in (duel, liqd) for spot in ("perfect_pairs", "21+3")]
    assert list(map(str, found)) == ["1", "87879999999/87880000000", "406/415", "119489/124085"]
    with pytest.raises(InvalidInput, match="no one return from a finite shoe"):
        exact_return(liqd)


@pytest.mark.parametrize(
    "rules",
    [
        "split: {by: value, aces: played, twenty_one: played}\npay: {natural: 2.2, insurance: 4}",
        "double: {totals: [9, 10, 11]}\ninsurance: not-to-a-natural\npay: {insurance: 3.5}",
        "split: {by: never}\ninsurance: never\ndouble: {totals: []}\npay: {insurance: 9}",
    ],
)
def test_the_distribution_has_the_mean_that_the_second_model_finds(tmp_path, rules):
    spec = like_stake(tmp_path, rules)
    assert sum(each.chance for each in spec.rules.payoffs({"spot": "main"})) == 1
    assert exact_return(spec) == faultless(spec).mean({})


def test_side_bets_from_one_deck_skip_the_hands_that_have_no_price(tmp_path):
    rules = (
        "draw: {selection: remove}\npay:\n  21+3: {three_of_a_kind: 10, straight: 10, flush: 10}"
    )
    spec = like_stake(tmp_path, rules)
    chances = [each.chance * 22100 for each in spec.rules.payoffs({"spot": "21+3"})]
    assert chances == [52, 48 + 720, 1096, 20184]  # the counts of three-card poker
    assert exact_return(spec, "21+3") == faultless(spec).mean({"spot": "21+3"})


@pytest.mark.parametrize(
    ("cards", "actions", "message"),
    [
        (
            "KS QH 9D 8C",
            "split",
            "action 1, split, is not allowed with KS QH; the player may stand",
        ),
        ("2S 3H 9D 8C 2H", "hit double", "action 2, double, is not allowed with 2S 3H 2H"),
        ("2S 3H AD 8C", "stand", "action 1, stand, .* may no_insurance or insurance"),
        ("2S 3H 9D 8C 2H", "hit", "stop early: action 2, with 2S 3H 2H, must be stand or hit"),
        ("AS KH 9D 8C", "stand", "action 1, stand, comes after the round has ended"),
        ("9S KH 9D 4C", "stand", "at draw 5, the dealer's card on 13: cards has only 4"),
    ],
)
def test_what_is_not_allowed_is_rejected_at_its_step(cards, actions, message):
    with pytest.raises(InvalidInput, match=message):
        paid("blackjack/stake", cards.split(), actions.split())
