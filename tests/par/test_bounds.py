"""The bounds that settle a stretch of bets, held against pricing each bet of it."""

import json
from fractions import Fraction
from random import Random

import pytest

from oracle._core.errors import InvalidInput
from oracle._par.ranges import ReturnRange
from oracle._par.survey import Survey
from par import book_of
from support import write_spec

MODES = ("floor", "ceiling", "half-up", "half-down", "half-even")
CURVES = (
    "floor(W / (w + 1) * rtp * 100)",
    "floor(floor(100 * W / (w + 1)) * rtp)",
    "ceil(floor(W / (w + 1) * 97) / 0.98 - 3)",
    "floor(100 * (W - (1 - rtp) * w) / (W - w))",
    "floor(floor(floor(1000 / (1 - u)) * 0.7) / 7.1) + 1",
    "floor(100 + 900 * u * u)",
)
OF_TARGET = ("target * rtp", "1 + (target - 1) * 0.97", "floor(target * 7) / 7", "min(target, 3)")
OF_CHANCE = ("rtp / chance", "fair - 0.01", "max(rtp * fair, 1.02)", "ceil(fair * 30) * rtp / 30")


def _amount(random, formulas):
    size = random.choice([{"places": 1}, {"places": 2}, {"digits": 3}, {"places": 2, "digits": 2}])
    keys = {
        "round": {"mode": random.choice(MODES), **size},
        "formula": random.choice(formulas),
        "min": "1.3",
        "max": random.choice(["4.55", "20"]),
    }
    return {key: value for key, value in keys.items() if random.random() < 0.4}


def ladder_spec(seed):
    """A curve or a dice game of some hundred targets, with money of every kind."""
    random = Random(seed)
    if is_curve := seed % 3 > 0:
        step = random.choice(["0.01", "0.003", "0.07"])
        spec = {
            "extends": random.choice(["crash/stake", "limbo/betkyo"]),
            "formula": random.choice(CURVES),
            "targets": {"min": "1.05", "max": f"{1.05 + 200 * float(step):.3f}", "step": step},
        }
        spec |= random.choice(
            [{}, {"max": "2.5"}, {"outcome": {"instant": 33}}, {"edge": "comparison"}]
        )
        if spec["extends"] == "crash/stake" and random.random() < 0.2:
            spec["targets"]["cash_out"] = "1.505"
        elif random.random() < 0.2:
            spec |= {"outcome": {"decimals": 6}, "formula": f"floor({spec['formula']} * 10**4)"}
            spec["formula"] = random.choice([spec["formula"], "floor(rtp * 10**6 / (1 - u))"])
    else:
        spec = {"extends": "dice/stake", "draw": {"below": 151}, "pay": {"out_of": 150}}
        spec["targets"] = {"min": "0.01", "max": "1.6", "step": random.choice(["0.01", "0.005"])}
    spec["multiplier"] = _amount(random, OF_TARGET if is_curve else OF_CHANCE)
    spec["payout"] = _amount(random, ["stake * multiplier * 0.98", "stake * (multiplier - 0.01)"])
    if "round" in spec["multiplier"]:
        spec["payout"]["multiplier"] = random.choice(["rounded", "unrounded"])
    spec["arithmetic"] = random.choice(["exact", "binary64"])
    return json.dumps({key: value for key, value in spec.items() if value}, indent=1)


def check_bounds(seed, folder):
    """How many stretches had bounds."""
    random, bounded = Random(seed), 0
    stake = random.choice([None, Fraction("1.15")])
    book = book_of(write_spec(folder, ladder_spec(seed)), stake)
    every = []
    for ladder in book.ladders():
        bets = map(ladder.bet_at, range(ladder.size))
        returns = [book.return_of(bet) if book.is_offered(bet) else None for bet in bets]
        every += (each for each in returns if each is not None)
        for size in (1, 2, 2, 3, 5, 9, 9, 17, 17, ladder.size // 2, ladder.size - 1):
            first = random.randrange(ladder.size - size)
            try:
                low, high = ladder.bounds(first, first + size)
            except (ArithmeticError, InvalidInput):
                continue
            assert all(low <= each <= high for each in returns[first : first + size + 1])
            bounded += 1
    ends, is_proved = Survey(book).extremes([])
    assert ([end.value for end in ends], is_proved) == ([min(every), max(every)], True)
    allowed = ReturnRange(*sorted(random.sample(every, 2)))
    coverage = Survey(book).outside(allowed)
    outside = sum(not allowed.low <= each <= allowed.high for each in every)
    assert (coverage.settled, coverage.outside, coverage.left) == (len(every), outside, {})
    return bounded


@pytest.mark.parametrize("seed", range(9))
def test_bounds_hold_every_bet_and_the_search_finds_what_a_full_count_does(tmp_path, seed):
    assert check_bounds(seed, tmp_path) >= 5
