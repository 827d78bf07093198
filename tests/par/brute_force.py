"""Holding the par sheet of a generated spec against the brute force, which prices every bet."""

from collections import Counter
from fractions import Fraction
from random import Random

from generated.agreement import STAKES, _offered, _read
from generated.brute.games import amounts, games_of, ideal_amounts, mean
from generated.specs import saved
from oracle._par.survey import Survey
from par import FIGURES, book_of, figures_from, is_near, sheet_of

_MOST_SETTLED = 150_000


def compared(text, folder):
    """How many figures of each kind were compared. A disagreement fails an assertion."""
    random, games, counts = Random(text), games_of(text), Counter()
    stake = random.choice([None, random.choice(STAKES)])
    arguments = [saved(text, folder), *(["--stake", stake] if stake else [])]
    sheet = sheet_of(*arguments)
    if not sheet["rows"]:
        assert "pay" not in games[0].spec or not games[0].spec.get("targets")
        return counts
    tolerance = Fraction(1, 10**12 if games[0].money.doubles else 10**28)

    def per_unit(paid):
        return paid and {Fraction(amount, stake or 1): chance for amount, chance in paid.items()}

    for row in random.sample(sheet["rows"], min(len(sheet["rows"]), 8)):
        game, bet = _bet_of(row, games)
        if ideal := per_unit(ideal_amounts(game, bet, stake)):
            right = figures_from(ideal)
            assert all(is_near(row[key], right[key], tolerance) for key in FIGURES), (row, right)
            shares = [a * p / right["return"] for a, p in sorted(ideal.items())[::-1] if a and p]
            pairs = zip(row["prizes"], shares, strict=True)
            assert all(is_near(prize["share"], share, tolerance) for prize, share in pairs), row
            counts["rows"] += 1
        if row["true_return_low"] and game.true and None not in game.true:
            true = mean(per_unit(amounts(game, bet, game.true, stake)))
            low, high = (Fraction(row[f"true_return_{end}"]) for end in ("low", "high"))
            assert low / (1 + tolerance) <= true <= high * (1 + tolerance), (row, float(true))
            counts["true returns"] += 1

    if sum(len(g.bets()) * len(getattr(g, "ideal", range(300))) for g in games) > _MOST_SETTLED:
        return counts
    every = [per_unit(ideal_amounts(g, bet, stake)) for g in games for bet in _offered(g)]
    (found,) = sheet["specs"]
    if all(every) and found["extremes_proved"]:
        returns = list(map(mean, every))
        lowest, highest = Fraction(found["lowest_return"]), Fraction(found["highest_return"])
        assert lowest <= min(returns) * (1 + tolerance), (found, float(min(returns)))
        assert highest >= max(returns) * (1 - tolerance), (found, float(max(returns)))
        counts["extremes"] += 1
        _assert_each_return_is_on_a_ladder(arguments[0], stake, returns, tolerance)
        if max(returns) > min(returns) * (1 + Fraction(1, 10**9)):
            middle = (min(returns) + max(returns)) / 2
            for allowed in (f"{middle}..", f"..{middle}")[: 2 if middle < 2 else 0]:
                assert sheet_of(*arguments, "--return", allowed)["verdict"] == "failed"
                counts["ranges"] += 1
    return counts


def _assert_each_return_is_on_a_ladder(path, stake, returns, tolerance):
    book = book_of(path, stake)
    listed = {book.return_of(bet) for bet in Survey(book).bets()}
    for right in set(returns) - listed:
        assert any(is_near(each, right, tolerance) for each in listed), float(right)


def _bet_of(row, games):
    terms = {name: _read(value) for name, value in row["bet"].items()}

    def is_of(game):
        return all(terms.get(name, value) == value for name, value in game.setting.items())

    game = next(filter(is_of, games))
    bet = {name: value for name, value in terms.items() if name not in game.setting}
    if "mines" in terms:
        bet = next(each for each in game.bets() if len(each["picks"]) == bet["picks"])
    return game, bet
