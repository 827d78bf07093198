"""Baccarat against published rounds and returns, its second model, and the printed drawing rule."""

from fractions import Fraction
from itertools import product

import pytest

from oracle._faults.fault import faultless
from oracle._rules.games import play_of
from oracle.api import InvalidInput, InvalidSpec, evaluate, load_spec
from support import published_rows, write_spec

SEEDS = ("server_seed", "client_seed", "nonce")


def dealt(spec, row):
    return evaluate(spec, "baccarat.round", {name: row[name] for name in SEEDS})


def exact_return(spec, spot):
    return play_of(spec).expected({"spot": spot})


def with_decks(folder, decks):
    text = f"extends: baccarat/stake\noutcome: {{copies: {decks}}}\ndraw: {{selection: remove}}"
    return load_spec(write_spec(folder, text))


def test_stakes_rounds_use_the_published_cards():
    for row in published_rows("cards/baccarat-stake"):
        player, banker = dealt("baccarat/stake", row)
        assert [*player[:2], *banker[:2], *player[2:], *banker[2:]] == row["cards"]


def test_housebets_rounds_are_dealt_and_paid_as_recorded():
    for row in published_rows("cards/baccarat-housebets"):
        player, banker = dealt("baccarat/housebets", row)
        assert [player, banker] == [row["player"], row["banker"]]
        cards = [player[0], banker[0], player[1], banker[1], *player[2:], *banker[2:]]
        bets = ({"cards": cards, "spot": s, "stake": x} for s, x in row["stakes"].items())
        paid = (evaluate("baccarat/housebets", "baccarat.payout", bet) for bet in bets)
        assert sum(map(Fraction, paid)) == Fraction(row["payout"])


def test_a_round_of_each_house():
    # From lotuseuy/stake-provably-fair-verifier, and from ProvablyFair.org's audit of HouseBets.
    stake = "ae5baafb37cfd372fcf07cc85d3b924af4ad1691dd451529b13bf8f272926525", "7pwXtJ6R", "13"
    housebets = (
        "46704778f075bf19bed991e194ef893e215bce766c9e1813c5e6fde8bd817736",
        "pfbacstartd129e70a595fd7b316ac71b6baed15a2",
        "8",
    )
    rows = [dict(zip(SEEDS, each, strict=True)) for each in (stake, housebets)]
    assert dealt("baccarat/stake", rows[0]) == [["AH", "JH", "8S"], ["3S", "QD"]]
    assert dealt("baccarat/housebets", rows[1]) == [["5C", "3H"], ["8D", "KD"]]


def test_banker_draws_by_the_rule_as_casinos_word_it():
    rule = load_spec("baccarat/stake").rules.third_cards
    for total, third in product(range(8), range(10)):
        draws = {3: third != 8, 4: 2 <= third <= 7, 5: 4 <= third <= 7, 6: third in (6, 7)}
        assert rule.banker_draws(total, third) == draws.get(total, total <= 2)
        assert rule.banker_draws(total, None) == (total <= 5) == (total in rule.player)


def test_the_returns_are_those_whose_edges_the_wizard_of_odds_gives(tmp_path):
    for spec, returns in {
        load_spec("baccarat/stake"): "366733/371293 23877259/24134045 4145409/4826809",
        with_decks(tmp_path, 8): "19283843717413/19524993263685 10732465128097/10847218479825 "
        "619306544887/723147898655",
    }.items():
        found = [exact_return(spec, spot) for spot in ("player", "banker", "tie")]
        assert found == list(map(Fraction, returns.split()))


def test_every_spot_at_housebets_returns_exactly_99_percent():
    spec = load_spec("baccarat/housebets")
    assert [exact_return(spec, spot) for spot in spec.rules.spots] == [Fraction(99, 100)] * 9


def test_the_second_model_prices_every_spot_of_one_deck_alike(tmp_path):
    text = "extends: baccarat/housebets\noutcome: {copies: 1}\npay: {banker_six: 1.5}"
    spec = load_spec(write_spec(tmp_path, text))
    for spot in spec.rules.spots:
        assert faultless(spec).mean({"spot": spot}) == exact_return(spec, spot)
        assert sum(each.chance for each in spec.rules.payoffs({"spot": spot})) == 1


@pytest.mark.parametrize(
    ("cards", "message"),
    [
        ("2S 3S 2H 3H", "at draw 5, Player's third card: cards has only 4"),
        ("2S 4S 2H 1X", "at draw 4, Banker's card: cards cannot hold '1X'"),
        ("2S 4S 2H 3H 2S", "at draw 5, Banker's third card: the shoe holds 2S only 1 time"),
    ],
)
def test_bad_cards_are_rejected_at_their_step(tmp_path, cards, message):
    bet = {"cards": cards.split(), "spot": "tie", "stake": 1}
    with pytest.raises(InvalidInput, match=message):
        evaluate(with_decks(tmp_path, 1), "baccarat.payout", bet)


def test_a_shoe_of_several_decks_must_say_how_it_is_dealt(tmp_path):
    with pytest.raises(InvalidSpec, match=r"own.yaml:2: say how the shoe is dealt"):
        load_spec(write_spec(tmp_path, "extends: baccarat/stake\noutcome: {copies: 8}"))
