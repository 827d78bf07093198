"""Every figure in the three articles behind the core specs; spec/ credits them.

The Limbo article has two slips, tested here as corrected; docs/exactness.md explains them.
"""

from decimal import Decimal
from fractions import Fraction

import pytest

from oracle.api import evaluate
from support import invoke


def rounds_to(value, printed):
    """Whether the value shows as `printed`, which may be a percentage."""
    scale = 100 if printed.endswith("%") else 1
    figure = Decimal(printed.rstrip("%"))
    return (
        abs(Fraction(value) * scale - Fraction(figure)) <= Fraction(10) ** figure.as_tuple()[2] / 2
    )


def limbo(op, **input):
    return Fraction(evaluate("limbo/betkyo", f"limbo.{op}", input))


@pytest.mark.parametrize(
    ("op", "input", "printed"),
    [
        ("win_chance", {"target": "1.98"}, "50.000000%"),
        ("win_chance", {"target": "2"}, "49.50%"),
        ("win_chance", {"target": "500"}, "0.198%"),
        ("swing", {"target": "2"}, "1"),
        ("swing", {"target": "1000"}, "31"),
        ("swing", {"target": "10000"}, "1E+2"),
        ("bucket", {"low": "1.00", "high": "1.01"}, "1.98%"),
        ("bucket", {"low": "10", "high": None}, "9.9%"),
        ("chase", {"target": "100", "rounds": 100}, "63%"),
        ("chase", {"target": "1000", "rounds": 1000}, "63%"),
        ("chase", {"target": "100", "rounds": 300}, "95%"),
        ("chase", {"target": "1000", "rounds": 3000}, "95%"),
        ("losing_run", {"target": "100", "rounds": 100}, "37%"),
        ("losing_run", {"target": "2", "rounds": 10}, "0.11%"),
    ],
)
def test_limbo_figures(op, input, printed):
    assert rounds_to(limbo(op, **input), printed)


@pytest.mark.parametrize(
    ("low", "high", "one_in"),
    [("1", "1.01", "5E+1"), ("100", None, "101"), ("10", None, "10.1"), ("10", "100", "11")],
)
def test_limbo_one_round_in(low, high, one_in):
    assert rounds_to(1 / limbo("bucket", low=low, high=high), one_in)


@pytest.mark.parametrize("target", ["1.10", "100", "1000"])
def test_limbo_returns_99_for_100_at_every_target(target):
    assert 100 * Fraction(target) * limbo("win_chance", target=target) == 99
    assert rounds_to(
        limbo("swing", target=target) ** 2 + Fraction("0.9801"),
        f"{Decimal('0.99') * Decimal(target):.20f}",
    )


def test_limbo_floors_199_point_7_and_loses_at_200():
    draw = int(2**64 * (1 - Fraction(99) / Fraction("199.7")))
    shown = evaluate("limbo/betkyo", "limbo.from_digest", {"digest": f"{draw:016x}" + "0" * 48})
    assert shown == "1.99"
    assert limbo("payout", multiplier=shown, target="2", stake="1") == 0


def test_limbo_fair_payout_and_martingale():
    assert "×2.0202" in invoke("table", "limbo", "targets", "--target", "2").stdout
    table = invoke("table", "limbo", "martingale", "--losses", "10").stdout.split("\n\n")[1]
    last = table.splitlines()[-1]
    assert last.split() == ["10", "0.1079%", "1,023", "1,024"]


MINES_TABLE = """
1 88.00% 12.00% 1.1364x 11.36 1.36
2 77.00% 23.00% 1.2987x 12.99 2.99
3 66.96% 33.04% 1.4935x 14.94 4.94
4 57.83% 42.17% 1.7293x 17.29 7.29
5 49.57% 50.43% 2.0175x 20.18 10.18
6 42.13% 57.87% 2.3736x 23.74 13.74
7 35.48% 64.52% 2.8186x 28.19 18.19
8 29.57% 70.43% 3.3824x 33.82 23.82
9 24.35% 75.65% 4.1071x 41.07 31.07
10 19.78% 80.22% 5.0549x 50.55 40.55
11 15.83% 84.17% 6.3187x 63.19 53.19
12 12.43% 87.57% 8.0420x 80.42 70.42
13 9.565% 90.43% 10.455x 104.55 94.55
14 7.174% 92.83% 13.939x 139.39 129.39
15 5.217% 94.78% 19.167x 191.67 181.67
16 3.652% 96.35% 27.381x 273.81 263.81
17 2.435% 97.57% 41.071x 410.71 400.71
18 1.522% 98.48% 65.714x 657.14 647.14
19 0.8696% 99.13% 115.00x 1,150.00 1,140.00
20 0.4348% 99.57% 230.00x 2,300.00 2,290.00
21 0.1739% 99.83% 575.00x 5,750.00 5,740.00
22 0.0435% 99.96% 2,300.0x 23,000.00 22,990.00
"""


