"""The way in: the games that a spec's text holds, and what a bet returns in one of them."""

from collections import Counter

from generated.brute.candidates import read, settings
from generated.brute.curves import Curve
from generated.brute.draws import Draw, mines_as_draw


def games_of(text):
    """A `Draw` or a `Curve` for each choice of the spec's fields.

    Both have `setting`, `source`, `play(digest_at)`, `bets()`, `win_chance(bet)`, `true`, and
    `settle(bet, outcome)`, whose result `money` turns into a multiplier and a payout.
    """
    return games_in(read(text))


def games_in(spec):
    """The same from mappings and lists of text."""
    if spec["game"] == "mines":
        boards = map(int, spec["boards"])
        return [mines_as_draw(spec, tiles, mines) for tiles in boards for mines in range(1, tiles)]
    return [(Curve if "formula" in spec else Draw)(spec, setting) for setting in settings(spec)]


def payout(game, bet, outcome, stake):
    won = game.settle(bet, outcome)
    return game.money.payout(won, stake) if won else 0


def amounts(game, bet, chances, stake=None):
    """The chance of each payout or, without a stake, of each multiplier that a stake would meet."""
    wins = Counter()
    for outcome, chance in chances.items():
        won = game.settle(bet, outcome)
        wins[won and tuple(won.items())] += chance
    paid = Counter({0: wins.pop(None, 0)})
    for won, chance in wins.items():
        variables = dict(won)
        paid[
            game.money.payout(variables, stake) if stake else game.money.multiplier_paid(variables)
        ] += chance
    return paid


def ideal_amounts(game, bet, stake=None):
    """The same under an ideal draw, or None if that cannot be listed."""
    if isinstance(game, Draw):
        return amounts(game, bet, game.ideal, stake)
    chance = game.win_chance(bet)
    return None if chance is None else amounts(game, bet, {10**30: chance, 0: 1 - chance}, stake)


def mean(chances):
    return sum(amount * chance for amount, chance in chances.items())
