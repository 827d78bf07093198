"""Hilo against real bets, and its return under any play."""

from fractions import Fraction

import pytest

from oracle._rules.games import play_of
from oracle._rules.hands.cards import DECK
from oracle.api import InvalidInput, InvalidSpec, evaluate, load_spec
from support import published_rows, write_spec

UP, DOWN = "higher_or_same", "lower_or_same"


def paid(spec, start, actions, cards, stake="1"):
    bet = {"start": start, "actions": actions, "cards": cards, "stake": stake}
    return Fraction(evaluate(spec, "hilo.payout", bet))


def is_close(exact, double):
    return abs(exact - Fraction(double)) <= Fraction(double) / 10**12


def test_stakes_bets_are_paid_as_recorded_at_every_step():
    for row in published_rows("cards/hilo-stake"):
        start, actions, cards = row["start"], row["actions"], row["cards"]
        assert is_close(paid("hilo/stake", start, actions, cards, row["stake"]), row["payout"])
        for step, shown in enumerate(row["multipliers"], 1):
            if set(actions[:step]) != {"skip"}:
                assert is_close(paid("hilo/stake", start, actions[:step], cards), shown)


def test_housebets_rounds_are_dealt_and_paid_as_recorded():
    for row in published_rows("cards/hilo-housebets"):
        names = "server_seed", "client_seed", "nonce", "start", "actions"
        cards = evaluate("hilo/housebets", "hilo.round", {name: row[name] for name in names})
        assert cards == row["cards"]
        payout = paid("hilo/housebets", row["start"], row["actions"], cards, row["stake"])
        assert payout == Fraction(row["payout"])


def test_figures_that_the_houses_show():
    # HouseBets' own example, and a bet in nikossoftwaredev/stake-stats.
    assert paid("hilo/housebets", "7S", [UP] * 3, ["7H", "7D", "9C"]) == Fraction("6.34119533")
    assert is_close(paid("hilo/stake", "4D", [UP] * 2, ["4S", "7S"]), "1.6730999999999996")


def test_one_guess_returns_99_percent_less_housebets_cut():
    stake, housebets = (play_of(load_spec(name)) for name in ("hilo/stake", "hilo/housebets"))
    for start in DECK[:13]:
        for guess in stake.rules.guesses(start):
            bet = {"start": start, "actions": (guess,)}
            assert stake.expected(bet) == Fraction(99, 100)
            counted = sum(paid("hilo/housebets", start, [guess], [card]) for card in DECK[:13])
            assert housebets.expected(bet) == counted / 13 <= Fraction(99, 100)


def test_play_that_reacts_to_the_cards_returns_99_percent_too():
    spec = load_spec("hilo/stake")

    def mean(actions, cards):
        showing = ["5S", *cards][-1]
        if len(actions) == 3 or (actions[1:] and showing[0] == "K" and "skip" not in actions):
            return play_of(spec).rules.price(played(actions, cards), {})
        if actions[-1:] not in ([], ["skip"]) and not played(actions, cards).multiplier:
            return 0
        skips = showing[0] in "78" and len(actions) == 1
        action = "skip" if skips else spec.rules.guesses(showing)[len(actions) % 2]
        return sum(mean([*actions, action], [*cards, card]) for card in DECK[:13]) / Fraction(13)

    def played(actions, cards):
        return play_of(spec).outcome.read(spec, cards, {"start": "5S", "actions": tuple(actions)})

    assert mean([], []) == Fraction(99, 100)


@pytest.mark.parametrize(
    ("start", "actions", "message"),
    [
        ("AS", [DOWN], "action 1, lower_or_same, is not allowed with AS showing"),
        ("2S", [DOWN, UP], "action 2, higher_or_same, comes after the round has ended"),
        ("2S", ["skip"], "stop early, after 1 skip"),
        ("2S", [UP, "cash"], "action 2 must be higher, "),
        ("2S", [*[UP] * 50, "skip"], "action 51, skip, is not allowed"),
        ("2S", [UP] * 52, "action 52, higher_or_same, comes after the round has ended"),
    ],
)
def test_what_is_not_allowed_is_rejected_at_its_step(start, actions, message):
    with pytest.raises(InvalidInput, match=message):
        paid("hilo/housebets", start, actions, ["3H"] * 60)


def test_a_house_may_take_its_edge_at_every_guess_and_put_the_ace_high(tmp_path):
    spec = write_spec(tmp_path, "extends: hilo/stake\nace: high\npay: {edge: every-guess}")
    exact = Fraction(99, 100) ** 2 * Fraction(13, 2) * Fraction(13, 12)
    assert is_close(paid(spec, "KS", [UP, "lower"], ["AH", "2C"]), exact)


def test_a_guess_that_could_never_be_right_is_an_error_in_the_spec(tmp_path):
    with pytest.raises(InvalidSpec, match="offers higher, which could never be right"):
        load_spec(write_spec(tmp_path, "extends: hilo/stake\nguesses: {highest: [higher]}"))