def mines_rows(*options):
    text = invoke("table", "mines", "--mines", 3, "--stake", 10, "--format", "markdown", *options)
    lines = text.stdout.split("\n\n")[0].splitlines()[2:]
    return [line.strip("| ").split(" | ")[:8] for line in lines]  # the article's columns


def test_the_mines_table_has_the_same_digits_in_every_cell():
    figures = [line.split() for line in MINES_TABLE.strip().splitlines()]
    # At 100% the priced multiplier repeats the fair one, and nothing is lost on average.
    assert mines_rows("--rtp", "100%") == [[*row[:4], *row[3:], "0.00"] for row in figures]


@pytest.mark.parametrize(
    ("rtp", "multiplier", "payout", "loss"),
    [
        ("100%", "2.0175x", "20.18", "0.00"),
        ("99.9%", "2.0155x", "20.16", "0.10"),
        ("99%", "1.9974x", "19.97", "1.00"),
    ],
)
def test_the_mines_comparison_of_three_rtps(rtp, multiplier, payout, loss):
    (row,) = mines_rows("--rtp", rtp, "--picks", 5)
    assert [row[1], row[4], row[5], row[7]] == ["49.57%", multiplier, payout, loss]


def gacha(op, identities=0, egos=0, announcers=0, player="new", exchange=200, **input):
    banner = {"identities": identities, "egos": egos, "announcers": announcers}
    banner |= {"player": player, "exchange": exchange}
    return evaluate("gacha/limbus", f"gacha.{op}", {"banner": banner, **input})


def test_gacha_figures_in_the_text():
    assert gacha("cdf", 1, pulls=1) == "0.0145"
    assert gacha("cdf", 0, 1, pulls=1) == "0.0065"
    assert gacha("cdf", 0, 1, player="endgame", pulls=1) == "0.013"
    assert gacha("cdf", 1, player="endgame", pulls=1) == "0.015"
    assert Fraction(gacha("cdf", 0, 2, pulls=2)) == Fraction("0.0065") ** 2
    assert gacha("quantile", 1, q="50%") == 48
    assert gacha("quantile", 1, player="endgame", q="90%") == 153
    assert " 1,300 " in invoke("table", "gacha", "--identities", 1, "--pulls", 10).stdout


@pytest.mark.parametrize(("identities", "egos"), [(2, 1), (1, 2)])
def test_walpurgis_night_takes_around_250_pulls_and_20_fewer_for_each_ego(identities, egos):
    new, endgame = (Fraction(gacha("mean", identities, egos, 2, p)) for p in ("new", "endgame"))
    assert abs((new + endgame) / 2 - 250) < 25
    # The article's "approximately 20" is loose: the saving is 14.3 with one E.G.O.
    assert abs((new - endgame) / egos - 20) < 6


@pytest.mark.parametrize(
    ("banner", "quantiles", "mean", "variance"),
    [
        ((1, 0, 0, "new"), [20, 48, 95, 158, 200, 200, 200], "65.250527", "3191.1946"),
        ((1, 0, 0, "endgame"), [20, 46, 92, 153, 200, 200, 200], "63.422114", "3072.6741"),
        ((2, 1, 2, "new"), [200, 229, 330, 400, 437, 600, 1000], "262.863669", "7256.9872"),
        ((0, 4, 1, "endgame", 120), [153, 223, 240, 316, 379, 480, 600], "213.281790", "5258.1879"),
    ],
)
def test_gacha_rows_that_the_simulator_agrees_with(banner, quantiles, mean, variance):
    qs = ["25%", "50%", "75%", "90%", "99%", "99.99%", "100%"]
    assert [gacha("quantile", *banner, q=q) for q in qs] == quantiles
    assert rounds_to(gacha("mean", *banner), mean)
    assert rounds_to(gacha("variance", *banner), variance)


def test_the_first_seeded_players():
    seeds = {"server_seed": "server", "client_seed": "client"}
    assert [gacha("trial", 2, 1, 2, **seeds, nonce=n) for n in range(5)] == [
        248,
        261,
        259,
        200,
        200,
    ]
