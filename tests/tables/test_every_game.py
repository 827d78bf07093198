"""What holds for the tables of all games: repeated options, rounding, true odds and assumptions."""

import json
import math
import re
from fractions import Fraction
from xml.etree import ElementTree

import pytest

from oracle._core import certain
from oracle._core.numbers import published
from oracle._rules.games import built_in_games, play_of
from oracle._specs.load import default_spec
from oracle.api import cases, load_spec
from support import invoke, need_module, write_spec

WHOLE_UNITS = "payout: {round: {mode: floor, places: 0}}\n"


def table(*arguments):
    result = invoke("table", *arguments, "--format", "json")
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


def column(key, *arguments):
    return [row[key] for row in table(*arguments)["rows"]]


def repeated(option, *values):
    return [word for value in values for word in (option, value)]


def test_the_mines_articles_three_rtps_are_one_command():
    rtps = repeated("--rtp", "100%", "99.9%", "99%")
    assert column("payout", "mines", "--mines", 3, "--picks", 5, *rtps) == [
        "20.18",
        "20.16",
        "19.97",
    ]


@pytest.mark.parametrize(
    ("command", "key", "values"),
    [
        (["mines", "--picks", 1], "mines", [3, 5]),
        (["mines", "--mines", 3], "picks", [1, 2]),
        (["mines", "--spec", "mines/housebets", "--mines", 1, "--picks", 1], "tiles", [25, 36]),
        (["plinko", "--risk", "low"], "rows", [8, 16]),
        (["keno", "--picks", 4], "risk", ["low", "high"]),
        (["keno", "--risk", "low"], "picks", [2, 10]),
        (["dice", "--side", "over"], "target", ["1.5", "77.77"]),
        (["chicken", "--hazards", 3], "steps", [1, 17]),
        (["crash"], "target", ["2", "3.33"]),
    ],
    ids=str,
)
def test_a_repeated_option_gives_rows_for_each_value(command, key, values):
    assert column(key, *command, *repeated(f"--{key}", *values)) == values


@pytest.mark.parametrize(
    "command",
    [
        ["mines", *repeated("--spec", "mines/duel", "mines/stake")],
        ["dice", *repeated("--spec", "dice/duel", "dice/stake")],
        ["dice", *repeated("--format", "csv", "json")],
        ["limbo", "martingale", *repeated("--target", 2, 3)],
        ["flip", *repeated("--count", 2, 3)],
    ],
    ids=str,
)
def test_or_it_is_an_error(command):
    result = invoke("table", *command)
    assert (result.exit_code, result.stdout) == (2, "")
    assert "only once" in result.stderr


@pytest.mark.parametrize(
    ("rules", "command"),
    [
        (
            f"extends: limbo/betkyo\nrtp: 97%\n{WHOLE_UNITS}",
            ["limbo", "targets", "--target", "1.94"],
        ),
        (f"extends: mines/stake\nboards: [2]\nrtp: 97%\n{WHOLE_UNITS}", ["mines"]),
        (f"extends: crash/stake\nrtp: 97%\n{WHOLE_UNITS}", ["crash", "--target", "1.94"]),
        (
            f"extends: dice/liqd\npay: {{rtp: 97%}}\n{WHOLE_UNITS}",
            ["dice", "--lower", 0, "--upper", 50],
        ),
    ],
)
def test_the_return_at_a_stake_includes_the_payouts_rounding(rules, command, tmp_path):
    stakes = repeated("--stake", 1, 5, 10, 50)
    found = column("return_at_stake", *command, "--spec", write_spec(tmp_path, rules), *stakes)
    assert found == ["0.5", "0.9", "0.95", "0.97"]


def test_mines_shows_the_true_odds_of_a_biased_draw(tmp_path):
    rules = "extends: mines/stake\nboards: [20]\nfirst_tile: 1\nlayout: {bits: 8, index: w % n}"
    command = ("mines", "--spec", write_spec(tmp_path, rules), "--mines", 4)
    assert (
        "tile 1 is a mine in 20.806% of rounds and tile 20 in 19.487%"
        in invoke("table", *command).stdout
    )
    assert sum(map(Fraction, column("true_mine_chance", *command, "--by-tile"))) == pytest.approx(4)
    assert "exactly even" in invoke("table", "mines", "--mines", 4).stdout


def test_dice_shows_the_words_that_a_scaled_roll_really_has():
    words = 2**32 - math.ceil(Fraction(10_000 * 2**32, 10_001))
    (true,) = column("true_return", "dice", "--side", "over", "--target", "99.99")
    assert Fraction(true) == Fraction(published(Fraction(9_900 * words, 2**32)))


@pytest.mark.parametrize("form", ["text", "markdown", "csv", "json"])
def test_assumptions_come_with_a_table_in_every_format(form):
    result = invoke("table", "wheel", "--segments", 10, "--format", form)
    assert "765 settled bets" in (result.stderr if form == "csv" else result.stdout)


@pytest.mark.parametrize(
    "game", [g for g in built_in_games() if g not in ("limbo", "mines", "gacha")]
)
def test_each_declared_game_has_a_table_and_explains_a_round(game):
    assert table(game)["rows"]
    spec = load_spec(default_spec(game))
    case = next(c for c in cases(spec) if c.op == f"{game}.round")
    seeds = [case.input[f.name] for f in play_of(spec).seed_fields if f.name in case.input]
    given = {f.name: case.input[f.name] for f in play_of(spec).round_fields if f.name in case.input}
    options = [f"--{k}={','.join(v) if isinstance(v, list) else v}" for k, v in given.items()]
    result = invoke(
        "verify", game, *seeds, *options, "--explain", *["--no-walk"] * (game == "crash")
    )
    assert "message" in result.stdout
    shown = result.stdout.splitlines()[-1].replace("|", " ").split()
    assert shown == re.findall(r"[\w.]+", json.dumps(case.output))


@pytest.mark.parametrize(
    ("command", "label"),
    [
        (("keno", "--risk", "low"), "picks 10"),
        (("plinko", "--rows", 8, "--risk", "low", "--cells"), "result 8"),
        (("cards",), "10D"),
        (("crash",), "True return"),
    ],
    ids=str,
)
def test_plots(command, label, tmp_path):
    need_module("matplotlib")
    assert invoke("table", *command, "--plot", tmp_path / "plot.svg").exit_code == 0
    assert ElementTree.parse(tmp_path / "plot.svg").getroot().tag.endswith("svg")
    assert label in (tmp_path / "plot.svg").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("rounds", "hits"), [(100, 0), (100, 1), (100, 60), (4_000, 3), (4_000, 200)]
)
def test_the_chance_of_so_many_hits_is_the_binomial_sum(rounds, hits):
    def exactly(k):
        return math.comb(rounds, k) * 99**k * 9_901 ** (rounds - k)

    at_least = 10_000**rounds - sum(map(exactly, range(hits)))
    expected = tuple(
        published(Fraction(ways, 10_000**rounds)) for ways in (exactly(hits), at_least)
    )
    assert certain.binomial(Fraction(99, 10_000), rounds, hits) == expected


def test_exactly_one_hit_is_not_the_articles_63_percent():
    shown = invoke("table", "limbo", "chase", "--target", 100, "--rounds", 100, "--hits", 1).stdout
    assert shown.splitlines()[4].split()[-2:] == ["36.97%", "63.03%"]
